"""Real numbers that are not fractions, held as a way to get as many digits as are wanted."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from exactreg.arithmetic.bounds import Bounds, context, last_digit
from exactreg.arithmetic.deferred import FIRST_DIGITS, Deferred
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.usable import Usable

# Two numbers that still cannot be told apart at this many digits are taken to be equal.
LAST_DIGITS = 400


def rising_digits(wanted: int = 0) -> Iterator[int]:
    """The precisions to try in turn when `wanted` digits must be certain."""
    digits = FIRST_DIGITS
    while digits < wanted + 5:
        digits *= 2
    last = max(LAST_DIGITS, 2 * digits)
    while digits <= last:
        yield digits
        digits *= 2


class Real(Usable, ABC):
    """A number that can be enclosed as tightly as we like. It mixes freely with fractions."""

    __slots__ = ()

    @abstractmethod
    def bounds(self, digits: int) -> Bounds:
        """Decimals on either side of the number, which close in as `digits` grows."""

    def sign(self) -> int:
        low, high = self._clear_of_zero(0)
        return (low > 0) - (high < 0)

    def _clear_of_zero(self, digits: int) -> Bounds:
        """Bounds that leave out zero, unless the number is zero as far as we can tell."""
        for tried in rising_digits(digits - 5):
            bounds = self.bounds(tried)
            if not bounds.holds_zero or bounds.low == bounds.high:
                break
        return bounds

    def _plus(self, other: Number) -> Number:
        return Approx(lambda d: self.bounds(d).plus(enclose(other, d), d))

    def _times(self, other: Number) -> Number:
        if isinstance(other, Fraction) and other == 0:
            return other
        return Approx(lambda d: self.bounds(d).times(enclose(other, d), d))

    def _reciprocal(self) -> Number:
        if self.sign() == 0:
            raise ZeroDivisionError("division by zero")
        return Approx(lambda d: Bounds.of(1, d).over(self._clear_of_zero(d), d))

    def __neg__(self) -> Real:
        return Approx(lambda d: self.bounds(d).negated())

    def __abs__(self) -> Real:
        return -self if self.sign() < 0 else self

    def __add__(self, other: Operand) -> Value:
        if hasattr(other, "__len__"):  # an array, which takes this as a float
            return NotImplemented
        return other if isinstance(other, Undefined) else self._plus(as_number(other))

    def __mul__(self, other: Operand) -> Value:
        if hasattr(other, "__len__"):
            return NotImplemented
        return other if isinstance(other, Undefined) else self._times(as_number(other))

    def __radd__(self, other: Operand) -> Value:
        return self + other

    def __rmul__(self, other: Operand) -> Value:
        return self * other

    def __sub__(self, other: Operand) -> Value:
        return self + -other

    def __rsub__(self, other: Operand) -> Value:
        return -self + other

    def __truediv__(self, other: Operand) -> Value:
        if hasattr(other, "__len__"):
            return NotImplemented
        return other if isinstance(other, Undefined) else self * (1 / as_number(other))

    def __rtruediv__(self, other: Operand) -> Value:
        return other if isinstance(other, Undefined) else self._reciprocal() * as_number(other)

    def __pow__(self, exponent: int) -> Value:
        if exponent < 0:
            return self._reciprocal() ** -exponent
        power: Value = Fraction(1)
        for _ in range(exponent):
            power = self * power
        return power

    def _compare(self, other: Number | float) -> int:
        if hasattr(other, "__len__"):
            return float(self) - other  # type: ignore[return-value]
        return sign(self._plus(-as_number(other)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Real | Fraction | int | float):
            return NotImplemented
        return self is other or self._compare(other) == 0

    def __lt__(self, other: Number | float) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Number | float) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Number | float) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Number | float) -> bool:
        return self._compare(other) >= 0

    def __bool__(self) -> bool:
        return self.sign() != 0

    def decimal(self, digits: int = 17) -> Decimal:
        """The number, correctly rounded to so many significant digits."""
        return self.rounded_by(context(digits, ROUND_HALF_UP).plus, digits)

    def rounded_by(self, rule: Callable[[Decimal], Decimal], digits: int) -> Decimal:
        """Tighten the bounds, from about so many digits, until both ends round alike."""
        for tried in rising_digits(digits):
            bounds = self.bounds(tried)
            low, high = map(rule, bounds)
            if low == high:
                return high
        # They never will if the value is zero, or is the tie between two roundings.
        tie = context().multiply(context().add(low, high), Decimal("0.5"))
        return rule(Decimal(0) if bounds.holds_zero else tie)

    def digits_up_to(self, places: int) -> int:
        """How many significant digits there are before so many decimal places."""
        return places + max(end.adjusted() for end in self.bounds(FIRST_DIGITS))

    def __float__(self) -> float:
        return float(self.decimal(20))

    def __round__(self, places: int | None = None) -> Decimal | int:
        def rule(value: Decimal) -> Decimal:
            return value.quantize(last_digit(places or 0), ROUND_HALF_UP, context())

        rounded = self.rounded_by(rule, self.digits_up_to(places or 0))
        return int(rounded) if places is None else rounded


class Approx(Real):
    """A number with no exact form here: a p-value, or anything computed from a logarithm."""

    __slots__ = ("_enclose", "_known")

    def __init__(self, enclose: Callable[[int], Bounds]) -> None:
        self._enclose = enclose
        self._known: dict[int, Bounds] = {}

    def bounds(self, digits: int) -> Bounds:
        if digits not in self._known:
            self._known[digits] = self._enclose(digits)
        return self._known[digits]

    def _sympy_(self) -> Any:
        import sympy

        return sympy.Float(str(self), 17)

    def __str__(self) -> str:
        return format(self.decimal(), "g")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"


class Probability(Approx):
    """A tail area. However small, it is never printed as 0."""

    __slots__ = ()


Number: TypeAlias = Fraction | Real
Value: TypeAlias = Fraction | Real | Undefined
Operand: TypeAlias = Value | float


def as_number(value: Number | float) -> Number:
    """A float means the shortest decimal that prints as it: 0.1 is 1/10."""
    if isinstance(value, Fraction | Real):
        return value
    return Fraction(str(value)) if isinstance(value, float) else Fraction(value)


def sign(value: Number) -> int:
    return value.sign() if isinstance(value, Real) else 1 if value > 0 else -(value < 0)


def absolute(value: Number) -> Number:
    return -value if sign(value) < 0 else value


def enclose(value: Number, digits: int) -> Bounds:
    return value.bounds(digits) if isinstance(value, Real | Deferred) else Bounds.of(value, digits)


def inexact(value: Number) -> Approx:
    """The same number, with no claim to be exact."""
    return Approx(lambda digits: enclose(value, digits))


def monotone(function: Callable[[Decimal, int], Decimal], value: Number) -> Callable[[int], Bounds]:
    """Bounds on f(value), for an f that only rises or only falls: f at each end bounds it.

    `function(x, digits)` gives f(x) to that many significant digits.
    """

    def bounds(digits: int) -> Bounds:
        ends = set(enclose(value, digits))
        return Bounds.around((function(end, digits + 2) for end in ends), digits)

    return bounds
