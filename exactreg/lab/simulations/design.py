"""Where to put the x's. The slope's variance is σ²/Sxx, so it pays to spread them."""

from fractions import Fraction
from statistics import pvariance

from exactreg.lab.simulations.findings import Finding, Outcome, Settings, ratio_of, variance_of
from exactreg.lab.simulations.quick import QuickLine

SLOPE, ERROR_SD = 2, 10


def designs(n: int) -> dict[str, list[Fraction]]:
    steps = [Fraction(row, n - 1) for row in range(n)]
    return {
        "ends": [Fraction(0 if row < n // 2 else 10) for row in range(n)],
        "spread": [10 * step for step in steps],
        "clustered": [4 + 2 * step for step in steps],
    }


def run(settings: Settings) -> Outcome:
    variances, series = {}, {}
    for case, exact_x in designs(settings.n).items():
        x = [float(value) for value in exact_x]
        means = [SLOPE * value for value in x]
        series[case] = [
            QuickLine(x, draws.blurred(means, ERROR_SD)).slope for draws in settings.trials(case)
        ]
        sxx = settings.n * pvariance(exact_x)
        variances[case] = variance_of(series[case]), ERROR_SD**2 / sxx
    findings = [Finding(case, "variance of the slope", *both) for case, both in variances.items()]
    for worse, better in (("spread", "ends"), ("clustered", "spread")):
        (top, exact_top), (bottom, exact_bottom) = variances[worse], variances[better]
        ratio = ratio_of(top, bottom)
        findings.append(
            Finding(f"{worse}/{better}", "variance ratio", ratio, exact_top / exact_bottom)
        )
    return Outcome(findings, series)
