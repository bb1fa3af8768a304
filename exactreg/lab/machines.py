"""Arithmetics that round. Each operation is done exactly, and its result is rounded once."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, isqrt, log10

from exactreg import limits
from exactreg.arithmetic.rounding import Rounding
from exactreg.errors import InputError, quoted


class Machine(ABC):
    base: int
    size: int  # in digits of that base

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def round(self, value: Fraction) -> Fraction:
        """The nearest number that the machine can hold."""

    def decimal_digits(self, value: Fraction) -> int:
        """About how many significant decimal digits it keeps of this value."""
        return ceil(self.size * log10(self.base))

    def hold(self, value: Fraction | int, exact: bool = True) -> Held:
        held = self.round(Fraction(value))
        return Held(held, self, exact and held == value)

    def root(self, value: Fraction) -> Fraction:
        """A fraction that rounds as √value does: its first digits, and a mark if more follow."""
        scale: int = self.base ** (self.size + 2 + value.denominator.bit_length())
        square = value * scale**2
        whole = isqrt(int(square))
        return Fraction(2 * whole + (whole**2 != square), 2 * scale)


@dataclass(frozen=True)
class Binary(Machine):
    """IEEE 754 floating point: `size` bits, ties to even, and fewer bits very near zero.

    >>> FLOATS["float16"].round(Fraction(2049)), FLOATS["float64"].round(Fraction(1, 10)) == 0.1
    (Fraction(2048, 1), True)
    """

    size: int
    highest: int  # exponent
    base = 2

    @property
    def name(self) -> str:
        return f"float{self.size + self.highest.bit_length() + 1}"

    def round(self, value: Fraction) -> Fraction:
        top, bottom = abs(value.numerator), value.denominator
        exponent = top.bit_length() - bottom.bit_length()
        exponent -= top << max(-exponent, 0) < bottom << max(exponent, 0)  # now ⌊log₂ |value|⌋
        last = max(exponent, 1 - self.highest) + 1 - self.size  # the last bit is worth 2^last
        up, down = max(last, 0), max(-last, 0)
        count, rest = divmod(top << down, bottom << up)
        count += 2 * rest + count % 2 > bottom << up
        if count.bit_length() + last > self.highest + 1:
            raise OverflowError
        return Fraction((count if value.numerator > 0 else -count) << up, 1 << down)


@dataclass(frozen=True)
class Calculator(Machine):
    """So many significant digits, with a tie going away from zero."""

    size: int
    base = 10

    @property
    def name(self) -> str:
        return f"calculator:{self.size}"

    def round(self, value: Fraction) -> Fraction:
        return Fraction(Rounding(self.size).apply(value))


@dataclass(frozen=True)
class ByHand(Machine):
    """So many decimal places, however large the number."""

    size: int
    base = 10

    @property
    def name(self) -> str:
        return f"hand:{self.size}"

    def round(self, value: Fraction) -> Fraction:
        return Fraction(Rounding(decimals=self.size).apply(value))

    def decimal_digits(self, value: Fraction) -> int:
        return len(Rounding(decimals=self.size).apply(value).as_tuple().digits)


FLOATS = {own.name: own for own in (Binary(11, 15), Binary(24, 127), Binary(53, 1023))}


def machine_named(name: str) -> Machine:
    typed = name.strip().lower()
    if typed in FLOATS:
        return FLOATS[typed]
    if found := re.fullmatch(r"(calculator|hand)[:= ]?(\d{1,6})", typed):
        kind, size = Calculator if found[1] == "calculator" else ByHand, int(found[2])
        if not (kind is Calculator) <= size <= limits.MACHINE_DIGITS:
            raise InputError(
                f"A calculator has 1 to {limits.MACHINE_DIGITS} digits, and a hand 0 to "
                f"{limits.MACHINE_DIGITS} decimals."
            )
        return kind(size)
    raise InputError(
        f"There is no arithmetic {quoted(name)}. Choose float16, float32, float64, "
        "calculator:8 for 8 digits, or hand:4 for 4 decimals."
    )


@dataclass(frozen=True, slots=True)
class Held:
    """A number in a machine. It is `exact` while no rounding has touched it."""

    value: Fraction
    machine: Machine
    exact: bool

    def _result(self, value: Fraction, other: Held) -> Held:
        return self.machine.hold(value, self.exact and other.exact)

    def __add__(self, other: Held) -> Held:
        return self._result(self.value + other.value, other)

    def __sub__(self, other: Held) -> Held:
        return self._result(self.value - other.value, other)

    def __mul__(self, other: Held) -> Held:
        return self._result(self.value * other.value, other)

    def __truediv__(self, other: Held) -> Held:
        return self._result(self.value / other.value, other)

    def __neg__(self) -> Held:
        return Held(-self.value, self.machine, self.exact)

    def __lt__(self, other: Held) -> bool:
        return self.value < other.value

    def sqrt(self) -> Held:
        return self._result(self.machine.root(self.value), self)
