import datetime
from decimal import Decimal
from fractions import Fraction as F

import pytest

import exactreg
from exactreg import InputError, fit

COLUMNS = {"x": [1, 2, 3, 4, 5], "g": ["b", "a", "b", "a", None], "y": [0.3, 0.4, 0.7, 0.8, 9.0]}
EXPECTED = {"(Intercept)": 0, "x": F(1, 5), "gb": F(1, 10)}


def test_a_mapping():
    assert fit("y ~ x + g", COLUMNS).coef == EXPECTED


def test_any_kind_of_number():
    data = {"x": [F(1, 3), Decimal("0.5"), "2/3", 1, float("nan")], "y": iter([2, 3, 4.0, 6, 0])}
    result = fit("y ~ x", data)
    assert (result.coef["x"], result.dropped_rows) == (6, (5,))


def test_booleans_and_dates():
    days = [datetime.date(1970, 1, d) for d in (1, 2, 3, 4)]
    data = {"b": [True, False, True, False], "d": days, "y": [5, 2, 9, 6]}
    assert fit("y ~ b + d", data).coef == {"(Intercept)": 0, "bTRUE": 5, "d": 2}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"x": [1, 2], "y": [1]}, "differ in length"),
        ({"x": [], "y": []}, "no rows"),
        ({"x": "123", "y": [1, 2, 3]}, "list of values"),
        ({"x": [1, float("inf")], "y": [1, 2]}, "row 2.*infinite"),
        ([[1, 2], [3, 4]], "Cannot read data from a list"),
        (None, "No data"),
    ],
)
def test_bad_python_data(data, message):
    with pytest.raises(InputError, match=message):
        fit("y ~ x", data)


def test_a_pandas_frame():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(COLUMNS, index=list("vwxyz"))
    assert fit("y ~ x + g", frame).coef == EXPECTED
    assert fit("y ~ x + g", frame.convert_dtypes()).coef == EXPECTED
    assert fit("y ~ x + g", frame.astype({"y": "float32"})).coef == EXPECTED
    frame["g"] = pd.Categorical(frame["g"], ["b", "unused", "a"])
    assert fit("y ~ x + g", frame).coef["ga"] == F(-1, 10)


def test_a_polars_frame():
    pl = pytest.importorskip("polars")
    frame = pl.DataFrame(COLUMNS)
    assert fit("y ~ x + g", frame).coef == EXPECTED
    assert fit("y ~ x + g", frame.cast({"y": pl.Float32})).coef == EXPECTED
    assert fit("y ~ x + g", frame.cast({"g": pl.Enum(["b", "a"])})).coef["ga"] == F(-1, 10)


@pytest.mark.parametrize("dataset", exactreg.datasets().sets, ids=lambda dataset: dataset.name)
def test_each_bundled_set_has_a_source_and_fits(dataset):
    table = exactreg.load(dataset.name)
    assert dataset.source
    assert set(dataset.units) <= set(table.names)
    assert fit(data=table, family="binomial" if "cbind" in table.formula else None).n == len(table)
