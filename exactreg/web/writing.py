"""An instructor's spec: a preview as it is typed, and then the whole set."""

from typing import Any

from exactreg.course.exercise import Exercises, with_seed
from exactreg.course.generate import draw_set
from exactreg.course.key_file import Key
from exactreg.course.papers import Papers
from exactreg.course.spec import Spec, new_seed, read_spec, starter
from exactreg.data.writing import file_word
from exactreg.errors import counted
from exactreg.files import exists
from exactreg.record import replace
from exactreg.render.exercise_files import FOR_PRACTICE, zipped_set
from exactreg.web.fields import blamed_on
from exactreg.web.markup import download, html_of

SPEC, EARLIER_KEY = "the spec", "key.json"


def new_spec(kind: str | None) -> dict[str, str]:
    """The seed is for a spec that loses its own. As text, it keeps all of its digits."""
    return {"text": starter(kind), "seed": str(new_seed())}


def _spec(seed: str, roster: str | None) -> Spec:
    spec = read_spec(SPEC, {"roster": roster} if roster else {})
    return with_seed(spec, Key(EARLIER_KEY).seed if exists(EARLIER_KEY) else int(seed))


def preview(seed: str, roster: str | None, variant: int) -> dict[str, Any]:
    with blamed_on("spec"):
        spec = _spec(seed, roster)
        variant = min(variant, spec.variants)
        papers = Papers(draw_set(replace(spec, roster=None, variants=variant)))
        sheet = papers.sheet(variant)
        key = papers.key(sheet)
    whom = f" for {counted(len(spec.roster.students), 'student')}" if spec.roster else ""
    return {
        "title": sheet.title,
        "about": f"It has {counted(spec.variants, 'variant')}{whom}, worth {sheet.total} each.",
        "variants": spec.variants,
        "sheet": html_of([*sheet.instructions, *sheet.body(), *sheet.appendix]),
        "key": html_of([*key.body(), *key.appendix]),
    }


def whole_set(seed: str, roster: str | None, formats: list[str]) -> dict[str, Any]:
    """With the set's earlier key among the files, students keep the variants that they have."""
    with blamed_on("spec"):
        spec = _spec(seed, roster)
        earlier = Key(EARLIER_KEY).assignment if exists(EARLIER_KEY) else None
        exercises = Exercises(**vars(draw_set(spec, earlier)))
    with blamed_on("formats"):
        content = zipped_set(exercises, formats)
    notes = exercises.practice.left_out if {*FOR_PRACTICE} & {*formats} else []
    return {"file": download(f"{file_word(spec.title)}.zip", content), "notes": notes}
