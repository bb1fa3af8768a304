"""Generalized least squares, with one parameter of the errors' correlation estimated by REML.

If the errors have covariance σ²V, the coefficients come from the cross products with V⁻¹ between
them. REML takes the V that makes (n − p)·log SSE + log|V| + log|X′V⁻¹X| least.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache

from exactreg.arithmetic.searches import zero_of
from exactreg.models.iteration import decimal_of, working
from exactreg.models.least_squares import LeastSquares

# For a value of the parameter: the fit, and log|V| at the current precision.
Generalized = Callable[[Fraction], tuple[LeastSquares, Decimal]]
GRID_DIGITS = 24


def criterion(generalized: Generalized, df: int, at: Decimal) -> Decimal:
    fit, log_determinant = generalized(Fraction(at))
    return df * decimal_of(fit.sse).ln() + log_determinant + decimal_of(fit.determinant).ln()


def lowest_on(generalized: Generalized, df: int, grid: Sequence[Decimal]) -> int:
    """The place in the grid where the criterion is least. It may have more than one dip."""
    with working(GRID_DIGITS):
        heights = [criterion(generalized, df, own) for own in grid]
    return heights.index(min(heights))


def lowest_between(
    generalized: Generalized, df: int, low: Decimal, high: Decimal, digits: int
) -> Fraction:
    """Where its slope is 0, or else the end that it falls towards. The slope comes from two near
    points.
    """
    size = max(abs(low), abs(high))
    near = size.scaleb(-digits // 2 - 8)

    @cache
    def slope(at: Decimal) -> Decimal:
        return criterion(generalized, df, at + near) - criterion(generalized, df, at - near)

    with working(3 * digits // 2 + 10):
        if slope(low) >= 0 or slope(high) <= 0:
            return Fraction(low if slope(low) >= 0 else high)
        places = digits + 2 - size.adjusted()
        return Fraction(round(zero_of(slope, low, high, places), places))


class Search:
    """The parameter to any number of digits. Each run starts from the one before it."""

    def __init__(self, generalized: Generalized, df: int, grid: Sequence[Decimal]) -> None:
        self.df, self.place = df, lowest_on(generalized, df, grid)
        self._ends = grid[max(self.place - 1, 0)], grid[min(self.place + 1, len(grid) - 1)]
        self._near: tuple[Decimal, Decimal] | None = None

    def to(self, generalized: Generalized, digits: int) -> Fraction:
        found = lowest_between(generalized, self.df, *(self._near or self._ends), digits)
        if self._near and found in map(Fraction, self._near):
            found = lowest_between(generalized, self.df, *self._ends, digits)
        with working(digits):
            centre, reach = decimal_of(found), (self._ends[1] - self._ends[0]).scaleb(-15)
            self._near = (centre - reach, centre + reach) if centre else None
        return found
