"""Digits that come from bounds are the digits of the exact fractions."""

import json
import pickle
import random
import statistics
from fractions import Fraction as F
from unittest import mock

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactreg
from exactreg.arithmetic.deferred import is_open
from exactreg.errors import InputError

MODEL = "y ~ a + b + c"
POINTS = [{"a": k, "b": 1 - k, "c": F(k, 8)} for k in range(5)]
REPORTS = {
    "fit": lambda d: exactreg.fit(MODEL, d),
    "centred": lambda d: exactreg.fit(MODEL, d, centre=True),
    "weights": lambda d: exactreg.fit(MODEL, d, weights="w"),
    "HC1": lambda d: exactreg.fit(MODEL, d, robust="HC1"),
    "HC3": lambda d: exactreg.fit(MODEL, d, robust="HC3"),
    "cluster": lambda d: exactreg.fit(MODEL, d, cluster="g"),
    "logs": lambda d: exactreg.fit("log(w) ~ a + sqrt(w + 1)", d),
    "anova": lambda d: exactreg.anova("y ~ a + b + g", d, type=2, by_row=True),
    "test": lambda d: exactreg.test(MODEL, d, "a = b, c = 0"),
    "predict": lambda d: exactreg.predict(MODEL, d, POINTS),
    "diagnose": lambda d: exactreg.diagnose(MODEL, d),
}


def by_bounds():
    return mock.patch("exactreg.models.least_squares.is_long", lambda *_: True)


def by_fractions():
    """Every fraction is worked out, and each row by itself."""
    exact = mock.patch("exactreg.models.least_squares.is_long", lambda *_: False)
    return exact, mock.patch("exactreg.models.by_row.FEW_ROWS", 10**9)


def awkward(kind, seed):
    rng, n = random.Random(seed), 8 + seed % 5
    draw = {"floats": lambda: F(repr(rng.gauss(0, 1)))}.get(kind, lambda: F(rng.randint(-4, 4)))
    a, b, c, noise = ([draw() for _ in range(n)] for _ in range(4))
    if kind == "ties":  # a balanced design, whose answers are eighths and end in 5
        a, b, c = ([F(1 if i >> k & 1 else -1) for i in range(8)] for k in range(3))
        n, noise = 8, noise[:8]
    if kind in ("singular", "nearly singular"):
        tiny = F(kind != "singular", 10 ** rng.choice([8, 20, 45, 130]))
        c = [u - 2 * v + tiny * own for u, v, own in zip(a, b, c, strict=True)]
    if kind == "leverage 1":
        c = [F(i == 0) for i in range(n)]
    if kind == "zeros":  # each row has a twin with the opposite residual, and so b's slope is 0
        a, b, c, noise, n = a * 2, b * 2, c * 2, noise + [-own for own in noise], 2 * n
    size = {"perfect": 0, "nearly perfect": F(1, 10**40)}.get(kind, 1)
    y = [u / 8 + v + size * e for u, v, e in zip(a, c, noise, strict=True)]
    w, g = [rng.randint(1, 4) for _ in range(n)], [f"g{i % 4}" for i in range(n)]
    return {"y": y, "a": a, "b": b, "c": c, "w": w, "g": g}


def printed(report, data, options):
    try:
        result = REPORTS[report](data)
        return result.render(**options), json.loads(result.render("json"))
    except InputError as error:
        return str(error)


KINDS = ["floats", "ties", "zeros", "perfect", "nearly perfect", "singular", "nearly singular"]
ROUNDINGS = [{}, {"decimals": 2}, {"decimals": 2, "half_even": True}, {"digits": 1}, {"digits": 40}]


@pytest.mark.parametrize("kind", [*KINDS, "leverage 1"])
@settings(max_examples=22, derandomize=True, deadline=None)
@given(st.sampled_from(list(REPORTS)), st.integers(0, 10**6), st.sampled_from(ROUNDINGS))
def test_both_paths_print_the_same(kind, report, seed, options):
    data = awkward(kind, seed)
    exact, row_by_row = by_fractions()
    with exact, row_by_row:
        expected = printed(report, data, options)
    with by_bounds():
        assert printed(report, data, options) == expected


def floats(rows, columns):
    rng = random.Random(rows)
    return {f"x{k}": [rng.gauss(0, 1) for _ in range(rows)] for k in range(columns)}


def test_a_report_works_out_no_long_fraction_but_one_can_be_asked_for():
    data = floats(60, 14)
    fit = exactreg.fit("x0 ~ .", data)
    fit.render()
    assert all(map(is_open, fit.coef.values()))
    assert all(isinstance(own, F) for own in fit.coef.values())
    x = [[F(1), *(F(repr(data[f"x{k}"][i])) for k in range(1, 14))] for i in range(60)]
    b = [F(*own.as_integer_ratio()) for own in fit.coef.values()]
    e = [F(repr(y)) - sum(map(F.__mul__, b, row)) for y, row in zip(data["x0"], x, strict=True)]
    assert [sum(map(F.__mul__, e, column)) for column in zip(*x, strict=True)] == [0] * 14
    assert pickle.loads(pickle.dumps(fit.sse)) == sum(own * own for own in e)


def test_json_for_every_row_has_long_exact_forms_only_on_request():
    result = exactreg.diagnose("x0 ~ .", floats(12, 3))
    short, whole = (
        json.loads(result.render("json", exact=own))["rows"][0] for own in (False, True)
    )
    assert short["residual"]["exact"] is None
    assert F(whole["residual"]["exact"]) == result.fit.residuals[0]
    assert short["residual"]["decimal"] == whole["residual"]["decimal"]
    by_hand = exactreg.diagnose("y ~ x", {"x": [1, 2, 3, 4, 5], "y": [1, 3, 2, 5, 9]})
    assert json.loads(by_hand.render("json"))["rows"][0]["leverage"]["exact"] == "3/5"


def test_the_statistics_module_takes_deferred_fractions():
    values = list(exactreg.fit("x0 ~ .", floats(60, 14)).coef.values())
    assert statistics.mean(values) == sum(values) / 14


def test_two_heavy_rows_do_not_make_columns_dependent():
    data = floats(8, 3)
    data["x1"] = [1e9 + own for own in data["x1"]]
    assert exactreg.fit("x0 ~ x1 + x2", data, weights=[10**14] * 2 + [1] * 6).rank == 3


def test_a_robust_test_is_not_given_up_on_too_soon():
    """Squared, such weights leave the covariance matrix a hundred digits from being singular."""
    data, weights = floats(30, 13), [10 ** (60 * (row < 4)) for row in range(30)]
    fit = exactreg.fit("x0 ~ .", data, weights=weights, robust="HC3")
    with mpmath.workdps(700):
        columns = [[mpmath.mpf(repr(own)) for own in column] for column in data.values()]
        y, x = mpmath.matrix(columns[0]), mpmath.matrix([[1] * 30, *columns[1:]]).T
        pull = (x.T * mpmath.diag(weights) * x) ** -1 * x.T * mpmath.diag(weights)
        b, hat = pull * y, x * pull
        squares = [(e / (1 - hat[i, i])) ** 2 for i, e in enumerate(y - x * b)]
        covariance = (pull * mpmath.diag(squares) * pull.T)[1:, 1:]
        expected = (b[1:, 0].T * covariance**-1 * b[1:, 0])[0] / 12
    assert float(fit.f) == pytest.approx(float(expected), rel=1e-13)
