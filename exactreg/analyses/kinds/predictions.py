"""`predict`, for a model that is not fitted by least squares."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from exactreg import limits
from exactreg.analyses.kinds.base import KindFit, Solved
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.document.blocks import Block, Document, Heading
from exactreg.document.display import Display, percent
from exactreg.document.result import Result
from exactreg.document.tables import Column, attribute_column, table
from exactreg.errors import InputError, listing
from exactreg.formula.evaluate import Evaluator
from exactreg.models.estimate import Estimate
from exactreg.models.points import points_frame, points_table
from exactreg.models.prediction import AtPoints
from exactreg.record import replace


@dataclass(frozen=True)
class Predicted:
    """The interval is found for Xb, and its ends are then taken to the response's own scale."""

    at: dict[str, str]
    linear: Estimate
    fit: Value
    mean_lower: Value
    mean_upper: Value


@dataclass(frozen=True, repr=False, eq=False)
class KindPredictions(Result):
    fit: KindFit[Any]
    rows: tuple[Predicted, ...]
    outside: tuple[str, ...]  # the predictors that some point has beyond their range in the data

    def describe(self, show: Display) -> Document:
        note = f"Outside the data: a point's {listing(self.outside)}. The model may not hold there."
        return self.fit.report(self._blocks(show), show, [note] * bool(self.outside))

    def _blocks(self, show: Display) -> Iterator[Block]:
        rows, level = self.rows, percent(self.fit.model.inference.level)
        has_errors = not isinstance(self.fit.solved(self.fit.model.first_run).covariance, Undefined)
        limits = {"mean_lower": f"{level} from", "mean_upper": "to"} if has_errors else {}
        linear = [own.linear for own in rows]
        yield from self.fit.equation(show)
        yield Heading("Predictions")
        yield table(
            Column("at", [", ".join(map(" = ".join, own.at.items())) or "any row" for own in rows]),
            attribute_column(rows, "at", None),
            attribute_column(rows, "fit", "fit"),
            *(attribute_column(rows, *own, exact=False) for own in limits.items()),
            Column(None, [own.estimate for own in linear], "linear"),
            Column(None, [own.se for own in linear], "se_linear"),
            key="rows",
        )


def predictions(fit: KindFit[Any], at: object) -> KindPredictions:
    model = fit.model
    points = points_table(model, {} if at is None else at)
    if len(points) > limits.POINTS:
        raise InputError(f"For {fit.name}, give at most {limits.POINTS:,} points at a time.")
    frame = points_frame(model, points)
    for name in (own for own in model.inputs if frame.variables[own].missing):
        raise InputError(f"Point {frame.variables[name].missing[0] + 1} has no value for {name}.")

    def linear(solved: Solved[Any]) -> tuple[Estimate, ...]:
        solution = solved.solution
        data = Evaluator(frame, solution.data.precision, solution.data)
        *columns, offset = map(
            solution.noting_rounding, [*model.design.matrix(data), model.offset(data)]
        )
        each = (fit.at_row(solved, row) for row in zip(*columns, strict=True))
        return tuple(
            replace(own, estimate=own.estimate + z) for own, z in zip(each, offset, strict=True)
        )

    cells = {name: points[name] for name in model.inputs}
    rows = (
        Predicted(
            {name: column[i] for name, column in cells.items()},
            own,
            *map(fit.on_own_scale, (own.estimate, own.lower, own.upper)),
        )
        for i, own in enumerate(fit.compute(linear))
    )
    outside = AtPoints(model.solution, frame).outside
    return KindPredictions(fit, tuple(rows), tuple(name for name in outside if outside[name]))
