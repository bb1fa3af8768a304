"""The simplex method, in integers, for a fit that pays for each residual by its size and side.

Some best fit with p coefficients passes exactly through p rows. The method holds p rows, lets go of
the one that most lowers the cost, and tilts the fit until the cost stops falling, which it does at
another row. Ties could make it go round in circles, so each y is given a tiny part of its own.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import lcm
from random import Random
from typing import NamedTuple

from exactreg.arithmetic.elimination import Elimination
from exactreg.arithmetic.products import cross_products
from exactreg.arithmetic.vector import dot, row_sums
from exactreg.progress import progress

Columns = Sequence[Sequence[int]]
TINY_BITS = 64


class Vertex(NamedTuple):
    coefficients: list[Fraction]
    rows: list[int]  # that it passes through
    sides: list[int]  # on which each row's residual is paid for; 0 if it has to stay at 0


class _Simplex:
    """Direction k moves the fit by `scale` at held row k, and leaves it at the other held rows."""

    def __init__(
        self, columns: Columns, y: Sequence[int], above: Sequence[int], below: Sequence[int]
    ) -> None:
        self.columns, self.y, self.above, self.below = columns, y, above, below
        size = range(len(columns))
        # This is more than the bits in any determinant, so the tiny parts decide nothing but ties.
        room = sum(max(map(abs, own)).bit_length() + len(size).bit_length() for own in columns)
        tiny = Random(0).getrandbits
        self.nudged = [(own << room + 2 * TINY_BITS) + tiny(TINY_BITS) for own in y]
        self.held: list[int | None] = [
            None for _ in size
        ]  # at first, each coefficient is held at 0
        self.directions, self.scale = [[int(j == k) for j in size] for k in size], 1

    def _coefficients(self, y: Sequence[int]) -> list[int]:
        """Times `scale`."""
        return list(row_sums(self.directions, [0 if row is None else y[row] for row in self.held]))

    def vertices(self) -> Iterator[Vertex]:
        for _ in progress(count(), "Searching"):
            fitted = row_sums(self.columns, self._coefficients(self.nudged))
            residuals = [self.scale * y - own for y, own in zip(self.nudged, fitted, strict=True)]
            slopes = self._slopes(residuals)
            if None in self.held:
                k = self.held.index(None)
                moves = sorted(move for move in slopes if move[1] == k)
            else:
                yield self._vertex(residuals, slopes)
                moves = [min(slopes)]
                if moves[0][0] >= 0:
                    return
            any(self._tilt(residuals, *move) for move in moves)

    def _slopes(self, residuals: list[int]) -> list[tuple[int, int, int]]:
        """How fast the cost changes in each direction k, forward and backward."""
        costs = zip(residuals, self.above, self.below, strict=True)
        pulls = [above if e > 0 else -below for e, above, below in costs]
        for row in self.held:
            if row is not None:
                pulls[row] = 0
        gradient, slopes = [dot(pulls, own) for own in self.columns], []
        for k, row in enumerate(self.held):
            gain = dot(gradient, self.directions[k])
            above, below = (0, 0) if row is None else (self.above[row], self.below[row])
            slopes += [(self.scale * below - gain, k, 1), (self.scale * above + gain, k, -1)]
        return slopes

    def _tilt(self, residuals: list[int], slope: int, k: int, way: int) -> bool:
        """Each row that the fit crosses makes the cost fall less steeply."""
        speeds = list(row_sums(self.columns, [way * own for own in self.directions[k]]))
        bits = 2 * max(map(abs, speeds)).bit_length() + 1  # enough to tell any two times apart
        crossings = sorted(
            ((e << bits) // speed, row)
            for row, (e, speed) in enumerate(zip(residuals, speeds, strict=True))
            if speed and (e > 0) == (speed > 0) and row != self.held[k]
        )
        for _, row in crossings:
            slope += abs(speeds[row]) * (self.above[row] + self.below[row])
            if slope >= 0:
                self._hold(row, k)
                return True
        return False

    def _hold(self, row: int, k: int) -> None:
        """As in Bareiss's elimination, the division always comes out whole."""
        x, own = [column[row] for column in self.columns], self.directions[k]
        moves = [dot(x, direction) for direction in self.directions]
        sign = 1 if moves[k] > 0 else -1
        self.directions = [
            [
                sign * (moves[k] * a - move * b) // self.scale
                for a, b in zip(other, own, strict=True)
            ]
            for other, move in zip(self.directions, moves, strict=True)
        ]
        self.directions[k], self.held[k], self.scale = [sign * b for b in own], row, abs(moves[k])

    def _vertex(self, residuals: list[int], slopes: list[tuple[int, int, int]]) -> Vertex:
        rows, sides = (
            [row for row in self.held if row is not None],
            [1 if e > 0 else -1 for e in residuals],
        )
        free = {k: -way for slope, k, way in slopes if slope == 0}
        for k, row in enumerate(rows):
            sides[row] = free.get(k, 0)
        return Vertex(
            [Fraction(own, self.scale) for own in self._coefficients(self.y)], sorted(rows), sides
        )


def descent(
    columns: Columns, y: Sequence[int], above: Sequence[int], below: Sequence[int]
) -> Iterator[Vertex]:
    """Fits that cost less and less. The last costs least. The columns must be independent.

    A residual costs its size times its row's number in `above` if it is positive, or else in
    `below`.

    >>> *_, median = descent([[1, 1, 1]], [9, 2, 4], [1, 1, 1], [1, 1, 1])
    >>> median.coefficients, median.rows
    ([Fraction(4, 1)], [2])
    """
    return _Simplex(columns, y, above, below).vertices()


def rows_moved(columns: Columns, sides: Sequence[int]) -> list[int]:
    """The rows at which Xd is not 0, for some d that keeps each row's Xd on its side or at 0.

    A side is 1, −1, or 0 for a row that must stay at 0. The list is empty if there is no such d.
    """
    if not (any(sides) and columns):
        return []
    kept = [columns[j] for j in Elimination(cross_products([*columns, sides])).kept]
    if not kept:
        return []
    # A last row asks that the moves add up to at least 1. Only a move to the wrong side costs.
    above, below = [int(own >= 0) for own in sides], [int(own <= 0) for own in sides]
    longer = [[*own, dot(own, sides)] for own in kept]
    *_, best = descent(longer, [0] * len(sides) + [1], [*above, 1], [*below, 0])
    scale = lcm(*(own.denominator for own in best.coefficients))
    moves = list(row_sums(kept, [int(own * scale) for own in best.coefficients]))
    is_allowed = all(move * side > 0 or not move for move, side in zip(moves, sides, strict=True))
    return [row for row, move in enumerate(moves) if move] if is_allowed else []
