"""Quantities that belong to one topic of a course, and join the graph only for that topic."""

from collections.abc import Iterator

from exactreg.arithmetic.interval import NOT_NEGATIVE
from exactreg.working.quantities.anova import f_critical
from exactreg.working.quantity import AT_LEAST_ONE, Layout, Quantity, Slip


def declare(layout: Layout) -> Iterator[Quantity]:
    if layout.topic:
        yield from _TOPICS[layout.topic](layout)


def _setting(name: str, meaning: str) -> Quantity:
    return Quantity(name, name, meaning, is_setting=True)


def _units(_layout: Layout) -> Iterator[Quantity]:
    for v in "xy":
        yield _setting(f"{v}_scale", f"what {v} is multiplied by in its new unit")
        yield _setting(f"{v}_offset", f"what is then added to {v}")
    yield Quantity(
        "b1_new",
        "b_1,new",
        "the slope in the new units",
        by=[
            "b1 * y_scale / x_scale",
            "b1 * (y_scale / x_scale)",
            "b1 / x_scale * y_scale",
            "b1 * y_scale * (1 / x_scale)",
        ],
        slips=[
            Slip("conversion-inverted", "b1 * y_scale * x_scale", "multiplies by x's factor"),
            Slip(
                "offset-on-slope",
                "(b1 * y_scale + y_offset) / x_scale",
                "adds an offset to a slope",
            ),
        ],
    )
    yield Quantity(
        "b0_new",
        "b_0,new",
        "the intercept in the new units",
        by=["b0 * y_scale + y_offset - b1_new * x_offset"],
        slips=[Slip("offset-left-out", "b0 * y_scale", "leaves out the offset between the scales")],
    )


def _rounding(_layout: Layout) -> Iterator[Quantity]:
    yield _setting("b0_short", "the intercept as reported")
    yield _setting("b1_short", "the slope as reported")
    yield _setting("centre", "the centre of the centred form")
    yield Quantity("height", "c", "the fit at the centre, as reported", is_setting=True)
    yield Quantity(
        "fit_short",
        "yhat_short",
        "the prediction from the rounded line",
        ["b0_short + b1_short * x0"],
    )
    yield Quantity(
        "slope_cost", "cost", "the error that is due to the slope", ["(b1_short - b1) * x0"]
    )
    yield Quantity(
        "fit_centred",
        "yhat_centred",
        "the prediction from the rounded, centred line",
        by=["height + b1_short * (x0 - centre)"],
    )


def _coding(_layout: Layout) -> Iterator[Quantity]:
    for i in (1, 2, 3):
        yield Quantity(f"mean_{i}", f"ybar_{i}", f"the mean of group {i}", is_setting=True)
    as_mean = "is the group's mean, not its difference from the baseline"
    yield Quantity("dummy_0", "d_0", "the intercept under dummy coding", ["mean_1"])
    for i in (1, 2):
        slips = [Slip("mean-for-difference", f"mean_{i + 1}", as_mean)]
        yield Quantity(
            f"dummy_{i}",
            f"d_{i}",
            f"dummy coefficient {i}",
            [f"mean_{i + 1} - mean_1"],
            slips=slips,
        )
    yield Quantity(
        "effect_0",
        "e_0",
        "the intercept under effect coding",
        by=["(mean_1 + mean_2 + mean_3) / 3"],
        slips=[
            Slip("wrong-baseline", "mean_1", "is the first group's mean, not the mean of all three")
        ],
    )
    for i in (1, 2):
        slips = [
            Slip("mean-for-difference", f"mean_{i}", as_mean),
            Slip(
                "wrong-baseline",
                f"mean_{i} - mean_3",
                "compares with the last group, not with the mean of all three",
            ),
        ]
        yield Quantity(
            f"effect_{i}",
            f"e_{i}",
            f"effect coefficient {i}",
            [f"mean_{i} - effect_0"],
            slips=slips,
        )


def _lack_of_fit(_layout: Layout) -> Iterator[Quantity]:
    yield Quantity("SS_pure", "SS_pure", "the pure error sum of squares", range=NOT_NEGATIVE)
    yield Quantity(
        "df_pure", "df_pure", "its degrees of freedom", range=AT_LEAST_ONE, is_count=True
    )
    yield Quantity("SS_lack", "SS_lack", "the lack-of-fit sum of squares", ["SSE - SS_pure"])
    yield Quantity(
        "df_lack", "df_lack", "its degrees of freedom", ["df_error - df_pure"], is_count=True
    )
    yield Quantity(
        "F_lack",
        "F",
        "the statistic for lack of fit",
        by=["(SS_lack / df_lack) / (SS_pure / df_pure)"],
        slips=[
            Slip("f-from-sums", "SS_lack / SS_pure", "divides sums of squares, not mean squares"),
            Slip("reduced-mse", "(SS_lack / df_lack) / MSE", "divides by MSE, not by pure error"),
        ],
    )
    yield f_critical("F_lack_crit", "df_lack", "df_pure")
    yield Quantity(
        "p_lack", "p", "the p-value for lack of fit", ["f_tail(F_lack, df_lack, df_pure)"]
    )


def _influence(layout: Layout) -> Iterator[Quantity]:
    for i in layout.rows:
        e, h = f"`residual[{i}]`", f"`leverage[{i}]`"
        yield Quantity(
            "standardized",
            f"r_{i}",
            f"the standardized residual of row {i}",
            by=[f"{e} / (s * sqrt(1 - {h}))", f"{e} / sqrt(MSE * (1 - {h}))"],
            slips=[Slip("leverage-left-out", f"{e} / s", "does not allow for the row's leverage")],
        )
        yield Quantity(
            "cooks_d",
            f"D_{i}",
            f"Cook's distance of row {i}",
            by=[
                f"standardized^2 * {h} / (2 * (1 - {h}))",
                f"{e}^2 * {h} / (2 * MSE * (1 - {h})^2)",
            ],
        )


def _find_the_slip(_layout: Layout) -> Iterator[Quantity]:
    yield Quantity("wrong_line", "line", "the number of the first wrong line", is_count=True)


_TOPICS = {
    "units": _units,
    "rounding": _rounding,
    "coding": _coding,
    "lack-of-fit": _lack_of_fit,
    "influence": _influence,
    "find-slip": _find_the_slip,
}
