"""People picked for an extreme score were partly lucky, and their luck does not repeat."""

from fractions import Fraction
from math import sqrt
from statistics import fmean

from exactreg.lab.simulations.findings import Finding, Outcome, Settings, mean_of, share_of
from exactreg.lab.simulations.quick import ALPHA, QuickLine, critical, matched_t
from exactreg.lab.simulations.theory import (
    NORMAL,
    error_variance,
    mean_of_top,
    t_beyond,
    tail_mean,
)


def group_size(n: int) -> int:
    return n // 10


def run(settings: Settings) -> Outcome:
    n, k = settings.n, group_size(settings.n)
    noise = sqrt(error_variance(settings.error_share))
    gains, losses, effects, false_alarms = [], [], [], []
    improved, declined = [], []
    for draws in settings.trials("two tests"):
        true = draws.normal(n)
        first, second = draws.blurred(true, noise), draws.blurred(true, noise)
        ranked = sorted(range(n), key=first.__getitem__)
        worst, best = ([second[i] - first[i] for i in ends] for ends in (ranked[:k], ranked[-k:]))
        gains.append(fmean(worst))
        losses.append(fmean(best))
        improved.append(matched_t(worst) > critical(k - 1))
        declined.append(matched_t(best) < -critical(k - 1))

        # The pooled t test is the regression on a 0/1 column. The treatment does nothing.
        treated = set(draws.sample(range(k), k // 2))
        trial = QuickLine([float(i in treated) for i in range(k)], worst)
        effects.append(trial.slope)
        false_alarms.append(trial.is_significant)

    gain, power = _theory(n, float(settings.error_share))
    low, high, cure = f"worst {k}", f"best {k}", "randomised"
    findings = [
        Finding(low, "mean change", mean_of(gains), gain),
        Finding(low, "matched t finds a rise", share_of(improved), power, large_sample=True),
        Finding(high, "mean change", mean_of(losses), -gain),
        Finding(high, "matched t finds a fall", share_of(declined), power, large_sample=True),
        Finding(cure, "treated less control", mean_of(effects), Fraction(0)),
        Finding(cure, "pooled t finds an effect", share_of(false_alarms), ALPHA, large_sample=True),
    ]
    return Outcome(findings, {"first": first, "second": second, "gain": gains, "effect": effects})


def _theory(n: int, share: float) -> tuple[float, float]:
    """The worst group's expected gain, and the chance that the matched test finds it.

    In units of a score's SD, the two scores have correlation ρ = 1 − share. So a person who
    scored z changes by −share·z, plus independent noise of variance 1 − ρ². The chance treats
    the group's changes as a normal sample, which they are only nearly.
    """
    k = group_size(n)
    gain = share * mean_of_top(k, n)
    cut = NORMAL.inv_cdf(1 - k / n)
    tail_variance = 1 - tail_mean(cut) * (tail_mean(cut) - cut)
    sd = sqrt(share**2 * tail_variance + 1 - (1 - share) ** 2)
    return gain / sqrt(1 - share), t_beyond(gain / sd * sqrt(k), k - 1)
