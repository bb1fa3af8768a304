"""An instructor's spec: a preview as it is typed, and then the whole set."""

from typing import Any

from exactreg.course.exercise import Exercises, with_seed
from exactreg.course.generate import draw_set
from exactreg.course.key_file import Key
from exactreg.course.papers import Papers
from exactreg.course.spec import new_seed, read_spec, starter
from exactreg.data.writing import file_word
from exactreg.errors import counted
from exactreg.files import exists
from exactreg.render.exercise_files import FOR_PRACTICE, zipped_set
from exactreg.web.fields import blamed_on
from exactreg.web.markup import download, html_of

SPEC, EARLIER_KEY = "the spec", "key.json"


def new_spec(kind: str | None) -> dict[str, str]:
    """The seed is for a spec that loses its own. As text, it keeps all of its digits."""
    return {"text": starter(kind), "seed": str(new_seed())}


def _drawn(seed: str, roster: str | None, most: int | None) -> tuple[Exercises, bool]:
    """With whether the spec lacks a seed. An earlier key keeps its seed and students' variants."""
    spec = read_spec(SPEC, {"roster": roster} if roster else {})
    key = Key(EARLIER_KEY) if exists(EARLIER_KEY) else None
    seeded = with_seed(spec, key.seed if key else int(seed))
    return Exercises(
        **vars(draw_set(seeded, key.assignment if key else None, most))
    ), spec.is_seed_drawn


def preview(seed: str, roster: str | None, variant: int) -> dict[str, Any]:
    with blamed_on("spec"):
        papers = Papers(_drawn(seed, roster, variant)[0])
        spec, sheet = papers.spec, papers.sheet(len(papers.exercises.variants))
        key = papers.key(sheet)
    whom = f" for {counted(len(spec.roster.students), 'student')}" if spec.roster else ""
    return {
        "title": sheet.title,
        "about": f"This is variant {sheet.variant} of {spec.variants}{whom}, worth {sheet.total}.",
        "sheet": html_of([*sheet.instructions, *sheet.body(), *sheet.appendix]),
        "key": html_of([*key.body(), *key.appendix]),
    }


def whole_set(seed: str, roster: str | None, formats: list[str]) -> dict[str, Any]:
    """A spec that had no seed is given the line for it, so that no other set gets the same one."""
    with blamed_on("spec"):
        exercises, lacks_a_seed = _drawn(seed, roster, None)
    with blamed_on("formats"):
        content = zipped_set(exercises, formats)
    notes = exercises.practice.left_out if {*FOR_PRACTICE} & {*formats} else []
    line = f"seed = {exercises.spec.seed}  # Keep it private, and take it out for another set.\n"
    return {
        "file": download(f"{file_word(exercises.spec.title)}.zip", content),
        "notes": notes,
        "seed_line": line * lacks_a_seed,
        "next_seed": str(new_seed()),
    }
