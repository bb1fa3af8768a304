"""The binomial and Poisson families. A row has a count, and a size that it is a count out of."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import exp, log1p
from typing import NamedTuple

from exactreg.arithmetic import values
from exactreg.arithmetic.logarithms import exponential
from exactreg.arithmetic.real import Value

HALF = Decimal("0.5")


class Family(NamedTuple):
    """For the linear predictor η, a row's log likelihood is count·η − size·b(η) and a constant."""

    scale: str  # what η is the logarithm of
    b: Callable[[Decimal], Decimal]
    rough_b: Callable[[float], float]
    shares: Callable[[Decimal], tuple[Decimal, Decimal]]  # the mean b′, and the variance over it
    mean: Callable[[Value], Value]
    start: Callable[[Decimal, Decimal], Decimal]  # η for a count and a size, as R starts
    best: Callable[[Decimal, Decimal], Decimal]  # the most that count·η − size·b(η) can be
    is_bounded: bool  # whether a count can be no more than its size


def _chances(eta: Decimal) -> tuple[Decimal, Decimal]:
    odds = exponential(eta)
    return odds / (1 + odds), 1 / (1 + odds)


def _times_log(count: Decimal, size: Decimal) -> Decimal:
    return count * (count / size).ln() if count else count


BINOMIAL = Family(
    "odds",
    lambda eta: (1 + exponential(eta)).ln(),
    lambda eta: max(eta, 0) + log1p(exp(-abs(eta))),
    _chances,
    lambda eta: Fraction(1) / (1 + values.exp(-eta)),
    lambda count, size: ((count + HALF) / (size - count + HALF)).ln(),
    lambda count, size: _times_log(count, size) + _times_log(size - count, size),
    is_bounded=True,
)
POISSON = Family(
    "rate",
    exponential,
    lambda eta: exp(min(eta, 600)),
    lambda eta: (exponential(eta), Decimal(1)),
    values.exp,
    lambda count, size: (count / size + Decimal("0.1")).ln(),
    lambda count, size: _times_log(count, size) - count,
    is_bounded=False,
)
FAMILIES = {"binomial": BINOMIAL, "poisson": POISSON}
