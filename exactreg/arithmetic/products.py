"""X′WX: the one step of a fit that has to visit every row."""

import sys
from collections.abc import Iterator, Sequence
from itertools import compress
from math import lcm
from operator import mul

from exactreg.arithmetic.fast import has_numpy_for
from exactreg.arithmetic.matrices import SymmetricMatrix
from exactreg.arithmetic.vector import Vector, dot
from exactreg.progress import progress

BLOCK_ROWS = 4096  # at a time, to keep memory flat
FEW_ROWS = 500  # up to which numpy would spend longer on its results than on the rows
SPARSE = 4  # a column is sparse if fewer than one entry in this many is not 0
# From this many columns, packing is the faster way. Python 3.12 has a quicker `dot`.
PACKED_COLUMNS = 7 if sys.version_info < (3, 12) else 100
PACKED_BITS = 200  # unless the sums are longer than this
Block = list[list[int]]


def cross_products(
    columns: Sequence[Sequence[int]], weights: Sequence[int] | None = None
) -> list[list[int]]:
    """The symmetric matrix X′WX, for the given columns of X."""
    if has_numpy_for(len(columns[0]) * len(columns) ** 2 // 3) and len(columns[0]) > FEW_ROWS:
        from exactreg.arithmetic import numpy_products

        return numpy_products.cross_products(columns, weights)
    size, starts = len(columns), range(0, len(columns[0]), BLOCK_ROWS)
    products = [[0] * size for _ in columns]
    for start in progress(starts, "Summing products", len(starts)):
        rows = slice(start, start + BLOCK_ROWS)
        left = right = [list(column[rows]) for column in columns]
        if weights is not None:
            left = [list(map(mul, weights[rows], column)) for column in right]
        for i, j, total in _each_pair(left, right):
            products[i][j] = products[j][i] = products[i][j] + total
    return products


def sums_of_products(columns: Sequence[Vector], weights: Vector | None = None) -> SymmetricMatrix:
    """X′WX, for columns of fractions."""
    shared = lcm(*(own.denominator for own in columns))
    products = cross_products(
        [own.numerators for own in columns], weights.numerators if weights else None
    )
    whole = SymmetricMatrix(products, shared**2 * (weights.denominator if weights else 1))
    return whole.scaled([shared // own.denominator for own in columns])


def _each_pair(left: Block, right: Block) -> Iterator[tuple[int, int, int]]:
    """Every sum of products, each in the quickest way that its columns allow."""
    everyone, length = list(range(len(right))), len(right[0])
    if right[0].count(1) == length:  # the intercept's products are plain sums
        yield from ((0, j, sum(left[j])) for j in everyone)
        everyone.remove(0)
    # A level's column is nearly all zeros, so only its other rows are visited.
    sparse = {i for i in everyone if SPARSE * (length - right[i].count(0)) < length}
    for i in sparse:
        rows = list(compress(range(length), right[i]))
        own = [left[i][row] for row in rows]
        for j in (j for j in everyone if j >= i or j not in sparse):
            yield i, j, dot(own, map(right[j].__getitem__, rows))
    dense = [i for i in everyone if i not in sparse]
    for i, j, total in _upper_half([left[i] for i in dense], [right[i] for i in dense]):
        yield dense[i], dense[j], total


def _upper_half(left: Block, right: Block) -> Iterator[tuple[int, int, int]]:
    size = len(right)
    if size >= PACKED_COLUMNS:
        bits = _bits(right)
        spare = max(bits if left == right else _bits(left)) + len(right[0]).bit_length() + 1
        if max(bits) + spare <= PACKED_BITS:
            return _packed(left, right, [own + spare for own in bits])
    return ((i, j, dot(left[i], right[j])) for i in range(size) for j in range(i, size))


def _bits(block: Block) -> list[int]:
    return [max(set(map(int.bit_length, column))) for column in block]


def _packed(left: Block, right: Block, widths: list[int]) -> Iterator[tuple[int, int, int]]:
    """Many products in one multiplication, as 3 × 2_007 = 6_021 holds 3 × 2 and 3 × 7.

    Each row becomes one long integer, with a field for each column that is wide enough for its
    sums. The columns are added from the last to the first, and each meets those already there.
    """
    rows = [0] * len(right[0])
    for i in reversed(range(len(right))):
        width = widths[i]
        rows = [(row << width) + value for row, value in zip(rows, right[i], strict=True)]
        fields = dot(left[i], rows)
        for j in range(i, len(right)):
            half = 1 << (widths[j] - 1)
            fields, field = divmod(fields + half, 2 * half)  # the half lets a field be negative
            yield i, j, field - half
