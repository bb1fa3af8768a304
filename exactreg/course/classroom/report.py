"""How the class did, and what is left for a person to do."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from statistics import mean, median
from typing import Any

from exactreg.checking.report import Checked, checked_data, points_text, slips_table
from exactreg.checking.sheet import MarkedPart
from exactreg.course.classroom.grades import Grade
from exactreg.course.classroom.review import Review
from exactreg.course.classroom.roster import Roster
from exactreg.course.key_file import Key
from exactreg.document.blocks import (
    Block,
    Bullets,
    Data,
    Document,
    Heading,
    Notes,
    Paragraph,
    TextTable,
)
from exactreg.document.display import Display
from exactreg.document.inline import Inline
from exactreg.errors import counted, listing

BANDS, WIDEST_BAR = 10, 40
_SAID_ABOVE = ("unknown-student", "overlooked")
NAMED = 30  # students who are listed for one reason


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ClassResults(Checked):
    key: Key
    roster: Roster | None
    grades: tuple[Grade, ...]
    review: Review
    written: tuple[str, ...] | None = None  # a sentence on each file
    by_hand: tuple[Grade, ...] = ()  # whose feedback the system cannot take back

    @property
    def problems(self) -> list[str]:
        waiting = (own.work.sheet for own in self.grades if own.work and own.points is None)
        return [sheet.problem for sheet in waiting if sheet.problem]

    def describe(self, show: Display) -> Document:
        title = f"Checked {counted(len(self.sheets), 'sheet')} of {self.key.title or 'the set'}"
        data = Data(lambda: checked_data(self, show) | _data(self))
        blocks = () if show.is_for_scripts else _blocks(self, show)
        return Document(title, chain[Block](blocks, [data, Notes([])]))


def _data(results: ClassResults) -> dict[str, Any]:
    students = [
        {"id": own.student.id, "name": own.name, "points": own.points, "out_of": own.out_of}
        | {"waits_for": own.waits_for, "comments": own.comments}
        for own in results.grades
        if own.student
    ]
    by_hand = [own.student.id if own.student else own.name for own in results.by_hand]
    return {"students": students, "feedback_by_hand": by_hand}


def _who(grade: Grade) -> str:
    return f"{grade.name} ({grade.student.id})" if grade.student else grade.name


def _blocks(results: ClassResults, show: Display) -> Iterator[Block]:
    grades, roster = results.grades, results.roster
    graded = [own.points for own in grades if own.points is not None]
    whole = (
        counted(len(roster.students), "student") if roster else counted(len(grades), "submission")
    )
    yield Paragraph(f"Of {whole}, {len(graded)} {'has' if len(graded) == 1 else 'have'} a grade.")
    if results.written:
        yield Bullets(list(results.written))
    elif results.written is None:
        yield Paragraph("Nothing was written. Ask for a gradebook or for feedback to have them.")
    if unused := results.review.unused:
        yield Paragraph(
            f"What was typed in {counted(len(unused), 'row')} of {results.review.path} is not "
            "used, since that work has changed or was not among the files. It is kept at the end."
        )
    yield from _to_do(results)
    if not roster:
        rows: list[list[Inline]] = [[own.name, points_text(own.points)] for own in grades]
        yield from (Heading("Points"), TextTable(["sheet", "points"], rows, "lr"))
    has_scores = [own for own in grades if own.is_fully_read]
    yield from _spread(graded, has_scores)
    yield from _by_part(results, has_scores)
    yield from slips_table(results, show)


def _to_do(results: ClassResults) -> Iterator[Block]:
    def grouped(title: str, pairs: list[tuple[str, Grade]]) -> Iterator[Block]:
        names = defaultdict(list)
        for reason, grade in pairs:
            names[reason].append(_who(grade))
        items: list[Inline] = [f"{listing(own, NAMED)}: {reason}" for reason, own in names.items()]
        yield from (Heading(title), Bullets(items)) if items else ()

    blank = [(own.waits_for[0], own) for own in results.grades if own.points is None]
    strays = [own for own in blank if results.roster and not own[1].student]
    yield from grouped("Left blank", [own for own in blank if own[1].student or not results.roster])
    yield from grouped("Whose is this? It may be the work of someone above", strays)
    flags = [
        (" ".join(said), own)
        for own in results.grades
        if own.work
        and (said := [f.message for f in own.work.sheet.flags if f.id not in _SAID_ABOVE])
    ]
    yield from grouped("Flags, which prove nothing by themselves", flags)
    if results.by_hand:
        yield Heading("Feedback to attach by hand")
        yield Paragraph(f"{listing(map(_who, results.by_hand), len(results.by_hand))}.")


def _spread(graded: list[Fraction], every: list[Grade]) -> Iterator[Block]:
    """Until most have a grade, the points so far say more."""
    so_far = [own.work.sheet.points or Fraction(0) for own in every if own.work]
    is_final = 2 * len(graded) > len(so_far)
    if not (scores := graded if is_final else so_far) or not every or not every[0].out_of:
        return
    out_of = every[0].out_of
    low, middle, average, high = (points_text(own(scores)) for own in (min, median, mean, max))
    yield Heading("The spread of scores" if is_final else "The spread of the points so far")
    yield Paragraph(
        f"Out of {points_text(out_of)}, the lowest is {low}, the median {middle}, "
        f"the mean {average} and the highest {high}."
    )
    bands = Counter(min(int(BANDS * own / out_of), BANDS - 1) for own in scores)
    scale, step = min(1, WIDEST_BAR / max(bands.values())), 100 // BANDS
    rows: list[list[Inline]] = [
        [f"{step * own}%", str(bands[own]), "#" * round(bands[own] * scale + 0.499)]
        for own in reversed(range(BANDS))
    ]
    yield TextTable(["from", "students", ""], rows, "rrl")


def _by_part(results: ClassResults, grades: list[Grade]) -> Iterator[Block]:
    marked: dict[tuple[int, str], list[MarkedPart]] = defaultdict(list)
    for part in (part for own in grades if own.work for part in own.work.sheet.parts):
        if part.out_of and part.points is not None:
            marked[part.question, part.letter].append(part)
    rows: list[list[Inline]] = []
    for (number, letter), parts in sorted(marked.items()):
        shares = [(own.points or Fraction(0)) / own.out_of for own in parts]
        keyed = results.key.questions(1)[number - 1].parts[ord(letter) - ord("a")]
        about = ", ".join(
            dict.fromkeys(re.sub(r"\[\d+]", "", own.label) for own in keyed.answers.values())
        )
        counts = f"{shares.count(Fraction(1))} of {len(parts)}"
        rows.append(
            [f"{number}({letter})", f"{round(100 * mean(shares))}%", counts, about or parts[0].kind]
        )
    if rows:
        yield Heading("Success by part")
        yield Paragraph(
            f"This counts the {counted(len(grades), 'sheet')} whose marking is in no doubt."
        )
        yield TextTable(["part", "of the points", "all right", "asks for"], rows, "lrrw")
