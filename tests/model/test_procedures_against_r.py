import pytest

import exactreg
from tests.helpers import assert_close, model_of, r_answers


@r_answers("anova")
@pytest.mark.parametrize("kind", [1, 2, 3])
def test_anova_matches_anova_and_car(r, kind):
    *rows, _total = exactreg.anova(**model_of(r), type=kind).rows
    assert [row.source for row in rows] == r["sources"]
    assert_close([[row.df, row.ss, row.f, row.p] for row in rows], r[f"type{kind}"], rel=1e-7)


@r_answers("anova")
def test_robust_anova_matches_car(r):
    *rows, _total = exactreg.anova(**model_of(r), type=2, robust="HC3").rows
    assert_close([row.f for row in rows], r["wald2"], rel=1e-6)


@r_answers("lack_of_fit")
def test_lack_of_fit_matches_the_test_against_cell_means(r):
    table = exactreg.anova(**model_of(r, "cells"), lack_of_fit=True)
    lack, pure = table["Lack of fit"], table["Pure error"]
    assert_close([lack.df, lack.ss, lack.f, lack.p, pure.df, pure.ss], r["lack"] + r["pure"])


@r_answers("hypotheses")
def test_hypotheses_match_car(r):
    options = model_of(r)
    words = [options.pop(key) for key in ("formula", "data", "hypotheses")]
    test = exactreg.test(*words, **options)
    assert_close([test.f, test.p, test.df], [r["f"], r["p"], r["df"]])


@r_answers("nested")
def test_nested_models_match_anova_and_waldtest(r):
    test = exactreg.test(**model_of(r))
    ours = [test.f, test.p, test.df, test.sse_reduced]
    assert_close(ours, [r["f"], r["p"], r["df"], r["sse_reduced"]])


@r_answers("robust")
def test_robust_errors_match_sandwich(r):
    fit = exactreg.fit(**model_of(r))
    assert_close(
        [[c.estimate, c.se, c.t, c.p, c.lower, c.upper] for c in fit.coefficients], r["table"]
    )
    assert_close(fit.f, r["f"])


@r_answers("predict")
def test_predictions_match_predict(r):
    options = model_of(r, "ours")
    result = exactreg.predict(**options | {"formula": r["model"].get("ours", options["formula"])})
    rows = [
        [row.fit, row.mean.lower, row.mean.upper, row.mean.se, row.new.lower, row.new.upper]
        for row in result.rows
    ]
    assert_close(rows, r["rows"])
    if "ours" not in r["model"]:
        assert list(result.fit.coef) == r["terms"]
        assert_close(result.fit.coef.values(), r["coef"])


@r_answers("cut")
def test_cut_matches_r(r):
    fit = exactreg.fit(**model_of(r))
    assert list(fit.coef) == r["terms"]
    assert_close(fit.coef.values(), r["coef"])


@r_answers("diagnose")
def test_diagnostics_match_influence_measures(r):
    result = exactreg.diagnose(**model_of(r))
    names = [
        "row",
        "fitted",
        "residual",
        "standardized",
        "studentized",
        "leverage",
        "cooks_d",
        "dffits",
    ]
    assert_close([[getattr(row, name) for name in names] for row in result.rows], r["rows"])
    for name in ("dfbeta", "dfbetas"):
        assert_close([getattr(row, name) for row in result.rows], r[name], rel=1e-7)
    for name in ("press", "breusch_pagan", "p_breusch_pagan", "durbin_watson"):
        assert_close(getattr(result.checks, name), r[name])
    assert_close(result.checks.vif.values(), r["vif"])

    n, p = result.fit.n, result.fit.rank
    assert result.flags.outliers == tuple(row[0] for row in r["rows"] if abs(row[4]) > 2)
    assert result.flags.high_leverage == tuple(row[0] for row in r["rows"] if row[5] > 2 * p / n)
    assert result.flags.influential == tuple(row[0] for row in r["rows"] if row[6] > 4 / n)


@r_answers("groups")
def test_adjusted_means_match_emmeans(r):
    (adjusted,) = exactreg.groups(**model_of(r)).adjusted
    assert_close([[m.estimate, m.se, m.lower, m.upper] for m in adjusted.means], r["means"])
    # emmeans subtracts the later level from the earlier; we subtract the earlier.
    rows = [
        [-a.estimate, a.se, a.p, -a.upper, -a.lower, pair.p_bonferroni, -b.upper, -b.lower]
        for pair in adjusted.differences
        for a, b in [(pair.plain, pair.bonferroni)]
    ]
    assert_close(rows, r["differences"], rel=1e-7)


@r_answers("correlation")
def test_correlation_matches_cor_test(r):
    test = exactreg.correlation(**model_of(r))
    assert_close([test.t, test.p, test.lower, test.upper], [r["statistic"], r["p"], *r["interval"]])
    assert_close(exactreg.correlation(**model_of(r), alternative="greater").p, r["p_greater"])


@r_answers("ttest")
def test_t_tests_match_t_test(r):
    test = exactreg.ttest(**model_of(r))
    ours = [test.t, test.p, test.difference.lower, test.difference.upper]
    assert_close(ours, [r["statistic"], r["p"], *r["interval"]])
    assert_close(exactreg.ttest(**model_of(r), alternative="less").p, r["p_less"])
