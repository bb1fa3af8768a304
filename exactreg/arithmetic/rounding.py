"""Rounding once, from the true value, so that every printed digit is right."""

from __future__ import annotations

from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction

from exactreg import limits
from exactreg.arithmetic.bounds import (
    Bounds,
    context,
    last_digit,
    magnitude,
    scaled_divmod,
    shifted,
)
from exactreg.arithmetic.deferred import is_open, worked_out
from exactreg.arithmetic.real import Number, Probability, enclose
from exactreg.arithmetic.root import Root, settled
from exactreg.errors import InputError
from exactreg.record import Record, replace


class Rounding(Record):
    """A rule: so many significant `digits`, or so many `decimals` if those are given.

    A tie goes away from zero, as students are taught, unless `half_even` is set.

    >>> Rounding(6).text(Fraction(-4, 11)), Rounding(decimals=2).text(Fraction(1, 8))
    ('-0.363636', '0.13')
    """

    digits: int = 6
    decimals: int | None = None
    half_even: bool = False
    pads: bool = True  # whether an exact value is filled out to `decimals` with zeros

    def __post_init__(self) -> None:
        if not 1 <= self.digits <= limits.PRINTED_DIGITS:
            raise InputError(f"‹digits› must be from 1 to {limits.PRINTED_DIGITS}.")
        if not 0 <= (self.decimals or 0) <= limits.PRINTED_DIGITS:
            raise InputError(f"‹decimals› must be from 0 to {limits.PRINTED_DIGITS}.")

    def apply(self, value: Number) -> Decimal:
        """The value, correctly rounded."""
        if is_open(value):
            low, high = map(self._round, self._close_bounds(value))
            return high if low == high else self.apply(settled(value))
        if isinstance(value, Fraction | Root):
            return self._round(self._stand_in(worked_out(value)))
        digits = self.digits if self.decimals is None else value.digits_up_to(self.decimals)
        return value.rounded_by(self._round, digits)

    def _close_bounds(self, value: Number) -> Bounds:
        """Some digits beyond the last that is printed."""
        before = enclose(value, 1).high.adjusted()
        return enclose(
            value, 8 + max(self.digits if self.decimals is None else self.decimals + before, 1)
        )

    def loses_nothing(self, value: Number, rounded: Decimal) -> bool:
        """Whether the value is this rounding of it."""
        if is_open(value):
            low, high = self._close_bounds(value)
            value = settled(value) if low <= rounded <= high else value
        return isinstance(value, Fraction) and not is_open(value) and value == Fraction(rounded)

    def text(self, value: Number) -> str:
        """The rounded value as it is printed.

        Trailing zeros stay unless they are exact. An exponent is used rather than zeros that
        would only fill places, since those would be wrong digits.

        >>> [Rounding(3).text(Fraction(n)) for n in ("0.5", "0.5001", "12000", "12001")]
        ['0.5', '0.500', '12000', '1.20e+04']
        """
        rounded = self.apply(value)
        if self.decimals is not None and rounded == 0 and isinstance(value, Probability):
            return replace(self, digits=3, decimals=None).text(value)
        is_padded = self.decimals is not None and self.pads
        return self.written(rounded, not is_padded and self.loses_nothing(value, rounded))

    def written(self, rounded: Decimal, is_exact: bool = False) -> str:
        if is_exact:
            rounded = rounded.normalize(context())
        if self.decimals is not None:
            return format(rounded, "f")
        widest = max(self.digits, 16) if is_exact else self.digits
        return format(rounded, "f") if -5 < rounded.adjusted() < widest else scientific(rounded)

    def _round(self, value: Decimal) -> Decimal:
        mode = ROUND_HALF_EVEN if self.half_even else ROUND_HALF_UP
        if self.decimals is not None:
            rounded = value.quantize(last_digit(self.decimals), mode, context())
            return rounded if rounded else rounded.copy_abs()  # never -0.00
        if not value:
            return Decimal(0)
        rounded = context(self.digits, mode).plus(value)
        return rounded.quantize(last_digit(self.digits - 1 - rounded.adjusted()), mode, context())

    def _stand_in(self, value: Fraction | Root) -> Decimal:
        """A decimal that rounds as the exact value does.

        It has the value's digits to beyond the last one wanted, and then a 1 if anything was
        cut off, so that a near tie is not taken for a tie.
        """
        if isinstance(value, Root):
            if self.decimals is None:
                return value.bounds(self.digits + 3).middle
            return shifted(10 * value.floor(self.decimals + 1) + 1, self.decimals + 2)
        top, bottom = value.numerator, value.denominator
        wanted = self.digits + 2 - magnitude(top, bottom)
        places = wanted if self.decimals is None else self.decimals + 1
        floor, remainder = scaled_divmod(top, bottom, places)
        return shifted(10 * floor + bool(remainder), places + 1)


def general(value: Number, digits: int) -> str:
    """As C's %g writes it, which is how R labels things: no trailing zeros."""
    short = Rounding(digits, half_even=True).apply(value).normalize(context())
    return format(short, "f") if -5 < short.adjusted() < digits else scientific(short)


def scientific(value: Decimal) -> str:
    """`1.50e-07`: every digit of the decimal, and an exponent of at least two digits."""
    mantissa, _, exponent = format(value, "e").partition("e")
    return f"{mantissa}e{int(exponent) if value else 0:+03d}"
