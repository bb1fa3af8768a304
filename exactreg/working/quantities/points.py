"""Quantities at a new point, and at single rows of the data."""

from collections.abc import Iterator

from exactreg.arithmetic.interval import NOT_NEGATIVE
from exactreg.working.quantities.coefficients import limits
from exactreg.working.quantities.sums import ROOT_LEFT_OUT
from exactreg.working.quantity import SHARE, Layout, Quantity, Slip, when

OF_Y = (1, 0)
_NO_LEVERAGE = "leaves out the term for the point's distance from the centre"


def coordinate(layout: Layout, j: int) -> str:
    return "x0" if layout.line else f"x0_{j}"


def _linear(layout: Layout, at: list[str]) -> str:
    return " + ".join(
        [*when(layout.intercept, "b0"), *(f"b{j} * {x}" for j, x in enumerate(at, 1))]
    )


def declare(layout: Layout) -> Iterator[Quantity]:
    at = [coordinate(layout, j) for j in range(1, layout.slopes + 1)]
    for j, name in enumerate(at, 1):
        symbol = "x_0" if layout.line else f"x_{j}"
        yield Quantity(name, symbol, "where to predict", unit=(0, 1), is_setting=True)
    distance = "1 / n + (x0 - xbar)^2 / Sxx"
    yield Quantity(
        "fit",
        "yhat",
        "the prediction at the point",
        by=[*when(bool(at), _linear(layout, at)), *when(layout.line, "ybar + b1 * (x0 - xbar)")],
        also=["(mean_lower + mean_upper) / 2", "(new_lower + new_upper) / 2"],
        unit=OF_Y,
    )
    yield Quantity(
        "h0",
        "h_0",
        "the leverage of the point",
        by=when(layout.line, distance),
        range=NOT_NEGATIVE,
        is_minor=True,
    )
    yield Quantity(
        "se_mean",
        "se_mean",
        "the standard error of the mean response there",
        by=["s * sqrt(h0)", "sqrt(MSE * h0)", *when(layout.line, f"s * sqrt({distance})")],
        also=when(layout.line, "sqrt(MSE / n + (x0 - xbar)^2 * se_b1^2)"),
        slips=[
            Slip("one-added", "s * sqrt(1 + h0)", 'has the "1 +" that only an individual needs'),
            Slip("leverage-left-out", "s * sqrt(1 / n)", _NO_LEVERAGE),
            Slip("root-left-out", "MSE * h0", ROOT_LEFT_OUT),
        ],
        range=NOT_NEGATIVE,
        unit=OF_Y,
    )
    yield Quantity(
        "se_new",
        "se_new",
        "the standard error for one new individual there",
        by=["s * sqrt(1 + h0)", "sqrt(MSE * (1 + h0))", "sqrt(MSE + se_mean^2)"],
        slips=[
            Slip(
                "one-left-out",
                "s * sqrt(h0)",
                'leaves out the "1 +" for the individual\'s own scatter',
            ),
            Slip("leverage-left-out", "s * sqrt(1 + 1 / n)", _NO_LEVERAGE),
            Slip(
                "leverage-left-out", "s", "is s alone, with no allowance for doubt about the line"
            ),
            Slip("root-left-out", "MSE * (1 + h0)", ROOT_LEFT_OUT),
        ],
        range=NOT_NEGATIVE,
        unit=OF_Y,
    )
    for_new = Slip("one-added", "se_new", "is the interval for an individual, not for the mean")
    for_mean = Slip(
        "one-left-out", "se_mean", "is the interval for the mean, not for an individual"
    )
    yield from limits("fit", "se_mean", "mean_{}", "the mean response", OF_Y, for_new)
    yield from limits("fit", "se_new", "new_{}", "one new individual", OF_Y, for_mean)


def declare_rows(layout: Layout) -> Iterator[Quantity]:
    for i in layout.rows:
        xs = [f"x{j}[{i}]" for j in range(1, layout.slopes + 1)]
        x, y, fitted = f"`x1[{i}]`", f"`y[{i}]`", f"`fitted[{i}]`"
        for name in (*xs, f"y[{i}]"):
            symbol = f"x_{i}" if layout.line and name in xs else name.replace("[", "_")[:-1]
            yield Quantity(name, symbol, f"a value in row {i}", is_setting=True, is_minor=True)
        yield Quantity(
            f"fitted[{i}]",
            f"yhat_{i}",
            f"the fitted value of row {i}",
            by=[
                _linear(layout, [f"`{x}`" for x in xs]),
                *when(layout.line, f"ybar + b1 * ({x} - xbar)"),
            ],
            unit=OF_Y,
        )
        yield Quantity(
            f"residual[{i}]",
            f"e_{i}",
            f"the residual of row {i}",
            by=[f"{y} - {fitted}"],
            slips=[
                Slip(
                    "residual-reversed",
                    f"{fitted} - {y}",
                    "is fitted less observed, not observed less fitted",
                )
            ],
            unit=OF_Y,
        )
        yield Quantity(
            f"leverage[{i}]",
            f"h_{i}",
            f"the leverage of row {i}",
            by=when(layout.line, f"1 / n + ({x} - xbar)^2 / Sxx"),
            slips=when(
                layout.line, Slip("one-over-n-left-out", f"({x} - xbar)^2 / Sxx", "leaves out 1/n")
            ),
            range=SHARE,
        )
