"""The simulations: floats against exact statistics, theory against R, runs against theory."""

import subprocess
import sys
from fractions import Fraction
from functools import cache

import pytest

import exactreg
from exactreg.lab.simulations.draws import Draws
from exactreg.lab.simulations.findings import Simulated, mean_of, ratio_of, sd_of, share_of
from exactreg.lab.simulations.measurement import false_alarm_rate
from exactreg.lab.simulations.quick import QuickLine, adjusted, matched_t
from exactreg.lab.simulations.report import supported
from exactreg.lab.simulations.simulation import KINDS
from exactreg.lab.simulations.theory import mean_of_top, t_beyond

RUNS = {
    "regression-to-mean": 500,
    "coverage": 1000,
    "prediction": 2000,
    "design": 4000,
    "confounder": 1000,
    "transformations": 4000,
    "selection": 300,
    "attenuation": 1000,
    "noisy-control": 200,
}
DATA = {
    "x": [1, 2, 4, 4, 7, 9, 12, 20],
    "z": [3, 1, 4, 1, 5, 9, 2, 6],
    "y": [2.5, 1.25, 6, 3, 9.5, 7, 15, 14],
    "g": [0, 1, 1, 0, 1, 0, 1, 1],
    "c": [0, 0, 1, 1, 1, 2, 3, 3],
}


@cache
def ran(name):
    return exactreg.simulate(name, runs=RUNS[name])


def same(exact):
    return pytest.approx(float(exact), rel=1e-12)


def near(figure, truth):
    return abs(figure.value - truth) < 3.5 * figure.error


def test_the_float_line_is_the_exact_line():
    def slope(formula="y ~ x", **options):
        return exactreg.fit(formula, DATA, **options).coefficients[1]

    line = QuickLine(DATA["x"], DATA["y"])
    (at,) = exactreg.predict("y ~ x", DATA, {"x": 5}).rows
    assert (line.slope, line.se) == (same(slope().estimate), same(slope().se))
    assert (line.at(5), line.se_new(5)) == (same(at.fit), same(at.new.se))
    assert line.hc3_se() == same(slope(robust="HC3").se)
    assert line.cluster_se(DATA["c"]) == same(slope(cluster="c").se)
    partial, exact = adjusted(DATA["x"], DATA["y"], DATA["z"]), slope("y ~ x + z")
    assert (partial.slope, partial.t) == (same(exact.estimate), same(exact.t))


def test_the_float_t_tests_are_the_exact_ones():
    changes = [y - x for x, y in zip(DATA["x"], DATA["y"], strict=True)]
    assert matched_t(changes) == same(exactreg.ttest("y ~ x", DATA, paired=True).difference.t)
    assert QuickLine(DATA["g"], DATA["y"]).t == same(exactreg.ttest("y ~ g", DATA).difference.t)


@pytest.mark.parametrize(
    ("function", "arguments", "from_r"),
    [
        # n/k * integrate(z * dnorm(z) * pbinom(k - 1, n - 1, pnorm(-z)))
        (mean_of_top, (5, 50), 1.705481318),
        (mean_of_top, (50, 500), 1.749873138),
        (mean_of_top, (1000, 10000), 1.754726952),
        # pt(qt(0.975, df), df, ncp, lower.tail = FALSE)
        (t_beyond, (2.8, 49), 0.7837082403),
        (t_beyond, (1, 4), 0.1194524787),
        # The squared partial correlation, as a negative binomial mixture of betas.
        (false_alarm_rate, (10, 0.9), 0.1871044871),
        (false_alarm_rate, (400, 0.25), 0.8839402955),
    ],
)
def test_integrals_agree_with_r(function, arguments, from_r):
    assert function(*arguments) == pytest.approx(from_r, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "case", "quantity", "expected"),
    [
        # By hand: 20 even steps over a range w have Sxx = 35w²/19, and the two ends have 5w².
        ("design", "spread", "variance of the slope", Fraction(19, 35)),
        ("design", "spread/ends", "variance ratio", Fraction(19, 7)),
        ("design", "clustered/spread", "variance ratio", 25),
        ("confounder", "z left out", "mean slope of x", -1),
        ("attenuation", "error in x", "mean slope", Fraction(1, 2)),
        # From R: the SDs as √(a′Σa), where the slope is a′y; the share from pt.
        ("coverage", "normal", "SD of the slope", pytest.approx(0.3328201177)),
        ("coverage", "unequal", "SD of the slope", pytest.approx(0.4460477327)),
        ("coverage", "clustered", "SD of the slope", pytest.approx(0.5262348116)),
        ("confounder", "x randomised", "slope is negative", pytest.approx(0.01009584443)),
        # From 400,000 runs in R, whose Monte Carlo error is 0.0004.
        ("transformations", "best of 2", "Type I error", pytest.approx(0.07665, abs=0.001)),
    ],
)
def test_theory(name, case, quantity, expected):
    assert ran(name).finding(case, quantity).theory == expected


@pytest.mark.parametrize("name", KINDS)
def test_each_simulation_agrees_with_its_theory(name):
    rows = [row for row in ran(name).findings if row.theory is not None]
    assert rows
    assert [row for row in rows if not near(row.simulated, row.theory)] == []


def test_a_chosen_predictor_is_far_more_often_significant():
    """The best of ten nearly independent tests passes about 1 − 0.95¹⁰ of the time."""
    result = ran("selection")
    assert near(result.finding("any one chosen, as it enters", "Type I error").simulated, 0.41)


def test_the_search_of_six_transformations_agrees_with_a_simulation_in_r():
    result = ran("transformations")
    assert near(result.finding("best of 6", "Type I error").simulated, 0.1159)
    assert near(result.finding("Bonferroni", "Type I error").simulated, 0.0222)


def test_the_untreated_worst_improve_in_nearly_every_run():
    row = ran("regression-to-mean").finding("worst 50", "matched t finds a rise")
    assert row.simulated.value > 0.99


def test_they_improve_in_79_percent_when_error_is_a_tenth_of_the_variance():
    result = exactreg.simulate("regression-to-mean", error_share=0.1)
    row = result.finding("worst 50", "matched t finds a rise")
    assert round(row.theory, 2) == 0.79
    assert near(row.simulated, 0.79)


@pytest.mark.parametrize(
    "summary",
    [
        mean_of,
        sd_of,
        lambda values: share_of([value > 0 for value in values]),
        lambda values: ratio_of(sd_of(values[:200]), sd_of(values[200:])),
    ],
)
def test_the_monte_carlo_error_is_the_spread_from_seed_to_seed(summary):
    figures = [summary(Draws(seed).skewed(400)) for seed in range(200)]
    claimed = mean_of([figure.error for figure in figures]).value
    assert claimed == pytest.approx(sd_of([figure.value for figure in figures]).value, rel=0.2)


@pytest.mark.parametrize(
    ("value", "error", "printed"),
    [
        (1.23456, 0.0062, ("1.235", "0.006")),
        (1.23456, 0.0097, ("1.23", "0.01")),
        (-0.0004, 0.02, ("0.00", "0.02")),
        (1234.5, 27, ("1230", "30")),
    ],
)
def test_a_figure_stops_at_the_first_digit_of_its_error(value, error, printed):
    assert supported(Simulated(value, error)) == printed


def test_the_seed_decides_the_figures(cli):
    first, again, other = (
        cli("simulate", "design", "--runs", 50, "--seed", seed).out.replace(f"seed {seed}", "")
        for seed in (7, 7, 8)
    )
    assert first == again != other


def test_json(cli_json):
    assert [kind["name"] for kind in cli_json("simulate")["simulations"]] == list(RUNS)
    data = cli_json("simulate", "attenuation", "--runs", 50, "--error-share", "1/3")
    assert list(data) == ["simulation", "seed", "runs", "n", "error_share", "findings"]
    assert data["findings"][4]["theory"]["exact"] == "2/3"


@pytest.mark.parametrize("name", KINDS)
def test_the_smallest_run_prints_and_plots(name, cli, tmp_path):
    pytest.importorskip("matplotlib")
    path = tmp_path / "plot.svg"
    done = cli(
        "simulate", name, "--runs", 50, "--n", KINDS[name].least_n, "--plot", path, "--ascii"
    )
    assert (done.status, done.err) == (0, "")
    assert done.out.isascii()
    assert "50 runs, seed 1" in done.out
    assert "<svg" in path.read_text(encoding="utf-8")


def test_matplotlib_waits_for_a_plot():
    code = "import exactreg, sys; repr(exactreg.simulate('design', runs=50)); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"matplotlib", "numpy"} & set(done.stdout.split())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("desing", "Did you mean 'design'?"),
        ("--runs 100", "Name a simulation"),
        ("design --runs 49", "from 50 to 100,000"),
        ("design --runs 100001", "from 50 to 100,000"),
        ("design --n 2", "from 3 to 10,000"),
        ("design --runs 100000 --n 2001", "at most 200,000,000"),
        ("design --error-share 0.1", "goes with regression-to-mean, attenuation or noisy-control"),
        ("attenuation --error-share 1", "from 0.001 to 0.999"),
        ("attenuation --error-share half", "must be a number"),
        ("design --plot a.svg -o a.svg", "the same file"),
    ],
)
def test_refusals(words, message, cli):
    done = cli("simulate", *words.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err
