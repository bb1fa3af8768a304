"""Logarithms and exponentials of many numbers, faster than `decimal` finds them one by one.

Each n has an *anchor* a, which is n with all but its first few binary digits cleared. Then
log n = log a + 2(z + z³/3 + z⁵/5 + …), where z = (n − a)/(n + a) is so small that a few terms do.
There are far fewer anchors than numbers, and their logarithms are found in the same way.
"""

from collections.abc import Collection, Sequence
from decimal import Decimal, getcontext
from functools import lru_cache
from itertools import count
from math import factorial

from exactreg.arithmetic.bounds import context, shifted
from exactreg.progress import progress

DIRECT_BITS = 4  # an anchor with so few digits has its logarithm worked out by itself
BLOCK = 4096


def logarithms(numbers: Sequence[int], bits: int) -> list[int]:
    """Each times 2^bits. The error is under bits + 2·log₂(n) + 100.

    >>> [round(own / 2**60, 12) for own in logarithms([1, 1000], 60)]
    [0.0, 6.907755278982]
    """
    return _from_anchors(numbers, bits, max(len(numbers).bit_length() - 4, 8))


def _from_anchors(numbers: Sequence[int], bits: int, kept: int) -> list[int]:
    anchors = [n >> cut << cut if (cut := n.bit_length() - kept) > 0 else n for n in numbers]
    known = _of_anchors(set(anchors), bits, kept)
    last, *others = ((2 << bits) // k for k in reversed(range(1, bits // kept + 3, 2)))
    found: list[int] = []
    starts = range(0, len(numbers), BLOCK)
    for start in progress(starts, "Computing logarithms", len(starts)):
        for n, a in zip(
            numbers[start : start + BLOCK], anchors[start : start + BLOCK], strict=True
        ):
            z = ((n - a) << bits) // (n + a)
            square, series = z * z >> bits, last
            for coefficient in others:
                series = coefficient + (series * square >> bits)
            found.append(known[a] + (series * z >> bits))
    return found


def _of_anchors(anchors: Collection[int], bits: int, kept: int) -> dict[int, int]:
    if kept > DIRECT_BITS:
        coarser = _from_anchors(list(anchors), bits, max(kept // 2, DIRECT_BITS))
        return dict(zip(anchors, coarser, strict=True))
    cuts = ((a, max(a.bit_length() - kept, 0)) for a in anchors)
    return {a: _directly(a >> cut, bits) + cut * _directly(2, bits) for a, cut in cuts}


@lru_cache(maxsize=256)
def _directly(n: int, bits: int) -> int:
    working = context(bits // 3 + 5)
    return int(working.multiply(working.ln(n), 1 << bits))


def exponential(x: Decimal) -> Decimal:
    """At the current precision: exp(a) for a near anchor a, times a short series in x − a.

    >>> round(exponential(Decimal("2.5")), 10)
    Decimal('12.1824939607')
    """
    digits, thousandths = getcontext().prec, round(scaled := x * 1000)
    rest, total = scaled - thousandths, Decimal(0)
    for coefficient in _series(digits):
        total = total * rest + coefficient
    fine = thousandths % 128
    return total * _at_anchor(thousandths - fine, digits) * _at_anchor(fine, digits)


@lru_cache(maxsize=16384)
def _at_anchor(thousandths: int, digits: int) -> Decimal:
    return context(digits).exp(shifted(thousandths, 3))


@lru_cache
def _series(digits: int) -> list[Decimal]:
    """The coefficients for exp(r/1000), from the last that matters when r is up to 1/2."""
    terms = next(k for k in count() if factorial(k) * 2000**k > 10**digits)
    return [context(digits).divide(1, factorial(k) * 1000**k) for k in reversed(range(terms))]
