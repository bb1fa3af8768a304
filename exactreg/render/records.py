"""A table with a record for every row of the data, as JSON or as floats, a column at a time."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from exactreg.arithmetic.deferred import is_open
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.root import Root, may_be_short, settled
from exactreg.arithmetic.row_values import RowValues, blocks_of
from exactreg.document.display import LONG, Display, digits_in
from exactreg.document.tables import Nested

STEP = "  "
Dump = Callable[[Any, str], str]  # a value as JSON, with a margin before its later lines


def leaves(table: Sequence[Any], name: str = "") -> Iterator[tuple[str, Sequence[Any]]]:
    """Its columns of single values, named as dfbeta.0 is."""
    if not isinstance(table, Nested):
        yield name[:-1], table
        return
    parts = (
        table.columns.items() if isinstance(table.columns, Mapping) else enumerate(table.columns)
    )
    for key, own in parts:
        yield from leaves(own, f"{name}{key}.")


def _pattern(table: Sequence[Any], margin: str, margins: list[str]) -> str:
    """One record, with %s for each leaf. It notes the margin of each."""
    if not isinstance(table, Nested):
        margins.append(margin)
        return "%s"
    inner = margin + STEP
    if isinstance(table.columns, Mapping):
        keys = (json.dumps(key).replace("%", "%%") + ": " for key in table.columns)
        ends, parts = "{}", zip(keys, table.columns.values(), strict=True)
    else:
        ends, parts = "[]", zip([""] * len(table.columns), table.columns, strict=True)
    lines = ",".join(f"\n{inner}{key}{_pattern(own, inner, margins)}" for key, own in parts)
    return f"{ends[0]}{lines}\n{margin}{ends[1]}" if lines else ends


def records(table: Nested, show: Display, dump: Dump) -> Iterator[str]:
    margins: list[str] = []
    pattern = f"\n{STEP * 2}" + _pattern(table, STEP * 2, margins)
    columns = list(zip(leaves(table), margins, strict=True))
    for rows in blocks_of(len(table)):
        cells = [_cells(own, rows, show, dump, margin) for (_, own), margin in columns]
        yield ("," if rows.start else "[") + ",".join(
            map(pattern.__mod__, zip(*cells, strict=True))
        )
    yield f"\n{STEP}]" if len(table) else "[]"


def _cells(column: Sequence[Any], rows: range, show: Display, dump: Dump, margin: str) -> list[str]:
    if not isinstance(column, RowValues) or show.always_exact:
        return [dump(own, margin) for own in column[rows.start : rows.stop]]
    before, after = dump({"exact": None, "decimal": "@"}, margin).split("@")

    def cell(value: Value) -> str:
        is_long = isinstance(value, Fraction | Root) and _is_long(value)
        return before + show.text(value) + after if is_long else dump(value, margin)

    found = column.rounded(rows, show.rounding, LONG).cells
    return [f"{before}{own}{after}" if isinstance(own, str) else cell(own) for own in found]


def _is_long(value: Fraction | Root) -> bool:
    return (is_open(value) and not may_be_short(value, LONG)) or digits_in(settled(value)) > LONG
