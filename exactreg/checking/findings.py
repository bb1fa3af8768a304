"""The verdict on one line, with the sentence that explains it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from exactreg.arithmetic.real import Value
from exactreg.errors import counted, listing
from exactreg.working.entries import Entry
from exactreg.working.graph import Graph
from exactreg.working.quantity import Slip
from exactreg.working.step import Step

ERRORS = ("mistake", "wrong")
CREDITED = ("correct", "rounding", "imprecise", "follows")


class Named(NamedTuple):
    slip: Slip
    where: str | None = None  # the unwritten quantity in which it was made, if not this one


class Cause(NamedTuple):
    """The rounding that moved a result most."""

    name: str
    used: Decimal
    was_written: bool
    was_off: bool  # whether it had itself been moved by rounding before it
    places_needed: int | None


@dataclass(frozen=True)
class Finding:
    entry: Entry
    verdict: str
    expected: Value
    slips: tuple[Named, ...] = ()
    cause: Cause | None = None
    truncated: bool = False
    earlier: tuple[str, ...] = ()  # the wrong numbers that it follows from
    step: Step | None = None  # as it should go
    remark: str = ""
    is_setting: bool = False
    graph: Graph | None = None  # that the step is on
    part: str = ""  # of an exercise with several questions
    is_asked: bool = True  # on an exercise, other lines are working and earn nothing
    forfeit: str = ""  # why an exercise gives it no credit, although it is no error

    @property
    def is_credited(self) -> bool:
        return self.verdict in CREDITED and not self.forfeit

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def mistakes(self) -> tuple[str, ...]:
        """The ids of the slips that it matches."""
        return tuple(dict.fromkeys(named.slip.id for named in self.slips))

    @property
    def message(self) -> str:
        """What happened. It never gives the true value, so it serves as a hint too."""
        sentences = {
            "correct": "Right.",
            "rounding": _rounding(self.cause, self.truncated),
            "imprecise": "Too few digits to tell a right answer from a wrong one. Give at least 2.",
            "follows": f"Right method, on the wrong {listing(self.earlier)} from earlier.",
            "mistake": _mistake(self.slips),
            "wrong": "No standard route or known slip gives this.",
            "unchecked": "",
            "missing": "Not answered.",
        }
        usual = "" if self.is_setting and self.verdict == "correct" else sentences[self.verdict]
        return " ".join(filter(None, [usual, self.remark, self.forfeit]))


def _rounding(cause: Cause | None, truncated: bool) -> str:
    if cause is None:
        what = (
            "The last digit was cut off, not rounded."
            if truncated
            else "It is off by rounding on the way."
        )
        return f"Right method. {what}"
    if cause.name.endswith("crit") and cause.was_off:
        return f"Right method. It is off because {cause.name} is a table's, for a nearby df."
    used = f"{cause.name} = {cause.used.normalize():f}"
    used += "" if cause.was_written else " (not written down)"
    how = "which rounding had already moved" if cause.was_off else "which was rounded"
    needed = f" It needed {counted(cause.places_needed, 'decimal')}." if cause.places_needed else ""
    return f"Right method, but it uses {used}, {how}.{needed}"


def _mistake(slips: Sequence[Named]) -> str:
    parts = dict.fromkeys(
        f"the {named.where} behind it {named.slip.what}" if named.where else f"it {named.slip.what}"
        for named in slips
    )
    text = "; or ".join(parts)
    return f"{text[:1].upper()}{text[1:]}."
