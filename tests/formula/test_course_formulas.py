"""Formulas as courses write them, against R's answers and some worked by hand."""

from fractions import Fraction as F

import pytest

import exactreg
from exactreg import Approx, InputError, Root, fit
from tests.helpers import CLINIC, assert_close, assert_prints_as, r_answers

DATA = {"x": [1, 2, 3, 4, 5, 6, 8], "z": [3, 1, 4, 2, 7, 5, 6], "y": [2, 5, 4, 9, 8, 15, 13]}


@r_answers("formulas")
def test_coefficients_and_predictions_match_r(r):
    formula = r["model"].get("ours", r["model"]["formula"])
    result = fit(formula, CLINIC)
    assert_close([[own.estimate, own.se] for own in result.coefficients], r["table"])
    assert_close(result.fitted[:3], r["fitted"])
    assert "ours" in r["model"] or list(result.coef) == r["terms"]
    if "at" in r:
        at = {name: own for name, own in r["at"].items() if name != "y"}
        rows = exactreg.predict(formula, CLINIC, at).rows
        assert_close([[own.fit, own.mean.lower, own.mean.upper] for own in rows], r["predicted"])


@pytest.mark.parametrize(
    "formula",
    [
        "y ~ I(x - mean(x))",
        "y ~ center(x)",
        "y ~ I((x - x.mean())/x.std())",
        "y ~ relevel(factor(x > 3), 2)",
        "y ~ ns(x, 2)",
    ],
)
def test_a_prediction_at_a_row_of_the_data_is_its_fitted_value(formula):
    assert exactreg.predict(formula, DATA, {"x": 8}).rows[0].fit == fit(formula, DATA).fitted[-1]


def test_orthogonal_polynomials_are_exact():
    """By hand, Sxy = 62 and Sxx = 244/7, so the linear coefficient is 62/√(244/7)."""
    orthogonal, raw = fit("y ~ poly(x, 2)", DATA), fit("y ~ x + I(x^2)", DATA)
    intercept, linear, quadratic = orthogonal.coef.values()
    assert (intercept, type(linear), linear**2) == (8, Root, 62**2 * F(7, 244))
    assert_prints_as(quadratic, "-1.465577")
    assert (orthogonal.sse, orthogonal.f, type(orthogonal.sse)) == (raw.sse, raw.f, type(raw.sse))
    assert orthogonal.coefficients[2].t == raw.coefficients[2].t
    assert "could not be held exactly" not in orthogonal.render()


def test_scaled_columns_are_exact():
    result = fit("scale(y) ~ scale(x) + scale(z)", DATA)
    intercept, *slopes = result.coef.values()
    assert (intercept, result.sst, result.r2) == (0, 6, fit("y ~ x + z", DATA).r2)
    assert all(isinstance(own, Root) for own in slopes)
    for slope, figure in zip(slopes, ["1.107194", "-0.293536"], strict=True):
        assert_prints_as(slope, figure)
    assert fit("scale(y) ~ scale(x)", DATA).coef["scale(x)"] == fit("y ~ x", DATA).line.r


def test_what_is_not_a_root_makes_no_claim_to_be_exact():
    assert isinstance(fit("y ~ I(scale(x) + scale(z))", DATA).sse, Approx)
    natural = fit("y ~ ns(x, knots = 4)", DATA)
    assert isinstance(natural.coefficients[1].estimate, Approx)
    assert isinstance(natural.sse, F)
    assert natural.sse == fit("y ~ spline(x, 4, natural = T)", DATA).sse


@pytest.mark.parametrize(
    "formula",
    [
        "df$y ~ df$x",
        "lm(y ~ x, data = df)",
        "lm(data = my.data, formula = y ~ x)",
        "model1 <- lm(y ~ x, df)",
        "summary(lm(df$y ~ df$x))",
        "aov(y ~ x, data = df, na.action = na.omit)",
        "smf.ols('y ~ x', data=df).fit()",
    ],
)
def test_what_stands_around_a_formula_changes_nothing(formula):
    assert fit(formula, DATA).coef["x"] == F(217, 122)


def test_the_weights_and_subset_of_a_call_count():
    assert fit("lm(y ~ x, d, weights = 1/z)", DATA).coef == fit("y ~ x", DATA, weights="1/z").coef
    assert fit("lm(y ~ x, data = d, subset = x < 3)", DATA).coef["x"] == 3
    for subset in ("1:2", "c(1, 2)", "-(3:7)", "-c(3, 4:7)"):
        assert fit(f"lm(y ~ x, d, subset = {subset})", DATA).rows == (1, 2)


def test_a_call_in_python_has_patsys_meanings():
    pasted = fit("smf.ols('y ~ scale(x) + bs(z, knots=(3, 5), degree=1)', data=d)", DATA)
    plain = fit("y ~ standardize(x) + bs(z, knots = c(3, 5), degree = 1)", DATA)
    assert list(pasted.coef.values()) == list(plain.coef.values())


@pytest.mark.parametrize("name", ["Inf", "T", "F", "pi"])
def test_a_column_may_have_a_constants_name(write, name):
    path = write(f"{name},y\n1,2\n2,5\n3,6\n4,9\n")
    assert fit(f"y ~ {name}", path).coef[name] == F(11, 5)
    assert fit(f"y ~ poly({name}, 2, raw = T)", path).rank == 3
    assert fit(f"y ~ cut({name}, c(-Inf, 2, Inf))", path).coefficients[1].estimate == 4


def test_a_sine_that_is_zero_in_every_row_is_dropped():
    assert fit("y ~ x + sin(pi * x)", DATA).rank == 2


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("y ~ x + (x | z)", "random effects"),
        ("y ~ z + x > 5", "one comparison"),
        ("glm(y ~ x, family = binomial)", "another kind of model"),
        ("lm(y ~ x, data = d[d$x > 1, ])", "Square brackets"),
        ("lm(y ~ x, data = subset(d, x > 1))", "plain name"),
        ("lm(y ~ x, contrasts = k)", "coding="),
        ("a$y ~ b$x", "one table"),
        ("cbind(y, z) ~ x", "one response"),
        ("y ~ poly(x, z, degree = 2)", "one column"),
        ("y ~ factor(x, levels = 1:6)", "row 7.*no level for '8'"),
        ("y ~ C(x, Helmert)", "The codings are"),
        ("y ~ ordered(x)", "ordered factor"),
        ("y ~ scale(0 * x)", "does not vary"),
        ("y ~ ns(pmin(x, 3), 3)", "tied"),
        ("y ~ I(1 < x < 5)", "one comparison at a time"),
        ("y ~ x:offset(z)", "must be a variable"),
    ],
)
def test_a_refusal_names_the_real_cause(formula, cause):
    with pytest.raises(InputError, match=cause):
        fit(formula, DATA)


def test_colliding_names_are_told_apart(cli):
    data = {"g": [*"aaabbb"], "gb": [1, 2, 4, 1, 3, 5], "y": [3, 4, 9, 6, 9, 15]}
    result = fit("y ~ g + gb", data)
    assert list(result.coef) == ["(Intercept)", "g[b]", "gb"]
    assert_close(result.coef.values(), [0.236842105, 3.210526316, 2.184210526])
    assert exactreg.test("y ~ g + gb", data, "g[b] = 0").f == result.t["g[b]"] ** 2
    effect = fit("y ~ x + x1", {"x": data["g"], "x1": data["gb"], "y": data["y"]}, coding="effect")
    assert list(effect.coef) == ["(Intercept)", "x[1]", "x1"]
    assert "g[b]" in result.render() + exactreg.groups("y ~ g + gb", data).render()


def test_a_term_called_total_is_not_the_total():
    table = exactreg.anova("y ~ Total", {"Total": DATA["x"], "y": DATA["y"]})
    assert (table["`Total`"].df, table["Total"].df) == (1, 6)


def test_a_robust_sequential_test():
    first = exactreg.anova("y ~ x + z", DATA, robust="HC3")["x"]
    assert_prints_as(first.f, "8.0431")
    assert_prints_as(first.p, "0.04706")


@r_answers("sequential")
def test_robust_sequential_tests_match_r(r):
    rows = exactreg.anova(**r["model"] | {"data": CLINIC}).rows[:-2]
    assert_close([row.f for row in rows], r["f"])
