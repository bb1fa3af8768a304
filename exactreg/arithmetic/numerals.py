"""From written numbers to fractions and back, with no float in between."""

import re
from decimal import Decimal
from fractions import Fraction

from exactreg import limits
from exactreg.arithmetic.bounds import shifted
from exactreg.errors import InputError, quoted

UNSIGNED_DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_DECIMAL = re.compile(rf"[-+]?{UNSIGNED_DECIMAL}")


def parse_decimal(text: str) -> Fraction | None:
    """The value of `12`, `-.5`, `5.` or `1.5e-3`; None for any other text.

    >>> parse_decimal("0.1"), parse_decimal("1.5e-3"), parse_decimal("one")
    (Fraction(1, 10), Fraction(3, 2000), None)
    """
    if not _DECIMAL.fullmatch(text):
        return None
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, places = mantissa.partition(".")
    if len(whole.lstrip("+-") + places) > limits.NUMBER_DIGITS:
        raise InputError(f"{quoted(text, 20)} has over {limits.NUMBER_DIGITS} digits. Round it.")
    if len(exponent) > 10 or abs(int(exponent or 0)) > limits.EXPONENT:
        raise InputError(
            f"{quoted(text, 20)} has an exponent beyond ±{limits.EXPONENT}. Change its unit."
        )
    power = int(exponent or 0) - len(places)
    return Fraction(int(whole + places) * 10 ** max(power, 0), 10 ** max(-power, 0))


def parse_rational(text: str) -> Fraction | None:
    """The value of a decimal or of a quotient such as `3/4`; None for any other text."""
    top, slash, bottom = text.replace("−", "-").partition("/")
    numerator = parse_decimal(top.strip())
    denominator = parse_decimal(bottom.strip()) if slash else 1
    return None if numerator is None or not denominator else numerator / denominator


def to_fraction(value: object, what: str) -> Fraction:
    """A number given as an option or an argument. A float means the decimal that it prints as."""
    if isinstance(value, Fraction | int):
        return Fraction(value)
    number = parse_rational(str(value))
    if number is None:
        raise InputError(f"{what} must be a number such as 2.5 or 3/4, not {quoted(str(value))}.")
    return number


def integer_text(integer: int) -> str:
    """Like `str`, which refuses integers of over 4,300 digits."""
    return str(Decimal(integer))


def fraction_text(value: Fraction) -> str:
    top = integer_text(value.numerator)
    return top if value.denominator == 1 else f"{top}/{integer_text(value.denominator)}"


def _places_before_repeating(denominator: int) -> tuple[int, int]:
    """How many decimal places the factors 2 and 5 account for, and the factor that is left."""
    twos = (denominator & -denominator).bit_length() - 1
    rest, fives = denominator >> twos, 0
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives), rest


def terminating(value: Fraction) -> Decimal | None:
    """The fraction as a decimal, if its digits come to an end."""
    places, rest = _places_before_repeating(value.denominator)
    return shifted(int(value * 10**places), places) if rest == 1 else None


def plain_text(value: Fraction) -> str:
    """A fraction as a person would write a datum: `2.5` if it ends, otherwise `1/3`."""
    decimal = terminating(value)
    return fraction_text(value) if decimal is None else format(decimal, "f")


def repeating(value: Fraction, longest: int = 60) -> tuple[str, str] | None:
    """The digits before the repeat and the digits that repeat, by long division.

    None if the repeating part has more than `longest` digits.

    >>> repeating(Fraction(4231, 55))
    ('76.9', '27')
    """
    places, _ = _places_before_repeating(value.denominator)
    start, first = divmod(abs(value.numerator) * 10**places, value.denominator)
    head = ("-" if value < 0 else "") + format(shifted(start, places), "f")
    cycle, remainder = "", first
    while remainder and (not cycle or remainder != first):
        if len(cycle) == longest:
            return None
        digit, remainder = divmod(10 * remainder, value.denominator)
        cycle += str(digit)
    return head + ("." if cycle and not places else ""), cycle
