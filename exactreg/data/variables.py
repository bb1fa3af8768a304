"""A column as a model uses it: numbers, or the levels of a factor."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress
from typing import ClassVar

from exactreg.arithmetic.vector import Vector, compact


@dataclass(frozen=True)
class Numeric:
    values: Vector  # 0 stands in at the missing rows
    missing: Sequence[int] = ()
    unit: str | None = None
    is_date: bool = False
    # How far a value may be off, if its many digits show that it was computed in floats.
    float_error: Fraction = Fraction(0)

    def select(self, keep: Sequence[object]) -> Numeric:
        missing = [sum(map(bool, keep[:row])) for row in self.missing if keep[row]]
        return replace(self, values=self.values.select(keep), missing=missing)


@dataclass(frozen=True)
class Categorical:
    levels: tuple[str, ...]
    codes: Sequence[int]  # each row's place in `levels`; −1 where missing
    unit: ClassVar[None] = None

    @property
    def missing(self) -> list[int]:
        return [row for row, code in enumerate(self.codes) if code < 0]

    @property
    def labels(self) -> list[str]:
        return [self.levels[code] for code in self.codes]

    def select(self, keep: Iterable[object]) -> Categorical:
        return Categorical(self.levels, compact(list(compress(self.codes, keep))))

    def levels_in_use(self) -> tuple[str, ...]:
        return tuple(self.levels[code] for code in sorted(set(self.codes)))


Variable = Numeric | Categorical
