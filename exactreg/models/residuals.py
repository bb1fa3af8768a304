"""Residuals on a common scale, and their five-number summary."""

from fractions import Fraction

from exactreg.arithmetic.real import Number, Value
from exactreg.arithmetic.root import ZERO, root
from exactreg.arithmetic.vector import Vector
from exactreg.models.model import ONE, Solution


def weighted_residuals(solution: Solution) -> tuple[Number, ...]:
    """√w·e, which has the same variance in every row if the weights are right."""
    fit = solution.fit
    if fit.weights is None:
        return tuple(fit.residuals)
    return tuple(root(ZERO, e, w) for e, w in zip(fit.residuals, fit.weights, strict=True))


def quartiles(solution: Solution) -> tuple[Value, ...]:
    """The minimum, quartiles and maximum of the weighted residuals, interpolated as R's type 7."""
    fit, zeros = solution.fit, len(solution.model.sample.zero_weight_rows)  # R counts those as 0
    e = fit.residuals
    signed_squares = fit.weighted(e**2) * Vector(e.signs())  # in the order of √w·e
    below = sum(own < 0 for own in e.signs())

    def at(rank: int) -> Number:
        rank = min(rank, len(e) + zeros - 1)
        if below <= rank < below + zeros:
            return ZERO
        row = signed_squares.row_ranked(rank - zeros * (rank >= below))
        return root(ZERO, e[row], ONE if fit.weights is None else fit.weights[row])

    positions = (divmod(Fraction(quarter * (len(e) + zeros - 1), 4), 1) for quarter in range(5))
    return tuple((1 - part) * at(rank) + part * at(rank + 1) for rank, part in positions)


def plotting_positions(n: int) -> list[Fraction]:
    """The probabilities for a Q-Q plot, as R's `ppoints`."""
    offset = Fraction(3, 8) if n <= 10 else Fraction(1, 2)
    return [(i - offset) / (n + 1 - 2 * offset) for i in range(1, n + 1)]
