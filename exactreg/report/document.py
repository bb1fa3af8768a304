"""The neutral document. Every result is described once in these terms, for every format.

A plain `str` is always text: each format escapes it, so nothing a user wrote becomes markup.
A `list` is its items one after another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias


class Numeral(NamedTuple):
    """Digits as printed: `-0.363636`, `3.3e-13`."""

    text: str


class Repeating(NamedTuple):
    head: str
    cycle: str


class Symbol(NamedTuple):
    """A letter with its decorations. `plain` is how a terminal shows it."""

    plain: str
    base: str
    sub: str = ""
    accent: str = ""  # "bar" or "hat"
    sup: str = ""


class Name(NamedTuple):
    """A user's name for something, inside mathematics."""

    text: str


class Over(NamedTuple):
    top: Inline
    bottom: Inline


class Sqrt(NamedTuple):
    inside: Inline


class Raised(NamedTuple):
    base: Inline
    exponent: Inline


class Paren(NamedTuple):
    inside: Inline


class Times(NamedTuple):
    left: Inline
    right: Inline


class Grid(NamedTuple):
    """A matrix."""

    rows: list[list[Inline]]


class Math(NamedTuple):
    """Typeset as mathematics. Text inside is operators and words."""

    inside: Inline


class Phantom(NamedTuple):
    """As wide as this text, but invisible: it lines up decimal points."""

    text: str


Inline: TypeAlias = (
    str | Numeral | Repeating | Symbol | Name | Over | Sqrt | Raised | Paren | Times | Math | Grid
    | Phantom | list["Inline"]
)  # fmt: skip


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


class Table(NamedTuple):
    headings: list[Inline]  # none, for a table that needs no header
    rows: list[list[Inline]]
    align: str  # a letter a column: l for left, r for right, w for left and wrapped


class Verbatim(NamedTuple):
    text: str


Block: TypeAlias = Heading | Paragraph | Bullets | Equation | Table | Verbatim


class Figure(NamedTuple):
    """A plot, for a format that can hold one."""

    description: str
    png: Callable[[], bytes]


class Document(NamedTuple):
    """Its parts are built only when a format asks for them."""

    title: str
    blocks: Iterable[Block]
    data: Callable[[], dict[str, Any]]  # the same result under stable keys, for JSON
    figures: Sequence[Figure] = ()
