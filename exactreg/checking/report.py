"""The verdicts on each sheet, and a summary of a class."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any

from exactreg.analyses.notes import reading_notes
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.undefined import Undefined
from exactreg.checking.findings import NOT_FOUND, Finding, Verdict, mistake_in_words
from exactreg.checking.sheet import MarkedPart, Sheet
from exactreg.document.blocks import (
    Block,
    Bullets,
    Data,
    Document,
    Equation,
    Heading,
    Notes,
    Paragraph,
    TextTable,
)
from exactreg.document.display import INEXACT, Display
from exactreg.document.inline import Inline
from exactreg.document.plain import plain
from exactreg.document.result import Result
from exactreg.document.tables import Cell, Column, table
from exactreg.errors import counted, quoted
from exactreg.models.model import Model
from exactreg.quantities.quantity import when
from exactreg.steps.writer import Writer

MOST_SLIPS = 10
_HIDDEN = Undefined("a hint does not give the answer")


@dataclass(frozen=True, repr=False, eq=False)
class Checked(Result):
    sheets: tuple[Sheet, ...]
    hint: bool = False
    model: Model | None = None
    notes: tuple[str, ...] = ()

    own_output = (
        rb"(\xef\xbb\xbf)?file,(variant,)?(points,out_of,)?lines,credited,"  # the marks
        rb'|\{\s*"sheets": '
        rb"|(# |(?s:(<!DOCTYPE|<!doctype|\\documentclass).*))?Checked \d+ sheet"
    )

    @property
    def errors(self) -> int:
        return sum(sheet.errors for sheet in self.sheets)

    @property
    def problems(self) -> list[str]:
        """Why each sheet that could not be read, and still needs a person, could not."""
        return [sheet.problem for sheet in self.sheets if sheet.problem]

    @property
    def commonest_slips(self) -> list[tuple[str, int]]:
        """Each slip's id, and on how many sheets it was made."""
        made = (
            dict.fromkeys(i for line in sheet.lines for i in line.mistakes) for sheet in self.sheets
        )
        return Counter(slip for sheet in made for slip in sheet).most_common()

    @property
    def status(self) -> int:
        return int(self.errors > 0)

    def describe(self, show: Display) -> Document:
        model = self.model
        against = f" against {model.formula} on {model.frame.source}" if model else ""
        notes = [*self.notes, *(reading_notes(model) if model else [])]
        blocks = chain[Block](
            _blocks(self, show), [Data(lambda: checked_data(self, show)), Notes(notes)]
        )
        return Document(f"Checked {counted(len(self.sheets), 'sheet')}{against}", blocks)


def points_text(points: Fraction | None) -> str:
    return "" if points is None else Rounding(decimals=2, pads=False).text(points)


def _blocks(checked: Checked, show: Display) -> Iterator[Block]:
    for sheet in checked.sheets:
        yield from _sheet(sheet, checked.hint, show)
    if len(checked.sheets) > 1:
        yield Heading("The class")
        yield _class_table(checked)
        yield from slips_table(checked, show)


def slips_table(checked: Checked, show: Display) -> Iterator[Block]:
    """Each with an example that names nobody, and if possible has no other explanation."""
    examples: dict[str, tuple[Sheet, Finding]] = {}
    lines = ((sheet, line) for sheet in checked.sheets for line in sheet.lines if line.slips)
    for sheet, line in sorted(lines, key=lambda own: len(own[1].mistakes)):
        examples = dict.fromkeys(line.mistakes, (sheet, line)) | examples
    items: list[Inline] = []
    for id, count in checked.commonest_slips[:MOST_SLIPS]:
        sheet, line = examples[id]
        said = mistake_in_words([own for own in line.slips if own.slip.id == id][:1])
        where = f"In variant {sheet.variant}, one" if sheet.variant else "One"
        step = None if checked.hint else right_step(line, show)
        right = f", where {_in_one_line(step)}" if step else ""
        written = _as_written(sheet, line).removeprefix(line.part)
        example = f"{where} has {written}{right}."
        items.append(f"On {counted(count, 'sheet')} ({id}): {said} {example}")
    yield from (Heading("The commonest slips"), Bullets(items)) if items else ()


def _in_one_line(step: Equation) -> str:
    chain = "".join(f" {relation} {plain(pieces)}" for relation, pieces in step.lines)
    return f"{plain(step.left)}{chain}"


def _class_table(checked: Checked) -> Block:
    def column(heading: str, of: Callable[[Sheet], Cell]) -> Column:
        return Column(heading, [None if own.problem else of(own) for own in checked.sheets])

    has_points = any(own.variant for own in checked.sheets)
    return table(
        Column("sheet", [own.file for own in checked.sheets]),
        *when(has_points, column("points", _score)),
        column("lines", lambda own: len(own.marked)),
        column("credited", lambda own: own.credited),
        column("errors", lambda own: own.errors),
        column("unread", lambda own: len(own.unread)),
        Column(
            "",
            ["not read" if own.problem else "flagged" * bool(own.flags) for own in checked.sheets],
        ),
    )


def _score(sheet: Sheet) -> str:
    return f"{points_text(sheet.points)} of {points_text(sheet.out_of)}"


def _headline(sheet: Sheet) -> str:
    """It never says "no errors" of lines that were not looked at."""
    listed = {own.line for own in sheet.unread}
    unchecked = sum(n.verdict is Verdict.UNCHECKED and n.line not in listed for n in sheet.lines)
    blanks = sum(line.verdict is Verdict.MISSING for line in sheet.marked)
    is_partial = sheet.unread or unchecked
    none = "no error in what was checked" if is_partial else "no errors"
    counts = [counted(sheet.errors, "error") if sheet.errors else none]
    counts += when(blanks > 0, f"{blanks} left blank")
    counts += when(bool(listed), f"{counted(len(sheet.unread), 'line')} unread")
    counts += when(unchecked > 0, f"{unchecked} unchecked")
    credit = f"{sheet.credited} of {counted(len(sheet.marked), 'line')} credited"
    if sheet.variant is None:
        return f"{sheet.file}: {', '.join(counts)}; {credit}"
    name = f"{sheet.file} (variant {sheet.variant})"
    flagged = f", with {points_text(sheet.to_mark)} more for a person to mark" * bool(sheet.to_mark)
    flagged += "; flagged" * bool(sheet.flags)
    return f"{name}: {', '.join(counts)}; {credit}; {_score(sheet)} points{flagged}"


def _read_as(sheet: Sheet, line: Finding) -> str:
    """Our name for a value, unless the writer used it."""
    name = sheet.spelled(line)
    return "" if line.claim.typed in ("", name.removeprefix(line.part)) else name


def _as_written(sheet: Sheet, line: Finding) -> str:
    typed = line.claim.typed
    typed = f"…{typed[-20:].split(' ', 1)[-1]}" if len(typed) > 20 else typed
    name = line.part + typed if _read_as(sheet, line) else sheet.spelled(line)
    return f"{name} = {line.written.text[:24]}".replace("= <", "< ").replace("= >", "> ")


def remark_on(line: Finding) -> str:
    """The settings that a value was judged under, and what happened to it."""
    under = f"For {line.under}." if line.under and not line.is_setting else ""
    return f"{under} {'' if line.message == 'Right.' else line.message}".strip()


def _sheet(sheet: Sheet, hint: bool, show: Display) -> Iterator[Block]:
    if sheet.problem:
        yield Heading(f"{sheet.file}: not read")
        yield Paragraph(sheet.problem)
        return
    yield Heading(_headline(sheet))
    yield from (Paragraph(f"Flagged: {own.message}") for own in sheet.flags)
    yield from verdicts(sheet, hint, show, list(_other_parts(sheet, hint)))


def verdicts(
    sheet: Sheet, hint: bool, show: Display, more: Sequence[Block] = ()
) -> Iterator[Block]:
    """`more` goes under the table of values."""
    lines = sheet.lines
    true: list[Cell] = [
        None
        if n.is_setting or n.verdict is Verdict.UNCHECKED or n.name == "arithmetic"
        else n.expected
        for n in lines
    ]
    read_as = [_read_as(sheet, line) for line in lines]
    numbers = table(
        Column("line", [line.line for line in lines]),
        Column("written", [_as_written(sheet, line) for line in lines]),
        *when(any(read_as), Column("read as", list(read_as))),
        Column("verdict", [str(line.verdict) for line in lines]),
        *when(not hint, Column("true value", true, exact=False)),
        Column("", list(map(remark_on, lines)), align="w"),
    )
    yield from when(bool(lines), numbers)
    yield from more
    if sheet.notation:
        yield Paragraph(f"On this sheet: {' '.join(sheet.notation)}")
    if sheet.unread:
        yield Paragraph("These lines were not read, or not in full:")
        yield Bullets(
            [f"Line {own.line}, {quoted(own.text, 70)}. {own.suggestion}" for own in sheet.unread]
        )
    steps = [step for line in lines if not hint and (step := right_step(line, show))]
    if steps:
        yield Paragraph(f"The step{'s' * (len(steps) > 1)} should go:")
        yield from steps


def _other_parts(sheet: Sheet, hint: bool) -> Iterator[Block]:
    """An exercise's choices, and the answers in words that carry points."""
    rows: list[list[Inline]] = []
    for own in (own for own in sheet.parts if own.kind != "numbers" and own.out_of):
        said = f"For a person to mark: {own.written or 'nothing is written on this sheet.'}"
        if own.kind == "choice":
            right = f"The right choice is {own.expected}." * (own.written != own.expected)
            chosen = f"Chose {own.written}." if own.written else NOT_FOUND
            said = " ".join(filter(None, [chosen, own.feedback, right * (not hint)]))
        score = f"{points_text(own.points) or '?'} of {points_text(own.out_of)}"
        rows.append([f"{own.question}({own.letter})", score, said])
    if rows:
        yield TextTable(["part", "points", ""], rows, "llw")


def right_step(line: Finding, show: Display) -> Equation | None:
    return Writer(line.graph, show).step(line.step) if line.step and line.graph else None


def _line_data(sheet: Sheet, line: Finding, hint: bool, show: Display) -> dict[str, Any]:
    message = line.message
    if not hint and (step := right_step(line, Display(notation=show.notation))):
        message += f" It should be {_in_one_line(step).replace(INEXACT, '')}."
    return {
        "name": sheet.spelled(line),
        "line": line.line,
        "typed": line.claim.typed,
        "written": line.written.text,
        **({} if line.written.value is None else {"value": line.written.value}),
        "settings": line.under,
        "verdict": line.verdict,
        "credited": line.is_credited,
        "counted": line.is_answer and not line.is_setting and line.verdict is not Verdict.UNCHECKED,
        **({"step_line": line.false_line} if line.false_line else {}),
        "mistakes": line.mistakes,
        "message": message,
        "expected": _HIDDEN if hint else line.expected,
    }


def _part_data(part: MarkedPart, hint: bool) -> dict[str, Any]:
    return part._asdict() | ({"expected": ""} if hint else {})


def checked_data(checked: Checked, show: Display) -> dict[str, Any]:
    sheets = [
        {
            "file": sheet.file,
            "lines": [_line_data(sheet, line, checked.hint, show) for line in sheet.lines],
            "unread": [own._asdict() for own in sheet.unread],
            "notation": sheet.notation,
            **(
                {"variant": sheet.variant, "points": sheet.points, "out_of": sheet.out_of}
                | {"flags": [own._asdict() for own in sheet.flags]}
                | {"parts": [_part_data(own, checked.hint) for own in sheet.parts]}
                if sheet.variant
                else {"flags": [own._asdict() for own in sheet.flags]}
                if sheet.flags
                else {}
            ),
            **({"student": sheet.student} if sheet.student else {}),
            "credited": sheet.credited,
            "errors": sheet.errors,
            **({"problem": sheet.problem} if sheet.problem else {}),
        }
        for sheet in checked.sheets
    ]
    return {
        "sheets": sheets,
        "commonest_slips": dict(checked.commonest_slips),
    }
