"""The ways in which honest writers carry numbers from one step to the next."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import Any

from exactreg.arithmetic.bounds import context, last_digit
from exactreg.arithmetic.interval import Interval
from exactreg.working.arithmetics import CALCULATOR, INTERVALS, Column
from exactreg.working.expression import Arithmetic


@dataclass(frozen=True)
class Habit:
    """What is done with a number that is not written down: by default, nothing.

    A `loose` habit may or may not round, after any operation. It is followed with intervals.
    """

    places: int | None = None
    digits: int | None = None
    truncates: bool = False
    each_step: bool = False  # it rounds after every operation within a formula too
    wavers: bool = False  # it rounds some numbers and not others
    carries_figure: bool = True  # a written line goes on as written, not as the calculator has it
    loose: bool = False
    stretches: bool = False  # a written line goes on as anything that rounds to it

    @property
    def arithmetic(self) -> Arithmetic:
        return INTERVALS if self.loose else CALCULATOR

    def lift(self, value: Decimal) -> Any:
        return Interval(value, value) if self.loose else value

    def round(self, value: Decimal) -> Decimal:
        mode = ROUND_DOWN if self.truncates else ROUND_HALF_UP
        if not value.is_finite() or value.adjusted() > 5000:
            return value
        if self.digits is not None:
            return context(self.digits, mode).plus(value)
        if self.places is None:
            return value
        # A quotient such as 1/3·3 falls short of 1 in its fortieth digit.
        return context(30).plus(value).quantize(last_digit(self.places), mode, context())

    def keep(self, value: Any) -> Any:
        """A result as it is carried on."""
        if isinstance(value, Column):
            return Column(map(self.keep, value))
        if isinstance(value, Interval):
            return value | Interval(self.round(value.low), self.round(value.high))
        return self.round(value)


CALCULATOR_ONLY = Habit(carries_figure=False)
FIGURES_ONLY = Habit()


def as_in_tables(name: str, value: Decimal) -> list[Decimal]:
    """If this is a critical value: to 3 decimals, to 2, and to 3 and then rounded."""
    three, two = Habit(3).round, Habit(2).round
    return [three(value), two(value), two(three(value))] if name.endswith("crit") else []
