"""Choosing predictors by how well they fit, and then testing them on the same data, finds effects
in noise.
"""

from math import exp

from exactreg.lab.simulations.findings import Finding, Outcome, Settings, mean_of, share_of
from exactreg.lab.simulations.quick import ALPHA, Floats, QuickLine, critical, deviations, dot

CANDIDATES = 10


def run(settings: Settings) -> Outcome:
    n, rates = settings.n, {"fixed": list[bool](), "any": [], "kept": [], "fresh": []}
    sizes = []
    for draws in settings.trials("selection"):
        y, *columns = (draws.normal(n) for _ in range(CANDIDATES + 1))
        chosen, t = _forward(columns, y)
        sizes.append(len(chosen))
        rates["fixed"].append(QuickLine(columns[0], y).is_significant)
        rates["any"].append(any(abs(own) > critical(n - 2 - i) for i, own in enumerate(t)))
        if chosen:
            rates["kept"].append(abs(t[0]) > critical(n - 2))
            rates["fresh"].append(QuickLine(columns[chosen[0]], draws.normal(n)).is_significant)
    findings = [
        Finding("a predictor named beforehand", "Type I error", share_of(rates["fixed"]), ALPHA),
        Finding("the first one chosen", "Type I error", share_of(rates["kept"])),
        Finding("the same, on new data", "Type I error", share_of(rates["fresh"]), ALPHA),
        Finding("any one chosen, as it enters", "Type I error", share_of(rates["any"])),
        Finding("forward selection by AIC", "predictors kept", mean_of(sizes)),
    ]
    return Outcome(findings, {})


def _forward(columns: list[list[float]], y: Floats) -> tuple[list[int], list[float]]:
    """The predictors that AIC adds, in order, and the t that each has as it enters."""
    n, left, e = len(y), dict(enumerate(map(deviations, columns))), deviations(y)
    chosen, t = list[int](), list[float]()
    while left:
        best = max(left, key=lambda j: dot(left[j], e) ** 2 / dot(left[j], left[j]))
        line = QuickLine(x := left.pop(best), e, removed=len(chosen))
        if dot(line.residuals, line.residuals) >= dot(e, e) * exp(-2 / n):
            break
        chosen.append(best)
        t.append(line.t)
        e, left = line.residuals, {j: QuickLine(x, own).residuals for j, own in left.items()}
    return chosen, t
