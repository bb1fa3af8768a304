"""`plot`: a fit or its diagnostics, as a picture."""

import os
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, Unpack

from exactreg.analyses.checks.box_cox import BoxCox
from exactreg.analyses.kinds import other_kind
from exactreg.analyses.lines import lines
from exactreg.analyses.plots.fits import data_and_fit, decomposition
from exactreg.analyses.plots.partial import added_variable, pairs, partial_residual
from exactreg.analyses.plots.residuals import Residuals, diagnostic_panels
from exactreg.command import command
from exactreg.document.blocks import too_large_to_draw
from exactreg.document.plots import Panel, Picture
from exactreg.document.result import Plot, saved
from exactreg.errors import InputError
from exactreg.models.fit import Fit, Source, uncentred_fit_of
from exactreg.models.other_fit import AnyModelOptions

Kind = Literal[
    "panel",
    "fit",
    "groups",
    "decomposition",
    "lines",
    "residuals",
    "residuals-x",
    "order",
    "histogram",
    "qq",
    "influence",
    "added-variable",
    "partial-residual",
    "pairs",
    "box-cox",
]

_BY_PREDICTOR = {
    "added-variable": added_variable,
    "partial-residual": partial_residual,
    "pairs": pairs,
}


@command
def plot(
    formula: Source = None,
    data: object = None,
    *,
    kind: Annotated[Kind, "what to draw (panel, which has four checks of the residuals)"] = "panel",
    along: Annotated[str | None, "the predictor on the horizontal axis", "COLUMN"] = None,
    guess: Annotated[
        str | None, "a line guessed by eye, to draw with the three lines", "LINE"
    ] = None,
    path: str | os.PathLike[str] | None = None,
    **options: Unpack[AnyModelOptions],
) -> Plot:
    """Draw a fit or its diagnostics. SVG needs no extra; PNG and PDF need matplotlib.

    $ exactreg plot galton -o checks.svg
    $ exactreg plot hurricanes --kind fit -o line.png
    $ exactreg plot melanoma "mortality ~ latitude * ocean" --kind groups -o groups.pdf
    """
    if guess is not None and kind != "lines":
        raise InputError("‹guess› goes with ‹kind lines›.")
    if other := other_kind(formula, data, options):
        if kind not in ("panel", "fit", "groups"):
            raise other.refusal(f"‹kind {kind}›")
        with too_large_to_draw():
            return saved(Plot(other.picture(along)), path)
    fit = uncentred_fit_of(formula, data, options)
    if kind == "groups" and not fit.model.design.factors:
        raise InputError("The model has no factor to group by. Try ‹kind fit›.")
    with too_large_to_draw():
        return saved(Plot(_picture(fit, kind, along, guess)), path)


def _picture(fit: Fit, kind: Kind, along: str | None, guess: str | None) -> Picture:
    match kind:
        case "panel":
            return diagnostic_panels(fit)
        case "fit" | "groups":
            return data_and_fit(fit, along)
        case "decomposition":
            return decomposition(fit, along)
        case "lines":
            return lines(fit, guess=guess).picture()
        case "box-cox":
            return BoxCox(fit.model).picture()
    if kind in _BY_PREDICTOR:
        return _BY_PREDICTOR[kind](fit, along)
    residuals = Residuals(fit)
    panels: dict[str, Callable[[], Panel]] = {
        "residuals": residuals.against_fitted,
        "residuals-x": partial(residuals.against_predictor, along),
        "order": residuals.in_order,
        "histogram": residuals.histogram,
        "qq": residuals.qq,
        "influence": residuals.influence,
    }
    return Picture("the residuals", [panels[kind]()])
