"""Covariances that do not assume equal variances: (X′WX)⁻¹ M (X′WX)⁻¹.

The middle M adds up each row's, or each cluster's, own squared pull on the coefficients.
The versions differ only in how they make up for residuals being smaller than errors.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from exactreg.arithmetic.deferred_matrix import DeferredMatrix, deferred_products
from exactreg.arithmetic.deferred_vector import DeferredVector, quotients
from exactreg.arithmetic.matrices import SymmetricMatrix
from exactreg.arithmetic.products import sums_of_products
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.vector import Precision, Vector
from exactreg.models.least_squares import LeastSquares

Matrix = SymmetricMatrix | DeferredMatrix


def leverage_one(row: int) -> Undefined:
    return Undefined(f"row {row} has leverage 1, so the fit passes through it whatever its y")


def sandwich(
    fit: LeastSquares,
    version: str | None,
    clusters: Sequence[int],
    rows: Sequence[int],
    precision: Precision,
) -> Matrix | Undefined:
    if clusters:
        middle = _middle_by_cluster(fit, version, clusters)
    else:
        middle = _middle_by_row(fit, version, rows, precision)
    if isinstance(middle, Undefined):
        return middle
    if isinstance(fit.inverse, SymmetricMatrix) and isinstance(middle, SymmetricMatrix):
        return fit.inverse.around(middle)
    return DeferredMatrix.of_any(fit.inverse).around(middle)


def _products(columns: Sequence[Vector], weights: Vector | None = None) -> Matrix:
    is_deferred = any(isinstance(own, DeferredVector) for own in (*columns, weights))
    return (deferred_products if is_deferred else sums_of_products)(columns, weights)


def _middle_by_row(
    fit: LeastSquares, version: str | None, rows: Sequence[int], precision: Precision
) -> Matrix | Undefined:
    """HC0 is Σ (wᵢeᵢ)² xᵢxᵢ′.

    HC1 multiplies it by n/df. HC2 divides each term by 1 − hᵢ, and HC3 by the square of that.
    """
    squares = fit.weighted(fit.residuals) ** 2
    if version in ("HC2", "HC3"):
        room = 1 - fit.leverages
        if 0 in (signs := room.signs()):
            return leverage_one(rows[signs.index(0)])
        squares = quotients(squares, room if version == "HC2" else room**2, precision)
    middle = _products([fit.columns[k] for k in fit.kept], squares)
    return middle.times(Fraction(len(fit.y), fit.df_error)) if version == "HC1" else middle


def _middle_by_cluster(
    fit: LeastSquares, version: str | None, clusters: Sequence[int]
) -> Matrix | Undefined:
    """Σ sₘsₘ′, where sₘ = Σ wᵢeᵢxᵢ within cluster m, scaled by G/(G − 1) and (n − 1)/df."""
    count = len(set(clusters))
    if count < 2:
        return Undefined("all rows are in one cluster")
    pulls = fit.weighted(fit.residuals)
    scores = [(fit.columns[k] * pulls).totals_by(clusters) for k in fit.kept]
    factor = Fraction(count, count - 1)
    if version != "HC0":
        factor *= Fraction(len(fit.y) - 1, fit.df_error)
    return _products(scores).times(factor)
