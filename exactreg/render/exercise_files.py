"""Writing a set of exercises: a folder for students and a folder of keys, whole or not at all."""

import json
import os
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from exactreg.arithmetic.rounding import Rounding
from exactreg.course.exercise import Exercises
from exactreg.course.form import answer_form
from exactreg.course.identity import NO_ID
from exactreg.course.key_file import EARLIER, KEY_PATH, key_data, stored_heading
from exactreg.course.papers import Papers
from exactreg.data.options import words_in
from exactreg.data.writing import zip_bytes
from exactreg.document.blocks import Figure, Page
from exactreg.document.paper import Paper
from exactreg.errors import InputError, missing_extra, require_choice
from exactreg.files import is_an_input, refuse_handout_folder
from exactreg.progress import progress
from exactreg.render import html, latex, markdown, svg
from exactreg.render.handouts import Handout, deliveries, handouts
from exactreg.render.json import number
from exactreg.render.papers import html as html_paper
from exactreg.render.papers import latex as latex_paper
from exactreg.render.papers import typst
from exactreg.render.quizzes.canvas import canvas_zip
from exactreg.render.quizzes.moodle import moodle_xml

FORMATS = ("markdown", "latex", "html", "pdf", "moodle", "canvas")
FOR_PRACTICE = ("practice", "scorm")  # made only on request, since they need the runtime
PARTS = ("students", "keys")
PDF_UP_TO = 60  # variants or students; for more than a class, PDFs are made only on request
_OURS = re.compile(
    r"(variant-\d+(-q\d+|-plot\d+|-for-.+)?|answers(-q\d+)?|all)\.(md|tex|html|csv|txt|pdf|svg)"
    r"|key\.json|moodle\.xml|canvas\.zip|mail-merge\.csv|canvas-quizzes\.csv|moodle-sheets\.zip"
    r"|practice\.html|scorm\.zip"
)
File = tuple[str, str | bytes]


def check_folder(folder: str, force: bool) -> None:
    refuse_handout_folder(folder)
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InputError(f"{folder} is a file. Name a folder for the exercises.")
    if os.path.isdir(folder) and os.listdir(folder) and not force:
        raise InputError(f"{folder} already holds files. Name another folder, or add ‹force›.")


def _chosen(exercises: Exercises, formats: object) -> list[str]:
    has_typst = find_spec("typst") is not None
    asked = ",".join(words_in(formats)).replace(",", " ").split()
    students = exercises.spec.roster.students if exercises.spec.roster else ()
    makes_pdf = has_typst and (len(students) or len(exercises.variants)) <= PDF_UP_TO
    asked = [name for name in FORMATS if name != "pdf" or makes_pdf] if formats is None else asked
    formats = [{"md": "markdown", "tex": "latex"}.get(name, name) for name in asked]
    formats = [own for name in formats for own in (FORMATS if name == "all" else [name])]
    for name in formats:
        require_choice("‹formats›", name, (*FORMATS, *FOR_PRACTICE))
    if "pdf" in formats and not has_typst:
        raise missing_extra("A PDF", "typst", "pdf")
    return formats


def zipped_set(exercises: Exercises, formats: object) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        names = _write_in(scratch, exercises, _chosen(exercises, formats))
        return zip_bytes((name, Path(scratch, name).read_bytes()) for name in names)


def write_set(exercises: Exercises, folder: str, formats: object, force: bool) -> list[str]:
    """With `force`, an earlier set's files are put aside, and any other files are left alone."""
    formats, target = _chosen(exercises, formats), Path(folder)
    try:
        check_folder(folder, force)
        nearest = next(own for own in (target, *target.absolute().parents) if own.is_dir())
        with tempfile.TemporaryDirectory(prefix=".exactreg-", dir=nearest) as scratch:
            names = _write_in(scratch, exercises, formats)
            _move_in(Path(scratch), target, names)
    except OSError as error:
        raise InputError(
            f"Cannot write in {folder}: {error.strerror}. Choose another place."
        ) from None
    return names


def _move_in(scratch: Path, target: Path, names: list[str]) -> None:
    """Every file is complete by now, and moving within a disk needs no room."""
    present = (*target.glob("students/*"), *target.glob("keys/*"))
    ours = (path for path in present if _OURS.fullmatch(path.name) and path.is_file())
    outgoing = [path for path in ours if not _is_same(path, scratch / path.relative_to(target))]
    if inputs := [path for path in outgoing if path != target / KEY_PATH and is_an_input(path)]:
        raise InputError(f"That would replace the input file {inputs[0]}. Name another folder.")
    aside = _place_for_earlier_set(target)
    for path in outgoing:
        folder = aside / "students" if path.parent.name == "students" else aside
        folder.mkdir(parents=True, exist_ok=True)
        path.replace(folder / path.name)
    for part in PARTS:
        (target / part).mkdir(parents=True, exist_ok=True)
    for name in names:
        (scratch / name).replace(target / name)


def _is_same(old: Path, new: Path) -> bool:
    return new.is_file() and old.read_bytes() == new.read_bytes()


def _place_for_earlier_set(target: Path) -> Path:
    """A new folder, named for its ID."""
    key = target / KEY_PATH
    name = stored_heading(key).get("set", NO_ID)
    places = (key.parent / EARLIER / (f"{name}-{i}" if i > 1 else name) for i in count(1))
    return next(place for place in places if not place.exists())


def _write_in(scratch: str, exercises: Exercises, formats: Sequence[str]) -> list[str]:
    def write(files: Iterable[File]) -> Iterator[str]:
        for name, content in files:
            stored = content.encode(errors="replace") if isinstance(content, str) else content
            Path(scratch, name).write_bytes(stored)
            yield name

    papers = Papers(exercises)
    given = handouts(papers)
    for part in PARTS:
        Path(scratch, part).mkdir()
    press = typst.Press(papers.sheet(1), scratch) if "pdf" in formats else None
    with closing(press) if press else nullcontext():
        names = list(write(_files(papers, given, formats, press)))
        names += press.finish(_for_the_printer(papers, given)) if press else []
    return [*names, *write(deliveries(papers, given, formats, Path(scratch)))]


def _for_the_printer(papers: Papers, given: Sequence[Handout]) -> dict[str, list[str]]:
    sheets = [own for own in given if own.student] or given
    variants = sorted({own.sheet.variant for own in given})
    return {
        "students/all.pdf": [f"students/{own.name}.pdf" for own in sheets],
        "keys/all.pdf": [f"keys/{papers.file_name(own)}.pdf" for own in variants],
    }


def _files(
    papers: Papers, given: Sequence[Handout], formats: Sequence[str], press: typst.Press | None
) -> Iterator[File]:
    if asked := {*FOR_PRACTICE} & {*formats}:
        yield from import_module("exactreg.web.practice_page").files(papers.exercises, asked)
    done: set[int] = set()
    for name, sheet, _ in progress(given, "Writing sheets", len(given)):
        yield (
            f"students/{name}.txt",
            answer_form(sheet, papers.exercises.variants[sheet.variant - 1]),
        )
        made = {f"students/{name}": sheet}
        if sheet.variant not in done:
            done.add(sheet.variant)
            data = (own.file for own in sheet.problems if own.file)
            yield from ((f"students/{file}", content) for file, content in data)
            if {"markdown", "latex", "html", "pdf"} & {*formats}:
                made[f"keys/{name}"] = papers.key(sheet)
        for path, paper in made.items():
            yield from _paper(path, paper, formats)
            if press:
                press.start(f"{path}.pdf", paper)
    yield from _for_the_instructor(papers, formats)


def _paper(name: str, paper: Paper, formats: Sequence[str]) -> Iterator[File]:
    yield from _pages(name, paper.page(), {*formats} & {"markdown", "html" * paper.is_key})
    if "html" in formats and not paper.is_key:
        yield f"{name}.html", html_paper.render(paper)
    if "latex" in formats:
        yield f"{name}.tex", latex_paper.render(paper)


def _for_the_instructor(papers: Papers, formats: Sequence[str]) -> Iterator[File]:
    yield from _pages("keys/answers", papers.all_answers(), formats)
    rounded = partial(number, Rounding(17))
    yield KEY_PATH, json.dumps(key_data(papers.exercises), default=rounded) + "\n"
    if "moodle" in formats:
        yield "keys/moodle.xml", moodle_xml(papers)
    if "canvas" in formats:
        yield "keys/canvas.zip", canvas_zip(papers)


def _pages(name: str, page: Page, formats: Collection[str]) -> Iterator[File]:
    if "markdown" in formats:
        figures = (own for own in page.blocks if isinstance(own, Figure))
        files = {own: f"{Path(name).name}-plot{i}.svg" for i, own in enumerate(figures, 1)}
        yield f"{name}.md", markdown.render(page, files)
        for figure, file in files.items():
            yield f"{name.partition('/')[0]}/{file}", figure.drawn(svg.render)
    if "latex" in formats:
        yield f"{name}.tex", latex.render(page)
    if "html" in formats:
        yield f"{name}.html", html.render(page)
