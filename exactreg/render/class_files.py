"""A marked class's gradebook, review table and feedback, each as its system takes it back."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from exactreg.checking.report import points_text
from exactreg.course.classroom.feedback import feedback_page
from exactreg.course.classroom.grades import Grade
from exactreg.course.classroom.report import ClassResults
from exactreg.course.classroom.review import TOTAL
from exactreg.course.classroom.roster import CANVAS, MOODLE, Roster, bare
from exactreg.data.writing import OUR_ZIP, csv_bytes, file_word, zip_bytes
from exactreg.document.blocks import Page
from exactreg.errors import InputError, counted
from exactreg.files import check_target, refuse_handout_folder, write_back, write_whole
from exactreg.progress import progress
from exactreg.reading.bundles import FEEDBACK_LIST
from exactreg.render import html, latex, markdown, text, word
from exactreg.render.handouts import moodle_folder

BY_HAND = "attach-by-hand"
_COMMENTS = "feedbackcomments|feedbackalskommentar|feedbackparcommentaires|comentariosderetro.*"


def write_all(results: ClassResults, gradebook: str | None, feedback: str | None) -> ClassResults:
    """Every place is checked before anything is written. The results then say what was."""
    review, said = results.review, []
    if gradebook and results.roster is None:
        made = f"{results.key.path} was made without a roster"
        raise InputError(f"{made}, so ‹gradebook› needs ‹roster›.")
    paths = [os.path.realpath(own) for own in (review.path, gradebook, feedback) if own]
    if len(set(paths)) < len(paths):
        raise InputError("The gradebook, the feedback and the review table need different names.")
    for path in filter(None, (review.path, gradebook)):
        if path.lower().endswith((".xlsx", ".xls", ".ods", ".zip")):
            raise InputError(f"{path} would be written as CSV, so end its name in .csv.")
    if gradebook and results.roster:
        grades = gradebook_of(results, results.roster)
        first = grades.removeprefix(b"\xef\xbb\xbf").splitlines()[0]
        check_target(gradebook, same_headings := rb"(\xef\xbb\xbf)?" + re.escape(first[:2000]))
    if feedback:
        _check_feedback(feedback)
    pages = list(feedback_files(results)) if feedback else []
    write_back(review.path, review.content())
    waiting = sum(own["needs"].startswith("Type") for own in review.rows)
    to_do = (
        f" {counted(waiting, 'row')} to fill in. Then run this again"
        if waiting
        else " no row that waits"
    )
    said.append(f"{review.path} is for your points and comments. It has{to_do}.")
    if gradebook and results.roster:
        write_whole(gradebook, grades, same_headings)
        said.append(f"{gradebook} is the gradebook.{scaling(results, results.roster)}")
    if feedback:
        _write_feedback(feedback, {name: content for _, name, content in pages})
        said.append(f"{feedback} has {counted(len(pages), 'page')} of feedback.")
    by_hand = tuple(grade for grade, name, _ in pages if name.startswith(f"{BY_HAND}/"))
    return replace(results, written=tuple(said), by_hand=by_hand)


def _maximum(roster: Roster) -> Fraction | None:
    """Moodle's worksheet cannot change what its assignment is out of."""
    if roster.grade_column is None:
        return None
    cell = "".join(roster.students[0].cells[roster.grade_column + 1 :][:1]).replace(",", ".")
    return Fraction(cell) if re.fullmatch(r"\d{1,9}(\.\d{1,9})?", cell) else None


def scaling(results: ClassResults, roster: Roster) -> str:
    is_same = (maximum := _maximum(roster)) in (None, results.grades[0].out_of)
    return (
        "" if is_same else f" Its grades are scaled to Moodle's maximum of {points_text(maximum)}."
    )


def gradebook_of(results: ClassResults, roster: Roster) -> bytes:
    out_of = results.grades[0].out_of
    scale = (_maximum(roster) or out_of) / out_of if out_of else 1

    def number(points: Fraction | None) -> str:
        written = points_text(None if points is None else points * scale)
        return written.replace(".", ",") if roster.has_commas else written

    headings, graded = list(roster.headings), [own for own in results.grades if own.student]
    rows = [list(own.student.cells) for own in graded if own.student]
    if roster.grade_column is not None:
        said = [j for j, own in enumerate(headings) if re.fullmatch(_COMMENTS, bare(own))]
        for row, grade in zip(rows, graded, strict=True):
            row[roster.grade_column] = number(grade.points)
            for j in said if TOTAL in grade.comments else ():
                row[j] = f"{row[j]}<p>{html.escaped(grade.comments[TOTAL])}</p>"
        return csv_bytes([headings, *rows])  # Moodle takes only commas
    title = roster.column_for(results.key.title)
    for row, grade in zip(rows, graded, strict=True):  # a blank would take an excuse away
        is_excused = grade.student and title in grade.student.excused
        row.append("EX" if is_excused else number(grade.points))
    if roster.platform == CANVAS:
        rows.insert(0, ["    Points Possible", *[""] * (len(headings) - 1), number(out_of)])
    return csv_bytes([[*headings, title], *rows], roster.separator)


def _notebook(page: Page) -> str:
    cell = {"cell_type": "markdown", "metadata": {}, "source": markdown.render(page)}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})


def _writers() -> dict[str, Callable[[Page], str | bytes]]:
    writers: dict[str, Callable[[Page], str | bytes]] = {
        ".txt": lambda page: text.render(page, needs_title=True),
        **dict.fromkeys((".md", ".rmd", ".qmd"), markdown.render),
        **dict.fromkeys((".html", ".htm"), html.render),
        ".tex": latex.render,
        ".docx": word.render,
        ".ipynb": _notebook,
    }
    if find_spec("typst"):
        writers[".pdf"] = import_module("exactreg.render.papers.typst").page_pdf
    return writers


def feedback_files(results: ClassResults) -> Iterator[tuple[Grade, str, bytes]]:
    """Work that is nobody's yet gets no page, since the page could reach the wrong student."""
    writers, taken = _writers(), set[str]()
    grades = [own for own in results.grades if own.work and (own.student or not results.roster)]
    for grade in progress(grades, "Writing feedback", len(grades)):
        name = _feedback_name(grade, results.roster, writers)
        while name.casefold() in taken:
            name = "+".join(os.path.splitext(name))
        taken.add(name.casefold())
        page = feedback_page(grade, results.key.title or "Exercises", results.hint)
        content = writers[Path(name).suffix.lower()](page)
        yield grade, name, content.encode(errors="replace") if isinstance(content, str) else content


def _feedback_name(grade: Grade, roster: Roster | None, writers: dict[str, Any]) -> str:
    assert grade.work
    student, files = grade.student, grade.work.files
    for file in (own for own in files if own.origin.platform == CANVAS and own.origin.attachment):
        if Path(file.inner).suffix.lower() in writers:
            return file.inner.rpartition("/")[2]
    for file in (own for own in files if own.origin.platform == MOODLE):
        return f"{file.origin.folder}/feedback.html"
    if student and roster and roster.platform == MOODLE:
        return f"{moodle_folder(student)}/feedback.html"
    words = (student.name, student.id) if student else (os.path.splitext(files[0].inner)[0],)
    folder = f"{BY_HAND}/" * any(own.origin.platform == CANVAS for own in files)
    return f"{folder}{'-'.join(map(file_word, words))}.html"


def _is_a_zip(path: str) -> bool:
    return path.lower().endswith(".zip")


def _check_feedback(path: str) -> None:
    if _is_a_zip(path):
        check_target(path, OUR_ZIP)
        return
    refuse_handout_folder(path)
    is_ours = os.path.isfile(os.path.join(path, FEEDBACK_LIST))
    if os.path.exists(path) and not is_ours and (not os.path.isdir(path) or os.listdir(path)):
        raise InputError(
            f"{path} is there already, and is not earlier feedback. Name a new folder."
        )


def _write_feedback(path: str, files: dict[str, bytes]) -> None:
    """In a folder, earlier pages are removed, so that none goes out with an old grade."""
    if _is_a_zip(path):
        return write_whole(path, zip_bytes(files.items()), OUR_ZIP)
    folder, listed = Path(path), Path(path, FEEDBACK_LIST)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = {*listed.read_text("utf-8").split("\n")} if listed.exists() else set()
        present = {own.relative_to(folder).as_posix() for own in folder.rglob("*")}
        for own in map(folder.joinpath, earlier & present - files.keys()):
            own.unlink()
            with suppress(OSError):
                own.parent.rmdir()
        listed.write_text("\n".join(files), "utf-8", "replace")
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            write_whole(str(folder / name), content)
    except OSError as error:
        raise InputError(
            f"Cannot write in {path}: {error.strerror}. Choose another place."
        ) from None
