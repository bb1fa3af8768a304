"""Rounding a document's values, with exact forms beside them and decimal points in line."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, chain, count
from typing import NamedTuple

from exactreg.arithmetic.real import Approx, Real
from exactreg.arithmetic.row_values import RowValues, blocks_of
from exactreg.arithmetic.undefined import Undefined
from exactreg.document.blocks import (
    Block,
    Bullets,
    Data,
    Document,
    Heading,
    Notes,
    Page,
    Printed,
    TextTable,
)
from exactreg.document.display import INEXACT, Display
from exactreg.document.inline import Inline, Math, Numeral
from exactreg.document.numerals import Numerals, Rows, texts_of
from exactreg.document.plain import plain
from exactreg.document.tables import Cell, Column, Values, ValueTable

WIDEST = 90  # characters


class _Laid(NamedTuple):
    heading: Inline
    cells: list[Inline] | Numerals
    align: str


def page_of(document: Document, show: Display) -> Page:
    return Page(document.title, printed(document.blocks, show), document.plot and document.picture)


def printed(blocks: Iterable[Block], show: Display) -> list[Printed]:
    return [part for block in blocks for part in _printed(block, show)]


def _printed(block: Block, show: Display) -> Iterator[Printed]:
    match block:
        case ValueTable(columns):
            if shown := [column for column in columns if column.heading is not None]:
                yield from _tables(shown, show)
        case Values(rows):
            _, labels, values, meanings = zip(
                *(r for r in rows if r.label is not None), strict=True
            )
            yield from _tables(
                [Column("", labels), Column("", values), Column("", meanings, align="w")], show
            )
        case Notes(notes):
            if items := [*notes, *show.footnotes()]:
                yield from (Heading("Notes"), Bullets(list(items)))
        case Data():
            pass
        case _:
            yield block


def _tables(columns: Sequence[Column], show: Display) -> list[TextTable]:
    """One table if it fits on a slide. Otherwise each part repeats the first column."""
    rounded = [_Rounded(column, show) for column in columns]
    for rows in blocks_of(len(columns[0].cells)):
        for own in rounded:  # the columns share the work on a block of rows
            own.add_rows(rows)
    first, *others = (own.finished() for own in rounded)
    parts: list[list[_Laid]] = [[]]
    for column, laid in zip(columns[1:], others, strict=True):
        parts += [[]] * (column.may_split and bool(parts[-1]))
        parts[-1] += laid
    whole = list(chain(first, *parts))
    if len(parts) > 1 and any(used > WIDEST for used in accumulate(map(_width, whole))):
        return [_filled_rows(_side_by_side(first + part)) for part in parts]
    has_headings = any(column.heading for column in columns)
    return [_side_by_side(whole) if has_headings else _side_by_side(whole)._replace(headings=[])]


def _width(column: _Laid) -> int:
    return 2 + max(map(len, chain([plain(column.heading)], texts_of(column.cells, plain))))


class _Rounded:
    """A column, as its rows are rounded."""

    def __init__(self, column: Column, show: Display) -> None:
        self.column, self.show, self.numerals = column, show, Numerals()
        self.shows_forms = show.has_fractions and (column.exact or show.always_exact)
        self.forms: dict[int, Inline] = {}
        self.has_numbers = self.has_exact = self.has_inexact = self.has_other_forms = False

    def add_rows(self, rows: range) -> None:
        cells, show = self.column.cells, self.show
        if not isinstance(cells, RowValues) or show.always_exact or show.show_repeating:
            self._add(cells[rows.start : rows.stop])
            return
        found, is_inexact = cells.rounded(
            rows, show.rounding, show.longest if self.shows_forms else None
        )
        mark, numbered = INEXACT * is_inexact, enumerate(found, rows.start)
        self.numerals.extend(
            [own + mark if type(own) is str else self._text(row, own) for row, own in numbered]
        )
        if str in map(type, found):
            self.has_numbers = True
            self.has_inexact |= is_inexact
            self.has_exact |= not is_inexact

    def _add(self, cells: Sequence[Cell]) -> None:
        self.numerals.extend(list(map(self._text, count(len(self.numerals)), cells)))

    def _text(self, row: int, cell: Cell) -> str:
        if not isinstance(cell, Fraction | Real | Undefined | int):
            self.numerals.others[row] = "" if cell is None else cell
            return cell.text if isinstance(cell, Numeral) else ""
        self.has_numbers = True
        if isinstance(cell, int):
            return str(cell)
        decimal, mark = self.show.decimal(cell), INEXACT * isinstance(cell, Approx)
        self.has_inexact |= bool(mark)
        self.has_exact |= not (mark or isinstance(cell, Undefined))
        if self.shows_forms and (form := self.show.exact(cell)):
            self.forms[row] = Math(form)
            self.has_other_forms |= form != decimal
        if isinstance(decimal, Numeral):
            return decimal.text + mark
        self.numerals.others[row] = decimal
        return ""

    def finished(self) -> list[_Laid]:
        self._add(self.column.foot)
        heading, others = self.column.heading or "", self.numerals.others
        if not self.has_numbers:
            return [_Laid(heading, list(others.values()), self.column.align or "l")]
        for row in [row for row, cell in others.items() if isinstance(cell, Numeral)]:
            del others[row]  # among numbers it is set in line with them
        mark = self.show.mark_inexact() if self.has_inexact else ""
        if heading and mark and not self.has_exact:  # one mark serves the whole column
            heading = [heading, mark]
            self.numerals.drop_marks()
        laid = [_Laid(heading, self.numerals, "r")]
        if self.has_other_forms:
            forms = [self.forms.get(row, "") for row in range(len(self.numerals))]
            laid.append(_Laid("exactly", forms, "l"))
        return laid


def _side_by_side(laid: Sequence[_Laid]) -> TextTable:
    rows = Rows([own.cells for own in laid])
    return TextTable([own.heading for own in laid], rows, "".join(own.align for own in laid))


def _filled_rows(whole: TextTable) -> TextTable:
    assert isinstance(whole.rows, Rows)
    if any(
        isinstance(own, Numerals) and "" not in own.others.values()
        for own in whole.rows.columns[1:]
    ):
        return whole
    return whole._replace(
        rows=[row for row in whole.rows if any(plain(cell).strip() for cell in row[1:])]
    )
