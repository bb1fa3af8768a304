"""Counting correct digits."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactreg.arithmetic.real import Number, Value
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import log

TRUE_DIGITS = 120  # kept of an irrational answer: far more than any machine here can get right


def as_fraction(value: Value) -> Fraction:
    assert not isinstance(value, Undefined)
    return value if isinstance(value, Fraction) else Fraction(Rounding(TRUE_DIGITS).apply(value))


def common_log(value: Value) -> Number:
    found = log(value) / log(Fraction(10))
    assert not isinstance(found, Undefined)
    return found


@dataclass(frozen=True, order=True)
class Accuracy:
    """A relative error. Where the truth is 0 it is the error itself, as NIST counts it."""

    error: Fraction

    @staticmethod
    def of(found: Sequence[Fraction], true: Sequence[Fraction]) -> "Accuracy":
        """That of the worst among some numbers."""
        errors = (abs(a - b) / (abs(b) or 1) for a, b in zip(found, true, strict=True))
        return Accuracy(max(errors, default=Fraction(0)))

    @property
    def digits(self) -> Number | None:
        """−log₁₀ of the error, and never below 0. None if there is no error at all."""
        if not self.error:
            return None
        return Fraction(0) if self.error >= 1 else common_log(1 / self.error)
