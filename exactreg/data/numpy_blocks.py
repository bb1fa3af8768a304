"""Reading many short decimals at once with numpy. Whatever it declines is read as text."""

from array import array
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from exactreg.arithmetic.vector import Vector
from exactreg.data.table import NumberBlock

LONGEST = 18  # digits that fit in 64 bits
FLOAT_DIGITS = 15  # No two decimals of so many digits have the same float.
_ZERO, _POINT, _MINUS, _END = b"0.-\n"
_POWERS = 10 ** np.arange(LONGEST + 1)


def read_grid(text: str, separator: str, width: int) -> list[NumberBlock] | None:
    """A block for each column, if every cell is written as plainly as -12.50 and 0.5 are."""
    if not (text.isascii() and separator.isascii()) or separator in "0123456789.-":
        return None
    codes = np.frombuffer(b"\n" * LONGEST + text.removesuffix("\n").encode() + b"\n\n", np.uint8)
    marks = np.flatnonzero((codes == ord(separator)) | (codes == _END))[LONGEST - 1 : -1]
    starts, ends = marks[:-1] + 1, marks[1:]
    is_last = codes[ends] == _END
    if len(ends) != width * np.count_nonzero(is_last) or not is_last[width - 1 :: width].all():
        return None
    is_negative = codes[starts] == _MINUS
    starts += is_negative
    lengths, first = ends - starts, codes[starts] - _ZERO
    if not 0 < lengths.min() <= lengths.max() <= LONGEST or first.max() > 9:
        return None
    if (codes[starts[first == 0] + 1] - _ZERO < 10).any():  # 007 may be a label
        return None
    numerators, places, digits = _by_horner(codes, ends, lengths.astype(np.uint8))
    if (digits + (places > 0) != lengths).any():  # some character is no digit, and not the point
        return None
    blocks = []
    for j in range(width):
        own, signs = places[j::width].copy(), is_negative[j::width].copy()
        most = int(own.max())
        if int((digits[j::width] - own).max()) + most > LONGEST:
            return None
        values = numerators[j::width] * _POWERS.take(most - own)
        vector = _vector(np.where(signs, -values, values) if signs.any() else values, most)
        blocks.append(
            NumberBlock(vector, [], partial(_written, vector, own + 128 * signs.view(np.uint8)))
        )
    return blocks


def _by_horner(codes: Any, ends: Any, lengths: Any) -> tuple[Any, Any, Any]:
    """Every cell's digits as a whole number, how many follow its point, and how many there are.

    Each step takes the character at one distance from the end of every cell.
    """
    longest = int(lengths.max())
    numerators: Any = np.zeros(len(ends), np.int32 if longest < 10 else np.int64)
    places, digits = np.zeros((2, len(ends)), np.uint8)
    for distance in range(longest, 0, -1):
        code, is_inside = codes[LONGEST - distance :].take(ends - LONGEST), lengths >= distance
        digit = code - _ZERO
        is_digit = (is_inside & (digit < 10)).view(np.uint8)
        numerators *= is_digit * 9 + 1
        numerators += digit * is_digit
        digits += is_digit
        places += (is_inside & (code == _POINT)).view(np.uint8) * (distance - 1)
    return numerators, places, digits


def _written(values: Vector, shapes: Any, rows: slice) -> list[str]:
    """The cells as they were written. A shape is the places, and 128 more for a minus sign."""
    cells = []
    for numerator, shape in zip(values.numerators[rows], shapes[rows].tolist(), strict=True):
        is_negative, places = divmod(shape, 128)
        whole, part = divmod(abs(numerator) * 10**places // values.denominator, 10**places)
        cells.append("-" * is_negative + (f"{whole}.{part:0{places}}" if places else str(whole)))
    return cells


def _vector(numerators: Any, places: int) -> Vector:
    low, high = int(numerators.min()), int(numerators.max())
    code = next(own for own in "biq" if max(high, -low - 1) <= np.iinfo(own).max)
    return Vector(array(code, numerators.astype(code).tobytes()), 10**places).with_ends(low, high)


def read_array(column: Any, cell_text: Callable[[object], str]) -> NumberBlock | None:
    """For whole numbers, and for floats that are all short decimals."""
    held = np.array(column)  # a copy, since the caller may change its own
    if held.ndim != 1 or not (held.dtype.kind == "i" or held.dtype == np.float64):
        return None

    def cells(rows: slice) -> Sequence[str]:
        return list(map(cell_text, held[rows].tolist()))

    if held.dtype.kind == "i":
        return NumberBlock(_vector(held, 0), [], cells)
    gaps = np.flatnonzero(np.isnan(held)).tolist()
    values = np.where(np.isnan(held), 0.0, held) if gaps else held
    largest = max(values.max(), -values.min())
    for places in range(1, FLOAT_DIGITS + 1):  # Python writes 3.0, so there is at least one
        if largest >= 10.0 ** (FLOAT_DIGITS - places):
            return None
        scale = 10.0**places
        if all((np.rint(own * scale) / scale == own).all() for own in (values[:50], values)):
            return NumberBlock(_vector(np.rint(values * scale), places), gaps, cells)
    return None
