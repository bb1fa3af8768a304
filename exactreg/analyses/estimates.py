"""What several analyses show: the fitted equation, and estimates with their tests and intervals."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from exactreg.arithmetic.undefined import Undefined
from exactreg.document.blocks import Block, Equation, Heading
from exactreg.document.display import Display, percent
from exactreg.document.inline import Inline, UserName
from exactreg.document.plain import plain
from exactreg.document.sums import Show, Summand, centred, sum_equation
from exactreg.document.tables import Column, ValueTable, attribute_column, table
from exactreg.formula.design import DesignColumn
from exactreg.formula.tree import Node, backquoted, names_in
from exactreg.models.estimate import Estimate
from exactreg.models.fit import Fit

KEYS = ("term", "estimate", "se", "t", "p", "lower", "upper")


def estimate_table(estimates: Sequence[Estimate], key: str, *units: Column) -> ValueTable:
    level, column = percent(estimates[0].inference.level), partial(attribute_column, estimates)
    return table(
        column("term", "term"),
        column("estimate", "estimate"),
        column("se", "std. error"),
        *units,
        column("t", "t", may_split=True),
        column("p", "p"),
        column("lower", f"{level} lower", exact=False),
        column("upper", f"{level} upper", exact=False),
        key=key,
    )


def estimate_data(estimate: Estimate) -> dict[str, Any]:
    return {key: getattr(estimate, key) for key in KEYS}


def predicted(fit: Fit) -> UserName:
    return UserName(f"predicted {fit.model.response}")


def fitted_equation(fit: Fit, show: Display) -> Equation:
    summands: list[Summand] = [
        (value, column_symbol(fit, column) if column.parts else None)
        for column, value in zip(fit.model.design.columns, fit.coef.values(), strict=True)
        if not isinstance(value, Undefined)
    ]
    equation = sum_equation(show, predicted(fit), summands, list(fit.centres.values()))
    if fit.uncentred:
        equation.lines.extend(fitted_equation(fit.uncentred, show).lines)
    return equation


def with_centres(
    label: str, nodes: Iterable[Node], centres: Mapping[str, Fraction]
) -> Callable[[Show], Inline]:
    """The label of some expressions, with `(x - centre)` in place of each centred x."""
    used = (name.name for node in nodes for name in names_in(node))
    moved = {backquoted(name): centres[name] for name in used if name in centres}
    names = "|".join(map(re.escape, moved))
    parts = re.split(rf"(?<![\w.])({names})(?![\w.(])", label) if moved else [label]
    return lambda number: UserName(
        "".join(plain(centred(p, moved[p])(number)) if i % 2 else p for i, p in enumerate(parts))
    )


def column_symbol(fit: Fit, column: DesignColumn) -> Callable[[Show], Inline]:
    nodes = (fit.model.design.variables[part.variable] for part in column.numeric_parts)
    return with_centres(column.name, nodes, fit.centres)


def share_table(fit: Fit, key: str = "") -> Iterator[Block]:
    each = list(fit.shares.values())
    headings = {
        "standardized": "standardized",
        "partial_r": "partial r",
        "partial_R2": "partial R²",
    }
    yield Heading("Each slope in standard deviations, and its share of what the others leave")
    columns = (attribute_column(each, *own, exact=False) for own in headings.items())
    yield table(Column("term", list(fit.shares), "term"), *columns, key=key)
