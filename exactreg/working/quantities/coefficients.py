"""The coefficients, with their standard errors, tests and intervals."""

from collections.abc import Iterator

from exactreg.arithmetic.interval import NOT_NEGATIVE
from exactreg.working.quantities.sums import ROOT_LEFT_OUT, ROOT_TWICE
from exactreg.working.quantity import POSITIVE, SHARE, Layout, Quantity, Slip, when

Z_FOR_T = "uses the normal distribution, but s is an estimate, so t is needed"
WRONG_DF = "uses the wrong degrees of freedom; the residual ones are needed"
WRONG_TAILS = "counts the wrong number of tails"
OTHER_DFS = ("df_error + 1", "n - 1", "n", "df_error - 1", "df_model")
_LINE_AT_ZERO = "1 / n + xbar^2 / Sxx"


def declare(layout: Layout) -> Iterator[Quantity]:
    for j in sorted(layout.coefficients, key=lambda j: j == 0):  # a line's slope comes first
        yield _estimate(layout, j)
    yield Quantity("level", "level", "the confidence level", range=SHARE, is_setting=True)
    yield Quantity(
        "t_crit",
        "t_crit",
        "the critical value of t for a two-sided interval",
        by=["t_critical(level, df_error)"],
        slips=[
            Slip("z-for-t", "z_critical(level)", Z_FOR_T),
            Slip(
                "alpha-not-halved",
                "t_critical(2 * level - 1, df_error)",
                "puts all of α in one tail",
            ),
            *(Slip("wrong-df", f"t_critical(level, {df})", WRONG_DF) for df in OTHER_DFS),
        ],
        range=POSITIVE,
    )
    if layout.alternative != "two-sided":
        yield Quantity(
            "t_side_crit",
            "t_crit",
            "the critical value of t for a one-sided test",
            by=["t_critical(2 * level - 1, df_error)"],
            slips=[
                Slip("z-for-t", "z_critical(2 * level - 1)", Z_FOR_T),
                Slip("wrong-tails", "t_crit", "halves α, as for a two-sided test"),
            ],
            range=POSITIVE,
            is_minor=True,
        )


def declare_inference(layout: Layout) -> Iterator[Quantity]:
    for j in layout.coefficients:
        yield from _standard_error(layout, j)
        yield from _test(layout, j)
        yield from limits(f"b{j}", f"se_b{j}", f"{{}}_b{j}", f"b{j}", _unit(j))


def _unit(j: int) -> tuple[int, int]:
    return 1, -1 if j else 0


def _estimate(layout: Layout, j: int) -> Quantity:
    by, slips = _line_formulas(j) if layout.line else ([], [])
    if layout.matrices:
        by.append(" + ".join(f"{entry('C', j, k)} * Xty_{k}" for k in layout.coefficients))
    meaning = "the intercept" if j == 0 else "the slope" if layout.line else f"slope {j}"
    middle = [f"(lower_b{j} + upper_b{j}) / 2"]
    return Quantity(f"b{j}", f"b_{j}", meaning, by, middle, slips, unit=_unit(j))


def entry(matrix: str, i: int, j: int) -> str:
    """The name of an entry of a symmetric matrix."""
    return f"{matrix}_{min(i, j)}_{max(i, j)}"


def _line_formulas(j: int) -> tuple[list[str], list[Slip]]:
    if j == 0:
        return ["ybar - b1 * xbar", "(sum_y - b1 * sum_x) / n"], [
            Slip("intercept-plus", "ybar + b1 * xbar", "adds slope·x̄ instead of subtracting it"),
            Slip("intercept-means-swapped", "xbar - b1 * ybar", "has x̄ and ȳ the wrong way round"),
        ]
    mixed = "divides the covariance by n - 1 but the variance by n"
    return [
        "Sxy / Sxx",
        "r * sd_y / sd_x",
        "cov / var_x",
        "(n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x^2)",
        "r * sqrt(Syy / Sxx)",
    ], [
        Slip("slope-over-syy", "Sxy / Syy", "divides by Syy, which gives the slope of x on y"),
        Slip("slope-inverted", "Sxx / Sxy", "is the fraction upside down"),
        Slip("slope-raw-sums", "sum_xy / sum_xx", "uses raw sums, not corrected for the means"),
        Slip("slope-sds-swapped", "r * sd_x / sd_y", "has the two SDs the wrong way round"),
        Slip("slope-mixed-divisors", "cov / (Sxx / n)", mixed),
        Slip(
            "slope-mixed-divisors",
            "(Sxy / n) / var_x",
            "divides the covariance by n but the variance by n - 1",
        ),
    ]


def _standard_error(layout: Layout, j: int) -> Iterator[Quantity]:
    c = entry("C", j, j)
    variances = when(layout.line, "MSE / Sxx" if j else f"MSE * ({_LINE_AT_ZERO})")
    variances += when(layout.matrices, f"MSE * {c}")
    unit = _unit(j)
    yield Quantity(
        f"var_b{j}",
        f"var(b_{j})",
        f"the variance of b{j}",
        by=variances,
        range=NOT_NEGATIVE,
        unit=(2 * unit[0], 2 * unit[1]),
        is_minor=True,
    )
    slope = ["s / sqrt(Sxx)", "s / (sd_x * sqrt(n - 1))"]
    intercept = [f"s * sqrt({_LINE_AT_ZERO})", "se_b1 * sqrt(sum_xx / n)"]
    root_c = "is the root of the matrix entry alone, without MSE"
    yield Quantity(
        f"se_b{j}",
        f"se(b_{j})",
        f"the standard error of b{j}",
        by=[
            *when(layout.line, *(slope if j else intercept)),
            *(f"sqrt({variance})" for variance in variances),
            *when(layout.matrices, f"s * sqrt({c})"),
            f"sqrt(var_b{j})",
        ],
        also=when(layout.line and not j, "sqrt(MSE / n + xbar^2 * se_b1^2)"),
        slips=[
            Slip("se-is-s", "s", "is s, the scatter of the points, not of the coefficient"),
            Slip("se-over-root-n", "s / sqrt(n)", "is the standard error of a mean"),
            Slip("root-left-out", f"var_b{j}", ROOT_LEFT_OUT),
            Slip("root-twice", f"sqrt(sqrt(var_b{j}))", ROOT_TWICE),
            *when(
                layout.line and j == 1,
                Slip("se-over-sxx", "s / Sxx", "divides by Sxx, not by its root"),
                Slip("se-without-mse", "sqrt(1 / Sxx)", root_c),
                Slip("root-left-out", "MSE / sqrt(Sxx)", "uses MSE, not its root s"),
                Slip("root-twice", "sqrt(s / Sxx)", ROOT_TWICE),
            ),
            *when(layout.line and j == 0, Slip("se-without-mse", f"sqrt({_LINE_AT_ZERO})", root_c)),
            *when(layout.matrices, Slip("se-without-mse", f"sqrt({c})", root_c)),
        ],
        range=NOT_NEGATIVE,
        unit=unit,
    )


def _test(layout: Layout, j: int) -> Iterator[Quantity]:
    b, se, t, null = f"b{j}", f"se_b{j}", f"t_b{j}", f"null_b{j}"
    plain_slope = layout.line and j == 1 and layout.zero_null
    from_intercept = j > 0 and layout.intercept
    row = "is read from the intercept's row"
    yield Quantity(
        null, f"β_{j}", f"the value that {b} is tested against", unit=_unit(j), is_setting=True
    )
    yield Quantity(
        t,
        f"t(b_{j})",
        f"the t statistic of {b}",
        by=[f"({b} - {null}) / {se}", *when(plain_slope, "r * sqrt(df_error) / sqrt(1 - r^2)")],
        slips=[
            Slip("null-ignored", f"{b} / {se}", "tests against 0, ignoring the null value"),
            *when(
                from_intercept,
                Slip("intercept-row", "b0 / se_b0", row),
                Slip(
                    "intercept-row",
                    f"({b} - {null}) / se_b0",
                    "uses the intercept's standard error",
                ),
            ),
        ],
    )
    both = layout.alternative == "two-sided"
    tail = "two_tails" if both else "upper_tail"
    sided = f"-{t}" if layout.alternative == "less" else t
    p = f"{tail}({sided}, df_error)"
    yield Quantity(
        f"p_b{j}",
        f"p(b_{j})",
        f"the {'two' if both else 'one'}-sided p-value of {b}",
        by=[p, *when(plain_slope and both, "p_F")],
        slips=[
            Slip("wrong-tails", f"{p} / 2" if both else f"two_tails({t}, df_error)", WRONG_TAILS),
            Slip("wrong-tails", f"2 * {p}" if both else f"1 - {p}", WRONG_TAILS),
            Slip("z-for-t", f"z_{tail}({sided})", Z_FOR_T),
            *(Slip("wrong-df", f"{tail}({sided}, {df})", WRONG_DF) for df in OTHER_DFS),
            *when(from_intercept, Slip("intercept-row", "two_tails(t_b0, df_error)", row)),
        ],
        range=SHARE,
    )


def limits(
    centre: str, se: str, name: str, of: str, unit: tuple[int, int], *other_se: Slip
) -> Iterator[Quantity]:
    """An interval's margin and ends. `name` has a gap for `margin`, `lower` and `upper`.

    Each of the `other_se` is a wrong standard error that is used in its place.
    """
    margin, lower, upper = (name.format(word) for word in ("margin", "lower", "upper"))
    no_t = Slip("critical-value-left-out", se, "is one standard error, with no critical value")
    wrong = [no_t, *(slip._replace(formula=f"t_crit * {slip.formula}") for slip in other_se)]
    yield Quantity(
        margin,
        "margin",
        f"half the width of the interval for {of}",
        by=[f"t_crit * {se}"],
        also=[f"({upper} - {lower}) / 2"],
        slips=wrong,
        range=NOT_NEGATIVE,
        unit=unit,
        is_minor=True,
    )
    for end, word, sign in ((lower, "lower", "-"), (upper, "upper", "+")):
        yield Quantity(
            end,
            word,
            f"the {word} limit for {of}",
            by=[f"{centre} {sign} t_crit * {se}", f"{centre} {sign} {margin}"],
            unit=unit,
        )
