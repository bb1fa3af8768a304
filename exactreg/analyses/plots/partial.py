"""Plots that look at one predictor at a time."""

from collections.abc import Callable

from exactreg.analyses.plots.axes import brief
from exactreg.document.plots import BLUE, RED, Axis, Panel, Picture, Points, Rule
from exactreg.errors import InputError, listing, quoted
from exactreg.models.fit import Fit

MOST_PANELS, MOST_PAIRED = 12, 6


def _columns(fit: Fit, along: str | None, most: int) -> list[int]:
    names = fit.model.design.names
    slopes = [k for k in fit.model.solution.fit.kept if fit.model.design.columns[k].parts]
    chosen = [
        k
        for k in slopes
        if along is None
        or along.casefold() in (names[k].casefold(), names[k].strip("`").casefold())
    ]
    if not slopes:
        raise InputError("This plot needs a predictor.")
    if not chosen:
        raise InputError(
            f"‹along› must be {listing((names[k] for k in slopes), last='or')}, "
            f"not {quoted(str(along))}."
        )
    if len(chosen) > most:
        raise InputError(
            f"This plot has room for {most} predictors. Use fewer, or pick one with ‹along›."
        )
    return chosen


def _each(
    fit: Fit, along: str | None, about: str, panel: Callable[[int, str], tuple[Axis, Axis, Points]]
) -> Picture:
    panels = []
    for k in _columns(fit, along, MOST_PANELS):
        own = fit.coefficients[k]
        x, y, points = panel(k, own.term)
        slope = Rule((0, 0), float(own.estimate), RED, dashes="-", width=2)
        panels.append(
            Panel(f"{own.term}: slope {brief(own.estimate)}", x, y, [points, slope], True)
        )
    return Picture(about, panels, fit.model.formula[:90])


def added_variable(fit: Fit, along: str | None) -> Picture:
    """What the other columns leave of y, against what they leave of one predictor."""
    sums = fit.model.solution.fit

    def panel(k: int, name: str) -> tuple[Axis, Axis, Points]:
        left = sums.column_on(k, [j for j in sums.kept if j != k]).residuals
        y = sums.residuals + left * sums.coefficients[k]
        axes = (Axis(f"{own}, after the others") for own in (name, fit.model.response))
        return next(axes), next(axes), Points(left.floats(), y.floats(), BLUE)

    return _each(fit, along, "each predictor after the others", panel)


def partial_residual(fit: Fit, along: str | None) -> Picture:
    """The residuals with one column's part put back. A bend suggests a transformation."""
    sums = fit.model.solution.fit
    e = sums.residuals.floats()

    def panel(k: int, name: str) -> tuple[Axis, Axis, Points]:
        x, b = sums.columns[k].floats(), float(sums.coefficients[k])
        y = [own + b * at for own, at in zip(e, x, strict=True)]
        return Axis(name), Axis("partial residual"), Points(x, y, BLUE)

    return _each(fit, along, "the partial residuals", panel)


def pairs(fit: Fit, along: str | None = None) -> Picture:
    """The response against each predictor, and each predictor against each later one."""
    sums, names = fit.model.solution.fit, fit.model.design.names
    every = [(fit.model.response, sums.y.floats())]
    every += [(names[k], sums.columns[k].floats()) for k in _columns(fit, along, MOST_PAIRED)]
    panels = [
        Panel(f"{up} and {across}", Axis(across), Axis(up), [Points(x, y, BLUE)])
        for i, (up, y) in enumerate(every)
        for across, x in every[i + 1 :]
    ]
    return Picture("each pair of variables", panels)
