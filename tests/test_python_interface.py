"""Every analysis takes a fit, values behave as numbers do, and errors speak Python."""

import inspect
import math
from fractions import Fraction as F

import pytest

import exactreg
from exactreg import InputError
from tests.helpers import CLINIC

# By hand: the line is 2 + 2x, Sxx = 10, SSE = 10 and SST = 50.
QUIZ = {"x": [1, 2, 3, 4, 5], "y": [5, 4, 8, 12, 11], "g": list("aabbb"), "w": [1, 2, 1, 2, 1]}
CALLS = [
    ("y ~ age + sex", "anova", (), {"type": 2, "steps": True}),
    ("y ~ age + sex", "anova", (), {"robust": "HC3"}),
    ("y ~ age + sex", "test", ("age = 0", "sexm = 1"), {"cluster": "site"}),
    ("y ~ age + sex", "test", (), {"against": "~ age"}),
    ("y ~ age + sex", "predict", ({"age": 40, "sex": "f"},), {"level": 0.9}),
    ("y ~ age + sex", "diagnose", (), {"without": [1, 2], "weights": "w"}),
    ("y ~ age + sex", "groups", (), {"coding": "effect"}),
    ("y ~ age + sex", "plot", (), {"kind": "qq"}),
    ("y ~ sex", "ttest", (), {"alternative": "less"}),
    ("y ~ age", "correlation", (), {}),
    ("y ~ age", "lines", (), {"guess": "y = x"}),
    ("y ~ age + dose", "select", (), {"stepwise": "both"}),
    ("y ~ age", "bootstrap", (), {"runs": 20}),
    ("y ~ age", "rounding", (), {"round": 2}),
    ("y ~ age", "precision", (), {"arithmetic": "hand:2"}),
]


@pytest.fixture
def fit():
    return exactreg.fit("y ~ x", QUIZ)


@pytest.mark.parametrize(("formula", "name", "arguments", "options"), CALLS)
def test_a_method_gives_what_the_function_does(formula, name, arguments, options):
    fit, function = exactreg.fit(formula, CLINIC), getattr(exactreg, name)
    expected = function(formula, CLINIC, *arguments, **options).render("json")
    assert getattr(fit, name)(*arguments, **options).render("json") == expected
    assert function(fit, *arguments, **options).render("json") == expected


def test_every_analysis_of_a_model_is_a_method(fit):
    assert {name for _, name, _, _ in CALLS} == set(exactreg.METHODS) <= set(dir(fit))


def test_a_fit_does_not_read_its_file_again(write):
    path = write("x,y,z\n1,5,0\n2,4,1\n3,8,0\n4,12,1\n5,11,1\n")
    fit = exactreg.fit("y ~ x", path)
    path.unlink()
    assert (fit.test(against="y ~ 1").f, fit.anova(cluster="z").rows[0].ss) == (12, 40)


def test_a_point_as_keywords(fit):
    assert [row.fit for row in fit.predict(x=[0, 10]).rows] == [2, 22]
    with pytest.raises(InputError, match="no predictor 'levl'"):
        fit.predict(x=1, levl=0.9)


def test_a_column_with_an_options_name_goes_in_at():
    fit = exactreg.fit("y ~ level", {"level": QUIZ["x"], "y": QUIZ["y"]})
    with pytest.raises(InputError, match=r'Give the column as at=\{"level"'):
        fit.predict(level=0.9)
    assert fit.predict(at={"level": 3}, level=0.9).rows[0].fit == 8


def test_against_a_smaller_fit(fit):
    assert fit.test(against=exactreg.fit("y ~ 1", QUIZ)).f == 12
    for other in (
        exactreg.fit("y ~ 1", QUIZ | {"y": [5, 4, 8, 12, 12]}),
        exactreg.fit("y ~ 1", QUIZ | {"y": [5, 4, 8, 12, None]}),
        exactreg.fit("y ~ 1", QUIZ, weights="w"),
    ):
        with pytest.raises(InputError, match="same rows, response and weights"):
            fit.test(against=other)


def test_a_restated_fit_keeps_its_units_and_centres():
    fit = exactreg.fit("y ~ x", QUIZ, units={"y": "m"}, to={"y": "cm"}, center={"x": 3})
    assert fit.predict(x=1).rows[0].fit == 400  # the point is in x's own values
    assert fit.test("(Intercept) = 0", level=0.9).estimate == 800
    assert fit.test(against="y ~ 1").sse_reduced == 50 * 100**2


def test_new_options_never_change_the_rows():
    fit = exactreg.fit("y ~ x", QUIZ | {"c": ["a", "b", None, "a", "b"]})
    with pytest.raises(InputError, match="other rows"):
        fit.anova(cluster="c")
    with pytest.raises(InputError, match="other rows"):
        fit.diagnose(without=1).without.test(against="y ~ 1")


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_tables_go_into_frames(fit, library):
    frame = pytest.importorskip(library).DataFrame
    assert list(frame(fit.table("coefficients"))["estimate"]) == [2, 2]
    assert list(frame(fit.table("rows"))["leverage"]) == [0.6, 0.3, 0.2, 0.3, 0.6]
    assert list(frame(fit.table("model"))["R2"]) == [0.8]
    assert list(frame(fit.anova().table("rows"))["SS"]) == [40, 10, 50]
    assert list(frame(fit.predict(x=[1, 2]).table("rows"))["x"]) == [1, 2]


def test_each_kind_of_value_works_as_a_number(fit):
    numpy = pytest.importorskip("numpy")
    values = [fit.mse, fit.s, fit.p_f, fit.mse / 7 - 1]
    assert [f"{value:.3f}" for value in values] == ["3.333", "1.826", "0.041", "-0.524"]
    assert [float(round(value, 2)) for value in values] == [3.33, 1.83, 0.04, -0.52]
    assert [round(value) for value in values] == [3, 2, 0, -1]
    assert isinstance(fit.mse, F)
    assert [numpy.exp(value) for value in values] == pytest.approx(list(map(math.exp, values)))
    assert numpy.sqrt(numpy.mean(numpy.square(fit.residuals))) == math.sqrt(2)
    nothing = exactreg.fit("y ~ x", {"x": [1, 2], "y": [1, 3]}).s
    assert (f"{nothing:.3f}", numpy.isnan(nothing)) == ("undefined", True)


def test_options_are_real_keywords():
    assert {"weights", "level", "decimal", "steps", "type"} <= set(
        inspect.signature(exactreg.anova).parameters
    )


@pytest.mark.parametrize(
    ("theirs", "ours"), [("params", "fit.coef"), ("summary", "print"), ("residual", "residuals")]
)
def test_another_librarys_name_gets_ours(fit, theirs, ours):
    with pytest.raises(AttributeError, match=ours):
        getattr(fit, theirs)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit: exactreg.fit(QUIZ, "y ~ x"), "formula= must be text or a Fit"),
        (lambda fit: exactreg.fit("y ~ x", QUIZ, weight="w"), "no weight=.*weights"),
        (lambda fit: fit.anova(level=95), "level= must be between 0 and 1"),
        (lambda fit: fit.anova(robust="HC9"), "robust= must be HC0"),
        (lambda fit: fit.anova(2), "takes its options by name"),
        (lambda fit: fit.anova(by_row="no"), "True or False"),
        (lambda fit: fit.render("html", digits="3"), "digits= must be a whole number"),
        (lambda fit: fit.table("coef"), "coefficients, rows or model"),
        (lambda fit: exactreg.fit("y ~ x", QUIZ, weights="w").correlation(), "no weights"),
        (lambda fit: exactreg.equation(), "needs text="),
        (lambda fit: exactreg.check("b1 = 2", key=3), "key= must be text or a path"),
    ],
)
def test_a_wrong_argument(fit, call, message):
    with pytest.raises(InputError, match=message) as caught:
        call(fit)
    assert "--" not in str(caught.value)


def test_weights_stay_with_their_rows_and_units_in_a_converted_fit():
    plain = exactreg.fit("y ~ x", QUIZ, weights="1/x")
    converted = exactreg.fit("y ~ x", QUIZ, weights="1/x", units={"x": "m"}, to={"x": "cm"})
    assert converted.diagnose(without=1).without.sse == plain.diagnose(without=1).without.sse
    assert isinstance(converted.predict(x=200).rows[0].new.se, exactreg.Undefined)
    assert converted.predict(x=200, weight=0.5).rows[0].new.se == plain.predict(x=2).rows[0].new.se


def test_diagnose_is_about_the_centred_coefficients():
    centred = exactreg.fit("y ~ x", QUIZ, center={"x": 3})
    # Without row 1, ȳ = 8.75 and x̄ = 3.5, and the slope is 2.5. So the height at 3 is 7.5.
    assert centred.diagnose(without=1).without.coef["(Intercept)"] == F("7.5")
    assert centred.table("rows")["dfbeta.0"][0] == 8 - 7.5


def test_a_table_keeps_what_is_nested_or_has_a_keys_name():
    named = exactreg.fit("y ~ fit", {"fit": QUIZ["x"], "y": QUIZ["y"]})
    rows = named.predict(at={"fit": 10}).table("rows")
    assert (rows["at.fit"], rows["fit"]) == ([10], [22])
    differences = exactreg.groups("y ~ g", QUIZ).table("adjusted.differences")
    assert differences["estimate"] == [pytest.approx(31 / 3 - 4.5)]


def test_a_value_beside_an_array(fit):
    pair = pytest.importorskip("numpy").array([1.0, 2.0])
    assert list(fit.s * pair - fit.s / pair) == pytest.approx([0, 1.5 * math.sqrt(10 / 3)])
    assert list(fit.s < pair) == [False, True]


def test_a_unit_must_be_text():
    with pytest.raises(InputError, match="x must be given text"):
        exactreg.fit("y ~ x", QUIZ, units={"x": 3})
