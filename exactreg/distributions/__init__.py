"""The float layer: tail areas and quantiles of t, F, χ² and the normal distribution.

These are the only results in a regression on exact data that have no exact form. They are
computed in `decimal` arithmetic with guard digits, to as many digits as are printed.
"""

from exactreg.distributions.quantiles import (
    chi2_quantile,
    f_quantile,
    normal_quantile,
    t_critical,
    t_quantile,
    z_critical,
)
from exactreg.distributions.tails import chi2_tail, f_tail, normal_tail, t_tail, t_two_tails

__all__ = [
    "chi2_quantile",
    "chi2_tail",
    "f_quantile",
    "f_tail",
    "normal_quantile",
    "normal_tail",
    "t_critical",
    "t_quantile",
    "t_tail",
    "t_two_tails",
    "z_critical",
]
