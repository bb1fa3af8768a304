"""What the writer meant by a line, where the rest of the sheet settles it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from exactreg.checking.question import Question
from exactreg.working.arithmetics import to_decimal
from exactreg.working.entries import Entry

_OTHER_END = {"lower": "upper", "upper": "lower"}


def as_meant(entry: Entry, sheet: Sequence[Entry], question: Question) -> Entry:
    if question.graph[entry.name].is_count or re.match("level|null", entry.name):
        return replace(entry, written=entry.written.exact)
    if entry.name == "t_crit" and entry.written.value is not None:
        return _critical_t(entry, sheet, question)
    return entry


def _critical_t(entry: Entry, sheet: Sequence[Entry], question: Question) -> Entry:
    """It may be a one-sided test's. It may be negative, unless that swaps an interval's ends."""
    value, alternative = entry.written.value, question.graph.layout.alternative
    assert value is not None
    ends = [own for own in sheet if re.search("lower|upper|margin", own.name)]
    size, name = abs(to_decimal(value)), "t_crit"
    if alternative != "two-sided" and (not ends or _is_nearer(size, "t_side_crit", name, question)):
        name = "t_side_crit"
    lower_tail = alternative == "less" or (question.decimal("t_b1") or 0) < 0
    if value < 0 and lower_tail and not any(_is_swapped(own, question) for own in ends):
        value = -value
    return replace(entry, name=name, written=replace(entry.written, value=value))


def _is_swapped(end: Entry, question: Question) -> bool:
    other = re.sub("lower|upper", lambda word: _OTHER_END[word[0]], end.name)
    value = end.written.value
    return value is not None and _is_nearer(to_decimal(value), other, end.name, question)


def _is_nearer(value: Decimal, this: str, than: str, question: Question) -> bool:
    near, far = (abs(value - (question.decimal(name) or 0)) for name in (this, than))
    return near < far
