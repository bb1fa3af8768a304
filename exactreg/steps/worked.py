"""The worked solution behind a fit, an ANOVA table, a test or a prediction."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from exactreg import limits
from exactreg.arithmetic.numerals import plain_text
from exactreg.document.blocks import Block
from exactreg.document.display import Display
from exactreg.errors import InputError, listing
from exactreg.models.fit import Fit
from exactreg.models.model import Solution
from exactreg.quantities.graph import Graph, graph_of
from exactreg.quantities.quantity import ModelShape
from exactreg.record import replace
from exactreg.steps.builder import SolutionBuilder
from exactreg.steps.facts import kept_terms, model_shape, spreads
from exactreg.steps.items import Decision, Item, Section, Step, limited_to
from exactreg.steps.writer import Units, Writer


@dataclass(frozen=True)
class Working:
    fit: Fit
    graph: Graph
    sections: tuple[Section, ...]

    def blocks(self, show: Display) -> Iterator[Block]:
        writer = Writer(self.graph, show, self._units())
        yield from writer.sections(self.sections)
        yield writer.data([item for section in self.sections for item in section.items])

    def _units(self) -> Units | None:
        """Each quantity's unit, from the powers of y's and x's in its declaration."""
        model, known = self.fit.model, self.fit.units
        if not (known and self.graph.shape.line):
            return None
        parts = model.design.columns[model.solution.fit.kept[1]].numeric_parts
        y, x = known.y, known.part(parts[0]) if len(parts) == 1 else None
        if y is None or x is None:
            return None
        return lambda step: str(y ** step.quantity.unit[0] * x ** step.quantity.unit[1])


def worked(
    fit: Fit,
    options: Mapping[str, Any],
    ending: Callable[[SolutionBuilder], Iterable[Section]] | None = None,
    **shape: Any,
) -> Working:
    """The working as far as s, and then an analysis's own ending, or else the fit's."""
    model, asked, derive = fit.model, ModelShape(**shape), options.get("derive", False)
    if ending is None:
        topics = ("extras", "partial") * options.get("standardized", False)
        asked = replace(asked, topics=("criteria", *topics))
    if options.get("formulas") == "matrix":
        asked = replace(asked, line=False)
    if not 0 < fit.rank <= limits.GIVEN_COEFFICIENTS:
        raise InputError(f"‹steps› needs from 1 to {limits.GIVEN_COEFFICIENTS} coefficients.")
    if derive and not model_shape(model, asked).line:
        raise InputError("‹derive› is for a straight line with no weights. Use ‹steps› alone.")

    def sections(solution: Solution) -> tuple[Section, ...]:
        shortcut = options.get("formulas") == "shortcut"
        builder = SolutionBuilder(solution, shortcut, asked, options.get("all_rows", False))
        opening = list(builder.coefficients(derive))
        if fit.centres:
            opening[0] = replace(opening[0], items=(_centring(fit), *opening[0].items))
        if ending is None and builder.shape.line:
            opening.append(builder.slope_as_weighted_sum())
        middle = (builder.sums_of_squares(), builder.degrees_of_freedom())
        return (*opening, *middle, *(ending or _end_of_a_fit)(builder))

    graph, settled = graph_of(model_shape(model, asked)), model.compute(sections)
    if not model.is_exact:
        settled = tuple(map(partial(_counts_exact, graph), settled, sections(model.solution)))
    terms = [term for j, term in kept_terms(model).items() if j]
    return Working(fit, graph, limited_to(options.get("steps"), settled, terms))


def _end_of_a_fit(builder: SolutionBuilder) -> Iterator[Section]:
    yield builder.explained()
    if builder.shape.slopes and not builder.model.is_robust:
        yield builder.f_test()
    yield from map(builder.inference, sorted(builder.terms, key=lambda j: j == 0))
    work, slopes = builder.work, range(1, builder.shape.slopes + 1)
    if "AIC" in work.graph and work.values["SSE"]:
        yield Section("Figures for comparing models", tuple(builder.work_out("AIC", "BIC")))
    if "partial" in builder.shape.topics and slopes and not builder.model.is_robust:
        work.values |= spreads(builder.solution)
        names = (f"{kind}_b{j}" for j in slopes for kind in ("std", "partial_r", "partial_R2"))
        yield Section("How much each column matters", tuple(builder.work_out(*names)))


def _centring(fit: Fit) -> str:
    moved = (f"{name} from {plain_text(centre)}" for name, centre in fit.centres.items())
    return f"The working is for the centred fit, so it measures {listing(moved)}."


def _counts_exact(graph: Graph, settled: Section, raw: Section) -> Section:
    """A logarithm makes every result inexact, but not n, the df, the level or a null value."""

    def restored(own: Item, first: Item) -> Item:
        if isinstance(own, Step) and isinstance(first, Step):
            fixed = {
                n: v for n, v in first.inputs.items() if graph[n].is_count or graph[n].is_setting
            }
            return first if own.quantity.is_count else replace(own, inputs=own.inputs | fixed)
        if isinstance(own, Decision) and isinstance(first, Decision) and "null" in own.values:
            return replace(own, values=own.values | {"null": first.values["null"]})
        return own

    return replace(settled, items=tuple(map(restored, settled.items, raw.items)))
