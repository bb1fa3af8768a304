"""The gamma and beta integrals behind every tail area, at the current `decimal` precision."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from decimal import Context, Decimal, getcontext, localcontext
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count
from math import comb
from typing import NamedTuple

from exactreg.arithmetic.bounds import Bounds, context
from exactreg.arithmetic.real import Approx, Value
from exactreg.arithmetic.values import log

# Logarithms as large as df·log(df) are added and subtracted, which costs their whole digits.
GUARD_DIGITS = 20


class Areas(NamedTuple):
    """The areas on each side of a point x, and x times the density there."""

    lower: Decimal
    upper: Decimal
    slope: Decimal


def guarded(digits: int) -> AbstractContextManager[Context]:
    """Work with enough spare digits that `digits` of the result are right."""
    return localcontext(context(digits + GUARD_DIGITS))


def tolerance() -> Decimal:
    return Decimal(1).scaleb(3 - getcontext().prec)


@cache
def _bernoulli(n: int) -> Fraction:
    """The Bernoulli number Bₙ for even n, from the sum of C(n + 1, k)·Bₖ being zero."""
    if n == 0:
        return Fraction(1)
    earlier = sum(comb(n + 1, k) * _bernoulli(k) for k in range(0, n, 2))
    return Fraction(1, 2) - Fraction(earlier) / (n + 1)


@lru_cache(maxsize=256)
def _stirling(z: Decimal, digits: int) -> Decimal:
    """log Γ(z) less a constant. Stirling's series needs a large z, and Γ(z) = Γ(z + 1)/z."""
    product = Decimal(1)
    while z < 4 * digits:
        product, z = product * z, z + 1
    total = (z - Decimal("0.5")) * z.ln() - z - product.ln()
    for n in count(2, 2):
        b = _bernoulli(n)
        term = Decimal(b.numerator) / (b.denominator * n * (n - 1)) / z ** (n - 1)
        total += term
        if abs(term) < tolerance():
            break
    return total


def log_gamma(z: Decimal) -> Decimal:
    """log Γ(z). Since Γ(1) = 1, subtracting the series at 1 removes its constant."""
    digits = getcontext().prec
    return _stirling(z, digits) - _stirling(Decimal(1), digits)


def _continued_fraction(first: Decimal, terms: Iterator[tuple[Decimal, Decimal]]) -> Decimal:
    """1/(first + a₁/(b₁ + a₂/(b₂ + …))) for the pairs (a, b), by Lentz's method."""
    small = tolerance().scaleb(6)  # which still leaves half the guard digits
    value, c, d = first, first, Decimal(0)
    quiet_steps = 0
    for a, b in terms:
        c, d = (b + a / c) or small**2, 1 / ((b + a * d) or small**2)
        value *= (change := c * d)
        quiet_steps = quiet_steps + 1 if abs(change - 1) < small else 0
        if quiet_steps == 2:
            break
    return 1 / value


def _beta_fraction(a: Decimal, b: Decimal, x: Decimal) -> Decimal:
    def terms() -> Iterator[tuple[Decimal, Decimal]]:
        for m in count():
            yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), Decimal(1)
            yield (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)), Decimal(1)

    return _continued_fraction(Decimal(1), terms()) / a


def f_areas(f: Decimal, df1: int, df2: int) -> Areas:
    """Areas of the F distribution: the incomplete beta function.

    The continued fraction converges fast for the smaller area, which is also the one that
    would lose its digits if it were found by subtraction from 1.
    """
    if f <= 0:
        return Areas(Decimal(0), Decimal(1), Decimal(0))
    a, b = Decimal(df1) / 2, Decimal(df2) / 2
    x, y = a * f / (a * f + b), b / (a * f + b)
    slope = (a * x.ln() + b * y.ln() + log_gamma(a + b) - log_gamma(a) - log_gamma(b)).exp()
    if x < (a + 1) / (a + b + 2):
        lower = slope * _beta_fraction(a, b, x)
        return Areas(lower, 1 - lower, slope)
    upper = slope * _beta_fraction(b, a, y)
    return Areas(1 - upper, upper, slope)


def chi2_areas(chi2: Decimal, df: int) -> Areas:
    """Areas of the χ² distribution: the incomplete gamma function."""
    if chi2 <= 0:
        return Areas(Decimal(0), Decimal(1), Decimal(0))
    a, x = Decimal(df) / 2, chi2 / 2
    slope = (a * x.ln() - x - log_gamma(a)).exp()
    if x < a + 10:
        term = total = 1 / a
        for n in count(1):
            term *= x / (a + n)
            total += term
            if term < total * tolerance():
                break
        return Areas(slope * total, 1 - slope * total, slope)
    terms = ((n * (a - n), x + 2 * n + 1 - a) for n in count(1))
    upper = slope * _continued_fraction(x + 1 - a, terms)
    return Areas(1 - upper, upper, slope)


def log_pi() -> Decimal:
    """It uses Γ(½) = √π."""
    return 2 * log_gamma(Decimal("0.5"))


def _log_pi_bounds(digits: int) -> Bounds:
    with guarded(digits):
        return Bounds.around([log_pi()], digits)


_LOG_PI = Approx(_log_pi_bounds)


def log_2pi(x: Value) -> Value:
    """log(2πx), which the normal likelihood has."""
    return log(2 * x) + _LOG_PI
