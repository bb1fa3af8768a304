"""Whether a written number is some value, and the slips of the pen that can hide that it is."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from exactreg.arithmetic.interval import Interval
from exactreg.arithmetic.numerals import terminating
from exactreg.arithmetic.real import Number, absolute
from exactreg.working.arithmetics import Intervals, to_decimal
from exactreg.working.expression import Apply, Expression, evaluate, names
from exactreg.working.quantity import Slip
from exactreg.working.written import Written, arithmetic

SIGN = Slip("sign-flipped", "", "has the wrong sign")
POINT = Slip("decimal-point", "", "has its decimal point in the wrong place")
DIGITS = Slip("digits-swapped", "", "has two digits swapped")
ARITHMETIC = Slip("arithmetic", "", "is not what the arithmetic shown gives")
_TWICE_ROUNDED = Decimal("0.55")  # 2.3646 becomes 2.365, and then 2.37
_CALCULATOR_ERROR = Decimal("1e-11")  # relative; tail areas are the least accurate


def is_rounding_of(written: Written, value: Number) -> bool:
    """Exactly so. A tie may have gone either way."""
    if written.value is None:
        return written.bound.meets(Interval.of(value))
    return absolute(value - written.value) <= written.unit / 2  # type: ignore[arg-type]


def significant_digits(written: Written) -> int | None:
    """None for a fraction, a root or a bound."""
    if not (written.unit and isinstance(written.value, Fraction)):
        return None
    return len(str(abs(int(written.value / written.unit))).lstrip("0"))


def places(unit: Fraction) -> int:
    return -to_decimal(unit).adjusted()


def target(written: Written, truncated: bool = False) -> Interval:
    """The values that could have been written so: by rounding, or also by cutting or twice."""
    interval = written.interval
    if written.value is None:
        return interval
    figure, unit = to_decimal(written.value), to_decimal(written.unit)
    if truncated:
        interval |= Interval(figure - unit * (figure <= 0), figure + unit * (figure >= 0))
        interval |= Interval.of(figure).widened(unit * _TWICE_ROUNDED)
        return interval.widened(-unit * Decimal("1e-9")) if unit else target(written)
    return interval.widened(min(abs(figure) * _CALCULATOR_ERROR, unit / 10**6 or abs(figure)))


def hits(value: Decimal | Interval, wanted: Interval) -> bool:
    if isinstance(value, Interval):
        return value.width.is_finite() and value.meets(wanted)
    return value in wanted


def unslipped(written: Written) -> Iterator[tuple[Slip, Written]]:
    """What the writer meant, if the pen slipped."""
    value, unit, digits = written.value, written.unit, significant_digits(written)
    if not value:
        return
    yield SIGN, Written("", -value, unit)
    if isinstance(value, Fraction) and digits != 0:
        for power in (1, -1, 2, -2, 3, -3):
            yield POINT, Written("", value * Fraction(10) ** power, unit * Fraction(10) ** power)
    if isinstance(value, Fraction) and unit:
        text = str(abs(int(value / unit))).zfill(places(unit) + 1)
        for i in range(len(text) - 1):
            if text[i] != text[i + 1]:
                swapped = int(text[:i] + text[i + 1] + text[i] + text[i + 2 :])
                yield DIGITS, Written("", swapped * unit * (1 if value > 0 else -1), unit)


class _ShownNumbers(Intervals):
    """A decimal shown in a calculation may have been rounded, or cut, from the one used."""

    def number(self, value: Fraction) -> Interval:
        return Interval.around(value, _unit_shown(value))


def _unit_shown(value: Fraction) -> Fraction:
    decimal = terminating(value)
    return (
        Fraction(10) ** int(decimal.as_tuple().exponent)
        if decimal and value.denominator > 1
        else Fraction(0)
    )


def _calculations(shown: Sequence[str]) -> list[Expression]:
    """The parts of a line that are numbers alone. A formula in letters is passed over."""
    return [own for text in shown if (own := arithmetic(text)) is not None and not any(names(own))]


def arithmetic_fails(shown: Sequence[str], written: Written) -> bool:
    wanted = target(written, truncated=True)
    return any(not evaluate(own, {}, _ShownNumbers()).meets(wanted) for own in _calculations(shown))


def places_shown(shown: Sequence[str]) -> set[int]:
    """The numbers of decimals in a line's arithmetic, which show how the writer rounds."""

    def literals(expression: Expression) -> Iterator[Fraction]:
        if isinstance(expression, Apply):
            yield from (own for argument in expression.arguments for own in literals(argument))
        elif isinstance(expression, Fraction):
            yield expression

    units = (_unit_shown(value) for own in _calculations(shown) for value in literals(own))
    return {places(unit) for unit in units if unit}
