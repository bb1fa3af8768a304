"""Rounded equations beside the true one, and how many decimals are enough."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import log10, nan
from typing import Any

from exactreg.analyses.estimates import column_symbol, fitted_equation
from exactreg.analyses.notes import about_model, model_notes
from exactreg.arithmetic.numerals import plain_text
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.rounding import Rounding
from exactreg.data.variables import Numeric
from exactreg.document.blocks import Block, Data, Document, Heading, Paragraph
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Math, Numeral
from exactreg.document.plain import plain
from exactreg.document.plots import (
    BLACK,
    COLOURS,
    GREY,
    MARKERS,
    Axis,
    Curve,
    Mark,
    Panel,
    Picture,
    Points,
    Rule,
)
from exactreg.document.result import Plottable
from exactreg.document.sums import signed_sum
from exactreg.document.tables import Cell, Column, by_rows, table
from exactreg.errors import counted
from exactreg.lab.accuracy import as_fraction
from exactreg.lab.reported import Form, Reported
from exactreg.models.points import typical_points
from exactreg.record import replace

DECIMALS = range(7)

SHORT = 2  # coefficients in an equation that fits in a table's cell
FEW = 3  # points that fit side by side


@dataclass(frozen=True, repr=False, eq=False)
class RoundingCost(Plottable):
    raw: Form
    centred: Form | None  # None if no predictor can be centred
    asked: Form  # the centred form if a centre was named, and otherwise the raw one
    places: tuple[int, ...] | None  # if they were named
    examples: tuple[Reported, ...]
    by_decimals: tuple[tuple[Reported, ...], ...]  # for each form, at each of DECIMALS
    tolerance: Fraction
    fewest: tuple[Reported | None, ...]  # for each form
    best_origin: Reported | None

    @property
    def rows(self) -> tuple[Reported, ...]:
        """The equations that were asked about."""
        if self.places is not None:
            return (self.examples[-1 if self.asked is self.centred else 0],)
        return self.by_decimals[self.asked is self.centred]

    def point(self, index: int) -> dict[str, str]:
        variables = self.raw.points.variables.items()
        return {
            name: v.text(v.values[index]) if isinstance(v, Numeric) else v.levels[v.codes[index]]
            for name, v in variables
        }

    def describe(self, show: Display) -> Document:
        blocks, notes, plot = _blocks(self, show), _notes(self, show), partial(_picture, self)
        return about_model(self.raw.fit.model, blocks, notes, plot, "What rounding costs: ")


def _blocks(result: RoundingCost, show: Display) -> Iterator[Block]:
    yield fitted_equation(result.raw.fit, show)
    yield from _predictions(result)
    yield from _misled(result)
    yield from _split(result)
    yield from _enough(result, show)
    yield Data(lambda: _data(result))


def _numerals(equation: Reported) -> dict[Value, Inline]:
    """Each rounded coefficient, and its size, with all of its decimals."""
    pairs = zip(equation.coefficients, equation.places, strict=True)
    return {v: Numeral(Rounding(decimals=d).text(v)) for b, d in pairs for v in (b, abs(b))}


def written(equation: Reported) -> Inline:
    fit = equation.form.fit
    numerals: dict[Value, Inline] = {
        abs(c): Numeral(plain_text(abs(c))) for c in fit.centres.values()
    }
    numerals |= _numerals(equation)
    columns = (fit.model.design.columns[k] for k in equation.form.coefficients)
    symbols = (column_symbol(fit, column) if column.parts else None for column in columns)
    summands = list(zip(equation.coefficients, symbols, strict=True))
    return Math(signed_sum(summands, numerals.__getitem__))


def _origin(form: Form) -> str:
    """A few words for a form."""
    columns = form.fit.model.covariates
    centres = [
        f"{name} = {columns[name].text(c) if columns[name].is_date else Rounding(12).text(c)}"
        for name, c in form.fit.centres.items()
    ]
    return "raw" if not centres else f"about {centres[0]}" if len(centres) == 1 else "centred"


def _name(equation: Reported) -> Inline:
    if len(equation.places) <= SHORT:
        return written(equation)
    first, *others = equation.places
    places = equation.places if len(set(others)) > 1 else dict.fromkeys([first, others[0]])
    return f"{_origin(equation.form)}, decimals {', '.join(map(str, places))}"


def _where(result: RoundingCost, index: int) -> str:
    point = result.point(index)
    if len(point) > 2:
        return f"point {index + 1}"
    if len(point) == 2:
        return ", ".join(map(" = ".join, point.items()))
    return ", ".join(point.values()) or "any row"


def _terms(form: Form) -> list[str]:
    return [form.fit.coefficients[k].term for k in form.coefficients]


def _predictions(result: RoundingCost) -> Iterator[Block]:
    places = [_where(result, index) for index in range(len(result.raw.rows))]
    lines: list[tuple[Inline, list[Value]]] = [("exact", list(result.raw.truths))]
    lines += ((_name(own), [miss.predicted for miss in own.misses]) for own in result.examples)
    if len(places) <= FEW:
        rows: list[list[Cell]] = [[label, *values] for label, values in lines]
        yield by_rows(["equation", *(f"at {place}" for place in places)], rows, exact=False)
    else:
        yield table(Column("at", places), *(Column(*line, exact=False) for line in lines))


def _split(result: RoundingCost) -> Iterator[Block]:
    """The error at one point, shared out among the coefficients."""
    examples = result.examples
    at = examples[-1 - bool(result.centred)].worst_point
    yield Heading(f"The error at {_where(result, at)}: each rounding error × what it multiplies")
    if result.places is None and len(examples[0].places) <= SHORT:
        headings = ["equation", *(f"from {term}" for term in _terms(result.raw)), "in all"]
        rows: list[list[Cell]] = [
            [_name(own), *own.misses[at].parts, own.misses[at].error] for own in examples
        ]
        yield by_rows(headings, rows, exact=False)
        return
    for own in examples[-1 - bool(result.centred) :]:
        miss, true = own.misses[at], own.form.coefficients.values()
        rounded = map(_numerals(own).__getitem__, own.coefficients)
        cells = zip(
            _terms(own.form), true, rounded, own.errors, miss.distances, miss.parts, strict=True
        )
        yield by_rows(
            [_origin(own.form), "true", "rounded", "error", "multiplies", "share"],
            [*cells, ["in all", None, None, None, None, miss.error]],
            exact=False,
        )


def _misled(result: RoundingCost) -> Iterator[Block]:
    """Where even the finest equation would put a wrong digit in print."""
    finest = result.examples[0]
    rule = Rounding(decimals=finest.places[0], half_even=result.raw.half_even)
    for index, miss in enumerate(finest.misses):
        if (printed := rule.text(as_fraction(miss.predicted))) != (
            true := rule.text(as_fraction(miss.true))
        ):
            yield Paragraph(
                f"To {counted(finest.places[0], 'decimal')}, the first rounded equation gives "
                f"{printed} at {_where(result, index)}, where the true value rounds to {true}."
            )
            return


def _enough(result: RoundingCost, show: Display) -> Iterator[Block]:
    yield Heading("The worst error over the range of the data")
    brief = replace(show, rounding=Rounding(2)) if show.rounding == Rounding() else show
    rows: list[list[Cell]] = [
        [_origin(row[0].form), *([brief.decimal(own.worst), show.mark(own.worst)] for own in row)]
        for row in result.by_decimals
    ]
    yield by_rows(["decimals", *map(str, DECIMALS)], rows)
    yield Heading(f"The fewest decimals that keep it within {plain_text(result.tolerance)}")
    found = [(_origin(own.form), own) for own in result.fewest if own]
    if result.centred and result.best_origin:
        found.append(("the best origin tried", result.best_origin))
    rows = [[label, own.places[0], written(own)] for label, own in found]
    yield table(
        Column("", [row[0] for row in rows]),
        Column("", [row[1] for row in rows]),
        Column("", [row[2] for row in rows], align="w"),
    )


def _notes(result: RoundingCost, show: Display) -> list[str]:
    notes = [
        f"Point {index + 1}: {', '.join(map(' = '.join, result.point(index).items()))}."
        for index in range(len(result.raw.rows))
        if len(result.raw.points.variables) > 2
    ]
    if result.centred and len(centres := result.centred.fit.centres) > 1:
        pairs = (f"{name} = {plain(show.short(c))}" for name, c in centres.items())
        notes.append(f"Centred means about {', '.join(pairs)}.")
    if not result.centred:
        notes.append("No predictor's origin can move without changing this model.")
    return notes + model_notes(result.raw.fit.model, show)


def _equation_data(equation: Reported | None) -> dict[str, Any] | None:
    if equation is None:
        return None
    return {
        "decimals": equation.places,
        "center": equation.form.fit.centres,
        "coefficients": dict(zip(_terms(equation.form), equation.coefficients, strict=True)),
        "worst_error": equation.worst,
    }


def _rows_data(result: RoundingCost, equations: tuple[Reported, ...]) -> list[dict[str, Any]]:
    return [
        {
            "at": result.point(index),
            **(_equation_data(own) or {}),
            "predicted": miss.predicted,
            "true": miss.true,
            "error": miss.error,
            "parts": dict(zip(_terms(own.form), miss.parts, strict=True)),
        }
        for own in equations
        for index, miss in enumerate(own.misses)
    ]


def _data(result: RoundingCost) -> dict[str, Any]:
    return {
        "rows": _rows_data(result, result.rows),
        "examples": _rows_data(result, result.examples),
        "table": [_equation_data(own) for row in result.by_decimals for own in row],
        "tolerance": result.tolerance,
        "fewest": list(map(_equation_data, result.fewest)),
        "best_origin": _equation_data(result.best_origin),
    }


def _picture(result: RoundingCost) -> Picture:
    model = result.raw.fit.model
    marks: list[Mark] = [Rule((0, log10(result.tolerance)), 0, label="tolerance", dashes=":")]
    for row, marker, dashes in zip(result.by_decimals, MARKERS, ("-", "--"), strict=False):
        errors = [log10(float(equation.worst) or nan) for equation in row]
        marks += [
            Curve(DECIMALS, errors, GREY, "", dashes, 1.5),
            Points(DECIMALS, errors, GREY, _origin(row[0].form), marker, is_hollow=marker != "o"),
        ]
    axes = Axis("decimals", "whole"), Axis(f"error in {model.response}", "power")
    panels = [Panel("The worst error in a prediction", *axes, marks)]
    if len(model.predictors) == 1 and not model.design.factors:
        panels.insert(0, _curves(result))
    return Picture("the rounded equations' errors", panels)


def _curves(result: RoundingCost) -> Panel:
    model = result.raw.fit.model
    ((name, x),) = model.covariates.items()
    grid = x.values.across(60)
    points = typical_points(model.solution, {name: grid}).frame
    truths = list(map(float, replace(result.raw, points=points).truths))
    marks: list[Mark] = [
        Points(x.values.floats(), model.solution.fit.y.floats()),
        Curve(grid.floats(), truths, BLACK, "exact", width=3.5),
    ]
    for equation, colour, dashes in zip(
        result.examples, COLOURS, ("--", "-.", "-", ":"), strict=False
    ):
        misses = replace(equation, form=replace(equation.form, points=points)).misses
        heights = [float(miss.predicted) for miss in misses]
        marks.append(Curve(grid.floats(), heights, colour, plain(_name(equation)), dashes))
    return Panel("The fit, and its rounded equations", Axis(name), Axis(model.response), marks)
