"""Two routes to one number, held equal with ==."""

from hypothesis import assume, given
from hypothesis import strategies as st

import exactreg
from tests.helpers import decimals, tables

MODEL = "y ~ x + z"


def with_groups(data, levels="abc"):
    return data | {"g": [levels[i % len(levels)] for i in range(len(data["y"]))]}


@given(tables(["x", "z", "u"]), decimals)
def test_a_restriction_is_full_against_reduced(data, h):
    full = "y ~ x + z + u"
    assume(exactreg.fit(full, data).rank == 4)
    for robust in (None, "HC1"):
        typed = exactreg.test(full, data, "x = 2*z", "u = 0", robust=robust)
        nested = exactreg.test(full, data, against="y ~ I(2*x + z)", robust=robust)
        assert (typed.f, typed.df, typed.a) == (nested.f, nested.df, nested.a)
    shifted = exactreg.test(full, data, f"x = {h}")
    assert shifted.sse_reduced == exactreg.fit(f"I(y - ({h})*x) ~ z + u", data).sse
    assert shifted.f == shifted.t**2


@given(tables())
def test_a_follows_from_f(data):
    test = exactreg.test(MODEL, data, against="y ~ 1")
    assume(test.fit.sse)
    r, d = test.df
    assert test.a == r * test.f / (d + r * test.f) == test.fit.r2


@given(tables(spare=3))
def test_each_deletion_diagnostic_is_a_real_refit(data):
    weights = [abs(z) + 1 for z in data["z"]]
    result = exactreg.diagnose("y ~ x", data, weights=weights)
    fit, press = result.fit, 0
    for i, row in enumerate(result.rows):
        rest = {
            name: column[:i] + column[i + 1 :] for name, column in (data | {"w": weights}).items()
        }
        refit = exactreg.fit("y ~ x", rest, weights="w")
        assume(refit.sse)
        b0, b1 = refit.coef.values()
        moved = [own - (b0 + b1 * x) for own, x in zip(fit.fitted, data["x"], strict=True)]
        at = {"x": data["x"][i], "w": weights[i]}
        (new,) = exactreg.predict("y ~ x", rest, at, weights="w").rows
        assert row.dfbeta == tuple(fit.coef[term] - refit.coef[term] for term in fit.coef)
        assert row.dfbetas[1] == row.dfbeta[1] / (fit.se["x"] / fit.s * refit.s)
        assert row.deleted_residual == data["y"][i] - new.fit
        assert row.studentized == row.deleted_residual / new.new.se
        assert row.cooks_d == sum(w * d * d for w, d in zip(weights, moved, strict=True)) / (
            2 * fit.mse
        )
        assert row.dffits**2 == weights[i] * moved[i] ** 2 / (refit.mse * row.leverage)
        press += weights[i] * (data["y"][i] - new.fit) ** 2
    assert result.checks.press == press


@given(tables())
def test_leverages_sum_to_the_rank(data):
    result = exactreg.diagnose("y ~ x + g + I(2*x)", with_groups(data))
    assert sum(row.leverage for row in result.rows) == result.fit.rank


@given(tables(spare=6), st.sampled_from("abc"))
def test_fitted_values_do_not_depend_on_the_coding(data, first):
    data = with_groups(data)
    fits = [
        exactreg.fit("y ~ g * x", data, reference={"g": first}),
        exactreg.fit("y ~ g * x", data, coding="effect"),
        exactreg.fit("y ~ 0 + g + g:x", data),
    ]
    assert len({fit.fitted for fit in fits}) == 1


@given(tables())
def test_regression_the_t_test_and_anova_give_one_t_squared(data):
    data = with_groups(data, "ab")
    t = exactreg.ttest("y ~ g", data).t
    assert t == exactreg.fit("y ~ g", data).t["gb"]
    assert t**2 == exactreg.anova("y ~ g", data)["g"].f


@given(tables())
def test_the_matched_t_test_is_a_regression_on_nothing(data):
    t = exactreg.ttest("y ~ x", data, paired=True).t
    assert t == exactreg.fit("I(y - x) ~ 1", data).t["(Intercept)"]


@given(tables())
def test_sequential_sums_of_squares_and_rows_add_up(data):
    table = exactreg.anova(MODEL, data)
    assert sum(row.ss for row in table.rows[:-1]) == table["Total"].ss
    assert all(row.total == row.explained + row.residual for row in table.split)
    assert sum(row.explained * row.residual for row in table.split) == 0


@given(tables(["x"]))
def test_the_major_axis_is_an_eigenvector(data):
    result = exactreg.lines("y ~ x", data)
    line, slope = result.line, result.major_axis
    assume(line.sxy)
    assert line.sxy + line.syy * slope == slope * (line.sxx + line.sxy * slope)
    assert abs(result.y_on_x) <= abs(slope) <= abs(result.x_on_y_as_drawn)
