"""The value of a formula that a writer has shown."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import Any

from exactreg.arithmetic.real import Number
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.written import Written
from exactreg.quantities.arithmetics import EXACT
from exactreg.reading.claims import Formula, Operation, Symbol

MOST_POWERS, HIGHEST_POWER = 64, 8  # in a formula that is worked exactly: multiplied, and each
MOST_NUMBERS = 60


def leaves(formula: Formula) -> Iterator[Written | Symbol]:
    if isinstance(formula, Operation):
        for argument in formula.arguments:
            yield from leaves(argument)
    else:
        yield formula


def _in_floats(function: str, value: float) -> float:
    return float(getattr(math, function)(value))


def evaluate(
    formula: Formula, leaf: Callable[[Any], Any], call: Callable[[str, Any], Any] = _in_floats
) -> Any:
    """`leaf` gives the value of each number and name. What is undefined raises an error."""
    if not isinstance(formula, Operation):
        return leaf(formula)
    first, *rest = parts = [evaluate(argument, leaf, call) for argument in formula.arguments]
    match formula.function:
        case "add" | "multiply":
            return reduce(add if formula.function == "add" else mul, parts)
        case "negative":
            return -first
        case "reciprocal":
            return 1 / first
        case "abs":
            return abs(first)
        case "sqrt" | "exp" | "log":
            return call(formula.function, first)
        case "power" if rest[0] * 2 == 1:
            return call("sqrt", first)
        case "power" if rest[0] == int(rest[0]):
            return first ** int(rest[0])
    raise ArithmeticError("it is not one number")


def exact_value(formula: Formula) -> Number | None:
    """Of a formula in numbers alone. None if it is undefined, or would take too long."""
    if _powers(formula) > MOST_POWERS or sum(1 for _ in leaves(formula)) > MOST_NUMBERS:
        return None
    try:
        value: Number = evaluate(formula, lambda number: number.as_share().value, _exactly)
    except ArithmeticError:
        return None
    return value


def _exactly(function: str, value: Number) -> Number:
    if isinstance(result := EXACT.call(function, value), Undefined):
        raise ArithmeticError(result.reason)
    return result


def _powers(formula: Formula) -> int:
    """How many times over its powers multiply the length of a number."""
    if not isinstance(formula, Operation):
        return 1
    inside = max(map(_powers, formula.arguments))
    if formula.function != "power":
        return inside
    powers = list(leaves(formula.arguments[1]))
    values = [own.value for own in powers if isinstance(own, Written)]
    is_small = len(values) <= 2 and all(
        isinstance(own, Fraction) and own * 2 % 1 == 0 and own <= HIGHEST_POWER for own in values
    )
    return (
        inside * math.prod(int(str(own * 2)) // 2 or 1 for own in values if own)
        if is_small
        else MOST_POWERS + 1
    )
