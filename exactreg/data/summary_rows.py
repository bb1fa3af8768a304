"""A total or a mean under the data is no observation. We go by its label, never by its numbers."""

import re
from collections import Counter
from collections.abc import Sequence

from exactreg.data.layout import is_value
from exactreg.data.table import Column
from exactreg.data.text import is_missing, tidy
from exactreg.errors import InputError, quoted

LAST_ROWS = 12  # other statistics and notes may come after it
_LABEL = re.compile(
    r"((grand|overall|column|class|group|sample|weighted|sub)[- ]?)?"
    r"(totals?|sums?|means?|averages?|avg|σ)"
    r"( (of|for) .*| (all|values?|scores?|overall|row)| ?\(.*\))? ?[:.=]?",
    re.IGNORECASE,
)


def refuse_summary_row(name: str, columns: Sequence[Column], length: int) -> None:
    tails = ["\n".join(c.blocks[-2:]).rsplit("\n", LAST_ROWS)[-LAST_ROWS:] for c in columns]
    for number, row in enumerate(zip(*tails, strict=True), length - len(tails[0]) + 1):
        cells = [tidy(cell) for cell in row]
        for j, (column, cell) in enumerate(zip(columns, cells, strict=True)):
            in_table = column.heading or j == 0
            if in_table and _LABEL.fullmatch(cell) and _labels_row(cells, j, column):
                raise InputError(
                    f"{name}, row {number}, column {quoted(column.heading or 'of row names')}: "
                    f"{quoted(cell)} marks a summary of the other rows, not an observation. "
                    "Delete the row, or change its label if it is one."
                )


def _labels_row(cells: list[str], j: int, column: Column) -> bool:
    """Not if an earlier word names the row, nor if this one recurs as the other levels do."""
    if any(not is_missing(cell) and not is_value(cell) for cell in cells[:j]):
        return False
    counts = Counter(map(tidy, column))
    own = counts.pop(cells[j])
    return own == 1 or (len(counts) > 2 and max(counts.values()) == 1) or any(map(is_value, counts))
