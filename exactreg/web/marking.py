"""Marking a class in the page. The review table is typed into there, and not in a spreadsheet."""

from dataclasses import replace
from typing import Any

from exactreg.course.classroom.report import ClassResults
from exactreg.course.classroom.results import check_with_key
from exactreg.course.classroom.review import Review, Row
from exactreg.course.classroom.roster import read_roster
from exactreg.course.key_file import Key
from exactreg.data.writing import zip_bytes
from exactreg.document.display import Display
from exactreg.render.class_files import BY_HAND, feedback_files, gradebook_of, scaling
from exactreg.web.fields import blamed_on
from exactreg.web.markup import download, html_of

REVIEW = "the review table"


def mark_class(
    key: str, work: list[str], roster: str | None, review: str | None, typed: list[Row], hint: bool
) -> dict[str, Any]:
    """`typed` has the rows that were filled in here, and `review` names a table from before."""
    with blamed_on("key"):
        stored = Key(key)
    with blamed_on("review"):
        table = Review(review or REVIEW, stored.set_id)
        table.take(typed)
    with blamed_on("work", roster=lambda: roster and read_roster(roster)):
        results = check_with_key(work, stored, None, hint, "utf-8", roster, table)
    assert isinstance(results, ClassResults)
    if table.faults:
        faults = [{"field": f"row {row['ref']}", "message": why} for row, why in table.faults]
        return {"rows": table.in_order(), "faults": faults}
    pages, files = list(feedback_files(results)), {}
    if results.roster:
        files["gradebook"] = download("grades.csv", gradebook_of(results, results.roster))
    files["feedback"] = download("feedback.zip", zip_bytes(own[1:] for own in pages))
    files["review"] = download("review.csv", table.content())
    no_roster = "There is no gradebook, since the key has no roster. Add one to have it."
    said = scaling(results, results.roster).strip() if results.roster else no_roster
    by_hand = tuple(grade for grade, name, _ in pages if name.startswith(f"{BY_HAND}/"))
    show = Display()
    document = replace(results, written=(said,) * bool(said), by_hand=by_hand).describe(show)
    return {
        "title": document.title,
        "html": html_of(document.blocks, show),
        "rows": table.in_order(),
        "files": files,
        "faults": [],
    }
