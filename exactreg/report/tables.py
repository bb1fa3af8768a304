"""Tables of values, with exact forms in a column of their own and decimal points in line."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, TypeAlias

from exactreg.arithmetic.real import Approx, Real, Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.report.display import Display
from exactreg.report.document import Inline, Math, Numeral, Phantom, Table
from exactreg.report.formats.plain import plain

WIDEST = 90  # characters
Cell: TypeAlias = "Value | int | Inline | None"


class Column(NamedTuple):
    heading: Inline
    cells: Sequence[Cell]
    exact: bool = True  # whether short exact forms are shown; --exact shows them regardless
    wrap: bool = False  # for a column of sentences


class _Laid(NamedTuple):
    heading: Inline
    cells: list[Inline]
    align: str


def table(show: Display, *columns: Column) -> Table:
    """A column of words is set left. A column of values is set right, and may become two."""
    laid = [part for column in columns for part in _lay_out(show, column)]
    whole = _side_by_side(laid)
    return whole if any(column.heading for column in columns) else whole._replace(headings=[])


def _side_by_side(laid: Sequence[_Laid]) -> Table:
    rows = [list(row) for row in zip(*(own.cells for own in laid), strict=True)]
    return Table([own.heading for own in laid], rows, "".join(own.align for own in laid))


def split_if_wide(show: Display, names: Column, *groups: Sequence[Column]) -> list[Table]:
    """One table if it fits on a slide, and otherwise one for each group of columns."""
    first = _lay_out(show, names)
    parts = [[part for column in group for part in _lay_out(show, column)] for group in groups]
    whole = list(chain(first, *parts))
    if sum(2 + max(len(plain(cell)) for cell in (h, *cells)) for h, cells, _ in whole) <= WIDEST:
        return [_side_by_side(whole)]
    return [_filled_rows(_side_by_side(first + part)) for part in parts]


def _filled_rows(whole: Table) -> Table:
    return whole._replace(
        rows=[row for row in whole.rows if any(plain(cell).strip() for cell in row[1:])]
    )


def by_rows(
    show: Display, headings: Sequence[Inline], rows: Iterable[Sequence[Cell]], exact: bool = True
) -> Table:
    """The same, for cells that come a row at a time. Short rows are filled with blanks."""
    filled = [[*row, *[None] * (len(headings) - len(row))] for row in rows]
    columns = (Column(h, [row[j] for row in filled], exact) for j, h in enumerate(headings))
    return table(show, *columns)


def quantities(show: Display, rows: Iterable[Sequence[Cell]]) -> Table:
    """A table of symbols, their values and what they mean."""
    symbols, values, meanings = zip(*rows, strict=True)
    return table(show, Column("", symbols), Column("", values), Column("", meanings, wrap=True))


def _lay_out(show: Display, column: Column) -> list[_Laid]:
    values = [cell for cell in column.cells if isinstance(cell, Fraction | Real)]
    if not any(isinstance(cell, Fraction | Real | Undefined | int) for cell in column.cells):
        words = [_words(cell) for cell in column.cells]
        return [_Laid(column.heading, words, "w" if column.wrap else "l")]

    # One mark on the heading serves a column in which nothing is exact.
    heading, marks = column.heading, [_mark(show, cell) for cell in column.cells]
    if heading and values and all(isinstance(value, Approx) for value in values):
        heading, marks = [heading, show.mark(*values)], [""] * len(marks)
    decimals = [_decimal(show, cell) for cell in column.cells]
    aligned = _points_in_line(decimals, marks)
    if column.exact or show.always_exact:
        forms = [show.exact(c) if isinstance(c, Fraction | Real) else None for c in column.cells]
        if any(form not in (None, decimal) for form, decimal in zip(forms, decimals, strict=True)):
            exact: list[Inline] = [Math(form) if form else "" for form in forms]
            return [_Laid(heading, aligned, "r"), _Laid("exactly", exact, "l")]
    return [_Laid(heading, aligned, "r")]


def _words(cell: Cell) -> Inline:
    assert not isinstance(cell, Fraction | Real | Undefined | int)
    return "" if cell is None else cell


def _mark(show: Display, cell: Cell) -> str:
    return show.mark(cell) if isinstance(cell, Real) else ""


def _decimal(show: Display, cell: Cell) -> Inline:
    if isinstance(cell, int):
        return Numeral(str(cell))
    return show.decimal(cell) if isinstance(cell, Fraction | Real | Undefined) else _words(cell)


def _points_in_line(cells: list[Inline], marks: list[str]) -> list[Inline]:
    """Pad each numeral on the right, up to the longest run of digits after the point."""
    tails = [
        re.sub(r"^-?\d*", "", cell.text) + mark if isinstance(cell, Numeral) else None
        for cell, mark in zip(cells, marks, strict=True)
    ]
    longest = max(filter(None, tails), key=len, default="")
    return [
        [cell, mark, Phantom("" if tail is None else longest[len(tail) :])]
        for cell, mark, tail in zip(cells, marks, tails, strict=True)
    ]
