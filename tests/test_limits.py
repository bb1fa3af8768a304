"""Input past a limit is refused, and values beyond floats and `str(int)` are printed."""

import random
import subprocess
import sys
from fractions import Fraction as F

import pytest

import exactreg
from exactreg import InputError

POINTS = ["--x", "1,2,4", "--y", "1,3,4"]
NESTED = "(" * 4000 + "x" + ")" * 4000
REFUSED = [
    (["fit", "--x", "1,2,1e999999999", "--y", "1,2,3"], "exponent beyond"),
    (["fit", *POINTS, "y ~ I(9^9^9^9*x)"], "at most 100"),
    (["fit", *POINTS, f"y ~ {NESTED}"], "nested over 40"),
    (["fit", *POINTS, "y ~ poly(x, 99999999, raw=TRUE)"], "from 1 to 100"),
    (["fit", "hurricanes", "--digits", "99999999"], "from 1 to 1000"),
    (["equation", "y = ((x + z + w + 1)^99)^99"], "too many terms"),
    (["test", "hurricanes", "9^9^9^9*decade = 1"], "up to 100"),
    (["exercise", "line", "--variants", "9999999"], "from 1 to 1000"),
    (["simulate", "design", "--runs", "99999999999"], "to 100,000"),
]


@pytest.mark.parametrize(("words", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_refusals(cli, words, message):
    run = cli(*words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def random_columns(count, rows, largest):
    rng = random.Random(1)
    return {f"x{k}": [rng.randrange(largest) for _ in range(rows)] for k in range(count)}


@pytest.mark.parametrize(
    ("formula", "data", "message"),
    [
        ("x0 ~ .^40", random_columns(41, 3, 99), "over 500 terms"),
        ("y ~ id", {"y": range(600), "id": [f"p{k}" for k in range(600)]}, "600 levels"),
    ],
    ids=["terms", "levels"],
)
def test_models_that_are_too_large(formula, data, message):
    with pytest.raises(InputError, match=message):
        exactreg.fit(formula, data)


def test_fractions_that_would_take_hours_are_refused_when_they_are_asked_for():
    fit = exactreg.fit("x0 ~ .", random_columns(50, 60, 10**999))
    assert "x49" in fit.render()
    with pytest.raises(InputError, match="would take too long"):
        fit.render(exact=True)


def test_a_formatted_cell_far_from_the_table_costs_nothing(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["x", "y"], [1, 2], [2, 3], [3, 7]):
        book.active.append(row)
    book.active["XFD100000"].number_format = "0.00"
    book.save(tmp_path / "far.xlsx")
    assert exactreg.fit("y ~ x", tmp_path / "far.xlsx").coef["x"] == F(5, 2)


@pytest.mark.parametrize("format", ["text", "json", "latex"])
def test_exact_values_of_over_4300_digits(format):
    fit = exactreg.fit("x0 ~ x1 + x2", random_columns(3, 5, 10**999))
    assert fit.sse.numerator > 10**4300
    assert str(fit.sse.numerator % 10**12) in fit.render(format, exact=True).replace("\n    ", "")


def test_values_beyond_the_range_of_floats(cli):
    run = cli("fit", "--x", "1e-400,2e-400,3e-400", "--y", "2e400,3e400,7e400")
    assert "2.5e+800" in run.out


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "exactreg", "diagnose", "galton", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


def test_ctrl_c_ends_quietly(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("exactreg.models.least_squares.cross_products", interrupt)
    run = cli("fit", "hurricanes")
    assert (run.status, run.out, run.err) == (130, "", "")
