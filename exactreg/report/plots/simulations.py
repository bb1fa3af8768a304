"""A picture for each simulation."""

from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist, quantiles
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from exactreg.lab.simulations import confounder, coverage, design
from exactreg.lab.simulations.findings import Finding
from exactreg.lab.simulations.quick import ALPHA, Floats, QuickLine, critical
from exactreg.lab.simulations.regression_to_mean import group_size
from exactreg.lab.simulations.simulation import Simulation
from exactreg.report.plots.canvas import BLUE, COLOURS, GREEN, GREY, RED, Plot, canvas, finish

_BINS = 50
_DASHED: Any = {"color": GREY, "linestyle": "--", "linewidth": 1.2}


def draw(result: Simulation) -> Plot:
    picture, size = _PICTURES[result.name]
    with canvas(size) as drawn:
        picture(drawn.figure, result)
    return drawn


def _histograms(axes: Axes, series: Mapping[str, Floats], title: str, x: str) -> None:
    """Distributions over the runs. Each has bins of its own, so a narrow one keeps its shape."""
    for (label, values), colour in zip(series.items(), COLOURS, strict=False):
        look: Any = {"bins": min(_BINS, len(values) // 30 + 5), "density": True, "color": colour}
        axes.hist(values, histtype="stepfilled", alpha=0.25, **look)
        axes.hist(values, histtype="step", linewidth=1.5, label=label, **look)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    finish(axes, title, x, "", breaks="")


def _key(axes: Axes, columns: int = 3) -> None:
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=columns, columnspacing=1)


def _slopes(axes: Axes, result: Simulation, truth: float, title: str, columns: int = 4) -> None:
    cases = dict.fromkeys(row.case for row in result.findings)
    series = {case: result.series[case] for case in cases if case in result.series}
    _histograms(axes, series, title, "fitted slope")
    axes.axvline(truth, label="true slope", **_DASHED)
    _key(axes, columns)


def _regression_to_mean(figure: Figure, result: Simulation) -> None:
    left, right = figure.subplots(1, 2)
    k = group_size(result.settings.n)
    people = sorted(zip(result.series["first"], result.series["second"], strict=True))
    groups = (
        (people[k:-k], "#BBBBBB", None),
        (people[:k], BLUE, "worst"),
        (people[-k:], GREEN, "best"),
    )
    for group, colour, name in groups:
        label = name and f"{name} {k}"
        left.scatter(*zip(*group, strict=True), s=14, color=colour, linewidths=0, label=label)
    left.axline((0, 0), slope=1, label="no change", **_DASHED)
    finish(left, "One run: both ends move inward", "first score", "second score")
    _key(left)
    series = {"against their first score": result.series["gain"]}
    series["against random controls"] = result.series["effect"]
    _histograms(right, series, "All runs: the gain of the worst", "apparent effect of no treatment")
    right.axvline(0, **_DASHED)
    _key(right, 1)


def _coverage(figure: Figure, result: Simulation) -> None:
    panels = figure.subplots(2, 2, sharex=True, sharey=True).flat
    claimed = NormalDist(coverage.SLOPE, result.series["classical SD"][0])
    grid = [claimed.mean + claimed.stdev * step / 20 for step in range(-80, 81)]
    for axes, case in zip(panels, coverage.CASES, strict=True):
        classical, robust = (
            result.finding(case, f"{kind} covers").simulated.value
            for kind in ("classical", "robust")
        )
        title = f"{case}: classical covers {classical:.0%}, robust {robust:.0%}"
        _histograms(axes, {"simulated slopes": result.series[case]}, title, "fitted slope")
        axes.plot(
            grid, list(map(claimed.pdf, grid)), color=RED, label="what classical theory expects"
        )
        axes.label_outer()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)


def _prediction(figure: Figure, result: Simulation) -> None:
    axes, limit = figure.subplots(), critical(result.settings.n - 2)
    series = {f"{name} errors": misses for name, misses in result.series.items()}
    x = "new y less its prediction, in standard errors"
    _histograms(axes, series, "Under skew, the misses are on one side", x)
    axes.axvline(-limit, label="95% prediction limits", **_DASHED)
    axes.axvline(limit, **_DASHED)
    axes.set_xlim(-2 * limit, max(2 * limit, quantiles(result.series["skewed"], n=500)[-1]))
    _key(axes)


def _design(figure: Figure, result: Simulation) -> None:
    _slopes(figure.subplots(), result, design.SLOPE, "The wider the x's, the steadier the slope")


def _attenuation(figure: Figure, result: Simulation) -> None:
    _slopes(figure.subplots(), result, 1, "Error in y blurs the slope; error in x shrinks it")


def _confounder(figure: Figure, result: Simulation) -> None:
    left, right = figure.subplots(1, 2)
    x, y, z = (result.series[name] for name in "xyz")
    dots = left.scatter(x, y, c=z, cmap="cividis", s=36 if len(x) <= 200 else 8, linewidths=0)
    figure.colorbar(dots, ax=left, label="z")
    line, ends = QuickLine(x, y), [min(x), max(x)]
    left.plot(ends, [line.at(end) for end in ends], color=BLUE, label="fit, z left out")
    for level in (-1, 0, 1):
        heights = [confounder.X_EFFECT * end + confounder.Z_EFFECT * level for end in ends]
        left.plot(ends, heights, label=None if level else "truth at z = −1, 0 and 1", **_DASHED)
    finish(left, "One run", "x", "y")
    _key(left, 1)
    _slopes(right, result, confounder.X_EFFECT, "All runs", columns=2)


def _rates(axes: Axes, x: Floats, rows: Sequence[Finding], colour: str, label: str) -> None:
    values, bars = [r.simulated.value for r in rows], [2 * r.simulated.error for r in rows]
    axes.errorbar(x, values, bars, fmt="o", color=colour, capsize=3, label=label)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _transformations(figure: Figure, result: Simulation) -> None:
    axes, (*tried, corrected) = figure.subplots(), result.findings
    counts = range(1, len(tried) + 1)
    _rates(axes, counts, tried, RED, "the best, at 0.05")
    _rates(axes, [len(tried)], [corrected], BLUE, "Bonferroni")
    axes.axhline(float(ALPHA), label="the promised 5%", **_DASHED)
    axes.set_ylim(bottom=0)
    title = "Type I error, with bars of two Monte Carlo errors"
    finish(axes, title, "transformations tried", "runs with a false finding", breaks="")
    _key(axes)


def _noisy_control(figure: Figure, result: Simulation) -> None:
    axes, sizes = figure.subplots(), result.series["n"]
    for name, colour in (("noisy z", RED), ("true z", BLUE)):
        rows = [row for row in result.findings if row.quantity.endswith(name)]
        _rates(axes, sizes, rows, colour, f"controlling for the {name}")
        theory = [float(row.theory or 0) for row in rows]
        axes.plot(sizes, theory, label="theory" if colour == RED else None, **_DASHED)
    axes.set(xlim=(0, None), ylim=(0, 1.03))
    title = "Type I error, with bars of two Monte Carlo errors"
    finish(axes, title, "sample size", "runs that find an effect of x")
    _key(axes)


_ONE, _TWO = (7.5, 4.6), (9, 4.6)
_PICTURES: dict[str, tuple[Callable[[Figure, Simulation], None], tuple[float, float]]] = {
    "regression-to-mean": (_regression_to_mean, _TWO),
    "coverage": (_coverage, (10, 6)),
    "prediction": (_prediction, _ONE),
    "design": (_design, _ONE),
    "confounder": (_confounder, _TWO),
    "transformations": (_transformations, _ONE),
    "attenuation": (_attenuation, _ONE),
    "noisy-control": (_noisy_control, _ONE),
}
