"""The test of a correlation, and its interval by Fisher's transformation."""

from collections.abc import Iterator

from exactreg.quantities.declarations.coefficients import t_p_value
from exactreg.quantities.declarations.sums import ROOT_LEFT_OUT
from exactreg.quantities.quantity import (
    CORRELATION,
    POSITIVE,
    SHARE,
    ModelShape,
    Quantity,
    Role,
    Slip,
    when,
)


def declare(shape: ModelShape) -> Iterator[Quantity]:
    if shape.line:
        yield from _test(shape)
        yield from _fisher(shape)


def _test(shape: ModelShape) -> Iterator[Quantity]:
    yield Quantity(
        "se_r",
        "se(r)",
        "the standard error of r",
        ["sqrt((1 - r^2) / df_error)"],
        phrases="se r, sd r",
    )
    yield Quantity(
        "t_r",
        "t(r)",
        "the t statistic for no correlation",
        formulas=["r * sqrt(df_error) / sqrt(1 - r^2)", "r / se_r", *when(shape.zero_null, "t_b1")],
        slips=[
            Slip("wrong-df", "r * sqrt(n - 1) / sqrt(1 - r^2)", "uses n - 1 where n - 2 is needed"),
            Slip("wrong-df", "r * sqrt(n) / sqrt(1 - r^2)", "uses n where n - 2 is needed"),
            Slip("r-for-r2", "r * sqrt(df_error) / sqrt(1 - r)", "has r in place of r²"),
            Slip("root-left-out", "r * sqrt(df_error) / (1 - r^2)", ROOT_LEFT_OUT),
        ],
        role=Role.STATISTIC,
        phrases="t r",
    )
    yield t_p_value(shape, "p_r", "r", "t_r", "p r, p t r")
    both = shape.alternative == "two-sided"
    level, other = ("level", "2 * level - 1") if both else ("2 * level - 1", "level")
    yield Quantity(
        "r_crit",
        "r_crit",
        "the critical value of r",
        formulas=[_critical_r(level, "df_error")],
        slips=[
            Slip("wrong-tails", _critical_r(other, "df_error"), "counts the wrong number of tails"),
            *(
                Slip("wrong-df", _critical_r(level, df), "is from the wrong row")
                for df in ("n", "n - 1")
            ),
        ],
        range=SHARE,
        role=Role.CRITICAL,
        phrases="r critical",
    )


def _critical_r(level: str, df: str) -> str:
    return f"1 / sqrt(1 + ({df}) / t_critical({level}, {df})^2)"


def _fisher(shape: ModelShape) -> Iterator[Quantity]:
    yield Quantity(
        "null_r", "ρ", "the value that r is tested against", role=Role.SETTING, phrases="null r"
    )
    yield Quantity(
        "fisher_z", "z_r", "Fisher's z of r", ["atanh(r)"], phrases="z r, z", spellings="z'"
    )
    yield Quantity(
        "se_z", "se(z)", "the standard error of z", ["1 / sqrt(n - 3)"], phrases="se z, sd z"
    )
    yield Quantity(
        "z_r",
        "z",
        "the statistic for a correlation other than 0",
        formulas=["(fisher_z - atanh(null_r)) / se_z"],
        role=Role.STATISTIC,
        phrases="z test r, z r, z",
    )
    p = {"greater": "z_upper_tail(z_r)", "less": "z_upper_tail(-z_r)"}.get(
        shape.alternative, "z_two_tails(z_r)"
    )
    yield Quantity("p_z_r", "p", "the p-value of that z", [p], range=SHARE, role=Role.P_VALUE)
    yield Quantity(
        "z_crit",
        "z_crit",
        "the critical value of z",
        ["z_critical(level)"],
        range=POSITIVE,
        role=Role.CRITICAL,
        phrases="z critical r, z r",
    )
    for end, sign in (("lower", "-"), ("upper", "+")):
        yield Quantity(
            f"{end}_z",
            f"{end}_z",
            f"the {end} limit for z",
            [f"fisher_z {sign} z_crit * se_z"],
            role=Role.LIMIT,
            phrases=f"{end} z, {end} r",
        )
        yield Quantity(
            f"{end}_r",
            end,
            f"the {end} limit for the correlation",
            [f"tanh({end}_z)"],
            slips=[
                Slip("z-not-turned-back", f"{end}_z", "is still on the scale of z, without tanh")
            ],
            range=CORRELATION,
            role=Role.LIMIT,
            phrases=f"{end} r",
        )
