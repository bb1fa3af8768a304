"""A picture for each simulation."""

from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist, quantiles
from typing import Any

from exactreg.document.plots import (
    BLACK,
    BLUE,
    COLOURS,
    GREY,
    RED,
    Axis,
    Band,
    Curve,
    Floats,
    Mark,
    Panel,
    Picture,
    Points,
    Rule,
    Sticks,
    histogram,
)
from exactreg.lab.simulations import confounder, coverage, design
from exactreg.lab.simulations.findings import Finding, Findings
from exactreg.lab.simulations.quick import ALPHA, QuickLine, critical
from exactreg.lab.simulations.regression_to_mean import group_size

_BINS = 50
_RATES = "Type I error, with bars of two Monte Carlo errors"
_HEIGHT = Axis("", "bare", limits=(0, None))


def picture_of(result: Findings) -> Picture:
    panels = _PANELS[result.name](result)
    return Picture(f"the {result.name} simulation", panels, shares="xy" * (len(panels) == 4))


def _histograms(
    title: str, x: str, series: Mapping[str, Floats], *marks: Mark, first_colour: int = 0
) -> Panel:
    """Distributions over the runs. Each has bins of its own, so a narrow one keeps its shape."""
    bars: list[Mark] = []
    for (label, found), colour in zip(series.items(), COLOURS[first_colour:], strict=False):
        edges, counts, width = histogram(found, min(_BINS, len(found) // 30 + 5))
        # Only the outline: each bar's two top corners, and the ground at both ends.
        corners = [i for i in range(len(edges)) if i % 4 in (1, 2) or i in (0, len(edges) - 1)]
        across, up = (
            [edges[i] for i in corners],
            [counts[i] / (len(found) * width) for i in corners],
        )
        bars += [
            Band(across, [0] * len(up), up, colour, opacity=0.25),
            Curve(across, up, colour, label, width=1.8),
        ]
    return Panel(title, Axis(x, marks_break=False), _HEIGHT, [*bars, *marks])


def _upright(x: float, label: str = "") -> Rule:
    return Rule((x, 0), None, label=label)


def _slopes(result: Findings, truth: float, title: str) -> Panel:
    cases = dict.fromkeys(row.case for row in result.findings)
    series = {case: result.series[case] for case in cases if case in result.series}
    return _histograms(title, "fitted slope", series, _upright(truth, "true slope"))


def _points(pairs: Sequence[Sequence[float]], *look: Any) -> Points:
    return Points([pair[0] for pair in pairs], [pair[1] for pair in pairs], *look)


def _regression_to_mean(result: Findings) -> list[Panel]:
    k = group_size(result.settings.n)
    people = sorted(zip(result.series["first"], result.series["second"], strict=True))
    marks: list[Mark] = [
        _points(people[k:-k], "#999999"),
        _points(people[:k], BLUE, f"worst {k}"),
        _points(people[-k:], RED, f"best {k}", "^"),
        Rule((0, 0), 1, label="no change"),
    ]
    series = {
        "against their first score": result.series["gain"],
        "against random controls": result.series["effect"],
    }
    return [
        Panel("One run: both ends move inward", Axis("first score"), Axis("second score"), marks),
        _histograms(
            "All runs: the gain of the worst",
            "apparent effect of no treatment",
            series,
            _upright(0),
            first_colour=2,
        ),
    ]


def _coverage(result: Findings) -> list[Panel]:
    claimed = NormalDist(coverage.SLOPE, result.series["classical SD"][0])
    grid = [claimed.mean + claimed.stdev * step / 20 for step in range(-80, 81)]
    theory = Curve(
        grid, list(map(claimed.pdf, grid)), RED, "what classical theory expects", width=2
    )

    def panel(case: str) -> Panel:
        classical, robust = (
            result.finding(case, f"{kind} covers").simulated.value
            for kind in ("classical", "robust")
        )
        title = f"{case}: classical covers {classical:.0%}, robust {robust:.0%}"
        return _histograms(title, "fitted slope", {"simulated slopes": result.series[case]}, theory)

    return list(map(panel, coverage.CASES))


def _prediction(result: Findings) -> list[Panel]:
    limit = critical(result.settings.n - 2)
    series = {f"{name} errors": misses for name, misses in result.series.items()}
    x, limits = (
        "new y less its prediction, in standard errors",
        (_upright(-limit, "95% prediction limits"), _upright(limit)),
    )
    panel = _histograms("Under skew, the misses are on one side", x, series, *limits)
    right = max(2 * limit, quantiles(result.series["skewed"], n=500)[-1])
    return [panel._replace(x=Axis(x, limits=(-2 * limit, right)))]


def _confounder(result: Findings) -> list[Panel]:
    x, y, z = (result.series[name] for name in "xyz")
    rows, third = sorted(zip(x, y, z, strict=True), key=lambda row: row[2]), len(x) // 3
    line, ends = QuickLine(x, y), [min(x), max(x)]
    marks: list[Mark] = [
        _points(rows[:third], "#56B4E9", "low z", "v"),
        _points(rows[third:-third], "#999999", "middle z"),
        _points(rows[-third:], "#CC79A7", "high z", "^"),
        Curve(ends, list(map(line.at, ends)), BLACK, "fit, z left out"),
        *(
            Rule(
                (0, confounder.Z_EFFECT * level),
                confounder.X_EFFECT,
                label="truth at z = −1, 0 and 1",
            )
            for level in (-1, 0, 1)
        ),
    ]
    return [
        Panel("One run", Axis("x"), Axis("y"), marks),
        _slopes(result, confounder.X_EFFECT, "All runs"),
    ]


def _rates(x: Floats, rows: Sequence[Finding], colour: str, label: str) -> list[Mark]:
    low, rate, high = (
        [row.simulated.value + side * row.simulated.error for row in rows] for side in (-2, 0, 2)
    )
    return [Sticks(x, low, high, colour, width=1.5), Points(x, rate, colour, label)]


def _transformations(result: Findings) -> list[Panel]:
    *tried, corrected = result.findings
    marks = [
        *_rates(range(1, len(tried) + 1), tried, RED, "the best, at 0.05"),
        *_rates([len(tried)], [corrected], BLUE, "Bonferroni"),
        Rule((0, float(ALPHA)), 0, label="the promised 5%"),
    ]
    across = Axis("transformations tried", "whole", marks_break=False)
    return [
        Panel(_RATES, across, Axis("runs with a false finding", "percent", limits=(0, None)), marks)
    ]


def _selection(result: Findings) -> list[Panel]:
    rows = result.findings[:3]
    marks = [
        *_rates(range(3), rows, RED, "tested at 0.05"),
        Rule((0, float(ALPHA)), 0, label="the promised 5%"),
    ]
    across = Axis(
        "predictor", ticks={0: "named first", 1: "chosen", 2: "on new data"}, limits=(-0.5, 2.5)
    )
    return [
        Panel(_RATES, across, Axis("runs with a false finding", "percent", limits=(0, None)), marks)
    ]


def _noisy_control(result: Findings) -> list[Panel]:
    sizes, marks = result.series["n"], list[Mark]()
    for name, colour in (("noisy z", RED), ("true z", BLUE)):
        rows = [row for row in result.findings if row.quantity.endswith(name)]
        marks.append(
            Curve(sizes, [float(row.theory or 0) for row in rows], GREY, "theory", "--", 1.3)
        )
        marks += _rates(sizes, rows, colour, f"controlling for the {name}")
    up = Axis("runs that find an effect of x", "percent", limits=(0, 1.03))
    return [Panel(_RATES, Axis("sample size", limits=(0, None)), up, marks)]


_PANELS: dict[str, Callable[[Findings], list[Panel]]] = {
    "regression-to-mean": _regression_to_mean,
    "coverage": _coverage,
    "prediction": _prediction,
    "design": lambda result: [
        _slopes(result, design.SLOPE, "The wider the x's, the steadier the slope")
    ],
    "confounder": _confounder,
    "selection": _selection,
    "transformations": _transformations,
    "attenuation": lambda result: [
        _slopes(result, 1, "Error in y blurs the slope; error in x shrinks it")
    ],
    "noisy-control": _noisy_control,
}
