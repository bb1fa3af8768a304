"""A column of fractions, stored as integers over one shared denominator.

Decimal data have a power of ten as that denominator. All the heavy work is then done on plain
integers, with none of the cancelling that makes `Fraction` slow.
"""

from __future__ import annotations

import sys
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import compress, repeat
from math import gcd, lcm
from operator import add, mul, neg, sub
from typing import Any, NamedTuple

from exactreg.arithmetic.bounds import magnitude
from exactreg.record import Record

# Fractions such as 1/x have a shared denominator that grows with every row. Past this many
# digits they are rounded to the working precision, unless the exact value was asked for.
LONGEST_DENOMINATOR = 1500

if sys.version_info >= (3, 12):
    from math import sumprod

    def dot(a: Iterable[int], b: Iterable[int]) -> int:
        return sumprod(a, b)  # type: ignore[return-value]  # integers in, an integer out

else:

    def dot(a: Iterable[int], b: Iterable[int]) -> int:
        return sum(map(mul, a, b))


def compact(integers: Sequence[int]) -> Sequence[int]:
    """The integers in as little memory as they fit."""
    for code in "biq":
        with suppress(OverflowError):
            return array(code, integers)
    return list(integers)


class Precision(NamedTuple):
    """How to hold values that are irrational, or too long to keep exact."""

    digits: int
    keep_fractions: bool = False


class Vector(Record):
    """The values numerators[i]/denominator. `exact` is false if any of them was rounded.

    >>> x = Vector.of([Fraction(1, 2), Fraction(1, 3)])
    >>> list(x.numerators), x.denominator, (x * x).total()
    ([3, 2], 6, Fraction(13, 36))
    """

    numerators: Sequence[int]
    denominator: int = 1
    exact: bool = True

    @staticmethod
    def of(values: Sequence[Fraction], precision: Precision | None = None) -> Vector:
        """Put fractions over their least common denominator, or round them if it is too long."""
        return Vector._of_pairs([value.as_integer_ratio() for value in values], precision)

    @staticmethod
    def rounded(values: Sequence[Fraction], digits: int) -> Vector:
        return Vector._round_pairs([value.as_integer_ratio() for value in values], digits)

    @staticmethod
    def _of_pairs(pairs: Sequence[tuple[int, int]], precision: Precision | None) -> Vector:
        shared = 1
        for top, bottom in pairs:
            if shared * top % bottom:
                shared = lcm(shared, bottom // gcd(top, bottom))
                too_long = magnitude(shared) > LONGEST_DENOMINATOR
                if too_long and precision and not precision.keep_fractions:
                    return Vector._round_pairs(pairs, precision.digits)
        return Vector(compact([top * shared // bottom for top, bottom in pairs]), shared)

    @staticmethod
    def _round_pairs(pairs: Sequence[tuple[int, int]], digits: int) -> Vector:
        """The quotients to enough places that even the smallest keeps `digits` digits."""
        smallest = min((magnitude(top, bottom) for top, bottom in pairs if top), default=0)
        scale = 10 ** max(digits + 1 - smallest, 0)
        return Vector([top * scale // bottom for top, bottom in pairs], scale, exact=False)

    @staticmethod
    def constant(value: Fraction | int, length: int) -> Vector:
        one: Any = compact([value.numerator])
        return Vector(one * length, value.denominator)

    @staticmethod
    def joined(parts: Sequence[Vector]) -> Vector:
        """Exact vectors, end to end."""
        shared = lcm(*(part.denominator for part in parts))
        ends = [end * (shared // part.denominator) for part in parts for end in part.ends]
        whole: Any = compact([min(ends), max(ends)])[:0]  # empty, and of the kind that holds them
        for part in parts:
            own = part.over(shared)
            whole += array(whole.typecode, own) if isinstance(whole, array) else own
        return Vector(whole, shared).with_ends(min(ends), max(ends))

    def with_ends(self, least: int, greatest: int) -> Vector:
        """For one whose `ends` are known already."""
        vars(self)["ends"] = least, greatest
        return self

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(self.numerators[row], self.denominator)

    def __iter__(self) -> Iterator[Fraction]:
        return map(Fraction, self.numerators, repeat(self.denominator))

    def select(self, keep: Iterable[object]) -> Vector:
        """The rows at which `keep` is true."""
        return self._like(compress(self.numerators, keep), self.denominator)

    def at(self, indexes: Iterable[int]) -> Vector:
        if isinstance(indexes, range) and indexes.step == 1:
            rows = self.numerators[indexes.start : indexes.stop]
            return self if len(rows) == len(self) else Vector(rows, self.denominator, self.exact)
        return self._like(map(self.numerators.__getitem__, indexes), self.denominator)

    def differences(self) -> Vector:
        """Each value less the one before it."""
        return self.at(range(1, len(self))) - self.at(range(len(self) - 1))

    def over(self, denominator: int) -> Iterable[int]:
        """The numerators for a denominator that is a multiple of the present one."""
        factor = denominator // self.denominator
        return self.numerators if factor == 1 else map(mul, self.numerators, repeat(factor))

    def _like(self, numerators: Iterable[int], denominator: int, exact: bool = True) -> Vector:
        return Vector(compact(list(numerators)), denominator, self.exact and exact)

    def combine(
        self, operation: Callable[[int, int], int], other: Vector | Fraction | int
    ) -> Vector:
        """Apply an operation such as + or max, which commutes with scaling, row by row."""
        shared = lcm(self.denominator, other.denominator)
        rows = map(operation, self.over(shared), _over(other, shared))
        return self._like(rows, shared, not isinstance(other, Vector) or other.exact)

    def __add__(self, other: Vector | Fraction | int) -> Vector:
        return self.combine(add, other)

    def __sub__(self, other: Vector | Fraction | int) -> Vector:
        return self.combine(sub, other)

    __radd__ = __add__

    def __neg__(self) -> Vector:
        return self._like(map(neg, self.numerators), self.denominator)

    def __rsub__(self, other: Fraction | int) -> Vector:
        return -self + other

    def __mul__(self, other: Vector | Fraction | int) -> Vector:
        if not isinstance(other, Vector) and other == 1:
            return self
        products = map(mul, self.numerators, _over(other, other.denominator))
        is_exact = not isinstance(other, Vector) or other.exact
        return self._like(products, self.denominator * other.denominator, is_exact)

    __rmul__ = __mul__

    def __pow__(self, power: int) -> Vector:
        return self._like(map(pow, self.numerators, repeat(power)), self.denominator**power)

    def divided_by(self, other: Vector, precision: Precision) -> Vector:
        """Row by row. The quotients are rounded if either side was, or if they are too long."""
        tops = map(mul, self.numerators, repeat(other.denominator))
        pairs = list(zip(tops, map(mul, other.numerators, repeat(self.denominator)), strict=True))
        if self.exact and other.exact:
            return Vector._of_pairs(pairs, precision)
        return Vector._round_pairs(pairs, precision.digits)

    def totals_by(self, groups: Iterable[Hashable]) -> Vector:
        """The total of each group, in the order that the groups first appear."""
        totals: dict[Hashable, int] = {}
        for group, numerator in zip(groups, self.numerators, strict=True):
            totals[group] = totals.get(group, 0) + numerator
        return self._like(totals.values(), self.denominator)

    def floats(self) -> list[float]:
        """For drawing and ranking, never for results."""
        return [numerator / self.denominator for numerator in self.numerators]

    def total(self) -> Fraction:
        return Fraction(sum(self.numerators), self.denominator)

    def mean(self) -> Fraction:
        return self.total() / len(self)

    def dot(self, other: Vector) -> Fraction:
        total = dot(self.numerators, other.numerators)
        return Fraction(total, self.denominator * other.denominator)

    def signs(self) -> list[int]:
        return [(own > 0) - (own < 0) for own in self.numerators]

    def row_ranked(self, rank: int) -> int:
        """A row whose value would have this place, from 0, if the values were sorted."""
        return self._order[rank]

    @cached_property
    def _order(self) -> list[int]:
        return sorted(range(len(self)), key=self.numerators.__getitem__)

    @cached_property
    def ends(self) -> tuple[int, int]:
        """The least and the greatest of the numerators."""
        return min(self.numerators), max(self.numerators)

    def smallest(self) -> Fraction:
        return Fraction(self.ends[0], self.denominator)

    def largest(self) -> Fraction:
        return Fraction(self.ends[1], self.denominator)

    def across(self, steps: int) -> Vector:
        """Evenly spaced values, from the smallest of these to the largest."""
        low, high = self.smallest(), self.largest()
        return Vector(range(steps + 1), steps) * (high - low) + low

    def size(self) -> Fraction:
        """The largest absolute value."""
        return max(self.largest(), -self.smallest())

    def digits(self) -> int:
        """About how many digits the longest of the stored integers has."""
        return magnitude(max(self.denominator, self.ends[1], -self.ends[0])) + 1


def _over(value: Vector | Fraction | int, denominator: int) -> Iterable[int]:
    if isinstance(value, Vector):
        return value.over(denominator)
    return repeat(value.numerator * (denominator // value.denominator))


def row_sums(columns: Sequence[Iterable[int]], multipliers: Iterable[int]) -> Iterator[int]:
    """Σ multiplierⱼ·columnⱼ in each row. Python's own iterators do all the looping."""
    terms = (map(mul, own, repeat(m)) for own, m in zip(columns, multipliers, strict=True))
    return map(sum, zip(*terms, strict=True))


def combination(columns: Sequence[Vector], multipliers: Sequence[Fraction]) -> Vector:
    """Σ multiplierⱼ·columnⱼ, for one or more columns."""
    whole = Vector.of([m / own.denominator for own, m in zip(columns, multipliers, strict=True)])
    sums = row_sums([own.numerators for own in columns], whole.numerators)
    return Vector(list(sums), whole.denominator)
