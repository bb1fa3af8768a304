"""JSON for scripts, from a document's keys. Numbers are strings, so that none becomes a float."""

import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from exactreg.arithmetic.numerals import parse_decimal
from exactreg.arithmetic.real import Real
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.row_values import RowValues, blocks_of
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import exact_text
from exactreg.document.blocks import Data, Document, Notes
from exactreg.document.display import Display
from exactreg.document.result import Result
from exactreg.document.tables import Nested, Values, ValueTable
from exactreg.errors import require_choice
from exactreg.render.records import STEP, leaves, records


def data_of(document: Document) -> dict[str, Any]:
    """A table with a value for every row of the data stays as columns, in a `Nested`."""
    data: dict[str, Any] = {}
    tables: dict[str, dict[str, Sequence[Any]]] = {}
    for block in document.blocks:
        match block:
            case ValueTable(columns, key) if key:
                tables.setdefault(key, {}).update(
                    {own.key: own.cells for own in columns if own.key}
                )
                table = Nested(tables[key], len(next(iter(tables[key].values()))))
                is_long = any(isinstance(own, RowValues) for own in tables[key].values())
                data[key] = table if is_long else list(table)
            case Values(rows):
                data |= {row.key: row.value for row in rows if row.key}
            case Notes(notes, key) if key:
                data[key] = list(notes)
            case Data(values):
                data |= values()
    return data


def pieces(document: Document, show: Display) -> Iterator[str]:
    encoder = json.JSONEncoder(default=partial(number, show.rounding), indent=len(STEP))

    def dump(value: Any, margin: str) -> str:
        if type(value) in (int, bool):
            return str(value).lower()
        return encoder.encode(value).replace("\n", "\n" + margin)

    data = data_of(document)
    for place, (key, value) in enumerate(data.items()):
        yield f"{',' if place else '{'}\n{STEP}{encoder.encode(key)}: "
        yield from records(value, show, dump) if isinstance(value, Nested) else [dump(value, STEP)]
    yield "\n}\n" if data else "{}\n"


def number(rounding: Rounding, value: object) -> dict[str, str | None]:
    if isinstance(value, Undefined):
        return {"undefined": value.reason}
    assert isinstance(value, Fraction | Real), value
    return {"exact": exact_text(value), "decimal": rounding.text(value)}


def columns(result: Result, name: str) -> dict[str, list[Any]]:
    """A list of records as columns, or for "model" the single values as one row."""
    data = data_of(result.describe(Display(is_for_scripts=True)))
    long = {key: data.pop(key) for key in list(data) if isinstance(data[key], Nested)}
    tables = _tables([data], "")
    require_choice("The table", name, ["model", *long, *tables])
    if name in long:
        return _long_columns(long[name])
    records = [dict(_flat(record)) for record in tables.get(name, [data])]
    keys = dict.fromkeys(key for record in records for key in record)
    return {key: [record.get(key) for record in records] for key in keys}


def _long_columns(table: Nested) -> dict[str, list[Any]]:
    assert isinstance(table.columns, Mapping)
    found = dict(leaves(table))
    values = {key: own for key, own in found.items() if isinstance(own, RowValues)}
    floats: dict[str, list[Any]] = {key: [] for key in values}
    for rows in blocks_of(len(table)):
        for key, own in values.items():
            floats[key] += own.floats(rows)
    for key in [key for key in found if key.startswith("at.")]:
        floats[key] = list(map(_float_if_number, found[key]))
    return {
        key if key[3:] in table.columns else key.removeprefix("at."): floats.get(key) or list(own)
        for key, own in found.items()
    }


def _float_if_number(text: str) -> float | str:
    if text.isascii() and text.removeprefix("-").replace(".", "", 1).isdigit():
        return float(text)
    number = parse_decimal(text)
    return text if number is None else float(number)


def _is_a_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _tables(records: list[dict[str, Any]], prefix: str) -> dict[str, list[dict[str, Any]]]:
    """Each list of records within these. Those within a list are joined, as adjusted.means."""
    found: dict[str, list[dict[str, Any]]] = {}
    for key, value in (item for record in records for item in record.items()):
        if _is_a_table(value):
            found.setdefault(prefix + key, []).extend(value)
    for name, inner in list(found.items()):
        found |= _tables(inner, f"{name}.")
    return found


def _flat(record: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Its single values. Those within an object or a list are named as accuracy.digits is."""
    for key, value in record.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{prefix}{key}.")
        elif not isinstance(value, list | tuple):
            is_value = isinstance(value, Fraction | Real | Undefined)
            yield f"{prefix}{key}", float(value) if is_value else value
        elif not _is_a_table(value) and key not in ("notes", "dropped_rows"):
            yield from _flat(dict(enumerate(value)), f"{prefix}{key}.")
