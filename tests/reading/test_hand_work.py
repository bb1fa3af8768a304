"""Each way of writing is read as the right quantity. The true values are R's."""

import random
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactreg
from exactreg import InputError
from exactreg.checking.check import FAULT, mark_each
from exactreg.quantities.graph import TOPICS, graph_of
from exactreg.quantities.quantity import ModelShape, Role
from exactreg.reading.bundles import entries
from exactreg.reading.text.rewriting import MARKUP, NOTATION, rewritten

# b0 = 2.2, b1 = 0.6, s = 0.89443, se(b1) = 0.28284, t = 2.1213, p = 0.12403, r = 0.7746
LINE = {"data": {"hours": [1, 2, 3, 4, 5], "mark": [2, 4, 5, 4, 5]}, "model": "mark ~ hours"}
TWO = {
    "data": {
        "x1": [1, 2, 3, 4, 5, 6, 8],
        "x2": [3, 1, 4, 2, 7, 5, 6],
        "y": [2, 5, 4, 9, 8, 15, 13],
    },
    "model": "y ~ x1 + x2",
}
GROUPS = {"data": {"diet": [*"AAABBBCCC"], "y": [1, 2, 3, 4, 6, 8, 3, 4, 5]}, "model": "y ~ diet"}
REPEATS = {"data": {"x": [1, 1, 2, 2, 3, 3], "y": [1, 3, 8, 10, 7, 9]}, "model": "y ~ x"}
ORIGIN = {"data": {"x": [1, 2, 3, 4], "y": [11, 10, 12, 11]}, "model": "y ~ 0 + x"}

READ = [
    (LINE, r"$\hat\beta_1 = \frac{S_{xy}}{S_{xx}} = \frac{6}{10} = 0.6$", "b1"),
    (LINE, "The slope comes to 0.6 marks per hour, and the intercept is 2.2.", "b1 b0"),
    (LINE, "**ŷ = 0.6x + 2.2**", "b0 b1"),
    (LINE, "predicted mark = 2.2 + 0.6(hours)", "b0 b1"),
    (LINE, "Y − 4 = 0.6(X − 3)", "b1"),
    (LINE, "mark = 2.2 + 0.6 hours\n       (0.938) (0.283)", "b0 b1 se_b0 se_b1"),
    (LINE, "Ʃx = 15, ΣX2 = 55   Σhm = 66; Shh = 10", "sum_x sum_xx sum_xy Sxx"),
    (LINE, "Σ(x − x̄)(y − ȳ) = 6 and Σ(y_i - ŷ_i)² = 2.4", "Sxy SSE"),
    (LINE, "SSTO = 6, SS_res = 2.4, SS(Reg) = 3.6, σ̂² = .8", "SST SSE SSR MSE"),
    (LINE, "s{b1} = .283, s²{b1} = .08, SE_b = 0.283", "se_b1 var_b1 se_b1"),
    (LINE, "b = (5(66) − (15)(20)) / (5(55) − (15)2)\n  = 30/50\n  = 0.6", "b1"),
    (LINE, "t(.975; 3) = 3.182, T.INV.2T(0.05, 3) = 3.182", "t_crit t_crit"),
    (LINE, "F = 4.5 < 10.13", "F F_crit"),
    (LINE, "r(3) = .775, p > .05", "r df_error p_b1"),
    (LINE, "Hours explain 60% of the variation in marks.", "R2"),
    (LINE, "−0.300 ≤ β1 ≤ 1.500", "lower_b1 upper_b1"),
    (LINE, "We are 90% confident that the slope is between −0.066 and 1.266.", "lower_b1 upper_b1"),
    (LINE, "At 4 hours the 95% prediction interval is [1.35, 7.85].", "new_lower new_upper"),
    (LINE, "ŷ = 2.2 + 0.6(6) = 5.8\nŷ = 2.2 + 0.6(7) = 6.4", "fit fit"),
    (
        LINE,
        "H0: β1 = 0, Ha: β1 > 0\nt = 2.12, p = 0.062, critical t = 2.353",
        "t_b1 p_b1 t_side_crit",
    ),
    (LINE, "H0: β0 = 0\nt = 2.345", "t_b0"),
    (LINE, "SSE/(n - 2) = 2.4/3 = 0.8", "MSE"),
    (LINE, "> cor(hours, mark)\n[1] 0.7745967", "r"),
    (LINE, "X'X = [5 15; 15 55]\nX'y = [20, 66]", "XtX_0_0 XtX_0_1 XtX_1_1 Xty_0 Xty_1"),
    (
        LINE,
        "|Source|df|SS|MS|\n|-|-|-|-|\n|Model|1|3.6|3.6|\n|Error|3|2.4|0.8|",
        "df_model SSR MSR df_error SSE MSE",
    ),
    (
        LINE,
        "x  y  xy\n1  2   2\n2  4   8\n3  5  15\n4  4  16\n5  5  25\n15 20 66",
        "sum_x sum_y sum_xy",
    ),
    (
        LINE,
        "Residuals: -0.8, 0.6, 1.0, -0.6, -0.2",
        " ".join(f"residual[{i}]" for i in range(1, 6)),
    ),
    (
        LINE,
        "For case 1, h = 0.6, the standardized residual is -1.414 and D = 1.5",
        "leverage[1] standardized[1] cooks_d[1]",
    ),
    (
        LINE,
        "rstudent[1] = -2, DFFITS_1 = -2.449, PRESS = 7.282, DW = 2.017",
        "studentized[1] dffits[1] PRESS durbin_watson",
    ),
    (LINE, "H0: ρ = 0\nt = r√(n-2)/√(1-r²) = 2.121\nThe critical r is .878", "t_r r_crit"),
    (LINE, "The 95% interval for the correlation is (-0.340, 0.984).", "lower_r upper_r"),
    (TWO, "ŷ = 1.527 + 2.187x1 - 0.6469x2", "b0 b1 b2"),
    (TWO, "SSE(X1) = 25.72\nSSR(X2|X1) = 5.907\nF = 1.19", "SSE_reduced SS_test F_test"),
    (
        GROUPS,
        "Means: A = 2, B = 6, C = 4\nSSB = 24, SSW = 12, F(2, 6) = 6",
        "mean[A] mean[B] mean[C] SSR SSE F df_error",
    ),
    (REPEATS, "SSPE = 6, SSLF = 21.33, F = 10.67", "SS_pure SS_lack F_lack"),
    (ORIGIN, "b = Σxy/Σx² = 111/30 = 3.7, Σx² = 30, df = 3", "b1 sum_xx df_error"),
    (LINE, "H0: alpha = 0\nt = 2.345", "t_b0"),
    (LINE, "mark = 2.2 + 0.6 hours\nse = (0.938) (0.283)  r² = 0.6", "b0 b1 se_b0 se_b1 R2"),
    (LINE, r"\hat y = \underset{(0.938)}{2.2} + \underset{(0.283)}{0.6} x", "b0 b1 se_b0 se_b1"),
    (LINE, "sum xy =SUMPRODUCT(A2:A6,B2:B6) -> 66", "sum_xy"),
    (LINE, "t table (α = 5%; df = 3): 3.182", "df_error t_crit"),
    (LINE, "The critical F at .01 is 34.12", "F_crit"),
    (LINE, "SS regression = 3.6, df = 1", "SSR df_model"),
    (LINE, "0.6 + 3.1824 × 0.28284 = 1.500 (upper)", "upper_b1"),
    (LINE, "| item | working | result |\n|-|-|-|\n| s | √(2.4/3) | 0.894 |", "s"),
    (LINE, "|hours|fit|95% PI|\n|-|-|-|\n|4|4.6|(1.35, 7.85)|", "fit new_lower new_upper"),
    (LINE, "X\tx\tx²\n1\t-2\t4\n2\t-1\t1\n3\t0\t0\n4\t1\t1\n5\t2\t4\nΣ\t\t10", "Sxx"),
    (LINE, "My working: R-sq = 3.6/6 = 0.6", "R2"),
    (LINE, "det = 5(55) - 15² = 50", "det"),
    (TWO, "Partial F for x2 given x1 = 1.19", "F_test"),
    (TWO, "R-square = 0.8543", "R2"),
    (GROUPS, "Totals: A = 6, B = 18, C = 12", "sum[A] sum[B] sum[C]"),
    (GROUPS, "x̄1 = 2, x̄2 = 6, x̄3 = 4", "mean[A] mean[B] mean[C]"),
    (LINE, "The correlation between hours and mark is 0.775.", "r"),
    (TWO, "x2 is not significant (b = -0.6469, t = -1.092, p = .336).", "b2 t_b2 p_b2"),
    (GROUPS, "The group means are 2, 6 and 4.", "mean[A] mean[B] mean[C]"),
]


def marked(work, question=LINE):
    return exactreg.check(work + "\n", **question).sheets[0]


def with_a_right_line(work, question):
    """So that the sheet is not refused for having no result at all."""
    return f"{work}\nn = {len(next(iter(question['data'].values())))}"


@pytest.mark.parametrize(("question", "work", "names"), READ, ids=[own[1] for own in READ])
def test_right_work_is_read_and_credited(question, work, names):
    sheet = marked(work, question)
    assert [(n.name, n.verdict) for n in sheet.lines] == [(own, "correct") for own in names.split()]
    assert sheet.unread == ()


@pytest.mark.parametrize(("question", "work", "names"), READ, ids=[own[1] for own in READ])
def test_a_wrong_value_is_blamed_or_listed(question, work, names):
    last = next(
        n
        for n in reversed(marked(work, question).lines)
        if n.written.value and n.claim.typed != "df"
    )
    figure = last.written.text.lstrip("-")
    before, _, after = work.rpartition(figure)
    wrong = f"{float(figure.rstrip('%')) * 1.37 + 1:.3f}{'%' * ('%' in figure)}"
    sheet = marked(with_a_right_line(before + wrong + after, question), question)
    assert last.line in [
        *(n.line for n in sheet.lines if n.verdict in ("wrong", "mistake")),
        *(own.line for own in sheet.unread),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name: Student 01   ID: 20270001   Date: 01/02/2027",
        "Question 3.2 (2 points)",
        "H0: β1 = 0 against Ha: β1 ≠ 0",
        "Test at the 5% level whether the slope is 0.",
        "The points are (1, 2), (2, 4) and (3, 5).",
        "hours: 1, 2, 3, 4, 5",
        "Reject if p < 0.05.",
        "# b1 = 9.5 was my first try",
    ],
)
def test_numbers_that_are_no_results(text):
    sheet = marked(f"{text}\nn = 5")
    assert ([n.name for n in sheet.lines], sheet.unread) == (["n"], ())


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (LINE, "PSY 204 write-up 3"),
        (LINE, "Sxy = 6 A1 (3)"),
        (LINE, "My data are x = 1, 2, 3, 4, 5"),
        (LINE, "The line is not forced through (0, 0)."),
        (LINE, "Predicted mark for a study time of 25:"),
        (LINE, "A 95% conﬁdence in-\nterval follows."),
        (LINE, "alpha = 4 - 0.6*3 = 2.2"),
        (LINE, "x  y  y²\n1  2  3\n2  4  6\n3  5  8\n4  4  8\n5  5  10"),
        (TWO, "r_{Y1} = .9005 and r_{12} = .7042"),
        (GROUPS, "Levene's test was not significant, F(2, 6) = 1.12, p = .386."),
        (GROUPS, "Three diets (n = 3 each, N = 9)"),
    ],
)
def test_what_may_be_misread_is_not_blamed(question, text):
    assert marked(with_a_right_line(text, question), question).errors == 0


@pytest.mark.parametrize("rule", [*MARKUP, *NOTATION], ids=lambda rule: rule.example)
def test_each_rule_of_rewriting_does_what_its_example_shows(rule):
    assert rewritten([rule], rule.example) == rule.becomes


def verdicts(work):
    return [(line.name, line.verdict) for line in marked(work).lines]


@pytest.mark.parametrize(
    ("question", "work"),
    [
        (LINE, "H0: β0 = 0\np = 0.1007\nH0: β1 = 0\np = 0.1007"),
        (TWO, "H0: β1 = 2\nt = 0.3\np < 0.05"),
        (LINE, "n = 5\np is not greater than 0.05"),
    ],
)
def test_a_p_value_is_not_credited_as_another_tests(question, work):
    last = work.count("\n") + 1
    assert not any(line.is_credited for line in marked(work, question).lines if line.line == last)


def test_rs_predictions_are_read_at_their_points():
    command = "> predict(f, data.frame(hours = c(4, 6)))\n  1   2 \n"
    assert verdicts(command + "4.6 5.8") == [("fit", "correct")] * 2
    assert verdicts(command + "4.6 4.6")[1] == ("fit", "wrong")


def test_f_follows_from_the_row_below_it():
    table = "|Source|df|SS|MS|F|\n|-|-|-|-|-|\n|Model|1|3.6|3.6|6.00|\n|Error|4|2.4|0.60||"
    assert (marked(table).errors, marked(table)["F"].verdict) == (1, "follows")


@pytest.mark.parametrize("work", ["R2 = 0.96", "R2 = 0.937\nadj_R2 = 0.916"])
def test_short_coefficients_do_not_open_every_later_line(work):
    data = {"x": [2, 3, 5, 6, 8, 9, 11, 12], "y": [58, 65, 66, 74, 75, 85, 84, 93]}  # R² = 0.9366
    assert not marked(f"b1 = 3.15\nb0 = 52.9\n{work}", {"data": data}).lines[-1].is_credited


@pytest.mark.parametrize(
    "work",
    [
        "The 90% confidence interval for the slope is (2.254, 3.898).",  # these are the 95% limits
        "r = 0.933\n90% CI for the slope: (2.254, 3.898)",
        "The 95% PI at 10 hours is (76.38, 83.83).\nThe 90% CI for the slope follows.",
    ],
)
def test_the_wrong_interval_is_no_rounding_of_the_right_one(work):
    data = {"hours": [2, 3, 5, 6, 8, 9, 11, 12], "score": [55, 62, 61, 70, 74, 72, 85, 88]}
    limits = [n for n in marked(work, {"data": data}).lines if n.claim.typed.endswith(" end")]
    assert (limits[0].is_credited, limits[1].verdict == "rounding") == (False, False)


def test_a_value_is_named_by_the_use_that_is_made_of_it():
    assert verdicts("wibble = 0.1234\nse_b1 = 0.3513") == [
        ("var_b1", "wrong"),
        ("se_b1", "follows"),
    ]


def test_a_line_follows_from_a_slip_that_has_no_name():
    assert verdicts("6.00 - 3.60 = 2.70\nMSE = 2.70/3 = 0.90") == [
        ("arithmetic", "mistake"),
        ("MSE", "follows"),
    ]


def test_the_numbers_in_a_line_show_which_t_it_is():
    work = "H0: β0 = 0 and H0: β1 = 0\nt = 0.600/0.2558 = 2.345"  # the intercept's t, by chance
    assert verdicts(work) == [("t_b1", "mistake")]


def test_a_wrong_count_in_the_arithmetic_is_no_rounding():
    data = {"x": range(12), "y": [1, 3, 2, 5, 4, 7, 6, 9, 9, 10, 13, 11]}  # adjusted: 0.9193
    line = marked("r = 0.96\nadj R2 = 1 - (1 - 0.9266)(11/11) = 0.9266", {"data": data})["adj_R2"]
    assert not line.is_credited


def test_a_fault_in_marking_one_sheet_does_not_stop_the_rest():
    def mark(name, lines):
        return marked(lines[0]) if "b1" in lines[0] else 1 / 0

    first, second = mark_each(entries(["s = 1", "b1 = 0.6"], None), mark, "utf-8")
    assert (FAULT in first.problem, second.credited) == (True, 1)


def test_a_slip_in_a_working_table_is_placed_in_its_cell():
    sheet = marked("x  y  xy\n1  2   2\n2  4   8\n3  5  18\n4  4  16\n5  5  25\n15 20 69")
    assert [(n.line, n.verdict) for n in sheet.lines if "xy" in n.name] == [
        (4, "wrong"),
        (7, "follows"),
    ]


def test_the_interval_for_an_individual_is_not_the_one_for_a_mean():
    sheet = marked("x0 = 4\nThe 95% interval for the mean is (1.35, 7.85)")
    assert "one-added" in sheet["mean_lower"].mistakes


def test_a_number_earns_nothing_just_for_equalling_something():
    sheet = marked("n = 5\nmy lucky number is 0.6\nfoo = 2.4")
    assert ([n.name for n in sheet.lines], [own.line for own in sheet.unread]) == (["n"], [2, 3])


def test_every_quantity_can_be_written_under_its_own_name():
    graph = graph_of(ModelShape(matrices=True, rows=(2,), topics=tuple(TOPICS)))
    unnamed = re.compile(r"XtX|C_|Xty|x1\[|y\[|t_side")
    names = [q.name for q in graph.quantities.values() if q.role not in (Role.SETTING, Role.CELL)]
    for name in (own for own in names if not unnamed.match(own)):
        line = marked(f"n = 5\n{name} = 0.12345").lines[-1]
        assert name in ("a", "AIC", "BIC") or line.name == name, name  # a wrong one is ambiguous
        assert "[" not in name or [own.name for own in line.claim.meanings if not own.is_rare] == [
            name
        ]


def test_a_word_file_is_marked(tmp_path):
    word, math = (
        "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
        "http://schemas.openxmlformats.org/officeDocument/2006/math",
    )
    fraction = (
        "<m:f><m:num><m:r><m:t>6</m:t></m:r></m:num><m:den><m:r><m:t>10</m:t></m:r></m:den></m:f>"
    )
    equation = f"<m:r><m:t>b=</m:t></m:r>{fraction}<m:r><m:t>=0.7</m:t></m:r>"
    body = f"<w:p><m:oMath>{equation}</m:oMath></w:p>"
    with zipfile.ZipFile(tmp_path / "w.docx", "w") as file:
        file.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{word}" xmlns:m="{math}"><w:body>{body}</w:body></w:document>',
        )
    (line,) = exactreg.check(tmp_path / "w.docx", **LINE).sheets[0].lines
    assert (line.name, line.mistakes) == ("b1", ("arithmetic",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("b1 = 1\n" * 2001, "2000 lines"),
        ("b1 = " + "1 + " * 3000, "10000 characters"),
        ("b1 = " + "(" * 41 + "1" + ")" * 41, "nested"),
        ("b1 = " + "\\sqrt" * 60 + " 2", "nested"),
        ("b1 = 1, b0 = 2\n" * 600, "1000 values"),
    ],
    ids=range(5),
)
def test_a_sheet_past_a_limit_is_refused_and_the_rest_are_marked(text, message):
    refused, other = exactreg.check([text + "\n", "b1 = 0.6"], **LINE).sheets
    assert (message in refused.problem, other.credited) == (True, 1)


NAMES = (
    "n xbar Sxx Sxy b1 b0 r SSE SSR MSE s R2 F t p t_crit se_b1 df lower_b1 fit x0 e2 level cooks_d"
)
NUMBERS = [
    "0",
    "1",
    "-1",
    "2",
    "0.5",
    "77",
    "1e-400",
    "1e400",
    "9" * 30,
    "0/0",
    "1/3",
    "0.000",
    "√-1",
]
VALUES = st.one_of(st.sampled_from(NUMBERS), st.decimals(-99, 99, places=2).map(str))


def never_raises(work, question):
    try:
        checked = exactreg.check(work + "\n", **question)
    except InputError as error:
        assert FAULT not in str(error), work
        return False
    return bool(checked.render() and checked.render("json"))


@settings(max_examples=120)
@given(
    st.lists(st.tuples(st.sampled_from(NAMES.split()), VALUES), min_size=1, max_size=8),
    st.sampled_from([LINE, TWO, GROUPS, ORIGIN, {}, {"given": {"n": 9, "SST": 50, "SSR": 20}}]),
)
def test_no_sheet_of_random_values_raises(pairs, question):
    never_raises("\n".join(f"{name} = {value}" for name, value in pairs), question)


PIECES = [
    *NUMBERS,
    *"()[]{}^*/+-=<>,;:|%$#\\_&.±√Σ²\n\t ",
    "\\frac",
    "\\begin{pmatrix}",
    " to ",
    "H0:",
]


def mangled(text, rng):
    words = re.findall(r"(?s)\d+\.?\d*|\w+|\s+|.", text)
    for _ in range(rng.choice([1, 2, 4])):
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(3)] = [rng.choice(rng.choice([PIECES, words]))]
    return "".join(words)


def test_no_mangled_text_raises():
    rng = random.Random(1)
    read = [never_raises(mangled(work, rng), question) for question, work, _ in READ * 8]
    assert sum(read) > len(read) / 2


@pytest.mark.parametrize("line", ["SSE = 2.4O", "SSE = 2O.4", "SSE = 2l.4"])
def test_a_letter_for_a_digit_is_pointed_out_and_not_judged(line):
    sheet = marked(f"b1 = 0.6\n{line}")
    assert [own.name for own in sheet.lines] == ["b1"]
    assert "letter for a digit" in sheet.unread[0].suggestion
