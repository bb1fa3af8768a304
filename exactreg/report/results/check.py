"""The verdicts on each sheet, and a summary of a class."""

from collections.abc import Iterator
from typing import Any

from exactreg.arithmetic.undefined import Undefined
from exactreg.checking.check import Checked, Sheet
from exactreg.checking.findings import Finding
from exactreg.errors import counted
from exactreg.report.display import INEXACT, Display
from exactreg.report.document import Block, Document, Equation, Heading, Paragraph
from exactreg.report.formats.plain import plain
from exactreg.report.notes import closing, reading_notes
from exactreg.report.tables import Cell, Column, by_rows, table
from exactreg.report.working import Writer

_HIDDEN = Undefined("a hint does not give the answer")


def describe(checked: Checked, show: Display) -> Document:
    against = (
        f" against {checked.model.formula} on {checked.model.frame.source}" if checked.model else ""
    )
    title = f"Checked {counted(len(checked.sheets), 'sheet')}{against}"
    return Document(title, _blocks(checked, show), lambda: _data(checked, show))


def _notes(checked: Checked) -> list[str]:
    return [*checked.notes, *(reading_notes(checked.model) if checked.model else [])]


def _blocks(checked: Checked, show: Display) -> Iterator[Block]:
    for sheet in checked.sheets:
        yield from _sheet(sheet, checked.hint, show)
    if len(checked.sheets) > 1:
        yield Heading("The class")
        rows: list[list[Cell]] = [
            [s.file, None, None, None, "not read"]
            if s.problem
            else [s.file, len(s.marked), s.credited, s.errors, ""]
            for s in checked.sheets
        ]
        yield by_rows(show, ["sheet", "lines", "credited", "errors", ""], rows)
        if slips := checked.commonest_slips:
            yield Heading("The commonest slips")
            yield by_rows(show, ["slip", "sheets"], slips)
    yield from closing(show, _notes(checked))


def _sheet(sheet: Sheet, hint: bool, show: Display) -> Iterator[Block]:
    if sheet.problem:
        yield Heading(f"{sheet.file}: not read")
        yield Paragraph(sheet.problem)
        return
    errors = counted(sheet.errors, "error") if sheet.errors else "no errors"
    if blanks := sum(line.verdict == "missing" for line in sheet.marked):
        errors += f", {blanks} left blank"
    variant = f" (variant {sheet.variant})" if sheet.variant else ""
    yield Heading(
        f"{sheet.file}{variant}: {errors}; {sheet.credited} of "
        f"{counted(len(sheet.marked), 'line')} credited"
    )
    lines = sheet.lines
    true: list[Cell] = [
        None if n.is_setting or n.verdict == "unchecked" else n.expected for n in lines
    ]
    yield table(
        show,
        Column("line", [line.entry.line for line in lines]),
        Column("written", [f"{sheet.spelled(n)} = {n.entry.written.text}"[:40] for n in lines]),
        Column("verdict", [line.verdict for line in lines]),
        *[Column("true value", true, exact=False)] * (not hint),
        Column("", ["" if line.message == "Right." else line.message for line in lines], wrap=True),
    )
    steps = [step for line in lines if not hint and (step := _right_step(line, show))]
    if steps:
        yield Paragraph(f"The step{'s' * (len(steps) > 1)} should go:")
        yield from steps


def _right_step(line: Finding, show: Display) -> Equation | None:
    return Writer(line.graph, show).step(line.step) if line.step and line.graph else None


def _line_data(sheet: Sheet, line: Finding, hint: bool, show: Display) -> dict[str, Any]:
    message = line.message
    if not hint and (step := _right_step(line, Display(notation=show.notation))):
        chain = "".join(f" {relation} {plain(pieces)}" for relation, pieces in step.lines)
        message += f" It should be {plain(step.left)}{chain.replace(INEXACT, '')}."
    return {
        "name": sheet.spelled(line),
        "line": line.entry.line,
        "written": line.entry.written.text,
        "verdict": line.verdict,
        "credited": line.is_credited,
        "mistakes": line.mistakes,
        "message": message,
        "expected": _HIDDEN if hint else line.expected,
    }


def _data(checked: Checked, show: Display) -> dict[str, Any]:
    sheets = [
        {
            "file": sheet.file,
            "lines": [_line_data(sheet, line, checked.hint, show) for line in sheet.lines],
            **({"variant": sheet.variant} if sheet.variant else {}),
            "credited": sheet.credited,
            "errors": sheet.errors,
            **({"problem": sheet.problem} if sheet.problem else {}),
        }
        for sheet in checked.sheets
    ]
    return {
        "sheets": sheets,
        "commonest_slips": dict(checked.commonest_slips),
        "notes": _notes(checked),
    }
