"""Plots of the residuals, which show whether a model's assumptions hold."""

from collections.abc import Sequence
from math import isnan, nan, sqrt
from statistics import NormalDist

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from exactreg.errors import InputError
from exactreg.model.fit import Fit
from exactreg.model.residuals import plotting_positions, squared_standardized
from exactreg.report.formats.plain import printable
from exactreg.report.notes import rows_named
from exactreg.report.plots.axes import horizontal, response_label, response_unit
from exactreg.report.plots.canvas import BLUE, GREY, RED, finish, place, scatter

LABELLED = 3  # the most extreme rows carry their numbers


class _Residuals:
    def __init__(self, fit: Fit) -> None:
        self.fit, self.rows = fit, fit.rows
        solution = fit.model.solution
        weights = solution.fit.weights
        self.fitted, self.leverage = solution.fit.fitted.floats(), solution.fit.leverages.floats()
        self.values = solution.fit.residuals.floats()
        unit = response_unit(fit.model)
        self.label = f"residual ({unit})" if unit else "residual"
        if weights is not None:
            self.values = [e * sqrt(w) for e, w in zip(self.values, weights.floats(), strict=True)]
            self.label = "weighted residual"
        tops, bottoms = squared_standardized(solution)
        self.standardized = [
            (-1 if e < 0 else 1) * sqrt(top * bottoms.denominator / (bottom * tops.denominator))
            if bottom
            else nan
            for e, top, bottom in zip(self.values, tops.numerators, bottoms.numerators, strict=True)
        ]

    def _number(
        self, axes: Axes, x: Sequence[float], y: Sequence[float], size: Sequence[float]
    ) -> None:
        known = [i for i, value in enumerate(size) if not isnan(value) and value]
        seen = set()
        for i in sorted(known, key=lambda i: -abs(size[i]))[:LABELLED]:
            if (x[i], y[i]) not in seen:
                seen.add((x[i], y[i]))
                axes.annotate(
                    str(self.rows[i]), (x[i], y[i]), (5, 3), textcoords="offset points", size=10
                )

    def against(self, axes: Axes, x: Sequence[float]) -> None:
        axes.axhline(0, color=GREY, linestyle="--", linewidth=1)
        scatter(axes, x, self.values, color=BLUE)
        self._number(axes, x, self.values, self.values)
        axes.margins(0.07)

    def against_fitted(self, axes: Axes) -> None:
        self.against(axes, self.fitted)
        finish(
            axes,
            "Residuals against fitted values",
            response_label(self.fit.model, "fitted "),
            self.label,
        )

    def against_predictor(self, axes: Axes, along: str | None) -> None:
        x = horizontal(self.fit.model, along)
        self.against(axes, x.jittered())
        finish(axes, f"Residuals against {x.name}", x.label, self.label, x.mark_levels(axes))

    def in_order(self, axes: Axes) -> None:
        if len(self.rows) <= 200:
            axes.plot(self.rows, self.values, color=BLUE, linewidth=0.8, alpha=0.6)
        self.against(axes, self.rows)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        finish(axes, "Residuals in row order", "row", self.label, "y")

    def histogram(self, axes: Axes) -> None:
        bins = min(40, max(5, round(2 * len(self.values) ** (1 / 3))))
        edges = list(axes.hist(self.values, bins, color=BLUE, alpha=0.6, edgecolor="white")[1])
        if (s := place(self.fit.s)) > 0:
            area, curve = len(self.values) * (edges[1] - edges[0]), NormalDist(0, s)
            grid = [s * (i - 64) / 20 for i in range(129)]
            axes.plot(grid, [area * curve.pdf(x) for x in grid], color=RED, linewidth=2)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        finish(axes, "Residuals, with the normal curve of SD s", self.label, "rows")

    def qq(self, axes: Axes) -> None:
        known = [i for i, value in enumerate(self.standardized) if not isnan(value)]
        expected = [nan] * len(self.rows)
        ranked = sorted(known, key=self.standardized.__getitem__)
        for i, position in zip(ranked, plotting_positions(len(known)), strict=True):
            expected[i] = NormalDist().inv_cdf(float(position))
        axes.axline((0, 0), slope=1, color=GREY, linestyle="--", linewidth=1)
        scatter(axes, expected, self.standardized, color=BLUE)
        self._number(axes, expected, self.standardized, self.standardized)
        axes.margins(0.07)
        finish(axes, "Normal Q-Q", "normal quantile", "standardized residual")

    def influence(self, axes: Axes) -> None:
        h, r, p = self.leverage, self.standardized, self.fit.rank
        axes.axhline(0, color=GREY, linestyle="--", linewidth=1)
        scatter(axes, h, r, color=BLUE)
        self._number(
            axes, h, r, [a * a * b / (1 - b) if b < 1 else nan for a, b in zip(r, h, strict=True)]
        )
        shown = [(abs(a), b) for a, b in zip(r, h, strict=True) if not isnan(a)] or [(1, 1)]
        top, right = (
            1.25 * max(a for a, _ in shown) or 1,
            min(1, 1.15 * max(b for _, b in shown)) or 1,
        )
        axes.set(xlim=(0, right), ylim=(-top, top))
        grid = [right * i / 200 for i in range(1, 201)]
        lines = []
        for cook, name, dashes in ((4 / len(h), "4/n", ":"), (1, "1", "--")):
            curve = [sqrt(cook * p * (1 - x) / x) for x in grid]
            if min(curve) < top:
                lines += axes.plot(grid, curve, dashes, color=RED, label=f"Cook's D = {name}")
                axes.plot(grid, [-y for y in curve], dashes, color=RED)
        if lines:
            axes.legend(handles=lines, fontsize=9, frameon=True, edgecolor="none")
        alone = [row for row, value in zip(self.rows, h, strict=True) if value == 1]
        remark = f" ({rows_named(alone)}, of leverage 1, not shown)" if alone else ""
        finish(axes, f"Leverage and influence{remark}", "leverage", "standardized residual")


def _residuals(fit: Fit) -> _Residuals:
    if fit.sse == 0:
        raise InputError("Every residual is 0, so there is nothing to check. Try --kind fit.")
    return _Residuals(fit)


def single(axes: Axes, fit: Fit, kind: str, along: str | None) -> None:
    residuals = _residuals(fit)
    if kind == "residuals-x":
        residuals.against_predictor(axes, along)
    else:
        named = {"residuals": "against_fitted", "order": "in_order"}
        getattr(residuals, named.get(kind, kind))(axes)


def panel(figure: Figure, fit: Fit) -> None:
    residuals = _residuals(fit)
    plots = (residuals.against_fitted, residuals.qq, residuals.histogram, residuals.influence)
    for draw, axes in zip(plots, figure.subplots(2, 2).flat, strict=True):
        draw(axes)
    figure.suptitle(printable(fit.model.formula[:90]))
