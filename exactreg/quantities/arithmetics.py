"""The arithmetics in which the graph's formulas are evaluated."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from importlib import import_module
from typing import Any

from exactreg import distributions, limits
from exactreg.arithmetic.bounds import Bounds, context
from exactreg.arithmetic.deferred import FIRST_DIGITS
from exactreg.arithmetic.interval import EVERYTHING, INFINITY, NOT_NEGATIVE, Interval
from exactreg.arithmetic.real import Approx, Value, enclose, sign
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import atanh, exp, log, sqrt, tanh
from exactreg.distributions.noncentral import noncentral_f_tail
from exactreg.distributions.special import log_2pi
from exactreg.errors import InputError
from exactreg.quantities.expression import Expression, evaluate

DIVIDES_BY_ZERO = Undefined("its formula would divide by 0")


def _range(function: str, first: Value, means: int, df: int) -> Value:
    """The studentized range. Its integrals give fewer digits than they are asked for."""
    if not (2 <= means <= limits.GROUPS and df >= 1):
        return Undefined("the studentized range needs two or more means, and some df")
    found = getattr(import_module("exactreg.distributions.studentized_range"), function)(
        first, means, df
    )

    def bounds(digits: int) -> Bounds:
        if digits > 4 * FIRST_DIGITS:
            raise InputError(f"Tukey's figures are worked to at most {limits.RANGE_DIGITS} digits.")
        return enclose(found, max(digits, 3 * TAIL_DIGITS))

    return Approx(bounds)


def _power(noncentrality: Value, level: Fraction, df1: int, df2: int) -> Value:
    is_plain = isinstance(noncentrality, Fraction) and 0 <= noncentrality <= limits.NONCENTRALITY
    if not (is_plain and 0 < level < 1 and min(df1, df2) > 0):
        return Undefined("the power needs a level, two df, and a plain λ of a sensible size")
    critical: Any = distributions.f_quantile(level, df1, df2)
    return noncentral_f_tail(critical, df1, df2, Fraction(noncentrality))  # type: ignore[arg-type]


# Each takes a statistic or a level, and then degrees of freedom. All only rise or only fall.
DISTRIBUTIONS: dict[str, Callable[..., Value]] = {
    "two_tails": distributions.t_two_tails,
    "upper_tail": distributions.t_tail,
    "f_tail": distributions.f_tail,
    "t_critical": distributions.t_critical,
    "f_critical": distributions.f_quantile,
    "z_two_tails": lambda z: distributions.chi2_tail(z**2, 1),
    "z_upper_tail": distributions.normal_tail,
    "z_critical": distributions.z_critical,
    "chi2_tail": distributions.chi2_tail,
    "chi2_critical": distributions.chi2_quantile,
    "q_tail": lambda q, means, df: _range("range_tail", q, means, df),
    "q_critical": lambda level, means, df: _range("range_critical", level, means, df),
    "f_power": _power,
    "atanh": atanh,
    "tanh": tanh,
    "log": log,
    "log_2pi": log_2pi,
    "exp": lambda x: exp(x) if abs(x) < limits.EXPONENT else Undefined("it is too far from 1"),
}
LARGEST_DF = 10**9


def _distribution(function: str, first: Value, *others: Value) -> Value:
    levels, dfs = (others[:1], others[1:]) if function == "f_power" else ((), others)
    counts = [int(df) for df in dfs if isinstance(df, Fraction) and df.denominator == 1]
    if isinstance(first, Undefined):
        return first
    if len(counts) < len(dfs) or any(df > LARGEST_DF for df in counts):
        return Undefined("its degrees of freedom are not a whole number of a sensible size")
    if function.endswith("critical") and not (isinstance(first, Fraction) and 0 < first < 1):
        return Undefined("it needs a probability between 0 and 1, given as a plain number")
    return DISTRIBUTIONS[function](first, *levels, *counts)


class Exact:
    """Fractions and roots. A column is a `Vector`."""

    def number(self, value: Fraction) -> Fraction:
        return value

    def call(self, function: str, *arguments: Any) -> Value:
        first: Any = arguments[0]
        if function == "sum":
            return Fraction(first.total())
        if function == "sqrt":
            return Undefined("the root of a negative number") if _negative(first) else sqrt(first)
        if function == "sign":
            return first if isinstance(first, Undefined) else Fraction(sign(first))
        return _distribution(function, *arguments)


def _negative(value: Value) -> bool:
    return not isinstance(value, Undefined) and value < 0


EXACT = Exact()


def exactly(expression: Expression, values: Any) -> Value:
    try:
        value: Value = evaluate(expression, values, EXACT)
    except ZeroDivisionError:
        return DIVIDES_BY_ZERO
    return value


class Column(list[Any]):
    """A column in any arithmetic, with operators that work row by row."""

    def each(self, operation: Callable[[Any, Any], Any], other: Any) -> Column:
        others = other if isinstance(other, Column) else [other] * len(self)
        return Column(map(operation, self, others))

    def __add__(self, other: Any) -> Column:
        return self.each(operator.add, other)

    def __sub__(self, other: Any) -> Column:
        return self.each(operator.sub, other)

    def __mul__(self, other: Any) -> Column:
        return self.each(operator.mul, other)

    def __pow__(self, power: int) -> Column:
        return self.each(operator.pow, power)

    __radd__ = __add__
    __rmul__ = __mul__


def total(column: Iterable[Any]) -> Any:
    return reduce(operator.add, column)


CALCULATOR_DIGITS = 40
TAIL_DIGITS = 12


def to_decimal(value: Value) -> Decimal:
    if isinstance(value, Undefined):
        raise ArithmeticError(value.reason)
    if isinstance(value, Fraction):
        return context(CALCULATOR_DIGITS).divide(value.numerator, value.denominator)
    return enclose(value, 25).low


@lru_cache(maxsize=4096)
def _decimal_distribution(function: str, *arguments: Decimal) -> Decimal:
    if any(abs(argument.adjusted()) > 5000 for argument in arguments if argument):
        raise ArithmeticError("far beyond any table")
    value = _distribution(function, *map(Fraction, arguments))
    if isinstance(value, Undefined):
        raise ArithmeticError(value.reason)
    return enclose(value, TAIL_DIGITS).low


class Calculator:
    """Decimals of many more digits than anyone writes. What is undefined raises ArithmeticError."""

    def number(self, value: Fraction) -> Decimal:
        return to_decimal(value)

    def call(self, function: str, *arguments: Any) -> Decimal:
        first = arguments[0]
        if function == "sum":
            return Decimal(total(first))
        if function == "sqrt":
            return Decimal(first.sqrt())
        if function == "sign":
            return Decimal(first.compare(0))
        return _decimal_distribution(function, *arguments)


CALCULATOR = Calculator()
_UNIT = Interval(Decimal(0), Decimal(1))


class Intervals:
    """Every value that the inputs allow."""

    def number(self, value: Fraction) -> Interval:
        return Interval.of(value.numerator if value.denominator == 1 else value)

    def call(self, function: str, *arguments: Any) -> Interval:
        first: Interval = arguments[0]
        if function == "sum":
            result: Interval = total(arguments[0])
            return result
        if function == "sqrt":
            return first.sqrt()
        if function == "sign":
            return Interval(first.low.compare(0), first.high.compare(0))
        if function == "two_tails" and max((df := arguments[1]).low, 1) < df.high < 10**7:
            counts = (max(df.low, Decimal(1)), df.high)
            few, many = (self.call(function, first, Interval(n, n)) for n in counts)
            return few | many  # the tails only get thinner as the df rise
        if any(df.low != df.high for df in arguments[1:]):
            return NOT_NEGATIVE if function.endswith("critical") else _UNIT
        if function.endswith("two_tails"):
            first = abs(first)
        ends = [_at_end(function, end, arguments[1:]) for end in (first.low, first.high)]
        return ends[0] | ends[1]


def _at_end(function: str, end: Decimal, dfs: tuple[Interval, ...]) -> Interval:
    if function == "exp" and end < -limits.EXPONENT / 2:
        return Interval(Decimal(0), Decimal(1).scaleb(-limits.EXPONENT // 5))
    if function == "log" and end <= 0:
        return Interval(-INFINITY, Decimal(-limits.EXPONENT))
    if function in ("exp", "log") and end.is_infinite():
        return Interval(Decimal(limits.EXPONENT), INFINITY)
    if function.endswith("critical") and not 0 < end < 1:
        return Interval.of(0) if end <= 0 else Interval(Decimal("1e5000"), INFINITY)
    if end.is_infinite():
        return Interval.of(int(end < 0)) if "tail" in function else EVERYTHING
    try:
        value = _decimal_distribution(function, end, *(df.low for df in dfs))
    except ArithmeticError:
        return EVERYTHING
    return Interval.of(value).widened(value.copy_abs().scaleb(2 - TAIL_DIGITS, context()))


INTERVALS = Intervals()


class Symbols:
    """sympy's expressions, for algebra. A distribution is a function that is left unevaluated."""

    def number(self, value: Fraction) -> Any:
        import sympy

        return sympy.Rational(value)

    def call(self, function: str, *arguments: Any) -> Any:
        import sympy

        if function == "sum":
            return total(arguments[0])
        known = {"sqrt": sympy.sqrt, "sign": sympy.sign}
        return (known.get(function) or sympy.Function(function))(*arguments)


SYMBOLS = Symbols()
