"""What is read from a printout."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

INTERCEPT = "(Intercept)"
OTHER = "other"  # stands for the name of any result that we have no name for


class Figure(NamedTuple):
    """One printed number."""

    line: int
    name: str
    text: str  # as printed, less footnote letters and stars
    of: str = ""  # a term, or the number of a row of the data
    level: str = ""  # the confidence level of a limit, as a share


@dataclass(frozen=True)
class Printout:
    """The output about one model."""

    program: str
    figures: tuple[Figure, ...]
    lines: frozenset[int]
    unread: tuple[int, ...]  # the lines with a result that is not among the figures
    terms: tuple[str, ...]  # the rows of its table of coefficients
    response: str = ""
    alternative: str = ""  # "greater" or "less", if its test is one-sided
    reduced: tuple[str, ...] | None = None  # the terms of the model that it is compared with
    unsupported: str = ""  # why its figures are not those of ordinary least squares
    kind: str = ""  # if they are of another kind of model that we can check, its name


@dataclass
class Reading:
    """What one line holds. Figures named OTHER mark it as not wholly read."""

    figures: list[Figure] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    layout: Hashable = None  # a printout gives each figure once in each layout
    model: str = ""  # its number, where one table holds several models


def unread(line: int) -> Reading:
    """The reading of a line whose results we cannot name."""
    return Reading([Figure(line, OTHER, "")])
