"""How the slope varies from sample to sample, and how often its interval holds the truth."""

from fractions import Fraction
from math import sqrt
from statistics import fmean

from exactreg.lab.simulations.draws import Draws
from exactreg.lab.simulations.findings import Finding, Outcome, Settings, mean_of, sd_of, share_of
from exactreg.lab.simulations.quick import (
    LEVEL,
    QuickLine,
    cluster_sums,
    critical,
    deviations,
    dot,
)
from exactreg.lab.simulations.theory import below, z_critical

SLOPE, CLUSTER_SIZE = 2, 4
CASES = ("normal", "skewed", "unequal", "clustered")


class Layout:
    """Rows in clusters, each cluster at its own x from 0 to 1. Error variances average 1."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.clusters = [row // CLUSTER_SIZE for row in range(n)]
        self.count = self.clusters[-1] + 1
        self.x = [cluster / (self.count - 1) for cluster in self.clusters]
        self.dx = deviations(self.x)
        self.sxx = dot(self.dx, self.dx)
        self.unequal_sds = [abs(d) / sqrt(self.sxx / n) for d in self.dx]

    def errors(self, case: str, draws: Draws) -> list[float]:
        if case == "skewed":
            return draws.skewed(self.n)
        if case == "unequal":
            return [sd * e for sd, e in zip(self.unequal_sds, draws.normal(self.n), strict=True)]
        if case == "clustered":  # half of the variance is shared
            shared = draws.normal(self.count, sqrt(0.5))
            return draws.blurred([shared[cluster] for cluster in self.clusters], sqrt(0.5))
        return draws.normal(self.n)

    def inflation(self, case: str) -> float:
        """The slope's variance, Var(Σ (x − x̄)·error)/Sxx², over the classical 1/Sxx."""
        if case == "unequal":
            return fmean([sd**4 for sd in self.unequal_sds])
        if case == "clustered":
            sums = cluster_sums(self.dx, self.clusters)
            return (1 + dot(sums, sums) / self.sxx) / 2
        return 1


def run(settings: Settings) -> Outcome:
    layout = Layout(settings.n)
    findings: list[Finding] = []
    series = {"classical SD": [sqrt(1 / layout.sxx)]}
    for case in CASES:
        slopes, classical, robust = [], [], []
        for draws in settings.trials(f"{case} errors"):
            y = [SLOPE * x + e for x, e in zip(layout.x, layout.errors(case, draws), strict=True)]
            line = QuickLine(layout.x, y)
            miss = abs(line.slope - SLOPE)
            slopes.append(line.slope)
            classical.append(miss <= critical(line.df) * line.se)
            if case == "clustered":
                robust.append(miss <= critical(layout.count - 1) * line.cluster_se(layout.clusters))
            else:
                robust.append(miss <= critical(line.df) * line.hc3_se())
        inflation = layout.inflation(case)
        covered = LEVEL if inflation == 1 else 1 - 2 * below(-z_critical() / sqrt(inflation))
        findings += [
            Finding(case, "mean slope", mean_of(slopes), Fraction(SLOPE)),
            Finding(case, "SD of the slope", sd_of(slopes), sqrt(inflation / layout.sxx)),
            Finding(case, "classical covers", share_of(classical), covered, case != "normal"),
            Finding(case, "robust covers", share_of(robust), LEVEL, large_sample=True),
        ]
        series[case] = slopes
    return Outcome(findings, series)
