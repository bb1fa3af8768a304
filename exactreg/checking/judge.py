"""Judging each line of a sheet against the lines before it.

Explanations are tried from the most exact to the loosest. What a writer would get by carrying
either each figure or the calculator's value is a handful of points. A slip that gives the written
number to the digit is believed before the wide allowance for mixed and unwritten roundings is.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import chain

from exactreg.arithmetic.bounds import context
from exactreg.arithmetic.interval import Interval
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.checking import matching
from exactreg.checking.causes import find_cause
from exactreg.checking.findings import ERRORS, Finding, Named
from exactreg.checking.habits import CALCULATOR_ONLY, FIGURES_ONLY, Habit
from exactreg.checking.matching import hits, target
from exactreg.checking.meant import as_meant
from exactreg.checking.question import Question
from exactreg.checking.reckoning import Attempt, Held, Reckoner, distinct, stable
from exactreg.working.arithmetics import CALCULATOR_DIGITS, to_decimal
from exactreg.working.entries import Entry
from exactreg.working.written import Written

NEAR = 2  # units in the last place; this close to an honest value, rounding is suspected first
GLARING = 100  # units in the last place
TELLING = 3  # significant digits; with fewer, some unwritten slip would match by chance
_PLAIN = (FIGURES_ONLY, CALCULATOR_ONLY)
_STRETCHED = Habit(loose=True, stretches=True)
_NOT_DETERMINED = Undefined("the question does not determine it")


class Judge:
    """`before` is the judge of the earlier lines, if a setting has changed since them."""

    def __init__(self, question: Question, entries: Sequence[Entry], before: Judge | None = None):
        self.question, self.reckoner, self.entries = question, Reckoner(question), entries
        for name, held in before.reckoner.held.items() if before else ():
            if before and before.question.decimal(name) == question.decimal(name):
                self.reckoner.hold(name, held)
        rounded = [e.written for e in entries if e.written.unit and not self._is_exact(e)]
        # That an answer has one decimal is no sign that the steps to it had so few.
        places = {max(matching.places(written.unit), 2) for written in rounded}
        places = places.union(*(matching.places_shown(entry.shown) for entry in entries))
        places = {own for own in places if 0 < own <= 12}
        digits = {d for written in rounded if (d := matching.significant_digits(written)) and d > 2}
        coarsest = max(min(places, default=2), 2)
        # The habits that the sheet shows, and then those that it does not rule out.
        self.habits = [Habit(own) for own in sorted(places)[:3]]
        self.rarer_habits = [
            *(Habit(own) for own in (2, 3, 4, 5) if Habit(own) not in self.habits),
            *(Habit(digits=own) for own in sorted(digits)[:3]),
            *(replace(habit, truncates=True) for habit in self.habits),
        ]
        self.truncates = False  # until a line shows that the writer does
        self.loose = Habit(coarsest, loose=True)

    def _is_exact(self, entry: Entry) -> bool:
        truth = self.question.truth(entry.name) if entry.name in self.question.graph else None
        return isinstance(truth, Fraction) and truth == entry.written.value

    def judge(self, entry: Entry) -> Finding:
        with localcontext(context(CALCULATOR_DIGITS)):
            finding, behind = self._verdict(as_meant(entry, self.entries, self.question))
            if finding.verdict in ERRORS:
                finding = replace(
                    finding,
                    step=self.question.step(entry.name, self.reckoner.held),
                    graph=self.question.graph,
                )
            elif self._is_imprecise(finding):
                finding = replace(finding, verdict="imprecise")
            elif finding.verdict != "unchecked" and _says_too_little(entry):
                finding = replace(finding, verdict="imprecise", forfeit="A bound earns no credit.")
            self._remember(finding, behind)
        return finding

    def _is_imprecise(self, finding: Finding) -> bool:
        digits = matching.significant_digits(finding.entry.written)
        few = digits is not None and digits < 2 and not finding.name.startswith("p_")
        return (
            few and finding.verdict in ("correct", "rounding") and not self._is_exact(finding.entry)
        )

    def _remember(self, finding: Finding, behind: Sequence[Attempt]) -> None:
        name, written = finding.name, finding.entry.written
        self.truncates |= finding.truncated
        if written.value is None:
            return
        wrong = frozenset([name] if finding.verdict in (*ERRORS, "follows") else [])
        figure = Attempt(name, _figure(written), wrong=wrong)
        points = {a.value: a for a in distinct(behind) if isinstance(a.value, Decimal)}
        calculator = [
            Attempt(name, value, wrong=wrong if hits(value, target(written, True)) else a.wrong)
            for value, a in points.items()
        ]
        stands_for = target(written, finding.truncated)
        is_point = self._is_exact(finding.entry) and len(points) == 1
        interval = Interval.of(figure.value) if is_point else stands_for
        self.reckoner.hold(name, Held(figure, tuple(calculator[:4]), interval))

    def _verdict(self, entry: Entry) -> tuple[Finding, list[Attempt]]:
        """The finding, and the values that the writer's calculator may have held."""
        name, written = entry.name, entry.written
        truth = self.question.truth(name)
        if truth is None:
            remark = "The question does not give enough to work this out, so it is not marked."
            return Finding(entry, "unchecked", _NOT_DETERMINED, remark=remark), []
        found = Finding(entry, "wrong", truth)
        bad_sum = matching.arithmetic_fails(entry.shown, written)
        true = [] if isinstance(truth, Undefined) else [Attempt(name, to_decimal(truth))]
        if not isinstance(truth, Undefined) and matching.is_rounding_of(written, truth):
            remark = "The arithmetic shown does not give it, though." * bad_sum
            return replace(found, verdict="correct", remark=remark), true + self._also_held(entry)

        honest: list[Attempt] = []
        direct: list[Attempt] | None = None
        for attempts in self._exact_attempts(name):
            honest += attempts
            direct = attempts if direct is None else direct
            if matched := _matching(attempts, target(written)):
                return self._credited(found, matched, matched), matched
        honest += true
        if matched := _matching([*(direct or []), *true], target(written, truncated=True)):
            return replace(self._credited(found, matched, matched), truncated=True), matched

        return self._inexact_verdict(found, honest, bad_sum)

    def _also_held(self, entry: Entry) -> list[Attempt]:
        """A right figure may have come from rounded ones, and differ in the digits not written."""
        if not entry.written.unit or re.search("^p_|crit", entry.name):
            return []
        attempts = self.reckoner.honest(entry.name, [FIGURES_ONLY], written_only=True, rows=False)
        return [a for a in _matching(attempts, target(entry.written)) if not a.wrong]

    def _inexact_verdict(
        self, found: Finding, honest: list[Attempt], bad_sum: bool
    ) -> tuple[Finding, list[Attempt]]:
        """For a line that no habit reproduces to the digit."""
        name, written = found.name, found.entry.written
        slips = _matching(self.reckoner.slipped(name, _PLAIN), target(written))
        pen = {
            slip: meant
            for slip, meant in matching.unslipped(written)
            if _matching(honest, target(meant))
        }
        allowed: list[Attempt] = []
        if not bad_sum:
            glaring = any(_is_glaring(meant, written, found.expected) for meant in pen.values())
            suspect = (slips or glaring) and not _near(honest, written)
            for attempts in self._allowances(name, generous=not suspect):
                allowed += attempts
                if matched := _matching(attempts, target(written, self.truncates)):
                    return self._credited(found, matched, honest), matched
        slips = _matching(self._slipped(name), target(written))
        cut_off = _matching([*allowed, *honest], target(written, truncated=True))
        if not (slips or pen or bad_sum) and self._is_close_enough(name, honest, written):
            return self._credited(found, _near(honest, written), honest), []
        if cut_off and not slips:
            return replace(self._credited(found, cut_off, honest), truncated=True), cut_off
        slips = slips or self._loosely_slipped(name, written, thorough=not pen)
        if not (slips or pen):
            nearby = list(chain(*self._allowances(name, generous=False)))
            pen = {
                s: own for s, own in matching.unslipped(written) if _matching(nearby, target(own))
            }
        named = [*_names(slips, name), *map(Named, [*pen, *[matching.ARITHMETIC] * bad_sum])]
        if not named:
            return found, honest
        self._note_hidden(slips)
        behind = [*slips, *(honest if pen else [])]
        return replace(found, verdict="mistake", slips=tuple(dict.fromkeys(named))), behind

    def _exact_attempts(self, name: str) -> Iterator[list[Attempt]]:
        """From the written lines alone, and then through numbers that were not written down."""
        yield list(self.reckoner.honest(name, _PLAIN, written_only=True))
        yield list(self.reckoner.honest(name, _PLAIN))
        for habit in (*self.habits, *(replace(own, each_step=True) for own in self.habits)):
            yield list(self.reckoner.honest(name, [habit]))

    def _is_close_enough(self, name: str, honest: Sequence[Attempt], written: Written) -> bool:
        """Where unwritten roundings scatter the honest values, one beside them gets the benefit."""
        unit, near = to_decimal(written.unit), _near(honest, written, 1)
        scattered = (
            bool(near) and max(a.value for a in honest) - min(a.value for a in honest) > NEAR * unit
        )
        scattered = scattered and len(distinct(near)) > 2 and _digits(written) >= TELLING
        return scattered and not any(self.reckoner.honest(name, [FIGURES_ONLY], written_only=True))

    def _allowances(self, name: str, generous: bool) -> Iterator[list[Attempt]]:
        """Mixed and unwritten roundings. Only the first few hold against a slip that matches."""
        if self.question.graph[name].is_count:
            return
        honest = self.reckoner.honest
        yield stable(list(honest(name, [self.loose], written_only=True)))
        yield from (list(honest(name, [replace(habit, wavers=True)])) for habit in self.habits)
        if generous:
            yield stable(list(honest(name, [_STRETCHED], written_only=True)))
            yield from (list(honest(name, [habit])) for habit in self.rarer_habits)
            for habit in (self.loose, replace(self.loose, stretches=True)):
                yield stable(list(honest(name, [habit])))

    def _slipped(self, name: str) -> Iterator[Attempt]:
        groups = (_PLAIN, *([habit] for habit in self.habits))
        return chain(*(self.reckoner.slipped(name, habits) for habits in groups))

    def _loosely_slipped(self, name: str, written: Written, thorough: bool) -> list[Attempt]:
        reckoner, wanted = self.reckoner, target(written, truncated=True)
        habits = [*self.habits, FIGURES_ONLY, CALCULATOR_ONLY]
        earlier = chain(*(reckoner.slipped_earlier(name, habit) for habit in habits))
        digits = _digits(written)
        telling = thorough and digits >= TELLING
        found = _nearest_slips(_matching(earlier, target(written)), digits) if telling else []
        found = found or _matching(self._slipped(name), wanted)
        for habit in (
            (self.loose, replace(self.loose, stretches=True))
            if thorough and written.value is not None
            else ()
        ):
            found = found or _matching(reckoner.slipped(name, [habit]), wanted)
        return found

    def _note_hidden(self, slips: Iterable[Attempt]) -> None:
        """Later lines may follow from the unwritten numbers that a slip has spoilt."""
        for attempt in slips:
            for own in attempt.walk():
                if own.slip and own is not attempt and isinstance(own.value, Decimal):
                    implied = self.reckoner.implied.setdefault(own.name, [])
                    if len(implied) < 4:
                        implied.append(Attempt(own.name, own.value, wrong=frozenset([own.name])))

    def _credited(
        self, found: Finding, matched: Sequence[Attempt], points: Sequence[Attempt]
    ) -> Finding:
        if all(attempt.wrong for attempt in matched):
            fewest = min((attempt.wrong for attempt in matched), key=len)
            return replace(found, verdict="follows", earlier=tuple(sorted(fewest)))
        written = found.entry.written
        # A route that gives the very number explains it. Failing that, the nearest one may.
        clean = [a for a in matched if not a.wrong and isinstance(a.value, Decimal)]
        clean = clean or [a for a in _near(points, written, GLARING // 10) if not a.wrong]
        cause = None
        if clean and written.value is not None:
            nearest = min(clean, key=lambda attempt: abs(attempt.value - _figure(written)))
            places = matching.places(written.unit) if written.unit else 4
            cause = find_cause(self.question, nearest, places, self.reckoner.held)
        is_cut_off = hits(self.question.decimal(found.name) or Decimal(0), target(written, True))
        if cause and not cause.was_written and is_cut_off:
            cause = None  # the last digit may only have been cut off
        return replace(found, verdict="rounding", cause=cause)


def _says_too_little(entry: Entry) -> bool:
    """Only a p-value may be given as a bound, and then one that could decide a test."""
    low, high = entry.written.bound.low, entry.written.bound.high
    decides = entry.name.startswith("p_") and (low >= Decimal("0.0001") or high <= Decimal("0.5"))
    return entry.written.value is None and not decides


def _figure(written: Written) -> Decimal:
    assert written.value is not None
    return to_decimal(written.value)


def _matching(attempts: Iterable[Attempt], wanted: Interval) -> list[Attempt]:
    return [attempt for attempt in attempts if hits(attempt.value, wanted)]


def _near(honest: Sequence[Attempt], written: Written, units: int = NEAR) -> list[Attempt]:
    margin = units * to_decimal(written.unit)
    return _matching(honest, target(written).widened(margin))


def _is_glaring(meant: Written, written: Written, truth: Value) -> bool:
    """Whether undoing a slip of the pen gives the true value, by a change beyond any rounding."""
    if isinstance(truth, Undefined) or not matching.is_rounding_of(meant, truth):
        return False
    return abs(_figure(meant) - _figure(written)) > GLARING * to_decimal(written.unit)


def _digits(written: Written) -> int:
    return matching.significant_digits(written) or 0


def _nearest_slips(slips: list[Attempt], digits: int) -> list[Attempt]:
    """Those with the fewest steps from the slip to the line. A far one needs more digits."""
    steps = [sum(bool(own.slip) for own in attempt.walk()) for attempt in slips]
    return [
        attempt
        for attempt, own in zip(slips, steps, strict=True)
        if own == min(steps) <= digits + 1
    ]


def _names(slips: Iterable[Attempt], name: str) -> list[Named]:
    made = (attempt.slip for attempt in slips if attempt.slip)
    return [Named(slip, None if where == name else where) for where, slip in made]
