"""A table of text cells. A column is read as numbers or levels only when a model uses it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, compress, islice
from typing import Any

from exactreg.arithmetic.vector import Vector
from exactreg.data.numbers import is_number
from exactreg.data.options import ReadOptions
from exactreg.data.text import split_unit, tidy
from exactreg.errors import InputError, listing, quoted, suggestion
from exactreg.record import Record, replace

BLOCK_ROWS = 4096


def pack(cells: Sequence[str]) -> str:
    """Cells as one string, a line each. A million small strings would take ten times the memory."""
    block = "\n".join(cells)
    if block.count("\n") >= len(cells):
        return "\n".join(cell.replace("\n", " ") for cell in cells)
    return block


def in_blocks(cells: Sequence[str]) -> list[str]:
    return [pack(cells[i : i + BLOCK_ROWS]) for i in range(0, len(cells), BLOCK_ROWS)]


class NumberBlock(Record):
    """A run of cells that are known to be plain numbers. Their text is made if it is asked for."""

    values: Vector
    missing: list[int]
    cells: Callable[[slice], Sequence[str]]

    def __str__(self) -> str:
        return "\n".join(self.cells(slice(None)))


class DataColumn(Record):
    heading: str
    blocks: Sequence[str | NumberBlock]  # each one a run of cells, as from `pack`
    unit: str | None = None
    levels: tuple[str, ...] | None = None  # if the source declares a factor; empty for no order
    value_labels: Mapping[float, str] = {}  # of some of its numbers
    place: int = 0  # in the source, counting columns with no heading
    is_typed: bool = False  # whether the source holds its numbers as numbers, and not as text

    def __iter__(self) -> Iterator[str]:
        for block in self.blocks:
            yield from str(block).split("\n")

    @property
    def unread_blocks(self) -> list[str]:
        """Those that may hold anything."""
        return [block for block in self.blocks if isinstance(block, str)]

    @property
    def first_cell(self) -> str:
        block = self.blocks[0]
        return block.partition("\n")[0] if isinstance(block, str) else block.cells(slice(1))[0]

    def last_cells(self, count: int) -> list[str]:
        rows = slice(-count, None)
        each = (
            b.rsplit("\n", count)[rows] if isinstance(b, str) else b.cells(rows)
            for b in self.blocks[-2:]
        )
        return list(chain(*each))[rows]


class Table(Record):
    """Columns of equal length, and what was noticed in reading them."""

    name: str
    columns: tuple[DataColumn, ...]
    length: int
    options: ReadOptions = ReadOptions()
    notes: tuple[str, ...] = ()
    formula: str | None = None  # a bundled set's own model
    decimal_commas: bool = False  # whether any number has one
    separator: str | None = None  # of a text file
    has_header: bool = True
    is_written_out: bool = False  # by the user, value by value, so that it hides no surprise
    row_labels: DataColumn | None = None  # a first column with no heading
    index: Any = None  # a pandas frame's

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, name: str) -> list[str]:
        """A column's cells, as text."""
        return [tidy(cell) for cell in self.column(name)]

    def __repr__(self) -> str:
        return f"<Table {self.name}: {self.length} rows of {listing(self.names)}>"

    def with_note(self, note: str) -> Table:
        return replace(self, notes=(*self.notes, note))

    def without_rows(self, rows: Collection[int]) -> Table:
        """`rows` count from 0."""
        kept = [row not in rows for row in range(self.length)]

        def shortened(column: DataColumn) -> DataColumn:
            return replace(column, blocks=in_blocks(list(compress(column, kept))))

        columns = tuple(map(shortened, self.columns))
        labels = self.row_labels and shortened(self.row_labels)
        index = None if self.index is None else self.index[kept]
        return replace(self, columns=columns, length=sum(kept), row_labels=labels, index=index)

    def row_names(self, used: Collection[str]) -> list[str]:
        """The first unused column, if it has different words in every row. Otherwise none."""
        first = self.row_labels or self.columns[0]
        if any(first in self.matching(name) for name in used):
            return []
        names = list(map(tidy, first))
        are_words = all(name and not is_number(name) for name in names[:100])
        return names if are_words and len(set(names)) == len(names) else []

    def cell_error(self, row: int, name: str, problem: str) -> InputError:
        """`row` counts from 0."""
        cell = tidy(next(islice(self.column(name), row, None)))
        return InputError(
            f"{self.name}, row {row + 1}, column {quoted(name)}: {quoted(cell)} {problem}"
        )

    @property
    def names(self) -> list[str]:
        """Each heading without its unit, unless that would make two of them alike."""
        bare = [split_unit(column.heading)[0] for column in self.columns]
        uses = Counter(name.casefold() for name in bare)
        return [
            name if uses[name.casefold()] == 1 else column.heading
            for name, column in zip(bare, self.columns, strict=True)
        ]

    def matching(self, name: str) -> list[DataColumn]:
        """The columns that a name could mean. A closer spelling wins over a looser one."""
        name = tidy(name)
        return (
            [c for c in self.columns if c.heading == name]
            or [c for c in self.columns if split_unit(c.heading)[0] == name]
            or [c for c in self.columns if names_heading(name, c.heading)]
        )

    def column(self, name: str) -> DataColumn:
        found = self.matching(name)
        if len(found) > 1:
            headings = {column.heading for column in found}
            way_out = "Rename all but one" if len(headings) == 1 else "Write one heading in full"
            raise InputError(
                f"{self.name} has {len(found)} columns that {quoted(name)} could mean: "
                f"{listing(quoted(column.heading) for column in found)}. {way_out}."
            )
        if not found:
            raise InputError(
                f"{self.name} has no column {quoted(name)}.{suggestion(name, self.names)} "
                f"Its columns are {listing(map(quoted, self.names))}."
            )
        return found[0]

    def unit(self, name: str) -> str | None:
        """The unit that a row of units, or the heading itself, gives the column."""
        column = self.column(name)
        bare, unit = split_unit(column.heading)
        return column.unit or (unit if bare in self.names else None)


def names_heading(name: str, heading: str) -> bool:
    """Whether a name means this heading, in any letter case and with or without its unit."""
    return name.casefold() in (heading.casefold(), split_unit(heading)[0].casefold())
