"""New points at which to predict, read so that they match the data that were fitted."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod

from exactreg import limits
from exactreg.arithmetic.vector import Vector
from exactreg.command import only
from exactreg.data.coded_dates import like_dates
from exactreg.data.columns import read_variable
from exactreg.data.dates import is_date
from exactreg.data.options import ReadOptions, for_points
from exactreg.data.sources import open_table
from exactreg.data.table import Table
from exactreg.data.text import is_missing
from exactreg.data.variables import Categorical, Numeric, Variable
from exactreg.errors import InputError, listing, quoted, suggestion
from exactreg.formula.design import Design
from exactreg.formula.evaluate import Evaluator
from exactreg.formula.frame import Frame
from exactreg.formula.tree import names_in
from exactreg.formula.values import match_level
from exactreg.models.model import Combination, Model, Solution
from exactreg.record import replace

WEIGHT = "weight"  # names a new individual's weight, unless the model has a column of that name


def weight_columns(model: Model) -> list[str]:
    weights = model.sample.weights
    return [name.name for name in names_in(weights)] if weights else []


def points_table(model: Model, at: object) -> Table:
    """A table of points, from a file or frame, a mapping, or a list of mappings.

    In a mapping, lists of equal length pair up and a single value holds for every point.
    """
    options = for_points(only(ReadOptions, model.options))
    if isinstance(at, Mapping):
        at = [at]
    if not isinstance(at, list | tuple):
        table = replace(open_table(at, options, model.inputs), is_written_out=True)
        is_plain = not table.has_header and len(table.columns) == len(model.inputs) == 1
        return open_table(table, ReadOptions(names=model.inputs)) if is_plain else table
    rows = [row for point in at for row in _rows(model, point)]
    names = dict.fromkeys(name for row in rows for name in row)
    for row in rows:
        if lacking := [name for name in (*model.inputs, *names) if name not in row]:
            raise InputError(
                f"Each point needs a value for {listing(dict.fromkeys(lacking))}, "
                f"as in ‹at {lacking[0]}=...›"
            )
    columns = {name: [row[name] for row in rows] for name in names} or {"point": [1]}
    return replace(open_table(columns, options), name="the points")


def _rows(model: Model, point: object) -> list[dict[str, object]]:
    if not isinstance(point, Mapping):
        raise InputError("A point is a mapping from names to values, such as {'x': 40}.")
    allowed = [*model.inputs, *weight_columns(model), *[WEIGHT] * bool(model.sample.weights)]
    lists: dict[str, list[object]] = {}
    for typed, value in point.items():
        near = [name for name in allowed if name.casefold() == str(typed).casefold()]
        if not near:
            raise InputError(
                f"There is no predictor {quoted(str(typed))}.{suggestion(str(typed), allowed)} "
                f"The model takes values for {listing(model.inputs) or 'nothing'}."
            )
        many = isinstance(value, Iterable) and not isinstance(value, str)
        lists[typed if typed in near else near[0]] = list(value) if many else [value]
    count = max(map(len, lists.values()), default=1)
    if any(len(values) not in (1, count) for values in lists.values()):
        raise InputError("The lists of values differ in length. Give one value, or one per point.")
    return [{name: values[i % len(values)] for name, values in lists.items()} for i in range(count)]


def every_combination(values: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    if prod(map(len, values.values())) > limits.POINTS:
        raise InputError(f"That makes over {limits.POINTS} points. Put them in a file.")
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def points_frame(model: Model, table: Table) -> Frame:
    """Each predictor at the points, with its gaps still in it, and the weight if it is given."""
    optional = [name for name in weight_columns(model) if table.matching(name)]
    variables = {name: _like(model, table, name) for name in (*model.inputs, *optional)}
    if model.sample.weights and WEIGHT not in variables and table.matching(WEIGHT):
        variables[WEIGHT] = read_variable(table, WEIGHT)
    return Frame(table.name, variables, range(1, len(table) + 1))


def _like(model: Model, table: Table, name: str) -> Variable:
    fitted = model.frame.variables[name]
    if isinstance(fitted, Categorical):
        used = fitted.levels_in_use()
        code = {
            cell: -1
            if is_missing(cell) and cell not in used
            else used.index(match_level(name, cell, used))
            for cell in dict.fromkeys(table[name])
        }
        return Categorical(used, [code[cell] for cell in table[name]])
    is_written = bool(table.column(name).unread_blocks) and any(map(is_date, set(table[name])))
    plainly = replace(table, options=table.options | {"dates": "none"})
    new = read_variable(table if is_written else plainly, name)
    if isinstance(new, Numeric) and fitted.is_date and not new.is_date:
        return like_dates(new, fitted)
    if isinstance(new, Categorical) or (new.is_date and not fitted.is_date):
        shown = next(cell for cell in table[name] if not is_missing(cell))
        raise InputError(f"{name} is a number in the model, but is given as {quoted(shown)}.")
    return new


def typical_points(solution: Solution, varied: Mapping[str, Vector] | None = None) -> Evaluator:
    """Points with numeric predictors at their means, unless varied, and others at a first level."""
    model, varied = solution.model, varied or {}
    length = max(map(len, varied.values()), default=1)
    point: dict[str, Variable] = {}
    for name in model.predictors:
        variable = model.frame.variables[name]
        if isinstance(variable, Numeric):
            mean = variable.values.mean()
            point[name] = replace(variable, values=varied.get(name, Vector.constant(mean, length)))
        else:
            point[name] = Categorical(variable.levels, [min(variable.codes)] * length)
    frame = Frame("the means of the predictors", point, range(1, length + 1))
    return Evaluator(frame, solution.data.precision, solution.data)


def level_combinations(design: Design, factors: Sequence[str]) -> dict[str, dict[str, str]]:
    """Each combination of the factors' levels, by its name. The first factor varies fastest."""
    every = (levels[::-1] for levels in product(*(design.factors[f] for f in reversed(factors))))
    return {", ".join(levels): dict(zip(factors, levels, strict=True)) for levels in every}


def group_row(
    solution: Solution, levels: Mapping[str, str], at: Evaluator, index: int = 0
) -> Combination:
    """The row of X for these levels, with the numeric variables as at one of some points."""
    design = solution.model.design
    return [
        design.code(column, levels)
        * prod(solution.noting_rounding(design.values(p, at))[index] for p in column.numeric_parts)
        for column in design.columns
    ]
