"""Tables of values, with exact forms in a column of their own and decimal points in line."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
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


def table(show: Display, *columns: Column) -> Table:
    """A column of words is set left. A column of values is set right, and may become two."""
    laid = [part for column in columns for part in _lay_out(show, column)]
    headings = [heading for heading, _, _ in laid]
    rows = [list(row) for row in zip(*(cells for _, cells, _ in laid), strict=True)]
    named = any(column.heading for column in columns)
    return Table(headings if named else [], rows, "".join(align for _, _, align in laid))


def split_if_wide(show: Display, names: Column, *groups: Sequence[Column]) -> list[Table]:
    """One table if it fits on a slide, and otherwise one for each group of columns."""
    whole = table(show, names, *(column for group in groups for column in group))
    columns = zip(whole.headings, *whole.rows, strict=True)
    width = sum(2 + max(len(plain(cell)) for cell in column) for column in columns)
    return (
        [whole]
        if width <= WIDEST
        else [_filled_rows(table(show, names, *group)) for group in groups]
    )


def _filled_rows(whole: Table) -> Table:
    return whole._replace(rows=[row for row in whole.rows if plain(row[1:]).strip()])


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


def _lay_out(show: Display, column: Column) -> list[tuple[Inline, list[Inline], str]]:
    values = [cell for cell in column.cells if isinstance(cell, Fraction | Real)]
    if not any(isinstance(cell, Fraction | Real | Undefined | int) for cell in column.cells):
        words = [_words(cell) for cell in column.cells]
        return [(column.heading, words, "w" if column.wrap else "l")]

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
            return [(heading, aligned, "r"), ("exactly", exact, "l")]
    return [(heading, aligned, "r")]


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
