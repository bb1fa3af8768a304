"""Excel workbooks, through openpyxl."""

import re
import warnings
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from exactreg import limits
from exactreg.data.frames import cell_text
from exactreg.data.layout import HEAD_ROWS, find_layout
from exactreg.data.rows import BLOCK_ROWS, table_from_rows
from exactreg.data.table import ReadOptions, Table
from exactreg.errors import InputError, listing, missing_extra, quoted, require_choice


def read_workbook(path: str, options: ReadOptions, wanted: Sequence[str] = ()) -> Table:
    """The chosen sheet, or else the first with the wanted columns, or with any data."""
    try:
        import openpyxl
    except ImportError:
        raise missing_extra("Reading a workbook", "openpyxl", "excel") from None

    with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            _refuse_if_huge(path, zipfile.ZipFile(file))
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(file, read_only=True)
            sheet, rows = _choose_sheet(book, formulas, options.sheet, wanted)
            rest = (rows[i : i + BLOCK_ROWS] for i in range(HEAD_ROWS, len(rows), BLOCK_ROWS))
            table = table_from_rows(path, rows[:HEAD_ROWS], rest, options, wanted)
        except InputError:
            raise
        except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
            raise InputError(
                f"{path} is not a workbook that can be read ({error}). "
                "Save it again as .xlsx or as CSV."
            ) from None
    others = [quoted(other.title) for other in book.worksheets if other is not sheet]
    if others and options.sheet is None:
        note = f"Read the sheet {quoted(sheet.title)}. --sheet can choose {listing(others)}."
        return replace(table, notes=(note, *table.notes), decimal_commas=False)
    return replace(table, decimal_commas=False)  # a number in a cell has no decimal mark


def _refuse_if_huge(path: str, archive: zipfile.ZipFile) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
        raise InputError(
            f"{path} unpacks to over {limits.WORKBOOK_BYTES // 10**6} MB. Save the sheet as CSV."
        )


def _choose_sheet(
    book: Any, formulas: Any, title: str | None, wanted: Sequence[str]
) -> tuple[Any, list[list[str]]]:
    if title is not None:
        require_choice("--sheet", title, [sheet.title for sheet in book.worksheets])
        return book[title], _rows(book[title], formulas[title])
    first = None
    for sheet in (own for own in book.worksheets if own.sheet_state == "visible"):
        rows = _rows(sheet, formulas[sheet.title])
        if any(map(any, rows)):
            if not wanted or find_layout(rows[:HEAD_ROWS], wanted).names_found:
                return sheet, rows
            first = first or (sheet, rows)
    return first or (book.worksheets[0], [])


def _rows(sheet: Any, written: Any) -> list[list[str]]:
    """The values that the sheet shows. A formula that was never calculated shows a stray word."""
    rows: list[list[str]] = []
    for each in (sheet, written):
        each.reset_dimensions()  # some programs record the wrong size, which would hide rows
    for cells, sources in zip(sheet.iter_rows(), written.iter_rows(), strict=True):
        row = list(map(_text, cells, sources))
        while row and not row[-1]:  # cells that only have a format
            row.pop()
        if row or (rows and rows[-1]):  # one blank row stands for a run of them
            rows.append(row)
    width = max(map(len, rows), default=0)
    if width * len(rows) > limits.WORKBOOK_CELLS:
        raise InputError(
            f"The sheet {quoted(sheet.title)} spans {len(rows)} rows by {width} columns. "
            "Delete any stray cells far from the table, or save it as CSV."
        )
    return [row + [""] * (width - len(row)) for row in rows]


def _text(cell: Any, source: Any) -> str:
    if cell.value is None:
        uncalculated = source.data_type == "f" and cell.data_type == "n"
        return "#UNCALCULATED! Open and save the workbook" if uncalculated else ""
    if cell.data_type == "n" and "%" in cell.number_format:
        scaled = "%" in re.sub(r'"[^"]*"|[\\_].', "", cell.number_format)  # stored as 0.12
        return f"{Decimal(str(cell.value)).scaleb(2 * scaled):f}%"
    return cell_text(cell.value)
