"""Error in a predictor flattens its slope, and hands its credit to other predictors."""

from fractions import Fraction
from math import sqrt

from exactreg.lab.simulations.findings import Finding, Outcome, Settings, mean_of, sd_of, share_of
from exactreg.lab.simulations.quick import ALPHA, QuickLine, adjusted
from exactreg.lab.simulations.theory import error_variance, over_chi, t_beyond

CORRELATION = 0.6  # of x with the true z, in `noisy_control`


def attenuation(settings: Settings) -> Outcome:
    """y = x + error, with x and the error both standard normal."""
    n, share = settings.n, settings.error_share
    added = error_variance(share)
    slopes: dict[str, list[float]] = {"no error": [], "error in y": [], "error in x": []}
    for draws in settings.trials("measurement error"):
        x = draws.normal(n)
        y = draws.blurred(x)
        slopes["no error"].append(QuickLine(x, y).slope)
        slopes["error in y"].append(QuickLine(x, draws.blurred(y, sqrt(added))).slope)
        slopes["error in x"].append(QuickLine(draws.blurred(x, sqrt(added)), y).slope)

    findings = []
    one = Fraction(1)  # the true x's variance, and in every case the covariance of x and y
    variances = ((one, 2 * one), (one, 2 + added), (one + added, 2 * one))  # of x and y, as seen
    for (case, own), (var_x, var_y) in zip(slopes.items(), variances, strict=True):
        slope = one / var_x
        sd = sqrt((var_y - slope) / var_x / (n - 3))  # the mean of 1/Sxx is 1/(var_x·(n − 3))
        findings.append(Finding(case, "mean slope", mean_of(own), slope))
        findings.append(Finding(case, "SD of the slope", sd_of(own), sd))
    return Outcome(findings, slopes)


def sample_sizes(largest: int) -> list[int]:
    return [largest // part for part in (16, 8, 4, 2, 1)]


def noisy_control(settings: Settings) -> Outcome:
    """y = z + error. x goes with z but does nothing, and is tested with z held fixed."""
    noise = sqrt(error_variance(settings.error_share))
    findings = []
    for n in sample_sizes(settings.n):
        with_true, with_noisy = [], []
        for draws in settings.trials(f"n = {n}"):
            z = draws.normal(n)
            x = draws.blurred([CORRELATION * value for value in z], sqrt(1 - CORRELATION**2))
            y = draws.blurred(z)
            with_true.append(adjusted(x, y, z).is_significant)
            with_noisy.append(adjusted(x, y, draws.blurred(z, noise)).is_significant)
        rate = false_alarm_rate(n, float(settings.error_share))
        findings.append(Finding(f"n = {n}", "Type I, true z", share_of(with_true), ALPHA))
        findings.append(Finding(f"n = {n}", "Type I, noisy z", share_of(with_noisy), rate))
    return Outcome(findings, {"n": sample_sizes(settings.n)})


def false_alarm_rate(n: int, share: float) -> float:
    """Given the noisy z, the true z still has variance `share`, which links x and y.

    Given the predictors, t is noncentral, with a shift of χ·ρ/√(1 − ρ²). Here ρ is the partial
    correlation of x and y, and χ² has n − 2 degrees of freedom.
    """
    var_x, var_y = 1 - CORRELATION**2 * (1 - share), 1 + share
    covariance = CORRELATION * share
    unit = covariance / sqrt(var_x * var_y - covariance**2)
    return over_chi(lambda chi: t_beyond(unit * chi, n - 3) + t_beyond(-unit * chi, n - 3), n - 2)
