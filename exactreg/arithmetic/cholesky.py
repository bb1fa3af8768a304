"""Solving with a matrix of cross products to so many decimals, with a bound on the error.

The matrix is scaled so that no entry is above 1, and called B. Cholesky's method finds a triangle L
with LL′ ≈ B, and then W ≈ L⁻¹. In terms of the data, W makes the columns orthonormal, as Gram and
Schmidt's method does.

Every entry is an exact sum of products with one rounding, of at most a unit u in the last place.
So each entry of LL′ is within 3u of B's, and each of WL within u of I's. For p columns, WBW′ is
then within δ = 3pu(1 + ‖W‖²) of I. If δ is small, that proves the columns independent. It also
bounds every result, since B⁻¹ = W′(WBW′)⁻¹W: none is out by more than 10pδ‖W‖².
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, isqrt, prod

from exactreg.arithmetic.bounds import Bounds, shifted
from exactreg.arithmetic.matrices import SymmetricMatrix
from exactreg.arithmetic.vector import dot
from exactreg.progress import progress


class Cholesky:
    """All its numbers are whole, in units of the last of so many decimal `places`.

    Columns join it one at a time. Entry (i, j) of the matrix may itself be out by
    margins[i]·margins[j].

    >>> line = Cholesky([[3, 6, 12], [6, 14, 29], [12, 29, 62]], 20)
    >>> line.extend([0, 1]), [round(end, 10) for end in line.remainder(2, 2)]
    (True, [Decimal('1.5000000000'), Decimal('1.5000000000')])
    """

    def __init__(
        self, matrix: Sequence[Sequence[int]], places: int, margins: Sequence[Fraction] = ()
    ) -> None:
        self.places, self.one, self._matrix = places, int(10**places), matrix
        diagonal = (max(row[j], 0) for j, row in enumerate(matrix))
        self._powers = [Decimal(isqrt(own)).adjusted() + 1 for own in diagonal]
        self._scales = [int(10**own) for own in self._powers]
        shares = (own / scale for own, scale in zip(margins, self._scales, strict=False))
        self._slack = 4 + ceil(max(shares, default=0) ** 2 * self.one)  # of an entry of LL′
        self.columns: list[int] = []
        self._pivots: list[int] = []  # the diagonal of L
        self._left: list[list[int]] = []  # each row of L, before its pivot
        self._below: list[list[int]] = []  # each column of L, under its pivot
        self._inverse: list[list[int]] = []  # the rows of W
        self._squares = 0  # of all the entries of W
        self._reduced: dict[int, list[int]] = {}

    @property
    def norm(self) -> int:
        """A whole number above ‖W‖²."""
        return self._squares // self.one**2 + 2

    @property
    def error(self) -> int:
        p = len(self.columns) + 1
        return 10 * p * p * (3 + self._slack * self.norm) * self.norm

    def _column(self, j: int, rows: Sequence[int]) -> list[int]:
        own, scales, one = self._matrix[j], self._scales, self.one
        return [own[k] * one // (scales[k] * scales[j]) for k in rows]

    def extend(self, columns: Sequence[int]) -> bool:
        """Whether it has now proved that all its columns are independent."""
        joined = all(map(self._add, progress(columns, "Solving", len(columns))))
        return joined and self.error < self.one

    def _add(self, j: int) -> bool:
        *above, own = self._column(j, [*self.columns, j])
        row: list[int] = []
        for entry, left, pivot in zip(above, self._left, self._pivots, strict=True):
            row.append((entry * self.one - dot(row, left)) // pivot)
        if (square := own * self.one - dot(row, row)) <= 0:
            return False
        for below, entry in zip(self._below, row, strict=True):
            below.append(entry)
        inverse = [self.one**2 // isqrt(square)]
        for below, pivot in zip(reversed(self._below), reversed(self._pivots), strict=True):
            inverse.insert(0, -dot(inverse, below) // pivot)
        self.columns.append(j)
        self._pivots.append(isqrt(square))
        self._left.append(row)
        self._below.append([])
        self._inverse.append(inverse)
        self._squares += dot(inverse, inverse)
        return True

    def _parts(self, j: int, count: int) -> list[int]:
        """Column j's part along each of the first so many orthonormal columns."""
        if len(self._reduced.get(j, ())) < count:
            column = self._column(j, self.columns[:count])
            rows = self._inverse[:count]
            self._reduced[j] = [dot(row, column[: len(row)]) // self.one for row in rows]
        return self._reduced.get(j, [])[:count]

    def _bounds(self, product: int, power: int) -> Bounds:
        """For a product of two of its numbers, which is to be scaled back by 10^power."""
        centre, places = product // self.one, self.places - power
        return Bounds(shifted(centre - self.error, places), shifted(centre + self.error, places))

    def explained(self, j: int, place: int) -> Bounds:
        """The part of column j's sum of squares that the column in this place adds."""
        return self._bounds(self._parts(j, len(self.columns))[place] ** 2, 2 * self._powers[j])

    def remainder(self, j: int, count: int) -> Bounds:
        """What is left of column j's sum of squares after the first so many columns."""
        parts, (own,) = self._parts(j, count), self._column(j, [j])
        return self._bounds(own * self.one - dot(parts, parts), 2 * self._powers[j])

    def coefficient(self, j: int, place: int, count: int) -> Bounds:
        """That of the column in this place, when column j is regressed on the first so many."""
        column = [row[place] for row in self._inverse[place:count]]
        product = dot(column, self._parts(j, count)[place:])
        return self._bounds(product, self._powers[j] - self._powers[self.columns[place]])

    def determinant(self, count: int) -> Bounds:
        power = sum(self._powers[j] - self.places for j in self.columns[:count])
        centre = shifted(prod(self._pivots[:count]) ** 2, -2 * power)
        return self._bounds(self.one**2, 0).times(Bounds(centre, centre), self.places)

    def inverse(self, count: int) -> tuple[SymmetricMatrix, list[Fraction]]:
        """That of the first so many columns' cross products, with its margins."""
        columns = [[row[k] for row in self._inverse[k:count]] for k in range(count)]
        scales = [self._scales[j] for j in self.columns[:count]]
        largest = max(scales, default=1)
        rows = [[0] * count for _ in columns]
        for i in progress(range(count), "Inverting", count):
            for k in range(i + 1):
                entry = dot(columns[i], columns[k][i - k :]) // self.one
                rows[i][k] = rows[k][i] = entry * (largest // scales[i]) * (largest // scales[k])
        margin = Fraction(isqrt(self.error) + 1, isqrt(self.one))
        return SymmetricMatrix(rows, self.one * largest**2), [margin / own for own in scales]
