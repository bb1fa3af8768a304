"""A column of fractions that are not worked out until they have to be, as `Deferred` is one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import gcd, lcm
from operator import add, mul, sub
from typing import Any

from exactreg.arithmetic.balls import SPARE_DIGITS, Balls, Kind, balls_combined
from exactreg.arithmetic.bounds import Bounds, magnitude
from exactreg.arithmetic.deferred import FIRST_DIGITS, deferred, is_open, total, worked_out
from exactreg.arithmetic.real import Approx, enclose, sign
from exactreg.arithmetic.short_fractions import may_hold_short
from exactreg.arithmetic.vector import LONGEST_DENOMINATOR, Precision, Vector, combination

Rows = Sequence[int]
FEW_ROWS = 8  # a sum over so few rows is exact, whatever its length


class DeferredVector(Vector):
    """It has three ways to its values: balls at some rows, one row exactly, and all exactly.

    Without the last two, its sums have no exact form. Whatever a `Vector` can do that is not
    written again here, this does by working out all of its fractions.
    """

    def __init__(
        self,
        length: int,
        balls: Callable[[Rows, int], Balls],
        one: Callable[[int], Fraction] | None,
        whole: Callable[[], Vector] | None,
    ) -> None:
        self._length: int
        self._balls: Callable[[Rows, int], Balls]
        self._one: Any
        self._whole: Callable[[], Vector] | None
        vars(self).update(_length=length, _balls=balls, _one=one, _whole=whole)

    @cached_property
    def whole(self) -> Vector:
        assert self._whole
        return self._whole()

    numerators = property(lambda self: self.whole.numerators)
    denominator = property(lambda self: self.whole.denominator)

    def __len__(self) -> int:
        return self._length

    def _all(self, digits: int = FIRST_DIGITS) -> Balls:
        return self._balls(range(len(self)), digits + SPARE_DIGITS)

    def _summary(self, of: Callable[[Vector], Fraction], count: int) -> Any:
        """A number that is moved by at most the radius for each of `count` rows."""

        def bounds(digits: int) -> Bounds:
            balls = self._all(digits)
            return around(of(balls.centres), count * balls.radius, digits)

        return deferred(bounds, lambda: of(self.whole)) if self._whole else Approx(bounds)

    def total(self) -> Fraction:
        return self._summary(Vector.total, len(self))  # type: ignore[no-any-return]

    def largest(self) -> Fraction:
        return self._summary(Vector.largest, 1)  # type: ignore[no-any-return]

    def size(self) -> Fraction:
        return self._summary(Vector.size, 1)  # type: ignore[no-any-return]

    def dot(self, other: Vector) -> Fraction:
        def bounds(digits: int) -> Bounds:
            a, b = self._all(digits), balls_of(other, range(len(self)), digits + SPARE_DIGITS)
            radius = len(self) * (a.size * b.radius + b.size * a.radius)
            return around(a.centres.dot(b.centres), radius, digits)

        if has_exact_form(self) and has_exact_form(other):
            return deferred(bounds, lambda: self.whole.dot(all_of(other)))
        return Approx(bounds)  # type: ignore[return-value]

    def __getitem__(self, row: int) -> Fraction:
        def bounds(digits: int) -> Bounds:
            balls = self._balls([row], digits + SPARE_DIGITS)
            return around(balls.centres[0], balls.radius, digits)

        return deferred(bounds, lambda: self._one(row))

    def __iter__(self) -> Iterator[Fraction]:
        return map(self.__getitem__, range(len(self)))

    def signs(self) -> list[int]:
        centres, radius = self._all().in_units()
        return [
            1 if own > radius else -1 if own < -radius else sign(self[i])
            for i, own in enumerate(centres)
        ]

    def row_ranked(self, rank: int) -> int:
        balls = self._first_balls
        row = balls.centres.row_ranked(rank)
        others = (
            balls.centres.row_ranked(own) for own in (rank - 1, rank + 1) if 0 <= own < len(self)
        )
        is_clear = all(
            abs(balls.centres[own] - balls.centres[row]) > 2 * balls.radius for own in others
        )
        return row if is_clear else self.whole.row_ranked(rank)

    @cached_property
    def _first_balls(self) -> Balls:
        return self._all()

    def floats(self) -> list[float]:
        balls = self._all()
        centres, radius = balls.in_units()
        return [own / balls.scale if abs(own) > radius else 0.0 for own in centres]

    def at(self, indexes: Iterable[int]) -> Vector:
        chosen = indexes if isinstance(indexes, range) else list(indexes)
        return DeferredVector(
            len(chosen),
            lambda rows, digits: self._all(digits - SPARE_DIGITS).at(chosen).at(rows),
            lambda row: self._one(chosen[row]),
            self._whole and (lambda: self.whole.at(chosen)),
        )

    def totals_by(self, groups: Iterable[Hashable]) -> Vector:
        labels = list(groups)

        def balls(rows: Rows, digits: int) -> Balls:
            each = self._all(digits - SPARE_DIGITS)
            return Balls(each.centres.totals_by(labels), len(self) * each.radius, digits).at(rows)

        whole = self._whole and (lambda: self.whole.totals_by(labels))
        result = DeferredVector(len(set(labels)), balls, lambda row: result.whole[row], whole)
        return result

    def __add__(self, other: Any) -> Vector:
        return _by_row(add, self, other)

    def __sub__(self, other: Any) -> Vector:
        return _by_row(sub, self, other)

    def __rsub__(self, other: Any) -> Vector:
        return _by_row(sub, other, self)

    def __mul__(self, other: Any) -> Vector:
        return _by_row(mul, self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Vector:
        return 0 - self

    def __pow__(self, power: int) -> Vector:
        return _by_row(pow, self, power)


def remembered(vector: Vector) -> Vector:
    """The same, for one that is costly: its balls for all the rows are found only once."""
    known: dict[int, Balls] = {}

    def balls(rows: Rows, digits: int) -> Balls:
        if digits not in known and len(rows) == len(vector):
            known[digits] = balls_of(vector, range(len(vector)), digits)
        return known[digits].at(rows) if digits in known else balls_of(vector, rows, digits)

    if not isinstance(vector, DeferredVector):
        return vector
    return DeferredVector(len(vector), balls, vector._one, vector._whole and (lambda: vector.whole))


def around(centre: Fraction, radius: Fraction, digits: int) -> Bounds:
    return Bounds.of(centre, digits + SPARE_DIGITS).widened(
        Bounds.of(radius, 3).high, digits + SPARE_DIGITS
    )


def balls_of(value: Any, rows: Rows, digits: int) -> Any:
    """Some rows of any vector. A single number stands for every row, and is left as it is."""
    if isinstance(value, DeferredVector):
        return value._balls(rows, digits)
    return Balls(value.at(rows), Fraction(0), digits) if isinstance(value, Vector) else value


def all_of(value: Any) -> Any:
    """With every fraction worked out."""
    return value.whole if isinstance(value, DeferredVector) else worked_out(value)


def has_exact_form(value: Any) -> bool:
    return not isinstance(value, DeferredVector) or value._whole is not None


def _row_of(value: Any, row: int) -> Any:
    if isinstance(value, DeferredVector):
        return value._one(row)
    return value[row] if isinstance(value, Vector) else worked_out(value)


def _by_row(operation: Callable[..., Any], *operands: Any) -> DeferredVector:
    """The one operation serves for balls, for fractions and for vectors."""
    return DeferredVector(
        next(len(own) for own in operands if isinstance(own, Vector)),
        lambda rows, digits: operation(*(balls_of(own, rows, digits) for own in operands)),
        lambda row: operation(*(_row_of(own, row) for own in operands)),
        (lambda: operation(*map(all_of, operands))) if all(map(has_exact_form, operands)) else None,
    )


def weighted_sum(columns: Sequence[Any], multipliers: Sequence[Any]) -> Any:
    """Σ multiplierⱼ·columnⱼ, for one or more vectors, columns of balls or single numbers."""
    if isinstance(columns[0], Balls):
        return balls_combined(columns, multipliers)
    if not isinstance(columns[0], Vector):
        return total(m * own for own, m in zip(columns, multipliers, strict=True) if own)
    if not any(map(is_open, multipliers)):
        return combination(columns, list(map(worked_out, multipliers)))
    sums = DeferredVector(
        len(columns[0]),
        lambda rows, d: balls_combined([balls_of(own, rows, d) for own in columns], multipliers),
        lambda row: weighted_sum([own[row] for own in columns], list(map(worked_out, multipliers))),
        lambda: combination(columns, list(map(worked_out, multipliers))),
    )
    return remembered(sums)


def quotients(top: Vector, bottom: Vector, precision: Precision) -> Vector:
    """Row by row, ready to be summed. No divisor may be 0.

    Each row can add its own factor to the denominator of the sum. If that would grow past all use,
    the sum is given bounds but no exact form.
    """

    def balls(rows: Rows, digits: int) -> Balls:
        while (own := balls_of(top, rows, digits) / balls_of(bottom, rows, digits)).unknown:
            digits *= 2
        return own  # type: ignore[no-any-return]

    def whole() -> Vector:
        return all_of(top).divided_by(all_of(bottom), precision._replace(keep_fractions=True))  # type: ignore[no-any-return]

    is_deferred = isinstance(top, DeferredVector) or isinstance(bottom, DeferredVector)
    is_exact = precision.keep_fractions or (
        len(top) <= FEW_ROWS or may_hold_short(enclose(bottom[0], 45), 40)
        if is_deferred
        else _has_short_denominator(top, bottom)
    )
    if is_exact and not is_deferred:
        return whole()
    return DeferredVector(
        len(top),
        balls,
        lambda row: _row_of(top, row) / _row_of(bottom, row),
        whole if is_exact else None,
    )


def _has_short_denominator(top: Vector, bottom: Vector) -> bool:
    shared = 1
    tops = map(mul, top.numerators, repeat(bottom.denominator))
    for a, b in zip(tops, map(mul, bottom.numerators, repeat(top.denominator)), strict=True):
        if (
            shared * a % b
            and magnitude(shared := lcm(shared, b // gcd(a, b))) > LONGEST_DENOMINATOR
        ):
            return False
    return True


def square_roots(values: Vector) -> Vector:
    """Of positive values. Sums of them have bounds, but no exact form."""

    def balls(rows: Rows, digits: int) -> Balls:
        while (own := balls_of(values, rows, digits).sqrt()).unknown:
            digits *= 2
        own.kind = Kind.INEXACT
        return own  # type: ignore[no-any-return]

    return DeferredVector(len(values), balls, None, None)
