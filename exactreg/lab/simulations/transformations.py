"""Trying several transformations of x and keeping the best gives chance several tries."""

from math import acos, cos, exp, log, pi, sqrt
from statistics import correlation

from exactreg.lab.simulations.findings import Finding, Outcome, Settings, Theory, share_of
from exactreg.lab.simulations.quick import ALPHA, QuickLine, critical
from exactreg.lab.simulations.theory import Function, integral

TRANSFORMATIONS: dict[str, Function] = {
    "x": lambda x: x,
    "1/x": lambda x: 1 / x,
    "exp x": exp,
    "log x": log,
    "x²": lambda x: x * x,
    "√x": sqrt,
}


def run(settings: Settings) -> Outcome:
    n, df, tries = settings.n, settings.n - 2, len(TRANSFORMATIONS)
    x = [1 + 9 * row / (n - 1) for row in range(n)]
    columns = [[f(value) for value in x] for f in TRANSFORMATIONS.values()]
    sizes = []  # each run's |t| for each transformation
    for draws in settings.trials("transformations"):
        y = draws.normal(n)
        sizes.append([abs(QuickLine(column, y).t) for column in columns])

    known: dict[int, Theory] = {1: ALPHA, 2: best_of_two(correlation(*columns[:2]), df)}
    findings = [
        Finding(
            f"best of {count}" if count > 1 else "x alone",
            "Type I error",
            share_of([max(run[:count]) > critical(df) for run in sizes]),
            known.get(count),
        )
        for count in range(1, tries + 1)
    ]
    strict = critical(df, 1 - ALPHA / tries)
    corrected = share_of([max(run) > strict for run in sizes])
    return Outcome([*findings, Finding("Bonferroni", "Type I error", corrected)], {})


def best_of_two(r: float, df: int) -> float:
    """The chance that either of two predictors, correlated r, is significant when y is noise.

    Centred and scaled, y points in a uniformly random direction. Its shadow on the predictors'
    plane has a uniform angle, and a length R with P(R² > u) = (1 − u)^((df − 1)/2). Its
    correlation with the nearer predictor, at an angle θ from it, is R·cos θ.
    """
    needed = critical(df) ** 2 / (critical(df) ** 2 + df)  # the r² that is just significant

    def chance(angle: float) -> float:
        return float(max(0, 1 - needed / cos(angle) ** 2) ** ((df - 1) / 2))

    gap = acos(r)
    return 2 / pi * (integral(chance, 0, gap / 2) + integral(chance, 0, (pi - gap) / 2))
