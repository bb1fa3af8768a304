"""Plots. Everything drawn is computed exactly first, and turned into floats only to be placed."""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from exactreg.commands import fit
from exactreg.errors import InputError, missing_extra, require_choice
from exactreg.model.fit import Fit
from exactreg.report.figures import KINDS

if TYPE_CHECKING:
    from exactreg.report.plots.canvas import Plot


def require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise missing_extra("Plotting", "matplotlib", "plot")


def drawn_by(
    module: str, function: str, result: object, path: str | os.PathLike[str] | None
) -> "Plot":
    """For a result that draws itself, with a function in one of the modules here."""
    require_matplotlib()
    drawn: Plot = getattr(import_module(f"{__name__}.{module}"), function)(result)
    if path is not None:
        drawn.save(path)
    return drawn


def plot(
    formula: str | Fit | None = None,
    data: object = None,
    *,
    kind: str = "panel",
    path: str | os.PathLike[str] | None = None,
    along: str | None = None,
    guess: str | None = None,
    **options: Any,
) -> "Plot":
    """Draw a model, or a fit already made, and save it to `path` if that is given.

    `along` names the predictor on the horizontal axis. Other options are those of `fit`.
    The result shows itself in Jupyter, and its `figure` is matplotlib's.
    """
    require_matplotlib()
    if isinstance(formula, Fit) and (data is not None or options):
        raise InputError("A fit has its own data and options. To save its plot, give path=.")
    result = formula if isinstance(formula, Fit) else fit(formula, data, **options)
    drawn = draw(result.uncentred or result, kind, along, guess)
    if path is not None:
        drawn.save(path)
    return drawn


def draw(result: Fit, kind: str, along: str | None = None, guess: str | None = None) -> "Plot":
    require_choice("--kind", kind, KINDS)
    if guess is not None and kind != "lines":
        raise InputError("--guess goes with --kind lines.")
    require_matplotlib()
    from exactreg.report.plots import fits, residuals
    from exactreg.report.plots.canvas import canvas

    size = {"panel": (10, 7.6), "decomposition": (12, 4.6)}.get(kind, (7.5, 5))
    with canvas(size) as drawn:
        figure = drawn.figure
        if kind == "panel":
            residuals.panel(figure, result)
        elif kind == "decomposition":
            fits.decomposition(figure, result, along)
        elif kind == "lines":
            fits.three_lines(figure.subplots(), result, guess)
        elif kind in ("fit", "groups"):
            fits.data_and_fit(figure.subplots(), result, along, by_group=kind == "groups")
        else:
            residuals.single(figure.subplots(), result, kind, along)
    return drawn
