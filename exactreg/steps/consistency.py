"""Whether any values that round to the givens fit together.

Each given starts as the interval that rounds to it. Every formula then narrows the interval of
its result, over and over. If one becomes empty, the givens conflict. Rounding is always outward,
so a conflict that is found is real.
"""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from exactreg.arithmetic.interval import Interval
from exactreg.quantities.arithmetics import INTERVALS
from exactreg.quantities.expression import evaluate, has_open_sign, with_sign
from exactreg.quantities.graph import Graph, Route

MOST_NARROWINGS = 12  # of one quantity
MOST_SEARCHES = 40  # for a smaller conflict than the first one found
WORTHWHILE = Decimal("0.99")  # a narrowing that leaves more than this share is not followed up


class Narrowed(NamedTuple):
    intervals: dict[str, Interval]
    conflict: frozenset[str] | None  # some givens that cannot all hold
    emptied: str = ""  # the quantity that they leave no value for


def narrow(graph: Graph, givens: Mapping[str, Interval]) -> Narrowed:
    intervals = {name: quantity.range for name, quantity in graph.quantities.items()}
    sources = dict.fromkeys(intervals, frozenset[str]())  # the givens behind each interval
    times = dict.fromkeys(intervals, 0)
    waiting: deque[Route] = deque()
    is_waiting: set[int] = set()
    open_ones = {name for name in intervals if graph[name].may_not_exist and name not in givens}

    def limit(name: str, allowed: Interval, because: frozenset[str]) -> bool:
        old = intervals[name]
        new = (old & allowed).integers() if graph[name].is_count else old & allowed
        if new.is_empty or _is_much_narrower(new, old):
            intervals[name], sources[name] = new, sources[name] | because
            times[name] += 1
            if times[name] <= MOST_NARROWINGS:
                waiting.extend(r for r in graph.users[name] if id(r) not in is_waiting)
                is_waiting.update(map(id, graph.users[name]))
        return not new.is_empty

    for name, interval in givens.items():
        if not limit(name, interval, frozenset([name])):
            return Narrowed(intervals, sources[name], name)
    while waiting:
        route = waiting.popleft()
        is_waiting.discard(id(route))
        if open_ones and not open_ones.isdisjoint((route.name, *route.inputs)):
            continue
        because = frozenset().union(*(sources[name] for name in route.inputs))
        if not limit(route.name, allowed_by(route, intervals), because):
            return Narrowed(intervals, sources[route.name], route.name)
    return Narrowed(intervals, None)


def allowed_by(route: Route, intervals: Mapping[str, Interval]) -> Interval:
    if not has_open_sign(route.expression):
        result: Interval = evaluate(route.expression, intervals, INTERVALS)
        return result
    plus, minus = (branch(route, sign, intervals) for sign in (1, -1))
    return plus | minus


def branch(route: Route, sign: int, intervals: Mapping[str, Interval]) -> Interval:
    """What a route with a ± allows under one sign, within what is known of its result."""
    result: Interval = evaluate(with_sign(route.expression, sign), intervals, INTERVALS)
    return result & intervals[route.name]


def _is_much_narrower(new: Interval, old: Interval) -> bool:
    if new.width.is_finite():
        return new.width < WORTHWHILE * old.width
    own, before = (new.low, old.low) if new.low.is_finite() else (new.high, old.high)
    return own.is_finite() and (before.is_infinite() or abs(own - before) > abs(own) / 100)


def smallest_conflicts(
    graph: Graph,
    givens: Mapping[str, Interval],
    assumed: Collection[str] = (),
    searches: int = MOST_SEARCHES,
) -> list[frozenset[str]]:
    """The smallest sets of givens that cannot hold together. What is `assumed` always holds.

    Any other conflict must do without some member of the first, so we look again without each.
    """

    def conflict_in(names: Iterable[str]) -> frozenset[str] | None:
        wanted = {*names, *assumed}
        found = narrow(
            graph, {name: own for name, own in givens.items() if name in wanted}
        ).conflict
        return None if found is None else found.difference(assumed)

    found: list[frozenset[str]] = []
    to_leave_out, tried = deque([frozenset[str]()]), set[frozenset[str]]()
    while to_leave_out and len(tried) < searches:
        left_out = to_leave_out.popleft()
        if left_out in tried:
            continue
        tried.add(left_out)
        conflict = next((known for known in found if known.isdisjoint(left_out)), None)
        if conflict is None and (conflict := conflict_in(givens.keys() - left_out)) is not None:
            for name in reversed(list(givens)):
                if name in conflict and (smaller := conflict_in(conflict - {name})) is not None:
                    conflict = smaller
            found.append(conflict)
        to_leave_out += (left_out | {name} for name in sorted(conflict or ()))
    fewest = min(map(len, found), default=0)
    smallest = [conflict for conflict in found if len(conflict) == fewest]
    for conflict in sorted(found, key=len):  # and any that has nothing to do with those
        if all(conflict.isdisjoint(other) for other in smallest):
            smallest.append(conflict)
    return smallest
