"""What the page needs to know of some data before there is a model."""

from contextlib import suppress
from itertools import islice
from typing import Any

from exactreg.command import only, options_in
from exactreg.data.columns import read_variable
from exactreg.data.options import ReadOptions
from exactreg.data.sources import load
from exactreg.data.table import Table
from exactreg.data.text import tidy
from exactreg.data.variables import Numeric
from exactreg.errors import InputError, counted
from exactreg.formula.tree import backquoted
from exactreg.web.fields import Typed, blamed_on, options_from

MOST_COLUMNS, FIRST_ROWS = 60, 4  # that are offered, and shown


def table_from(typed: Typed) -> Table:
    options = options_from(only(ReadOptions, typed), options_in(ReadOptions))
    with blamed_on("data"):
        return load(typed["data"], **options)


def columns(typed: Typed) -> dict[str, Any]:
    table = table_from(typed)
    names = table.names[:MOST_COLUMNS]
    first = (map(tidy, islice(own, FIRST_ROWS)) for own in table.columns[:MOST_COLUMNS])
    return {
        "about": f"{counted(len(table), 'row')} and {counted(len(table.columns), 'column')}",
        "names": names,
        "terms": list(map(backquoted, names)),
        "rows": list(zip(*first, strict=True)),
        "formula": table.formula or _first_formula(table, names),
    }


def _first_formula(table: Table, names: list[str]) -> str:
    """One to start from: y, or else the last column of numbers, on the first other such column."""
    numbers = []
    for name in names:
        with suppress(InputError):
            numbers += [name] * isinstance(read_variable(table, name), Numeric)
    by_letter = {name.casefold(): name for name in names}
    y = by_letter.get("y") or [*names, *(n for n in numbers if n.casefold() != "x")][-1]
    others = (own for own in (by_letter.get("x"), *numbers, *names) if own and own != y)
    return f"{backquoted(y)} ~ {next(map(backquoted, others), 1)}"
