"""Quantiles: the point with a given area below it."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from exactreg.arithmetic.bounds import Bounds
from exactreg.arithmetic.numerals import to_fraction
from exactreg.arithmetic.real import Approx, Value
from exactreg.arithmetic.values import sqrt
from exactreg.distributions.special import Areas, chi2_areas, f_areas, guarded
from exactreg.distributions.tails import NO_DF
from exactreg.errors import InputError


def _probability(p: Fraction | float | str) -> Fraction:
    probability = to_fraction(p, "A probability")
    if not 0 < probability < 1:
        raise InputError("A quantile needs a probability between 0 and 1.")
    return probability


def _invert(areas: Callable[[Decimal], Areas], p: Fraction) -> Approx:
    """The x > 0 with area p below it, by Newton's method.

    The log of the smaller tail is a concave function of log x, so the method converges from
    any start, and a far tail takes no longer than a near one.
    """
    side, tail = (1, 1 - p) if p > Fraction(1, 2) else (-1, p)

    def solved(digits: int) -> Decimal:
        """log x. Each step doubles the right digits, so the early steps need few."""
        log_x = solved(digits // 2) if digits > 50 else Decimal(0)
        with guarded(digits):
            target = (Decimal(tail.numerator) / tail.denominator).ln()
            step = Decimal(1)
            while abs(step) > Decimal(1).scaleb(-digits - 2):
                lower, upper, slope = areas(log_x.exp())
                area = upper if side > 0 else lower
                step = side * (area.ln() - target) * area / slope
                longest = 2 + abs(log_x)
                log_x += max(-longest, min(step, longest))
        return log_x

    def bounds(digits: int) -> Bounds:
        with guarded(digits):
            return Bounds.around([solved(digits).exp()], digits)

    return Approx(bounds)


def _from_square(square: Callable[[Fraction], Value], p: Fraction) -> Value:
    """A quantile of a symmetric distribution, from the quantiles of its square."""
    if p == Fraction(1, 2):
        return Fraction(0)
    size = sqrt(square(abs(2 * p - 1)))
    return size if p > Fraction(1, 2) else -size


def f_quantile(p: Fraction | float | str, df1: int, df2: int) -> Value:
    if min(df1, df2) < 1:
        return NO_DF
    return _invert(lambda f: f_areas(f, df1, df2), _probability(p))


def chi2_quantile(p: Fraction | float | str, df: int) -> Value:
    return _invert(lambda x: chi2_areas(x, df), _probability(p)) if df > 0 else NO_DF


def t_quantile(p: Fraction | float | str, df: int) -> Value:
    return _from_square(lambda central: f_quantile(central, 1, df), _probability(p))


def normal_quantile(p: Fraction | float | str) -> Value:
    return _from_square(lambda central: chi2_quantile(central, 1), _probability(p))


@lru_cache(maxsize=256)
def t_critical(level: Fraction, df: int) -> Value:
    """The t that leaves the share `level` of the distribution between −t and t.

    >>> round(t_critical(Fraction(95, 100), 8), 3)
    Decimal('2.306')
    """
    return t_quantile((1 + level) / 2, df)


@lru_cache(maxsize=256)
def z_critical(level: Fraction) -> Value:
    """The same, for the normal distribution."""
    return normal_quantile((1 + level) / 2)
