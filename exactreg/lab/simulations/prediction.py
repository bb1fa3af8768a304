"""A prediction interval is about one error, so no sample size rescues it from skew."""

from fractions import Fraction
from math import exp

from exactreg.lab.simulations.draws import Draws
from exactreg.lab.simulations.findings import Finding, Outcome, Settings, share_of
from exactreg.lab.simulations.quick import QuickLine, critical
from exactreg.lab.simulations.theory import z_critical

PERCENTS = (80, 95, 99)
NEW_X = 0.5


def run(settings: Settings) -> Outcome:
    n = settings.n
    x = [row / (n - 1) for row in range(n)]
    findings, series = [], {}
    for errors, draw in (("normal", Draws.normal), ("skewed", Draws.skewed)):
        misses = []  # the new y less its prediction, in standard errors
        for draws in settings.trials(f"{errors} errors"):
            *y, new = (2 * at + e for at, e in zip([*x, NEW_X], draw(draws, n + 1), strict=True))
            line = QuickLine(x, y)
            misses.append((new - line.at(NEW_X)) / line.se_new(NEW_X))
        series[errors] = misses
        for percent in PERCENTS:
            level, skewed = Fraction(percent, 100), errors == "skewed"
            limit, case = critical(n - 2, level), f"{errors}, {percent}%"
            low, high = _skewed_tails(level) if skewed else ((1 - level) / 2, (1 - level) / 2)
            findings += [
                Finding(case, "new y below", share_of([m < -limit for m in misses]), low, skewed),
                Finding(case, "new y above", share_of([m > limit for m in misses]), high, skewed),
            ]
    return Outcome(findings, series)


def _skewed_tails(level: Fraction) -> tuple[float, float]:
    """As n grows the interval becomes the true line ± z, and P(error > e) = exp(−1 − e)."""
    z = z_critical(level)
    return max(0.0, 1 - exp(z - 1)), exp(-1 - z)
