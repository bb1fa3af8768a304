"""Proving that a number is no short fraction, from its first digits alone.

Euclid's algorithm on those digits finds the fractions that come nearest to them for their length.
A short fraction among the digits would show itself as a remainder that is suddenly almost zero.
"""

from exactreg.arithmetic.bounds import Bounds, context


def may_be_short(centre: int, radius: int, scale: int, digits: int) -> bool:
    """Whether a fraction of at most so many digits in all may be (centre ± radius)/scale.

    >>> [may_be_short(own, 1, 10**20, 12) for own in (4 * 10**20 // 11, 31415926535897932385)]
    [True, False]
    """
    size = abs(centre)
    if size <= 2 * radius:
        return True
    # Its denominator q has p·q < 10^digits, and p/q is known, so q has at most this many bits.
    bits = (digits * 10 // 3 + scale.bit_length() - size.bit_length()) // 2 + 2
    if bits < 0:
        return False
    a, b, last = scale, size % scale, scale >> (bits + 1)
    while b > last:
        a, b = b, a % b
    return b <= radius << bits


def may_hold_short(bounds: Bounds, digits: int) -> bool:
    places = max(0, *(-int(end.as_tuple().exponent) for end in bounds))
    low, high = (int(end.scaleb(places, context())) for end in bounds)
    return may_be_short(low, high - low, 10**places, digits)
