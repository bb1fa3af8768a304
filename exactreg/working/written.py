"""A number as someone wrote it: its value, and the values that round to it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from exactreg.arithmetic.interval import EVERYTHING, INFINITY, Interval
from exactreg.arithmetic.numerals import plain_text
from exactreg.arithmetic.real import Number, Real
from exactreg.arithmetic.undefined import Undefined
from exactreg.data.numbers import last_place, read_amount
from exactreg.errors import InputError, quoted
from exactreg.formula.parser import Parser
from exactreg.formula.tree import Call, walk
from exactreg.working.arithmetics import exactly
from exactreg.working.expression import Expression, from_tree, names

_UNIT_AFTER = re.compile(
    r"(.*?[\d.)])(?:\s+|(?=[°\[]))((?!sqrt)(?:[^\W\d]|[°\[$€£/]|\((?=[^\W\d])).*)"
)
_TIMES_TEN = re.compile(r"\s*[x×*·]\s*10\s*(?:\^|\*\*)\(?([-−+]?\d+)\)?$")
LONGEST_ARITHMETIC = 400  # characters
MOST_POWERS = 8
_SUPERSCRIPT = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


@dataclass(frozen=True)
class Written:
    """`unit` is the size of the last digit written. It is 0 for a fraction or a root."""

    text: str
    value: Number | None  # None for a bound such as <.0001
    unit: Fraction = Fraction(0)
    bound: Interval = EVERYTHING

    @cached_property
    def interval(self) -> Interval:
        return self.bound if self.value is None else Interval.around(self.value, self.unit / 2)

    @property
    def exact(self) -> Written:
        return replace(self, unit=Fraction(0))

    def as_share(self) -> Written:
        """A percentage as a share, if it was written with a % sign."""
        if "%" not in self.text or isinstance(self.value, Real):
            return self
        hundredth = Fraction(1, 100)
        if self.value is None:
            return replace(self, bound=self.bound * Interval.of(hundredth))
        return replace(self, value=self.value * hundredth, unit=self.unit * hundredth)


def from_python(value: object) -> Written:
    """A `Fraction` or a root is exact. Anything else is read as the text that it prints as."""
    if isinstance(value, Fraction | Real):
        return Written(plain_text(value) if isinstance(value, Fraction) else str(value), value)
    return read_written(str(value))


def read_written(text: str, decimal: str | None = None) -> Written:
    """A decimal, a fraction, a root, a percentage or a bound. A unit may follow.

    >>> read_written("-0,364 lb/in").interval
    Interval(-0.3645, -0.3635)
    """
    text = text.strip()
    if bound := re.match(r"(<=?|>=?|[≤≥])\s*", text):
        limit = read_written(text[bound.end() :], decimal)
        if limit.value is None:
            raise InputError(f"{quoted(text)} has two bounds. Give one.")
        end = Interval.of(limit.value)
        below = text[0] in "<≤"
        return Written(
            text,
            None,
            bound=Interval(-INFINITY, end.high) if below else Interval(end.low, INFINITY),
        )
    bare = _plain_powers(text.lstrip("≈~ ").rstrip(",;… "))
    bare = re.sub(r"\.\.\.$|(?<=\.\d)(\d*)\.$| ?\((to )?\d ?(d\.?p|s\.?f)\.?\)$", r"\1", bare)
    with_unit = _UNIT_AFTER.fullmatch(bare)
    for candidate in (bare, *([with_unit[1]] if with_unit else [])):
        if number := _decimal(candidate, decimal):
            return Written(text, *number)
        if (expression := arithmetic(candidate)) is not None and not any(names(expression)):
            value = exactly(expression, {})
            if isinstance(value, Undefined):
                raise InputError(f"{quoted(text)} is {value}.")
            return Written(text, value)
    raise InputError(f"{quoted(text)} is not a number. Write one such as -0.364, -4/11 or sqrt(2).")


def _plain_powers(text: str) -> str:
    """Superscripts as ^, and `1.2 × 10^-3` as 1.2e-3."""
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: "^" + m[0].translate(_SUPERSCRIPT), text)
    return _TIMES_TEN.sub(lambda m: "e" + m[1].replace("−", "-"), text)


def _decimal(text: str, mark: str | None) -> tuple[Fraction, Fraction] | None:
    if text.startswith("(") or text.endswith("-"):  # in algebra these are not negatives
        return None
    readings = {
        amount.value: last_place(text, way)
        for way in ([mark] if mark else ["comma", "point"] if "," in text else ["point"])
        if (amount := read_amount(text, way))
    }
    if len(readings) > 1:
        first, second = map(plain_text, readings)
        raise InputError(f"{quoted(text)} could be {first} or {second}. Write it as one of those.")
    return next(iter(readings.items()), None)


def arithmetic(text: str) -> Expression | None:
    """Typed arithmetic such as `6.2 - (-0.364)(194.5)` or `√(211/55)`, or None if it is not."""
    text = re.sub(r"√\s*([\d.,]+)", r"√(\1)", _plain_powers(text)).replace("√", " sqrt")
    text = re.sub(r"(?<=[\d)])\s+x\s+(?=[\d(-])", "*", text).replace("[", "(").replace("]", ")")
    if "." not in text:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    if len(text) > LONGEST_ARITHMETIC:
        return None
    try:
        parser = Parser(text, algebra=True)
        node = parser.expression()
        parser.expect("end")
        calls = (part for part in walk(node) if isinstance(part, Call))
        if any(call.function != "sqrt" or len(call.arguments) != 1 for call in calls):
            return None
        return from_tree(node) if text.count("^") + text.count("**") <= MOST_POWERS else None
    except InputError:
        return None
