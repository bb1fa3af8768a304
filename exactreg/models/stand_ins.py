"""Putting square roots back into results that were computed with fractions in their place.

`scale(x)` divides a column by a root. With a fraction standing in for it, R² does not change at
all, and the column's coefficient is a constant times the stand-in. Two runs with different
stand-ins show which powers of them a result has.
"""

from collections.abc import Mapping
from fractions import Fraction

from exactreg.arithmetic.real import Approx, Value
from exactreg.arithmetic.root import ZERO, Root, root, settled

StandIns = Mapping[Fraction, Fraction]  # for each square, the fraction in place of its root


def exact_value(first: StandIns, second: StandIns, coarse: Value, fine: Value) -> Value | None:
    """The true value of a result of two runs, if they differ only by powers of the stand-ins.

    >>> two = Fraction(2)
    >>> a, b = Fraction("1.414213"), Fraction("1.41421356237")
    >>> exact_value({two: a}, {two: b}, 3 * a, 3 * b)
    Root(sqrt(18))
    """
    if isinstance(coarse, Approx) or isinstance(fine, Approx):
        return None
    coarse, fine = settled(coarse), settled(fine)
    if coarse == fine:
        return fine  # type: ignore[no-any-return]
    if isinstance(coarse, Root) and isinstance(fine, Root) and not fine.rational:
        square = exact_value(first, second, coarse.square, fine.square)
        return root(ZERO, fine.side, square) if isinstance(square, Fraction) else None
    if not (first and isinstance(coarse, Fraction) and isinstance(fine, Fraction) and coarse):
        return None
    ratio, constant, under_root = fine / coarse, fine, Fraction(1)
    for square in first.keys() & second.keys():
        for power in (1, -1):
            change = (second[square] / first[square]) ** power
            while _length(ratio / change) < _length(ratio) - _length(change) // 2:
                ratio /= change
                constant /= second[square] ** power
                under_root *= square**power
    return root(ZERO, constant, under_root) if ratio == 1 else None


def _length(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()
