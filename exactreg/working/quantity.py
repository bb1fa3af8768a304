"""How a quantity is declared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, TypeVar

from exactreg.arithmetic.interval import EVERYTHING, INFINITY, Interval

POSITIVE = Interval(Decimal("1e-100000"), INFINITY)
SHARE = Interval(Decimal(0), Decimal(1))
AT_LEAST_ONE = Interval(Decimal(1), INFINITY)
Item = TypeVar("Item")


class Slip(NamedTuple):
    """A wrong formula that people use. The `id` is stable, for scripts and marking schemes."""

    id: str
    formula: str
    what: str  # completes "This ..."


@dataclass(frozen=True)
class Quantity:
    """`by` lists the standard routes to it, the usual one first.

    `also` lists further identities. Nobody works forward by those, but they help in working back.
    A `fragile` route magnifies the rounding of the coefficients so much that `check` allows it
    only where they are written down. In a symbol, `_` starts a subscript.
    """

    name: str
    symbol: str
    meaning: str
    by: Sequence[str] = ()
    also: Sequence[str] = ()
    slips: Sequence[Slip] = ()
    fragile: Sequence[str] = ()
    range: Interval = EVERYTHING
    unit: tuple[int, int] = (0, 0)  # the powers of y's unit and of x's
    is_count: bool = False
    is_setting: bool = False  # chosen by the question, so never rounded
    is_minor: bool = False  # a step on the way, which `solve` does not list


@dataclass(frozen=True)
class Layout:
    """What kind of model a graph describes, which decides the formulas that hold."""

    slopes: int = 1  # how many have quantities of their own
    line: bool = True  # one predictor, an intercept and no weights
    intercept: bool = True
    weighted: bool = False
    matrices: bool = False  # whether X′X, its inverse and X′y are quantities
    zero_null: bool = True  # whether the slope is tested against 0
    alternative: str = "two-sided"
    rows: tuple[int, ...] = ()  # those with a fitted value, residual and leverage
    terms: tuple[str, ...] = ()  # those with a row in the ANOVA table
    topic: str = ""  # one of `quantities.topics`, if any

    @property
    def coefficients(self) -> range:
        return range(not self.intercept, self.slopes + 1)


def when(condition: bool, *items: Item) -> list[Item]:
    """The formulas or slips that apply only under a condition."""
    return list(items) if condition else []
