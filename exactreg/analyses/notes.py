"""What a reader should know about how a model was set up, in plain words."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from exactreg.data.variables import Numeric
from exactreg.document.blocks import Block, Data, Document, Notes
from exactreg.document.display import Display
from exactreg.document.inline import UserName
from exactreg.document.plain import plain
from exactreg.document.sums import Summand, signed_sum
from exactreg.errors import counted, listing
from exactreg.formula.design import INTERCEPT
from exactreg.formula.tree import Call, backquoted, children, label, names_in
from exactreg.models.fit import Dependency, Fit, dependencies
from exactreg.models.model import Model

if TYPE_CHECKING:
    from exactreg.document.plots import Picture


def about_model(
    model: Model,
    blocks: Iterable[Block],
    notes: Iterable[str],
    plot: "Callable[[], Picture] | None" = None,
    heading: str = "",
) -> Document:
    """An analysis's document: its own blocks, and then what every one of them ends with."""
    formula = model.formula if len(model.formula) <= 200 else f"{model.formula[:197]}..."
    title = f"{heading}{formula}  ({counted(len(model.frame), 'row')} of {model.frame.source})"
    shared = {
        "formula": model.formula,
        "n": len(model.frame),
        "dropped_rows": model.sample.dropped_rows,
        "level": model.inference.level,
    }
    return Document(title, chain(blocks, [Data(lambda: shared), Notes(notes)]), plot)


def rows_named(rows: Iterable[object]) -> str:
    numbers = list(rows)
    return f"row{'s' * (len(numbers) > 1)} {listing(numbers, most=20)}"


def reading_notes(model: Model) -> list[str]:
    sample = model.sample
    notes = [*sample.notes, *_variables(model)]
    if sample.dropped_rows:
        notes.append(f"Dropped for a missing value: {rows_named(sample.dropped_rows)}.")
    return notes


def model_notes(model: Model, show: Display, is_linear: bool = True) -> list[str]:
    sample, notes = model.sample, reading_notes(model)
    if sample.weights is not None:
        notes.append(f"Rows are weighted by {label(sample.weights)}; so are all sums and means.")
    if model.terms.offsets and is_linear:
        notes.append(
            f"An offset has a coefficient of 1, so what the model explains is {model.response}. "
            "Fitted values and predictions have the offset added back."
        )
    if sample.zero_weight_rows:
        notes.append(f"Not counted, with weight 0: {rows_named(sample.zero_weight_rows)}.")
    if sample.cluster is not None:
        notes.append(
            f"Standard errors allow for {counted(model.inference.df + 1, 'cluster')} "
            f"({label(children(sample.cluster)[0])}). Tests and intervals use "
            f"{model.inference.df} df, and F tests are Wald tests."
        )
    elif robust := model.options.get("robust"):
        notes.append(
            f"Standard errors are robust to unequal variances ({robust}), and F "
            "tests are Wald tests."
        )
    notes += (_dependency(dependency, show) for dependency in dependencies(model))
    if model.is_rounded:
        notes.append(
            "A column or the weights could not be held exactly, so the results are not exact. "
            "They were recomputed with more and more digits until those shown stayed put."
        )
    return notes


def _variables(model: Model) -> Iterator[str]:
    """How each column was read."""
    design = model.design
    numeric = {n: v for n, v in model.frame.variables.items() if isinstance(v, Numeric)}

    def only_as_factor(name: str) -> bool:
        uses = [
            variable
            for variable, node in design.variables.items()
            if any(column.name == name for column in names_in(node))
        ]
        if not uses:
            groups = (model.sample.cluster, model.sample.extra)
            calls = (own for own in groups if isinstance(own, Call) and own.function == "factor")
            return any([name] == [column.name for column in names_in(own)] for own in calls)
        return all(variable in design.factors for variable in uses)

    numbers = [
        backquoted(name) + (f" [{v.unit}]" if v.unit not in (None, name) else "")
        for name, v in numeric.items()
        if not v.is_date and not only_as_factor(name)
    ]
    if numbers:
        yield f"Read as numbers: {listing(numbers, most=30)}."
    if dates := [backquoted(name) for name, v in numeric.items() if v.is_date]:
        yield f"Read as dates, in days since 1970-01-01: {listing(dates)}."
    for factor, levels in design.factors.items():
        parts = [p for c in design.columns for p in c.parts if p.variable == factor]
        if any(part.codes and part.codes[0] == 1 and min(part.codes) == 0 for part in parts):
            role = "each level has a column of its own"
        elif design.codings[factor] == "effect":
            role = f"under effect coding, columns are numbered in that order and {levels[-1]} is -1"
        else:
            role = f"the reference is {levels[0]}"
        yield f"{factor} is a factor with levels {listing(levels, most=30)}; {role}."


def _dependency(dependency: Dependency, show: Display) -> str:
    summands: list[Summand] = [
        (value, None if name == INTERCEPT else UserName(name))
        for name, value in dependency.combination.items()
    ]
    shown = all(show.exact(value) for value in dependency.combination.values())
    relation = "=" if shown else "≈"
    exactly = "" if dependency.exact else " to within rounding error"
    return (
        f"{dependency.term} {relation} {plain(signed_sum(summands, show.best))} in every row"
        f"{exactly}, so it adds nothing: its coefficient is undefined and it uses no degree of "
        "freedom."
    )


def fit_notes(fit: Fit, show: Display) -> list[str]:
    """Those of its model, and where it is centred."""
    notes = model_notes((fit.uncentred or fit).model, show)
    if fit.centres:
        at = listing(
            f"{name} = {plain(show.short(centre))}" for name, centre in fit.centres.items()
        )
        notes.insert(
            0, f"Centred at {at}: the intercept and lower-order terms are as they are there."
        )
    return notes
