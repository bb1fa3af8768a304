"""An estimate with its variance, and the t test and interval that follow from them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactreg.arithmetic.real import Value
from exactreg.arithmetic.values import divide, sqrt
from exactreg.distributions import t_critical, t_two_tails

NO_VARIATION_LEFT = "the model fits the data perfectly, so there is no error to compare with"


@dataclass(frozen=True)
class Inference:
    """The t distribution and the confidence level that tests and intervals use."""

    df: int
    level: Fraction

    @property
    def t_crit(self) -> Value:
        return t_critical(self.level, self.df)


@dataclass(frozen=True)
class Estimate:
    """A coefficient, or any other linear combination of the coefficients."""

    term: str
    estimate: Value
    variance: Value
    inference: Inference

    @cached_property
    def se(self) -> Value:
        return sqrt(self.variance)

    @cached_property
    def t(self) -> Value:
        return divide(self.estimate, self.se, NO_VARIATION_LEFT)

    @cached_property
    def p(self) -> Value:
        return t_two_tails(self.t, self.inference.df)

    @cached_property
    def margin(self) -> Value:
        return self.se * self.inference.t_crit

    @property
    def lower(self) -> Value:
        return self.estimate - self.margin

    @property
    def upper(self) -> Value:
        return self.estimate + self.margin
