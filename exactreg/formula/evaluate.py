"""The value of an expression such as `log(x)` or `I((x - 60)^2)` at each row of a frame."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction

from exactreg import limits
from exactreg.arithmetic.numerals import plain_text
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.vector import Precision, Vector, compact
from exactreg.data.variables import Categorical, Numeric
from exactreg.errors import InputError, listing, quoted, suggestion
from exactreg.formula import curves, elementwise
from exactreg.formula.curves import Basis
from exactreg.formula.elementwise import DomainError
from exactreg.formula.frame import FACTOR_FUNCTIONS, Frame
from exactreg.formula.tree import (
    Brackets,
    Call,
    Chain,
    Literal,
    Name,
    Node,
    Power,
    Signed,
    Text,
    label,
    names_in,
)

Evaluated = Vector | Categorical | Basis
_TRUTH = ("FALSE", "TRUE")
_COMPARE = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_COMPARE |= {"==": operator.eq, "!=": operator.ne}
_ADVICE = {
    "offset": "To fix a coefficient at 1, subtract it from the response: I(y - z) ~ x.",
    "relevel": "To choose the reference level, use --reference group=level.",
    "ns": "spline(x, knots = c(...), natural = TRUE) gives the same fit in a rational basis.",
    "scale": "To centre, write I(x - mean(x)).",
}


class Evaluator:
    """Evaluates on `frame`. At new points, `fitted_on` supplies the data's own mean and range."""

    def __init__(self, frame: Frame, precision: Precision, fitted_on: Evaluator | None = None):
        self.frame, self.precision = frame, precision
        self.fitted_on = fitted_on or self
        self._known: dict[str, Evaluated] = {}

    def value(self, node: Node) -> Evaluated:
        key = label(node)
        if key not in self._known:
            try:
                self._known[key] = value = self._compute(node)
                if isinstance(node, Chain | Power) and isinstance(value, Vector):
                    self._check_length(value)
            except DomainError as error:
                raise self._row_error(node, error) from None
        return self._known[key]

    def numbers(self, node: Node) -> Vector:
        """The value as numbers. TRUE and FALSE count as 1 and 0."""
        value = self.value(node)
        if isinstance(value, Vector):
            return value
        if isinstance(value, Basis):
            raise node.place.error("This makes several columns, so it must be a term of its own.")
        if not set(value.levels) <= set(_TRUTH):
            raise node.place.error(
                f"Numbers are needed here, but {label(node)} holds categories "
                f"({listing(map(quoted, value.levels), most=4)}). Use a numeric column."
            )
        return Vector(compact([int(level == "TRUE") for level in value.labels]))

    def constant(self, node: Node) -> Fraction:
        """The value of an expression that must be one exact number, such as a knot."""
        values = self.fitted_on.numbers(node)
        if not values.exact or values.smallest() != values.largest():
            raise node.place.error("One plain number is needed here.")
        return values[0]

    def factor(self, node: Node) -> Categorical:
        value = self.value(node)
        if isinstance(value, Categorical):
            return value
        value = self.numbers(node)
        if not value.exact:
            raise node.place.error(
                "Levels must be exact values. Make a factor of the column itself."
            )
        place = {numerator: code for code, numerator in enumerate(sorted(set(value.numerators)))}
        levels = tuple(plain_text(Fraction(numerator, value.denominator)) for numerator in place)
        return Categorical(levels, compact([place[numerator] for numerator in value.numerators]))

    def _check_length(self, value: Vector) -> None:
        if value.digits() > limits.COMPUTED_DIGITS + 100 * self.precision.digits:
            raise DomainError(0, elementwise.TOO_LONG)

    def _row_error(self, node: Node, error: DomainError) -> InputError:
        names = dict.fromkeys(name.name for name in names_in(node))
        cells = [
            f"{name} = {Rounding().text(variable.values[error.index])}"
            for name in names
            if isinstance(variable := self.frame.variables[name], Numeric)
        ]
        row = f"{self.frame.source}, row {self.frame.rows[error.index]} ({listing(cells)}): "
        return node.place.error(f"{row if cells else ''}{label(node)[:60]} {error.problem}.")

    def _filled(self, value: Fraction | int, exact: bool = True) -> Vector:
        filled = Vector.constant(value, len(self.frame))
        return Vector(filled.numerators, filled.denominator, exact)

    def _compute(self, node: Node) -> Evaluated:
        match node:
            case Literal(_, value):
                return self._filled(value)
            case Text(_, text):
                return Categorical((text,), self._filled(0).numerators)
            case Name(_, name) if name in _TRUTH:
                return Categorical((name,), self._filled(0).numerators)
            case Name(place, "Inf"):
                raise place.error("Inf can only be one of the breaks of cut().")
            case Name(_, name):
                variable = self.frame.variables[name]
                return variable.values if isinstance(variable, Numeric) else variable
            case Brackets(_, inside):
                return self.value(inside)
            case Signed(_, sign, operand):
                return -self.numbers(operand) if sign == "-" else self.numbers(operand)
            case Power():
                return self._power(node)
            case Chain(_, first, ((comparison, second),)) if comparison in _COMPARE:
                return self._compare(first, comparison, second)
            case Chain():
                return self._arithmetic(node)
            case Call():
                return self._call(node)
        raise node.place.error("A dot stands for the other columns only as a term of its own.")

    def _power(self, node: Power) -> Vector:
        exponent = self.numbers(node.exponent)
        if not names_in(node.exponent) and exponent.size() > limits.POWER:
            raise node.exponent.place.error(f"A power can be at most {limits.POWER}.")
        return elementwise.power(self.numbers(node.base), exponent, self.precision)

    def _arithmetic(self, node: Chain) -> Vector:
        total = self.numbers(node.first)
        for sign, operand in node.rest:
            if sign not in ("+", "-", "*", "/"):
                raise node.place.error(f"{sign} cannot be used here. To multiply, write *.")
            other = self.numbers(operand)
            if sign == "/":
                total = elementwise.divide(total, other, self.precision)
            elif sign == "*":
                total *= other
            else:
                total = elementwise.add(total, other if sign == "+" else -other, self.precision)
            self._check_length(total)
        return total

    def _compare(self, left: Node, comparison: str, right: Node) -> Categorical:
        test = _COMPARE[comparison]
        if comparison in ("==", "!=") and isinstance(right, Text):
            levels = self.fitted_on.factor(left).levels
            if right.value not in levels:
                hint = suggestion(right.value, levels)
                raise right.place.error(f"{label(left)} has no such level.{hint}")
            truths = [test(level, right.value) for level in self.factor(left).labels]
        else:
            gap = elementwise.add(self.numbers(left), -self.numbers(right), self.precision)
            truths = [test(n, 0) for n in gap.numerators]
        return Categorical(_TRUTH, compact(list(map(int, truths))))

    def arguments(self, call: Call, *names: str, required: int = 1) -> dict[str, Node]:
        """A call's arguments by name, matched by keyword first and then by position."""
        named = {key: value for key, value in call.arguments if key}
        free = [name for name in names if name not in named]
        named |= zip(free, (value for key, value in call.arguments if not key), strict=False)
        complete = len(named) == len(call.arguments) and set(names[:required]) <= set(named)
        if not complete or not set(named) <= set(names):
            usage = ", ".join([*names[:required], *(f"{n} = ..." for n in names[required:])])
            raise call.place.error(f"Write this as {call.function}({usage}).")
        return named

    def _call(self, call: Call) -> Evaluated:
        name = call.function
        if name == "I":
            return self.value(self.arguments(call, "x")["x"])
        if name in FACTOR_FUNCTIONS:
            return self.factor(self.arguments(call, "x")["x"])
        if name in ("log", "ln", "log2", "log10"):
            return self._log(call)
        if name in ("pmax", "pmin"):
            a, b = map(self.numbers, self.arguments(call, "x", "y", required=2).values())
            return a.combine(max if name == "pmax" else min, b)
        if name in curves.FUNCTIONS:
            return curves.FUNCTIONS[name](self, call)
        if name in _OF_EACH:
            return _OF_EACH[name](self.numbers(self.arguments(call, "x")["x"]), self.precision)
        if name in _OF_COLUMN:
            column = self.fitted_on.numbers(self.arguments(call, "x")["x"])
            return self._filled(_OF_COLUMN[name](column), column.exact)
        advice = _ADVICE.get(name, f"The functions are {listing(FUNCTIONS, most=30)}.")
        raise call.place.error(f"{name}() is not known.{suggestion(name, FUNCTIONS)} {advice}")

    def _log(self, call: Call) -> Vector:
        given = self.arguments(call, "x", *(["base"] if call.function == "log" else []))
        logs = elementwise.log(self.numbers(given["x"]), self.precision)
        if "base" in given:
            base = self.numbers(given["base"])
        elif call.function in ("log2", "log10"):
            base = self._filled(int(call.function[3:]))
        else:
            return logs
        return elementwise.divide(logs, elementwise.log(base, self.precision), self.precision)


_OF_EACH: dict[str, Callable[[Vector, Precision], Vector]] = {
    "exp": elementwise.exp,
    "sqrt": elementwise.sqrt,
    "log1p": lambda x, precision: elementwise.log(x + 1, precision),
    "abs": lambda x, _: x.combine(max, -x),
}
_OF_COLUMN: dict[str, Callable[[Vector], Fraction]] = {
    "mean": Vector.mean,
    "min": Vector.smallest,
    "max": Vector.largest,
}
FUNCTIONS: tuple[str, ...] = (
    "I",
    "factor",
    "C",
    "log",
    "log2",
    "log10",
    *_OF_EACH,
    "pmax",
    "pmin",
    *_OF_COLUMN,
)
FUNCTIONS += tuple(curves.FUNCTIONS)
