"""The rules for reading and for credit, each on the cases that once broke it.

K is five points with b1 = 0.6, b0 = 2.2, SSE = 2.4, SST = 6, se(b1) = 0.28284, t = 2.1213, F = 4.5.
"""

import json
import random
from pathlib import Path

import pytest

import exactreg
from benchmarks.guessers import form, make_key, off_by_some, unearned
from benchmarks.marking import measure
from exactreg.course.request import KIND_FILES as KINDS

K = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}


def sheet(work, **question):
    return exactreg.check(work.replace(" / ", "\n") + "\n", **question).sheets[0]


def verdicts(work, data=K, **options):
    return [n.verdict for n in sheet(work, data=data, **options).lines if not n.is_setting]


@pytest.fixture(scope="module")
def line_key(tmp_path_factory):
    key, variants = make_key("line", tmp_path_factory.mktemp("line"), variants=6)
    return key, variants


def right_values(variant):
    return {own["name"]: float(own["value"]["decimal"]) for own in variant["answers"]}


@pytest.mark.parametrize("values", [[77, 77], [0], [1]])
def test_one_number_in_every_blank_earns_nothing(line_key, values):
    key, variants = line_key
    for variant in variants:
        marked = exactreg.check(form(variant, lambda _: values), key=key).sheets[0]
        lucky = sum(own == values[0] for own in right_values(variant).values())
        assert (marked.credited, marked.points, marked.out_of) == (lucky, lucky, 12)


def test_a_right_guess_among_others_earns_nothing(line_key):
    key, (first, *_) = line_key
    b1 = right_values(first)["b1"]
    marked = sheet(f"variant = 1 / b1 = {b1 + 9} / b1 = {b1} / b1 = {b1 - 9}", key=key)
    assert (marked.credited, marked["b1"].line) == (0, 4)
    assert sheet("b1 = 9.5 / b1 = 0.6 / b1 = 4.5", data=K).credited == 0
    assert sheet("b1 = 9.5 / b1 = 0.6", data=K).credited == 1


@pytest.mark.parametrize("sse", ["-5000", "17.25", "4000"])
def test_a_wrong_slope_does_not_open_every_sse(line_key, sse):
    for number in range(1, 7):
        marked = sheet(f"variant = {number} / b1 = 3.7 / SSE = {sse}", key=line_key[0])
        assert (marked["SSE"].verdict, marked.credited) == ("wrong", 0)


def test_the_blank_counts_and_not_the_working(line_key):
    key, (first, *_) = line_key
    filled = form(first, lambda right: [right])
    b1 = right_values(first)["b1"]
    assert sheet(f"{filled} / slope = {b1 + 1:.4f} / b1 = {b1 + 2:.4f}", key=key).credited == 12
    spoilt = filled.replace(f"b1 = {b1:.4f}", f"b1 = {b1 + 1:.4f}")
    assert sheet(f"{spoilt} / slope = {b1:.4f}", key=key).credited == 11


def test_the_order_on_a_form_does_not_matter(line_key):
    key, (first, *_) = line_key
    own = right_values(first)
    own["b1"] += 0.25
    own["b0"] = own["ybar"] - own["b1"] * own["xbar"]
    lines = [f"{name} = {value:.4f}" for name, value in own.items()]
    for order in (lines, lines[::-1]):
        marked = sheet(" / ".join(["variant = 1", *order]), key=key)
        assert (marked.credited, marked["b0"].verdict) == (11, "follows")


def test_points_are_shared_among_a_questions_answers(tmp_path):
    spec = {"question": [{"kind": "line", "points": 2}, {"kind": "summaries", "points": 30}]}
    key, (variant,) = make_key(spec, tmp_path)
    first, second = form(variant, lambda right: [right]).split("# Question 2")
    assert (sheet(first, key=key).points, sheet(first, key=key).out_of) == (2, 32)
    one_of_four = "\n".join(second.splitlines()[:2])
    assert sheet(f"{first}# Question 2{one_of_four}", key=key).points == 2 + 7.5


def test_a_name_and_answers_in_words_do_not_stop_a_form(line_key):
    key, (first, *_) = line_key
    words = (
        "Student 01, ID 20270101\nThe slope means that y falls as x rises, by about that much.\n"
    )
    marked = sheet(words + form(first, lambda right: [right]) + "\n" + words, key=key)
    assert (marked.points, marked.errors, marked.unread) == (12, 0, ())


def test_too_few_digits_earn_nothing_unless_they_are_the_answer():
    assert [n.is_credited for n in sheet("b1 = 0 / se_b1 = 0.3", data=K).lines] == [False, False]
    assert verdicts("b1 = 0.6") == ["correct"]


def test_a_restatement_is_no_new_answer_and_mends_nothing():
    marked = sheet("se_b1 = 0.2828 / se_b1 = 0.28", data=K)
    assert (marked.credited, len(marked.marked)) == (1, 1)
    marked = sheet("se_b1 = 0.2768 / se_b1 = 0.28", data=K)
    assert (marked.credited, [n.is_credited for n in marked.lines]) == (0, [False, False])


def test_an_impossible_value_follows_but_earns_nothing():
    line = sheet("SST = 6 / SSR = 7.5 / SSE = -1.5", data=K)["SSE"]
    assert (line.verdict, line.is_credited) == ("follows", False)


def test_a_slip_in_adding_up_is_arithmetic():
    data = {"x": [1, 2, 4, 5, 8], "y": [5, 9, 10, 16, 20]}
    (line,) = sheet("SSE = 0.49 + 1.44 + 4.00 + 3.61 + 0.16 = 8.70", data=data).lines
    assert (line.verdict, "arithmetic" in line.mistakes) == ("mistake", True)


def test_a_slip_is_placed_at_its_step():
    work = "b1 = (5(66) - 15(20))/(5(55) - 15^2) /   = (330 - 300)/(275 - 235) /   = 30/40 = 0.75"
    (line,) = sheet(work, data=K).lines
    assert (line.mistakes, line.line, line.false_line) == (("arithmetic",), 3, 2)


def test_the_partial_f_is_no_rounding_of_the_overall_one(reference):
    data = reference / "work" / "12" / "data.csv"
    assert verdicts("F = 361.6", data, model="y ~ x1 + x2") == ["wrong"]
    assert (
        verdicts("SSE = 5.642 / df_error = 7 / F = 361.6", data, model="y ~ x1 + x2")[2] == "wrong"
    )
    # The sheet itself says which model is the reduced one.
    (marked,) = exactreg.check(data.with_name("work.txt"), data=data, model="y ~ x1 + x2").sheets
    assert marked["F_test"].verdict == "correct"


@pytest.mark.parametrize(
    ("work", "data", "expected"),
    [
        ("t_crit = 2.1", {"x": [1, 2, 3], "y": [2, 4, 5]}, ["wrong"]),
        ("n = 3 / t_crit = 2.1", "hurricanes", ["wrong", "wrong"]),
        ("n = 0 / t_crit = 0", "hurricanes", ["wrong", "wrong"]),
        ("t* = 0.6/0.283 = 2.12", K, ["correct"]),
        ("F* = 4.5", K, ["correct"]),
        ("t* = 3.182", K, ["correct"]),
        ("m = 0.6 / b = 2.2", K, ["correct"] * 2),
        ("y = ax + b / a = 0.6 / b = 2.2", K, ["correct"] * 2),
        ("y = a + bx / a = 0.6 / b = 2.2", K, ["mistake", "wrong"]),
        ("b = 2.2", K, ["wrong"]),
        ("b2 = 0.6 / b1 = 2.2", K, ["correct"] * 2),
        ("SSR = 2.4 / SST = 6 / R2 = 1 - 2.4/6 = 0.6", K, ["correct"] * 3),
        ("SSR = 2.4 / SST = 6", K, ["mistake", "correct"]),
        ("cov = 1.2 / var_x = 2 / b1 = 1.2/2 = 0.6", K, ["correct"] * 3),
        ("cov = 1.2 / var_x = 2.5 / b1 = 1.2/2.5 = 0.48", K, ["mistake", "correct", "follows"]),
        ("H0: β1 = 0 / t = 2.12", K, ["correct"]),
        ("H0: β1 = 1 / t = -1.41", K, ["correct"]),
    ],
)
def test_verdicts(work, data, expected):
    assert verdicts(work, data) == expected


def test_an_unusual_notation_is_reported():
    assert "residual" in sheet("SSR = 2.4 / R2 = 1 - 2.4/6 = 0.6", data=K).notation[0]
    assert sheet("SSR = 3.6 / R2 = 3.6/6 = 0.6", data=K).notation == []


def test_names_that_were_once_refused():
    given = {"SSE_reduced": 297.053, "SSE": 5.642, "df_error": 7, "df_test": 1}
    assert sheet("F_test_crit = 5.59", given=given)["F_test_crit"].verdict == "correct"  # qf
    data = {"x": [100, 120, 151], "y": [110, 150, 160.65]}
    assert sheet("sum_xy = 53,258", data=data)["sum_xy"].verdict == "correct"
    marked = sheet("leverage[1] = 0.6 / cooks_d = 1.5", data=K)  # cooks.distance
    assert marked["cooks_d[1]"].verdict == "correct"


def test_the_slope_in_a_sas_paste_is_wrong(reference):
    (marked,) = exactreg.check(reference / "files" / "sas_html_paste.txt").sheets
    assert [n.written.text for n in marked.lines if not n.is_credited] == ["9.89903"]


def test_an_altered_t_in_a_minitab_printout_is_wrong(reference):
    (marked,) = exactreg.check(reference / "work" / "18" / "work.txt").sheets
    assert [(n.name, n.line) for n in marked.lines if n.verdict != "correct"] == [("t_b1", 9)]


def test_excels_last_digits_are_rounding(reference):
    folder = reference / "work" / "17"
    work = (folder / "work.txt").read_text(encoding="utf-8").replace("9.930545584", "9.930546873")
    marked = sheet(work, data=folder / "data.csv", model="Calls ~ Staff")
    assert (marked.errors, marked["lower_b1"].verdict) == (0, "rounding")


def test_only_a_rounding_that_is_shown_or_proved_is_blamed():
    data = {"x": [30, 35, 55, 60, 70], "y": [123, 133, 139, 162, 153]}  # Sxy = 920
    assert verdicts("Sxx = 1150 / Sxy = 900", data) == ["correct", "wrong"]
    line = sheet("b0 = 76.22", data="hurricanes")["b0"]  # 6.2 + 0.36 × 194.5
    assert "b1 = -0.36 (not on a line of its own)" in line.message


def test_what_is_not_understood_is_listed_and_the_rest_is_marked(cli, cli_json, write):
    words = (
        "check",
        write("slop = 0.7\nb0 = 2.2\n", "w.txt"),
        "--x",
        "1,2,3,4,5",
        "--y",
        "2,4,5,4,5",
    )
    (marked,) = cli_json(*words)["sheets"]
    assert [(own["line"], own["text"]) for own in marked["unread"]] == [(1, "slop = 0.7")]
    assert [(n["line"], n["value"]["exact"], n["verdict"]) for n in marked["lines"]] == [
        (2, "11/5", "correct")
    ]
    out = " ".join(cli(*words).out.split())
    assert "1 line unread" in out
    assert "no errors" not in out
    assert "Did you mean 'slope'?" in out
    assert cli("check", write("just words\n", "v.txt"), "--data", "hurricanes").status == 2


def test_the_labelled_examples(reference):
    tally = measure(reference / "work")
    assert (tally["refused"], tally["silent"]) == (0, 0)
    assert (tally["honest with no error"], tally["placed"]) == (tally["honest"], tally["planted"])
    assert tally["judged"] >= 0.97 * tally["results"]


@pytest.mark.parametrize("kind", KINDS)
def test_guessing_earns_next_to_nothing(kind):
    shares = unearned(kind, 6, random.Random(kind))
    assert sum(shares.values()) / len(shares) < 0.02


def test_a_value_that_is_well_off_is_rarely_credited():
    assert off_by_some(100, random.Random(3)) <= 0.02


def test_a_stored_key_has_points():
    path = Path(__file__).parents[1] / "exercises" / "stored" / "key-1.json"
    first = json.loads(path.read_text(encoding="utf-8"))["variants"][0]
    marked = exactreg.check(form(first, lambda right: [right]), key=path).sheets[0]
    assert marked.points == marked.out_of == sum(own["points"] for own in first["questions"])


# x̄ = 1.4, ȳ = 11 and Σxy = 74.8. From R: b1 = -5, with the interval (-7.563, -2.437).
FALLING = {"x": [0.2, 0.8, 1.2, 1.6, 2.2, 2.4], "y": [16, 14, 12, 13, 6, 5]}


def test_an_exact_input_excuses_no_slip_in_the_arithmetic():
    assert verdicts("Sxy = 74.8 - 6(1.4)(11) = -17.6", FALLING) == ["correct"]
    assert verdicts("Sxy = 74.8 - 6(1.4)(11) = -16.6", FALLING) == ["mistake"]


@pytest.mark.parametrize("verb", ["decreases by", "drops by", "falls"])
def test_a_verb_may_carry_the_sign_of_a_slopes_interval(verb):
    said = f"We are 95% confident that y {verb} between 2.44 and 7.56 for each extra unit."
    marked = sheet(f"CI for the slope: (-7.563, -2.437) / {said}", data=FALLING)
    assert (marked.errors, marked.credited) == (0, 2)


def test_a_slope_in_words_is_no_prediction():
    work = "b1 = -4.1 / b0 = 16.74 / For each extra unit, y drops by about 4.10 on average."
    work += " / yhat = 16.74 - 4.1(2.2) = 7.72 / Residual = 6 - 7.72 = -1.72"
    assert sheet(work, data=FALLING).errors == 1


@pytest.mark.parametrize(
    ("r", "t", "verdict"), [("0.829", "6.95", "rounding"), ("0.869", "8.24", "follows")]
)
def test_a_correlation_is_tested_from_summaries(r, t, verdict):
    work = f"r = {r} / H0: rho = 0 / t = {r} sqrt(22)/sqrt(1 - {r}^2) = {t}"
    given = {"n": 24, "Sxx": 594, "Syy": 3116, "Sxy": 1128}  # t is 6.956
    assert sheet(work, given=given)["t_r"].verdict == verdict


SUMS = {"n": 10, "sum_x": 798, "sum_y": 819, "sum_xy": 66045, "sum_xx": 64722}


def test_an_operation_is_no_name():
    work = "b1 = 0.661 / Calculate product: / 0.661 × 798 = 527.478"
    assert sheet(work, given=SUMS).errors == 0


def test_a_slip_is_followed_through_side_calculations():
    work = "798 × 819 = 653862 / 660450 - 653862 = 6588 / b1 = 6588/10416 = 0.632"
    assert [line.verdict for line in sheet(work, given=SUMS).lines] == ["mistake", "follows"]


def test_the_intercepts_variance_is_no_sign_that_coefficients_count_from_one():
    work = "Var(β̂1) = 0.8 × 1.1 = 0.88 / se(β̂1) = √0.88 = 0.938 / t = 0.6/0.938 = 0.64"
    assert [line.is_credited for line in sheet(work, data=K).lines] == [False, True, True]


def test_a_number_in_prose_cannot_contradict_the_givens():
    given = {"n": 30, "df_model": 3, "SST": 1840, "SSE": 520}
    assert sheet("There are 30 observations. / MSE = 20", given=given)["MSE"].verdict == "correct"


def test_a_slope_that_has_lost_its_sign_is_not_taken_for_the_point():
    data = {"x": [1, 2, 4, 6], "y": [20, 19, 16, 11]}  # ŷ = 22.339 − 1.797x
    marked = sheet("ŷ = 22.339 + 1.797(6) = 33.121 / residual = 11 - 33.121 = -22.121", data=data)
    assert (marked.errors, marked["fit"].under) == (1, "x0 = 6")


def test_a_wrong_formula_on_right_numbers_is_no_rounding():
    data = {"x": [2, 4, 4, 6, 8, 8, 12, 12], "y": [10, 19, 11, 24, 22, 31, 33, 41]}  # Sxx = 96
    s = f"{float(exactreg.fit('y ~ x', data).s):.3f}"
    for square, is_right in (("^2", True), ("", False)):
        value = float(s) * (1 + 1 / 8 + (9 if square else 3) / 96) ** 0.5
        work = f"x0 = 10 / se_new = {s}*sqrt(1 + 1/8 + (10-7){square}/96) = {value:.3f}"
        assert sheet(work, data=data)["se_new"].is_credited == is_right


@pytest.mark.parametrize(
    ("work", "said"),
    [
        ("se_b1 = 0.3\nt_crit = 2.306\nCI = (-1.0554, 0.3282)", "se_b1"),
        ("CI = (-1.1636, 0.4363)", "the same wrong margin"),
    ],
)
def test_one_end_of_an_interval_is_not_blamed_on_the_other(work, said):
    message = exactreg.check(text=work, data="hurricanes").sheets[0]["upper_b1"].message
    assert said in message
    assert "lower_b1" not in message
