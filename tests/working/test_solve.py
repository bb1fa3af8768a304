import random
from fractions import Fraction as F

import pytest

import exactreg
from exactreg import InputError, Rounding, Undefined, solve
from tests.helpers import SKINFOLD, assert_prints_as, line_quantities


def random_subsets(seed, count):
    """A real fit's quantities, and some of their names."""
    rng = random.Random(seed)
    for _ in range(count):
        xs = [F(rng.randint(-50, 900), 10) for _ in range(rng.randint(4, 25))]
        slope = rng.choice([-2, F(-1, 10), 0, F(1, 2), 3])
        data = {"x": xs, "y": [slope * x + F(rng.randint(-300, 900), 10) for x in xs]}
        truth = line_quantities(data, F(rng.randint(0, 90)))
        yield rng, truth, rng.sample(sorted(truth), rng.randint(2, 10))


def test_any_subset_of_a_fit_gives_only_that_fits_values():
    derived = 0
    for _, truth, names in random_subsets(1, 60):
        given = {n: truth[n] for n in names if not isinstance(truth[n], exactreg.Approx)}
        solved = solve(given or {"n": truth["n"]})
        assert not solved.conflicts, given
        for name, value in solved.quantities.items():
            assert Rounding(20).apply(value) == Rounding(20).apply(truth[name]), (name, given)
        derived += len(solved.quantities) - len(given)
    assert derived > 400


def test_rounded_givens_never_conflict():
    for rng, truth, names in random_subsets(2, 80):
        given = {}
        for name in names if rng.random() < 0.8 else truth:
            exact = name in ("n", "level", "x0") or name.startswith(("df", "null"))
            rounding = rng.choice(
                [Rounding(rng.randint(2, 6)), Rounding(decimals=rng.randint(1, 4))]
            )
            given[name] = truth[name] if exact else format(rounding.apply(truth[name]), "E")
        assert not solve(given).conflicts, given


def test_hurricanes_from_sums():
    solved = solve(n=10, sum_x=1945, sum_y=62, sum_xx=378385, sum_xy=12029, sum_yy=426, x0=199)
    assert [solved[name] for name in ("b0", "b1", "SSE", "F", "fit")] == [
        F(4231, 55),
        F(-4, 11),
        F(1688, 55),
        F(600, 211),
        F(251, 55),
    ]
    assert not solved.undetermined


def test_means_sds_and_r():
    solved = solve("x̄ = 10", "mean y = 50", sx=2, sy=8, r="-0.5")
    assert (solved["b1"], solved["b0"], solved["R2"]) == (-2, 70, F(1, 4))
    assert "se_b1" in solved.would_settle["n"]


def test_an_anova_table_with_blanks():
    solved = solve(n=49, SST=53637.3, SSR=36464.2)
    assert solved["SSE"] == F("17173.1")
    assert_prints_as(solved["MSE"], "365.385")
    assert_prints_as(solved["F"], "99.80")
    assert "r" in solved.undetermined
    assert solved.either["r"][0] == -solved.either["r"][1]
    assert "r" in solved.would_settle["b1"]
    assert "one predictor" in solved.render()


def test_working_backwards():
    assert solve(SSE=17173.1, MSE=365.385)["df_error"] == 47
    assert solve(t=3, n=11)["R2"] == F(1, 2)
    assert solve(F_test=4, df_test=3, df_error=20)["a"] == F(12, 32)
    assert solve(R2=0.25, slope=-3)["r"] == F(-1, 2)
    assert solve(R2="0.7204", adj_R2="0.7173").ranges["n"].low <= 92


def test_givens_that_imply_several_predictors():
    solved = solve(SSR=300.0, MSR=100.0, n=24, SST=400)
    assert (solved["df_model"], solved["F"]) == (3, 20)
    assert "r" not in solved.undetermined
    by_term = solve({"b[age]": 2, "se[age]": 0.5, "b[dose]": 1, "t[dose]": 4, "n": 23})
    assert (by_term["t[age]"], by_term["se[dose]"], by_term["df_error"]) == (4, F(1, 4), 20)


@pytest.mark.parametrize(
    "matrix",
    [{"XtX": "[[3,6],[6,14]]"}, {"(X'X)^-1": "[7/3 -1; -1 1/2]"}, {"XtX": [[3, 6], [6, 14]]}],
)
def test_matrices(matrix):
    solved = solve(matrix, Xty="[12, 29]", yty=62)  # x = 1, 2, 3 and y = 2, 3, 7
    assert [solved[name] for name in ("n", "b0", "b1", "SSE")] == [3, -1, F(5, 2), F(3, 2)]


def test_matrices_for_two_predictors():
    solved = solve(XtX="[4 0 0; 0 4 0; 0 0 4]", Xty="[20, 8, -4]", sum_yy=124)
    assert (solved["b2"], solved["df_error"], solved["se_b1"]) == (-1, 1, 1)


def test_the_skinfold_printout(write):
    assert not solve(write(SKINFOLD, "printout.txt")).conflicts
    solved = solve(n=92, b1="-0.06312", se_b1="0.00414")
    assert_prints_as(solved["lower_b1"], "-0.07134")
    assert_prints_as(solved["upper_b1"], "-0.05490")


def test_the_route_least_disturbed_by_rounding():
    rough, fine = (
        solve(b1="0.4", se_b1="0.2", F="2.8436"),
        solve(b1="0.36364", se_b1="0.21564", F=3),
    )
    assert rough["t_b1"] ** 2 == F("2.8436")
    assert fine["t_b1"] == F(36364, 21564)


@pytest.mark.parametrize(
    ("given", "conflicts"),
    [
        ({"n": 30, "SSE": 14787, "MSE": 299.76}, [{"SSE", "MSE"}]),
        ({"R2": 1.2, "n": 10}, [{"R2"}]),
        ({"n": 10.5}, [{"n"}]),
        ({"b1": 2.5, "r": -0.6, "n": 10}, [{"b1", "r"}]),
        (
            {"SST": "100.0", "SSR": "60.0", "SSE": "30.0", "n": 12, "xbar": 3},
            [{"SST", "SSR", "SSE"}],
        ),
        ({"SSE": -5, "r": 1.7}, [{"SSE"}, {"r"}]),
        ({"SST": "100", "SSR": "60", "SSE": "41"}, []),
    ],
)
def test_the_smallest_conflict_is_named(cli_json, given, conflicts):
    words = [f"{name}={value}" for name, value in given.items()]
    data = cli_json("solve", *words, status=int(bool(conflicts)))
    assert sorted(map(sorted, data["conflicts"])) == sorted(map(sorted, conflicts))


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("Root MSE ≈ 1,96 mmHg", "s", F("1.96")),
        ("r^2 = 26%", "R2", F("0.26")),
        ("SSM: 1.2 × 10³  # regression", "SSR", 1200),
        ("β̂₁ = −30/82.5 = −4/11", "b1", F(-4, 11)),
        ("2) Σx² = 378,385.0", "sum_xx", 378385),
        ("s = √(9/4)", "s", F(3, 2)),
        ("α = 0.01", "level", F("0.99")),
        ("CV = 12%", "cv", 12),
        ("a = 3\nb = 2", "b0", 3),
    ],
)
def test_spellings(text, name, value):
    assert solve(text + "\n")[name] == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n = 5\nSSEE = 3", "line 2: 'SSEE'.*Did you mean 'SSE'"),
        ("ESS = 3", "SSR .explained. or SSE"),
        ("SSE = 1,234", "could be"),
        ("SSE = lots", "not a number"),
        ("n = 5\nn = 6", "both 5 and 6"),
        ("Sxx = 5\nb2 = 6", "one predictor"),
        ("XtX = [4 2 2; 2 1 1; 2 1 1]\nXty = [1 1 1]", "not positive definite"),
        ("XtX = [1 2; 3 9]", "symmetric"),
        ("level = 95", "between 0 and 1"),
    ],
)
def test_bad_givens(text, message):
    with pytest.raises(InputError, match=message):
        solve(text)


PUZZLES = [
    ("y,fitted\n3,5\n?,5\n", [3, 7], 1, 8),
    ("y,fitted\n9,7\n4,7\n,7\n", [9, 4, 8], 2, 7),
    ("x,y,fitted\n3,5,5\n7,13,13\n", [5, 13], 0, Undefined("no residual degrees of freedom")),
    ("x,y,fitted\n2,9,7\n3,?,10\n5,?,16\n", [9, 7, 17], 1, 14),
    ("x,y,fitted,residual\n1,3,2,?\n2,4,6,?\n3,?,10,?\n6,?,22,?\n", [3, 4, 11, 22], 2, 3),
    ("x;y;fitted;residual\n1;?;2;0,5\n2;?;?;?\n3;?;6;?\n", [F(5, 2), 3, F(13, 2)], 1, F(3, 2)),
]


@pytest.mark.parametrize(("table", "ys", "df", "s2"), PUZZLES)
def test_degrees_of_freedom_puzzles(write, table, ys, df, s2):
    result = exactreg.complete(write(table))
    assert (result.column("y"), result.df_error, result.s2, result.free) == (ys, df, s2, ())


def test_a_family_of_solutions(write, cli_json):
    data = cli_json("complete", write("x,y,fitted\n0,1,2\n2,11,8\n4,?,14\n6,?,20\n7,?,23\n"))
    assert (data["df_error"], data["free"]) == (3, 1)
    formulas = [row["formulas"]["residual"] for row in data["rows"][2:]]
    assert formulas == ["0.5·e5 - 3", "-1.5·e5 + 1", "e5"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("y,fitted\n3,5\n8,5\n", "rows 1 and 2, the residuals cannot sum to 0"),
        ("x,y,fitted\n1,2,1\n2,1,2\n3,?,3\n", "x·residual cannot sum to 0"),
        ("x,y,fitted\n1,2,1\n2,?,2\n3,?,5\n", "do not lie on one line"),
        ("y,fitted,residual\n3,5,2\n?,5,?\n", "in row 1, y is not the fitted value plus"),
    ],
)
def test_contradictions(write, cli_json, table, message):
    assert message in cli_json("complete", write(table), status=1)["contradictions"][0]


def test_rounded_fitted_values_are_no_contradiction():
    result = exactreg.complete(
        {"x": [1, 2, 3, 4], "fitted": [0.33, 0.67, "1.00", 1.33], "y": [1, 0, "?", "?"]}
    )
    assert not result.contradictions


def test_a_puzzle_of_residuals_alone_asks_for_nothing_else(cli, write):
    out = cli("complete", write("x,residual\n0,4\n1,?\n3,?\n")).out  # the others are -6 and 2
    assert "too few" not in out
    assert ["SSE", "56", "Σe²"] in [line.split() for line in out.splitlines()]
