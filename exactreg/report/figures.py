"""The kinds of plot, and how a document asks for one without loading matplotlib."""

import os

from exactreg.errors import InputError
from exactreg.model.fit import Fit
from exactreg.report.document import Figure

KINDS = {
    "panel": "four diagnostic plots",
    "fit": "the data, the fit and both bands",
    "groups": "a line or a mean for each group",
    "decomposition": "the total, explained and residual deviations",
    "lines": "y on x, x on y and the major axis",
    "residuals": "residuals against fitted values",
    "residuals-x": "residuals against a predictor",
    "order": "residuals in row order",
    "histogram": "a histogram of the residuals",
    "qq": "a normal Q-Q plot of the residuals",
    "influence": "residuals against leverage, with Cook's distance",
}


def image_format(path: str | os.PathLike[str]) -> str:
    extension = os.path.splitext(path)[1].lower()
    if extension not in (".png", ".svg", ".pdf"):
        raise InputError(f"Cannot tell an image format from {path}. End it in .png, .svg or .pdf.")
    return extension[1:]


def figure(fit: Fit, kind: str, guess: str | None = None) -> Figure:
    def png() -> bytes:
        from exactreg.report.plots import draw

        return draw(fit, kind, guess=guess).image("png")

    return Figure(f"A plot of {KINDS[kind]}", png)
