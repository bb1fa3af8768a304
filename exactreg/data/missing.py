"""Codes for a missing value: those that the user names, and those that we suspect."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from exactreg.arithmetic.numerals import plain_text, to_fraction
from exactreg.arithmetic.vector import Vector
from exactreg.data.numbers import read_amount
from exactreg.data.options import NO_CODES, words_in
from exactreg.data.table import Table, names_heading
from exactreg.data.variables import Numeric

AMONG_NUMBERS = ("?", "*")  # missing in a column of numbers, and levels in a column of words
FAR = 3  # times the range of the other values
_NINES = re.compile(r"-?99+(\.9+|[678])?|-9(\.9+)?")
_NO_ANSWER = (
    r"(?i)refus|don.?t know|not (known|applicable|asked|stated)|no answer|missing|unknown"
    r"|\b(dk|n/?a)\b"
)
_NEIGHBOURS = re.compile(r"-?9+[6-9]")  # surveys count down from 999 for other kinds of gap


class Codes(NamedTuple):
    """What --missing says about one column."""

    words: frozenset[str]
    guesses: bool  # whether NA is missing among words, and a code of nines is suspected


def codes_for(table: Table, name: str) -> Codes:
    heading, words = table.column(name).heading, set()
    for code in words_in(table.options.get("missing")):
        column, equals, value = code.partition("=") if "=" in code else ("", "", code)
        if equals:
            table.column(column)  # or a mistyped name would pass unnoticed
        if not equals or names_heading(column.strip(), heading):
            words.add(value.strip())
    return Codes(frozenset(words - {NO_CODES}), NO_CODES not in words)


def without_codes(column: Numeric, codes: Codes) -> Numeric:
    """A number is matched by its value, so -999 is also -999.0."""
    amounts = (read_amount(word, "point") or read_amount(word, "comma") for word in codes.words)
    values = column.values
    coded = {amount.value * values.denominator for amount in amounts if amount}
    rows = enumerate(values.numerators if coded else ())
    return column.without({row for row, numerator in rows if numerator in coded})


def refuse_suspected_codes(table: Table, name: str, column: Numeric) -> None:
    """Stop at a value that is labelled as no answer, or at nines far outside the rest."""
    values = column.values
    suspects = _labelled_as_no_answer(column, table.column(name).value_labels)
    cause = "has a label, and looks like a code for a missing value"
    for end in () if suspects else (values.smallest(), values.largest()):
        if _is_nines(end) and _is_far(end, column.present()):
            alike = (own for own in set(values) if _NEIGHBOURS.fullmatch(str(own)))
            suspects += sorted({end, *(own for own in alike if abs(own - end) < 4)}, key=abs)[::-1]
            cause = "is far from the other values, and looks like a code for a missing one"
    if suspects:
        raise table.cell_error(
            values.numerators.index(int(suspects[0] * values.denominator)),
            name,
            f"{cause}. Add ‹missing {' '.join(map(plain_text, suspects))}› to drop such rows, or "
            "‹missing none› if it is a real value.",
        )


def _labelled_as_no_answer(column: Numeric, labels: Mapping[float, str]) -> list[Fraction]:
    """By its words, or by lying apart from the values that have no label."""
    present = set(column.present()) if labels else set()
    labelled = {to_fraction(own, "A label's value"): str(text) for own, text in labels.items()}
    low, high = (end(present - labelled.keys(), default=0) for end in (min, max))
    return [
        value
        for value in sorted(present & labelled.keys())
        if re.search(_NO_ANSWER, labelled[value]) or value < 0 <= low or value > 2 * high - low + 1
    ]


def _is_nines(value: Fraction) -> bool:
    return 9 <= abs(value) < 10**12 and bool(_NINES.fullmatch(plain_text(value)))


def _is_far(code: Fraction, values: Vector) -> bool:
    near = (own for own in islice(values, 200) if own / code > Fraction(1, 2))
    if any(not (_is_nines(own) or _NEIGHBOURS.fullmatch(str(own))) for own in near):
        return False  # with no need to sort them all
    rest = sorted(Fraction(own, values.denominator) for own in set(values.numerators))
    while rest and (_is_nines(rest[0]) or _NEIGHBOURS.fullmatch(str(rest[0]))) and rest[0] < 0:
        rest.pop(0)
    while rest and (_is_nines(rest[-1]) or _NEIGHBOURS.fullmatch(str(rest[-1]))) and code > 0:
        rest.pop()
    if len(rest) < 2 or len(values) < (10 if abs(code) < 10 else 4):
        return False
    if code % 1 and any(own % 1 == code % 1 for own in rest):  # prices end in .99
        return False
    gap = max(code - rest[-1], rest[0] - code)
    is_out_of_range = gap > FAR * (rest[-1] - rest[0]) and abs(code) > 2 * max(-rest[0], rest[-1])
    return is_out_of_range or (code < 0 <= rest[0] and len(values) > 4)
