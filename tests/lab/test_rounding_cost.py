import math
from fractions import Fraction as F

import pytest

from exactreg import InputError, rounding

TRUE = [F(431, 55), F(251, 55)]
TABLE = [
    (["--round", "1,4"], ["7.816", "4.5436"]),
    (["--round", "1,2"], ["8.5", "5.26"]),
    (["--round", "1"], ["0.9", "-2.7"]),
    (["--round", "1,1", "--center", "decade=190"], ["7.8", "4.2"]),
]


@pytest.mark.parametrize(("words", "expected"), TABLE)
def test_the_hurricane_table(cli_json, words, expected):
    rows = cli_json("rounding", "hurricanes", *words, "--at", "decade=190,199")["rows"]
    for row, predicted, true in zip(rows, map(F, expected), TRUE, strict=True):
        found = [F(row[key]["exact"]) for key in ("predicted", "true", "error")]
        assert found == [predicted, true, predicted - true]


def test_no_options_tell_the_whole_story_on_one_screen():
    cost = rounding(None, "hurricanes")
    found = [[miss.predicted for miss in own.misses] for own in cost.examples]
    assert found == [list(map(F, expected)) for _, expected in TABLE]
    assert cost.examples[0].misses[1].parts == (F(-3, 110), 199 * (F(4, 11) - F("0.3636")))
    assert cost.examples[1].misses[1].parts[1] == F(199, 275)  # 0.724
    text = cost.render()
    assert "gives 4.5 at 199, where the true value rounds to 4.6" in " ".join(text.split())
    assert len(text.splitlines()) <= 40


def test_without_round_the_rows_run_over_0_to_6(cli_json):
    rows = cli_json("rounding", "hurricanes", "--at", "decade=199")["rows"]
    assert [row["decimals"] for row in rows] == [[d, d] for d in range(7)]
    assert F(rows[3]["predicted"]["exact"]) == F("76.927") - F("0.364") * 199


def test_the_fewest_decimals_and_the_best_origin():
    # The slope is off by 0.004/11 at three decimals: 0.072 at 199, but 0.0033 over nine decades.
    cost = rounding(None, "hurricanes")
    assert [own.places for own in cost.fewest] == [(4, 4), (2, 2)]
    # At one decimal it is off by 2/55, which 4.5 decades from the middle is 9/55 = 0.164.
    loose = rounding(None, "hurricanes", tolerance="0.17")
    assert loose.fewest[1].places == (2, 2)
    assert (loose.best_origin.places, loose.best_origin.worst) == ((1, 1), F(9, 55))


def test_a_curve_can_be_worst_between_the_rows():
    # These points lie on 0.04x(10 − x), whose coefficients all round to 0.
    data = {"x": [0, 1, 10], "y": [0, "0.36", 0]}
    assert rounding("y ~ x + I(x^2)", data, round=0).rows[0].worst == 1  # at x = 5


def test_shares_add_up_for_factors_and_several_predictors():
    cost = rounding("len ~ supp * dose", "toothgrowth", round=1, at={"supp": "VC", "dose": 2})
    (miss,) = cost.rows[0].misses
    assert miss.predicted == F("11.6") - F("8.3") + 2 * F("7.8") + 2 * F("3.9")
    assert float(miss.true) == pytest.approx(26.726429)  # R's predict
    assert sum(miss.parts) == miss.error


def test_a_logged_predictor_has_no_other_origin():
    cost = rounding("y ~ log(x)", {"x": [1, 2, 4], "y": [1, 2, 3]}, round=1)
    assert cost.centred is None
    assert float(cost.rows[0].misses[1].error) == pytest.approx(1.4 * math.log(4) - 2)
    assert float(cost.rows[0].worst) == pytest.approx(2 - 1.4 * math.log(4))


def test_ties_follow_the_rounding_rule():
    data = {"x": [0, 0, 8, 8], "y": [1, 3, 2, 4]}
    slopes = (rounding("y ~ x", data, round=2, half_even=rule) for rule in (False, True))
    assert [own.rows[0].coefficients[1] for own in slopes] == [F("0.13"), F("0.12")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"round": [1, 2, 3]}, "one for each"),
        ({"round": 5000}, "from 0 to"),
        ({"tolerance": 0}, "above 0"),
        ({"at": {"decade": "NA"}}, "no value"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        rounding(None, "hurricanes", **options)


def test_a_point_that_the_data_do_not_determine_is_refused():
    data = {"x": [1, 2, 3], "z": [2, 4, 6], "y": [2, 3, 7]}
    with pytest.raises(InputError, match="do not determine"):
        rounding("y ~ x + z", data, at={"x": 1, "z": 5})


def test_a_date_can_be_the_centre():
    data = {"day": ["2024-01-01", "2024-01-02", "2024-01-03"], "y": [2, 3, 7]}
    cost = rounding("y ~ day", data, round=1, center={"day": "2024-01-02"})
    assert cost.rows[0].coefficients == (4, F(5, 2))
