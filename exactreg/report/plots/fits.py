"""The data with what was fitted to them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import cycle
from math import isnan, prod
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactreg.arithmetic.real import Value
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.undefined import Undefined
from exactreg.errors import InputError, listing
from exactreg.formula.tree import label, names_in
from exactreg.model.estimate import Estimate
from exactreg.model.fit import Fit, require_line
from exactreg.model.groups import cells, group_row
from exactreg.model.points import typical_points
from exactreg.model.prediction import individual
from exactreg.model.three_lines import compare_lines
from exactreg.report.display import percent
from exactreg.report.plots.axes import Horizontal, horizontal, response_label
from exactreg.report.plots.canvas import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    MARKERS,
    ORANGE,
    RED,
    finish,
    legend,
    place,
    scatter,
)

STEPS = 80  # along a curve
MOST_GROUPS = 12


def _short(value: Value) -> str:
    return "undefined" if isinstance(value, Undefined) else Rounding(4).text(value)


def _curve(
    fit: Fit, x: Horizontal, levels: Mapping[str, str], rows: Sequence[int]
) -> tuple[list[float], list[Estimate]]:
    """The mean response along x over the span of these rows, with other predictors typical."""
    model, solution = fit.model, fit.model.solution
    if x.levels:
        centre = typical_points(solution)
        each = (group_row(solution, {**levels, x.name: level}, centre) for level in x.levels)
        return list(range(len(x.levels))), [solution.estimate("", row) for row in each]
    grid = model.covariates[x.name].values.at(rows).across(STEPS)
    at = typical_points(solution, {x.name: grid})
    steps = {f: at.factor(model.design.variables[f]).labels for f in _made_from(fit, x)}
    each = (
        group_row(solution, {**levels, **{f: own[i] for f, own in steps.items()}}, at, i)
        for i in range(len(grid))
    )
    return grid.floats(), [solution.estimate("", row) for row in each]


def _made_from(fit: Fit, x: Horizontal) -> list[str]:
    """The factors that change along x, such as I(x > 3)."""
    design = fit.model.design
    uses = {f: [name.name for name in names_in(design.variables[f])] for f in design.factors}
    return [factor for factor in design.factors if factor == x.name or x.name in uses[factor]]


def _band(
    axes: Axes, x: Horizontal, at: list[float], estimates: list[Estimate], **style: Any
) -> Any:
    lower, upper = [place(e.lower) for e in estimates], [place(e.upper) for e in estimates]
    if all(map(isnan, lower)):
        return None
    if x.levels:
        return axes.vlines(at, lower, upper, linewidth=14, **style)
    return axes.fill_between(at, lower, upper, linewidth=0, **style)


def _mean(axes: Axes, x: Horizontal, at: list[float], means: list[Estimate], **style: Any) -> Any:
    look: Any = {"marker": "_", "markersize": 24, "markeredgewidth": 3} if x.levels else {}
    return axes.plot(
        at, [place(m.estimate) for m in means], linewidth=2.2, zorder=4, **look | style
    )[0]


def data_and_fit(axes: Axes, fit: Fit, along: str | None, by_group: bool) -> None:
    model = fit.model
    x = horizontal(model, along)
    if by_group and not model.design.factors:
        raise InputError("The model has no factor to group by. Try --kind fit.")
    factors = [f for f in model.design.factors if f not in _made_from(fit, x)]
    groups = cells(model.design, factors) if _few(fit, factors) else {}
    if len(groups) > 1:
        _each_group(axes, fit, x, groups)
    else:
        _both_bands(axes, fit, x)
    held = [name for name in model.covariates if name != x.name]
    remarks = (
        [f"{listing(held, most=3)} at the mean for the fit, but not for the points"] if held else []
    )
    remarks += [f"averaged over {listing(factors)}"] if factors and not groups else []
    remarks += [f"weighted by {label(weights)}"] if (weights := model.sample.weights) else []
    title = "; ".join([model.formula if len(model.formula) < 100 else "The fit", *remarks])
    finish(axes, title, x.label, response_label(model), x.mark_levels(axes))


def _few(fit: Fit, factors: Sequence[str]) -> bool:
    return prod(len(fit.model.design.factors[factor]) for factor in factors) <= MOST_GROUPS


def _both_bands(axes: Axes, fit: Fit, x: Horizontal) -> None:
    model, level = fit.model, percent(fit.model.inference.level)
    scatter(axes, x.jittered(), model.solution.fit.y.floats())
    at, means = _curve(fit, x, {}, range(fit.n))
    entries = [(_mean(axes, x, at, means, color=BLUE, linestyle="" if x.levels else "-"), "fit")]
    entries.append((_band(axes, x, at, means, color=BLUE, alpha=0.3), f"{level} for the mean"))
    if not model.is_robust and model.sample.weights is None:
        new = [individual(model.solution, mean, Fraction(1)) for mean in means]
        entries.append(
            (_band(axes, x, at, new, color=BLUE, alpha=0.1), f"{level} for one individual")
        )
    legend(axes, [entry for entry in entries if entry[0]])


def _each_group(
    axes: Axes, fit: Fit, x: Horizontal, groups: Mapping[str, Mapping[str, str]]
) -> None:
    model = fit.model
    factors = list(next(iter(groups.values())))
    labels = [model.evaluator(0).factor(model.design.variables[f]).labels for f in factors]
    names = list(map(", ".join, zip(*labels, strict=True)))
    xs, ys = x.jittered(0.3 / len(groups)), model.solution.fit.y.floats()
    entries = []
    looks = zip(groups, cycle(COLOURS), cycle(MARKERS), strict=False)
    for number, (name, colour, marker) in enumerate(looks):
        if rows := [i for i, own in enumerate(names) if own == name]:
            aside = 0.5 * (number - (len(groups) - 1) / 2) / len(groups) if x.levels else 0
            at, means = _curve(fit, x, groups[name], rows)
            at = [position + aside for position in at]
            own_x, own_y = [xs[i] + aside for i in rows], [ys[i] for i in rows]
            points = scatter(axes, own_x, own_y, color=colour, marker=marker)
            _band(axes, x, at, means, color=colour, alpha=0.18)
            _mean(axes, x, at, means, color=colour)
            entries.append((points, name))
    level = percent(model.inference.level)
    legend(axes, entries, f"{', '.join(factors)} (shaded: {level} for the mean)")


def decomposition(figure: Figure, fit: Fit, along: str | None) -> None:
    """Three panels whose squared segments add up: SST = SSR + SSE."""
    model, solution = fit.model, fit.model.solution
    y, fitted = solution.fit.y.floats(), solution.fit.fitted.floats()
    centre = [float(solution.ybar) if model.terms.intercept else 0.0] * fit.n
    x = Horizontal("", response_label(model, "fitted "), fitted)
    if len(model.predictors) == 1 or along:
        x = horizontal(model, along)
    xs = x.jittered(0.7)
    order = sorted(range(fit.n), key=xs.__getitem__)
    w = "weighted " if model.sample.weights else ""
    parts = (
        (f"Total: {w}SST = {_short(fit.sst)}", centre, y, GREEN),
        (f"Explained: {w}SSR = {_short(fit.ssr)}", centre, fitted, BLUE),
        (f"Residual: {w}SSE = {_short(fit.sse)}", fitted, y, RED),
    )
    for axes, (title, start, end, colour) in zip(
        figure.subplots(1, 3, sharey=True), parts, strict=True
    ):
        axes.vlines(xs, start, end, color=colour, linewidth=2 if fit.n <= 60 else 0.6)
        mean = axes.axhline(centre[0], color=GREY, linestyle="--", linewidth=1)
        line = axes.plot(
            [xs[i] for i in order], [fitted[i] for i in order], color="black", linewidth=1.2
        )
        scatter(axes, xs, y)
        finish(axes, title, x.label, response_label(model) * (colour == GREEN), x.mark_levels(axes))
    legend(axes, [(mean, "mean" if model.terms.intercept else "zero"), (line[0], "fit")])


def three_lines(axes: Axes, fit: Fit, guess: str | None) -> None:
    result, x = compare_lines(fit, require_line(fit), guess), fit.coefficients[1].term
    sums = fit.model.solution.fit
    scatter(axes, sums.columns[1].floats(), sums.y.floats())
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    means = (place(result.line.xbar), place(result.line.ybar))
    entries = []
    for name, slope, colour, dashes in (
        ("y on x", result.y_on_x, BLUE, "-"),
        ("major axis", result.major_axis, GREEN, "-."),
        ("x on y", result.x_on_y_as_drawn, RED, "--"),
    ):
        if not isinstance(slope, Undefined):
            drawn = axes.axline(
                means, slope=place(slope), color=colour, linestyle=dashes, linewidth=2.2
            )
            entries.append((drawn, f"{name}: slope {_short(slope)}"))
    if own := result.guess:
        through = (means[0], means[1] + place(own.height_error))
        drawn = axes.axline(
            through, slope=place(own.slope), color=ORANGE, linestyle=":", linewidth=2.5
        )
        entries.append((drawn, f"guess: slope {_short(own.slope)}"))
    centre = axes.plot(*means, "o", color="white", markeredgecolor="black", markersize=9, zorder=5)
    legend(axes, [*entries, (centre[0], "the means")])
    across = horizontal(fit.model, None).label if x.strip("`") in fit.model.predictors else x
    finish(axes, "Three lines through the means", across, response_label(fit.model))
