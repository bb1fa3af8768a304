"""Gaussian elimination on a matrix of cross products, in integers throughout.

Ordinary elimination divides by each pivot, which makes fractions. Bareiss's form multiplies
by the pivot instead and divides by the pivot *before* it. That division always comes out whole,
because every entry is then a determinant of part of the original matrix.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property

from exactreg import limits
from exactreg.arithmetic.bounds import magnitude
from exactreg.arithmetic.matrices import SymmetricMatrix
from exactreg.arithmetic.vector import dot
from exactreg.errors import InputError
from exactreg.progress import progress


def length_of(products: Sequence[Sequence[int]]) -> int:
    """About how many digits the determinant has. The exact answers are about as long."""
    return sum(magnitude(row[j] + 1) for j, row in enumerate(products))


def _refuse_if_endless(products: Sequence[Sequence[int]]) -> None:
    if len(products) ** 3 * (length := length_of(products)) ** 2 > limits.ELIMINATION:
        raise InputError(
            f"Each of the {len(products) - 1} exact coefficients would have about {length} digits, "
            "which would take too long. Use fewer terms, or data with fewer digits."
        )


class Elimination:
    """Regresses each column on the ones before it, given their cross products.

    A column with nothing left over depends on earlier ones and is passed over. The last column
    is the response: it is reduced, but never used as a pivot. `negligible(self, j)` may declare
    that what is left of column j is only rounding error.

    >>> from exactreg.arithmetic.products import cross_products
    >>> line = Elimination(cross_products([[1, 1, 1], [1, 2, 3], [2, 3, 7]]))
    >>> line.coefficients(2), line.remainder(2)
    ({0: Fraction(-1, 1), 1: Fraction(5, 2)}, Fraction(3, 2))
    """

    def __init__(
        self,
        products: Sequence[Sequence[int]],
        negligible: Callable[["Elimination", int], bool] | None = None,
    ) -> None:
        _refuse_if_endless(products)
        self._solved: dict[int, dict[int, Fraction]] = {}
        # By symmetry only the upper triangle is needed: row i starts at its diagonal.
        self._rows = [list(row[i:]) for i, row in enumerate(products)]
        self._previous: list[int] = []  # the pivot before each column
        self.kept: list[int] = []
        self.dependent: list[int] = []
        self.determinant = 1  # of the kept columns' cross products
        for k in progress(range(len(products)), "Eliminating", len(products)):
            self._previous.append(self.determinant)
            if self._rows[k][0] == 0 or (negligible and negligible(self, k)):
                self.dependent.append(k)
            elif k < len(products) - 1:
                self._pivot_on(k)

    def _pivot_on(self, k: int) -> None:
        row, previous = self._rows[k], self.determinant
        pivot = row[0]
        for offset in range(1, len(row)):
            factor = row[offset]
            self._rows[k + offset] = [
                (pivot * entry - factor * above) // previous
                for entry, above in zip(self._rows[k + offset], row[offset:], strict=True)
            ]
        self.kept.append(k)
        self.determinant = pivot

    def _entry(self, i: int, j: int) -> int:
        return self._rows[i][j - i]

    def remainder(self, j: int) -> Fraction:
        """The sum of squares left in column j after regressing it on the columns before it."""
        return Fraction(self._entry(j, j), self._previous[j])

    def explained(self, k: int) -> Fraction:
        """How far kept column k lowers the response's remainder, after the columns before it."""
        return Fraction(self._rows[k][-1] ** 2, self._previous[k] * self._entry(k, k))

    def numerators(self, j: int) -> dict[int, int]:
        """Back-substitution: column j's coefficients, times the pivot before it."""
        solved: dict[int, int] = {}
        for k in reversed([k for k in self.kept if k < j]):
            later = dot([self._entry(k, m) for m in solved], solved.values())
            solved[k] = (self._previous[j] * self._entry(k, j) - later) // self._entry(k, k)
        return dict(reversed(solved.items()))

    def coefficients(self, j: int) -> dict[int, Fraction]:
        """The coefficients of column j on the kept columns before it."""
        if j not in self._solved:
            tops = self.numerators(j).items()
            self._solved[j] = {k: Fraction(top, self._previous[j]) for k, top in tops}
        return self._solved[j]

    @cached_property
    def inverse(self) -> SymmetricMatrix:
        """Of the kept columns' cross products."""
        return SymmetricMatrix(self.adjugate(), self.determinant)

    def adjugate(self) -> list[list[int]]:
        """The inverse of the kept columns' cross products, times `determinant`.

        It is built from the bottom right corner outward, one back-substitution step a row.
        """
        inverse: list[list[int]] = []
        for place, k in progress(list(enumerate(self.kept))[::-1], "Inverting", len(self.kept)):
            pivot = self._entry(k, k)
            right = [self._entry(k, m) for m in self.kept[place + 1 :]]
            edge = [-dot(right, row) // pivot for row in inverse]
            corner = (self.determinant * self._previous[k] - dot(right, edge)) // pivot
            inverse = [[corner, *edge], *([e, *row] for e, row in zip(edge, inverse, strict=True))]
        return inverse
