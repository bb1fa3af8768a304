import csv
import json
import re
from fractions import Fraction as F
from pathlib import Path

import pytest

import exactreg
from benchmarks.students import simulate
from exactreg import InputError, check
from exactreg.checking import pen
from exactreg.quantities.graph import graph_of
from exactreg.quantities.quantity import ModelShape
from tests.helpers import R_FOLDER, SKINFOLD


def sheet(work, **question):
    (only,) = check(work.replace("; ", "\n") + "\n", **question or {"data": "hurricanes"}).sheets
    return only


def verdicts(work, **question):
    return [line.verdict for line in sheet(work, **question).lines if not line.is_setting]


# Each slip worked by hand on the hurricanes: n = 10, Σx = 1945, Σx² = 378385, Σxy = 12029,
# Sxx = 82.5, Sxy = −30, Syy = 41.6, SSE = 30.691, s = 1.9587, se(b1) = 0.21564, h = 0.34545 at 199.
SLIPS = {
    "square-of-sum": "sum_yy = 3844",
    "uncorrected-sum": "Sxy = 12029",
    "correction-not-over-n": "Syy = -3418",
    "correction-without-n": "Syy = 387.56",
    "sd-over-n": "sd_x = 2.872",
    "slope-over-syy": "b1 = -0.721",
    "slope-inverted": "b1 = -2.75",
    "slope-raw-sums": "b1 = 0.0318",
    "slope-sds-swapped": "r = -0.512; sd_x = 3.028; sd_y = 2.150; b1 = -0.721",
    "slope-mixed-divisors": "b1 = -0.4040",
    "intercept-plus": "b1 = -0.3636; b0 = -64.52",
    "intercept-means-swapped": "b0 = 196.75",
    "residual-reversed": "residual[10] = 2.564",
    "one-over-n-left-out": "leverage[10] = 0.2455",
    "mse-over-n-1": "MSE = 3.410",
    "mse-over-n": "MSE = 3.069",
    "mse-over-model-df": "MSE = 30.69",
    "sst-for-sse": "SSE = 41.6",
    "ssr-sse-swapped": "SSR = 30.69",
    "root-left-out": "s = 3.836",
    "root-twice": "s = 1.400",
    "se-is-s": "se_b1 = 1.959",
    "se-over-sxx": "se_b1 = 0.02374",
    "se-over-root-n": "se_b1 = 0.6194",
    "se-without-mse": "se_b1 = 0.1101",
    "r-sign-lost": "r = 0.512",
    "r2-for-r": "r = 0.262",
    "r-for-r2": "R2 = 0.512",
    "r2-unexplained": "R2 = 73.8%",
    "adjusted-for-plain": "R2 = 0.170",
    "plain-for-adjusted": "adj_R2 = 0.262",
    "null-ignored": "null_b1 = 1; t_b1 = -1.686",
    "intercept-row": "t_b1 = 1.834",
    "z-for-t": "t_crit = 1.96",
    "wrong-df": "t_crit = 2.262",
    "alpha-not-halved": "t_crit = 1.860",
    "wrong-tails": "p_b1 = 0.0651",
    "critical-value-left-out": "lower_b1 = -0.5793",
    "f-from-sums": "F = 0.3555",
    "f-inverted": "F = 0.3517",
    "one-added": "x0 = 199; se_mean = 2.272",
    "one-left-out": "x0 = 199; new_upper = 7.218",
    "leverage-left-out": "x0 = 199; se_new = 2.054",
    "sign-flipped": "b0 = -76.93",
    "decimal-point": "b1 = -3.636",
    "digits-swapped": "SSE = 36.09",
    "arithmetic": "b1 = -30/82.5 = -0.346 = -0.394",
}
NESTED = {"SSE_reduced": 280, "SSE": 100, "df_error": 20, "df_test": 2}


@pytest.mark.parametrize("slip", SLIPS)
def test_each_slip_is_named(slip):
    *earlier, last = sheet(SLIPS[slip]).lines
    assert last.verdict == "mistake"
    assert slip in last.mistakes
    assert all(line.verdict in ("correct", "rounding") for line in earlier)


@pytest.mark.parametrize(
    ("slip", "f"), [("reduced-mse", 7.071), ("restrictions-not-divided", 36.0)]
)
def test_the_slips_of_nested_models(slip, f):
    assert slip in sheet(f"F_test = {f}", given=NESTED)["F_test"].mistakes


def test_every_slip_is_tested_and_in_the_manual():
    graph = graph_of(ModelShape(matrices=True, rows=(1,), terms=("x",)))
    declared = {slip.id for quantity in graph.quantities.values() for slip in quantity.slips}
    declared |= {s.id for s in (pen.SIGN, pen.POINT, pen.DIGITS, pen.ARITHMETIC)}
    assert declared == {*SLIPS, "reduced-mse", "restrictions-not-divided"}
    manual = (Path(__file__).parents[2] / "docs" / "check.md").read_text(encoding="utf-8")
    assert declared <= set(re.findall(r"`([a-z0-9-]+)`", manual))


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ("b1 = -4/11; s = sqrt(211/55); p < 0.2; 0.1 < p_F < 0.2", ["correct"] * 4),
        ("slope ≈ −0,364 hurricanes per decade; r^2 = 26%; Root MSE: 1,96", ["correct"] * 3),
        ("b1 = -0.36; b0 = 76.22", ["correct", "rounding"]),
        ("b0 = 76.22", ["rounding"]),
        ("b1 = -0.363", ["rounding"]),
        ("b1 = -0.38", ["wrong"]),
        ("b1 = 0; b0 = 6.2", ["imprecise", "rounding"]),
        ("p = 0.1; df_error = 8; n = 10", ["correct"] * 3),
        (
            "Sxx = 92.5; b1 = -0.324; b0 = 69.22; SSR = 9.72",
            ["wrong", "follows", "follows", "follows"],
        ),
        ("MSE = 3.41; s = 1.847; se_b1 = 0.2033", ["mistake", "follows", "follows"]),
        ("s = 1.847; se_b1 = 0.2033; F = 3.199", ["mistake", "follows", "follows"]),
        ("df_error = 9; MSE = 3.41; t_crit = 2.262", ["mistake", "follows", "follows"]),
        ("p < .05", ["wrong"]),
        ("alternative = less; p = 0.0651", ["correct"]),
        ("level = 99%; t* = 3.355; lower_b1 = -1.087", ["correct", "correct"]),
        ("x0 = 190; fit = 7.84; x0 = 199; fit = 4.56", ["correct", "correct"]),
        ("fit = 7.84", ["unchecked"]),
        ("b0 = 6.2 - (-0.4)(194.5) = 84", ["rounding"]),
    ],
)
def test_verdicts(work, expected):
    assert verdicts(work) == expected


def test_the_hurricane_4_5_is_put_down_to_the_rounded_intercept():
    line = sheet("b0 = 76.9; b1 = -0.3636; x0 = 199; fit = 4.5")["fit"]
    assert (line.verdict, line.expected) == ("rounding", F(251, 55))
    assert (
        line.message
        == "Right method, but it uses b0 = 76.9, which was rounded. It needed 2 decimals."
    )


def test_sst_for_sse_in_the_blood_pressure_notes(reference):
    data = reference / "textbook" / "blood_pressure.csv"
    marked = sheet("n = 30; SSE = 14787; MSE = 299.76", data=data, model="sbp ~ age")
    assert marked["SSE"].mistakes == ("sst-for-sse",)
    assert marked["MSE"].verdict == "rounding"
    assert marked.errors == 1


def test_a_table_that_skips_the_df():
    question = {"data": "melanoma"}  # 47 df, where t is 2.012; a table has 40 and 50
    assert verdicts("t_crit = 2.021; lower_b1 = -7.187", **question) == ["rounding"] * 2
    assert verdicts("t_crit = 1.96", **question) == ["mistake"]


def test_against_givens():
    given = {"n": 49, "SST": 53637.3, "SSR": 36464.2}
    assert verdicts("SSE = 17173.1; MSE = 357.77; F = 101.92; r = -0.82", given=given) == [
        "correct",
        "mistake",
        "follows",
        "correct",
    ]
    assert (
        verdicts("SSE = 80; df_error = 8; R2 = 0.2", given=["MSE=10", "n=10", "F=2"])
        == ["correct"] * 3
    )
    with pytest.raises(InputError, match="givens conflict"):
        sheet("s = 17", given={"SSE": 14787, "MSE": 299.76})


def test_multiple_regression():
    question = {
        "data": "melanoma",
        "model": "mortality ~ latitude + ocean",
        "against": "mortality ~ latitude",
    }
    work = "b[latitude] = -5.489; b2 = 20.43; se[oceanyes] = 4.825; "
    work += "t[oceanyes] = 4.234; SS[ocean] = 4816.1; F_test = 17.93"
    assert set(verdicts(work, **question)) == {"correct"}
    work = "b0 = 360.7; b1 = -5.49; b2 = 20.43; x0[latitude] = 40; "
    work += "x0[oceanyes] = 1; fit = 161.53; df_error = 47"
    assert verdicts(work, **question)[-2:] == ["rounding", "mistake"]
    assert verdicts(
        "XtX = [3 6; 6 14]; Xty = [12 28]; b1 = 2.0".replace("6; 6", "6;6"),
        data={"x": [1, 2, 3], "y": [2, 3, 7]},
    )[-2:] == ["wrong", "follows"]


class TestAudit:
    def test_the_skinfold_printout_passes(self, write, cli):
        assert cli("check", write(SKINFOLD, "sas.txt")).status == 0

    @pytest.mark.parametrize("case", [0, 2, 5, 23])
    def test_rs_own_printouts_pass(self, case):
        printout = json.loads((R_FOLDER / "fit.json").read_text())[case]["printout"]
        (marked,) = check("\n".join(printout)).sheets
        assert len(marked.lines) > 10
        assert {line.verdict for line in marked.lines} == {"correct"}

    @pytest.mark.parametrize("style", ["r", "sas"])
    def test_a_printout_against_its_data(self, style):
        printout = exactreg.fit("mortality ~ latitude + ocean", "melanoma").render(style=style)
        marked = check(printout, data="melanoma", model="mortality ~ latitude + ocean")
        assert (marked.errors, len(marked.sheets[0].lines) > 15) == (0, True)

    def test_a_result_above_a_row_is_no_heading(self):
        work = "a)\tSxx = 2, Sxy = 5\nb)\tb1 = 2.5, b0 = -1\n1c\t76.5"
        (marked,) = check(work, data={"x": [1, 2, 3], "y": [2, 3, 7]}, model="y ~ x").sheets
        assert [own.verdict for own in marked.lines[:4]] == ["correct"] * 4

    def test_a_zero_put_in_is_no_swap(self):
        (marked,) = check(
            "Sxx = 802.5", data={"x": list(range(10)), "y": [1, 4] * 5}, model="y ~ x"
        ).sheets
        assert [(own.verdict, own.mistakes) for own in marked.lines] == [("wrong", ())]

    def test_a_misprint_is_found(self):
        (marked,) = check(SKINFOLD.replace("0.7204", "0.2704")).sheets
        assert [(n.name, n.mistakes) for n in marked.lines if n.verdict != "correct"] == [
            ("R2", ("digits-swapped",))
        ]

    def test_a_table_in_a_paper(self):
        (marked,) = check("n = 30\nSST = 14787\nSSE = 14787\nMSE = 299.77\nR2 = 0.432").sheets
        assert (marked["SSE"].mistakes, marked.errors) == (("sst-for-sse",), 1)


def test_a_class(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("MSE = 3.41\ns = 1.847\n", "=cmd().txt")
    write("MSE = 3.41\n", "b.txt")
    write(b"b1 = \xff", "c.txt")
    write("b1 = -0.364\nslop = 2\n", "d.txt")
    done = cli(
        "check", "=cmd().txt", "b.txt", "c.txt", "d.txt", "--data", "hurricanes", "--marks", "m.csv"
    )
    assert done.status == 2
    assert "On 2 sheets (mse-over-n-1): It divides" in done.out
    assert "'slop' is not the name of a quantity. Did you mean" in " ".join(done.out.split())
    rows = list(csv.DictReader((tmp_path / "m.csv").read_text().splitlines()))
    assert [(row["file"], row["credited"], row["s"]) for row in rows[:2]] == [
        ("'=cmd().txt", "1", "follows"),
        ("b.txt", "0", ""),
    ]
    assert "not UTF-8" in rows[2]["problem"]


def test_a_hint_does_not_give_the_answer(cli, cli_json, write):
    words = ("check", write("MSE = 3.41\n", "w.txt"), "--data", "hurricanes")
    assert "3.836" in cli(*words).out
    assert "3.836" in cli_json(*words, status=1)["sheets"][0]["lines"][0]["message"]
    for format in ("text", "json"):
        out = cli(*words, "--hint", "--format", format).out
        assert "n - 1" in out
        assert not re.search(r"3\.83|211", out)


def test_simulated_students_are_marked_fairly():
    tally = simulate(160, seed=5)
    assert tally["honest called an error"] == 0
    assert tally["slips"] > 60
    assert tally["not blamed"] <= 1
    assert max(tally["later line not credited"], tally["not named"]) <= 2
