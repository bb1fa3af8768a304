"""Marking a sheet against a question's givens, or else against itself."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

from exactreg.arithmetic.written import Written
from exactreg.checking.audit import audit
from exactreg.checking.disambiguate import with_one_notation
from exactreg.checking.marker import (
    Marker,
    apart_from_settings,
    first_settings,
    is_setting,
    judged,
    names_in,
)
from exactreg.checking.question import FromGivens, Question
from exactreg.checking.sheet import Sheet
from exactreg.errors import InputError, listing
from exactreg.quantities.graph import graph_of, with_room_for
from exactreg.quantities.quantity import ModelShape
from exactreg.reading.claims import Claim, Setting
from exactreg.reading.givens import GivenLines, read_givens
from exactreg.reading.model_kind import kind_notes
from exactreg.reading.naming.vocabulary import Vocabulary, vocabulary_of
from exactreg.reading.sheet import read_sheet, variables_in
from exactreg.record import replace
from exactreg.steps.givens import Given, interpret
from exactreg.steps.solve import solve_givens

_HAVE_THE_SLOPES_SIGN = ("r", "b1", "Sxy", "t_b1")


class GivensMarker(Marker):
    """With no givens but settings, the sheet is held against itself."""

    def __init__(self, given: GivenLines, kind: str = "") -> None:
        super().__init__()
        self.given, self.kind = given, kind

    def sheet(self, file: str, lines: Sequence[str]) -> Sheet:
        variables = variables_in([*self.given.lines, *lines], self.kind)
        self.notes |= dict.fromkeys(kind_notes(variables.shape.kind, self.kind))
        vocabulary, given = vocabulary_of(variables), read_givens(self.given, variables)
        fixed = [own.name for own in given]
        reading = read_sheet(lines, variables, fixed=fixed)
        claims, findings = apart_from_settings(reading.claims, vocabulary, fixed)
        claims = [_without_rival_a(own, [*claims], given, vocabulary) for own in claims]
        like = variables.shape
        if all(is_setting(own.name, vocabulary) for own in given):
            claims, notations = with_one_notation(claims, reading.notations, None)
            findings += audit(
                [*given, *_as_givens(first_settings(claims), fixed)], claims, variables
            )
        else:
            usable = [own for own in claims if own.meanings]
            questions = partial(self._question, given, usable, like)
            claims, notations = with_one_notation(
                claims, reading.notations, questions(first_settings(claims))
            )
            findings += judged(
                claims, partial(self._question, given, [c for c in claims if c.meanings], like)
            )
        return self._marked(file, lines, reading, findings, notations, variables)

    def _question(
        self,
        given: list[Given],
        claims: Sequence[Claim],
        like: ModelShape,
        settings: Mapping[str, Setting],
    ) -> Question:
        stated = list(_as_givens(settings, [own.name for own in given]))
        given = [*given, *(own for own in stated if _has_room(given, own, like))]
        signs = tuple(
            (own.name, own.written.interval.high <= 0)
            for own in claims
            if own.name in _HAVE_THE_SLOPES_SIGN
        )
        key = tuple((own.name, own.written.text) for own in given), tuple(names_in(claims)), signs
        if key not in self._questions:
            mentioned = _fitting(given, claims, like)
            solved = solve_givens(interpret(given, mentioned, like))
            if solved.conflicts:
                raise InputError(
                    f"The givens conflict: {listing(solved.conflicts[0])} cannot hold together. "
                    "`exactreg solve` shows why."
                )
            if side := next(
                ((name, below) for name, below in signs if name in solved.either), None
            ):
                bound = Written.exactly(Fraction(0)).as_bound("<" if side[1] else ">")
                solved = solve_givens(
                    interpret([*given, Given(side[0], side[0], bound)], mentioned, like)
                )
                self.notes[
                    "The givens leave the slope's sign open, so it is taken from the work."
                ] = None
            self.notes |= dict.fromkeys(solved.givens.notes)
            self._questions[key] = FromGivens(solved)
        return self._questions[key]


def _as_givens(settings: Mapping[str, Setting], but: Collection[str]) -> Iterator[Given]:
    for name, value in settings.items():
        if name not in (*but, "reduced", "null_r") and not (name.startswith("null") and value == 0):
            yield Given(
                name,
                name,
                Written.exactly(value)
                if isinstance(value, Fraction)
                else Written(str(value), None),
            )


def _has_room(given: Sequence[Given], setting: Given, like: ModelShape) -> bool:
    """A number in prose may pass for x0, which a model with three slopes does not have."""
    if not setting.name.startswith(("x0", "null")):
        return True
    try:
        interpret([*given, setting], (), like)
    except InputError:
        return False
    return True


def _fitting(given: Sequence[Given], claims: Sequence[Claim], like: ModelShape) -> list[Given]:
    """The quantities that the sheet names, without any that the givens leave no room for."""
    every = [
        Given(m.name, own.typed, own.written)
        for own in claims
        for m in own.meanings
        if m is own.meanings[0] or m.notation
    ]
    try:
        interpret(given, every, like)
    except InputError:
        shape = interpret(given, (), like).graph.shape
        return [own for own in every if own.name in graph_of(with_room_for(shape, [own.name]))]
    return every


def _without_rival_a(
    claim: Claim, claims: Sequence[Claim], given: Sequence[Given], vocabulary: Vocabulary
) -> Claim:
    """With no data, whether `a` is an intercept or a partial R² goes by the other names."""
    if claim.typed != "a":
        return claim
    others = [*(own.name for own in given), *(own.name for own in claims if own.typed != "a")]
    is_nested = any(vocabulary.group_of(name) == "nested" for name in others)
    return replace(
        claim,
        meanings=tuple(m for m in claim.meanings if (m.name == "a") == is_nested) or claim.meanings,
    )
