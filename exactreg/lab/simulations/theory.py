"""What probability theory says a simulation should find. Integrals are good to five places."""

from collections.abc import Callable
from fractions import Fraction
from math import erfc, exp, fsum, log, sqrt
from statistics import NormalDist

from exactreg.lab.simulations.quick import LEVEL, critical

Function = Callable[[float], float]
NORMAL = NormalDist()
_STEPS = 200


def below(z: float) -> float:
    """Φ(z), accurate far into the lower tail."""
    return erfc(-z / sqrt(2)) / 2


def z_critical(level: Fraction = LEVEL) -> float:
    return NORMAL.inv_cdf(float(1 + level) / 2)


def integral(f: Function, low: float, high: float) -> float:
    """By the two-point Gauss rule on each of many short steps."""
    step = (high - low) / _STEPS
    offsets = (0.5 - 0.5 / sqrt(3), 0.5 + 0.5 / sqrt(3))
    return step / 2 * fsum(f(low + (i + o) * step) for i in range(_STEPS) for o in offsets)


def _expectation(f: Function, log_density: Function, low: float, high: float) -> float:
    """The mean of f, under a density known up to a factor and negligible outside the limits."""
    middle = log_density((low + high) / 2)

    def density(v: float) -> float:
        return exp(log_density(v) - middle)

    return integral(lambda v: f(v) * density(v), low, high) / integral(density, low, high)


def over_chi(f: Function, df: int) -> float:
    """The mean of f(χ), where χ² has `df` degrees of freedom."""
    centre = sqrt(df)
    return _expectation(f, lambda v: (df - 1) * log(v) - v * v / 2, max(0, centre - 6), centre + 6)


def t_beyond(shift: float, df: int) -> float:
    """The chance that (Z + shift)/(χ/√df), a noncentral t, is significant and positive."""
    scale = critical(df) / sqrt(df)
    return over_chi(lambda chi: below(shift - scale * chi), df)


def tail_mean(z: float) -> float:
    """The mean of a standard normal, given that it is above z."""
    return NORMAL.pdf(z) / below(-z)


def mean_of_top(k: int, n: int) -> float:
    """The expected mean of the k largest of n standard normals.

    Given the next largest, z, they are independent draws from the tail above z.
    """

    def log_density(z: float) -> float:
        return (n - k - 1) * log(below(z)) + k * log(below(-z)) - z * z / 2

    centre, reach = NORMAL.inv_cdf(1 - k / n), 15 / sqrt(n)
    return _expectation(tail_mean, log_density, centre - reach, centre + reach)


def error_variance(error_share: Fraction) -> Fraction:
    """The error variance that is this share of the total, when true values have variance 1."""
    return error_share / (1 - error_share)
