"""The p-value of the Durbin-Watson statistic d = e′Ae/e′e, where e′Ae is Σ(eᵢ − eᵢ₋₁)².

It depends on X. With B for A as it acts on the residuals, p is the chance that u′(B − d)u is
negative for standard normal u. That is an integral of its moment generating function, det(I − 2s(B
− d))^(−½).
"""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import atan2, cos, sin
from operator import mul

from exactreg.arithmetic.products import sums_of_products
from exactreg.arithmetic.real import Probability, Value, enclose
from exactreg.arithmetic.searches import area_under
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import sqrt
from exactreg.arithmetic.vector import Vector
from exactreg.distributions import normal_tail
from exactreg.distributions.special import log_pi
from exactreg.models.iteration import decimal_of, decimals_of, digits_of, settled, working
from exactreg.models.least_squares import LeastSquares
from exactreg.models.model import Model, Solution

EXACT_BELOW = 100  # rows
Rows = list[list[Decimal]]
Band = list[tuple[Decimal, Decimal]]  # each diagonal entry, and the square of the one before it


def _dot(a: list[Decimal], b: list[Decimal]) -> Decimal:
    return sum(map(mul, a, b), Decimal(0))


def _reflected(matrix: Rows, x: list[Decimal], others: Rows) -> tuple[Rows, Rows]:
    """Householder's reflection takes x to the first axis. Here are the matrix and some vectors
    after it.
    """
    v = [x[0] + _dot(x, x).sqrt().copy_sign(x[0]), *x[1:]]
    if not (half := _dot(v, v) / 2):
        return matrix, others
    w = [_dot(row, v) / half for row in matrix]
    share = _dot(w, v) / (2 * half)
    w = [a - share * b for a, b in zip(w, v, strict=True)]
    matrix = [
        [m - vi * wj - wi * vj for m, vj, wj in zip(row, v, w, strict=True)]
        for row, vi, wi in zip(matrix, v, w, strict=True)
    ]
    return matrix, [
        [a - t * b for a, b in zip(own, v, strict=True)]
        for own in others
        for t in [_dot(own, v) / half]
    ]


def _band(fit: LeastSquares, d: Decimal) -> Band:
    """B − d, in axes that make it tridiagonal."""
    n, columns = len(fit.y), [decimals_of(fit.columns[k]) for k in fit.kept]
    matrix = [
        [(i > 0) + (i < n - 1) - d if i == j else Decimal(-(abs(i - j) == 1)) for j in range(n)]
        for i in range(n)
    ]
    while columns:  # each of X's directions is turned to the first axis, and left out
        matrix, columns = _reflected(matrix, columns[0], columns[1:])
        matrix, columns = [row[1:] for row in matrix[1:]], [own[1:] for own in columns]
    band, square = [], Decimal(0)
    while matrix:
        (first, *edge), matrix = matrix[0], [row[1:] for row in matrix[1:]]
        band.append((first, square))
        square = _dot(edge, edge)
        matrix = _reflected(matrix, edge, [])[0] if edge else matrix
    return band


def _generating(band: Band, c: Decimal, t: Decimal) -> tuple[Decimal, Decimal] | None:
    """The real and imaginary parts of det(I + (c + it)·band)^(−½), or None if c is too large.

    The determinant is the product of the pivots. Their angles are added up, to know which root is
    meant.
    """
    x, y, re, im, angle = Decimal(1), Decimal(0), Decimal(1), Decimal(0), 0.0
    sx, sy = c * c - t * t, 2 * c * t
    for entry, square in band:
        share = square / (x * x + y * y)
        x, y = 1 + c * entry - share * (sx * x + sy * y), t * entry - share * (sy * x - sx * y)
        if x <= 0:
            return None
        re, im, angle = re * x - im * y, re * y + im * x, angle + atan2(y / x, 1)
    size = (re * re + im * im).sqrt()
    larger = ((size + abs(re)) / 2).sqrt()
    a, b = (larger, im / (2 * larger)) if re >= 0 else (im / (2 * larger), larger)
    sign = 1 if a * Decimal(cos(angle / 2)) + b * Decimal(sin(angle / 2)) > 0 else -1
    return sign * a / size, -sign * b / size


def _chance_negative(band: Band, digits: int) -> Decimal:
    """The path of the integral crosses the real axis where the function is least, so little
    cancels.
    """

    def height(c: Decimal) -> Decimal:
        return own[0] / c if (own := _generating(band, c, Decimal(0))) else Decimal("Infinity")

    c, step = Decimal("0.125"), Decimal(2)
    while step > Decimal("1.01"):
        if (best := min((c, c * step, c / step), key=height)) == c:
            step = step.sqrt()
        if (c := best).adjusted() > digits // 2:  # d is as small as it can be
            return Decimal(0)
    width = c / Decimal(len(band)).sqrt()

    @cache
    def along(u: Decimal) -> Decimal:
        grown = abs(u).exp()
        t, speed = width * (grown - 1 / grown) / 2, width * (grown + 1 / grown) / 2
        re, im = _generating(band, c, t) or (Decimal(0), Decimal(0))
        return speed * (re * c + im * t) / (c * c + t * t)

    area = area_under(lambda u: along(abs(u)), Decimal(0), Decimal("0.25"), digits)
    return area / (2 * log_pi().exp())


def _moments(fit: LeastSquares) -> tuple[Fraction, Fraction]:
    """The mean and the variance of d, from the traces of B and of B²."""
    n, every = len(fit.y), range(fit.rank)
    columns = [fit.columns[k] for k in fit.kept]
    steps = [own.differences() for own in columns]
    bends = [
        Vector([b - a for a, b in pairwise([0, *own.numerators, 0])], own.denominator)
        for own in steps
    ]
    c, once, twice = (
        [[decimal_of(m.entry(i, j)) for j in every] for i in every]
        for m in (fit.inverse, sums_of_products(steps), sums_of_products(bends))
    )
    product = [[_dot(row, column) for column in c] for row in once]
    first = 2 * (n - 1) - sum(product[i][i] for i in every)
    second = (
        2 * (3 * n - 4)
        - 2 * sum(map(_dot, twice, c))
        + sum(product[i][j] * product[j][i] for i in every for j in every)
    )
    mean = Fraction(first) / fit.df_error
    return mean, 2 * (Fraction(second) - Fraction(first) * mean) / (
        fit.df_error * (fit.df_error + 2)
    )


def durbin_watson_p(model: Model, statistic: Callable[[Solution], Value]) -> Value:
    """Against positive autocorrelation. From 100 rows it is a normal approximation."""
    fit = model.solution.fit
    if fit.weights is not None or fit.df_error < 2 or not fit.sse:
        return Undefined("Durbin-Watson's p needs an unweighted fit, with 2 df left and some error")

    def at(run: int) -> Fraction:
        solution, d = model.solve(run), statistic(model.solve(run))
        assert isinstance(d, Fraction)
        with working(digits_of(run) + 6):
            if len(fit.y) < EXACT_BELOW:
                return Fraction(
                    _chance_negative(_band(solution.fit, decimal_of(d)), digits_of(run) - 6)
                )
            mean, variance = _moments(solution.fit)
            return Fraction(decimal_of((mean - d) / sqrt(variance)))  # type: ignore[arg-type]

    found = settled(model, at)
    return (
        Probability(lambda digits: enclose(found, digits))
        if len(fit.y) < EXACT_BELOW
        else normal_tail(found)
    )
