"""Every value that a writer could have reached, given the lines written so far."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice, product
from typing import Any, NamedTuple

from exactreg.arithmetic.bounds import context
from exactreg.arithmetic.interval import Interval
from exactreg.checking.habits import Habit, as_in_tables
from exactreg.checking.question import Question
from exactreg.working.arithmetics import Column
from exactreg.working.expression import evaluate
from exactreg.working.graph import Route, written_route
from exactreg.working.quantity import Slip

MOST_VALUES = 12  # kept for one quantity that was not written down
MOST_COMBINATIONS = 16  # of its inputs' values, by one route
UNSTABLE = 5  # times the usual route's spread
WAVERING = 4  # times as many of each, for a writer who rounds only some numbers
_SHORTER = context(20).plus
LAST = 10**9  # a rank beyond every quantity's


class Attempt(NamedTuple):
    """One way to a value. With no route, it is a written line, a given or the true value."""

    name: str
    value: Any  # a Decimal, or under a loose habit an Interval
    route: Route | None = None
    inputs: tuple[Attempt, ...] = ()
    wrong: frozenset[str] = frozenset()  # the earlier wrong numbers that went into it
    slip: tuple[str, Slip] | None = None  # a slip on the way, and in which quantity

    def walk(self) -> Iterator[Attempt]:
        yield self
        for attempt in self.inputs:
            yield from attempt.walk()


class Held(NamedTuple):
    """A line as later lines may use it: as it was written, or as the calculator had it."""

    figure: Attempt
    calculator: tuple[Attempt, ...]
    interval: Interval


class Reckoner:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.held: dict[str, Held] = {}
        self.implied: dict[str, list[Attempt]] = {}  # unwritten numbers that a slip has shown up
        self._memo: dict[tuple[str, int, Habit, bool], list[Attempt]] = {}
        self._columns: dict[bool, dict[str, Column]] = {False: dict(question.columns)}

    def hold(self, name: str, held: Held) -> None:
        self.held[name] = held
        self._memo.clear()

    def at_hand(self, name: str) -> bool:
        """Whether the writer has this number in front of them."""
        question = self.question
        is_plain = question.graph[name].is_count and name in question.rank
        return name in self.held or name in question.given or is_plain

    def _routes(self, name: str) -> list[Route]:
        routes, fragile = self.question.routes(name), self.question.graph[name].fragile
        if fragile and not self.at_hand("b1"):
            return [r for r in routes if r not in [written_route(name, text) for text in fragile]]
        return routes

    def honest(
        self, name: str, habits: Sequence[Habit], written_only: bool = False, rows: bool = True
    ) -> Iterator[Attempt]:
        """The values of a line by every standard route. Each input may follow any of the habits."""
        question = self.question
        backward = (r for r in question.backward_routes(name) if all(map(self.at_hand, r.inputs)))
        if name in self.held:
            yield from (a for habit in habits for a in self._carried(name, LAST, habit))
        for route in (*self._routes(name), *backward):
            is_open = not written_only or all(map(self.at_hand, route.inputs))
            if is_open and (rows or not route.needs_rows):
                choices = self._choices(route, habits, self._ceilings(route, LAST))
                for attempt in self._by(route, choices, habits[0], 4 * MOST_COMBINATIONS):
                    yield attempt
                    yield from islice(_tabled(attempt, habits[0]), 1)

    def slipped(self, name: str, habits: Sequence[Habit]) -> Iterator[Attempt]:
        """The values of a line with one of its own slips."""
        for slip in self.question.slips(name):
            route = written_route(name, slip.formula)
            choices = self._choices(route, habits, dict.fromkeys(route.inputs, LAST))
            for attempt in self._by(route, choices, habits[0], 4 * MOST_COMBINATIONS):
                for own in (attempt, *_tabled(attempt, habits[0])):
                    yield own._replace(slip=(name, slip))

    def slipped_earlier(self, name: str, habit: Habit, ceiling: int = LAST) -> Iterator[Attempt]:
        """The values of a line after a slip in some number that was not written down."""
        for route in self._routes(name):
            if self._is_open(route, ceiling):
                below = self._ceilings(route, ceiling)
                honest = [self._carried(own, below[own], habit)[:3] for own in route.inputs]
                for place, own in enumerate(route.inputs):
                    choices = [
                        *honest[:place],
                        self._slips_in(own, below[own], habit),
                        *honest[place + 1 :],
                    ]
                    yield from self._by(route, choices, habit, 40 * MOST_COMBINATIONS)

    def _slips_in(self, name: str, ceiling: int, habit: Habit) -> list[Attempt]:
        if name in self.held or name in self.question.given or name not in self.question.rank:
            return []
        key = name, ceiling, habit, True
        if key not in self._memo:
            self._memo[key] = []
            kept: dict[Any, dict[Decimal, Attempt]] = {}
            for attempt in (
                *self.slipped(name, [habit]),
                *self.slipped_earlier(name, habit, ceiling),
            ):
                same_slip = kept.setdefault(attempt.slip, {})
                for carried in self._kept(attempt, habit):
                    if len(same_slip) < 3:
                        same_slip.setdefault(_key(carried.value), carried)
            self._memo[key] = [attempt for own in kept.values() for attempt in own.values()]
        return self._memo[key]

    def _choices(
        self, route: Route, habits: Sequence[Habit], below: dict[str, int]
    ) -> list[list[Attempt]]:
        return [
            distinct(a for habit in habits for a in self._carried(own, below[own], habit))
            for own in route.inputs
        ]

    def _ceilings(self, route: Route, ceiling: int) -> dict[str, int]:
        """An unwritten input must itself come from quantities earlier than the one it leads to."""
        limit = min(ceiling, self.question.rank.get(route.name, LAST))
        return dict.fromkeys(route.inputs, limit)

    def _is_open(self, route: Route, ceiling: int) -> bool:
        """Only one step in a chain may reach ahead to a later quantity, so none is a circle."""
        rank = self.question.rank
        reaches_ahead = rank.get(route.name, LAST) >= ceiling
        return all(
            self.at_hand(own) or (own in rank and (not reaches_ahead or rank[own] < ceiling))
            for own in route.inputs
        )

    def _carried(self, name: str, ceiling: int, habit: Habit) -> list[Attempt]:
        """The values of an input as a writer with this habit would have it."""
        if held := self.held.get(name):
            if habit.stretches:
                return [held.figure._replace(value=held.interval)]
            both = [held.figure, *held.calculator]
            chosen = (
                both
                if habit.loose or habit.wavers
                else both[:1]
                if habit.carries_figure
                else both[1:] or both
            )
            return [attempt._replace(value=habit.lift(attempt.value)) for attempt in chosen]
        question, truth = self.question, self.question.decimal(name)
        if truth is None:
            return []
        if name in question.given:
            return [Attempt(name, question.given[name] if habit.stretches else habit.lift(truth))]
        rank = question.rank[name]
        key = name, min(ceiling, rank + 1), habit, False
        if key not in self._memo:
            self._memo[key] = []
            found = [a._replace(value=habit.lift(a.value)) for a in self.implied.get(name, ())]
            for route in self._routes(name):
                if self._is_open(route, key[1]) and not (route.needs_rows and not route.inputs):
                    below = self._ceilings(route, key[1])
                    choices = [self._carried(own, below[own], habit) for own in route.inputs]
                    found += self._by(route, choices, habit, MOST_COMBINATIONS)
            found.insert(min(len(found), 1), Attempt(name, habit.lift(truth)))
            kept = distinct(own for attempt in found for own in self._kept(attempt, habit))
            self._memo[key] = _merged(kept) if habit.loose else kept[: _most_values(name, habit)]
        return self._memo[key]

    def _kept(self, attempt: Attempt, habit: Habit) -> Iterator[Attempt]:
        """An unwritten result as it is carried on."""
        yield attempt._replace(value=habit.keep(attempt.value))
        yield from _tabled(attempt, habit)
        if habit.wavers:
            yield attempt

    def _by(
        self, route: Route, choices: list[list[Attempt]], habit: Habit, most: int
    ) -> Iterator[Attempt]:
        after = (
            habit.keep if habit.each_step or (habit.loose and habit.places is not None) else None
        )
        columns = self._lifted_columns(habit) if route.needs_rows else {}
        most *= WAVERING**2 if habit.wavers else 1
        for inputs in islice(product(*choices), most // 8 if route.needs_rows else most):
            values = {attempt.name: attempt.value for attempt in inputs}
            try:
                value = evaluate(route.expression, values | columns, habit.arithmetic, after)
            except (ArithmeticError, KeyError):
                continue
            wrong = frozenset().union(*(attempt.wrong for attempt in inputs))
            slip = next((attempt.slip for attempt in inputs if attempt.slip), None)
            yield Attempt(route.name, value, route, inputs, wrong, slip)

    def _lifted_columns(self, habit: Habit) -> dict[str, Column]:
        if habit.loose not in self._columns:
            plain = self._columns[False].items()
            self._columns[True] = {name: Column(map(habit.lift, own)) for name, own in plain}
        return self._columns[habit.loose]


def _most_values(name: str, habit: Habit) -> int:
    return MOST_VALUES * (WAVERING if habit.wavers or name.endswith("crit") else 1)


def _tabled(attempt: Attempt, habit: Habit) -> Iterator[Attempt]:
    if attempt.name.endswith("crit"):
        printed = as_in_tables(attempt.name, attempt.value.low if habit.loose else attempt.value)
        yield from (attempt._replace(value=habit.lift(value)) for value in printed)


def _key(value: Any) -> Any:
    """Two values that differ only in the calculator's last digits are one."""
    return (_key(value.low), _key(value.high)) if isinstance(value, Interval) else _SHORTER(value)


def distinct(attempts: Iterable[Attempt]) -> list[Attempt]:
    """One attempt for each value, and one that uses no wrong number if there is such."""
    found: dict[Any, Attempt] = {}
    for attempt in attempts:
        key = _key(attempt.value)
        if key not in found or (found[key].wrong and not attempt.wrong):
            found[key] = attempt
    return list(found.values())


def stable(attempts: list[Attempt]) -> list[Attempt]:
    """The intervals, without those of a route that magnifies rounding far more than the rest.

    Such a route's exact results still count, but its whole range would let any slip pass.
    """
    widths = sorted(a.value.width for a in attempts if a.route and a.value.width.is_finite())
    usual = widths[(len(widths) - 1) // 2] if widths else 0
    return [
        attempt
        for attempt in attempts
        if (width := attempt.value.width).is_finite()
        and (not attempt.route or width <= max(UNSTABLE * usual, abs(attempt.value.low) / 8))
    ]


def _merged(attempts: list[Attempt]) -> list[Attempt]:
    """Intervals that overlap become one."""
    merged: list[Attempt] = []
    for attempt in sorted(stable(attempts), key=lambda own: (bool(own.wrong), own.value.low)):
        last = merged[-1] if merged else None
        if last and bool(last.wrong) == bool(attempt.wrong) and last.value.meets(attempt.value):
            merged[-1] = last._replace(value=last.value | attempt.value)
        else:
            merged.append(attempt)
    return merged[:MOST_VALUES]
