"""From what a question gives to the graph that it is about, and what must be assumed."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from exactreg.arithmetic.interval import INFINITY, Interval
from exactreg.arithmetic.written import Written
from exactreg.errors import InputError, counted, listing
from exactreg.quantities.graph import Graph, graph_of, with_room_for
from exactreg.quantities.quantity import ModelShape, Role, are_against_zero
from exactreg.record import replace
from exactreg.steps.consistency import narrow

DEFAULT_LEVEL = Fraction(95, 100)
A_LINE = ModelShape()
_NUMBERED = re.compile(r"(?:(?:\w+_)?b|r_\w+_x|x0_|Xty_|(?:XtX|C)_\d+_)(\d+)")


class Given(NamedTuple):
    name: str  # ours
    typed: str  # the writer's
    written: Written


@dataclass(frozen=True)
class Givens:
    graph: Graph
    written: dict[str, Written]  # with what is assumed
    assumed: tuple[str, ...]
    notes: tuple[str, ...]

    def intervals(self) -> dict[str, Interval]:
        intervals = {name: written.interval for name, written in self.written.items()}
        if "df_model" not in intervals:  # a reduced model cannot lose more slopes than there are
            least = max(self.graph.shape.slopes, _fewest_slopes(self.written), 1)
            intervals["df_model"] = Interval(Interval.of(least).low, INFINITY)
        return intervals

    def stumbling_block(self, names: Collection[str]) -> str:
        """The quantity for which these conflicting givens leave no value."""
        kept = {n: own for n, own in self.intervals().items() if n in {*names, *self.background}}
        return narrow(self.graph, kept).emptied

    @property
    def background(self) -> set[str]:
        """What holds without having been typed, and so is never to blame for a conflict."""
        return {*self.assumed, *({"df_model"} - self.written.keys())}


def _fewest_slopes(written: dict[str, Written]) -> int:
    lost, reduced = (written[n].value if n in written else None for n in ("df_test", "R2_reduced"))
    return (int(lost) if isinstance(lost, Fraction) else 1) + bool(reduced)


def interpret(
    entries: Sequence[Given], mentioned: Sequence[Given] = (), like: ModelShape = A_LINE
) -> Givens:
    """The givens on their graph. Those that are only `mentioned` must have a place on it too.

    The model is of the same kind as `like`, and has an intercept if that has.
    """
    every = [*entries, *mentioned]
    numbers = (int(match[1]) for own in every if (match := _NUMBERED.fullmatch(own.name)))
    slopes = max([1, *numbers])
    shape = _shape_for(every, ModelShape(slopes, False, like.intercept, kind=like.kind))
    general = graph_of(shape)
    line_only = [e.typed for e in every if e.name not in general and e.name != "alternative"]
    if line_only and slopes > 1:
        raise InputError(
            f"{listing(line_only)} can only be about a line with one predictor, but there are "
            f"{slopes} slopes here. Leave that out."
        )
    as_stated = _on(general, [entry for entry in entries if entry.name in general])
    stated = as_stated.written.get("df_model")
    allowed = narrow(general, as_stated.intervals())
    df_model = stated.interval if stated else allowed.intervals["df_model"]
    if line_only or general.shape.matrices or (stated and df_model.high < slopes and slopes > 1):
        return _with_slopes(entries, shape, slopes, assumed=False)
    if allowed.conflict is None and df_model.low == df_model.high:
        return _with_slopes(entries, shape, 1, assumed=False) if df_model.low == 1 else as_stated
    is_of_groups = "group_size" in as_stated.written and not like.kind  # which are seldom just two
    if stated or is_of_groups or allowed.conflict is not None or slopes not in df_model:
        return as_stated
    typed = narrow(general, {name: own.exact.interval for name, own in as_stated.written.items()})
    implied = typed.intervals["df_model"]
    if typed.conflict is None and implied.low == implied.high != slopes:
        return as_stated
    guess = _with_slopes(entries, shape, slopes, assumed=True)
    return guess if narrow(guess.graph, guess.intervals()).conflict is None else as_stated


def _shape_for(entries: Sequence[Given], shape: ModelShape) -> ModelShape:
    last = {entry.name: entry.written for entry in entries}
    as_a_line = replace(shape, line=shape.may_be_a_line)  # it may prove to be one
    return replace(
        with_room_for(as_a_line, last),
        line=shape.line,
        zero_null=are_against_zero({name: own.value for name, own in last.items()}),
        alternative=last["alternative"].text if "alternative" in last else "two-sided",
    )


def _with_slopes(entries: Sequence[Given], shape: ModelShape, slopes: int, assumed: bool) -> Givens:
    shape = replace(shape, slopes=slopes)
    givens = _on(graph_of(replace(shape, line=shape.may_be_a_line)), entries)
    notes = list(givens.notes)
    if assumed or (slopes == 1 and "df_model" not in givens.written):
        predictors = "one predictor" if slopes == 1 else counted(slopes, "predictor")
        notes.insert(0, f"Taking the model to have {predictors}. Give df_model if it has more.")
    if givens.graph.shape.matrices:
        notes.append("The first row and column of each matrix are taken to be the intercept's.")
    if (stated := givens.written.get("df_model")) is None:
        written = givens.written | {"df_model": Written.exactly(Fraction(slopes))}
        return Givens(givens.graph, written, (*givens.assumed, "df_model"), tuple(notes))
    if stated.value != slopes:
        raise InputError(
            f"df_model is {stated.text}, but the other givens are about a model with "
            f"{counted(slopes, 'predictor')}. Leave out one or the other."
        )
    return replace(givens, notes=tuple(notes))


def _on(graph: Graph, entries: Sequence[Given]) -> Givens:
    written: dict[str, Written] = {}
    for entry in (entry for entry in entries if entry.name != "alternative"):
        if entry.name not in graph:
            raise InputError(f"{entry.typed} is not a quantity of this model. Leave it out.")
        quantity = graph[entry.name]
        own = entry.written.exact if quantity.is_count or quantity.is_setting else entry.written
        first = written.setdefault(entry.name, own)
        if not first.interval.meets(own.interval):
            raise InputError(
                f"{entry.name} is given as both {first.text} and {own.text}. Keep one."
            )
        written[entry.name] = min(first, own, key=lambda each: each.interval.width)
    defaults = dict(_defaults(graph, written))
    return Givens(graph, written | defaults, tuple(defaults), ())


def _defaults(graph: Graph, written: dict[str, Written]) -> Iterator[tuple[str, Written]]:
    for j in graph.shape.coefficients:
        if f"null_b{j}" not in written:
            yield f"null_b{j}", Written.exactly(Fraction(0))
    if "exposure" in graph and "exposure" not in written:
        yield "exposure", Written.exactly(Fraction(1))
    roles = {graph[name].role for name in written}
    if "level" not in written and not roles & {Role.CRITICAL, Role.LIMIT, Role.MARGIN}:
        yield "level", Written.exactly(DEFAULT_LEVEL)
