"""Marking with a key: a few sheets, or a class from its download to its gradebook."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from exactreg.checking.check import mark_each
from exactreg.checking.report import Checked
from exactreg.course.classroom.grades import grades_of
from exactreg.course.classroom.report import ClassResults
from exactreg.course.classroom.responses import responses_in
from exactreg.course.classroom.review import Review
from exactreg.course.classroom.roster import read_roster
from exactreg.course.classroom.submissions import gathered, read_file
from exactreg.course.key_file import Key
from exactreg.course.marking import mark_sheet
from exactreg.errors import InputError
from exactreg.progress import progress
from exactreg.reading.bundles import entries, is_a_bundle


def check_with_key(
    work: Sequence[object],
    key: Key,
    variant: int | None,
    hint: bool,
    encoding: str,
    roster_file: str | None,
    review: Review | None,
) -> Checked:
    """With a review table, the work is a class's, however little of it there is.

    The caller must then look at that table's faults.
    """
    roster = read_roster(roster_file) if roster_file else key.roster
    if (
        roster
        and key.roster
        and not {own.id for own in roster.students} <= {own.id for own in key.roster.students}
    ):
        raise InputError(
            f"{roster_file} has IDs that are not in {key.path}. Give it to `exercise` first, so "
            "that each student has a variant."
        )
    with ExitStack() as open_files:
        every = entries(work, open_files)
        quiz = responses_in(every[0], key) if len(every) == 1 else None
        is_a_class = bool(review or quiz or any(map(is_a_bundle, work)))
        if not (is_a_class or roster):
            mark = partial(mark_sheet, key=key, chosen=variant)
            return Checked(mark_each(every, mark, encoding), hint)
        each = progress(every, "Reading", len(every))
        files = quiz[1] if quiz else [read_file(own, encoding) for own in each]
    roster, table = roster or (quiz[0] if quiz else None), review or review_for(key)
    grades = tuple(grades_of(list(gathered(files)), roster, key, table, variant))
    if review is None:
        table.refuse_faults()
    sheets = tuple(own.work.sheet for own in grades if own.work)
    if not is_a_class:
        if len(every) == 1 and sheets[0].problem:
            raise InputError(sheets[0].problem)
        return Checked(sheets, hint)
    return ClassResults(sheets, hint, key=key, roster=roster, grades=grades, review=table)


def review_for(key: Key, path: str | None = None) -> Review:
    return Review(path or os.path.join(os.path.dirname(key.path), "review.csv"), key.set_id)
