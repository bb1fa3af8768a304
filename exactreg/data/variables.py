"""A column as a model uses it: numbers, or the levels of a factor."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import ClassVar

from exactreg.arithmetic.numerals import plain_text
from exactreg.arithmetic.vector import Vector, compact
from exactreg.data.dates import date_text
from exactreg.record import Record, replace


class Numeric(Record):
    values: Vector  # 0 stands in at the missing rows
    missing: Sequence[int] = ()
    unit: str | None = None
    dates: str | None = None  # if these are days since 1970, how the source wrote them
    # How far a value may be off, if its many digits show that it was computed in floats.
    float_error: Fraction = Fraction(0)

    @property
    def is_date(self) -> bool:
        return self.dates is not None

    def text(self, value: Fraction) -> str:
        """One of its values, as its source would mean it."""
        return (self.is_date and date_text(value)) or plain_text(value)

    def present(self) -> Vector:
        """The values that are not missing."""
        gaps = set(self.missing)
        rows = (row not in gaps for row in range(len(self.values)))
        return self.values.select(rows) if gaps else self.values

    def without(self, rows: Collection[int]) -> Numeric:
        """With these rows missing too."""
        if not rows:
            return self
        kept = [0 if row in rows else own for row, own in enumerate(self.values.numerators)]
        values = Vector(compact(kept), self.values.denominator)
        return replace(self, values=values, missing=sorted({*self.missing, *rows}))

    def select(self, keep: Sequence[object]) -> Numeric:
        missing = [sum(map(bool, keep[:row])) for row in self.missing if keep[row]]
        return replace(self, values=self.values.select(keep), missing=missing)


class Categorical(Record):
    levels: tuple[str, ...]
    codes: Sequence[int]  # each row's place in `levels`; −1 where missing
    is_effect_coded: bool = False  # if the formula itself asks for that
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
        return tuple(self.levels[code] for code in self.codes_in_use)

    @cached_property
    def codes_in_use(self) -> list[int]:
        return sorted(set(self.codes))

    @cached_property
    def as_bytes(self) -> bytes:
        """The codes, if each fits in a byte. Then they can all be translated in one step."""
        fits = all(0 <= own < 256 for own in self.codes_in_use)
        return bytes(iter(self.codes)) if fits else b""


Variable = Numeric | Categorical
