"""Whether the point in 1.200 may separate thousands, as it does in much of Europe."""

import re

from exactreg.data.numbers import proves_mark
from exactreg.data.table import DataColumn, Table

_ONE_GROUP = re.compile(r"[-+−]?[1-9][0-9]{0,2}\.[0-9]{3}")
_NOT_A_GROUP = re.compile(r"\.(?![0-9]{3}(?![0-9]))|(?<![0-9])0?\.|[0-9]{4}")


def points_are_in_doubt(table: Table, column: DataColumn) -> bool:
    """Semicolons suggest it, and so does 950 beside 1.200. A 2.5 in any column settles it."""
    if table.decimal_commas:
        return True
    if not any("." in b if isinstance(b, str) else b.values.denominator > 1 for b in column.blocks):
        return False
    if any(map(_NOT_A_GROUP.search, map(str, column.blocks))):
        return False
    cells = set(map(str.strip, column))
    whole = [int(cell) for cell in cells if cell.isdecimal()]
    grouped = [float(cell.replace("−", "-")) for cell in cells if _ONE_GROUP.fullmatch(cell)]
    is_smaller = bool(whole and grouped) and max(whole) >= 100 and min(whole) > max(grouped)
    if not (is_smaller or table.separator == ";"):
        return False
    return not any(
        proves_mark(str(block), "point") for own in table.columns for block in own.blocks
    )
