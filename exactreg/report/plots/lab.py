"""Plots of what rounding costs, and of correct digits."""

from dataclasses import replace
from math import nan

from matplotlib.axes import Axes

from exactreg.errors import InputError
from exactreg.lab.accuracy import Accuracy
from exactreg.lab.precision import Precision
from exactreg.lab.rounding import DECIMALS, RoundingCost
from exactreg.model.points import typical_points
from exactreg.report.formats.plain import plain
from exactreg.report.plots.canvas import (
    COLOURS,
    GREY,
    MARKERS,
    Plot,
    canvas,
    finish,
    legend,
    scatter,
)
from exactreg.report.results.precision import labels, varied
from exactreg.report.results.rounding import name, origin


def rounding_plot(result: RoundingCost) -> Plot:
    model = result.raw.fit.model
    has_curve = len(model.predictors) == 1 and not model.design.factors
    with canvas((11 if has_curve else 6.5, 5)) as plot:
        if has_curve:
            _equations(plot.figure.add_subplot(1, 2, 1), result)
        axes = plot.figure.add_subplot(1, 1 + has_curve, 1 + has_curve)
        for row, marker, line in zip(result.table, MARKERS, ("-", "--"), strict=False):
            errors = [float(own.worst) or nan for own in row]
            axes.plot(DECIMALS, errors, line, color=GREY, marker=marker, label=origin(row[0].form))
        axes.axhline(float(result.tolerance), color=GREY, linestyle=":", label="tolerance")
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.tick_params(axis="y", which="minor", left=False, labelleft=False)
        axes.legend()
        finish(
            axes,
            "The worst error in a prediction",
            "decimals",
            f"error in {model.response}",
            breaks="",
        )
    return plot


def _equations(axes: Axes, result: RoundingCost) -> None:
    model = result.raw.fit.model
    ((x_name, x),) = model.covariates.items()
    grid = x.values.across(60)
    points = typical_points(model.solution, {x_name: grid}).frame
    scatter(axes, x.values.floats(), model.solution.fit.y.floats())
    truths = replace(result.raw, points=points).truths
    (exact,) = axes.plot(grid.floats(), list(map(float, truths)), "k", linewidth=3)
    entries = [(exact, "exact")]
    for own, colour, dashes in zip(result.examples, COLOURS, ("--", "-.", "-", ":"), strict=False):
        misses = replace(own, form=replace(own.form, points=points)).misses
        heights = [float(miss.predicted) for miss in misses]
        (line,) = axes.plot(grid.floats(), heights, dashes, color=colour, linewidth=2)
        entries.append((line, plain(name(own))))
    finish(axes, "The fit, and its rounded equations", x_name, model.response)
    legend(axes, entries)


def precision_plot(result: Precision) -> Plot:
    if not result.trials:
        raise InputError("--score has no plot.")
    series = {"storing alone": [trial.storing for trial in result.trials]}
    for index, attempt in enumerate(result.trials[0].attempts):
        series[attempt.method] = [trial.attempts[index].accuracy for trial in result.trials]
    counts = [float(a.digits) for row in series.values() for a in row if a and a.digits is not None]
    top = 5 * (int(max(counts, default=0)) // 5 + 1)

    def height(accuracy: Accuracy | None) -> float:
        if accuracy is None:
            return -0.15 * top
        return 1.15 * top if accuracy.digits is None else float(accuracy.digits)

    with canvas((9, 5.2)) as plot:
        axes, entries = plot.figure.add_subplot(), []
        for k, (label, row) in enumerate(series.items()):
            aside = 0 if result.sweep else (k - 2.5) / 10
            (line,) = axes.plot(
                [place + aside for place in range(len(row))],
                list(map(height, row)),
                color=(GREY, *COLOURS)[k],
                marker=("x", *MARKERS)[k],
                fillstyle="none" if result.sweep else "full",
                linestyle=("-" if k else ":") if result.sweep else "",
            )
            entries.append((line, label))
        ticks = range(0, top + 1, 5 if top > 10 else 1)
        axes.set_yticks([-0.15 * top, *ticks, 1.15 * top], ["no answer", *map(str, ticks), "all"])
        axes.set_xticks(range(len(result.trials)), labels(result), fontsize=10)
        finish(axes, result.fit.model.formula, varied(result), "correct digits", breaks="")
        legend(axes, entries)
    return plot
