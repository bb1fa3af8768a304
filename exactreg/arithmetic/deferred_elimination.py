"""What `Elimination` gives, as `Deferred` fractions. The rank is as exact as it is there.

A column is kept if bounds prove that something is left of it. It is dependent only if an exact
elimination proves that nothing is, and that needs only the few columns that it depends on.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactreg.arithmetic.bounds import magnitude
from exactreg.arithmetic.cholesky import Cholesky
from exactreg.arithmetic.deferred import FIRST_DIGITS, deferred
from exactreg.arithmetic.deferred_matrix import DeferredMatrix
from exactreg.arithmetic.elimination import Elimination

SPARE_DIGITS = 15
LOST_DIGITS = 20  # about as many as a usual matrix loses


class DeferredElimination:
    """`negligible` is as for `Elimination`, and is not asked about a column that is far from it.

    `noise` is then the most that any column may be out by, as a share of its size. With
    `is_independent`, the caller knows already that no column depends on the others.
    """

    def __init__(
        self,
        products: Sequence[Sequence[int]],
        negligible: Callable[[Any, int], bool],
        noise: Fraction,
        is_independent: bool = False,
    ) -> None:
        self._products, self._last = products, len(products) - 1
        self._factors: list[Cholesky] = []
        self._exact: dict[int, Elimination] = {}
        self._proved: dict[int, dict[int, Fraction]] = {}  # each exact dependency
        self.kept, self.dependent = list(range(self._last)), list[int]()
        if is_independent or self._are_all_clear(noise):
            return
        self.kept, self._factors = [], []
        for j in range(len(products)):
            if self._depends_exactly(j) or negligible(self, j):
                self.dependent.append(j)
            elif j < self._last:
                self.kept.append(j)

    def _are_all_clear(self, noise: Fraction) -> bool:
        """Noise in the columns can leave at most noise·√p·‖W‖ of a remainder that is truly 0."""
        factor = Cholesky(self._products, FIRST_DIGITS + SPARE_DIGITS + LOST_DIGITS)
        self._factors.append(factor)
        is_clear = factor.extend(range(len(self._products)))
        return is_clear and 400 * noise**2 * len(self._products) * factor.norm < 1

    def _factor(self, digits: int) -> Cholesky:
        """One that has all the columns kept so far, and is right to so many digits."""
        wanted = digits + SPARE_DIGITS
        places = wanted + LOST_DIGITS
        while True:
            for factor in list(self._factors):
                if not factor.extend(self.kept[len(factor.columns) :]):
                    self._factors.remove(factor)
                    places = max(places, 2 * factor.places)
                elif (lost := magnitude(factor.error) + 1) <= factor.places - wanted:
                    return factor
                else:
                    places = max(places, wanted + lost + 2)
            self._factors.append(Cholesky(self._products, places))

    def _eliminated(self, columns: list[int]) -> Elimination:
        return Elimination([[self._products[i][j] for j in columns] for i in columns])

    def _exactly(self, j: int) -> Elimination:
        """Of column j, and the kept columns before it."""
        if j not in self._exact:
            before = self.kept[: bisect_left(self.kept, j)]
            self._exact[j] = self._eliminated([*before, j])
        return self._exact[j]

    def _depends_exactly(self, j: int) -> bool:
        factor, count = self._factor(FIRST_DIGITS), len(self.kept)
        if factor.remainder(j, count).low > 0:
            return False
        places = enumerate(self.kept)
        involved = [k for i, k in places if not factor.coefficient(j, i, count).holds_zero]
        few = self._eliminated([*involved, j])
        if few.remainder(len(involved)) != 0:
            return self.remainder(j) == 0
        parts = dict(zip(involved, few.coefficients(len(involved)).values(), strict=True))
        self._proved[j] = {k: parts.get(k, Fraction(0)) for k in self.kept}
        return True

    def remainder(self, j: int) -> Fraction:
        if j in self._proved:
            return Fraction(0)
        count = bisect_left(self.kept, j)
        return deferred(
            lambda digits: self._factor(digits).remainder(j, count),
            lambda: self._exactly(j).remainder(count),
        )

    def explained(self, k: int) -> Fraction:
        place = self.kept.index(k)
        return deferred(
            lambda digits: self._factor(digits).explained(self._last, place),
            lambda: self._exactly(self._last).explained(place),
        )

    def coefficients(self, j: int) -> dict[int, Fraction]:
        count = bisect_left(self.kept, j)

        def coefficient(place: int) -> Fraction:
            return deferred(
                lambda digits: self._factor(digits).coefficient(j, place, count),
                lambda: self._exactly(j).coefficients(count)[place],
            )

        return self._proved.get(j) or {k: coefficient(i) for i, k in enumerate(self.kept[:count])}

    @cached_property
    def determinant(self) -> Fraction:
        return deferred(
            lambda digits: self._factor(digits).determinant(len(self.kept)),
            lambda: Fraction(self._exactly(self._last).determinant),
        )

    @cached_property
    def inverse(self) -> DeferredMatrix:
        return DeferredMatrix(
            len(self.kept),
            lambda digits: self._factor(digits).inverse(len(self.kept)),
            lambda: self._exactly(self._last).inverse,
        )
