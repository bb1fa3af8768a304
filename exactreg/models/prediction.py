"""Prediction: the mean response at a point, and one new individual there."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import Any

from exactreg.arithmetic.deferred_vector import remembered
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide
from exactreg.arithmetic.vector import Vector
from exactreg.data.variables import Numeric
from exactreg.errors import InputError
from exactreg.formula.evaluate import Evaluator
from exactreg.formula.frame import Frame
from exactreg.models.by_row import Pick
from exactreg.models.estimate import NEEDS_EQUAL_VARIANCES, Estimate, Jointly
from exactreg.models.model import NOT_ESTIMABLE, Combination, Solution
from exactreg.models.points import WEIGHT, weight_columns
from exactreg.record import replace

NO_WEIGHT = Undefined(f"an individual's interval needs its weight; add {WEIGHT}=... to the point")
BEYOND = 1 + Fraction(1, 10**12)  # so that a point which is the farthest row needs no exact tie


@dataclass(frozen=True)
class Prediction:
    """`mean` and `new` have the same centre. An individual adds its own scatter to the variance."""

    mean: Estimate
    new: Estimate
    outside: tuple[str, ...] = ()  # the predictors that lie beyond their range in the data
    far: bool = False  # whether, though each is in range, no row of the data is so far out

    @property
    def fit(self) -> Value:
        return self.mean.estimate


def design_rows(solution: Solution, points: Frame) -> list[tuple[Combination, Value]]:
    """Each point's row of X, and the weight of a new individual there."""
    if not len(points):
        return []
    data = Evaluator(points, solution.data.precision, solution.data)
    columns = [solution.noting_rounding(column) for column in solution.model.design.matrix(data)]
    weights = _weights(solution, data)
    each = (
        [weights] * len(points)
        if isinstance(weights, Undefined)
        else [own or NO_WEIGHT for own in weights]
    )
    return list(zip(zip(*columns, strict=True), each, strict=True))


def individual(solution: Solution, mean: Estimate, weight: Value) -> Estimate:
    return replace(mean, variance=mean.variance + divide(solution.mse, weight, NO_WEIGHT.reason))


def _weights(solution: Solution, data: Evaluator) -> Vector | Undefined:
    """Each new individual's weight, which sets its own variance: MSE/w."""
    model, points = solution.model, data.frame
    if model.is_robust:
        return NEEDS_EQUAL_VARIANCES
    if model.sample.weights is None:
        return Vector.constant(1, len(points))
    names = weight_columns(model)
    before, now = (model.sample.weighed_on or model.frame).variables, model.frame.variables
    is_converted = any(before[name].unit not in (None, now[name].unit) for name in names)
    if all(name in points.variables for name in names) and not is_converted:
        if any(points.variables[name].missing for name in names):
            return NO_WEIGHT
        values = solution.noting_rounding(data.numbers(model.sample.weights))
    elif WEIGHT not in model.predictors and isinstance(v := points.variables.get(WEIGHT), Numeric):
        values = v.values
    else:
        return NO_WEIGHT
    if values.smallest() < 0:
        raise InputError("A new individual's weight must be above 0.")
    return values


class AtPoints:
    """What a solution says of some points, as whole columns."""

    def __init__(self, solution: Solution, points: Frame) -> None:
        model, fit = solution.model, solution.fit
        data = Evaluator(points, solution.data.precision, solution.data)
        self.solution, self.points = solution, points
        self.columns = list(map(solution.noting_rounding, model.design.matrix(data)))
        self.weights = _weights(solution, data)
        self.means = fit.means_at(self.columns)
        if model.terms.offsets:
            self.means += solution.noting_rounding(model.offset(data))
        rows = enumerate(zip(*self.columns, strict=True) if fit.dropped else ())
        self.not_estimable = frozenset(i for i, x in rows if not fit.is_estimable(x))

    @cached_property
    def distances(self) -> Vector:
        return remembered(self.solution.fit.distances_at(self.columns))

    def variances(self, pick: Pick) -> Any:
        """Of the means. Unless the errors are robust, they are MSE·x′(X′WX)⁻¹x."""
        solution = self.solution
        if not (solution.model.is_robust and solution.fit.kept):
            return solution.mse * pick(self.distances)
        return self._robust if isinstance(self._robust, Undefined) else pick(self._robust)

    @cached_property
    def _robust(self) -> Vector | Undefined:
        form, kept = self.solution.covariance, [self.columns[k] for k in self.solution.fit.kept]
        return form if isinstance(form, Undefined) else form.forms(kept)

    @cached_property
    def outside(self) -> dict[str, set[int]]:
        """For each predictor, the points that lie beyond its range in the data."""
        fitted, found = self.solution.model.frame.variables, {}
        for name in self.solution.model.predictors:
            old, new = fitted[name], self.points.variables[name]
            if isinstance(old, Numeric) and isinstance(new, Numeric):
                low = ceil(old.values.smallest() * new.values.denominator)
                high = floor(old.values.largest() * new.values.denominator)
                found[name] = {
                    i for i, x in enumerate(new.values.numerators) if not low <= x <= high
                }
        return found

    @cached_property
    def far(self) -> set[int]:
        """Hidden extrapolation: points in range, but further from the centre than any row is."""
        if len(self.solution.model.predictors) < 2:
            return set()
        signs = (self.distances - self.solution.farthest * BEYOND).signs()
        beyond = {i for i, sign in enumerate(signs) if sign > 0}
        return beyond.difference(self.not_estimable, *self.outside.values())


class PointFormulas:
    """The estimates at one point, or at many."""

    def __init__(
        self, at: AtPoints, pick: Pick, index: int | None, together: Mapping[str, Jointly]
    ) -> None:
        solution = at.solution
        fit, variance = pick(at.means), at.variances(pick)
        if index in at.not_estimable or (index is None and at.not_estimable):
            fit = variance = NOT_ESTIMABLE
        self.mean = Estimate("", fit, variance, solution.model.inference)
        weight = at.weights if isinstance(at.weights, Undefined) else pick(at.weights)
        self.new = individual(solution, self.mean, weight)
        if together:
            self.mean = replace(self.mean, inference=together["mean"])
            self.new = replace(self.new, inference=together["new"])
