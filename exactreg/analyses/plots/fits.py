"""The data with what was fitted to them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import cycle
from math import isnan, nan, prod
from typing import NamedTuple

from exactreg.analyses.plots.axes import Horizontal, brief, horizontal, response_label
from exactreg.document.display import percent
from exactreg.document.plots import (
    BLACK,
    BLUE,
    COLOURS,
    GREEN,
    MARKERS,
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
)
from exactreg.errors import listing
from exactreg.formula.tree import label, names_in
from exactreg.models.fit import Fit
from exactreg.models.model import Combination, Model
from exactreg.models.points import group_row, level_combinations, typical_points
from exactreg.models.prediction import individual

STEPS = 80  # along a curve
MOST_GROUPS = 12


class Heights(NamedTuple):
    estimate: float
    lower: float
    upper: float


class View(NamedTuple):
    """What is to be drawn of a fit of any kind: y, and what it expects at a row of X."""

    model: Model
    y: Floats
    mean: Callable[[Combination], Heights]
    individual: Callable[[Combination], Heights] | None = None


def data_and_fit(fit: Fit, along: str | None = None) -> Picture:
    model, solution = fit.model, fit.model.solution

    def heights(row: Combination, is_new: bool = False) -> Heights:
        own = solution.estimate("", row)
        own = individual(solution, own, Fraction(1)) if is_new else own
        return Heights(float(own.estimate), float(own.lower), float(own.upper))

    has_individuals = not model.is_robust and model.sample.weights is None
    new = partial(heights, is_new=True) if has_individuals else None
    return picture_of(View(model, solution.fit.y.floats(), heights, new), along)


def picture_of(fit: View, along: str | None) -> Picture:
    model = fit.model
    x = horizontal(model, along)
    factors = [name for name in model.design.factors if name not in _made_from(fit, x)]
    count = prod(len(model.design.factors[factor]) for factor in factors)
    held = [name for name in model.covariates if name != x.name]
    remarks = [model.formula if len(model.formula) < 100 else "The fit"]
    remarks += [f"{listing(held, most=3)} at the mean for the fit, but not for the points"] * bool(
        held
    )
    remarks += [f"averaged over {listing(factors)}"] * (count > MOST_GROUPS)
    remarks += [f"weighted by {label(weights)}"] if (weights := model.sample.weights) else []
    by_group, level = 1 < count <= MOST_GROUPS, percent(model.inference.level)
    marks = _each_group(fit, x, factors) if by_group else _both_bands(fit, x, level)
    panel = Panel("; ".join(remarks), x.axis, Axis(response_label(model)), list(marks))
    key = f"{', '.join(factors)} (shaded: {level} for the mean)" * by_group
    return Picture("the data, the fit and its intervals", [panel], legend_title=key)


def _both_bands(fit: View, x: Horizontal, level: str) -> Iterator[Mark]:
    at, rows = _curve(fit, x, {}, range(len(fit.y)))
    means = list(map(fit.mean, rows))
    if fit.individual:
        new = list(map(fit.individual, rows))
        yield from _band(x, at, new, BLUE, 0.1, f"{level} for one individual")
    yield from _band(x, at, means, BLUE, 0.3, f"{level} for the mean")
    yield Points(x.jittered(), fit.y)
    heights = [mean.estimate for mean in means]
    if x.levels:  # a short bar at each level, with gaps between
        at = [place + side for place in at for side in (-0.2, 0.2, nan)]
        heights = [height for height in heights for _ in range(3)]
    yield Curve(at, heights, BLUE, "fit")


def _each_group(fit: View, x: Horizontal, factors: Sequence[str]) -> Iterator[Mark]:
    model = fit.model
    groups = level_combinations(model.design, factors)
    labels = [model.evaluator(0).factor(model.design.variables[f]).labels for f in factors]
    names = list(map(", ".join, zip(*labels, strict=True)))
    xs, ys = x.jittered(0.3 / len(groups)), fit.y
    looks = zip(groups, cycle(COLOURS), cycle(MARKERS), strict=False)
    for number, (name, colour, marker) in enumerate(looks):
        if rows := [i for i, group in enumerate(names) if group == name]:
            aside = 0.5 * (number - (len(groups) - 1) / 2) / len(groups) if x.levels else 0
            at, design = _curve(fit, x, groups[name], rows)
            at, means = [position + aside for position in at], list(map(fit.mean, design))
            yield from _band(x, at, means, colour, 0.18)
            yield Points([xs[i] + aside for i in rows], [ys[i] for i in rows], colour, name, marker)
            yield Curve(at, [mean.estimate for mean in means], colour)


def _band(
    x: Horizontal,
    at: Floats,
    estimates: Sequence[Heights],
    colour: str,
    opacity: float,
    name: str = "",
) -> Iterator[Mark]:
    lower, upper = [e.lower for e in estimates], [e.upper for e in estimates]
    if not all(map(isnan, lower)):
        yield (
            Sticks(at, lower, upper, colour, name, 18, opacity)
            if x.levels
            else Band(at, lower, upper, colour, name, opacity)
        )


def _curve(
    fit: View, x: Horizontal, levels: Mapping[str, str], rows: Sequence[int]
) -> tuple[list[float], list[Combination]]:
    """The rows of X along x over the span of these rows, with other predictors typical."""
    model, solution = fit.model, fit.model.solution
    if x.levels:
        centre = typical_points(solution)
        each = (group_row(solution, {**levels, x.name: level}, centre) for level in x.levels)
        return list(range(len(x.levels))), list(each)
    grid = model.covariates[x.name].values.at(rows).across(STEPS)
    at = typical_points(solution, {x.name: grid})
    steps = {f: at.factor(model.design.variables[f]).labels for f in _made_from(fit, x)}
    each = (
        group_row(solution, {**levels, **{f: own[i] for f, own in steps.items()}}, at, i)
        for i in range(len(grid))
    )
    return grid.floats(), list(each)


def _made_from(fit: View, x: Horizontal) -> list[str]:
    """The factors that change along x, such as I(x > 3)."""
    design = fit.model.design
    uses = {f: [name.name for name in names_in(design.variables[f])] for f in design.factors}
    return [factor for factor in design.factors if factor == x.name or x.name in uses[factor]]


def decomposition(fit: Fit, along: str | None = None) -> Picture:
    """Three panels whose squared segments add up: SST = SSR + SSE."""
    model, solution = fit.model, fit.model.solution
    y, fitted = solution.fit.y.floats(), solution.fit.fitted.floats()
    centre = [float(solution.ybar) if model.terms.intercept else 0.0] * fit.n
    x = Horizontal("", response_label(model, "fitted "), fitted)
    if len(model.predictors) == 1 or along:
        x = horizontal(model, along)
    xs = x.jittered(0.7)
    order = sorted(range(fit.n), key=xs.__getitem__)
    shared: list[Mark] = [
        Rule((0, centre[0]), 0, label="mean" if model.terms.intercept else "zero"),
        Curve([xs[i] for i in order], [fitted[i] for i in order], BLACK, "fit", width=1.5),
        Points(xs, y),
    ]
    w, width = "weighted " if model.sample.weights else "", 2.5 if fit.n <= 60 else 0.8
    parts = {
        f"Total: {w}SST = {brief(fit.sst)}": Sticks(xs, centre, y, GREEN, width=width),
        f"Explained: {w}SSR = {brief(fit.ssr)}": Sticks(xs, centre, fitted, BLUE, width=width),
        f"Residual: {w}SSE = {brief(fit.sse)}": Sticks(xs, fitted, y, RED, width=width),
    }
    panels = [
        Panel(title, x.axis, Axis(response_label(model)), [sticks, *shared])
        for title, sticks in parts.items()
    ]
    return Picture("the total, explained and residual deviations", panels, shares="y")
