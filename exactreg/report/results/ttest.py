"""A pooled or matched t test."""

from collections.abc import Iterator
from typing import Any

from exactreg.arithmetic.numerals import plain_text
from exactreg.model.ttest import TTest, pooled_variance
from exactreg.report.display import Display, percent
from exactreg.report.document import Block, Document, Paragraph
from exactreg.report.estimates import estimate_data
from exactreg.report.notes import closing, closing_data, reading_notes, rows_named, title
from exactreg.report.tables import Cell, by_rows, quantities
from exactreg.report.verdicts import conclusion, hypotheses


def describe(test: TTest, show: Display) -> Document:
    kind = "Matched" if test.is_matched else "Pooled two-sample"
    return Document(title(test.model, f"{kind} t test: "), _blocks(test, show), lambda: _data(test))


def _notes(test: TTest) -> list[str]:
    notes = reading_notes(test.model)
    if test.unpaired:
        notes.append(f"Left out, with no partner: {rows_named(test.unpaired)}.")
    if not test.is_matched:
        notes.append(
            "The test assumes equal variances. Against a null of 0, its t is that of the "
            "regression on the group, and t² is the F of the one-way ANOVA."
        )
    return notes


def _blocks(test: TTest, show: Display) -> Iterator[Block]:
    difference = test.difference
    yield hypotheses(f"mean of ({difference.term})", plain_text(test.null), test.alternative)
    yield by_rows(
        show, ["", "n", "mean", "SD"], [(s.name, s.n, s.mean, s.sd) for s in test.samples]
    )
    rows: list[list[Cell]] = [
        ["difference", difference.estimate, difference.term],
        ["std. error", difference.se, ""],
        [
            "lower",
            difference.lower,
            f"the two-sided {percent(difference.inference.level)} interval",
        ],
        ["upper", difference.upper, ""],
        ["t", test.t, f"on {test.df} df"],
        ["t²", test.t**2, ""],
        ["p", test.p, ""],
    ]
    if not test.is_matched:
        rows.insert(1, ["s²", pooled_variance(*test.samples), "the pooled variance"])
    yield quantities(show, rows)
    yield Paragraph(conclusion(test.p, difference.inference))
    yield from closing(show, _notes(test))


def _data(test: TTest) -> dict[str, Any]:
    samples = [{"name": s.name, "n": s.n, "mean": s.mean, "sd": s.sd} for s in test.samples]
    own = {key: getattr(test, key) for key in ("t", "p", "df", "null")}
    own |= {"samples": samples, "alternative": test.alternative}
    return estimate_data(test.difference) | own | closing_data(test.model, _notes(test))
