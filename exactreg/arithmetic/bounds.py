"""Two decimals that hold a real number between them.

Each operation rounds the lower end down and the upper end up, so the true value never escapes.
Decimals are used, not fractions, because a p-value can be as small as 1e-50000000.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import (
    MAX_EMAX,
    MAX_PREC,
    MIN_EMIN,
    ROUND_CEILING,
    ROUND_FLOOR,
    ROUND_HALF_EVEN,
    Context,
    Decimal,
)
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple


@cache
def context(digits: int = MAX_PREC, rounding: str = ROUND_HALF_EVEN) -> Context:
    """Decimal arithmetic to so many significant digits, which neither overflows nor underflows."""
    return Context(prec=digits, rounding=rounding, Emin=MIN_EMIN, Emax=MAX_EMAX)


def shifted(integer: int, places: int) -> Decimal:
    """integer / 10^places, exactly."""
    return Decimal(integer).scaleb(-places, context())


@lru_cache
def last_digit(places: int) -> Decimal:
    """A 1 in the last of so many decimal places."""
    return shifted(1, places)


def magnitude(numerator: int, denominator: int = 1) -> int:
    """log₁₀|numerator/denominator| to within 1.5, without converting either to text."""
    return (numerator.bit_length() - denominator.bit_length()) * 30103 // 100000


def scaled_divmod(numerator: int, denominator: int, places: int) -> tuple[int, int]:
    """The whole part and the remainder of 10^places · numerator/denominator."""
    scale: int = 10 ** abs(places)
    if places >= 0:
        return divmod(numerator * scale, denominator)
    return divmod(numerator, denominator * scale)


class Bounds(NamedTuple):
    low: Decimal
    high: Decimal

    @staticmethod
    def of(value: Fraction | int, digits: int) -> Bounds:
        """The decimals on either side of a fraction.

        >>> Bounds.of(Fraction(1, 3), 2)
        Bounds(low=Decimal('0.3333'), high=Decimal('0.3334'))
        """
        places = digits + 1 - magnitude(value.numerator, value.denominator)
        floor, remainder = scaled_divmod(value.numerator, value.denominator, places)
        return Bounds(shifted(floor, places), shifted(floor + bool(remainder), places))

    @staticmethod
    def around(estimates: Iterable[Decimal], digits: int) -> Bounds:
        """Bounds on values for which we have estimates good to so many significant digits."""
        values = list(estimates)
        error = max(value.copy_abs() for value in values).scaleb(-digits, context())
        return Bounds(min(values), max(values)).widened(error, digits + 2)

    def widened(self, error: Decimal, digits: int) -> Bounds:
        return self.plus(Bounds(error.copy_negate(), error), digits)

    def negated(self) -> Bounds:
        return Bounds(self.high.copy_negate(), self.low.copy_negate())

    def plus(self, other: Bounds, digits: int) -> Bounds:
        return Bounds(
            context(digits, ROUND_FLOOR).add(self.low, other.low),
            context(digits, ROUND_CEILING).add(self.high, other.high),
        )

    def times(self, other: Bounds, digits: int) -> Bounds:
        if self.low >= 0 and other.low >= 0:  # as most are
            return Bounds(
                context(digits, ROUND_FLOOR).multiply(self.low, other.low),
                context(digits, ROUND_CEILING).multiply(self.high, other.high),
            )
        return self._corners(Context.multiply, other, digits)

    def over(self, other: Bounds, digits: int) -> Bounds:
        """The quotient, where `other` lies on one side of zero."""
        return self._corners(Context.divide, other, digits)

    def _corners(
        self, operation: Callable[[Context, Decimal, Decimal], Decimal], other: Bounds, digits: int
    ) -> Bounds:
        down, up = context(digits, ROUND_FLOOR), context(digits, ROUND_CEILING)
        return Bounds(
            min(operation(down, a, b) for a in self for b in other),
            max(operation(up, a, b) for a in self for b in other),
        )

    def sqrt(self, digits: int) -> Bounds:
        """`decimal` rounds a root to the nearest, so each end is moved one step outward."""
        near = context(digits)
        low, high = (near.sqrt(max(end, Decimal(0))) for end in self)
        return Bounds(low and near.next_minus(low), high and near.next_plus(high))

    @property
    def width(self) -> Decimal:
        return context(5, ROUND_CEILING).subtract(self.high, self.low)

    def is_tight(self, digits: int) -> bool:
        """Whether they fix so many significant digits of a number, which is then not zero."""
        if self.holds_zero:
            return False
        return not self.width or self.width.adjusted() < self.low.adjusted() - digits

    @property
    def holds_zero(self) -> bool:
        return self.low <= 0 <= self.high

    @property
    def middle(self) -> Decimal:
        longest = max(len(end.as_tuple().digits) for end in self)
        return context(longest + 2).divide(context(longest + 2).add(*self), 2)
