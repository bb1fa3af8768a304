"""x raises y, but z raises x and lowers y more. Leave z out, and x seems to lower y."""

from collections.abc import Iterator
from fractions import Fraction
from math import sqrt

from exactreg.distributions import t_tail
from exactreg.lab.simulations.findings import Finding, Outcome, Settings, mean_of, share_of
from exactreg.lab.simulations.quick import Floats, QuickLine, adjusted

X_EFFECT, Z_EFFECT = 1, -4


def run(settings: Settings) -> Outcome:
    n = settings.n
    omitted, included, randomised = [], [], []
    for draws in settings.trials("a confounder"):
        z = draws.normal(n)
        x, assigned = draws.blurred(z), draws.normal(n, sqrt(2))
        y = draws.blurred(_means(x, z))
        omitted.append(QuickLine(x, y).slope)
        included.append(adjusted(x, y, z).slope)
        randomised.append(QuickLine(assigned, draws.blurred(_means(assigned, z))).slope)

    # x has variance 2. Given x, z has mean x/2 and variance 1/2; given z, x has variance 1.
    biased, true = X_EFFECT + Fraction(Z_EFFECT, 2), Fraction(X_EFFECT)
    findings = [
        *_findings("z left out", omitted, biased, (1 + Z_EFFECT**2 / 2) / 2, n - 1),
        *_findings("z included", included, true, 1, n - 2),
        *_findings("x randomised", randomised, true, (1 + Z_EFFECT**2) / 2, n - 1),
    ]
    slopes = {"z left out": omitted, "z included": included, "x randomised": randomised}
    return Outcome(findings, slopes | {"x": x, "y": y, "z": z})


def _means(x: Floats, z: Floats) -> list[float]:
    return [X_EFFECT * own + Z_EFFECT * hidden for own, hidden in zip(x, z, strict=True)]


def _findings(
    case: str, slopes: Floats, mean: Fraction, noise: float, df: int
) -> Iterator[Finding]:
    """With all variables normal, the slope is mean + T·√(noise/df), where T is Student's.

    `noise` is the variance of y about the model, over that of x about the other predictors.
    """
    negative = float(t_tail(float(mean) / sqrt(noise / df), df))
    yield Finding(case, "mean slope of x", mean_of(slopes), mean)
    yield Finding(case, "slope is negative", share_of([b < 0 for b in slopes]), negative)
