"""From a formula, data and options to a model that is ready to solve."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from exactreg.arithmetic.vector import Precision
from exactreg.data.frames import table_from_columns
from exactreg.data.sources import open_table
from exactreg.data.table import ReadOptions, Table
from exactreg.errors import InputError, counted, listing, quoted, require_choice
from exactreg.formula.evaluate import Evaluator
from exactreg.formula.frame import Frame, find_column, read_frame
from exactreg.formula.parser import Formula, parse_expression, parse_formula
from exactreg.formula.terms import Terms, expand
from exactreg.formula.tree import Call, Dot, Name, Node, Place, backquoted, label, names_in, walk
from exactreg.model.model import Model, Sample
from exactreg.model.options import ModelOptions
from exactreg.model.settle import FIRST_DIGITS

_LISTED_WEIGHTS = "(weights)"


def specify(formula: str | None, data: object, **options: Any) -> Model:
    return specify_together([formula], data, **options)[0]


def specify_together(formulas: Sequence[str | None], data: object, **options: Any) -> list[Model]:
    """Models on the same rows: those that are complete for all of them."""
    reading, chosen = split_options(options)
    if data is None:
        raise InputError("No data were given. The call is fit('y ~ x', data).")
    parsed = [None if text is None else parse_formula(text) for text in formulas]
    wanted = [name.name for formula in parsed if formula for name in names_in(formula.response)]
    wanted += (name.name for formula in parsed if formula for name in names_in(formula.predictors))
    table = open_table(data, reading, wanted)
    notes = list(table.notes)
    all_terms = [_terms(formula or _default_formula(table, notes), table) for formula in parsed]
    table, weights = _weights(table, chosen.weights)

    used = [node for terms in all_terms for node in (terms.response, *terms.used().values())]
    cluster = _cluster(table, chosen.cluster)
    frame, dropped = read_frame(table, [*used, *filter(None, [weights, cluster])])
    frame, weightless = _without_zero_weights(frame, weights)
    sample = Sample(frame, weights, cluster, dropped, weightless, tuple(notes))
    others = replace(chosen, reference={})  # they need not have the first model's factors
    return [Model(terms, sample, others if i else chosen) for i, terms in enumerate(all_terms)]


def split_options(options: dict[str, Any]) -> tuple[ReadOptions, ModelOptions]:
    reading = [field.name for field in fields(ReadOptions)]
    for name in options:
        require_choice("An option", name, [f.name for f in fields(ModelOptions)] + reading)
    given = {name: value for name, value in options.items() if value is not None}
    return (
        ReadOptions(**{name: value for name, value in given.items() if name in reading}),
        ModelOptions(**{name: value for name, value in given.items() if name not in reading}),
    )


def _default_formula(table: Table, notes: list[str]) -> Formula:
    if table.formula:
        return parse_formula(table.formula)
    names = [backquoted(name) for name in table.names]
    if len(names) != 2:
        example = f"{names[-1]} ~ {names[0] if len(names) > 1 else 1}" if names else "y ~ x"
        raise InputError(
            f"{table.name} has {counted(len(names), 'column')} ({listing(names)}), so a formula "
            f'must say which to use, such as "{example}".'
        )
    if names[0].casefold() == "y" or names[1].casefold() == "x":
        notes.append(f"No formula was given, so {names[0]} is fitted on {names[1]}.")
        return parse_formula(f"{names[0]} ~ {names[1]}")
    notes.append(f"No formula was given, so the second column, {names[1]}, is fitted on the first.")
    return parse_formula(f"{names[1]} ~ {names[0]}")


def _terms(formula: Formula, table: Table) -> Terms:
    spelling = {
        find_column(table, name).heading: name.name for side in formula for name in names_in(side)
    }
    others = []
    if any(isinstance(node, Dot) for node in walk(formula.predictors)):
        taken = {find_column(table, name).heading for name in names_in(formula.response)}
        columns = zip(table.columns, table.names, strict=True)
        others = [spelling.get(c.heading, name) for c, name in columns if c.heading not in taken]
    return expand(formula, others)


def _weights(table: Table, weights: object) -> tuple[Table, Node | None]:
    if weights is None:
        return table, None
    if not isinstance(weights, str):
        listed = table_from_columns({_LISTED_WEIGHTS: weights}, table.options)
        if len(listed) != len(table):
            raise InputError(f"There are {len(listed)} weights for {len(table)} rows.")
        table, weights = replace(table, columns=table.columns + listed.columns), _LISTED_WEIGHTS
    return table, column_or_expression(table, weights)


def _cluster(table: Table, name: str | None) -> Node | None:
    if name is None:
        return None
    if not isinstance(name, str):
        raise InputError("cluster must be the name of a column.")
    column = column_or_expression(table, name)
    return Call(column.place, "factor", ((None, column),))


def column_or_expression(table: Table, text: str) -> Node:
    """An option's value: a column's name needs no back-quotes there."""
    return Name(Place(text, 0, len(text)), text) if table.matching(text) else parse_expression(text)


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
        raise InputError("Every weight is 0, so there is nothing to fit. Check --weights.")
    zeros = tuple(row for row, w in zip(frame.rows, values.numerators, strict=True) if w == 0)
    return (frame.select(values.numerators) if zeros else frame), zeros
