"""`exercise`: a set of variants, previewed as each one's sheet and then its key."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Literal, TypedDict, Unpack

from exactreg.command import command
from exactreg.course.generate import ExerciseSet, draw_set
from exactreg.course.key_file import KEY_PATH, key_data, stored_assignment, stored_seed
from exactreg.course.papers import Papers
from exactreg.course.practice import Practice, practice_for
from exactreg.course.request import ABOUT_THE_DATA, KIND_FILES, kind_table
from exactreg.course.spec import SHEET_KEYS, Spec, make_spec, read_spec
from exactreg.course.spec_tables import Place
from exactreg.course.stories import built_in_stories
from exactreg.course.vet import VETTED, Vetting, vet_spec
from exactreg.document.blocks import Block, Data, Document, Heading, Paragraph, TextTable
from exactreg.document.display import Display, NotationWords
from exactreg.document.inline import Inline
from exactreg.document.result import Result, renderer
from exactreg.files import is_a_file
from exactreg.record import replace


class ExerciseOptions(TypedDict, total=False):
    """The keys of a spec file, and then those of one question."""

    variants: Annotated[int, "how many different sheets (1, or one for each student)", "N"]
    roster: Annotated[str | os.PathLike[str], "the class, to give each a named sheet", "FILE"]
    seed: Annotated[
        int,
        "the same seed gives the same sheets (an unguessable one, or else the folder's own)",
        "S",
    ]
    difficulty: Annotated[
        Literal["easy", "medium", "hard"], "whole numbers, short decimals, or realistic data"
    ]
    decimals: Annotated[int, "how many students are told to carry (4)", "N"]
    level: Annotated[object, "of tests and intervals", "0.95"]
    title: Annotated[str, "at the top of each sheet", "TEXT"]
    notation: NotationWords
    course: Annotated[str, "for the heading", "TEXT"]
    date: Annotated[str, "for the heading", "TEXT"]
    decimal_comma: Annotated[bool, "write 1,5 for 1.5"]
    question: Sequence[Mapping[str, Any]]
    points: object
    story: Annotated[object, "one of the listed stories (a different one for each variant)", "NAME"]
    n: Annotated[int | str, "the number of rows, or all of your own", "N"]
    slope: Annotated[object, "a slope to meet exactly", "B"]
    r2: Annotated[Sequence[object], "a range for R², as LOW HIGH", "R2..."]
    significant: Annotated[bool | Literal["yes", "no"], "how the test must come out"]
    data: Annotated[str, "your own data, of which each variant gets n rows", "DATA"]
    model: Annotated[str, "the model to fit to those data", "FORMULA"]
    against: Annotated[str, "the reduced model of a nested test", "FORMULA"]


class Exercises(ExerciseSet, Result):
    def write(
        self,
        folder: str | os.PathLike[str],
        *,
        formats: str | Sequence[str] | None = None,
        force: bool = False,
    ) -> list[str]:
        """Write the sheets, keys and quiz files, and list them.

        If no seed was given and the folder has one, the exercises are first drawn again from that.
        Students keep the variants that they have in the folder.
        """
        seed = stored_seed(os.path.join(folder, KEY_PATH)) if self.spec.is_seed_drawn else None
        spec = with_seed(self.spec, seed)
        earlier = stored_assignment(os.path.join(folder, KEY_PATH)) if spec.roster else None
        if spec is not self.spec or earlier not in (None, self.assignment):
            vars(self).update(vars(draw_set(spec, earlier)))
            vars(self).pop("practice", None)
        return list(renderer("exercise_files").write_set(self, os.fspath(folder), formats, force))

    @cached_property
    def practice(self) -> Practice:
        """The questions that a practice page has, and what it leaves out."""
        return practice_for(self)

    def describe(self, show: Display) -> Document:
        blocks = () if show.is_for_scripts else _blocks(self)
        return Document(self.spec.title, chain(blocks, [Data(lambda: key_data(self))]))


class Kinds(Result):
    """The kinds of question, and the stories."""

    def describe(self, show: Display) -> Document:
        kinds: list[list[Inline]] = [
            [name, own["title"], ", ".join(key for key in own["takes"] if key in ABOUT_THE_DATA)]
            for name, own in zip(KIND_FILES, map(kind_table, KIND_FILES), strict=True)
        ]
        stories = built_in_stories()
        blocks: list[Block] = [
            TextTable(["kind", "question", "can be given"], kinds, "llw"),
            Heading("Stories"),
            TextTable([], [[name, story.text] for name, story in stories.items()], "lw"),
            Paragraph(
                "Try `exactreg exercise line`, then add `--variants 30 -o week3`. For a sheet of "
                "your own questions, start from `exactreg exercise --starter week3.toml`."
            ),
            Data(lambda: {"kinds": list(KIND_FILES), "stories": list(stories)}),
        ]
        return Document("Kinds of exercise", blocks)


@command
def exercise(
    kind_or_spec: str | os.PathLike[str] | Mapping[str, Any],
    *,
    vet: Annotated[bool, "draw many variants, and report how the questions behave"] = False,
    **options: Unpack[ExerciseOptions],
) -> Exercises | Vetting:
    """Make exercise sheets, worked answer keys and quiz files, of one kind or as a spec asks.

    A spec is a TOML file, or a mapping of the same shape. The options override its keys.

    $ exactreg exercise line --variants 30 -o week3
    $ exactreg exercise printout --story cars --significant no
    $ exactreg exercise --starter week3.toml
    $ exactreg exercise --starter mine.toml --from printout
    $ exactreg exercise week3.toml --vet
    $ exactreg exercise week3.toml --roster roster.csv -o week3

    >>> list(exercise("line", seed=1).variants[0][0].answers)[4:6]
    ['b1', 'b0']
    """
    if isinstance(n := options.get("n"), str) and n.isdecimal():
        options["n"] = int(n[:9])
    if options.get("significant") in ("yes", "no"):
        options["significant"] = options["significant"] == "yes"
    spec = spec_of(kind_or_spec, dict(options))
    if vet:
        return vet_spec(spec, options.get("variants") or max(spec.variants, VETTED))
    return Exercises(**vars(draw_set(spec)))


def with_seed(spec: Spec, seed: int | None) -> Spec:
    """A rerun keeps the earlier set's seed, unless the spec gives one."""
    if seed is None or not spec.is_seed_drawn:
        return spec
    return replace(spec, seed=seed, is_seed_drawn=False)


def spec_of(source: str | os.PathLike[str] | Mapping[str, Any], options: dict[str, Any]) -> Spec:
    if isinstance(source, Mapping):
        return make_spec({**source, **options}, Place())
    path = os.fspath(source)
    if path.lower().endswith(".toml") or is_a_file(path):
        return read_spec(path, options)
    question = {"kind": path} | {n: own for n, own in options.items() if n not in SHEET_KEYS}
    sheet = {name: own for name, own in options.items() if name in SHEET_KEYS}
    return make_spec(sheet | {"question": [question]}, Place())


def _blocks(exercises: Exercises) -> Iterator[Block]:
    papers = Papers(exercises)
    yield Paragraph(f"Set {exercises.id}, from seed {exercises.spec.seed}.")
    for number in range(1, len(exercises.variants) + 1):
        sheet = papers.sheet(number)
        yield Heading(f"Variant {number}: the sheet")
        yield from (*sheet.instructions, *sheet.body())
        yield Heading(f"Variant {number}: the key")
        key = papers.key(sheet)
        yield from (
            *key._replace(problems=[p._replace(stem=[]) for p in key.problems]).body(),
            *key.appendix,
        )
