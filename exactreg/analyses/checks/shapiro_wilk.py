"""The Shapiro-Wilk test of normality, by the approximations of Royston (1995), as R has it.

W is the squared correlation of the sorted residuals with weights that are nearly their normal
scores.
"""

from decimal import Decimal
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.distributions import f_tail, normal_tail
from exactreg.distributions.normal import point_with_tail
from exactreg.models.iteration import decimals_of, digits_of, settled, working
from exactreg.models.least_squares import LeastSquares
from exactreg.models.model import Model

FEWEST, MOST = 3, 5000
# Polynomials, from the constant up. These correct the two outermost weights, in 1/√n.
_ENDS = (
    "0 .221157 -.147981 -2.07119 4.434685 -2.706056",
    "0 .042981 -.293762 -1.752461 5.682633 -3.582633",
)
# The mean and the log of the SD of the transformed W: in n up to 11 rows, and in log n beyond.
_FEW = (".544 -.39978 .025054 -.0006714", "1.3822 -.77857 .062767 -.0020322")
_MANY = ("-1.5861 -.31082 -.083751 .0038915", "-.4803 -.082676 .0030302")


class ShapiroWilk(NamedTuple):
    W: Value
    p: Value


def _polynomial(coefficients: str, x: Decimal) -> Decimal:
    return sum((Decimal(own) * x**k for k, own in enumerate(coefficients.split())), Decimal(0))


def _weights(n: int, digits: int) -> list[Decimal]:
    """Of the gaps between the largest and the smallest residual, the next two, and so on."""
    if n == FEWEST:
        return [Decimal("0.5").sqrt()]
    scores = [
        point_with_tail((i + Decimal("0.625")) / (n + Decimal("0.25")), digits)
        for i in range(n // 2)
    ]
    length = (2 * sum(own * own for own in scores)).sqrt()  # type: ignore[union-attr]
    pairs = zip(scores, _ENDS[: 1 + (n > 5)], strict=False)
    ends = [score / length + _polynomial(own, 1 / Decimal(n).sqrt()) for score, own in pairs]
    inner = scores[len(ends) :]
    scale = (
        (1 - 2 * sum(a * a for a in ends)) / Decimal(2 * sum(own * own for own in inner))
    ).sqrt()
    return [*ends, *(own * scale for own in inner)]


def _z(w: Decimal, n: int) -> Decimal:
    """A transformation of W that is nearly standard normal."""
    y, (mean, log_sd), at = (1 - w).ln(), _MANY, Decimal(n).ln()
    if n <= 11:
        y, (mean, log_sd), at = -(_polynomial("-2.273 .459", Decimal(n)) - y).ln(), _FEW, Decimal(n)
    return (y - _polynomial(mean, at)) / _polynomial(log_sd, at).exp()


def weighted_gaps(fit: LeastSquares, digits: int) -> tuple[list[Decimal], list[Decimal], Decimal]:
    """The weights, the gaps between the sorted residuals, and the residuals' sum of squares."""
    e = decimals_of(fit.residuals)
    if fit.weights is not None:
        e = list(map(mul, e, map(Decimal.sqrt, decimals_of(fit.weights))))
    e.sort()
    mean, gaps = sum(e) / Decimal(len(e)), [e[-1 - i] - e[i] for i in range(len(e) // 2)]
    return _weights(len(e), digits), gaps, sum(((own - mean) ** 2 for own in e), Decimal(0))


def shapiro_wilk(model: Model) -> ShapiroWilk:
    n, first = len(model.frame), model.solution.fit
    is_flat = not first.sse or (
        first.weights is None
        and not (first.residuals - first.residuals[0]).dot(first.residuals - first.residuals[0])
    )
    if is_flat or not FEWEST <= n <= MOST:
        return ShapiroWilk(
            *[Undefined(f"Shapiro-Wilk needs {FEWEST} to {MOST:,} residuals that differ")] * 2
        )

    def at(run: int) -> tuple[Fraction, Fraction]:
        with working(digits_of(run)):
            weights, gaps, squares = weighted_gaps(model.solve(run).fit, digits_of(run))
            w = sum(map(mul, weights, gaps)) ** 2 / squares
            return Fraction(w), Fraction(1 - w if n == FEWEST else _z(w, n))

    w, z = settled(model, at)
    if n == FEWEST:  # exactly: the angle of the residuals is uniform, and t on 1 df is its tangent
        return ShapiroWilk(w, 3 * f_tail(z / w, 1, 1) - 2)
    return ShapiroWilk(w, normal_tail(z))
