"""From a formula, data and options to a model that is ready to solve."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Unpack

from exactreg.arithmetic.vector import Precision
from exactreg.command import only
from exactreg.data.frames import table_from_columns
from exactreg.data.options import ReadOptions
from exactreg.data.sources import open_table
from exactreg.data.summary_rows import unlabelled_summaries, without
from exactreg.data.table import Table
from exactreg.data.variables import Categorical, Numeric
from exactreg.errors import InputError, counted, listing, quoted, shell_word
from exactreg.formula.arguments import items
from exactreg.formula.conditions import holds
from exactreg.formula.evaluate import Evaluator
from exactreg.formula.formulas import Formula, parse_formula
from exactreg.formula.frame import Frame, complete_rows, find_column, read_variables
from exactreg.formula.parser import parse_expression
from exactreg.formula.terms import Terms, expand
from exactreg.formula.tree import (
    Call,
    Dot,
    Name,
    Node,
    Place,
    Signed,
    backquoted,
    label,
    names_in,
    walk,
)
from exactreg.models.convergence import FIRST_DIGITS
from exactreg.models.model import Model, Sample
from exactreg.models.options import ModelOptions, confidence_level
from exactreg.record import replace

_LISTED_WEIGHTS = "(weights)"


def specify(formula: str | None, data: object, **options: Unpack[ModelOptions]) -> Model:
    return specify_together([formula], data, **options)[0]


def specify_together(
    formulas: Sequence[str | None],
    data: object,
    plainly: Callable[[Formula], Formula] = lambda formula: formula,
    **options: Unpack[ModelOptions],
) -> list[Model]:
    """Models on the same rows: those that are complete for all of them.

    With `plainly`, another kind of model takes its own parts out of each formula.
    """
    _check(options)
    if data is None:
        raise InputError("No data were given. The call is fit('y ~ x', data).")
    wanted = [
        own.name for text in formulas if text is not None for own in parse_formula(text).names
    ]
    table = open_table(data, only(ReadOptions, options), wanted)
    _refuse_if_unnamed(table, list(dict.fromkeys(wanted)))
    notes: list[str] = []
    texts = [_default_formula(table, notes) if text is None else text for text in formulas]
    parsed = [plainly(parse_formula(text, partial(_headings, table))) for text in texts]
    all_terms = [_terms(formula, table) for formula in parsed]
    subset = _shared([own.subset for own in parsed], "subset")
    source, (table, weights) = table, _weights(table, options.get("weights"))
    weights = _shared([weights, *(own.weights for own in parsed)], "weights")

    used = [node for terms in all_terms for node in (terms.response, *terms.used().values())]
    cluster = _cluster(table, options.get("cluster"))
    used += filter(None, [weights, cluster, subset, parsed[0].extra])
    while summaries := unlabelled_summaries(table, variables := read_variables(table, used)):
        table = without(table, summaries)
    frame, dropped = complete_rows(table, variables)
    frame, weightless = _without_zero_weights(_within(frame, subset, notes), weights)
    table = replace(table, columns=table.columns[: len(source.columns)])
    sample = Sample(frame, weights, cluster, dropped, weightless, (*table.notes, *notes), table, "")
    sample = replace(sample, extra=parsed[0].extra)
    others = options | {"reference": {}}  # they need not have the first model's factors
    return [
        Model(terms, replace(sample, formula=text), others if i else options)
        for i, (terms, text) in enumerate(zip(all_terms, texts, strict=True))
    ]


def with_options(model: Model, options: ModelOptions) -> Model:
    if options.keys() & {"weights", "cluster"}:
        return on_the_same_rows(model, [], options)[0]
    _check(model.options | options)
    return Model(model.terms, model.sample, model.options | options)


def on_the_same_rows(model: Model, others: Sequence[str], options: ModelOptions) -> list[Model]:
    """A model again, with new options and beside other formulas, in the units that it has."""
    old, chosen = model.sample, model.options | options
    chosen.pop("names", None)  # the table has them by now
    models = specify_together([old.formula, *others], old.table, **chosen)
    new = models[0].sample
    if list(new.frame.rows) != list(old.frame.rows):
        raise InputError(
            "That would use other rows than this fit does. Start from the formula and data."
        )
    sample = replace(
        new,
        frame=new.frame.with_columns(_numeric(old.frame)),
        weighed_on=new.frame.with_columns(_numeric(old.weighed_on or old.frame)),
        notes=old.notes,
    )
    return [
        Model(own.terms, replace(sample, formula=own.sample.formula), own.options) for own in models
    ]


def _numeric(frame: Frame) -> dict[str, Numeric]:
    return {name: column for name, column in frame.variables.items() if isinstance(column, Numeric)}


def _check(options: ModelOptions) -> None:
    confidence_level(options.get("level", "0.95"))
    if "cluster" in options and options.get("robust") in ("HC2", "HC3"):
        raise InputError("‹cluster› works with HC1, its default, or HC0. Leave out ‹robust›.")


def _headings(table: Table, name: str) -> list[str]:
    return [column.heading for column in table.matching(name)]


def _shared(nodes: Sequence[Node | None], what: str) -> Node | None:
    given = {label(node): node for node in nodes if node is not None}
    if len(given) > 1:
        raise InputError(f"{what} is given as both {listing(given)}. Keep one.")
    return next(iter(given.values()), None)


def _within(frame: Frame, subset: Node | None, notes: list[str]) -> Frame:
    if subset is None:
        return frame
    data = Evaluator(frame, Precision(FIRST_DIGITS))
    if names_in(subset):
        kept = holds(data, subset) if isinstance(data.value(subset), Categorical) else []
    else:
        listed = subset.operand if isinstance(subset, Signed) and subset.sign == "-" else subset
        numbers = {data.constant(own) for own in items(data, listed, len(frame.whole or frame))}
        leaves_out = listed is not subset or max(numbers, default=0) < 0
        kept = [(row in numbers or -row in numbers) != leaves_out for row in frame.rows]
    if not any(kept):
        raise subset.place.error("A subset must pick some rows, as x > 5, 1:20 and -17 do.")
    notes.append(f"Only the rows of subset = {label(subset)} are used.")
    return frame.select(kept)


def _refuse_if_unnamed(table: Table, wanted: Sequence[str]) -> None:
    """With no header, the response may come first, as in some textbooks, or last."""
    width = len(table.columns)
    if table.has_header or (wanted and all(map(table.matching, wanted))):
        return
    xs = ["x"] if width == 2 else [f"x{j}" for j in range(1, width)]
    y, *xs = wanted if len(wanted) == width else ["y", *xs]
    first, last = (shell_word(",".join(names)) for names in ([y, *xs], [*xs, y]))
    raise InputError(
        f"{table.name} has no header, so nothing says which column is which. Add ‹names {first}› "
        f"if the response comes first, or ‹names {last}› if it comes last. A formula can also "
        f"call the columns {listing(table.names, most=3)}."
    )


def _default_formula(table: Table, notes: list[str]) -> str:
    if table.formula:
        return table.formula
    names = [backquoted(name) for name in table.names]
    if len(names) != 2:
        example = f"{names[-1]} ~ {names[0] if len(names) > 1 else 1}" if names else "y ~ x"
        raise InputError(
            f"{table.name} has {counted(len(names), 'column')} ({listing(names)}), so a formula "
            f'must say which to use, such as "{example}".'
        )
    if names[0].casefold() == "y" or names[1].casefold() == "x":
        notes.append(f"No formula was given, so {names[0]} is fitted on {names[1]}.")
        return f"{names[0]} ~ {names[1]}"
    notes.append(f"No formula was given, so the second column, {names[1]}, is fitted on the first.")
    return f"{names[1]} ~ {names[0]}"


def _terms(formula: Formula, table: Table) -> Terms:
    spelling = {find_column(table, name).heading: name.name for name in formula.names}
    others = []
    if any(isinstance(node, Dot) for node in walk(formula.predictors)):
        taken = {
            find_column(table, name).heading
            for node in (formula.response, formula.extra)
            if node
            for name in names_in(node)
        }
        columns = zip(table.columns, table.names, strict=True)
        others = [spelling.get(c.heading, name) for c, name in columns if c.heading not in taken]
    return expand(formula, others)


def _weights(table: Table, weights: object) -> tuple[Table, Node | None]:
    if weights is None:
        return table, None
    if not isinstance(weights, str):
        listed = table_from_columns({_LISTED_WEIGHTS: weights}, table.options, index=table.index)
        if len(listed) != len(table):
            raise InputError(f"There are {len(listed)} weights for {len(table)} rows.")
        table, weights = replace(table, columns=table.columns + listed.columns), _LISTED_WEIGHTS
    return table, column_or_expression(table, weights)


def _cluster(table: Table, name: str | None) -> Node | None:
    if name is None:
        return None
    column = column_or_expression(table, name)
    return Call(column.place, "factor", ((None, column),))


def column_or_expression(table: Table, text: str) -> Node:
    """An option's value: a column's name needs no back-quotes there."""
    if table.matching(text):
        return Name(Place(text, 0, len(text)), text)
    return parse_expression(text, partial(_headings, table))


def _without_zero_weights(frame: Frame, weights: Node | None) -> tuple[Frame, tuple[int, ...]]:
    if weights is None:
        return frame, ()
    values = Evaluator(frame, Precision(FIRST_DIGITS)).numbers(weights)
    if values.smallest() < 0:
        row = next(row for row, w in zip(frame.rows, values.numerators, strict=True) if w < 0)
        raise InputError(
            f"{frame.source}, row {row}: the weight {quoted(label(weights))} is negative. "
            "Weights must be 0 or more."
        )
    if values.largest() == 0:
        raise InputError("Every weight is 0, so there is nothing to fit. Check ‹weights›.")
    zeros = tuple(row for row, w in zip(frame.rows, values.numerators, strict=True) if w == 0)
    return (frame.select(values.numerators) if zeros else frame), zeros
