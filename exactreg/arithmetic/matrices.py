"""Small exact matrices: quadratic forms, row reduction and null spaces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import compress
from math import lcm, prod
from operator import mul
from typing import NamedTuple

from exactreg.arithmetic.vector import Vector, dot, row_sums
from exactreg.progress import progress

Row = Sequence[Fraction]


class SymmetricMatrix(NamedTuple):
    """A symmetric matrix A, as integers over one denominator."""

    numerators: list[list[int]]
    denominator: int

    @staticmethod
    def of_fractions(rows: Sequence[Row]) -> SymmetricMatrix:
        shared = lcm(*(own.denominator for row in rows for own in row))
        return SymmetricMatrix([[int(own * shared) for own in row] for row in rows], shared)

    def restricted(self, rows: Sequence[Row]) -> SymmetricMatrix:
        """L A L′, for the matrix L with these rows. Only their entries that are not 0 are used."""
        sparse = [{k: own for k, own in enumerate(row) if own} for row in rows]
        shared = lcm(*(own.denominator for row in sparse for own in row.values()))
        whole = [{k: int(own * shared) for k, own in row.items()} for row in sparse]
        used, entries = {k for row in whole for k in row}, []
        for left in whole:
            half = {k: dot(left.values(), map(self.numerators[k].__getitem__, left)) for k in used}
            entries.append([dot(right.values(), map(half.__getitem__, right)) for right in whole])
        return SymmetricMatrix(entries, shared**2 * self.denominator)

    def of(self, row: Row) -> Fraction:
        """l′ A l."""
        return self.restricted([row]).entry(0, 0)

    def entry(self, i: int, j: int) -> Fraction:
        return Fraction(self.numerators[i][j], self.denominator)

    def scaled(self, scales: Sequence[int]) -> SymmetricMatrix:
        """D A D, for the diagonal matrix D of these scales."""
        rows = zip(self.numerators, scales, strict=True)
        entries = [[a * own for a in map(mul, row, scales)] for row, own in rows]
        return SymmetricMatrix(entries, self.denominator)

    def forms(self, columns: Sequence[Vector]) -> Vector:
        """x′ A x for each row x of one or more columns."""
        shared, length = lcm(*(own.denominator for own in columns)), len(columns[0])
        matrix = self.scaled([shared // own.denominator for own in columns]).numerators
        x = [own.numerators for own in columns]
        if len(x) > 8 and 4 * sum(own.count(0) for own in x) > 3 * len(x) * length:
            rows: list[list[tuple[int, int]]] = [[] for _ in range(length)]
            for j, column in enumerate(x):  # a factor leaves most of a row at 0
                for i in compress(range(length), column):
                    rows[i].append((j, column[i]))
            each = (sum(a * b * matrix[j][k] for j, a in row for k, b in row) for row in rows)
        else:  # by symmetry, each entry above the diagonal counts twice
            upper = ([row[j], *(2 * own for own in row[j + 1 :])] for j, row in enumerate(matrix))
            terms = (map(mul, x[j], row_sums(x[j:], row)) for j, row in enumerate(upper))
            each = (sum(own) for own in zip(*terms, strict=True))
        forms = list(progress(each, "Finding leverages", length))
        return Vector(forms, self.denominator * shared**2)

    def around(self, middle: SymmetricMatrix) -> SymmetricMatrix:
        """A M A."""
        whole = []
        for row in progress(self.numerators, "Multiplying", len(self.numerators)):
            half = [dot(row, column) for column in middle.numerators]
            whole.append([dot(half, column) for column in self.numerators])
        return SymmetricMatrix(whole, self.denominator**2 * middle.denominator)

    def times(self, factor: Fraction) -> SymmetricMatrix:
        rows = [[entry * factor.numerator for entry in row] for row in self.numerators]
        return SymmetricMatrix(rows, self.denominator * factor.denominator)

    def fractions(self) -> list[list[Fraction]]:
        return [[Fraction(entry, self.denominator) for entry in row] for row in self.numerators]

    def determinant(self) -> Fraction:
        """For a covariance matrix."""
        return prod((pivot for pivot, _ in self._pivots()), start=Fraction(1))

    def inverse_form(self, d: Row) -> Fraction | None:
        """d′ A⁻¹ d for a covariance matrix A, or None if A has no inverse.

        Elimination turns the entries of d into uncorrelated ones, whose squares over their
        variances add up.
        """
        parts = list(self._pivots(d))
        if not all(pivot for pivot, _ in parts):
            return None
        return sum((entry**2 / pivot for pivot, entry in parts), Fraction(0))

    def _pivots(self, d: Row = ()) -> Iterator[tuple[Fraction, Fraction]]:
        """Each pivot as far as the first that is 0, with what has become of its entry of d."""
        rows = [[*row[i:], *d[i : i + 1]] for i, row in enumerate(self.fractions())]
        for k, top in enumerate(rows):
            yield top[0], top[-1]
            if top[0] == 0:
                return
            for offset in range(1, len(rows) - k):
                if factor := top[offset] / top[0]:
                    pairs = zip(rows[k + offset], top[offset:], strict=True)
                    rows[k + offset] = [entry - factor * above for entry, above in pairs]


class RowSpace:
    """The span of the rows added so far, kept in reduced row echelon form."""

    def __init__(self, rows: Sequence[Row] = ()) -> None:
        self.pivots: dict[int, list[Fraction]] = {}  # by the column of each row's leading 1
        for row in rows:
            self.add(row)

    def remainder(self, row: Row) -> list[Fraction]:
        """What is left of a row after taking out all that the span accounts for."""
        left = list(row)
        for column, pivot_row in self.pivots.items():
            left = _less(left, left[column], pivot_row)
        return left

    def add(self, row: Row) -> int | None:
        """Add a row. Returns its pivot column, or None if the span already had it."""
        left = self.remainder(row)
        column = next((j for j, entry in enumerate(left) if entry), None)
        if column is not None:
            new = [entry / left[column] for entry in left]
            self.pivots = {j: _less(old, old[column], new) for j, old in self.pivots.items()}
            self.pivots[column] = new
        return column

    def null_space(self, width: int) -> list[list[Fraction]]:
        """A basis of the vectors that every row is orthogonal to.

        >>> RowSpace([[Fraction(1), Fraction(2)]]).null_space(2)
        [[Fraction(-2, 1), Fraction(1, 1)]]
        """
        return [
            [
                -self.pivots[j][free] if j in self.pivots else Fraction(j == free)
                for j in range(width)
            ]
            for free in range(width)
            if free not in self.pivots
        ]


def _less(row: list[Fraction], factor: Fraction, other: Row) -> list[Fraction]:
    return [a - factor * b for a, b in zip(row, other, strict=True)] if factor else row
