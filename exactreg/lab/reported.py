"""An equation as it is reported, with rounded coefficients, and how wrong it then is.

A prediction is Σ bⱼxⱼ, so rounding bⱼ by δⱼ puts it out by exactly Σ δⱼxⱼ. A slope's error is
multiplied by the distance from the origin, which is why the origin matters.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from exactreg import limits
from exactreg.arithmetic.deferred_vector import weighted_sum
from exactreg.arithmetic.real import Number, Value, enclose
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.vector import Vector
from exactreg.data.variables import Numeric
from exactreg.errors import InputError
from exactreg.formula.frame import Frame
from exactreg.lab.accuracy import as_fraction
from exactreg.models.fit import Fit
from exactreg.models.model import Solution
from exactreg.models.points import typical_points
from exactreg.models.prediction import design_rows
from exactreg.record import replace

FIRST_ROWS = 20  # the farthest, which are tried before the others
STEPS = 200  # across the range of a curve's one predictor


@dataclass(frozen=True)
class Miss:
    """A reported equation at one point."""

    distances: tuple[Value, ...]  # what each coefficient multiplies there
    parts: tuple[Value, ...]  # each coefficient's share of the error
    predicted: Value
    true: Value

    @property
    def error(self) -> Value:
        return self.predicted - self.true


@dataclass(frozen=True)
class Form:
    """A fit about one origin, and the points at which it is to be tried."""

    fit: Fit
    points: Frame
    half_even: bool = False

    @cached_property
    def coefficients(self) -> dict[int, Number]:
        estimates = enumerate(own.estimate for own in self.fit.coefficients)
        return {k: b for k, b in estimates if not isinstance(b, Undefined)}

    @cached_property
    def rows(self) -> tuple[tuple[Value, ...], ...]:
        """Each point's row of X, measured from this origin."""
        moved = {
            name: replace(column, values=column.values - centre)
            for name, centre in self.fit.centres.items()
            if isinstance(column := self.points.variables[name], Numeric)
        }
        points = self.points.with_columns(moved)

        def rows(solution: Solution) -> tuple[tuple[Value, ...], ...]:
            found = [x for x, _ in design_rows(solution, points)]
            if not all(map(solution.fit.is_estimable, found)):
                raise InputError(
                    "Some columns depend on others, and a point breaks that relation, so the "
                    "data do not determine its prediction. Choose another point with ‹at›."
                )
            return tuple(tuple(solution.on_kept(x)) for x in found)

        return self.fit.model.compute(rows)

    @cached_property
    def truths(self) -> list[Value]:
        return [_sum_of_products(list(self.coefficients.values()), x) for x in self.rows]

    def reported(self, places: Sequence[int] | int) -> Reported:
        each = [places] * len(self.coefficients) if isinstance(places, int) else places
        rounded = (
            Fraction(Rounding(decimals=own, half_even=self.half_even).apply(b))
            for own, b in zip(each, self.coefficients.values(), strict=True)
        )
        return Reported(self, tuple(each), tuple(rounded))

    def fewest(self, tolerance: Fraction) -> Reported | None:
        """The equation with the fewest decimals that is never further out than this."""
        tried = map(self.reported, range(limits.PRINTED_DIGITS + 1))
        return next((own for own in tried if own.is_within(tolerance)), None)


@dataclass(frozen=True)
class Reported:
    form: Form
    places: tuple[int, ...]
    coefficients: tuple[Fraction, ...]

    @cached_property
    def errors(self) -> list[Value]:
        """δ: each rounded coefficient less the true one."""
        true = self.form.coefficients.values()
        return [own - b for own, b in zip(self.coefficients, true, strict=True)]

    @cached_property
    def misses(self) -> list[Miss]:
        return [
            Miss(
                x,
                tuple(error * distance for error, distance in zip(self.errors, x, strict=True)),
                _sum_of_products(self.coefficients, x),
                true,
            )
            for x, true in zip(self.form.rows, self.form.truths, strict=True)
        ]

    @property
    def worst_point(self) -> int:
        sizes = [abs(as_fraction(miss.error)) for miss in self.misses]
        return sizes.index(max(sizes))

    @cached_property
    def worst(self) -> Number:
        """The largest error over the range of the data."""
        return self.form.fit.model.compute(self._worst)

    def is_within(self, tolerance: Fraction) -> bool:
        model = self.form.fit.model
        if model.is_exact and self._worst(model.solution, is_rough=True) > tolerance:
            return False  # with no need to see the other rows
        return as_fraction(self.worst) <= tolerance

    def _worst(self, solution: Solution, is_rough: bool = False) -> Fraction:
        fit, sizes = solution.fit, []
        pairs = zip(self.coefficients, fit.coefficients.items(), strict=True)
        errors = {k: own - b for own, (k, b) in pairs}
        for columns in _range(solution):
            rows: Sequence[int] = range(len(columns[0]))
            if len(rows) > 2 * STEPS and columns is fit.columns:
                rows = self._rows_that_may_be_worst(solution, errors, is_rough)
            sizes.append(_largest_error(errors, columns, rows))
        return max(sizes)

    def _rows_that_may_be_worst(
        self, solution: Solution, errors: dict[int, Fraction], is_rough: bool
    ) -> Sequence[int]:
        """By Cauchy and Schwarz, (x′δ)² ≤ x′(X′WX)⁻¹x · δ′X′WXδ, so only far rows can err most.

        How far out a row lies is the same about every origin.
        """
        fit, raw = solution.fit, self.form.fit.uncentred or self.form.fit
        order, nearness = _from_the_farthest(raw.model.solution)
        if is_rough or not (found := _largest_error(errors, fit.columns, order[:FIRST_ROWS])):
            return order[: FIRST_ROWS if is_rough else None]
        near = {k: Fraction(enclose(own, 20).low) for k, own in errors.items()}
        spread = fit.sum_of_squares_of(near)
        return order[: max(bisect_right(nearness, -0.999 * float(found**2 / spread)), FIRST_ROWS)]


def _largest_error(
    errors: dict[int, Fraction], columns: Sequence[Vector], rows: Sequence[int]
) -> Fraction:
    each: Vector = weighted_sum([columns[k].at(rows) for k in errors], list(errors.values()))
    return each.size()


@lru_cache(maxsize=2)
def _from_the_farthest(solution: Solution) -> tuple[list[int], list[float]]:
    """The rows in that order, and their distances with a minus sign, so that these rise."""
    distances = solution.fit.distances.floats()
    order = sorted(range(len(distances)), key=distances.__getitem__, reverse=True)
    return order, [-distances[row] for row in order]


def _sum_of_products(a: Sequence[Value], b: Sequence[Value]) -> Value:
    return sum((u * v for u, v in zip(a, b, strict=True)), Fraction(0))


@lru_cache(maxsize=8)
def _range(solution: Solution) -> list[Sequence[Vector]]:
    """The columns of X at the points where the error could be largest.

    An error that is linear in the predictors is largest at a row of the data, and a line's at
    one of its ends. A curve's may be largest between rows.
    """
    model = solution.model
    if len(model.predictors) != 1 or model.design.factors:
        return [solution.fit.columns]
    ((name, x),) = model.covariates.items()
    if [column.name for column in model.design.columns if column.parts] == [name]:
        return [model.design.matrix(typical_points(solution, {name: x.values.across(1)}))]
    try:
        between = model.design.matrix(typical_points(solution, {name: x.values.across(STEPS)}))
    except InputError:  # such as 1/x, across zero
        return [solution.fit.columns]
    return [solution.fit.columns, list(map(solution.noting_rounding, between))]
