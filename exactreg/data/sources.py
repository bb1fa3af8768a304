"""Opening data: a file, standard input, a bundled set, or columns already in Python."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from exactreg.data.bundled import BUNDLED, Dataset
from exactreg.data.delimited import read_delimited
from exactreg.data.frames import table_from_columns
from exactreg.data.table import ReadOptions, Table
from exactreg.errors import InputError, quoted, suggestion

_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".sav", ".dta", ".rds", ".rdata", ".parquet")


def load(source: object, **options: Any) -> Table:
    """Read a table from a path, `-` for standard input, a bundled set's name, or Python data.

    The options settle what a file leaves ambiguous: `encoding`, `separator`, `sheet`,
    `decimal`, `dates` and `similar_levels`.

    >>> load("hurricanes")
    <Table hurricanes: 10 rows of decade and hurricanes>
    """
    return open_table(source, ReadOptions(**options))


def open_table(source: object, options: ReadOptions, wanted: Sequence[str] = ()) -> Table:
    """Like `load`. Knowing some `wanted` columns helps to tell the header from a title."""
    if isinstance(source, Table):
        return source if options == ReadOptions() else replace(source, options=options)
    if not isinstance(source, str | os.PathLike):
        return table_from_columns(source, options)
    path = os.fspath(source)
    if path.lower() in BUNDLED and not os.path.isfile(path):
        return read_bundled(BUNDLED[path.lower()])
    if path != "-" and not os.path.lexists(path):
        raise InputError(_not_found(path))
    try:
        return _read_file(path, options, wanted)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name a readable file.") from None


def _read_file(path: str, options: ReadOptions, wanted: Sequence[str]) -> Table:
    if path.lower().endswith((".xlsx", ".xlsm")):
        from exactreg.data.workbook import read_workbook

        return read_workbook(path, options, wanted)
    if path.lower().endswith(_OTHER_FORMATS):
        raise InputError(f"{path} is in a format that is not read. Save it as CSV or .xlsx.")
    with text_lines(path, options.encoding) as (name, lines):
        return read_delimited(name, lines, options, wanted)


@contextmanager
def text_lines(path: str, encoding: str = "utf-8") -> Iterator[tuple[str, Iterator[str]]]:
    """The name and the lines of a text file, or of standard input for `-`."""
    name, file = ("standard input", 0) if path == "-" else (path, path)
    codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
    try:
        "".encode(codec)
    except (LookupError, ValueError):
        raise InputError(
            f"--encoding {quoted(encoding)} is not known. Try utf-8, cp1252 or utf-16."
        ) from None
    try:
        with open(file, encoding=codec, closefd=path != "-") as lines:
            yield name, lines
    except UnicodeError as error:
        raise InputError(_not_decodable(name, encoding, error)) from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Name a readable file.") from None


def _not_decodable(name: str, encoding: str, error: UnicodeError) -> str:
    near = ""
    if isinstance(error, UnicodeDecodeError):
        line = error.object[: error.start].rpartition(b"\n")[2][-30:].decode("ascii", "ignore")
        near = f" (byte 0x{error.object[error.start]:02X}, after {line!r})"
    return (
        f"{name} is not {encoding.upper()} text{near}. Save it as CSV UTF-8, or name its encoding "
        "with --encoding: cp1252 for Excel's plain CSV, utf-16 for its Unicode text."
    )


def _not_found(path: str) -> str:
    folder, name = os.path.split(path)
    nearby = os.listdir(folder or ".") if os.access(os.path.join(folder, "."), os.R_OK) else []
    return (
        f"There is no file or bundled data set called {quoted(path, 200)}."
        f"{suggestion(name, [*nearby, *BUNDLED])} `exactreg datasets` lists the bundled sets."
    )


def read_bundled(dataset: Dataset) -> Table:
    path = os.path.join(os.path.dirname(__file__), "sets", f"{dataset.name}.csv")
    table = _read_file(path, ReadOptions(), ())
    columns = tuple(replace(c, unit=dataset.units.get(c.heading)) for c in table.columns)
    return replace(table, name=dataset.name, columns=columns, formula=dataset.formula)
