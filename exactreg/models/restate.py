"""Units and centres for a fitted model.

The columns are converted or shifted and the model is fitted again, which in exact arithmetic is
the same as converting its equation, and gives every standard error too.
"""

from collections.abc import Mapping
from fractions import Fraction

from exactreg.data.dates import is_date, read_date
from exactreg.data.variables import Numeric
from exactreg.errors import InputError
from exactreg.formula.equations import read_centre, require_unit, variable_named
from exactreg.formula.frame import Frame
from exactreg.formula.tree import (
    Name,
    backquoted,
    names_in,
)
from exactreg.formula.units import Conversion, Converter, Unit
from exactreg.models.fit import Fit, fit_model
from exactreg.models.logs import logged
from exactreg.models.model import Model
from exactreg.models.options import UnitOptions
from exactreg.models.units import stated_unit
from exactreg.record import replace


def restate(fit: Fit, options: UnitOptions, center: Mapping[str, object] | str) -> Fit:
    """Label the columns, convert them, and centre them, in that order."""
    converter, model = Converter(options.get("define")), fit.model
    units, to = options.get("units", {}), options.get("to", {})
    columns = {n: v for n, v in model.frame.variables.items() if isinstance(v, Numeric)}
    for typed, text in units.items():
        name = variable_named(typed, "‹units›", columns)
        columns[name] = replace(columns[name], unit=text)
    weighed_on = model.sample.weighed_on or model.frame.with_columns(columns)
    for typed, text in to.items():
        name = variable_named(typed, "‹to›", columns)
        conversion = converter.between(
            require_unit(name, stated_unit(columns[name])), Unit.parse(text)
        )
        _check_response(model, name, conversion)
        columns[name] = replace(_changed(columns[name], conversion), unit=text)
    converted = fit_model(_same_model(model, columns, weighed_on, "‹to›")) if units or to else fit
    if not center:
        return converted

    wanted = dict.fromkeys(model.covariates, center) if isinstance(center, str) else center
    centres = {}
    for typed, where in wanted.items():
        name = variable_named(typed, "‹center›", model.covariates)
        centres[name] = _centre(converted, columns[name], where, converter)
        columns[name] = _changed(columns[name], Conversion(Fraction(1), -centres[name]))
    if centres.keys() & {name.name for name in names_in(model.terms.response)}:
        raise InputError("‹center› cannot move a column that is also in the response.")
    centred = fit_model(_same_model(model, columns, weighed_on, "‹center›"))
    return replace(centred, line=converted.line, centres=centres, uncentred=converted)


def _changed(column: Numeric, conversion: Conversion) -> Numeric:
    values = column.values * conversion.scale + conversion.offset
    return replace(column, values=values, float_error=column.float_error * conversion.scale)


def _centre(fit: Fit, column: Numeric, where: object, converter: Converter) -> Fraction:
    if where == "mean":
        return fit.model.solution.fit.mean(column.values)
    if where in ("min", "max"):
        return column.values.smallest() if where == "min" else column.values.largest()
    if column.is_date and is_date(str(where)):
        days = {read_date(str(where), order) for order in ("dmy", "mdy")} - {None}
        if len(days) != 1 or (day := days.pop()) is None:
            raise InputError("Write the date to centre on as a real one, in the form 2024-03-31.")
        return day
    return read_centre(where, stated_unit(column), converter)


def _check_response(model: Model, name: str, conversion: Conversion) -> None:
    node = model.terms.response
    if name in [own.name for own in names_in(node)]:
        only_scaled = isinstance(node, Name) and not conversion.offset
        plain_log = (log := logged(node)) and log.inside == backquoted(name)
        shifted = isinstance(node, Name) or (plain_log and not conversion.offset)
        if not (only_scaled or (shifted and model.terms.intercept)):
            raise InputError(f"Converting {name} would change this model, not just its units.")


def _same_model(
    model: Model, columns: Mapping[str, Numeric], weighed_on: Frame, option: str
) -> Model:
    """The model on the changed columns, which must make the same predictions as before."""
    sample = replace(model.sample, frame=model.frame.with_columns(columns), weighed_on=weighed_on)
    refusal = InputError(
        f"{option} would change this model, not just how it is written. It needs an intercept, "
        "every lower power and main effect, and no logarithm, knot or break in a shifted column."
    )
    try:
        changed = Model(model.terms, sample, model.options)
    except InputError:
        raise refusal from None
    old, new = model.solution.fit, changed.solution.fit
    is_linear = model.terms.intercept and all(
        len(term) == 1 and isinstance(model.design.variables[term[0]], Name)
        for term in model.terms.terms
    )
    if old.rank != new.rank or not (is_linear or old.rank == old.with_columns(new).rank):
        raise refusal
    return changed
