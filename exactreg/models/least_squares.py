"""Least squares by the normal equations X′WX b = X′Wy.

In floating point this is the method to avoid, since forming X′X squares the rounding error.
In integers there is no rounding error to square. Where those integers would grow long, the
results are `Deferred`: their digits come from bounds, and their fractions only on demand.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import isqrt, prod
from typing import TYPE_CHECKING, NamedTuple

from exactreg.arithmetic.deferred import total
from exactreg.arithmetic.elimination import Elimination, length_of
from exactreg.arithmetic.matrices import SymmetricMatrix
from exactreg.arithmetic.products import cross_products
from exactreg.arithmetic.vector import Vector

if TYPE_CHECKING:
    from exactreg.arithmetic.deferred_elimination import DeferredElimination
    from exactreg.arithmetic.deferred_matrix import DeferredMatrix

    Matrix = SymmetricMatrix | DeferredMatrix

# In a dependency that hides behind inexact digits, differences below this share are not real.
INEXACT_TOLERANCE = Fraction(1, 10**9)


class Noise(NamedTuple):
    """How far a column's values may be from the truth."""

    rounding: Fraction = Fraction(0)  # from our own rounding of a logarithm or a root
    floats: Fraction = Fraction(0)  # from the floats in which the data were computed
    as_given: bool = False  # whether the column is data as given, not computed by the formula


class Relation(NamedTuple):
    """Column `column` equals this combination of earlier ones."""

    column: int
    combination: dict[int, Fraction]
    exact: bool


def is_long(length: int, columns: int, rows: int) -> bool:
    """Whether exact answers of so many digits would cost more than bounds on them do."""
    return length > 80 and length * (columns**2 + rows) > 50_000


class LeastSquares:
    """The regression of y on some columns. Columns are referred to by their positions."""

    def __init__(
        self,
        columns: Sequence[Vector],
        y: Vector,
        weights: Vector | None = None,
        noise: Sequence[Noise] | None = None,
        products: list[list[int]] | None = None,
        is_independent: bool = False,
    ) -> None:
        self.columns, self.y, self.weights = columns, y, weights
        self._all = [*columns, y]
        self._noise = noise or [Noise()] * len(self._all)
        self._scales = [column.denominator for column in self._all]
        self._weight_scale = 1 if weights is None else weights.denominator
        self.total_weight = Fraction(len(y)) if weights is None else weights.total()
        self.whole_products = products or cross_products(
            [column.numerators for column in self._all],
            None if weights is None else weights.numerators,
        )
        self.length = length_of(self.whole_products)  # of its exact answers, in digits
        self._elimination = self._eliminate(is_independent)
        self.kept = self._elimination.kept
        self.dependent = self._elimination.dependent  # y too, if the fit is perfect
        self.dropped = [j for j in self.dependent if j < len(columns)]
        self.rank = len(self.kept)
        self.df_error = len(y) - self.rank

    def _eliminate(self, is_independent: bool) -> Elimination | DeferredElimination:
        if not is_long(self.length, len(self._all), len(self.y)):
            return Elimination(self.whole_products, None if is_independent else self._is_only_noise)
        from exactreg.arithmetic.deferred_elimination import DeferredElimination

        noise = Fraction(0) if is_independent else self._noise_share
        return DeferredElimination(self.whole_products, self._is_only_noise, noise, is_independent)

    def on(self, chosen: Sequence[int]) -> LeastSquares:
        """The regression on some of the columns, without another pass over the data."""
        return self.column_on(len(self.columns), chosen)

    def column_on(self, response: int, chosen: Sequence[int]) -> LeastSquares:
        """The regression of one column on others."""
        order = [*chosen, response]
        products = [[self.whole_products[i][j] for j in order] for i in order]
        columns, noise = [self._all[j] for j in chosen], [self._noise[j] for j in order]
        is_independent = not {*order} & {*self.dependent} and len({*order}) == len(order)
        y = self._all[response]
        return LeastSquares(columns, y, self.weights, noise, products, is_independent)

    def with_columns(self, other: LeastSquares) -> LeastSquares:
        """The regression on these columns and then another fit's."""
        noise = [*self._noise[:-1], *other._noise]
        columns, products = [*self.columns, *other.columns], None
        if all(own in self.columns for own in other.columns):  # there is no new product to find
            order = [*range(len(self.columns)), *map(self.columns.index, other.columns), -1]
            products = [[self.whole_products[i][j] for j in order] for i in order]
        return LeastSquares(columns, self.y, self.weights, noise, products)

    def product(self, i: int, j: int) -> Fraction:
        """Σ w·xᵢ·xⱼ. Position −1 is y."""
        scale = self._scales[i] * self._scales[j] * self._weight_scale
        return Fraction(self.whole_products[i][j], scale)

    def sum_of_squares_of(self, combination: dict[int, Fraction]) -> Fraction:
        """Σ w·(Xb)², for any b."""
        row = [combination.get(k, Fraction(0)) / own for k, own in enumerate(self._scales)]
        return SymmetricMatrix(self.whole_products, self._weight_scale).of(row)

    def weighted(self, values: Vector) -> Vector:
        return values if self.weights is None else values * self.weights

    def mean(self, values: Vector) -> Fraction:
        whole = values.total() if self.weights is None else values.dot(self.weights)
        return whole / self.total_weight

    def _sum_of_squares(self, scaled: Fraction, j: int) -> Fraction:
        return scaled / (self._scales[j] ** 2 * self._weight_scale)

    def _combination(
        self, elimination: Elimination | DeferredElimination, j: int
    ) -> dict[int, Fraction]:
        scaled = elimination.coefficients(j)
        return {k: b * Fraction(self._scales[k], self._scales[j]) for k, b in scaled.items()}

    @cached_property
    def coefficients(self) -> dict[int, Fraction]:
        """b, for the kept columns."""
        return self._combination(self._elimination, len(self.columns))

    @cached_property
    def sse(self) -> Fraction:
        last = len(self.columns)
        if last in self.dependent:
            return Fraction(0)
        return self._sum_of_squares(self._elimination.remainder(last), last)

    def explained(self, j: int) -> Fraction:
        """The fall in SSE when kept column j joins the columns before it."""
        return self._sum_of_squares(self._elimination.explained(j), -1)

    @cached_property
    def inverse(self) -> Matrix:
        """(X′WX)⁻¹, for the kept columns."""
        scaled = self._elimination.inverse.scaled([self._scales[k] for k in self.kept])
        return scaled.times(Fraction(self._weight_scale))

    @property
    def determinant(self) -> Fraction:
        """|X′WX|, for the kept columns."""
        scale = prod(self._scales[k] ** 2 * self._weight_scale for k in self.kept)
        return self._elimination.determinant * Fraction(1, scale)

    def distances_at(self, columns: Sequence[Vector]) -> Vector:
        """x′(X′WX)⁻¹x for each row x of these columns: how far out it lies among the predictors."""
        if not self.kept:
            return Vector.constant(0, len(columns[0]))
        scaled = [
            Vector(columns[k].numerators, 1) * Fraction(self._scales[k], columns[k].denominator)
            for k in self.kept
        ]
        return self._elimination.inverse.forms(scaled) * self._weight_scale

    @cached_property
    def distances(self) -> Vector:
        return self.distances_at(self._all)

    @cached_property
    def leverages(self) -> Vector:
        """hᵢ: the share that each y has in its own fitted value."""
        return self.weighted(self.distances)

    def means_at(self, columns: Sequence[Vector]) -> Vector:
        """Xb, for these columns."""
        from exactreg.arithmetic.deferred_vector import weighted_sum

        if not self.kept:
            return Vector.constant(0, len(columns[0]))
        sums: Vector = weighted_sum([columns[k] for k in self.kept], [*self.coefficients.values()])
        return sums

    @cached_property
    def fitted(self) -> Vector:
        """ŷ = Xb."""
        return self.means_at(self._all)

    @cached_property
    def residuals(self) -> Vector:
        """e = y − ŷ."""
        from exactreg.arithmetic.deferred_vector import remembered

        return remembered(self.y - self.fitted) if self.sse else Vector.constant(0, len(self.y))

    @property
    def _noise_share(self) -> Fraction:
        """The most that a column may be out by, as a share of its root mean square."""

        def share(j: int) -> Fraction:
            size = isqrt(
                self.whole_products[j][j]
                * 100
                // max(int(self.total_weight * self._weight_scale), 1)
            )
            return (
                sum(self._noise[j][:2]) * 10 * self._scales[j] / Fraction(size)
                if size
                else Fraction(1)
            )

        return max(share(j) if any(own[:2]) else Fraction(0) for j, own in enumerate(self._noise))

    def _doubt(self, j: int, k: int) -> Fraction:
        """The noise in column k that counts when column j is judged.

        Float error counts only among columns that are data as given. A power of such a column
        is computed exactly, so its tiny remainder is real.
        """
        rounding, floats, _ = self._noise[k]
        return rounding + floats if floats and self._noise[j].as_given else rounding

    def _allowance(self, j: int, combination: dict[int, Fraction]) -> Fraction:
        """How far noise alone could put column j from a combination of earlier columns."""
        others: Fraction = total(
            abs(b) * doubt for k, b in combination.items() if (doubt := self._doubt(j, k))
        )
        return self._doubt(j, j) + others

    def _is_only_noise(self, elimination: Elimination | DeferredElimination, j: int) -> bool:
        if not any(self._doubt(j, k) for k in (*elimination.kept, j)):
            return False
        mean_square = self._sum_of_squares(elimination.remainder(j), j) / self.total_weight
        if mean_square > self._allowance(j, self._combination(elimination, j)) ** 2:
            return False
        if self.weights is None:
            return True
        # A few heavy rows can hide what is left in all the others.
        chosen = (*elimination.kept, j)
        columns, noise = [self._all[k] for k in chosen], [self._noise[k] for k in chosen]
        return len(columns) - 1 in LeastSquares(columns[:-1], columns[-1], None, noise).dependent

    @cached_property
    def relations(self) -> list[Relation]:
        """Why each dropped column was dropped."""
        found = []
        for j in self.dropped:
            combination = self._combination(self._elimination, j)
            involved = (j, *(k for k, b in combination.items() if b))
            is_whole = self._elimination.remainder(j) == 0
            exact = is_whole and all(self._all[k].exact for k in involved)
            floor = 0 if exact else self._allowance(j, combination)
            real = {k: b for k, b in combination.items() if abs(b) * self._all[k].size() > floor}
            found.append(Relation(j, real, exact))
        return found

    def is_estimable(self, weights: Sequence[Fraction]) -> bool:
        """Whether Σ weightⱼ·bⱼ would be the same whichever dependent column had been dropped."""
        for j, combination, exact in self.relations:
            parts = [weights[j], *(-b * weights[k] for k, b in combination.items())]
            allowed = 0 if exact else INEXACT_TOLERANCE * sum(abs(part) for part in parts)
            if not -allowed <= sum(parts) <= allowed:
                return False
        return True
