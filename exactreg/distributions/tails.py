"""Tail areas. Since t² is F with one numerator df, and z² is χ² with one, two integrals serve."""

from collections.abc import Callable
from decimal import Decimal

from exactreg.arithmetic.real import Probability, Value, as_number, monotone
from exactreg.arithmetic.undefined import Undefined
from exactreg.distributions.special import chi2_areas, f_areas, guarded

NO_DF = Undefined("no residual degrees of freedom")


def _area(beyond: Callable[[Decimal], Decimal], statistic: Value | float, *dfs: int) -> Value:
    if isinstance(statistic, Undefined):
        return statistic
    if any(df < 1 for df in dfs):
        return NO_DF

    def to_digits(x: Decimal, digits: int) -> Decimal:
        with guarded(digits):
            return beyond(x)

    return Probability(monotone(to_digits, as_number(statistic)))


def _one_side(x: Decimal, both_sides: Decimal) -> Decimal:
    """The area above x under a symmetric curve, given the area beyond ±x."""
    return both_sides / 2 if x >= 0 else 1 - both_sides / 2


def f_tail(f: Value | float, df1: int, df2: int) -> Value:
    """P(F > f).

    >>> round(f_tail(4, 1, 10), 6)
    Decimal('0.073388')
    """
    return _area(lambda x: f_areas(x, df1, df2).upper, f, df1, df2)


def t_two_tails(t: Value | float, df: int) -> Value:
    """P(|T| > |t|), the two-sided p-value."""
    return f_tail(t if isinstance(t, Undefined) else as_number(t) ** 2, 1, df)


def t_tail(t: Value | float, df: int) -> Value:
    """P(T > t)."""
    return _area(lambda x: _one_side(x, f_areas(x * x, 1, df).upper), t, df)


def chi2_tail(chi2: Value | float, df: int) -> Value:
    """P(χ² > chi2)."""
    return _area(lambda x: chi2_areas(x, df).upper, chi2, df)


def normal_tail(z: Value | float) -> Value:
    """P(Z > z)."""
    return _area(lambda x: _one_side(x, chi2_areas(x * x, 1).upper), z)
