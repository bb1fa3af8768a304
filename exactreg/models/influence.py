"""What would change if a row were left out. It follows from the row's residual and leverage."""

from __future__ import annotations

from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactreg.arithmetic.deferred_vector import weighted_sum
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.values import divide, sqrt
from exactreg.models.by_row import Pick
from exactreg.models.estimate import NO_VARIATION_LEFT
from exactreg.models.model import Solution
from exactreg.models.sandwich import leverage_one

_NO_DF_WITHOUT = "with a row left out there are no residual degrees of freedom"


@dataclass(frozen=True)
class Influence:
    row: int
    fitted: Value
    residual: Value
    leverage: Value
    standardized: Value
    studentized: Value
    cooks_d: Value
    dffits: Value
    deleted_residual: Value  # y less its prediction from the other rows
    dfbeta: tuple[Value, ...]
    dfbetas: tuple[Value, ...]


class RowFormulas:
    """Each value of an `Influence`, found when it is first needed, for one row or for many."""

    def __init__(self, solution: Solution, pick: Pick, index: int | None) -> None:
        self._solution, self._fit, self._pick = solution, solution.fit, pick
        self.row = 0 if index is None else solution.model.frame.rows[index]
        self._weight = Fraction(1) if self._fit.weights is None else pick(self._fit.weights)
        self._perfect = f"without row {self.row} the fit is perfect"
        self._changes: dict[int, Any] = {}

    @cached_property
    def fitted(self) -> Any:
        return self._pick(self._solution.fitted)

    @cached_property
    def residual(self) -> Any:
        return self._pick(self._fit.residuals)

    @cached_property
    def leverage(self) -> Any:
        return self._pick(self._fit.leverages)

    @cached_property
    def _inflation(self) -> Any:
        """1/(1 − h)."""
        return divide(1, 1 - self.leverage, leverage_one(self.row).reason)

    @cached_property
    def deleted_residual(self) -> Any:
        return self.residual * self._inflation

    @cached_property
    def _s_without(self) -> Any:
        sse = self._fit.sse - self._weight * self.residual * self.deleted_residual
        return sqrt(divide(sse, max(self._fit.df_error - 1, 0), _NO_DF_WITHOUT))

    @cached_property
    def _scaled(self) -> Any:
        """√w·e/√(1 − h)."""
        return self.residual * sqrt(self._weight * self._inflation)

    @cached_property
    def standardized(self) -> Any:
        return divide(self._scaled, sqrt(self._solution.mse), NO_VARIATION_LEFT)

    @cached_property
    def _over_s_without(self) -> Any:
        return divide(1, self._s_without, self._perfect)

    @cached_property
    def studentized(self) -> Any:
        return self._scaled * self._over_s_without

    @cached_property
    def _odds(self) -> Any:
        return self.leverage * self._inflation

    @cached_property
    def cooks_d(self) -> Any:
        square = self.standardized**2
        return divide(square * self._odds, self._fit.rank, "the model has no coefficients")

    @cached_property
    def dffits(self) -> Any:
        return self.studentized * sqrt(self._odds)

    @cached_property
    def _x(self) -> list[Any]:
        return [self._pick(self._fit.columns[k]) for k in self._fit.kept]

    @cached_property
    def _push(self) -> Any:
        return self._weight * self.deleted_residual

    def change_in(self, j: int) -> Any:
        """DFBETA: coefficient j's entry of (X′WX)⁻¹x, times w·e/(1 − h)."""
        if j in self._fit.dropped:
            return self._solution.coefficient(j).estimate
        if j not in self._changes:
            self._changes[j] = weighted_sum(self._x, self._solution.inverse_row(j)) * self._push
        return self._changes[j]

    def scaled_change_in(self, j: int) -> Any:
        """DFBETAS: the same, in standard errors."""
        if j in self._fit.dropped:
            return self.change_in(j)
        return self.change_in(j) * self._over_s_without / self._solution.unit_errors[j]


def influence(solution: Solution, index: int) -> Influence:
    own, every = (
        RowFormulas(solution, lambda vector: vector[index], index),
        range(len(solution.fit.columns)),
    )
    changes = (tuple(map(change, every)) for change in (own.change_in, own.scaled_change_in))
    return Influence(*(getattr(own, field.name) for field in fields(Influence)[:-2]), *changes)
