"""The page that a student gets back. It is made from their own work alone."""

from collections.abc import Iterator

from exactreg.checking.findings import NOT_FOUND
from exactreg.checking.report import points_text, verdicts
from exactreg.course.classroom.combining import NEXT_FILE, answered
from exactreg.course.classroom.grades import Grade
from exactreg.course.classroom.review import TOTAL
from exactreg.document.blocks import Block, Document, Heading, Notes, Page, Paragraph, TextTable
from exactreg.document.display import Display
from exactreg.document.inline import Inline
from exactreg.document.layout import page_of
from exactreg.document.plain import printable
from exactreg.record import replace

LONGEST_LINE, MOST_LINES = 300, 400


def feedback_page(grade: Grade, title: str, hint: bool) -> Page:
    """Flags are for the instructor, and some name other students, so none is shown."""
    show = Display()
    whom = f" for {grade.student.name}" if grade.student else ""
    return page_of(Document(f"{title}: feedback{whom}", _blocks(grade, hint, show)), show)


def _blocks(grade: Grade, hint: bool, show: Display) -> Iterator[Block]:
    assert grade.work
    sheet, out_of = grade.work.sheet, points_text(grade.out_of)
    if grade.points is not None:
        yield Paragraph(f"You have {points_text(grade.points)} of {out_of} points.")
    elif sheet.problem:
        yield Paragraph("The program could not read your work, so a person will mark it.")
    else:
        so_far = f"So far you have {points_text(sheet.points)} of {out_of} points."
        yield Paragraph(
            f"{so_far} That is not final, since a person has still to look at your work."
        )
    by_parts = sum(own.points or 0 for own in sheet.parts)
    is_overruled = grade.points not in (None, by_parts)
    if is_overruled and not sheet.problem:
        yield Paragraph("Your instructor set that total. Below is what the program could read.")
    if TOTAL in grade.comments:
        yield Paragraph(f"Your instructor says: {grade.comments[TOTAL]}")
    if sheet.problem:
        return
    hint = hint or not answered(sheet)  # whoever sent the wrong file may yet send the right one
    if is_overruled:  # the program's own points, and what it failed to find, no longer hold
        yield from (Paragraph(f"On {own}: {said}") for own, said in _on_parts(grade))
        sheet = replace(sheet, lines=tuple(own for own in sheet.lines if own.line), unread=())
    else:
        yield from (Heading("Points"), _points(grade, hint))
    yield Heading("Your answers")
    yield from verdicts(sheet, hint, show)
    rows: list[list[Inline]] = [
        [str(number), printable(line)[:LONGEST_LINE]]
        for number, line in enumerate(grade.work.lines, 1)
        if line.strip() and not line.startswith(("# Name:", "# ID:", "# Keep", "# (", NEXT_FILE))
    ]
    yield from (Heading("What you wrote"), TextTable(["line", ""], rows[:MOST_LINES], "rw"))
    yield Notes([])


def _on_parts(grade: Grade) -> list[tuple[str, str]]:
    return [(item, said) for item, said in grade.comments.items() if item != TOTAL]


def _points(grade: Grade, hint: bool) -> TextTable:
    rows: list[list[Inline]] = []
    for part in grade.work.sheet.parts if grade.work else ():
        item, said = f"{part.question}({part.letter})", []
        if part.kind == "choice":
            said += [
                f"You chose {part.written}." if part.written else NOT_FOUND,
                part.feedback,
            ]
            said += [f"The right choice is {part.expected}."] * (
                not hint and part.written != part.expected
            )
        elif part.expected and not hint:
            said.append(f"A model answer: {part.expected}")
        said += [f"Your instructor says: {grade.comments[item]}"] if item in grade.comments else []
        score = f"{points_text(part.points) or '?'} of {points_text(part.out_of)}" * bool(
            part.out_of
        )
        rows += [[item, score, " ".join(filter(None, said))]] * bool(score or said)
    return TextTable(["part", "points", ""], rows, "llw")
