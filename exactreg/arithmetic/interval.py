"""All the numbers between two ends: what a rounded figure stands for.

Arithmetic on intervals gives an interval that holds every possible result. An end may be infinite.
"""

from __future__ import annotations

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction

from exactreg.arithmetic.bounds import context
from exactreg.arithmetic.real import Number, enclose

DIGITS = 50
INFINITY = Decimal("Infinity")
_DOWN, _UP = context(DIGITS, ROUND_FLOOR), context(DIGITS, ROUND_CEILING)
_ZERO = Decimal(0)


class Interval:
    """
    >>> Interval.around(Fraction("0.36"), Fraction("0.005")) * Interval.of(200)
    Interval(71, 73)
    """

    __slots__ = ("high", "low")

    def __init__(self, low: Decimal, high: Decimal) -> None:
        self.low, self.high = low, high

    @staticmethod
    def of(value: Number | Decimal | int) -> Interval:
        if isinstance(value, Decimal | int):
            return Interval(Decimal(value), Decimal(value))
        return Interval(*enclose(value, DIGITS if isinstance(value, Fraction) else 25))

    @staticmethod
    def around(value: Number, radius: Fraction) -> Interval:
        return Interval.of(value).widened(Interval.of(radius).high)

    def __repr__(self) -> str:
        return f"Interval({self.low.normalize():f}, {self.high.normalize():f})"

    def __contains__(self, value: Decimal | int) -> bool:
        return self.low <= value <= self.high

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    @property
    def width(self) -> Decimal:
        return _UP.subtract(self.high, self.low)

    def __and__(self, other: Interval) -> Interval:
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def __or__(self, other: Interval) -> Interval:
        """The smallest interval that holds both."""
        if self.is_empty or other.is_empty:
            return other if self.is_empty else self
        return Interval(min(self.low, other.low), max(self.high, other.high))

    def meets(self, other: Interval) -> bool:
        return not (self & other).is_empty

    def widened(self, margin: Decimal) -> Interval:
        return Interval(_DOWN.subtract(self.low, margin), _UP.add(self.high, margin))

    def integers(self) -> Interval:
        """From the first whole number inside to the last."""
        return Interval(
            self.low.to_integral_value(ROUND_CEILING), self.high.to_integral_value(ROUND_FLOOR)
        )

    def __neg__(self) -> Interval:
        return Interval(self.high.copy_negate(), self.low.copy_negate())

    def __abs__(self) -> Interval:
        return (self & NOT_NEGATIVE) | (-self & NOT_NEGATIVE)

    def __add__(self, other: Interval) -> Interval:
        if not isinstance(other, Interval):
            return NotImplemented
        return Interval(_DOWN.add(self.low, other.low), _UP.add(self.high, other.high))

    def __sub__(self, other: Interval) -> Interval:
        return self + -other if isinstance(other, Interval) else NotImplemented

    def __mul__(self, other: Interval) -> Interval:
        if not isinstance(other, Interval):
            return NotImplemented
        pairs = [(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(
            min(a and b and _DOWN.multiply(a, b) for a, b in pairs),  # 0·∞ counts as 0
            max(a and b and _UP.multiply(a, b) for a, b in pairs),
        )

    def __truediv__(self, other: Interval) -> Interval:
        if not isinstance(other, Interval):
            return NotImplemented
        if 0 in other and (0 in self or other.low < 0 < other.high or other.low == other.high):
            return EVERYTHING
        if other.high <= 0:
            return -self / -other
        least = _DOWN.divide(1, other.high) if other.high.is_finite() else _ZERO
        return self * Interval(least, _UP.divide(1, other.low) if other.low else INFINITY)

    def __pow__(self, power: int) -> Interval:
        base = result = abs(self) if power % 2 == 0 else self
        for _ in range(power - 1):
            result *= base
        return result

    def sqrt(self) -> Interval:
        """The roots of the part that is not negative."""
        low, high = (_UP.sqrt(max(end, _ZERO)) for end in (self.low, self.high))
        return Interval(low and _DOWN.next_minus(low), high and _UP.next_plus(high))


EVERYTHING = Interval(-INFINITY, INFINITY)
NOT_NEGATIVE = Interval(_ZERO, INFINITY)
