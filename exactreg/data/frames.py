"""Data that are already in Python: a mapping of columns, or a pandas or Polars frame.

Values are written out as text and then read as a file's would be, so there is one set of rules.
"""

import struct
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from exactreg.arithmetic.fast import has_numpy_for
from exactreg.arithmetic.numerals import fraction_text
from exactreg.data.options import ReadOptions
from exactreg.data.plain_blocks import STEPS_A_CELL
from exactreg.data.table import DataColumn, NumberBlock, Table, in_blocks
from exactreg.data.text import is_missing, tidy
from exactreg.errors import InputError, counted, listing, quoted


def cell_text(value: object) -> str:
    """A value as text. A float is the shortest decimal that prints as it, so 0.1 is 1/10."""
    if (kind := type(value).__name__) in ("str", "float"):
        return str(value)
    if value is None or kind in ("NAType", "NaTType", "MaskedConstant"):
        return "NA"
    if kind in ("bool", "bool_"):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | Fraction):
        return fraction_text(Fraction(value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "NA" if kind == "datetime64" and str(value) == "NaT" else str(value)


def single_precision_text(value: object, code: str = "f") -> str:
    """Frames hand out a float32 widened to a float64, which adds digits that were never there."""
    if not isinstance(value, float):
        return cell_text(value)
    candidates = (f"{value:.{digits}g}" for digits in range(1, 10))
    stored = struct.pack(code, value)
    return next((c for c in candidates if struct.pack(code, float(c)) == stored), repr(value))


def _declared_levels(values: Any) -> tuple[str, ...] | None:
    """The categories of a pandas Categorical or a Polars Enum, in their own order."""
    dtype = getattr(values, "dtype", None)
    if type(dtype).__name__ == "Categorical":  # Polars's has no order of its own
        return ()
    if type(dtype).__name__ not in ("CategoricalDtype", "Enum"):
        return None
    return tuple(tidy(cell_text(level)) for level in values.dtype.categories)


def _named_columns(data: Any) -> Iterable[tuple[object, Any]]:
    if hasattr(data, "get_columns"):
        return [(series.name, series) for series in data.get_columns()]
    if isinstance(data, Mapping) or (hasattr(data, "items") and hasattr(data, "columns")):
        return list(data.items())
    raise InputError(
        f"Cannot read data from a {type(data).__name__}. Give a path, a mapping such as "
        "{'x': [1, 2, 3], 'y': [2, 4, 5]}, or a pandas or Polars DataFrame."
    )


def _index_of(values: Any) -> Any:
    return values.index if hasattr(values, "reindex") else None


def _in_order_of(index: Any, values: Any, heading: str) -> Any:
    """As in pandas itself, a Series is matched to the rows by its labels."""
    own = _index_of(values)
    if own is None or own.equals(index):
        return values
    if not (own.is_unique and index.isin(own).all()):
        raise InputError(
            f"The index of {quoted(heading)} does not match that of the other columns. Give them "
            "the same index, or pass .to_numpy() to match the rows by position."
        )
    return values.reindex(index)


def _flat(values: Any, heading: str) -> Any:
    """A table of one column, such as an array of shape (n, 1), is that column."""
    shape = tuple(getattr(values, "shape", ()))
    if shape[1:] == (1,):
        return values.flat if hasattr(values, "flat") else next(iter(_named_columns(values)))[1]
    is_a_list = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | set)
    if not is_a_list or len(shape) > 1:
        raise InputError(f"Column {quoted(heading)} must be a list of values, one for each row.")
    return values


def _numbers_at_once(values: Any, held_as: str) -> NumberBlock | None:
    """For a long array or Series. One of Polars's is like numpy's if it has no nulls."""
    is_plain = held_as in ("float64", "int64", "int32") and not hasattr(values, "_mask")
    if hasattr(values, "null_count"):
        is_plain = held_as in ("Float64", "Int64") and not values.null_count()
    if not (is_plain and has_numpy_for(2 * STEPS_A_CELL * len(values))):
        return None
    from exactreg.data.numpy_blocks import read_array

    return read_array(values, cell_text)


def column_of(heading: str, values: Any) -> DataColumn:
    held_as = str(getattr(values, "dtype", ""))
    narrow, values = {"float32": "f", "float16": "e"}.get(held_as.lower()), _flat(values, heading)
    if numbers := _numbers_at_once(values, held_as):
        return DataColumn(tidy(heading), [numbers], is_typed=True)
    items = values.tolist() if held_as == "float64" and hasattr(values, "tolist") else list(values)
    kinds = set(map(type, items))
    if any(issubclass(kind, Iterable) and not issubclass(kind, str | bytes) for kind in kinds):
        items = [_unwrapped(item, heading) for item in items]
    cells, levels = (
        list(map(partial(single_precision_text, code=narrow) if narrow else cell_text, items)),
        _declared_levels(values),
    )
    if levels:  # NA may be one of them
        cells = [
            cell if isinstance(own, str) or not is_missing(cell) else ""
            for own, cell in zip(items, cells, strict=True)
        ]
    return DataColumn(
        tidy(heading),
        in_blocks(cells),
        levels=levels,
        is_typed=not any(issubclass(kind, str) for kind in kinds),
    )


def _unwrapped(item: Any, heading: str) -> object:
    if isinstance(item, str | bytes) or not isinstance(item, Iterable) or hasattr(item, "mask"):
        return item
    inside = list(item.flat if hasattr(item, "flat") else item)
    if len(inside) != 1:
        raise InputError(f"Column {quoted(heading)} must have one value in each row, not a list.")
    return inside[0]


def _length(block: str | NumberBlock) -> int:
    return block.count("\n") + 1 if isinstance(block, str) else len(block.values)


def table_from_columns(
    data: object, options: ReadOptions, name: str = "the data", index: Any = None
) -> Table:
    named = [(str(heading), values) for heading, values in _named_columns(data)]
    indexes = (_index_of(values) for _, values in named)
    if index is None:
        index = max((own for own in indexes if own is not None), key=len, default=None)
    columns = [column_of(own, _in_order_of(index, values, own)) for own, values in named]
    lengths = [sum(map(_length, own.blocks)) for own in columns]
    if len(set(lengths)) > 1:
        sizes = (
            f"{c.heading} has {counted(n, 'value')}" for c, n in zip(columns, lengths, strict=True)
        )
        raise InputError(f"The columns differ in length: {listing(sizes)}. Write NA for a gap.")
    if not any(lengths):
        raise InputError("The data have no rows. Give at least one value in each column.")
    is_written_out = isinstance(data, Mapping)
    has_labels = index is not None and index.dtype.kind not in "iufMm"
    labels = (
        DataColumn("", in_blocks([str(own[0] if isinstance(own, tuple) else own) for own in index]))
        if has_labels
        else None
    )
    return Table(
        name,
        tuple(columns),
        lengths[0],
        options,
        is_written_out=is_written_out,
        row_labels=labels,
        index=index,
    )
