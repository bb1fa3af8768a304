"""Square roots, kept exact. Standard errors, t and r are all of the form a ± √c."""

from __future__ import annotations

from fractions import Fraction
from math import isqrt
from typing import Any

from exactreg.arithmetic.bounds import Bounds, magnitude, scaled_divmod, shifted
from exactreg.arithmetic.deferred import SPARE_DIGITS, Deferred, is_open, worked_out
from exactreg.arithmetic.numerals import fraction_text, integer_text
from exactreg.arithmetic.real import Number, Real, enclose, sign
from exactreg.arithmetic.short_fractions import may_hold_short
from exactreg.arithmetic.usable import usable

ZERO = Fraction(0)
# sympy factors whatever is under a root, which takes seconds beyond this many digits.
SYMPY_FACTORS_UP_TO = 60


def rational_sqrt(square: Fraction) -> Fraction | None:
    """√square if that is a fraction."""
    top = isqrt(square.numerator)
    if top * top != square.numerator:
        return None
    bottom = isqrt(square.denominator)
    return Fraction(top, bottom) if bottom * bottom == square.denominator else None


def root(a: Fraction, b: Fraction | int, c: Fraction) -> Fraction | Root:
    """a + b√c: a fraction if it can be, otherwise a `Root`.

    >>> root(ZERO, 2, Fraction(9, 4)), root(ZERO, 2, Fraction(3))
    (Fraction(3, 1), Root(sqrt(12)))
    """
    if b and is_open(c) and not may_hold_short(enclose(c, 20), 14):
        whole = None  # Should it be a square after all, `settled` will find that out.
    else:
        whole = rational_sqrt(worked_out(c)) if b else ZERO
    return Root(a, 1 if b > 0 else -1, b * b * c) if whole is None else usable(a + b * whole)


def settled(value: Any) -> Any:
    """The same value, with nothing in it that is still to be worked out."""
    if isinstance(value, Root) and value.is_open:
        return root(worked_out(value.rational), value.side, worked_out(value.square))
    return worked_out(value)


def may_be_short(value: Fraction | Root, digits: int) -> bool:
    """Whether its exact form may have so few digits, as far as its bounds can tell."""
    if isinstance(value, Fraction):
        return may_hold_short(enclose(value, digits + 6), digits)
    return may_be_short(value.rational, digits) and may_be_short(value.square, 2 * digits)


class Root(Real):
    """The irrational number `rational + side·√square`, where side is 1 or −1.

    Each such number has just one form, so equal numbers have equal parts.
    """

    __slots__ = ("rational", "side", "square")

    def __init__(self, rational: Fraction, side: int, square: Fraction) -> None:
        self.rational = rational
        self.side = side
        self.square = square

    @property
    def is_open(self) -> bool:
        return isinstance(self.square, Deferred) or isinstance(self.rational, Deferred)

    def floor(self, places: int) -> int:
        """The whole part of 10^places times the number, from one integer square root.

        Written as (p ± √m)/q with whole p and q, only the whole part of √m matters.
        """
        scale = self.rational * Fraction(10) ** places if self.rational else ZERO
        p, q = scale.numerator, scale.denominator
        m, _ = scaled_divmod(self.square.numerator * q * q, self.square.denominator, 2 * places)
        return (p + isqrt(m)) // q if self.side > 0 else (p - isqrt(m) - 1) // q

    def bounds(self, digits: int) -> Bounds:
        if self.is_open:
            radical = enclose(self.square, digits).sqrt(digits + SPARE_DIGITS)
            found = enclose(self.rational, digits).plus(
                radical if self.side > 0 else radical.negated(), digits + SPARE_DIGITS
            )
            return found if found.is_tight(digits // 2) else enclose(settled(self), digits)
        places = digits + 2 - magnitude(self.square.numerator, self.square.denominator) // 2
        while magnitude(floor := self.floor(places)) < digits:  # a and √c nearly cancel
            places += digits
        return Bounds(shifted(floor, places), shifted(floor + 1, places))

    def sign(self) -> int:
        if self.is_open:
            return sign(Fraction(self.bounds(2).low))
        return self.side if self.square > self.rational**2 else sign(self.rational)

    def _in_terms_of_mine(self, other: Number) -> tuple[Fraction, Fraction] | None:
        """(a, b) such that other = a + b√square, if there are any."""
        if isinstance(other, Fraction):
            return other, ZERO
        if isinstance(other, Root) and other.square is self.square:
            return other.rational, Fraction(other.side)
        if isinstance(other, Root) and (ratio := rational_sqrt(other.square / self.square)):
            return other.rational, other.side * ratio
        return None

    def _plus(self, other: Number) -> Number:
        if parts := self._in_terms_of_mine(other):
            return root(self.rational + parts[0], self.side + parts[1], self.square)
        return super()._plus(other)

    def _times(self, other: Number) -> Number:
        if isinstance(other, Fraction) and other:
            return Root(self.rational * other, self.side * sign(other), self.square * other**2)
        if isinstance(other, Root) and self.rational == other.rational == 0:
            return root(ZERO, self.side * other.side, self.square * other.square)
        if parts := self._in_terms_of_mine(other):
            a, b = parts
            return root(
                self.rational * a + self.side * b * self.square,
                self.rational * b + self.side * a,
                self.square,
            )
        return super()._times(other)

    def _reciprocal(self) -> Number:
        """Multiply above and below by the conjugate."""
        if self.rational == 0:
            return Root(ZERO, self.side, self.square**-1)
        if self.is_open:
            return Fraction(1) / settled(self)  # type: ignore[no-any-return]
        norm = self.rational**2 - self.square
        return root(self.rational / norm, -self.side / norm, self.square)

    def __neg__(self) -> Root:
        return Root(-self.rational, -self.side, self.square)

    def __eq__(self, other: object) -> bool:
        if self.is_open or is_open(other):
            return super().__eq__(other)
        if isinstance(other, Root):
            return self._parts() == other._parts()
        return False if isinstance(other, Fraction | int) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(settled(self) if self.is_open else self._parts())

    def _parts(self) -> tuple[Fraction, int, Fraction]:
        return self.rational, self.side, self.square

    def over_one_denominator(self) -> tuple[int, Fraction, int]:
        """(p, m, q) such that the number is (p ± √m)/q."""
        q = self.rational.denominator
        return self.rational.numerator, self.square * q * q, q

    def _sympy_(self) -> Any:
        import sympy

        if self.is_open:
            own = settled(self)
            return sympy.Rational(own) if isinstance(own, Fraction) else own._sympy_()
        small = magnitude(self.square.numerator * self.square.denominator) < SYMPY_FACTORS_UP_TO
        radical = sympy.sqrt(sympy.Rational(self.square), evaluate=small)
        if small:
            return sympy.Rational(self.rational) + self.side * radical
        if self.side < 0:
            radical = sympy.Mul(-1, radical, evaluate=False)
        return sympy.Add(sympy.Rational(self.rational), radical, evaluate=False)

    def __str__(self) -> str:
        """Text that sympy reads: `sqrt(211/55)`, `(409 - sqrt(527281))/600`."""
        if self.is_open:
            return fraction_text(own) if isinstance(own := settled(self), Fraction) else str(own)
        p, m, q = self.over_one_denominator()
        radical = f"sqrt({fraction_text(m)})"
        if p == 0:
            return radical if self.side > 0 else f"-{radical}"
        top = f"{integer_text(p)} {'+' if self.side > 0 else '-'} {radical}"
        return top if q == 1 else f"({top})/{integer_text(q)}"

    def __repr__(self) -> str:
        return f"Root({self})"
