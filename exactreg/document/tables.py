"""Tables of unrounded values. A heading or a label is for the reader, and a key is for JSON."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from exactreg.arithmetic.real import Value
from exactreg.document.inline import Inline

Cell: TypeAlias = "Value | int | Inline | None"


class Column(NamedTuple):
    heading: "Inline | None"  # None for a column that only JSON has
    cells: Sequence[Any]
    key: str = ""
    exact: bool = True  # whether short exact forms are shown; --exact shows them regardless
    align: str = ""  # "r" to set words right, or "w" to wrap sentences
    may_split: bool = False  # whether a table that is too wide may start again here
    foot: Sequence[Any] = ()  # cells under the others, such as a total, which JSON leaves out


class Nested(Sequence[Any]):
    """A column whose cells are lists or objects, given as a list or an object of columns."""

    def __init__(
        self, columns: Sequence[Sequence[Any]] | Mapping[str, Sequence[Any]], length: int
    ) -> None:
        self.columns, self._length = columns, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, row: Any) -> Any:
        row = range(self._length)[row]
        if isinstance(self.columns, Mapping):
            return {key: own[row] for key, own in self.columns.items()}
        return [own[row] for own in self.columns]


class ValueTable(NamedTuple):
    """In JSON it is a list of records, under its key. Tables with the same key are joined."""

    columns: Sequence[Column]
    key: str = ""


class Named(NamedTuple):
    key: str
    label: "Inline | None"  # None for a value that only JSON has
    value: Any
    meaning: Inline = ""


class Values(NamedTuple):
    """Single values with what they mean. In JSON each stands under its own key."""

    rows: Sequence[Named]


def values(*rows: Named) -> Values:
    return Values(rows)


def table(*columns: Column, key: str = "") -> ValueTable:
    return ValueTable(columns, key)


def attribute_column(
    items: Iterable[object], key: str, heading: "Inline | None", **look: Any
) -> Column:
    """An attribute of each item, which is its JSON key too."""
    return Column(heading, [getattr(item, key) for item in items], key, **look)


def by_rows(
    headings: Sequence[Inline], rows: Iterable[Sequence[Cell]], exact: bool = True
) -> ValueTable:
    """For cells that come a row at a time. Short rows are filled with blanks."""
    filled = [[*row, *[None] * (len(headings) - len(row))] for row in rows]
    return table(
        *(Column(h, [row[j] for row in filled], exact=exact) for j, h in enumerate(headings))
    )
