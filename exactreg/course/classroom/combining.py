"""One marked sheet from all of a student's files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from exactreg.checking.check import marked_or_refused
from exactreg.checking.findings import Verdict
from exactreg.checking.sheet import Flag, Sheet
from exactreg.course.classroom.submissions import File
from exactreg.course.key_file import Key
from exactreg.course.marking import mark_attempt, mark_sheet
from exactreg.course.overlooked import OVERLOOKED, has_lost_points
from exactreg.errors import InputError, about_file, in_shell, listing
from exactreg.record import replace

NEXT_FILE = "# Question 1 of the next file"  # since each file starts from the first question


class Work(NamedTuple):
    sheet: Sheet
    files: Sequence[File]  # the one that counts is first
    lines: Sequence[str] = ()  # that were marked
    doubts: tuple[str, ...] = ()  # why its score cannot stand without a person


def answered(sheet: Sheet) -> set[str]:
    numbers = {own.part + own.name for own in sheet.marked if own.verdict is not Verdict.MISSING}
    return numbers | {f"{own.question}{own.letter}" for own in sheet.parts if own.written}


def has_gaps(sheet: Sheet) -> bool:
    lacks_a_number = any(own.verdict is Verdict.MISSING for own in sheet.marked)
    return lacks_a_number or any(
        p.kind == "choice" and p.out_of and not p.written for p in sheet.parts
    )


class Marked(NamedTuple):
    file: File
    sheet: Sheet


def combined(files: Sequence[File], key: Key, assigned: int | None, chosen: int | None) -> Work:
    """Files that answer different things are joined. Of two that answer the same, one counts."""
    files = list({own.digest: own for own in sorted(files, key=_age)}.values())[::-1]
    every = [_marked(own, key, assigned, chosen) for own in files]
    stated = {own.sheet.variant for own in every} - {None}
    if assigned is None and chosen is None and len(stated) == 1:
        chosen = stated.pop()  # a page of working need not say it again
        every = [
            _marked(own.file, key, None, chosen) if own.sheet.problem else own for own in every
        ]
    problems = [own.sheet.problem for own in every if own.sheet.problem]
    if len(problems) == len(every):
        problem = " ".join(problems)
        return Work(replace(every[0].sheet, problem=problem), files, doubts=(problem,))

    kept, aside, rivals = _kept_and_set_aside([own for own in every if not own.sheet.problem])
    first, sheet = kept[0]
    in_turn = kept[::-1] if rivals else kept  # of two answers, the later on a sheet counts
    lines = [line for own in in_turn for line in (NEXT_FILE, *own.file.lines)][1:]
    if len(kept) > 1:
        sheet = _marked(first._replace(lines=lines), key, assigned, chosen).sheet

    flags = [*sheet.flags, *(Flag("unread-file", own) for own in problems)]
    if rivals:
        said = f"{first.name} counts, but some parts are answered in {listing(rivals)} too."
        flags.append(Flag("two-submissions", said))
    doubts = [sheet.problem, *(_doubt(Marked(first, sheet), own) for own in aside)]
    if problems and has_lost_points(sheet):
        doubts.append("A file that was not read may earn more points.")
    in_order = [first, *(own for own in files if own.digest != first.digest)]
    sheet = replace(sheet, flags=tuple(flags))
    return Work(sheet, in_order, lines, tuple(dict.fromkeys(filter(None, doubts))))


def _marked(file: File, key: Key, assigned: int | None, chosen: int | None) -> Marked:
    def mark(name: str, lines: list[str]) -> Sheet:
        if file.variants:
            return mark_attempt(name, lines, key, file.variants, file.essays, file.absent)
        return mark_sheet(name, lines, key, chosen, assigned)

    if file.problem:
        return Marked(file, Sheet(file.name, problem=file.problem))
    try:
        return Marked(file, marked_or_refused(mark, file.name, file.lines))
    except InputError as error:
        problem = in_shell(about_file(file.name, error.message))
        return Marked(file, Sheet(file.name, problem=problem))


def _kept_and_set_aside(newest_first: list[Marked]) -> tuple[list[Marked], list[Marked], list[str]]:
    """With the names of those that answer some of the same things as one before them."""
    first, *rest = sorted(
        newest_first, key=lambda m: (not answered(m.sheet), not _is_a_form(m.file))
    )
    kept, aside, rivals, covered = [first], [], [], answered(first.sheet)
    for file, sheet in rest:
        own = answered(sheet)
        rivals += [file.name] * bool(own & covered or file.variants)
        if file.variants or (own and 2 * len(own & covered) >= len(own)):
            aside.append(Marked(file, sheet))
        else:
            replaced = {n.line for n in sheet.lines if n.part + n.name in covered}
            lines = ["# " * (i in replaced) + text for i, text in enumerate(file.lines, 1)]
            kept.append(Marked(file._replace(lines=lines), sheet))
            covered |= own
    return kept, aside, rivals


def _doubt(counted: Marked, aside: Marked) -> str | None:
    """A file is passed over in silence only if it is known to be replaced, or adds nothing."""
    if answered(aside.sheet) - answered(counted.sheet) and not aside.file.variants:
        return f"The missing answers may be in {aside.file.name}."
    if _is_a_form(counted.file) and not _is_a_form(aside.file):  # it may be only the working
        is_a_second_try = aside.file.origin.is_late > counted.file.origin.is_late
        differs = bool(_credited(aside.sheet) - _credited(counted.sheet))
        differs |= is_a_second_try and aside.sheet.points != counted.sheet.points
    elif _age(aside.file) < _age(counted.file):
        return None
    else:
        differs = aside.sheet.points != counted.sheet.points
    is_unclear = aside.sheet.unread or any(own.id == OVERLOOKED for own in aside.sheet.flags)
    if is_unclear and has_lost_points(counted.sheet):
        return f"What was not read in {aside.file.name} may earn more points."
    return "Two submissions earn different points, and either may be the one." * differs or None


def _credited(sheet: Sheet) -> set[str]:
    numbers = {own.part + own.name for own in sheet.marked if own.is_credited}
    return numbers | {
        f"{p.question}{p.letter}" for p in sheet.parts if p.kind == "choice" and p.points
    }


def _age(file: File) -> tuple[bool, int]:
    return file.origin.is_late, file.origin.attachment or 0


def _is_a_form(file: File) -> bool:
    return any(line.replace(" ", "").lower().startswith("variant=") for line in file.lines[:12])
