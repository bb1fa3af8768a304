"""A formula of the graph, which can be evaluated in any arithmetic and solved for any letter."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeAlias

from exactreg.formula import tree
from exactreg.formula.parser import parse_expression


class Apply(NamedTuple):
    """An operator or a function, and what it is applied to."""

    function: str
    arguments: tuple[Expression, ...]


Expression: TypeAlias = Fraction | str | Apply  # a number, a quantity's name, or an application
ROW_NAMES = ("x", "y")  # these stand for whole columns, inside sum()
OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "negative": operator.neg,
    "square": lambda value: value**2,
}


class Arithmetic(Protocol):
    """What differs between kinds of number, beyond their operators."""

    def number(self, value: Fraction) -> Any: ...

    def call(self, function: str, *arguments: Any) -> Any: ...


@cache
def parse(text: str) -> Expression:
    return from_tree(parse_expression(text))


def from_tree(node: tree.Node) -> Expression:
    match node:
        case tree.Literal(_, value):
            return value
        case tree.Name(_, name):
            return name
        case tree.Brackets(_, inside) | tree.Signed(_, "+", inside):
            return from_tree(inside)
        case tree.Signed(_, _, operand):
            return apply("negative", from_tree(operand))
        case tree.Power(_, base, tree.Literal(_, power)) if power == 2:
            return apply("square", from_tree(base))
        case tree.Power(_, base, exponent):
            return _power(from_tree(base), from_tree(exponent))
        case tree.Call(_, "abs", ((_, inside),)):
            return apply("sqrt", apply("square", from_tree(inside)))
        case tree.Call(_, "log10" | "log2" as function, ((_, inside),)):
            return apply("/", apply("log", from_tree(inside)), apply("log", Fraction(function[3:])))
        case tree.Chain(_, first, rest) if rest[0][0] in OPERATORS:
            total = from_tree(first)
            for sign, operand in rest:
                total = apply(sign, total, from_tree(operand))
            return total
        case tree.Call(_, function, arguments):
            return apply(function, *(from_tree(argument) for _, argument in arguments))
    raise node.place.error("Only numbers, names, brackets, + - * / ^ and functions can stand here.")


def _power(base: Expression, exponent: Expression) -> Expression:
    """A small whole power is a product, and any other is found by logarithms."""
    if exponent in (3, 4):
        square = apply("square", base)
        return apply("*", square, base) if exponent == 3 else apply("square", square)
    return apply("exp", apply("*", exponent, apply("log", base)))


def apply(function: str, *arguments: Expression) -> Apply:
    return Apply(function, arguments)


def names(expression: Expression) -> Iterator[str]:
    """Each name, as often as it occurs."""
    if isinstance(expression, str):
        yield expression
    elif isinstance(expression, Apply):
        for argument in expression.arguments:
            yield from names(argument)


def count_operations(expression: Expression) -> int:
    return (
        1 + sum(map(count_operations, expression.arguments)) if isinstance(expression, Apply) else 0
    )


def evaluate(
    expression: Expression,
    values: Mapping[str, Any],
    arithmetic: Arithmetic,
    after: Callable[[Any], Any] | None = None,
) -> Any:
    """The value in some arithmetic. `after` is applied to the result of each operation.

    >>> from exactreg.quantities.arithmetics import EXACT
    >>> evaluate(parse("Sxy / Sxx"), {"Sxy": Fraction(-30), "Sxx": Fraction(165, 2)}, EXACT)
    Fraction(-4, 11)
    """
    if isinstance(expression, str):
        return values[expression]
    if not isinstance(expression, Apply):
        return arithmetic.number(expression)
    function, arguments = expression
    parts = [evaluate(argument, values, arithmetic, after) for argument in arguments]
    if function in OPERATORS:
        result = OPERATORS[function](*parts)
    else:
        result = arithmetic.call(function, *parts)
    return after(result) if after else result


# How to undo a function in its first argument. `either` is a sign that the formula leaves open.
_UNDO: dict[str, Callable[..., Expression]] = {
    "negative": lambda result: apply("negative", result),
    "square": lambda result: apply("either", apply("sqrt", result)),
    "sqrt": lambda result: apply("square", result),
    "two_tails": lambda p, df: apply("either", apply("t_critical", apply("-", Fraction(1), p), df)),
    "t_critical": lambda t, df: apply("-", Fraction(1), apply("two_tails", t, df)),
    "f_tail": lambda p, *dfs: apply("f_critical", apply("-", Fraction(1), p), *dfs),
    "chi2_tail": lambda p, df: apply("chi2_critical", apply("-", Fraction(1), p), df),
    "z_two_tails": lambda p: apply("either", apply("z_critical", apply("-", Fraction(1), p))),
    "z_critical": lambda z: apply("-", Fraction(1), apply("z_two_tails", z)),
    "log": lambda result: apply("exp", result),
    "exp": lambda result: apply("log", result),
}


def isolate(name: str, expression: Expression, result: Expression) -> Expression | None:
    """Rearrange `expression = result` for a name that occurs once, by undoing each operation.

    >>> isolate("n", parse("sum_x / n"), "xbar") == parse("sum_x / xbar")
    True
    """
    if not isinstance(expression, Apply):
        return result
    function, (first, *rest) = expression
    if name in names(first):
        if function in ("+", "-", "*", "/"):
            opposite = {"+": "-", "-": "+", "*": "/", "/": "*"}[function]
            return isolate(name, first, apply(opposite, result, *rest))
        return isolate(name, first, _UNDO[function](result, *rest)) if function in _UNDO else None
    if function in ("+", "*"):
        return isolate(name, rest[0], apply("-" if function == "+" else "/", result, first))
    return isolate(name, rest[0], apply(function, first, result)) if function in "-/" else None


def has_open_sign(expression: Expression) -> bool:
    return isinstance(expression, Apply) and (
        expression.function == "either" or any(map(has_open_sign, expression.arguments))
    )


def with_sign(expression: Expression, sign: int) -> Expression:
    """The expression with its ± settled."""
    if not isinstance(expression, Apply):
        return expression
    arguments = tuple(with_sign(argument, sign) for argument in expression.arguments)
    if expression.function == "either":
        return arguments[0] if sign > 0 else Apply("negative", arguments)
    match expression.function, arguments:
        case "+" | "-" as function, (left, Apply("negative", (right,))):
            return apply("-" if function == "+" else "+", left, right)
    return Apply(expression.function, arguments)
