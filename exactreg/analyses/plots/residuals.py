"""Plots of the residuals, which show whether a model's assumptions hold."""

from math import isnan, nan, sqrt
from statistics import NormalDist

from exactreg.analyses.notes import rows_named
from exactreg.analyses.plots.axes import horizontal, response_label, response_unit
from exactreg.document.plots import (
    BLUE,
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
    Tag,
    histogram,
)
from exactreg.errors import InputError
from exactreg.models.fit import Fit
from exactreg.models.residuals import plotting_positions

LABELLED = 3  # the most extreme rows carry their names
_ZERO = Rule((0, 0), 0)


class Residuals:
    def __init__(self, fit: Fit) -> None:
        if fit.sse == 0:
            raise InputError("Every residual is 0, so there is nothing to check. Try ‹kind fit›.")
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
        s, rooms = float(fit.s), (1 - solution.fit.leverages).floats()
        pairs = zip(self.values, rooms, strict=True)
        self.standardized = [e / (s * sqrt(room)) if room and s else nan for e, room in pairs]

    def _points(self, x: Floats, y: Floats, size: Floats) -> list[Mark]:
        known = [i for i, value in enumerate(size) if not isnan(value) and value]
        largest = sorted(known, key=lambda i: -abs(size[i]))[:LABELLED]
        tags = {(x[i], y[i]): self.fit.model.row_name(self.rows[i]) for i in reversed(largest)}
        return [Points(x, y, BLUE), *(Tag(*own) for own in reversed(tags.items()))]

    def _against(self, title: str, axis: Axis, x: Floats, *marks: Mark) -> Panel:
        return Panel(
            title,
            axis,
            Axis(self.label),
            [_ZERO, *marks, *self._points(x, self.values, self.values)],
        )

    def against_fitted(self) -> Panel:
        axis = Axis(response_label(self.fit.model, "fitted "))
        return self._against("Residuals against fitted values", axis, self.fitted)

    def against_predictor(self, along: str | None) -> Panel:
        x = horizontal(self.fit.model, along)
        return self._against(f"Residuals against {x.name}", x.axis, x.jittered())

    def in_order(self) -> Panel:
        joined = [Curve(self.rows, self.values, width=0.8)] * (len(self.rows) <= 200)
        return self._against(
            "Residuals in row order", Axis("row", "whole", marks_break=False), self.rows, *joined
        )

    def histogram(self) -> Panel:
        x, heights, width = histogram(
            self.values, min(40, max(5, round(2 * len(self.values) ** (1 / 3))))
        )
        marks: list[Mark] = [
            Band(x, [0] * len(x), heights, opacity=0.5),
            Curve(x, heights, width=1),
        ]
        if (s := float(self.fit.s)) > 0:
            grid, curve = [s * (i - 64) / 20 for i in range(129)], NormalDist(0, s)
            marks.append(Curve(grid, [len(self.values) * width * curve.pdf(e) for e in grid], RED))
        counts = Axis("rows", "whole", limits=(0, None))
        return Panel("Residuals, with the normal curve of SD s", Axis(self.label), counts, marks)

    def qq(self) -> Panel:
        r, expected = self.standardized, [nan] * len(self.rows)
        ranked = sorted((i for i, value in enumerate(r) if not isnan(value)), key=r.__getitem__)
        for i, position in zip(ranked, plotting_positions(len(ranked)), strict=True):
            expected[i] = NormalDist().inv_cdf(float(position))
        marks = [Rule((0, 0), 1), *self._points(expected, r, r)]
        return Panel("Normal Q-Q", Axis("normal quantile"), Axis("standardized residual"), marks)

    def influence(self) -> Panel:
        h, r, p = self.leverage, self.standardized, self.fit.rank
        cooks = [a * a * b / (1 - b) if b < 1 else nan for a, b in zip(r, h, strict=True)]
        marks = [_ZERO, *self._points(h, r, cooks)]
        shown = [(abs(a), b) for a, b in zip(r, h, strict=True) if not isnan(a)] or [(1, 1)]
        top, right = (
            1.25 * max(a for a, _ in shown) or 1,
            min(1, 1.15 * max(b for _, b in shown)) or 1,
        )
        grid = [right * i / 200 for i in range(1, 201)]
        for cook, name, dashes in ((4 / len(h), "4/n", ":"), (1, "1", "--")):
            curve = [sqrt(cook * p * (1 - x) / x) for x in grid]
            if min(curve) < top:
                both = [*curve, nan, *(-y for y in curve)]
                marks.append(
                    Curve([*grid, nan, *grid], both, RED, f"Cook's D = {name}", dashes, 1.5)
                )
        alone = [row for row, value in zip(self.rows, h, strict=True) if value == 1]
        remark = f" ({rows_named(alone)}, of leverage 1, not shown)" if alone else ""
        axes = (
            Axis("leverage", limits=(0, right)),
            Axis("standardized residual", limits=(-top, top)),
        )
        return Panel(f"Leverage and influence{remark}", *axes, marks)


def diagnostic_panels(fit: Fit) -> Picture:
    residuals = Residuals(fit)
    panels = [
        residuals.against_fitted(),
        residuals.qq(),
        residuals.histogram(),
        residuals.influence(),
    ]
    return Picture("four checks of the residuals", panels, fit.model.formula[:90])
