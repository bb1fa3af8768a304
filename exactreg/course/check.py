"""`check`: marking work against data, summaries, an exercise's key, or itself."""

import os
from collections.abc import Sequence
from typing import Annotated, Unpack

from exactreg.checking.check import check_work
from exactreg.checking.report import Checked
from exactreg.command import command
from exactreg.document.result import renderer
from exactreg.errors import InputError
from exactreg.models.options import CodedOptions
from exactreg.models.other_fit import KindOptions
from exactreg.reading.sources import Typed

Path = str | os.PathLike[str] | None


class CheckOptions(CodedOptions, KindOptions, total=False):
    pass


@command
def check(
    *work: object,
    text: str | Sequence[str] = (),
    data: Annotated[object, "the data that the work is about", "DATA"] = None,
    model: Annotated[str | None, "the model, unless the data imply it", "FORMULA"] = None,
    against: Annotated[str | None, "the reduced model of a nested test", "FORMULA"] = None,
    given: Annotated[
        Sequence[object] | object,
        "the question's summaries or settings, or a file of them",
        "NAME=VALUE...",
    ] = (),
    key: Annotated[
        Path,
        "mark each sheet against its own variant of an exercise",
        "key.json",
    ] = None,
    variant: Annotated[int | None, "for sheets that do not say which they answer", "N"] = None,
    roster: Annotated[Path, "the class, if the key was made without it", "FILE"] = None,
    gradebook: Annotated[Path, "write the grades, ready to upload", "FILE.csv"] = None,
    feedback: Annotated[Path, "write a page for each student", "FOLDER|FILE.zip"] = None,
    review: Annotated[
        Path, "the table for a person's points (review.csv, beside the key)", "FILE.csv"
    ] = None,
    hint: Annotated[bool, "say where and what kind of error, but not the answer"] = False,
    **options: Unpack[CheckOptions],
) -> Checked:
    """Check a hand calculation line by line, following the writer's own numbers.

    Work may be text, Markdown, LaTeX, .docx, .html, .ipynb or PDF, and may have printouts in it.
    With no data and no givens, a printout or a table is checked against itself. In Python, give
    what a student has typed as `text`, one sheet or a list, which is never taken for a path.

    $ exactreg check work.txt --data hurricanes
    $ exactreg check work.txt --given n=49 SST=53637.3 SSR=36464.2
    $ exactreg check class/*.txt --data data.csv --model "y ~ x + z" --marks marks.csv
    $ exactreg check work.txt --data beetles --family binomial
    $ exactreg check printout.txt
    $ exactreg check all.zip --key keys/key.json --gradebook grades.csv --feedback feedback.zip

    >>> check("b1 = 0.364", data="hurricanes").sheets[0]["b1"].mistakes
    ('sign-flipped',)
    """
    work += tuple(map(Typed, [text] if isinstance(text, str) else text))
    named = {"roster": roster, "gradebook": gradebook, "feedback": feedback, "review": review}
    paths = {name: os.fspath(own) for name, own in named.items() if own is not None}
    if key is None:
        for name in (*paths, *["variant"] * (variant is not None)):
            raise InputError(f"‹{name}› goes with ‹key›.")
        return check_work(
            *work, data=data, model=model, given=given, against=against, hint=hint, **options
        )
    from exactreg.course.classroom.results import check_with_key, review_for
    from exactreg.course.key_file import Key

    encoding = options.pop("encoding", "utf-8")
    question = {
        "data": data is not None,
        "model": model,
        "against": against,
        "given": given,
        **options,
    }
    if others := [name for name, value in question.items() if value]:
        raise InputError(f"‹key› has the whole question in it, so leave out ‹{others[0]}›.")
    stored = Key(os.fspath(key))
    table = review_for(stored, paths.get("review")) if paths else None
    results = check_with_key(work, stored, variant, hint, encoding, paths.get("roster"), table)
    if table:
        table.refuse_faults()
    if paths.keys() - {"roster"}:
        write_all = renderer("class_files").write_all
        results = write_all(results, paths.get("gradebook"), paths.get("feedback"))
    return results
