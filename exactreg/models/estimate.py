"""An estimate with its variance, and the t test and interval that follow from them."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide, sqrt
from exactreg.distributions import (
    chi2_tail,
    f_quantile,
    t_critical,
    t_tail,
    t_two_tails,
    z_critical,
)
from exactreg.record import Record

NO_VARIATION_LEFT = "there is no error to compare with, as when a model fits perfectly"
NEEDS_EQUAL_VARIANCES = Undefined(
    "robust errors do not assume equal variances, and so give no individual's interval, "
    "test of lack of fit or share explained"
)
ALTERNATIVES = ("two-sided", "greater", "less")


class Inference(NamedTuple):
    """The t distribution and the confidence level that tests and intervals use."""

    df: int
    level: Fraction

    @property
    def t_crit(self) -> Value:
        return t_critical(self.level, self.df)

    def p(self, t: Value, alternative: str = "two-sided") -> Value:
        if alternative == "two-sided":
            return t_two_tails(t, self.df)
        return t_tail(t if alternative == "greater" else -t, self.df)


class NormalInference(Inference):
    """For a large-sample z, in place of t. It has no use for `df`."""

    @property
    def t_crit(self) -> Value:
        return z_critical(self.level)

    def p(self, t: Value, alternative: str = "two-sided") -> Value:
        return chi2_tail(t**2, 1)


class Jointly(NamedTuple):
    """For intervals that hold all together, with a multiplier in place of the critical t."""

    df: int
    level: Fraction
    t_crit: Value

    def p(self, t: Value, alternative: str = "two-sided") -> Value:
        return Inference(self.df, self.level).p(t, alternative)


def bonferroni(inference: Inference, count: int) -> Jointly:
    """For so many intervals, each takes its share of the chance of a miss."""
    return Jointly(*inference, t_critical(1 - (1 - inference.level) / count, inference.df))


def scheffe(inference: Inference, rank: int) -> Jointly:
    """For every combination of so many estimates."""
    return Jointly(*inference, sqrt(rank * f_quantile(inference.level, rank, inference.df)))


class Estimate(Record):
    """A coefficient, or any other linear combination of the coefficients."""

    term: str
    estimate: Value
    variance: Value
    inference: Inference | Jointly

    @cached_property
    def se(self) -> Value:
        return sqrt(self.variance)

    @cached_property
    def t(self) -> Value:
        return self.t_against(Fraction(0))

    @cached_property
    def p(self) -> Value:
        return self.inference.p(self.t)

    def t_against(self, null: Value) -> Value:
        return divide(self.estimate - null, self.se, NO_VARIATION_LEFT)

    @cached_property
    def margin(self) -> Value:
        return self.se * self.inference.t_crit

    @property
    def lower(self) -> Value:
        return self.estimate - self.margin

    @property
    def upper(self) -> Value:
        return self.estimate + self.margin
