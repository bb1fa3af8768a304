"""From rows of cells, out of a text file or a workbook, to a table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from exactreg import limits
from exactreg.data.layout import Layout, Row, find_layout
from exactreg.data.numbers import proves_mark
from exactreg.data.options import ReadOptions
from exactreg.data.table import DataColumn, NumberBlock, Table, pack
from exactreg.data.text import tidy
from exactreg.data.uneven_rows import doubts, may_be_out_of_place
from exactreg.errors import InputError, counted, listing, quoted
from exactreg.progress import progress


class CellBlock(NamedTuple):
    """Rows of one width, with all their cells in one list. It is quicker to make than the rows."""

    cells: list[str]
    width: int

    def column(self, j: int) -> list[str]:
        return self.cells[j :: self.width]

    def rows(self) -> list[Row]:
        return list(zip(*map(self.column, range(self.width)), strict=True))


class NumberGrid(NamedTuple):
    """Rows of one width, in which every cell is a plain number."""

    columns: list[NumberBlock]

    def rows(self) -> list[Row]:
        return list(zip(*(own.cells(slice(None)) for own in self.columns), strict=True))


Block = Sequence[Row] | CellBlock | NumberGrid


def table_from_rows(
    name: str,
    head: Sequence[Row],
    rest: Iterable[Block],
    options: ReadOptions,
    wanted: Sequence[str] = (),
    row_names: bool = False,
    separator: str | None = None,
) -> Table:
    """Build a table from its first rows, which show the layout, and blocks of the rest.

    With `row_names`, rows start with a name that has no heading. Where the `separator` is spaces, a
    short row is an error, since nothing shows which of its cells is the empty one.
    """
    if not any(map(_has_text, head)):
        raise InputError(f"{name} is empty. It needs a header and at least one row of data.")
    layout = find_layout(head, wanted)
    headings = [""] * row_names + _headings(head, layout)
    if len(headings) > limits.COLUMNS:
        raise InputError(f"{name} has over {limits.COLUMNS} columns. Remove those not needed.")
    body = chain([head[layout.first_data :]], rest)
    blocks, length = _pack_columns(name, body, headings, separator, options.get("uneven_rows"))
    if length == 0:
        raise InputError(f"{name} has a header but no rows of data. Add some below it.")
    units = [] if layout.units is None else [tidy(c).strip("()[]") for c in head[layout.units]]
    unit_of = {j: unit for j, unit in enumerate(units, row_names) if unit.strip("-")}
    columns = [
        DataColumn(own, blocks[j], unit_of.get(j), place=j) for j, own in enumerate(headings)
    ]
    named = tuple(column for column in columns if column.heading)
    return Table(
        name,
        named,
        length,
        options,
        tuple(_notes(head, layout, named)),
        decimal_commas=any(proves_mark(own, "comma") for c in columns for own in c.unread_blocks),
        separator=separator,
        has_header=layout.header is not None,
        row_labels=None if headings[0] else columns[0],
    )


def _has_text(row: Row) -> bool:
    return bool("".join(row).strip())


def _headings(head: Sequence[Row], layout: Layout) -> list[str]:
    if layout.header is not None:
        headings = [tidy(cell) for cell in head[layout.header]]
        return ["" if heading == "Unnamed: 0" else heading for heading in headings]
    data = head[layout.first_data :]
    used = [j for j in range(layout.width) if any(_has_text(row[j : j + 1]) for row in data)]
    names = {j: f"V{number}" for number, j in enumerate(used, 1)}
    return [names.get(j, "") for j in range(layout.width)]


def _pack_columns(
    name: str, body: Iterable[Block], headings: list[str], separator: str | None, uneven: str | None
) -> tuple[list[list[str | NumberBlock]], int]:
    width = len(headings)
    named = max((j for j, heading in enumerate(headings, 1) if heading), default=0)
    blocks: list[list[str | NumberBlock]] = [[] for _ in headings]
    length, aligned = 0, separator in (" ", "  ")

    def fitted(number: int, row: Row) -> Row:
        if len(row) > width and _has_text(row[named:]) and aligned:
            raise InputError(
                f"{name}, row {number}: spaces cut it into {len(row)} fields, but the header into "
                f"{named}. If a name has spaces inside it, put it in double quotes, or leave at "
                "least two spaces between all columns."
            )
        if len(row) > width and _has_text(row[named:]):
            raise InputError(
                f"{name}, row {number}: {counted(len(row), 'field')}, but the header has {named}; "
                f"after column {quoted(headings[named - 1])} comes "
                f"{quoted(next(filter(str.strip, row[named:])))}. Remove the extra field, or put "
                "quotes around a value that contains the separator."
            )
        if aligned and len(row) < width:
            raise InputError(
                f"{name}, row {number}: only {len(row)} of the {width} columns are filled, and "
                "spaces do not show which. Write NA for each missing value. If a heading has "
                "spaces inside it, put it in double quotes."
            )
        return [*row[:width], *[""] * (width - len(row))]

    def mended(rows: list[Row]) -> list[Row]:
        for doubt in doubts(rows, named, separator):
            if uneven != "mend":
                raise InputError(
                    f"{name}, row {length + min(doubt.mended) + 1}, column "
                    f"{quoted(headings[doubt.column])}: {doubt.cause}. Add ‹uneven_rows mend› to "
                    "read it so, or ‹uneven_rows keep› if the rows are right as they are."
                )
            for place, row in doubt.mended.items():
                rows[place] = row
        return rows

    def as_grid(block: Block) -> CellBlock:
        """The block with no blank rows, and as wide as the header."""
        if (
            isinstance(block, CellBlock)
            and block.width == width
            and all(map(str.strip, block.column(0)))
            and not may_be_out_of_place(block.column(named - 1))
        ):
            return block
        every = block.rows() if isinstance(block, CellBlock | NumberGrid) else block
        rows = list(filter(_has_text, every))
        if set(map(len, rows)) != {width} or may_be_out_of_place([row[named - 1] for row in rows]):
            rows = rows if aligned or uneven == "keep" else mended(rows)
            rows = [fitted(number, row) for number, row in enumerate(rows, length + 1)]
        return CellBlock(list(chain.from_iterable(rows)), width)

    for block in progress(body, "Reading rows"):
        if isinstance(block, NumberGrid) and len(block.columns) == width:
            for packed, numbers in zip(blocks, block.columns, strict=True):
                packed.append(numbers)
            length += len(numbers.values)
        elif (grid := as_grid(block)).cells:
            for j, packed in enumerate(blocks):
                packed.append(pack(grid.column(j)))
            length += len(grid.cells) // width
    return blocks, length


def _notes(head: Sequence[Row], layout: Layout, columns: Sequence[DataColumn]) -> Iterator[str]:
    top = layout.first_data if layout.header is None else layout.header
    if skipped := sum(map(_has_text, head[:top])):
        yield f"Skipped {counted(skipped, 'line')} above the table."
    if layout.units is not None:
        units = listing(quoted(column.unit) for column in columns if column.unit)
        yield f"The row under the header was read as units: {units}."
