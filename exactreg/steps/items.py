"""A worked solution as data: steps, tables and matrices under headings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from exactreg.arithmetic.real import Value
from exactreg.data.options import words_in
from exactreg.errors import require_choice
from exactreg.models.estimate import Inference

if TYPE_CHECKING:
    from exactreg.quantities.graph import Route
    from exactreg.quantities.quantity import Quantity


@dataclass(frozen=True)
class Step:
    """A formula, the numbers put into it, and what comes out."""

    quantity: Quantity
    route: Route
    inputs: dict[str, Value]
    value: Value
    whole: Value | None = None  # for a count: the whole number that the value is taken for


@dataclass(frozen=True)
class Rows:
    """A table with a column for each expression. A long one keeps only its ends."""

    headings: tuple[str, ...]  # as formulas; "running" totals the column before it
    numbers: tuple[int, ...]
    cells: tuple[tuple[Value, ...], ...]
    totals: tuple[Value | None, ...]
    gap_after: int | None  # where rows are left out


@dataclass(frozen=True)
class Matrix:
    name: str
    rows: tuple[tuple[Value, ...], ...]


@dataclass(frozen=True)
class Identity:
    """Algebra: `left = right`, in the graph's own letters."""

    left: str
    right: tuple[tuple[Value, tuple[str, ...]], ...]  # a sum of coefficients times products


@dataclass(frozen=True)
class Decision:
    """What a test or an interval says. `kind` picks the sentence, and `about` is its subject."""

    kind: str
    about: str
    values: dict[str, Value]
    inference: Inference


Item: TypeAlias = str | Step | Rows | Matrix | Identity | Decision


@dataclass(frozen=True)
class Section:
    title: str
    items: tuple[Item, ...]


def names_in_words(words: object) -> list[str]:
    return re.findall(r"[^\s,\[]+(?:\[.*?\])?", ",".join(words_in(words)))


def limited_to(
    names: object, sections: Sequence[Section], terms: Sequence[str]
) -> tuple[Section, ...]:
    """Only the steps for some quantities, if any are named, with the tables that they add up."""
    wanted = [] if isinstance(names, bool) else names_in_words(names)
    if not wanted:
        return tuple(sections)
    found = [item.quantity.name for own in sections for item in own.items if isinstance(item, Step)]
    spelled = {key: name for name in found for key in (name, by_term(name, terms))}
    known = {key.lower(): name for key, name in spelled.items()} | spelled
    for word in wanted:
        if word not in known and word.lower() not in known:
            require_choice("A name in ‹steps›", word, dict.fromkeys(found))
    chosen = {known.get(word) or known[word.lower()] for word in wanted}

    def kept(items: Sequence[Item]) -> tuple[Item, ...]:
        steps = [own for own in items if isinstance(own, Step) and own.quantity.name in chosen]
        tables = [own for own in items if isinstance(own, Rows)]
        return (*tables, *steps) if any(step.route.needs_rows for step in steps) else tuple(steps)

    return tuple(Section(own.title, items) for own in sections if (items := kept(own.items)))


def by_term(name: str, terms: Sequence[str]) -> str:
    """A numbered name as the user's own terms would have it: `se_b2` is `se[age]`."""
    match = re.fullmatch(r"(?:([a-zA-Z_]+|partial_R2)_)?b([1-9]\d*)", name)
    if match is None or int(match[2]) > len(terms):
        return name
    return f"{match[1] or 'b'}[{terms[int(match[2]) - 1]}]"
