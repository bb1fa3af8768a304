"""A table of text cells. A column is read as numbers or levels only when a model uses it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from exactreg.data.text import split_unit, tidy
from exactreg.errors import InputError, listing, quoted, require_choice, suggestion


@dataclass(frozen=True)
class ReadOptions:
    """Answers to the questions that an ambiguous file leaves open."""

    encoding: str = "utf-8"
    separator: str | None = None
    sheet: str | None = None
    decimal: str | None = None  # "point" or "comma"
    dates: str | None = None  # "dmy" or "mdy"
    similar_levels: str | None = None  # "keep" or "merge"

    def __post_init__(self) -> None:
        for name, choices in (
            ("decimal", ("point", "comma")),
            ("dates", ("dmy", "mdy")),
            ("similar_levels", ("keep", "merge")),
        ):
            if (chosen := getattr(self, name)) is not None:
                require_choice("--" + name.replace("_", "-"), chosen, choices)


def pack(cells: Sequence[str]) -> str:
    """Cells as one string, a line each. A million small strings would take ten times the memory."""
    block = "\n".join(cells)
    if block.count("\n") >= len(cells):
        return "\n".join(cell.replace("\n", " ") for cell in cells)
    return block


@dataclass(frozen=True)
class Column:
    heading: str
    blocks: list[str] = field(repr=False)  # each one a run of cells, from `pack`
    unit: str | None = None
    levels: tuple[str, ...] | None = None  # if the source declares a factor; empty for no order

    def __iter__(self) -> Iterator[str]:
        for block in self.blocks:
            yield from block.split("\n")


@dataclass(frozen=True)
class Table:
    """Columns of equal length, and what was noticed in reading them."""

    name: str
    columns: tuple[Column, ...]
    length: int
    options: ReadOptions = field(default_factory=ReadOptions)
    notes: tuple[str, ...] = ()
    formula: str | None = None  # a bundled set's own model
    decimal_commas: bool = False  # whether any number has one

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, name: str) -> list[str]:
        """A column's cells, as text."""
        return [tidy(cell) for cell in self.column(name)]

    def __repr__(self) -> str:
        return f"<Table {self.name}: {self.length} rows of {listing(self.names)}>"

    @property
    def names(self) -> list[str]:
        """Each heading without its unit, unless that would make two of them alike."""
        bare = [split_unit(column.heading)[0] for column in self.columns]
        uses = Counter(name.casefold() for name in bare)
        return [
            name if uses[name.casefold()] == 1 else column.heading
            for name, column in zip(bare, self.columns, strict=True)
        ]

    def matching(self, name: str) -> list[Column]:
        """The columns that a name could mean. A closer spelling wins over a looser one."""
        name = tidy(name)
        return (
            [c for c in self.columns if c.heading == name]
            or [c for c in self.columns if split_unit(c.heading)[0] == name]
            or [c for c in self.columns if names_heading(name, c.heading)]
        )

    def column(self, name: str) -> Column:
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
