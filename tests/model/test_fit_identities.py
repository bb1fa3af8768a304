"""Identities that floating point can only approximate. Here they hold with ==."""

import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

from exactreg import fit
from tests.helpers import decimals, tables

MODEL = "y ~ x + z"


def full_rank(data, formula=MODEL, **options):
    result = fit(formula, data, **options)
    assume(not result.dependencies)
    return result


@given(tables())
def test_the_sums_of_squares_add_up(data):
    result = fit(MODEL, data)
    mean = sum(data["y"]) / len(data["y"])
    assert result.sst == sum((y - mean) ** 2 for y in data["y"])
    assert result.ssr == sum((fitted - mean) ** 2 for fitted in result.fitted)
    assert result.sse == sum(e * e for e in result.residuals)
    assert result.sst == result.ssr + result.sse


@given(tables())
def test_residuals_are_orthogonal_to_every_column(data):
    residuals = fit(MODEL, data).residuals
    for column in ([1] * len(residuals), data["x"], data["z"]):
        assert sum(x * e for x, e in zip(column, residuals, strict=True)) == 0


@given(tables(["x"]))
def test_f_is_t_squared_and_r2_is_r_squared(data):
    result = fit("y ~ x", data)
    assert result.f == result.t["x"] ** 2
    assert result.r2 == result.line.r**2


@given(tables(), st.data())
def test_row_order_is_irrelevant(data, draw):
    order = draw.draw(st.permutations(range(len(data["y"]))))
    shuffled = {name: [column[i] for i in order] for name, column in data.items()}
    a, b = fit(MODEL, data), fit(MODEL, shuffled)
    assert (a.coef, a.se, a.sse) == (b.coef, b.se, b.sse)


@given(tables(), decimals)
def test_shifting_x_changes_only_the_intercept(data, shift):
    a, b = full_rank(data), fit(MODEL, data | {"x": [x + shift * 10**9 for x in data["x"]]})
    assert b.coef["(Intercept)"] == a.coef["(Intercept)"] - shift * 10**9 * a.coef["x"]
    assert (a.coefficients[1:], a.sse) == (b.coefficients[1:], b.sse)


@given(tables(), st.data())
def test_an_integer_weight_is_a_repeated_row(data, draw):
    weights = [draw.draw(st.integers(1, 4)) for _ in data["y"]]
    repeated = {
        name: [value for value, w in zip(column, weights, strict=True) for _ in range(w)]
        for name, column in data.items()
    }
    a, b = fit(MODEL, data, weights=weights), fit(MODEL, repeated)
    assert (a.coef, a.sse, a.r2) == (b.coef, b.sse, b.r2)


@given(tables(["x", "z", "u"]))
def test_the_result_is_sympys_matrix_solution(data):
    weights = [abs(u) + 1 for u in data["u"]]
    result = full_rank(data, "y ~ x * z", weights=weights)
    design = sympy.Matrix([[1, x, z, x * z] for x, z in zip(data["x"], data["z"], strict=True)])
    w, y = sympy.diag(*weights), sympy.Matrix(data["y"])
    inverse = (design.T * w * design).inv()
    b = inverse * design.T * w * y
    e = y - design * b
    assert sympy.Matrix(list(result.coef.values())) == b
    assert sympy.Matrix(result.covariance) == inverse * (e.T * w * e)[0] / (len(y) - 4)
