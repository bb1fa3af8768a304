"""A column of numbers, each known to lie within one radius of its centre.

This is how a formula is worked for many rows at once. The centres are rounded to so many digits
after each operation, and the radius grows by enough to hold the true values still. A row that
would spoil the radius, such as one whose divisor is nearly 0, is set aside as `unknown`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import IntEnum
from fractions import Fraction
from itertools import repeat
from math import ceil, isqrt
from operator import add, floordiv, mul, sub
from typing import Any, NamedTuple

from exactreg.arithmetic.bounds import context, magnitude
from exactreg.arithmetic.deferred import Deferred, step_above
from exactreg.arithmetic.real import Approx, Number, enclose
from exactreg.arithmetic.root import Root
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.vector import Vector, combination

SPARE_DIGITS = 15  # since the radius must do for the column's small values too


class Kind(IntEnum):
    """What the true values are. A result is of the last kind among those that it came from."""

    FRACTION = 0
    ROOT = 1
    INEXACT = 2


class Ball(NamedTuple):
    """One number for every row."""

    centres: Fraction
    radius: Fraction
    kind: Kind = Kind.FRACTION
    unknown: frozenset[int] = frozenset()

    @property
    def size(self) -> Fraction:
        return abs(self.centres) + self.radius

    @staticmethod
    def of(value: Number | int, digits: int) -> Ball:
        if isinstance(value, Deferred):  # it may be 0, which only its fraction would show
            low, high = map(Fraction, value.within(step_above(digits - SPARE_DIGITS)))
        elif isinstance(value, int | Fraction) and magnitude(value.denominator) < digits:
            low = high = Fraction(value)
        else:
            low, high = map(
                Fraction, enclose(Fraction(value) if isinstance(value, int) else value, digits)
            )
        kinds = (Approx, Kind.INEXACT), (Root, Kind.ROOT), (object, Kind.FRACTION)
        return Ball(low, high - low, next(kind for own, kind in kinds if isinstance(value, own)))


class Balls:
    """
    >>> third = Balls(Vector([1, 2]), Fraction(0), 6) / 3
    >>> list(third.centres.numerators), third.radius < Fraction(1, 10**5)
    ([333333, 666666], True)
    """

    def __init__(
        self,
        centres: Vector,
        radius: Fraction,
        digits: int,
        kind: Kind = Kind.FRACTION,
        unknown: frozenset[int] = frozenset(),
    ) -> None:
        size = centres.size() + radius
        self.scale: int = 10 ** max(digits - magnitude(size.numerator, size.denominator), 0)
        if self.scale % centres.denominator:
            centres, radius = _rounded_down(centres, self.scale), radius + Fraction(1, self.scale)
        self.centres, self.digits, self.kind, self.unknown = centres, digits, kind, unknown
        self.radius = Fraction(ceil(radius * self.scale), self.scale)
        self.size = Fraction(ceil(size * self.scale) + 3, self.scale)  # above any value, or centre

    def __len__(self) -> int:
        return len(self.centres)

    def in_units(self) -> tuple[Sequence[int], int]:
        """The centres and the radius, as whole numbers over `scale`."""
        return list(self.centres.over(self.scale)), int(self.radius * self.scale)

    def at(self, rows: Sequence[int]) -> Balls:
        """For a column with no unknown row."""
        return Balls(self.centres.at(rows), self.radius, self.digits, self.kind)

    def _ball(self, other: Any) -> Any:
        return other if isinstance(other, Balls | Undefined) else Ball.of(other, self.digits)

    def _with(self, other: Balls | Ball, centres: Vector, radius: Fraction) -> Balls:
        kind, unknown = max(self.kind, other.kind), self.unknown | other.unknown
        return Balls(centres, radius, self.digits, kind, unknown)

    def _sum(self, operation: Callable[[Any, Any], Vector], other: Any) -> Any:
        if isinstance(other := self._ball(other), Undefined):
            return other
        centres = operation(self.centres, other.centres)
        return self._with(other, centres, self.radius + other.radius)

    def __add__(self, other: Any) -> Any:
        return self._sum(add, other)

    def __sub__(self, other: Any) -> Any:
        return self._sum(sub, other)

    def __rsub__(self, other: Any) -> Any:
        return self._sum(lambda own, theirs: theirs - own, other)

    def __neg__(self) -> Any:
        return 0 - self

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, int | Fraction) and not isinstance(other, Deferred) and other == 1:
            return self
        if isinstance(other := self._ball(other), Undefined):
            return other
        radius = self.size * other.radius + other.size * self.radius
        return self._with(other, self.centres * other.centres, radius)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, power: int) -> Any:
        assert power == 2
        square = self * self
        square.kind = Kind.FRACTION if self.kind is Kind.ROOT else self.kind
        return square

    def __truediv__(self, other: Any) -> Any:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Any) -> Any:
        centres, radius, least, unknown = self._clear_of_zero(self.digits // 6)
        unit = 10 ** max(self.digits + magnitude(*self.size.as_integer_ratio()), 0)
        flipped = Vector(list(map(floordiv, repeat(unit * self.scale), centres)), unit)
        error = Fraction(radius * self.scale, least**2) + Fraction(1, unit)
        return Balls(flipped, error, self.digits, self.kind, unknown) * other

    def sqrt(self) -> Balls:
        centres, radius, least, unknown = self._clear_of_zero(self.digits // 3)
        unknown |= {i for i, own in enumerate(centres) if own < 0} if min(centres) < 0 else set()
        # √(c/s) is √(c·s·m²)/(s·m), where m is large enough to give it all its digits.
        more = 10 ** max(self.digits - magnitude(isqrt(int(self.size * self.scale**2))), 0)
        roots = map(isqrt, map(mul, map(abs, centres), repeat(self.scale * more**2)))
        error = Fraction(radius, isqrt(least * self.scale)) + Fraction(1, self.scale * more)
        kind = Kind.ROOT if self.kind is Kind.FRACTION else Kind.INEXACT
        return Balls(Vector(list(roots), self.scale * more), error, self.digits, kind, unknown)

    def _clear_of_zero(self, digits: int) -> tuple[Sequence[int], int, int, frozenset[int]]:
        """In units: the centres, the radius, the least size of a value, and the rows set aside."""
        centres, radius = self.in_units()
        size = int(self.size * self.scale)
        floor, unknown = max(size // 10**digits, 2 * radius), self.unknown
        if min(map(abs, centres)) <= floor:
            unknown |= {i for i, own in enumerate(centres) if abs(own) <= floor}
            centres = [own if abs(own) > floor else size + floor for own in centres]
        return centres, radius, min(map(abs, centres)) - radius, unknown

    def exp(self) -> Any:
        if self.size > 100 or self.radius > Fraction(1, 100):
            return Balls(
                self.centres, self.radius, self.digits, Kind.INEXACT, frozenset(range(len(self)))
            )
        working, scale = context(self.digits), self.centres.denominator
        powers = map(working.exp, map(working.divide, self.centres.numerators, repeat(scale)))
        places = self.digits + int(self.size)
        centres = Vector([int(own.scaleb(places, working)) for own in powers], 10**places)
        share = 2 * self.radius + Fraction(1000, 10**self.digits)
        radius = centres.size() * share + Fraction(2, 10**places)
        return Balls(centres, radius, self.digits, Kind.INEXACT, self.unknown)


def _rounded_down(values: Vector, scale: int) -> Vector:
    if values.denominator % scale:
        tops, bottom = map(mul, values.numerators, repeat(scale)), values.denominator
        return Vector(list(map(floordiv, tops, repeat(bottom))), scale)
    return Vector(
        list(map(floordiv, values.numerators, repeat(values.denominator // scale))), scale
    )


def balls_combined(columns: Sequence[Balls], multipliers: Sequence[Number]) -> Balls:
    """Σ multiplierⱼ·columnⱼ."""
    digits = columns[0].digits
    each = [Ball.of(own, digits) for own in multipliers]
    centres = combination([own.centres for own in columns], [own.centres for own in each])
    pairs = list(zip(columns, each, strict=True))
    radius = sum((a.size * b.radius + b.size * a.radius for a, b in pairs), Fraction(0))
    return Balls(centres, radius, digits, max(own.kind for pair in pairs for own in pair))
