"""Residuals on a common scale, and their five-number summary."""

from fractions import Fraction

from exactreg.arithmetic.real import Number, Value
from exactreg.arithmetic.root import ZERO, root
from exactreg.model.solution import Solution


def weighted_residuals(solution: Solution) -> tuple[Number, ...]:
    """√w·e, which has the same variance in every row if the weights are right."""
    fit = solution.fit
    if fit.weights is None:
        return tuple(fit.residuals)
    return tuple(root(ZERO, e, w) for e, w in zip(fit.residuals, fit.weights, strict=True))


def quartiles(solution: Solution) -> tuple[Value, ...]:
    """The minimum, quartiles and maximum of the weighted residuals, interpolated as R's type 7."""
    fit = solution.fit
    e = fit.residuals
    signed_squares = fit.weighted(e * e.combine(max, -e)).numerators  # in the order of √w·e
    order = sorted(range(len(e)), key=signed_squares.__getitem__)

    def at(rank: int) -> Number:
        row = order[min(rank, len(order) - 1)]
        return root(ZERO, e[row], Fraction(1) if fit.weights is None else fit.weights[row])

    positions = (divmod(Fraction(quarter * (len(e) - 1), 4), 1) for quarter in range(5))
    return tuple((1 - part) * at(rank) + part * at(rank + 1) for rank, part in positions)
