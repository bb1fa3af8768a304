"""Formulas that are written once, and serve for one row's fractions or for many rows' balls."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from exactreg.arithmetic.balls import SPARE_DIGITS, Balls, Kind
from exactreg.arithmetic.deferred_vector import balls_of
from exactreg.arithmetic.real import Approx, Value
from exactreg.arithmetic.row_values import RowValues
from exactreg.arithmetic.vector import Vector
from exactreg.models.convergence import working_digits
from exactreg.models.model import Model, Solution

T = TypeVar("T")
Pick = Callable[[Vector], Any]  # a vector's value at one row, or its balls at several
FEW_ROWS = 3  # for which balls are not worth making


class ByRow(Generic[T]):
    """`formulas` makes an object whose attributes are the values. It is told the index of the row,
    or None if it is for many. The indexes are those of the rows that are wanted.
    """

    def __init__(
        self,
        model: Model,
        indexes: Sequence[int],
        formulas: Callable[[Solution, Pick, int | None], T],
    ) -> None:
        self._model, self._indexes, self._formulas = model, indexes, formulas
        self.at_row = lru_cache(maxsize=8192)(self._at_row)
        self._at_rows = lru_cache(maxsize=4)(self._find_at_rows)

    def _at_row(self, solution: Solution, index: int) -> T:
        return self._formulas(solution, lambda vector: vector[index], index)

    def _find_at_rows(self, run: int, rows: range, digits: int) -> T:
        indexes = self._indexes[rows.start : rows.stop]
        solution = self._model.solve(run)
        return self._formulas(solution, lambda vector: balls_of(vector, indexes, digits), None)

    def column(self, of: Callable[[T], Any], gaps: Mapping[int, Value] = {}) -> RowValues:
        """`gaps` has the rows that take another value, whatever the formulas say."""
        model = self._model

        def value(row: int) -> Value:
            if row in gaps:
                return gaps[row]
            return model.compute(lambda own: of(self.at_row(own, self._indexes[row])))  # type: ignore[no-any-return]

        def balls(rows: range, digits: int) -> Balls | None:
            found = None if len(self._indexes) - len(gaps) <= FEW_ROWS else settled(rows, digits)
            if found is None or not (skipped := {row - rows.start for row in rows if row in gaps}):
                return found
            return Balls(found.centres, found.radius, digits, found.kind, found.unknown | skipped)

        def settled(rows: range, digits: int) -> Balls | None:
            run = model.first_run
            if model.is_exact:
                found = of(self._at_rows(run, rows, digits))
                if not model.solution.has_rounded:
                    return found if isinstance(found, Balls) else None
            while working_digits(run) < digits - SPARE_DIGITS:
                run += 1
            coarse, fine = (of(self._at_rows(own, rows, digits)) for own in (run, run + 1))
            if not (isinstance(coarse, Balls) and isinstance(fine, Balls)):
                return None
            return _settled(coarse, fine, model.is_rounded or isinstance(value(rows[0]), Approx))

        return RowValues(len(self._indexes), value, balls, model.is_rounded)


def _settled(coarse: Balls, fine: Balls, is_inexact: bool) -> Balls:
    """As for single numbers, the change between two runs is taken as the error."""
    change = fine - coarse
    has_a_root = change.centres.size() > change.radius  # from a column that was divided by one
    kind = Kind.INEXACT if is_inexact else max(fine.kind, Kind(has_a_root))
    return Balls(fine.centres, fine.radius + change.size, fine.digits, kind, change.unknown)
