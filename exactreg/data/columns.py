"""Deciding what a column holds. Where its cells can be read two ways, we stop and ask."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import compress, islice
from typing import TypeVar

from exactreg import limits
from exactreg.arithmetic.numerals import integer_text, plain_text, terminating
from exactreg.arithmetic.vector import Vector, compact
from exactreg.data.coded_dates import as_dates
from exactreg.data.dates import is_date, read_date
from exactreg.data.layout import is_value
from exactreg.data.missing import AMONG_NUMBERS, codes_for, refuse_suspected_codes, without_codes
from exactreg.data.numbers import Amount, is_number, read_amount
from exactreg.data.plain_blocks import number_grid, read_plain_block
from exactreg.data.table import DataColumn, NumberBlock, Table
from exactreg.data.text import UNCOMPUTED, alphabetical, is_missing, tidy
from exactreg.data.thousands import points_are_in_doubt
from exactreg.data.variables import Categorical, Numeric, Variable
from exactreg.errors import InputError, quoted, shell_word

Reading = TypeVar("Reading")
_INFINITY = r"(?i)[-+−]?(inf|infinity|∞)"
_SPREADSHEET_ERROR = r"#(DIV/0|REF|VALUE|NUM|SPILL|CALC)!|#NAME\?|#{3,}"
_AS_THEY_STAND = "or add ‹mixed_units keep› to take the numbers as they stand."
_PADDING = r"^0+(?=[0-9])|[.,][0-9]*[1-9]0+$"
_WITH_SUFFIX = r"[-−]?[0-9][0-9.,]* ?([^\W\d][^\d]*|°.*)"


def read_variable(table: Table, name: str, as_factor: bool = False) -> Variable:
    """The column as numbers if it holds numbers or dates, and as a factor if it holds words.

    A mixture is an error, unless the formula has asked for a factor.
    """
    column, codes = table.column(name), codes_for(table, name)
    is_plain = column.levels is None and _decimal_marks(table, column) == ["point"]
    plain = _read_plain(column.blocks, len(table)) if is_plain else None
    if plain and len(plain[1]) < len(table):
        variable: Variable = _numeric(*plain, table.unit(name))
    else:
        variable = _Cells(table, name).variable(as_factor)
    if isinstance(variable, Categorical) or variable.is_date:
        return variable
    variable = without_codes(variable, codes)
    if as_factor:
        return _Cells(table, name).numbers_as_labels(variable)
    if codes.guesses and not table.is_written_out:
        refuse_suspected_codes(table, name, variable)
    return as_dates(table, name, variable)


def _decimal_marks(table: Table, column: DataColumn) -> list[str]:
    """The ways to read a plain decimal such as 1.200."""
    if column.is_typed:
        return ["point"]
    if mark := table.options.get("decimal"):
        return [mark]
    return ["point", "comma"] if points_are_in_doubt(table, column) else ["point"]


def _read_plain(
    blocks: Sequence[str | NumberBlock], length: int
) -> tuple[Vector, list[int]] | None:
    parts: list[Vector] = []
    missing: list[int] = []
    rows = 0
    for block in blocks:
        if isinstance(block, str) and (grid := number_grid(block, "\n", 1, length)):
            block = grid[0]
        read = read_plain_block(block) if isinstance(block, str) else (block.values, block.missing)
        if read is None:
            return None
        parts.append(read[0])
        missing += (rows + row for row in read[1])
        rows += len(read[0])
    return Vector.joined(parts), missing


def _numeric(values: Vector, missing: list[int], unit: str | None) -> Numeric:
    return Numeric(values, missing, unit, float_error=_float_error(values))


def _float_error(values: Vector) -> Fraction:
    """The size of the last two digits, for non-integers of 15 digits or more; otherwise 0.

    Nobody measures to 15 digits. Such values were computed in floats, which hold about 16.
    """
    if values.denominator == 1:
        return Fraction(0)
    not_whole = filter(values.denominator.__rmod__, values.numerators)
    sample = Vector([0, *islice(not_whole, 1000)], values.denominator)  # 0, should all be whole
    if sample.digits() < 13:
        return Fraction(0)
    unit = 10 ** values.denominator.bit_length()  # makes a whole number of any decimal that ends
    scaled = (divmod(abs(own) * unit, values.denominator) for own in sample.numerators)
    lengths = (len(integer_text(whole).rstrip("0")) for whole, rest in scaled if not rest)
    if (digits := max(islice(lengths, 100))) != 17:  # no float is written with more
        digits = max([digits, *lengths])
    largest = terminating(values.size())
    if digits < 15 or largest is None:
        return Fraction(0)
    return 100 * Fraction(10) ** (largest.adjusted() + 1 - (16 if digits == 17 else digits))


class _Cells:
    """A column that needs a closer look. Each distinct cell is looked at once."""

    def __init__(self, table: Table, name: str) -> None:
        self.table, self.name = table, name
        self.column = table.column(name)
        self.as_factor = f"factor({name if name.isidentifier() else f'`{name}`'})"
        self.tidied = {raw: tidy(raw) for raw in dict.fromkeys(self.column)}
        self.distinct = self._present(list(dict.fromkeys(self.tidied.values())))

    def _present(self, cells: list[str]) -> list[str]:
        codes = codes_for(self.table, self.name)
        cells = [cell for cell in cells if cell and cell not in codes.words]
        if self.column.levels:
            return cells
        if self.column.levels is None and any(map(is_value, cells[:1000])):
            return [cell for cell in cells if not is_missing(cell) and cell not in AMONG_NUMBERS]
        return [cell for cell in cells if not (codes.guesses and is_missing(cell))]

    def variable(self, as_factor: bool) -> Variable:
        self._refuse_spreadsheet_errors()
        if self.column.levels is not None:
            return self._factor()
        words = [cell for cell in self.distinct if not is_number(cell)]
        unreadable = self._part_dates_or_times()
        if not words and not unreadable:
            return self._numbers()
        if as_factor:
            return self._factor()
        if unreadable:
            raise self._error(
                self.distinct[0],
                f"looks like {unreadable}. Write whole dates as 2024-03-31 and other values as "
                f"decimals, or write {self.as_factor} in the formula if these are categories.",
            )
        if all(map(is_date, self.distinct)):
            return self._dates()
        self._refuse_mixture(words)
        return self._factor()

    def numbers_as_labels(self, numbers: Numeric) -> Variable:
        """As labels, `1.1` and `1.10` may be two levels, and so may `1` and `01`."""
        if self.table.options.get("similar_levels") == "merge":
            return numbers
        cells = map(self.tidied.__getitem__, self.column)
        values = dict(zip(cells, numbers.values.numerators, strict=True))
        gaps = {self.tidied[raw] for raw in map(list(self.column).__getitem__, numbers.missing)}
        self.distinct = [cell for cell in self.distinct if cell not in gaps]
        first_seen: dict[int, str] = {}
        for cell in self.distinct:
            similar = first_seen.setdefault(values[cell], cell)
            if similar != cell and re.findall(_PADDING, similar) != re.findall(_PADDING, cell):
                if self.table.options.get("similar_levels") is None:
                    raise self._too_similar(cell, similar, "zeros")
                return self._factor()
        return numbers

    def _too_similar(self, cell: str, similar: str, difference: str) -> InputError:
        return self._error(
            cell,
            f"differs from {quoted(similar)} (row {self._row(similar)}) only in {difference}. "
            "Correct it, or say whether they are one level with ‹similar_levels merge› or two "
            "with ‹similar_levels keep›.",
        )

    def _part_dates_or_times(self) -> str | None:
        """What every cell looks like, if that is neither a number nor a whole date."""

        def every(pattern: str) -> bool:
            return bool(self.distinct) and all(re.fullmatch(pattern, c) for c in self.distinct)

        if every(r"(-?\d+ days?,? )?\+?\d+:\d\d(:\d\d(\.\d+)?)?( ?[AaPp][Mm])?"):
            return "a time"
        day_and_month = every(r"[0-3]?\d/[0-3]?\d") and any(
            re.search(r"^0\d|/0|/1$", cell) for cell in self.distinct
        )
        day_and_month |= every(r"(?i)\d\d?[- ](jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)")
        if day_and_month or every(r"\d\d?/(19|20)\d\d|(19|20)\d\d/\d{1,4}"):
            return "part of a date rather than a fraction"
        return None

    def _row(self, cell: str) -> int:
        return next(row for row, raw in enumerate(self.column, 1) if self.tidied[raw] == cell)

    def _error(self, cell: str, problem: str) -> InputError:
        return self.table.cell_error(self._row(cell) - 1, self.name, problem)

    def _refuse_spreadsheet_errors(self) -> None:
        if UNCOMPUTED in self.distinct:
            raise InputError(
                f"{self.table.name}, row {self._row(UNCOMPUTED)}, column {quoted(self.name)}: its "
                "formula was never computed. Open and save the workbook in a spreadsheet. To use "
                "what is stored for each formula all the same, add ‹stored_values keep›."
            )
        for cell in filter(re.compile(_SPREADSHEET_ERROR).fullmatch, self.distinct):
            way_out = f"Correct it, or add ‹missing {shell_word(cell)}› to drop such rows."
            raise self._error(cell, f"is a spreadsheet's error. {way_out}")

    def _refuse_mixture(self, words: list[str]) -> None:
        def way_out(cell: str) -> str:
            code = f"{self.name}={cell}" if cell.startswith("-") or "=" in cell else cell
            return (
                f"Correct it. If it is missing, write NA or add ‹missing {shell_word(code)}›. "
                f"If the column holds categories, write {self.as_factor} in the formula."
            )

        if all(re.fullmatch(_INFINITY, word) for word in words):
            raise self._error(words[0], "is infinite. Give a finite number, or NA to drop the row.")
        if any(map(is_date, words[:1000])) and 2 * len(words) >= len(self.distinct):
            stray = next(cell for cell in self.distinct if not is_date(cell))
            raise self._error(stray, f"is not a date, but other cells are. {way_out(stray)}")
        numbers = [cell for cell in self.distinct if is_number(cell)]
        if (
            numbers
            and 4 * sum(self.tidied[raw] in numbers[:99] for raw in self.column) < len(self.table)
            and len(numbers) <= len(words) > 1
        ):
            problem = f"is a number, but most other cells are words. {way_out(numbers[0])}"
            raise self._error(numbers[0], problem)
        if numbers:
            problem = f"is not a number, but other cells are. {way_out(words[0])}"
            raise self._error(words[0], problem)
        suffixes = {match and match[1] for match in map(re.compile(_WITH_SUFFIX).fullmatch, words)}
        if len(suffixes) == 1 and (suffix := suffixes.pop()):
            raise self._error(
                words[0],
                f"is a number with {quoted(suffix)} after it. Move the unit to the heading, or "
                f"write {self.as_factor} in the formula if these are categories.",
            )

    def _readings(
        self, read: Callable[[str, str], Reading | None], ways: list[str], problem: str
    ) -> list[dict[str, Reading]]:
        """The cells' values in each way of reading that suits them all."""
        tries: list[dict[str, Reading]] = []
        for way in ways:
            tries.append({})
            for cell in self.distinct:
                try:
                    value = read(cell, way)
                except InputError as error:
                    raise self._error(cell, str(error).rpartition("' ")[2]) from None
                if value is not None:
                    tries[-1][cell] = value
        best = max(tries, key=len)
        if len(best) < len(self.distinct):
            raise self._error(next(cell for cell in self.distinct if cell not in best), problem)
        return [values for values in tries if len(values) == len(best)]

    def _numbers(self) -> Numeric:
        marks = _decimal_marks(self.table, self.column)
        chosen = "point" if self.column.is_typed else self.table.options.get("decimal")
        amounts, *others = self._readings(
            read_amount,
            [chosen] if chosen else ["point", "comma"],
            f"is not a number with a decimal {chosen}. Correct it, or change ‹decimal›."
            if chosen
            else "has a different decimal mark from other cells. Use one mark in the column.",
        )
        for cell, amount in amounts.items():
            doubtful = ("," in cell or len(marks) > 1) and amount.unit not in ("$", "£")
            if doubtful and others and others[0][cell] != amount:
                raise self._error(
                    cell,
                    f"could be {plain_text(amount.value)} or {plain_text(others[0][cell].value)}. "
                    "Say which with ‹decimal point› (the first) or ‹decimal comma› (the second).",
                )
        values = {cell: amount.value for cell, amount in amounts.items()}
        return _numeric(*self._spread(values), self._unit(amounts) or self.table.unit(self.name))

    def _unit(self, amounts: Mapping[str, Amount]) -> str | None:
        """The % or currency sign on the cells, which must agree."""
        marked = {amount.unit: cell for cell, amount in reversed(list(amounts.items()))}
        bare = marked.pop("", None)
        if self.table.options.get("mixed_units"):
            return next(iter(marked)) if len(marked) == 1 else None
        if len(marked) > 1:
            first, second = sorted(marked.values(), key=self._row)[:2]
            raise self._error(
                second,
                f"is in a different unit from {quoted(first)}. Use one unit, {_AS_THEY_STAND}",
            )
        sizes = [abs(amount.value) for amount in amounts.values() if not amount.unit]
        if "%" in marked and bare and 0 < max(sizes) <= 1:
            raise self._error(
                bare,
                f"could be a share or a percentage, since {quoted(marked['%'])} has a % sign. "
                f"Put the sign on every cell or on none, {_AS_THEY_STAND}",
            )
        return next(iter(marked), None)

    def _dates(self) -> Numeric:
        chosen = self.table.options.get("dates")
        days, *others = self._readings(
            read_date,
            [chosen] if chosen in ("dmy", "mdy") else ["dmy", "mdy"],
            "is not a real date with a four-digit year, in the same order as the other cells. "
            "Write dates as 2024-03-31.",
        )
        for cell, day in days.items():
            if others and others[0][cell] != day:
                raise self._error(
                    cell,
                    "could have the day or the month first. "
                    "Say which with ‹dates dmy› or ‹dates mdy›.",
                )
        return Numeric(*self._spread(days), unit="day", dates="written")

    def _spread(self, values: Mapping[str, Fraction]) -> tuple[Vector, list[int]]:
        """Each row's value, and the rows that have none."""
        distinct = Vector.of(list(values.values()))
        numerator = dict(zip(values, distinct.numerators, strict=True))
        rows = [numerator.get(self.tidied[raw]) for raw in self.column]
        missing = [row for row, value in enumerate(rows) if value is None]
        return Vector(compact([value or 0 for value in rows]), distinct.denominator), missing

    def _factor(self) -> Categorical:
        if not self.column.levels:
            spelling = self._spellings()
            levels = sorted(set(spelling.values()), key=_level_order)
        else:
            spelling = {cell: cell for cell in self.distinct}
            levels = [level for level in dict.fromkeys(self.column.levels) if level in spelling]
        place = {level: code for code, level in enumerate(levels)}
        code = {raw: place.get(spelling.get(cell, ""), -1) for raw, cell in self.tidied.items()}
        return Categorical(tuple(levels), compact(self._filled([code[raw] for raw in self.column])))

    def _filled(self, codes: list[int]) -> list[int]:
        """A table may name each group only in its first row, as merged cells do once exported."""
        choice, named = (
            self.table.options.get("blank_labels"),
            [code for code in codes if code >= 0],
        )
        if choice == "missing" or codes[0] < 0 or len(named) == len(codes):
            return codes
        blanks = [not self.tidied[raw] for raw in self.column]
        if choice == "fill":
            for row in compress(range(len(codes)), blanks):
                codes[row] = codes[row - 1]
        elif 1 < len(set(named)) == len(named) <= sum(blanks):
            raise InputError(
                f"{self.table.name}, row {blanks.index(True) + 1}, column {quoted(self.name)}: "
                "each label stands once, with blanks under it. Add ‹blank_labels fill› if they "
                "belong to the label above, or ‹blank_labels missing› to drop their rows."
            )
        return codes

    def _spellings(self) -> dict[str, str]:
        """The level that each cell stands for. `Drug` and `drug.` may or may not be one."""
        choice = self.table.options.get("similar_levels")
        first_seen: dict[str, str] = {}
        spelling = {}
        for cell in self.distinct:
            similar = first_seen.setdefault(cell.casefold().removesuffix("."), cell)
            if similar != cell and choice is None and len(self.distinct) <= limits.LEVELS:
                raise self._too_similar(cell, similar, "case or a final period")
            spelling[cell] = similar if choice == "merge" else cell
        return spelling


def _level_order(level: str) -> tuple[int, Fraction | int, tuple[str, ...]]:
    """Numbers sort as numbers, and ahead of words."""
    amount = read_amount(level, "point")
    return (0, amount.value, (level,)) if amount else (1, 0, alphabetical(level))
