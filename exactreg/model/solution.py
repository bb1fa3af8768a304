"""A model solved at one working precision. Everything here is exact for its columns."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide
from exactreg.arithmetic.vector import Vector
from exactreg.distributions.tails import NO_DF
from exactreg.model.estimate import Estimate
from exactreg.model.least_squares import LeastSquares

if TYPE_CHECKING:
    from exactreg.model.model import Model

Combination = Sequence[Fraction]  # a multiplier for each coefficient
NOT_ESTIMABLE = Undefined("it depends on which of the dependent columns is dropped")


class Solution:
    def __init__(self, model: Model, run: int, fit: LeastSquares) -> None:
        self.model, self.run, self.fit = model, run, fit
        self.data = model.evaluator(run)
        self.has_rounded = False

    def vector(self, values: Sequence[Fraction]) -> Vector:
        """Fractions ready to be summed: rounded, if their common denominator is too long."""
        vector = Vector.of(values, self.data.precision)
        self.has_rounded |= not vector.exact
        return vector

    @cached_property
    def ybar(self) -> Fraction:
        return self.fit.mean(self.fit.y)

    @cached_property
    def sst(self) -> Fraction:
        """The SSE with no predictors: about the mean, or about zero if there is no intercept."""
        return self.fit.on([0] if self.model.terms.intercept else []).sse

    @cached_property
    def mse(self) -> Value:
        return divide(self.fit.sse, self.fit.df_error, NO_DF.reason)

    def unit(self, j: int) -> Combination:
        """The combination that picks out coefficient j."""
        return [Fraction(k == j) for k in range(len(self.fit.columns))]

    def value(self, combination: Combination) -> Fraction:
        terms = (combination[k] * b for k, b in self.fit.coefficients.items() if combination[k])
        return sum(terms, Fraction(0))

    def covariance(self, left: Combination, right: Combination) -> Value:
        """Cov(l′b, r′b) = MSE · l′(X′WX)⁻¹r."""
        return self.mse * self.fit.inverse_between(left, right)

    def estimate(self, name: str, combination: Combination) -> Estimate:
        if not self.fit.is_estimable(combination):
            return Estimate(name, NOT_ESTIMABLE, NOT_ESTIMABLE, self.model.inference)
        return self._estimate(name, combination)

    def coefficient(self, j: int) -> Estimate:
        """As in R, a kept column's coefficient is the one it has with the dropped ones at 0."""
        name = self.model.design.columns[j].name
        if j in self.fit.dropped:
            undefined = Undefined(f"{name} depends on the columns before it")
            return Estimate(name, undefined, undefined, self.model.inference)
        return self._estimate(name, self.unit(j))

    def _estimate(self, name: str, combination: Combination) -> Estimate:
        variance = self.covariance(combination, combination)
        return Estimate(name, self.value(combination), variance, self.model.inference)
