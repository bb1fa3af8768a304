"""Which rounding moved a result most, and how many decimals it needed."""

from collections.abc import Collection
from decimal import Decimal

from exactreg.checking.findings import Cause
from exactreg.checking.habits import Habit
from exactreg.checking.question import Question
from exactreg.checking.reckoning import Attempt
from exactreg.working.arithmetics import CALCULATOR
from exactreg.working.expression import evaluate

MOST_PLACES = 15


def _replay(question: Question, attempt: Attempt, name: str, value: Decimal) -> Decimal:
    """The attempt again, with this one value in it and everything else true."""
    if attempt.name == name:
        return value
    if attempt.route is None or all(own.name != name for own in attempt.walk()):
        truth = question.decimal(attempt.name)
        return attempt.value if truth is None else truth
    values = {own.name: _replay(question, own, name, value) for own in attempt.inputs}
    result: Decimal = evaluate(
        attempt.route.expression, values | dict(question.columns), CALCULATOR
    )
    return result


def find_cause(
    question: Question, attempt: Attempt, places: int, written: Collection[str]
) -> Cause | None:
    """`places` is the number of decimals to which the result was wanted."""
    truth = question.decimal(attempt.name)
    suspects = [
        (own, true)
        for own in attempt.walk()
        if own.name != attempt.name and (true := question.decimal(own.name)) is not None
        if abs(own.value - true) > abs(true).scaleb(-11)
    ]
    if truth is None or not suspects:
        return None
    try:
        # A number that was rounded itself comes before one that only passed an error on.
        first_hand = [
            (own, true) for own, true in suspects if _is_rounded(own.value, true) or not own.inputs
        ]
        own, true = max(
            first_hand or suspects,
            key=lambda pair: abs(_replay(question, attempt, pair[0].name, pair[0].value) - truth),
        )
        wanted = Habit(places).round(truth)
        enough = [
            Habit(places).round(_replay(question, attempt, own.name, Habit(kept).round(true)))
            == wanted
            for kept in range(MOST_PLACES)
        ]
    except ArithmeticError:
        return None
    needed = next((kept for kept in range(MOST_PLACES) if all(enough[kept:])), None)
    was_off = not _is_rounded(own.value, true)
    if needed is not None and not was_off and needed <= _places_of(own.value):
        needed = None  # it took several roundings together
    return Cause(own.name, Habit(digits=10).round(own.value), own.name in written, was_off, needed)


def _places_of(value: Decimal) -> int:
    return max(-int(value.as_tuple().exponent), 0)


def _is_rounded(used: Decimal, true: Decimal) -> bool:
    """Whether a figure is the true value, rounded or cut at its own last digit."""
    places = _places_of(used.normalize())
    if used == used.to_integral() and abs(used) >= 1000:  # it may be to so many digits instead
        return abs(used - true) < Decimal(1).scaleb(int(used.normalize().as_tuple().exponent))
    return used in (Habit(places).round(true), Habit(places, truncates=True).round(true))
