"""Slips that can be made in any number, whatever it stands for."""

from collections.abc import Iterator
from fractions import Fraction

from exactreg.arithmetic.numerals import integer_text
from exactreg.arithmetic.written import Written
from exactreg.checking.targets import Target, figure_of, target, unit_of
from exactreg.quantities.quantity import Slip

SIGN = Slip("sign-flipped", "", "has the wrong sign")
POINT = Slip("decimal-point", "", "has its decimal point in the wrong place")
DIGITS = Slip("digits-swapped", "", "has two digits swapped")
ARITHMETIC = Slip("arithmetic", "", "is not what the arithmetic shown gives")
MISCOPIED = Slip("miscopied", "", "has a wrong number put into the right formula")
LONGEST = 15  # digits


def unslipped(written: Written) -> Iterator[tuple[Slip, Target]]:
    """What the writer meant, if the pen slipped."""
    value, (low, high) = written.value, target(written)
    if not value:
        return
    yield SIGN, Target(-high, -low)
    if isinstance(value, Fraction):
        for power in (1, -1, 2, -2, 3, -3):
            yield POINT, Target(low * 10.0**power, high * 10.0**power)
    if isinstance(value, Fraction) and 0 < (written.digits or 0) <= LONGEST:
        text = integer_text(abs(int(value / written.unit))).zfill(min(written.places, LONGEST) + 1)
        for i in range(len(text) - 1):
            # Nobody writes 082.5, so 802.5 is no swap of it.
            is_padded = i == 0 and text[1] == "0" and len(text) > written.places + 1
            if text[i] != text[i + 1] and not is_padded:
                swapped = int(text[:i] + text[i + 1] + text[i] + text[i + 2 :]) * unit_of(written)
                shift = swapped * (1 if value > 0 else -1) - figure_of(written)
                yield DIGITS, Target(low + shift, high + shift)
