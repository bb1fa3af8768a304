"""The quantities of one kind of model, joined by their formulas."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from exactreg.working.expression import ROW_NAMES, Expression, isolate, names, parse
from exactreg.working.quantities import anova, coefficients, matrices, points, sums, topics
from exactreg.working.quantity import Layout, Quantity

# In the order that a course works through them. Each name says what a group is about.
_GROUPS = (
    ("sums", sums.declare),
    ("ANOVA", anova.declare_counts),
    ("matrices", matrices.declare),
    ("line", coefficients.declare),
    ("ANOVA", anova.declare),
    ("line", coefficients.declare_inference),
    ("point", points.declare),
    ("rows", points.declare_rows),
    ("nested", anova.declare_nested),
    ("topic", topics.declare),
)


class Route(NamedTuple):
    """One way to get a quantity from others."""

    name: str
    expression: Expression
    inputs: tuple[str, ...]  # the quantities in it
    needs_rows: bool  # whether it sums over the data


def route(name: str, expression: Expression) -> Route:
    used = dict.fromkeys(names(expression))
    inputs = tuple(own for own in used if own not in ROW_NAMES)
    return Route(name, expression, inputs, len(inputs) < len(used))


@cache
def written_route(name: str, formula: str) -> Route:
    return route(name, parse(formula))


class Graph:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        declared = [(group, q) for group, declare in _GROUPS for q in declare(layout)]
        self.quantities = {quantity.name: quantity for _, quantity in declared}
        self.group = {quantity.name: group for group, quantity in declared}
        self.rank = {name: place for place, name in enumerate(self.quantities)}

    def __getitem__(self, name: str) -> Quantity:
        return self.quantities[name]

    def __contains__(self, name: str) -> bool:
        return name in self.quantities

    def routes(self, name: str) -> list[Route]:
        """The standard routes to a quantity, the usual one first."""
        return [written_route(name, formula) for formula in self[name].by]

    @cached_property
    def relations(self) -> dict[str, list[Route]]:
        """Every way to reach each quantity without the data: forward, then rearranged."""
        forward = [
            own
            for name, quantity in self.quantities.items()
            for formula in (*quantity.by, *quantity.also)
            if not (own := written_route(name, formula)).needs_rows
        ]
        found: dict[str, dict[Route, None]] = {name: {} for name in self.quantities}
        for each in (*forward, *(other for own in forward for other in _rearranged(own))):
            found[each.name][each] = None
        return {name: list(routes) for name, routes in found.items()}

    @cached_property
    def users(self) -> dict[str, list[Route]]:
        """The relations that each quantity is an input of."""
        users: dict[str, list[Route]] = {name: [] for name in self.quantities}
        for routes in self.relations.values():
            for each in routes:
                for name in each.inputs:
                    users[name].append(each)
        return users


def _rearranged(forward: Route) -> Iterator[Route]:
    for name, uses in Counter(names(forward.expression)).items():
        if uses == 1 and (solved := isolate(name, forward.expression, forward.name)) is not None:
            yield route(name, solved)


@lru_cache(maxsize=64)
def graph_of(layout: Layout) -> Graph:
    return Graph(layout)
