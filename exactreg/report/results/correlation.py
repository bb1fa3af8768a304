"""The test of a correlation."""

from collections.abc import Iterator
from typing import Any

from exactreg.arithmetic.numerals import plain_text
from exactreg.model.correlation import Correlation
from exactreg.report import symbols
from exactreg.report.display import Display, percent
from exactreg.report.document import Block, Document, Paragraph
from exactreg.report.notes import closing, closing_data, model_notes, title
from exactreg.report.tables import quantities
from exactreg.report.verdicts import conclusion, hypotheses


def describe(test: Correlation, show: Display) -> Document:
    return Document(title(test.fit.model), _blocks(test, show), lambda: _data(test, show))


def _notes(test: Correlation, show: Display) -> list[str]:
    fisher = (
        "The interval, and the test of any ρ other than 0, use Fisher's z. That is an "
        "approximation, which assumes that the two variables are jointly normal."
    )
    return [*model_notes(test.fit.model, show), fisher]


def _blocks(test: Correlation, show: Display) -> Iterator[Block]:
    inference = test.fit.model.inference
    yield hypotheses("ρ", plain_text(test.null), test.alternative)
    yield quantities(
        show,
        [
            (symbols.R, test.r, "the sample correlation"),
            ("lower", test.lower, f"the two-sided {percent(inference.level)} interval for ρ"),
            ("upper", test.upper, ""),
            ("z", test.z, "")
            if test.null
            else ("t", test.t, f"on {inference.df} df; the same as the slope's t"),
            ("p", test.p, ""),
        ],
    )
    yield Paragraph(conclusion(test.p, inference))
    yield from closing(show, _notes(test, show))


def _data(test: Correlation, show: Display) -> dict[str, Any]:
    statistic = {"z": test.z} if test.null else {"t": test.t, "df": test.fit.df_error}
    keys = ("r", "lower", "upper", "null", "alternative", "p")
    data = {key: getattr(test, key) for key in keys}
    return data | statistic | closing_data(test.fit.model, _notes(test, show))
