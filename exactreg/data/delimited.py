"""Text tables, with fields separated by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat, takewhile
from typing import NamedTuple

from exactreg.arithmetic.fast import WORTH_LOADING
from exactreg.data.layout import HEAD_ROWS, Row, find_layout
from exactreg.data.options import ReadOptions
from exactreg.data.plain_blocks import STEPS_A_CELL, number_grid
from exactreg.data.rows import Block, CellBlock, NumberGrid, table_from_rows
from exactreg.data.table import BLOCK_ROWS, Table
from exactreg.errors import InputError, quoted

SPACES, WIDE_GAPS = " ", "  "
# In order of preference. A semicolon comes before a comma, which may be a decimal mark.
_SEPARATORS = ("\t", ";", "|", ",", SPACES, WIDE_GAPS)
_BY_NAME = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}
_FENCES = ("```", "~~~")


def read_delimited(
    name: str, lines: Iterator[str], options: ReadOptions, wanted: Sequence[str] = ()
) -> Table:
    head = list(islice(lines, HEAD_ROWS))
    separator = _BY_NAME.get(options.get("separator") or "", options.get("separator"))
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError(f"‹separator› must be one character, tab or space: {quoted(separator)}.")
    if head and (declared := re.fullmatch(r'"?sep=([^"\n])"?\n', head[0], re.IGNORECASE)):
        separator, head[0] = separator or declared[1], "\n"
    if any(line.startswith(_FENCES) for line in head):
        lines = ("\n" if line.startswith(_FENCES) else line for line in chain(head, lines))
        head = list(islice(lines, HEAD_ROWS))

    present = [s for s in _SEPARATORS if s == "\t" or any(s in line for line in head)]
    trials = (
        _try(variant, each, wanted)
        for each in ([separator] if separator else present)
        for variant in _with_and_without_hash(head)
    )
    best = max(trials, key=lambda trial: trial.merit)
    first = _strict_rows(name, best.head, lines, best.separator, 0)
    rest = _blocks(name, lines, best.separator, len(first))
    return table_from_rows(name, first, rest, options, wanted, best.row_names, best.separator)


def _with_and_without_hash(head: list[str]) -> Iterator[list[str]]:
    """NumPy and gnuplot write the header as the last comment: `# x y`."""
    yield head
    last = len(list(takewhile(lambda line: line.startswith("#"), head))) - 1
    if last >= 0:
        yield [*head[:last], head[last].lstrip("# "), *head[last + 1 :]]


class _Trial(NamedTuple):
    merit: tuple[bool, ...]
    head: list[str]
    separator: str
    row_names: bool


def _try(head: list[str], separator: str, wanted: Sequence[str]) -> _Trial:
    """How much like a table the first lines look when they are split at this separator."""
    try:
        rows = list(_split(head, separator, strict=False))
    except csv.Error:
        return _Trial((), head, separator, False)
    layout = find_layout(rows, wanted)
    body = [row for row in rows[layout.first_data :] if any(row)]
    header = None if layout.header is None or not rows else rows[layout.header]
    # R's write.table gives row names no heading. After a comma, that may be a decimal comma.
    row_names = (
        header is not None
        and all(len(row) == len(header) + 1 and row[-1] != "" for row in body)
        and len({row[0] for row in body}) == len(body) > 1
        and (len(header) > 1 or head[-1].startswith('"'))
        and (separator != "," or head[-1].startswith('"'))
    )
    filled = max((j for row in body[-1:] for j, cell in enumerate(row, 1) if cell), default=0)
    fits = header is None or row_names or min(filled, layout.width) <= len(header)
    if separator == ",":  # it would cut `1,5 2,5` into 1, `5 2` and 5
        spaced = (cell for cell in chain(*body) if len(cell.split()) > 1)
        fits &= not any(re.fullmatch(r"\d+\s+-?\d{1,2}|\d+\s\s+-?\d+", cell) for cell in spaced)
    even = separator[0] != " " or all(len(row) == len(header or row) + row_names for row in body)
    merit = (layout.names_found, layout.has_numbers, fits, even, layout.width > 1, bool(header))
    return _Trial(merit, head, separator, row_names)


def _split(lines: Iterable[str], separator: str, strict: bool) -> Iterator[Row]:
    if separator == WIDE_GAPS:
        return (re.split(r"\s{2,}|\t", line.strip()) for line in lines)
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    else:
        padding = re.compile(rf'" +(?={re.escape(separator)}|$)')  # after a closing quote
        lines = (padding.sub('"', line) if '" ' in line else line for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _blocks(name: str, lines: Iterator[str], separator: str, done: int) -> Iterator[Block]:
    ahead = list(islice(lines, 1))  # and then enough of them to tell whether the file is large
    width = "".join(ahead).count(separator) + 1
    ahead += islice(lines, WORTH_LOADING // (STEPS_A_CELL * width))
    cells, lines = len(ahead) * width, chain(ahead, lines)
    while batch := list(islice(lines, BLOCK_ROWS)):
        numbers = separator[0] != " " and number_grid("".join(batch), separator, width, cells)
        if numbers:
            yield NumberGrid(numbers)
        else:
            yield _grid(batch, separator) or _strict_rows(name, batch, lines, separator, done)
        done += len(batch)


def _grid(batch: list[str], separator: str) -> CellBlock | None:
    """Lines with no quotes and equally many separators can be cut up all at once."""
    text = "".join(batch)
    if separator[0] == " " or '"' in text:
        return None
    count, *others = set(map(str.count, batch, repeat(separator)))
    if others:
        return None
    return CellBlock(text.removesuffix("\n").replace("\n", separator).split(separator), count + 1)


def _strict_rows(
    name: str, batch: list[str], later: Iterator[str], separator: str, done: int
) -> list[Row]:
    """A row for each line of the batch. Line breaks inside quotes draw on the later lines.

    An unclosed quote is an error, since it would swallow the rows after it.
    """
    rows: list[Row] = []
    try:
        rows += islice(_split(chain(batch, later), separator, strict=True), len(batch))
    except csv.Error as error:
        raise InputError(
            f"{name}, line {done + len(rows) + 1}: a quotation mark is not closed where its field "
            f"ends, or the field is too long ({error}). "
            'Write a quotation mark inside a field as "".'
        ) from None
    return rows
