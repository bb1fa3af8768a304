"""Against closed forms, and against mpmath's own series and integrals."""

from fractions import Fraction as F

import mpmath as mp
import pytest

from exactreg import InputError, Rounding, Undefined
from exactreg import distributions as d


@pytest.fixture(autouse=True)
def _many_digits():
    with mp.workdps(60):
        yield


def assert_digits(value, expected, digits=30):
    assert abs(mp.mpf(str(value.decimal(digits))) / expected - 1) < mp.mpf(10) ** (1 - digits) / 2


def t_tail_by_integral(t, df):
    """The integral of the density, scaled so that its fall beyond t is easy to follow."""
    t, df = mp.mpf(t), mp.mpf(df)
    log_height = mp.loggamma((df + 1) / 2) - mp.loggamma(df / 2) - mp.log(df * mp.pi) / 2
    log_height -= (df + 1) / 2 * mp.log1p(t * t / df)
    step = (df + t * t) / ((df + 1) * max(t, 1))

    def ratio(u):
        return ((df + (t + u * step) ** 2) / (df + t * t)) ** (-(df + 1) / 2)

    return mp.exp(log_height) * step * mp.quad(ratio, [0, 2, 10, 100, mp.inf])


@pytest.mark.parametrize("df", [1, 3, 30, 10**5, 10**7])
@pytest.mark.parametrize("t", ["0.01", "1.7", "70", "1e6"])
def test_t_tail(t, df):
    assert_digits(d.t_tail(F(t), df), t_tail_by_integral(t, df), 20)


@pytest.mark.parametrize("f", ["1e-9", "0.9", "1.1", "4", "5000"])
@pytest.mark.parametrize(("df1", "df2"), [(1, 1), (3, 7), (22, 6), (200, 1000)])
def test_f_tail(f, df1, df2):
    x = df2 / (df2 + df1 * mp.mpf(f))
    expected = mp.betainc(mp.mpf(df2) / 2, mp.mpf(df1) / 2, 0, x, regularized=True)
    assert_digits(d.f_tail(F(f), df1, df2), expected)


@pytest.mark.parametrize("df", [1, 9, 10**7])
def test_f_with_two_degrees_of_freedom_has_a_closed_form(df):
    assert_digits(d.f_tail(3000, 2, df), (1 + mp.mpf(6000) / df) ** (-mp.mpf(df) / 2))
    assert_digits(d.f_tail(3, df, 2), 1 - (1 + mp.mpf(2) / (3 * df)) ** (-mp.mpf(df) / 2))


def test_f_with_equal_large_degrees_of_freedom_has_median_one():
    assert Rounding(30).apply(d.f_tail(1, 10**7, 10**7)) == F(1, 2)


@pytest.mark.parametrize("z", ["-3", "0", "0.5", "4.6", "40", "1000"])
def test_normal_tail(z):
    assert_digits(d.normal_tail(F(z)), mp.erfc(mp.mpf(z) / mp.sqrt(2)) / 2)


@pytest.mark.parametrize(("x", "df"), [(1, 1), (3, 8), (90, 3), (520, 500)])
def test_chi2_tail(x, df):
    expected = mp.gammainc(mp.mpf(df) / 2, mp.mpf(x) / 2, regularized=True)
    assert_digits(d.chi2_tail(x, df), expected)


def test_two_hundred_digits():
    with mp.workdps(230):
        assert_digits(d.t_two_tails(3, 1), 1 - 2 * mp.atan(3) / mp.pi, 200)
        assert_digits(d.t_quantile("0.975", 1), mp.tan(mp.pi * mp.mpf("0.475")), 200)


@pytest.mark.parametrize("df", [1, 2, 28, 10**7])
@pytest.mark.parametrize("tail", ["0.4999", "0.025", "1e-300"])
def test_t_quantile(tail, df):
    quantile = d.t_quantile(1 - F(tail), df)
    area = t_tail_by_integral(str(quantile.decimal(30)), df)
    assert abs(area / mp.mpf(tail) - 1) < 1e-18
    assert d.t_quantile(tail, df).decimal() == -quantile.decimal()


def test_quantiles_match_printed_tables():
    assert str(round(d.normal_quantile("0.975"), 6)) == "1.959964"
    assert str(round(d.f_quantile("0.95", 3, 10), 2)) == "3.71"
    assert str(round(d.f_quantile("0.05", 10, 3), 2)) == "0.27"
    assert_digits(d.normal_quantile("1e-20"), -mp.sqrt(2) * mp.erfinv(1 - mp.mpf("2e-20")))


def test_a_tiny_p_is_never_zero():
    p = d.t_two_tails(10**400, 1)  # 2/(πt)
    assert Rounding().text(p) == "6.36620e-401"
    assert Rounding(decimals=4).text(p) == "6.37e-401"


def test_a_p_value_on_a_tie():
    assert Rounding(decimals=1).text(d.f_tail(3, 2, 2)) == "0.3"  # exactly 1/4


def test_impossible_arguments():
    assert isinstance(d.t_tail(1, 0), Undefined)
    with pytest.raises(InputError, match="between 0 and 1"):
        d.t_quantile(1, 5)
