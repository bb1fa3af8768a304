"""A grade for each student, or the reason why there is none yet."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from exactreg.checking.findings import Verdict
from exactreg.checking.report import points_text
from exactreg.checking.sheet import Flag, Sheet
from exactreg.course.classroom.combining import Work, answered, combined, has_gaps
from exactreg.course.classroom.recognise import Register
from exactreg.course.classroom.responses import QUIZ
from exactreg.course.classroom.review import TOTAL, WHOSE, Review, typed_text
from exactreg.course.classroom.roster import Roster, Student
from exactreg.course.classroom.submissions import Submission
from exactreg.course.key_file import Key
from exactreg.course.overlooked import OVERLOOKED, has_lost_points
from exactreg.errors import listing, quoted
from exactreg.progress import progress
from exactreg.record import replace

NOTHING = "Nothing was handed in."
EXCUSED = "They are excused, and keep their EX."


@dataclass(frozen=True)
class Grade:
    student: Student | None  # none if it is not known whose the work is
    work: Work | None
    points: Fraction | None  # none is a blank in the gradebook
    out_of: Fraction
    waits_for: tuple[str, ...] = ()
    comments: dict[str, str] = field(default_factory=dict)  # a person's, by part or TOTAL
    is_fully_read: bool = False  # whether the points of its parts can be trusted

    @property
    def name(self) -> str:
        return self.student.name if self.student else self.work.sheet.file if self.work else ""


def grades_of(
    submissions: Sequence[Submission],
    roster: Roster | None,
    key: Key,
    review: Review,
    chosen: int | None,
) -> list[Grade]:
    """In the roster's order, and then the work of nobody known."""
    handed_in, strays, in_question = _sorted_out(submissions, roster, review)
    variants = key.assignment.variants if key.assignment and chosen is None else {}
    cases = [(own, handed_in.get(own.id), "") for own in (roster.students if roster else ())]
    every = [*cases, *((None, own, why) for own, why in strays)]
    works = [
        combined(submission.files, key, student and variants.get(student.id), chosen)
        if submission
        else None
        for student, submission, _ in progress(every, "Marking", len(every))
    ]
    students = [own for own, _, _ in every]
    for i, (student, work) in enumerate(zip(students, works, strict=True)):
        if student and work and student.id in in_question and has_lost_points(work.sheet):
            works[i] = work._replace(doubts=(*work.doubts, "Work from nobody known may be theirs."))
    out_of = next((own.sheet.out_of for own in works if own and own.sheet.out_of), None)
    out_of = out_of or sum((p.points for own in key.questions(1) for p in own.parts), Fraction(0))
    column = roster.column_for(key.title) if roster else ""
    return [
        _graded(student, work, why, out_of, review, bool(student and column in student.excused))
        for (student, _, why), work in zip(every, _flagged(students, works), strict=True)
    ]


def _sorted_out(
    submissions: Sequence[Submission], roster: Roster | None, review: Review
) -> tuple[dict[str, Submission], list[tuple[Submission, str]], set[str]]:
    """By student; the strays, each with why; and the IDs of those whose a stray may be."""
    if roster is None:
        return {}, [(own, "") for own in submissions], set()
    register, strays, in_question = Register(roster), [], set[str]()
    handed_in: dict[str, Submission] = defaultdict(Submission)
    guesses = [register.whose(own) for own in submissions]
    claimants = defaultdict(set)  # two of a system's users are never one student
    for submission, (student, _, _) in zip(submissions, guesses, strict=True):
        claimants[student, submission.origin.platform].add(submission.origin.id)
    for submission, (student, why, perhaps) in zip(submissions, guesses, strict=True):
        if student and len(claimants[student, submission.origin.platform]) > 1:
            why = f"It and another's work both seem to be from {student.name}."
            student = None
        if student is None:
            files = "\n".join(own.name for own in submission.files)
            about = WHOSE, submission.origin[:2], submission.files[0].inner, submission.digest
            row = review.row(about, item=WHOSE, written=why, file=files)
            ids = register.typed_as(typed) if (typed := row["belongs_to"]) else set()
            if len(ids) != 1:
                review.faults += [
                    (row, f"{quoted(typed)} is not one student's ID or name.")
                ] * bool(typed)
                row["needs"] = "Type the student's ID under belongs_to."
                strays.append((submission, why))
                in_question |= perhaps
                continue
            student = register.by_id[ids.pop()]
        handed_in[student.id].files += submission.files
    return dict(handed_in), strays, in_question


def _flagged(
    students: Sequence[Student | None], works: Sequence[Work | None]
) -> Iterator[Work | None]:
    """With what only the class as a whole can show."""
    holders = defaultdict(list)
    for i, (student, work) in enumerate(zip(students, works, strict=True)):
        for file in work.files if work and (work.sheet.problem or answered(work.sheet)) else ():
            if file.origin.platform != QUIZ:
                holders[file.digest].append((i, student.name if student else file.name))
    for i, (student, work) in enumerate(zip(students, works, strict=True)):
        if work is None:
            yield None
            continue
        flags = list(work.sheet.flags)
        for file in work.files:
            if same := [name for other, name in holders[file.digest][:6] if other != i]:
                flags.append(
                    Flag("identical-files", f"The same file came from {listing(same, 4)}.")
                )
        if any(own.origin.is_late for own in work.files):
            flags.append(Flag("late", "It was handed in late."))
        sheet = replace(
            work.sheet, flags=tuple(dict.fromkeys(flags)), student=student and student.id
        )
        yield work._replace(sheet=sheet)


def _graded(
    student: Student | None,
    work: Work | None,
    why: str,
    out_of: Fraction,
    review: Review,
    is_excused: bool,
) -> Grade:
    """`why` says why it is not known whose the work is."""
    sheet = work.sheet if work else Sheet("")
    if work and why:
        sheet = replace(sheet, flags=(*sheet.flags, Flag("unknown-student", why)))
        return Grade(None, work._replace(sheet=sheet), None, out_of, (why,))
    who = student.id if student else work and work.files[0].inner
    cells = {"student": student.id, "name": student.name} if student else {}
    cells["file"] = "\n".join(own.name for own in work.files) if work else ""

    parts, rows, waiting = list(sheet.parts), [], []
    for i, part in enumerate(parts):
        if part.points is None or (part.kind != "choice" and part.written):
            item, worth = f"{part.question}({part.letter})", part.out_of * (part.kind == "words")
            words = part.written or _sentences(work)
            shown = {"written": words, "expected": part.expected, "out_of": points_text(worth)}
            rows.append(row := review.row((who, item, words), item=item, **shown, **cells))
            if (typed := review.points(row, worth)) is not None and worth:
                parts[i] = part._replace(points=typed)
            waiting += [row] * (parts[i].points is None)

    so_far, doubts = sum((own.points or Fraction(0) for own in parts), Fraction(0)), _doubts(work)
    seen = [*doubts, *(own.message for own in sheet.flags)]
    seen += (f"Line {own.line} was not read: {own.text}" for own in sheet.unread)
    shown = {"written": "\n".join(dict.fromkeys(seen)), "out_of": points_text(out_of)}
    shown["expected"] = f"marked so far: {points_text(so_far)}" * bool(parts)
    about = who, TOTAL, work and Submission(list(work.files)).digest
    rows.append(whole := review.row(about, item=TOTAL, **shown, **cells))

    total, waits_for = review.points(whole, out_of), []
    if total is None:
        is_odd = any(own.id != "late" for own in sheet.flags) or sheet.unread
        whole["needs"] = "Type the total points." if doubts else "Take a look." * bool(is_odd)
        for row in waiting:
            row["needs"] = "Type the points."
        items = listing(own["item"] for own in waiting)
        waits_for = [*doubts, *[f"The words in {items} need points."] * bool(items)]
        if is_excused and not work:
            whole["needs"], waits_for = "", [EXCUSED]
        total = None if waits_for else so_far
    if work and not sheet.problem:
        points = so_far if total is None else total
        work = work._replace(sheet=replace(sheet, parts=tuple(parts), points=points))
    comments = {own["item"]: typed_text(own["comment"]) for own in rows if own["comment"]}
    if earlier := review.comments_on_files(cells["file"].split("\n")):
        comments[TOTAL] = " ".join([*map(typed_text, earlier), comments.get(TOTAL, "")]).strip()
    is_fully_read = not doubts and total in (None, so_far)
    return Grade(student, work, total, out_of, tuple(waits_for), comments, is_fully_read)


def _doubts(work: Work | None) -> list[str]:
    if work is None:
        return [NOTHING]
    sheet, doubts = work.sheet, list(work.doubts)
    if not sheet.problem and not answered(sheet):
        doubts.append("No answer was found in it.")
    elif has_gaps(sheet) and sheet.unread:
        doubts.append("The missing answers may be in lines that were not read.")
    doubts += (own.message for own in sheet.flags if own.id == OVERLOOKED)
    missing = {own.name for own in sheet.marked if own.verdict is Verdict.MISSING}
    if any(own.name in missing and own.line and not own.is_answer for own in sheet.lines):
        doubts.append("A missing answer may stand under another question.")
    return doubts


def _sentences(work: Work | None) -> str:
    """Where a part in words is empty, its answer may be elsewhere."""
    lines = (own.strip() for own in (work.lines if work else ()))
    prose = [own for own in lines if len(own.split()) > 4 and not own.startswith(("#", "words ("))]
    return "\n".join(["Nothing in its blank. Elsewhere:", *prose])[:3000] * bool(prose)
