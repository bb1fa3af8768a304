"""Five ways to compute one regression. In exact arithmetic they all agree.

Each is written once, for any type of number with + - * and /. It takes the columns of X and
then y, and gives the coefficients and SSE. The first three need X to begin with the intercept.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar


class Field(Protocol):
    def __add__(self, other: Self, /) -> Self: ...
    def __sub__(self, other: Self, /) -> Self: ...
    def __mul__(self, other: Self, /) -> Self: ...
    def __truediv__(self, other: Self, /) -> Self: ...
    def __neg__(self) -> Self: ...
    def __lt__(self, other: Self, /) -> bool: ...


N = TypeVar("N", bound=Field)
Columns = Sequence[Sequence[N]]


class Bench(Generic[N]):
    """What a method needs besides the four operations. `step` says how far it has got."""

    def __init__(
        self, names: Sequence[str], number: Callable[[int], N], sqrt: Callable[[N], N]
    ) -> None:
        self.names, self.number, self.sqrt = names, number, sqrt
        self.step = ""

    def less(self, a: N, b: N) -> N:
        """a − b, at the places where a whole result hangs on one subtraction."""
        return a - b

    def total(self, values: Iterable[N]) -> N:
        """From left to right. Python's `sum` would quietly correct floats' rounding."""
        total = self.number(0)
        for value in values:
            total = total + value
        return total

    def dot(self, a: Sequence[N], b: Sequence[N]) -> N:
        return self.total(u * v for u, v in zip(a, b, strict=True))


def shortcut(columns: Columns[N], bench: Bench[N]) -> tuple[list[N], N]:
    """Sxy = Σxy − (Σx)(Σy)/n: one pass, and a difference of two large numbers."""
    data, n = columns[1:], bench.number(len(columns[0]))
    bench.step = "the totals"
    sums = [bench.total(column) for column in data]

    def about_means(i: int, j: int) -> N:
        raw, correction = bench.dot(data[i], data[j]), sums[i] * sums[j] / n
        return bench.less(raw, correction) if i == j else raw - correction

    table = _table(bench.names[1:], about_means, bench)
    return _from_means([total / n for total in sums], table, bench)


def two_pass(columns: Columns[N], bench: Bench[N]) -> tuple[list[N], N]:
    """Sxy = Σ(x − x̄)(y − ȳ): find the means, and then go through the data again."""
    data, n = columns[1:], bench.number(len(columns[0]))
    bench.step = "the means"
    means = [bench.total(column) / n for column in data]
    centred = [[x - mean for x in column] for column, mean in zip(data, means, strict=True)]
    table = _table(bench.names[1:], lambda i, j: bench.dot(centred[i], centred[j]), bench)
    return _from_means(means, table, bench)


def welford(columns: Columns[N], bench: Bench[N]) -> tuple[list[N], N]:
    """One pass, in which each row moves the means and adds (x − old x̄)(y − new ȳ) to Sxy."""
    size, zero = len(columns) - 1, bench.number(0)
    means, table = [zero] * size, [[zero] * size for _ in range(size)]
    for count, row in enumerate(zip(*columns[1:], strict=True), 1):
        bench.step = f"the update for row {count}"
        before = [x - mean for x, mean in zip(row, means, strict=True)]
        means = [m + gap / bench.number(count) for m, gap in zip(means, before, strict=True)]
        after = [x - mean for x, mean in zip(row, means, strict=True)]
        for i in range(size):
            for j in range(i, size):
                table[i][j] = table[i][j] + before[i] * after[j]
    return _from_means(means, table, bench)


def normal_equations(columns: Columns[N], bench: Bench[N]) -> tuple[list[N], N]:
    """Form X′X and X′y from the raw columns, and solve X′X b = X′y."""
    table = _table(bench.names, lambda i, j: bench.dot(columns[i], columns[j]), bench)
    return _eliminate(table, bench.names, bench)


def householder(columns: Columns[N], bench: Bench[N]) -> tuple[list[N], N]:
    """Reflect X into a triangle R, and y with it. Reflections keep lengths; X′X is never formed."""
    work, p = [list(column) for column in columns], len(columns) - 1
    for k in range(p):
        bench.step = f"the reflection for {bench.names[k]}"
        mirror = work[k][k:]
        length = bench.sqrt(bench.dot(mirror, mirror))
        length = -length if mirror[0] < bench.number(0) else length  # so that the next line adds
        mirror[0] = mirror[0] + length
        half_square = length * mirror[0]
        work[k][k] = -length
        for column in work[k + 1 :]:
            share = bench.dot(mirror, column[k:]) / half_square
            column[k:] = [x - share * m for x, m in zip(column[k:], mirror, strict=True)]
    triangle = [[column[k] for column in work] for k in range(p)]
    coefficients = _substitute_back(triangle, bench.names, bench)
    bench.step = "SSE"
    return coefficients, bench.dot(work[p][p:], work[p][p:])


def _table(names: Sequence[str], entry: Callable[[int, int], N], bench: Bench[N]) -> list[list[N]]:
    """The upper half of a table of sums of squares and products."""
    table = [[bench.number(0)] * len(names) for _ in names]
    for i, first in enumerate(names):
        for j in range(i, len(names)):
            what = f"squares of {first}" if i == j else f"products of {first} and {names[j]}"
            bench.step = f"the sum of {what}"
            table[i][j] = entry(i, j)
    return table


def _from_means(means: list[N], table: list[list[N]], bench: Bench[N]) -> tuple[list[N], N]:
    """The slopes from the sums about the means, and then b₀ = ȳ − Σ bⱼx̄ⱼ."""
    slopes, sse = _eliminate(table, bench.names[1:], bench)
    bench.step = "the intercept"
    return [bench.less(means[-1], bench.dot(slopes, means[:-1])), *slopes], sse


def _eliminate(table: list[list[N]], names: Sequence[str], bench: Bench[N]) -> tuple[list[N], N]:
    """Gaussian elimination. Each pivot is what earlier columns leave unexplained; y's is SSE."""
    last = len(table) - 1
    for k, row in enumerate(table):
        bench.step = "SSE" if k == last else f"the pivot for {names[k]}"
        shares = [table[i][k] / table[i][i] for i in range(k)]
        for j in range(k, last + 1):
            explained = bench.dot(shares, [table[i][j] for i in range(k)])
            row[j] = bench.less(row[j], explained) if j == k else row[j] - explained
        if k < last and not (row[k] < bench.number(0) or bench.number(0) < row[k]):
            raise ZeroDivisionError
    return _substitute_back(table[:last], names, bench), table[last][last]


def _substitute_back(triangle: list[list[N]], names: Sequence[str], bench: Bench[N]) -> list[N]:
    """Solve a triangle of equations, whose right side is its last column, from the bottom up."""
    found: list[N] = []
    for k, row in reversed(list(enumerate(triangle))):
        bench.step = f"the coefficient of {names[k]}"
        found.insert(0, bench.less(row[-1], bench.dot(row[k + 1 : -1], found)) / row[k])
    return found


class Method(NamedTuple):
    solve: Callable[[Columns[Any], Bench[Any]], tuple[list[Any], Any]]
    needs_intercept: bool


METHODS = {
    "shortcut": Method(shortcut, True),
    "two-pass": Method(two_pass, True),
    "welford": Method(welford, True),
    "normal": Method(normal_equations, False),
    "qr": Method(householder, False),
}
