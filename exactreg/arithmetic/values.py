"""Operations on any kind of value.

A value is a `Fraction`, a `Root` (both exact), an `Approx` (right to any number of digits, but
with no exact form) or `Undefined`. They add, subtract and multiply with the usual operators.
`divide`, `sqrt` and `exp` take a whole column of `Balls` too.
"""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from exactreg.arithmetic.bounds import context
from exactreg.arithmetic.deferred import worked_out
from exactreg.arithmetic.numerals import fraction_text
from exactreg.arithmetic.real import Approx, Value, absolute, as_number, monotone
from exactreg.arithmetic.root import ZERO, Root, root
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.usable import usable


def divide(top: Value | int, bottom: Value | int, reason: str) -> Value:
    """top/bottom, which is undefined for the given reason when bottom is zero.

    >>> divide(3, 4, "no rows"), divide(3, 0, "no rows")
    (Fraction(3, 4), Undefined(reason='no rows'))
    """
    if isinstance(top, Undefined):
        return top
    if isinstance(bottom, Undefined):
        return bottom
    if bottom == 0:
        return Undefined(reason)
    return usable(_operand(top) / _operand(bottom))  # type: ignore[no-any-return]


def _operand(value: Any) -> Any:
    return as_number(value) if isinstance(value, int | float) else value


def sqrt(value: Value | int) -> Value:
    """The square root: exact for a fraction."""
    if isinstance(value, Undefined):
        return value
    if isinstance(value, Fraction | int):
        if value < 0:
            return Undefined("the square root of a negative number")
        return root(ZERO, 1, _operand(value))
    if hasattr(value, "centres"):
        return value.sqrt()  # type: ignore[attr-defined, no-any-return]
    return Approx(monotone(lambda x, d: context(d).sqrt(max(x, Decimal(0))), value))


def exp(value: Value) -> Value:
    if isinstance(value, Undefined):
        return value
    if hasattr(value, "centres"):
        return value.exp()  # type: ignore[union-attr, no-any-return]
    if absolute(value) > 10**15:
        return Undefined("too far from 1 to write down")
    return Approx(monotone(lambda x, d: context(d).exp(x), value))


def log(value: Value) -> Value:
    """The natural logarithm."""
    if isinstance(value, Undefined):
        return value
    if value <= 0:
        return Undefined("the logarithm of a number that is not positive")
    return Approx(monotone(lambda x, d: context(d).ln(x), value))


def atanh(value: Value) -> Value:
    """½·log((1 + r)/(1 − r)), for r between −1 and 1."""
    if not isinstance(value, Undefined) and not -1 < value < 1:
        return Undefined("the correlation is not between -1 and 1")
    return log((1 + value) / (1 - value)) / 2


def tanh(value: Value) -> Value:
    return 1 - 2 / (exp(2 * value) + 1)


def is_exact(value: Value) -> bool:
    return isinstance(value, Fraction | Root)


def exact_text(value: Value) -> str | None:
    """The exact form as text that sympy reads, if there is one."""
    if isinstance(value, Fraction):
        return fraction_text(worked_out(value))
    return str(value) if isinstance(value, Root) else None


def to_sympy(value: Value) -> Any:
    """The value as a sympy expression; a `Float` of 17 digits if it has no exact form."""
    import sympy

    if isinstance(value, Undefined):
        raise ValueError(f"this value is {value}")
    return value._sympy_() if isinstance(value, Root | Approx) else sympy.Rational(value)
