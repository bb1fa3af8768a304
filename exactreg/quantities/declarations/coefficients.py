"""The coefficients, with their standard errors, tests and intervals."""

from collections.abc import Callable, Iterator
from functools import partial

from exactreg.arithmetic.interval import NOT_NEGATIVE
from exactreg.quantities import notations
from exactreg.quantities.declarations.sums import ROOT_LEFT_OUT, ROOT_TWICE
from exactreg.quantities.quantity import (
    POSITIVE,
    SHARE,
    ModelShape,
    Notation,
    Quantity,
    Role,
    Slip,
    listed,
    when,
)
from exactreg.record import replace

Z_FOR_T = "uses the normal distribution, but s is an estimate, so t is needed"
WRONG_DF = "uses the wrong degrees of freedom; the residual ones are needed"
WRONG_TAILS = "counts the wrong number of tails"
OTHER_DFS = ("df_error + 1", "n - 1", "n", "df_error - 1", "df_model")
_METHODS = {
    "bonferroni": "Bonferroni",
    "scheffe": "Scheffé",
    "tukey": "Tukey",
    "working_hotelling": "WH",
}
_LINE_AT_ZERO = "1 / n + xbar^2 / Sxx"


def declare(shape: ModelShape) -> Iterator[Quantity]:
    for j in sorted(shape.coefficients, key=lambda j: j == 0):  # a line's slope comes first
        yield _estimate(shape, j)
    yield Quantity(
        "level",
        "level",
        "the confidence level",
        range=SHARE,
        role=Role.SETTING,
        spellings="confidence, confidence level, conf, conf level",
    )
    yield Quantity(
        "t_crit",
        "t_crit",
        "the critical value of t for a two-sided interval",
        formulas=["t_critical(level, df_error)"],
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
        role=Role.CRITICAL,
        phrases="t critical, t?",
        spellings="t_side_crit, t_interval_crit, tα/2, c?, CV?",
    )
    if shape.alternative != "two-sided":
        yield Quantity(
            "t_side_crit",
            "t_crit",
            "the critical value of t for a one-sided test",
            formulas=["t_critical(2 * level - 1, df_error)"],
            slips=[
                Slip("z-for-t", "z_critical(2 * level - 1)", Z_FOR_T),
                Slip("wrong-tails", "t_crit", "halves α, as for a two-sided test"),
                *(
                    Slip("wrong-df", f"t_critical(2 * level - 1, {df})", WRONG_DF)
                    for df in OTHER_DFS
                ),
            ],
            range=POSITIVE,
            is_minor=True,
            role=Role.CRITICAL,
        )


def declare_inference(shape: ModelShape) -> Iterator[Quantity]:
    for j in shape.coefficients:
        yield from _standard_error(shape, j)
        yield from _test(shape, j)
        phrases = partial(interval_phrases, shape, j)
        yield from limits(f"b{j}", f"se_b{j}", f"{{}}_b{j}", f"b{j}", _unit(j), phrases)


def phrases_of(shape: ModelShape, j: int, *kinds: str, by_default: bool = False) -> str:
    """Of a coefficient or of its variable. `by_default`, the only slope need not be named."""
    subjects = [f" b{j}", *when(j > 0, f" x{j}"), *when(by_default and j == shape.slopes == 1, "")]
    return listed(*(kind + subject for kind in kinds for subject in subjects))


def interval_phrases(shape: ModelShape, j: int, end: str) -> str:
    return phrases_of(shape, j, end, f"{end} ci", by_default=True)


def _unit(j: int) -> tuple[int, int]:
    return 1, -1 if j else 0


def _estimate(shape: ModelShape, j: int) -> Quantity:
    formulas, slips = _line_formulas(j) if shape.line else ([], [])
    if shape.matrices:
        formulas.append(" + ".join(f"{entry('C', j, k)} * Xty_{k}" for k in shape.coefficients))
    meaning = "the intercept" if j == 0 else "the slope" if shape.line else f"slope {j}"
    middle = [f"(lower_b{j} + upper_b{j}) / 2"]
    spellings, unusual = _letters(shape, j)
    phrases = [f"b{j}", *when(j > 0, f"coefficient x{j}", f"estimate x{j}", f"coefficient b{j}")]
    phrases += when(j == shape.slopes == 1, "coefficient regression")
    return Quantity(
        f"b{j}",
        f"b_{j}",
        meaning,
        formulas,
        middle,
        slips,
        unit=_unit(j),
        phrases=listed(*phrases),
        spellings=spellings,
        unusual=unusual,
    )


def _letters(shape: ModelShape, j: int) -> tuple[str, dict[Notation, str]]:
    """A coefficient's usual spellings, and those in other notations."""
    usual, unusual = [f"β{j}", f"θ{j}"], {}
    if shape.intercept:
        unusual[notations.FROM_ONE] = f"b{j + 1}, β{j + 1}"
    if j == 0:
        usual += [*when(not shape.groups, "a", "c?"), "a0", "α hat", "_cons"]
        unusual[notations.ALPHA_INTERCEPT] = "α"
    if shape.slopes == 1:
        usual += when(j == 1, "b", "β", "a1", "b{y}{x}", "k?")
        unusual[notations.B_INTERCEPT] = "m, a" if j else "b"
    return listed(*usual), unusual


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


def _standard_error(shape: ModelShape, j: int) -> Iterator[Quantity]:
    c = entry("C", j, j)
    variances = when(shape.line, "MSE / Sxx" if j else f"MSE * ({_LINE_AT_ZERO})")
    variances += when(shape.matrices, f"MSE * {c}")
    unit = _unit(j)
    yield Quantity(
        f"var_b{j}",
        f"var(b_{j})",
        f"the variance of b{j}",
        formulas=variances,
        range=NOT_NEGATIVE,
        unit=(2 * unit[0], 2 * unit[1]),
        is_minor=True,
        phrases=phrases_of(shape, j, "var"),
    )
    slope = ["s / sqrt(Sxx)", "s / (sd_x * sqrt(n - 1))"]
    intercept = [f"s * sqrt({_LINE_AT_ZERO})", "se_b1 * sqrt(sum_xx / n)"]
    root_c = "leaves out the factor s, which is the root of MSE"
    yield Quantity(
        f"se_b{j}",
        f"se(b_{j})",
        f"the standard error of b{j}",
        formulas=[
            *when(shape.line, *(slope if j else intercept)),
            *(f"sqrt({variance})" for variance in variances),
            *when(shape.matrices, f"s * sqrt({c})"),
            f"sqrt(var_b{j})",
        ],
        identities=when(shape.line and not j, "sqrt(MSE / n + xbar^2 * se_b1^2)"),
        slips=[
            Slip("se-is-s", "s", "is s, the scatter of the points, not of the coefficient"),
            Slip("se-over-root-n", "s / sqrt(n)", "is the standard error of a mean"),
            Slip("root-left-out", f"var_b{j}", ROOT_LEFT_OUT),
            Slip("root-twice", f"sqrt(sqrt(var_b{j}))", ROOT_TWICE),
            *when(
                shape.line and j == 1,
                Slip("se-over-sxx", "s / Sxx", "divides by Sxx, not by its root"),
                Slip("se-without-mse", "sqrt(1 / Sxx)", root_c),
                Slip("root-left-out", "MSE / sqrt(Sxx)", "uses MSE, not its root s"),
                Slip("root-twice", "sqrt(s / Sxx)", ROOT_TWICE),
            ),
            *when(shape.line and j == 0, Slip("se-without-mse", f"sqrt({_LINE_AT_ZERO})", root_c)),
            *when(shape.matrices, Slip("se-without-mse", f"sqrt({c})", root_c)),
        ],
        range=NOT_NEGATIVE,
        unit=unit,
        phrases=listed(phrases_of(shape, j, "se", "se ci", by_default=True), f"sd b{j}"),
    )


def _test(shape: ModelShape, j: int) -> Iterator[Quantity]:
    b, se, t, null = f"b{j}", f"se_b{j}", f"t_b{j}", f"null_b{j}"
    plain_slope = shape.line and j == 1 and shape.zero_null
    from_intercept = j > 0 and shape.intercept
    row = "is read from the intercept's row"
    yield Quantity(
        null,
        f"β_{j}",
        f"the value that {b} is tested against",
        unit=_unit(j),
        role=Role.SETTING,
        phrases=f"null b{j}, null x{j}",
    )
    yield Quantity(
        t,
        f"t(b_{j})",
        f"the t statistic of {b}",
        formulas=[
            f"({b} - {null}) / {se}",
            *when(plain_slope, "r * sqrt(df_error) / sqrt(1 - r^2)"),
        ],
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
        role=Role.STATISTIC,
        phrases=phrases_of(shape, j, "t", by_default=True),
    )
    phrases = phrases_of(shape, j, "p", "p t", by_default=True)
    p = t_p_value(shape, f"p_b{j}", b, t, phrases)
    yield replace(
        p,
        formulas=[*p.formulas, *when(plain_slope and shape.alternative == "two-sided", "p_F")],
        slips=[
            *p.slips,
            *when(from_intercept, Slip("intercept-row", "two_tails(t_b0, df_error)", row)),
        ],
        symbol=f"p(b_{j})",
    )


def t_p_value(shape: ModelShape, name: str, of: str, t: str, phrases: str) -> Quantity:
    both = shape.alternative == "two-sided"
    tail = "two_tails" if both else "upper_tail"
    sided = f"-{t}" if shape.alternative == "less" else t
    p = f"{tail}({sided}, df_error)"
    return Quantity(
        name,
        f"p({of})",
        f"the {'two' if both else 'one'}-sided p-value of {of}",
        formulas=[p],
        slips=[
            Slip("wrong-tails", f"{p} / 2" if both else f"two_tails({t}, df_error)", WRONG_TAILS),
            Slip("wrong-tails", f"2 * {p}" if both else f"1 - {p}", WRONG_TAILS),
            Slip("z-for-t", f"z_{tail}({sided})", Z_FOR_T),
            *(Slip("wrong-df", f"{tail}({sided}, {df})", WRONG_DF) for df in OTHER_DFS),
        ],
        range=SHARE,
        role=Role.P_VALUE,
        phrases=phrases,
    )


def limits(
    centre: str,
    se: str,
    name: str,
    of: str,
    unit: tuple[int, int],
    phrases: Callable[[str], str],
    *other_se: Slip,
    critical: str = "t_crit",
) -> Iterator[Quantity]:
    """An interval's margin and ends. `name` has a gap for `margin`, `lower` and `upper`.

    `phrases` takes each of those words in turn. Each of the `other_se` is a wrong standard error
    that is used in its place.
    """
    margin, lower, upper = (name.format(word) for word in ("margin", "lower", "upper"))
    no_t = Slip("critical-value-left-out", se, "is one standard error, with no critical value")
    wrong = [no_t, *(slip._replace(formula=f"{critical} * {slip.formula}") for slip in other_se)]
    method = "" if critical.endswith("_crit") else f"_{_METHODS[critical.removesuffix('_pairs')]}"
    if method:
        wrong.append(Slip("one-at-a-time", f"t_crit * {se}", "is for a single interval"))
    yield Quantity(
        margin,
        "margin",
        f"half the width of the interval for {of}",
        formulas=[f"{critical} * {se}"],
        identities=[f"({upper} - {lower}) / 2"],
        slips=wrong,
        range=NOT_NEGATIVE,
        unit=unit,
        is_minor=True,
        role=Role.MARGIN,
        phrases=phrases("margin"),
    )
    for end, word, sign in ((lower, "lower", "-"), (upper, "upper", "+")):
        yield Quantity(
            end,
            word + method,
            f"the {word} limit for {of}",
            formulas=[f"{centre} {sign} {critical} * {se}", f"{centre} {sign} {margin}"],
            unit=unit,
            role=Role.LIMIT,
            phrases=phrases(word),
        )
