"""Finding the table in the first rows of a file: past any title, to the header and its units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from exactreg.data.dates import is_date
from exactreg.data.numbers import is_number
from exactreg.data.table import names_heading
from exactreg.data.text import is_missing, tidy

HEAD_ROWS = 100  # the header is looked for within this many rows

_UNIT_WORD = (
    r"([kcdmµμn]?(m|g|l|s|mol|pa|j|w|v|hz)|in|ft|yd|mi|lbs?|oz|min|h|hr|d|yr|mo|wk|k|n|mmhg|mph"
    r"|°[cf]?|deg ?[cf]?|[%$€£]|usd|eur|gbp|(year|month|week|day|hour|minute|second|unit|count"
    r"|dollar|pound|gram|metre|meter|degree|point)s?|inch|inches|feet|percent)(\^?-?[0-9²³])?"
)
_UNIT = rf"\(.*[^\d.,].*\)|\[.+\]|{_UNIT_WORD}(( per |[/ ·*]){_UNIT_WORD})*"
_RULE = re.compile(r":?(-{2,}|={2,}):?")  # the line under a Markdown or typed header
_BROKEN_NUMBER = re.compile(r"#.*|[-+−]?inf(inity)?", re.IGNORECASE)

Row = Sequence[str]


@dataclass(frozen=True)
class Layout:
    """Where things are, as indexes into the rows of the file."""

    header: int | None
    units: int | None
    first_data: int
    width: int  # the usual number of fields in a data row
    has_numbers: bool
    header_is_words: bool


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def find_layout(rows: Sequence[Row], wanted: Sequence[str] = ()) -> Layout:
    """The layout of rows that are not all blank. `wanted` names columns known to be there."""
    return _Head(rows).layout(wanted)


class _Head:
    def __init__(self, rows: Sequence[Row]) -> None:
        tidied = ([tidy(cell) for cell in row] for row in rows)
        self.rows = {
            index: row
            for index, row in enumerate(tidied)
            if not all(not cell or _RULE.fullmatch(cell) for cell in row)
        } or {0: [""]}
        # Whatever stands above the table, the lower half of these rows is data.
        body = list(self.rows.values())[len(self.rows) // 2 :][-8:]
        self.width = Counter(map(len, body)).most_common(1)[0][0]
        columns = [[row[j] for row in body if j < len(row) and row[j]] for j in range(self.width)]
        self.used = sum(map(bool, columns))
        self.numeric = {j for j, cells in enumerate(columns) if _mostly_values(cells)}

    def layout(self, wanted: Sequence[str]) -> Layout:
        header = self._row_naming(wanted)
        if header is None:
            header = self._likeliest_header()
        units = None
        if header is None:
            first_data = next(i for i in self.rows if self._is_data(i))
        else:
            first_data = self._after(header)
            if first_data in self.rows and self._is_units(first_data):
                units, first_data = first_data, self._after(first_data)
        words = header is None or not any(map(is_number, self.rows[header]))
        return Layout(header, units, first_data, self.width, bool(self.numeric), words)

    def _after(self, index: int) -> int:
        return next((i for i in self.rows if i > index), max(self.rows) + 1)

    def _row_naming(self, wanted: Sequence[str]) -> int | None:
        for index, row in self.rows.items():
            named = all(any(names_heading(name, cell) for cell in row) for name in wanted)
            if wanted and named and self._spans_table(row) and not self._recurs(index):
                return index
        return None

    def _likeliest_header(self) -> int | None:
        """The last row of names above the data, or None if the numbers start at once."""
        start = self._end_of_export_details()
        indexes = [i for i in self.rows if i >= start]
        data = next((i for i in indexes if self._is_data(i)), None)
        above = [i for i in indexes if data is None or i < data]
        headings = [i for i in above if self._is_heading(i)]
        if data is None:
            return (headings or indexes)[0]
        if len(headings) > 1 and self._looks_like_units(headings[-1]):
            headings.pop()
        if headings:
            return headings[-1]
        if data - 1 in above and not self.rows[data - 1][0].startswith("#"):
            return data - 1  # a short header, or one with numbers among its names
        all_values = all(is_value(cell) or is_missing(cell) for cell in self.rows[data])
        return None if all_values or self._recurs(data) else data

    def _end_of_export_details(self) -> int:
        """Lines such as `Rows,30` look like data. A blank line and a header show they are not."""
        start = data_rows = 0
        for index in self.rows:
            if index - 1 not in self.rows and self._is_heading(index):
                leads_to_data = any(self._is_data(i) for i in (index + 1, index + 2))
                if leads_to_data and not self._looks_like_units(index):
                    start = index
            data_rows += self._is_data(index)
            if data_rows > 3:
                break
        return start

    def _in_numeric_columns(self, index: int) -> list[str]:
        cells = enumerate(self.rows.get(index, []))
        return [cell for j, cell in cells if j in self.numeric and not is_missing(cell)]

    def _is_data(self, index: int) -> bool:
        cells = self._in_numeric_columns(index)
        return 2 * sum(map(is_value, cells)) > len(cells)

    def _spans_table(self, row: Row) -> bool:
        """Whether the row is wider than a title. R leaves the heading of its row names empty."""
        return sum(map(bool, row)) + (not row[0]) > self.used // 2

    def _is_heading(self, index: int) -> bool:
        words_only = not any(map(is_value, self._in_numeric_columns(index)))
        return words_only and self._spans_table(self.rows[index]) and not self._is_gap(index)

    def _is_gap(self, index: int) -> bool:
        """Whether this is a data row with its numbers missing or spoilt."""
        cells = self._in_numeric_columns(index)
        spoilt = all(_BROKEN_NUMBER.fullmatch(cell) for cell in cells)
        return (bool(self.numeric) and spoilt) or self._recurs(index)

    def _recurs(self, index: int) -> bool:
        """Whether one of the row's words comes again below it, as a level would."""
        words = [(j, c) for j, c in enumerate(self.rows[index]) if c and j not in self.numeric]
        below = [row for i, row in self.rows.items() if i > index and self._is_data(i)]
        return any(row[j : j + 1] == [word] for j, word in words for row in below)

    def _looks_like_units(self, index: int) -> bool:
        cells = [cell for cell in self._in_numeric_columns(index) if cell != "-"]
        units = [cell for cell in cells if re.fullmatch(_UNIT, cell, re.IGNORECASE)]
        return bool(units) and 2 * len(units) >= len(cells)

    def _is_units(self, index: int) -> bool:
        cells = self._in_numeric_columns(index)
        if any(map(is_value, cells)) or self._is_gap(index):
            return False
        only_there = sum(map(bool, self.rows[index])) == len(cells)
        return self._looks_like_units(index) or (len(cells) > 1 and only_there)


def _mostly_values(cells: list[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return bool(present) and 2 * sum(map(is_value, present)) >= len(present)
