"""A fraction that is not worked out until it has to be.

A coefficient from 40 columns of 17-digit numbers is a fraction with thousands of digits, of which
six are printed. Those six can be proved from bounds, at a small part of the cost. So a `Deferred`
holds two things: a way to get bounds, and a way to get the fraction. Arithmetic on it gives another
`Deferred`. Whatever the bounds cannot decide, such as a tie or an exact zero, the fraction does.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any

from exactreg.arithmetic.bounds import Bounds
from exactreg.arithmetic.usable import ExactFraction

FIRST_DIGITS = 25
SPARE_DIGITS = 10  # carried beyond those that are asked for
DEEPEST = 60  # operations inside one another, after which the fraction is worked out


def step_above(digits: int) -> int:
    """Bounds are found to 25, 50, 100, … digits, so that they can be used again."""
    step = FIRST_DIGITS
    while step < digits:
        step *= 2
    return step


def deferred(enclose: Callable[[int], Bounds], work_out: Callable[[], Fraction]) -> Deferred:
    """
    >>> third = deferred(lambda digits: Bounds.of(Fraction(1, 3), digits), lambda: Fraction(1, 3))
    >>> 2 * third > Fraction(1, 2), third.is_open
    (True, True)
    >>> 3 * third == 1, third.is_open
    (True, False)
    """
    own = object.__new__(Deferred)
    own._enclose, own._work_out, own._known, own._exact, own._depth = enclose, work_out, {}, None, 0
    return own


class Deferred(ExactFraction):
    """A `Fraction` in every way. Asking for its numerator or its denominator works it out."""

    __slots__ = ("_depth", "_enclose", "_exact", "_known", "_work_out")
    _enclose: Callable[[int], Bounds]
    _work_out: Callable[[], Fraction]
    _known: dict[int, Bounds]
    _exact: Fraction | None
    _depth: int

    def __new__(cls, *parts: Any) -> Any:
        """`statistics` makes its results so, from the type of its data."""
        return ExactFraction(*parts)

    @property
    def is_open(self) -> bool:
        return self._exact is None

    @property
    def exact(self) -> Fraction:
        if self._exact is None:
            self._exact = ExactFraction(self._work_out())
        return self._exact

    # All of Fraction's own methods go through these two.
    _numerator = property(lambda self: self.exact.numerator)
    _denominator = property(lambda self: self.exact.denominator)

    def within(self, digits: int) -> Bounds:
        """Bounds from working to so many digits. After a cancellation they may be wide."""
        if digits not in self._known:
            is_known = self._exact is not None
            found = within(self.exact, digits) if is_known else self._enclose(digits)
            self._known[digits] = found
        return self._known[digits]

    def bounds(self, digits: int) -> Bounds:
        """Bounds that fix so many digits. Failing three tries, they are the fraction's own."""
        for times in (1, 2, 4) if self.is_open else ():
            if (found := self.within(times * step_above(digits - SPARE_DIGITS // 2))).is_tight(
                digits
            ):
                return found
        return Bounds.of(self.exact, digits)

    def __add__(self, other: Any) -> Any:
        return self if _is(other, 0) else _operation(operator.add, Bounds.plus, self, other)

    def __mul__(self, other: Any) -> Any:
        if _is(other, 0) or _is(other, 1):
            return self if other else ExactFraction(0)
        return _operation(operator.mul, Bounds.times, self, other)

    def __radd__(self, other: Any) -> Any:
        return self + other if isinstance(other, Fraction | int | float) else NotImplemented

    def __rmul__(self, other: Any) -> Any:
        return self * other if isinstance(other, Fraction | int | float) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self if _is(other, 0) else _operation(operator.sub, _minus, self, other)

    def __rsub__(self, other: Any) -> Any:
        return _operation(operator.sub, _minus, other, self)

    def __truediv__(self, other: Any) -> Any:
        return _quotient(self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return _quotient(other, self)

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __pow__(self, power: Any) -> Any:
        if not (isinstance(power, int) and abs(power) <= 4):
            return self.exact**power
        product = reduce(operator.mul, [self] * abs(power), ExactFraction(1))
        return product if power >= 0 else 1 / product

    def _compared(self, relation: Callable[[Any, Any], bool], other: Any) -> Any:
        if not isinstance(other, Fraction | int):
            return relation(self.exact, other) if isinstance(other, float) else NotImplemented
        gap = 0 if other is self else self - other
        return relation(gap.bounds(1).low if isinstance(gap, Deferred) else gap, 0)

    def __eq__(self, other: object) -> Any:
        return self._compared(operator.eq, other)

    def __lt__(self, other: Any) -> Any:
        return self._compared(operator.lt, other)

    def __le__(self, other: Any) -> Any:
        return self._compared(operator.le, other)

    def __gt__(self, other: Any) -> Any:
        return self._compared(operator.gt, other)

    def __ge__(self, other: Any) -> Any:
        return self._compared(operator.ge, other)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __float__(self) -> float:
        low, high = map(float, self.bounds(FIRST_DIGITS))
        return low if low == high and abs(low) < 1e308 else float(self.exact)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.exact)

    def __reduce__(self) -> Any:
        return ExactFraction, self.as_integer_ratio()

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, _memo: object) -> Any:
        return self


def within(value: Fraction | int, digits: int) -> Bounds:
    if isinstance(value, Deferred):
        return value.within(digits)
    return Bounds.of(value, digits + SPARE_DIGITS)


def worked_out(value: Any) -> Any:
    """The plain fraction for a `Deferred`, and any other value as it is."""
    return value.exact if isinstance(value, Deferred) else value


def is_open(value: object) -> bool:
    """Whether it is exact, but its exact form has not been worked out."""
    return getattr(value, "is_open", False)


def _is(value: object, number: int) -> bool:
    return isinstance(value, Fraction | int) and not is_open(value) and worked_out(value) == number


def _minus(a: Bounds, b: Bounds, digits: int) -> Bounds:
    return a.plus(b.negated(), digits)


def _operation(
    exactly: Callable[[Any, Any], Any],
    on_bounds: Callable[[Bounds, Bounds, int], Bounds],
    a: Any,
    b: Any,
    second: Callable[[Any, int], Bounds] = within,
) -> Any:
    if not all(isinstance(own, Fraction | int | float) for own in (a, b)):
        return NotImplemented
    depth = 1 + max(getattr(a, "_depth", 0), getattr(b, "_depth", 0))
    if not (is_open(a) or is_open(b)) or depth > DEEPEST or float in (type(a), type(b)):
        return exactly(worked_out(a), worked_out(b))
    result = deferred(
        lambda digits: on_bounds(within(a, digits), second(b, digits), digits + SPARE_DIGITS),
        lambda: exactly(worked_out(a), worked_out(b)),
    )
    result._depth = depth
    return result


def _quotient(top: Any, bottom: Any) -> Any:
    def clear_of_zero(value: Any, digits: int) -> Bounds:
        found = within(value, digits)
        return value.bounds(digits) if found.holds_zero else found

    if isinstance(bottom, Fraction | int) and not bottom:
        raise ZeroDivisionError("division by zero")
    if _is(top, 0):
        return ExactFraction(0)
    return _operation(operator.truediv, Bounds.over, top, bottom, clear_of_zero)


def total(values: Iterable[Any]) -> Any:
    """As `sum`, but added in pairs, so that a long sum of `Deferred` values stays shallow."""
    items = list(values) or [ExactFraction(0)]
    while len(items) > 1:
        items = [*map(operator.add, items[::2], items[1::2]), *items[len(items) & ~1 :]]
    return items[0]
