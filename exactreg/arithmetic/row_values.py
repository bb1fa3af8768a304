"""A value for each of many rows, such as their leverages.

Their digits are found from balls, a block of rows at a time. A row is worked out by itself only if
it is asked for, or if its ball leaves its digits or its exact form in doubt.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, overload

from exactreg.arithmetic.balls import SPARE_DIGITS, Balls, Kind
from exactreg.arithmetic.bounds import context
from exactreg.arithmetic.deferred import FIRST_DIGITS
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.short_fractions import may_be_short
from exactreg.progress import progress

BLOCK_ROWS = 2000
LONGEST_DECIMAL = 16  # digits in a decimal that ends, and is shown as a value's exact form


def blocks_of(length: int) -> Iterator[range]:
    starts = range(0, length, BLOCK_ROWS)
    for start in (
        progress(starts, "Working out the rows", len(starts)) if length > BLOCK_ROWS else starts
    ):
        yield range(start, min(start + BLOCK_ROWS, length))


class Rounded(NamedTuple):
    """Text is a value's digits, if it has no short exact form. Any other cell is the value."""

    cells: list[str | Value]
    is_inexact: bool  # whether the texts are of values that have no exact form at all


class RowValues(Sequence[Value]):
    """`balls` takes some rows and the digits to work to. It may give None, if it cannot help."""

    def __init__(
        self,
        length: int,
        value: Callable[[int], Value],
        balls: Callable[[range, int], Balls | None],
        is_inexact: bool = False,
    ) -> None:
        self._is_inexact = is_inexact  # if that is known beforehand
        self._length, self._value, self._balls = length, value, balls

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, row: int) -> Value: ...
    @overload
    def __getitem__(self, row: slice) -> Sequence[Value]: ...
    def __getitem__(self, row: Any) -> Any:
        rows = range(self._length)[row]
        return self._value(rows) if isinstance(rows, int) else list(map(self._value, rows))

    def _filled(self, rows: range, found: list[Any], balls: Balls) -> list[Any]:
        for i in balls.unknown:
            found[i] = None
        return [
            self._value(row) if own is None else own for row, own in zip(rows, found, strict=True)
        ]

    def floats(self, rows: range) -> list[float]:
        if (balls := self._balls(rows, FIRST_DIGITS + SPARE_DIGITS)) is None or balls.size > 1e300:
            return list(map(float, self[rows.start : rows.stop]))
        (centres, radius), scale = balls.in_units(), balls.scale
        least = radius << 70  # so that it is right to well beyond a float's 53 bits
        found = [own / scale if abs(own) > least else None for own in centres]
        return list(map(float, self._filled(rows, found, balls)))

    def rounded(self, rows: range, rounding: Rounding, longest: int | None) -> Rounded:
        """`longest` is the digits in an exact form that will be shown, if any will."""
        longest = None if self._is_inexact else longest
        wanted = rounding.digits if rounding.decimals is None else rounding.decimals + 8
        digits = max(wanted + 8, (longest or 0) + 8, FIRST_DIGITS) + SPARE_DIGITS
        if (balls := self._balls(rows, digits)) is None:
            return Rounded(list(self[rows.start : rows.stop]), False)
        found = _texts(balls, rounding)
        if longest is not None and balls.kind is not Kind.INEXACT:
            for i in _perhaps_short(balls, longest):
                found[i] = None
        return Rounded(self._filled(rows, found, balls), balls.kind is Kind.INEXACT)


def _texts(balls: Balls, rounding: Rounding) -> list[str | None]:
    """None where a ball holds a tie between two roundings, or holds a rounding itself."""
    centres, radius = balls.in_units()
    places, written = len(str(Decimal(balls.scale))) - 1, rounding.written
    halves: dict[int, int] = {}  # half of the last digit, by how many digits are cut off
    texts: list[str | None] = []
    trim = context(rounding.digits).create_decimal if rounding.decimals is None else Decimal
    for centre in centres if balls.size * balls.scale < 10**4000 else ():
        size = abs(centre)
        cut = (
            len(str(size)) - rounding.digits
            if rounding.decimals is None
            else places - rounding.decimals
        )
        if cut not in halves:
            halves[cut] = 10**cut // 2 if cut > 0 else 1
        count, rest = divmod(size, half := halves[cut])
        if radius < rest < half - radius:
            count = (count + 1) // 2
            texts.append(written(trim(f"{-count if centre < 0 else count}E{cut - places}")))
        else:
            texts.append(None)
    return texts or [None] * len(balls)


def _perhaps_short(balls: Balls, longest: int) -> Iterator[int]:
    if longest < 2 * LONGEST_DECIMAL:  # or else such a decimal is a short fraction too
        ends = _texts(balls, Rounding(LONGEST_DECIMAL))
        yield from (i for i, own in enumerate(ends) if own is None)
    if balls.kind is Kind.ROOT:  # a square may be twice as long as its root
        balls, longest = balls**2, longest * (2 if longest < 2 * LONGEST_DECIMAL else 1)
    (centres, radius), scale = balls.in_units(), balls.scale
    yield from (i for i, own in enumerate(centres) if may_be_short(own, radius, scale, longest))
