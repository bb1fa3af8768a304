"""A covariance matrix that is not worked out until it has to be, as `Deferred` is a fraction.

To so many digits, it is an exact matrix of short entries, its centre, with some margins. The true
entry (i, j) is within margins[i]·margins[j] of the centre's. Each operation is done on the centre
by `SymmetricMatrix`, so all that is new here is how the margins grow.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from operator import mul
from typing import Any

from exactreg.arithmetic.balls import SPARE_DIGITS, Ball, Balls, Kind
from exactreg.arithmetic.bounds import Bounds
from exactreg.arithmetic.cholesky import Cholesky
from exactreg.arithmetic.deferred import FIRST_DIGITS, deferred, is_open, step_above, worked_out
from exactreg.arithmetic.deferred_vector import (
    DeferredVector,
    all_of,
    around,
    balls_of,
    has_exact_form,
    remembered,
)
from exactreg.arithmetic.matrices import Row, SymmetricMatrix
from exactreg.arithmetic.products import sums_of_products
from exactreg.arithmetic.real import Approx
from exactreg.arithmetic.vector import Vector

Enclosure = tuple[SymmetricMatrix, list[Fraction]]
ZERO = Fraction(0)


def _root_above(value: Fraction) -> Fraction:
    return Fraction(Bounds.of(value, 4).sqrt(4).high)


def _dot(a: Sequence[Fraction], b: Sequence[Fraction]) -> Fraction:
    return sum((abs(u) * v for u, v in zip(a, b, strict=True) if u), ZERO)


class DeferredMatrix:
    """Without `work_out`, what comes from it has bounds but no exact form."""

    def __init__(
        self,
        size: int,
        enclose: Callable[[int], Enclosure],
        work_out: Callable[[], SymmetricMatrix] | None,
    ) -> None:
        self.size, self.enclose, self._work_out = size, cache(enclose), work_out
        self._spreads = cache(self._find_spreads)

    @staticmethod
    def of_any(matrix: SymmetricMatrix | DeferredMatrix) -> DeferredMatrix:
        if isinstance(matrix, DeferredMatrix):
            return matrix
        size = len(matrix.numerators)
        return DeferredMatrix(size, lambda _: (matrix, [ZERO] * size), lambda: matrix)

    @cached_property
    def whole(self) -> SymmetricMatrix:
        assert self._work_out
        return self._work_out()

    numerators = property(lambda self: self.whole.numerators)
    denominator = property(lambda self: self.whole.denominator)

    def without_exact_form(self) -> DeferredMatrix:
        return DeferredMatrix(self.size, self.enclose, None)

    def _find_spreads(self, digits: int) -> list[Fraction]:
        """No entry (i, j), true or in the centre, is larger than spreads[i]·spreads[j]."""
        centre, margins = self.enclose(digits)
        diagonal = (Fraction(Bounds.of(abs(centre.entry(j, j)), 4).high) for j in range(self.size))
        return [_root_above(own + 3 * m**2) for own, m in zip(diagonal, margins, strict=True)]

    def _number(self, bounds: Callable[[int], Bounds], exactly: Callable[[], Any]) -> Any:
        return deferred(bounds, exactly) if self._work_out else Approx(bounds)

    def _matrix(
        self, size: int, enclose: Callable[[int], Enclosure], exactly: Callable[[], SymmetricMatrix]
    ) -> DeferredMatrix:
        return DeferredMatrix(size, enclose, exactly if self._work_out else None)

    def entry(self, i: int, j: int) -> Fraction:
        def bounds(digits: int) -> Bounds:
            centre, margins = self.enclose(step_above(digits))
            return around(centre.entry(i, j), margins[i] * margins[j], digits)

        return self._number(bounds, lambda: self.whole.entry(i, j))  # type: ignore[no-any-return]

    def fractions(self) -> list[list[Fraction]]:
        return [[self.entry(i, j) for j in range(self.size)] for i in range(self.size)]

    def of(self, row: Row) -> Fraction:
        return self.restricted([row]).entry(0, 0)

    def scaled(self, scales: Sequence[int]) -> DeferredMatrix:
        def enclose(digits: int) -> Enclosure:
            centre, margins = self.enclose(digits)
            return centre.scaled(scales), list(map(mul, margins, scales))

        return self._matrix(self.size, enclose, lambda: self.whole.scaled(scales))

    def times(self, factor: Fraction) -> DeferredMatrix:
        def enclose(digits: int) -> Enclosure:
            (centre, margins), own = self.enclose(digits), Ball.of(factor, digits + SPARE_DIGITS)
            size, radius = _root_above(own.size), _root_above(own.radius)
            pairs = zip(margins, self._spreads(digits), strict=True)
            return centre.times(own.centres), [size * m + radius * spread for m, spread in pairs]

        if not is_open(factor) and factor == 1:
            return self
        return self._matrix(self.size, enclose, lambda: self.whole.times(worked_out(factor)))

    def restricted(self, rows: Sequence[Row]) -> DeferredMatrix:
        """The rows may be deferred too."""

        def enclose(digits: int) -> Enclosure:
            (centre, margins), known, wider = self.enclose(digits), [], []
            for row in rows:
                if not any(map(is_open, row)):
                    known.append(row)
                    wider.append(_dot(row, margins))
                    continue
                balls, spreads = (
                    [Ball.of(own, digits + SPARE_DIGITS) for own in row],
                    self._spreads(digits),
                )
                sizes, radii = [own.size for own in balls], [own.radius for own in balls]
                known.append([own.centres for own in balls])
                doubt = _margin(_dot(sizes, spreads), _dot(radii, spreads), digits)
                wider.append(_dot(sizes, margins) + doubt)
            return centre.restricted(known), wider

        def exactly() -> SymmetricMatrix:
            return self.whole.restricted([list(map(worked_out, row)) for row in rows])

        return self._matrix(len(rows), enclose, exactly)

    def around(self, middle: SymmetricMatrix | DeferredMatrix) -> DeferredMatrix:
        """A M A, where A has no 0 on its diagonal."""
        inner = DeferredMatrix.of_any(middle)

        def enclose(digits: int) -> Enclosure:
            (outer, margins), (centre, theirs) = self.enclose(digits), inner.enclose(digits)
            spreads = self._spreads(digits)
            share = max(m / spread for m, spread in zip(margins, spreads, strict=True))
            growth = 2 * share * _dot(spreads, inner._spreads(digits)) + _dot(spreads, theirs)
            growth = Fraction(Bounds.of(growth, 4).high)
            return outer.around(centre), [growth * own for own in spreads]

        whole = self._matrix(self.size, enclose, lambda: self.whole.around(inner.whole))
        return whole if inner._work_out else whole.without_exact_form()

    def forms(self, columns: Sequence[Vector]) -> Vector:
        def balls(rows: Sequence[int], digits: int) -> Balls:
            centre, margins = self.enclose(step_above(digits - SPARE_DIGITS))
            x, kind = (
                [own.at(rows) for own in columns],
                Kind.FRACTION if self._work_out else Kind.INEXACT,
            )
            return Balls(
                centre.forms(x), _dot([own.size() for own in x], margins) ** 2, digits, kind
            )

        def one(row: int) -> Fraction:
            return self.whole.of([own[row] for own in columns])

        whole = (lambda: self.whole.forms(columns)) if self._work_out else None
        return remembered(DeferredVector(len(columns[0]), balls, one, whole))

    def _factored(self, digits: int) -> tuple[Cholesky, int] | None:
        """A factor of a whole multiple of the matrix, and the multiple. None if singular."""
        for tried in (times * step_above(digits) for times in (1, 2, 4, 8, 16)):
            centre, margins = self.enclose(tried)
            unit = _root_above(Fraction(centre.denominator))
            factor = Cholesky(centre.numerators, tried + 35, [unit * own for own in margins])
            if factor.extend(range(self.size)):
                return factor, centre.denominator
        return None

    def inverse_form(self, d: Row) -> Fraction | None:
        """With no exact form, a matrix that cannot be told from a singular one is taken as one."""

        def exactly() -> Any:
            return self.whole.inverse_form(list(map(worked_out, d)))

        if self.size == 1:
            return d[0] ** 2 / entry if (entry := self.entry(0, 0)) else None
        factored = cache(self._factored)
        if (first := factored(FIRST_DIGITS)) is None:
            return exactly() if self._work_out else None

        def enclose(digits: int) -> Enclosure:
            factor, scale = factored(digits) or first
            centre, margins = factor.inverse(self.size)
            unit = _root_above(Fraction(scale))
            return centre.times(Fraction(scale)), [unit * own for own in margins]

        form = DeferredMatrix(self.size, enclose, None).restricted([d]).entry(0, 0)
        return self._number(form.bounds, exactly)  # type: ignore[attr-defined, no-any-return]

    def determinant(self) -> Fraction:
        def bounds(digits: int) -> Bounds:
            if (found := self._factored(digits)) is None:
                return Bounds.of(self.whole.determinant(), digits)
            factor, scale, spare = *found, digits + SPARE_DIGITS
            return factor.determinant(self.size).over(Bounds.of(scale**self.size, spare), spare)

        if self.size == 1:
            return self.entry(0, 0)
        return self._number(bounds, lambda: self.whole.determinant())  # type: ignore[no-any-return]


def _margin(size: Fraction, radius: Fraction, digits: int) -> Fraction:
    """Margins for products of such numbers, which are out by sizeᵢ·radiusⱼ + radiusᵢ·sizeⱼ."""
    balance = int(10 ** ((digits + SPARE_DIGITS) // 2))
    return size / balance + radius * balance


def deferred_products(columns: Sequence[Vector], weights: Vector | None) -> DeferredMatrix:
    """X′WX, where the columns or the weights are deferred."""
    rows, parts = range(len(columns[0])), [*columns, weights]

    def enclose(digits: int) -> Enclosure:
        *x, w = (balls_of(own, rows, digits + SPARE_DIGITS) for own in parts)
        centre = sums_of_products([own.centres for own in x], w.centres if w else None)
        size, radius = (
            _root_above(len(rows) * own)
            for own in ((w.size, w.radius) if w else (Fraction(1), ZERO))
        )
        doubts = (
            _margin(own.size, own.radius, digits) if any(o.radius for o in x) else ZERO for own in x
        )
        return centre, [
            size * doubt + radius * own.size for own, doubt in zip(x, doubts, strict=True)
        ]

    def exactly() -> SymmetricMatrix:
        return sums_of_products(list(map(all_of, columns)), all_of(weights))

    return DeferredMatrix(
        len(columns), enclose, exactly if all(map(has_exact_form, parts)) else None
    )
