"""The statistics that a simulation needs thousands of times, in floats."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import fsum, sqrt
from operator import mul
from statistics import fmean
from typing import TypeAlias

from exactreg.distributions import t_critical

Floats: TypeAlias = Sequence[float]
LEVEL = Fraction(95, 100)
ALPHA = 1 - LEVEL


@cache
def critical(df: int, level: Fraction = LEVEL) -> float:
    return float(t_critical(level, df))


def dot(u: Floats, v: Floats) -> float:
    return fsum(map(mul, u, v))


def deviations(values: Floats) -> list[float]:
    mean = fmean(values)
    return [value - mean for value in values]


def variance(values: Floats) -> float:
    d = deviations(values)
    return dot(d, d) / (len(d) - 1)


def cluster_sums(values: Floats, clusters: Sequence[int]) -> list[float]:
    sums: dict[int, float] = defaultdict(float)
    for value, cluster in zip(values, clusters, strict=True):
        sums[cluster] += value
    return list(sums.values())


def matched_t(differences: Floats) -> float:
    return fmean(differences) / sqrt(variance(differences) / len(differences))


class QuickLine:
    """The least squares line of y on x, after `removed` other predictors were taken from both."""

    def __init__(self, x: Floats, y: Floats, removed: int = 0) -> None:
        self.n, self.df = len(x), len(x) - 2 - removed
        self.xbar, self.ybar = fmean(x), fmean(y)
        self._dx, self._y = deviations(x), y
        self.sxx = dot(self._dx, self._dx)
        self.slope = dot(self._dx, y) / self.sxx

    def at(self, x: float) -> float:
        return self.ybar + self.slope * (x - self.xbar)

    @cached_property
    def residuals(self) -> list[float]:
        ybar, slope = self.ybar, self.slope
        return [y - ybar - slope * dx for dx, y in zip(self._dx, self._y, strict=True)]

    @cached_property
    def mse(self) -> float:
        return dot(self.residuals, self.residuals) / self.df

    @property
    def se(self) -> float:
        return sqrt(self.mse / self.sxx)

    @property
    def t(self) -> float:
        return self.slope / self.se

    @property
    def is_significant(self) -> bool:
        return abs(self.t) > critical(self.df)

    def se_new(self, x: float) -> float:
        """The standard error for predicting a new individual."""
        return sqrt(self.mse * (1 + self._leverage(x - self.xbar)))

    def hc3_se(self) -> float:
        pulls = [p / (1 - self._leverage(d)) for p, d in zip(self._pulls(), self._dx, strict=True)]
        return sqrt(dot(pulls, pulls))

    def cluster_se(self, clusters: Sequence[int]) -> float:
        pulls = cluster_sums(self._pulls(), clusters)
        correction = len(pulls) / (len(pulls) - 1) * (self.n - 1) / self.df
        return sqrt(correction * dot(pulls, pulls))

    def _leverage(self, dx: float) -> float:
        return 1 / self.n + dx * dx / self.sxx

    def _pulls(self) -> list[float]:
        """How far each row's residual pulls on the slope."""
        return [dx * e / self.sxx for dx, e in zip(self._dx, self.residuals, strict=True)]


def adjusted(x: Floats, y: Floats, z: Floats) -> QuickLine:
    """The slope of x in y ~ x + z is that of what z leaves of y on what z leaves of x."""
    return QuickLine(QuickLine(z, x).residuals, QuickLine(z, y).residuals, removed=1)
