"""A document. Every result is described once in these terms, and every format is made from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from exactreg.document.inline import Inline
from exactreg.document.tables import Values, ValueTable
from exactreg.errors import InputError

if TYPE_CHECKING:
    from exactreg.document.numerals import Rows
    from exactreg.document.plots import Picture


class Heading(NamedTuple):
    text: Inline


class Paragraph(NamedTuple):
    text: Inline


class Bullets(NamedTuple):
    items: list[Inline]


class Equation(NamedTuple):
    """`left = … = …`. Each line is a relation and the pieces between which it may be broken."""

    left: Inline
    lines: list[tuple[str, list[Inline]]]


class TextTable(NamedTuple):
    headings: list[Inline]  # none, for a table that needs no header
    rows: list[list[Inline]] | Rows
    align: str  # a letter a column: l for left, r for right, w for left and wrapped


class Verbatim(NamedTuple):
    text: str


class Figure:
    """A plot among the text. It is worked out once, and drawn once in each format."""

    def __init__(self, plot: Callable[[], Picture]) -> None:
        self.picture = cache(plot)
        self.drawn: Callable[[Callable[[Picture], str]], str] = cache(
            lambda renderer: renderer(self.picture())
        )


class Notes(NamedTuple):
    """The last section. The footnotes that the values call for join it."""

    items: Iterable[str]
    key: str = "notes"


class Data(NamedTuple):
    """What only a script needs, under its JSON keys. It is worked out only for JSON."""

    values: Callable[[], Mapping[str, Any]]


Printed: TypeAlias = Heading | Paragraph | Bullets | Equation | TextTable | Verbatim | Figure
Block: TypeAlias = Printed | ValueTable | Values | Notes | Data


class Document(NamedTuple):
    title: str
    blocks: Iterable[Block]
    plot: Callable[[], Picture] | None = None  # it is worked out only if it is to be drawn

    def picture(self) -> Picture:
        if self.plot is None:
            raise InputError("This result has no plot.")
        with too_large_to_draw():
            return self.plot()


class Page(NamedTuple):
    """A document with its values rounded and laid out, ready for any printed format."""

    title: str
    blocks: Sequence[Printed]
    plot: Callable[[], Picture] | None = None


@contextmanager
def too_large_to_draw() -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise InputError("A value is too large to draw. Rescale the column.") from None
