"""Data that are already in Python: a mapping of columns, or a pandas or Polars frame.

Values are written out as text and then read as a file's would be, so there is one set of rules.
"""

import struct
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from exactreg.arithmetic.numerals import fraction_text
from exactreg.data.rows import BLOCK_ROWS
from exactreg.data.summary_rows import refuse_summary_row
from exactreg.data.table import Column, ReadOptions, Table, pack
from exactreg.data.text import tidy
from exactreg.errors import InputError, counted, listing, quoted


def cell_text(value: object) -> str:
    """A value as text. A float is the shortest decimal that prints as it, so 0.1 is 1/10."""
    kind = type(value).__name__
    if value is None or kind in ("NAType", "NaTType", "MaskedConstant"):
        return "NA"
    if kind in ("bool", "bool_"):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | Fraction):
        return fraction_text(Fraction(value))
    return "NA" if kind == "datetime64" and str(value) == "NaT" else str(value)


def _single_precision_text(value: object) -> str:
    """Frames hand out a float32 widened to a float64, which adds digits that were never there."""
    if not isinstance(value, float):
        return cell_text(value)
    candidates = (f"{value:.{digits}g}" for digits in range(1, 10))
    stored = struct.pack("f", value)
    return next((c for c in candidates if struct.pack("f", float(c)) == stored), repr(value))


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


def table_from_columns(data: object, options: ReadOptions, name: str = "the data") -> Table:
    columns, lengths = [], []
    for heading, values in _named_columns(data):
        if isinstance(values, str | bytes | Mapping | set) or not isinstance(values, Iterable):
            raise InputError(f"Column {quoted(str(heading))} must be a list of values.")
        single = str(getattr(values, "dtype", "")).lower() == "float32"
        cells = list(map(_single_precision_text if single else cell_text, values))
        blocks = [pack(cells[i : i + BLOCK_ROWS]) for i in range(0, len(cells), BLOCK_ROWS)]
        columns.append(Column(tidy(str(heading)), blocks, levels=_declared_levels(values)))
        lengths.append(len(cells))
    if len(set(lengths)) > 1:
        sizes = (
            f"{c.heading} has {counted(n, 'value')}" for c, n in zip(columns, lengths, strict=True)
        )
        raise InputError(f"The columns differ in length: {listing(sizes)}. Write NA for a gap.")
    if not any(lengths):
        raise InputError("The data have no rows. Give at least one value in each column.")
    refuse_summary_row(name, columns, lengths[0])
    return Table(name, tuple(columns), lengths[0], options)
