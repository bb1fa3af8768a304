"""The F distribution when the null hypothesis is false."""

from decimal import Decimal
from fractions import Fraction
from itertools import count

from exactreg.arithmetic.bounds import Bounds
from exactreg.arithmetic.real import Number, Probability, enclose
from exactreg.distributions.special import f_areas, guarded, tolerance


def noncentral_f_tail(f: Number, df1: int, df2: int, noncentrality: Fraction) -> Probability:
    """P(F > f). It is a mean of central tails on df1 + 2j, where j has a Poisson distribution.

    >>> round(noncentral_f_tail(Fraction(3), 2, 10, Fraction(5)), 6)
    Decimal('0.527771')
    """

    def bounds(digits: int) -> Bounds:
        with guarded(digits):
            at, mean = (
                enclose(f, digits + 10).low,
                Decimal(noncentrality.numerator) / noncentrality.denominator / 2,
            )
            _, tail, slope = f_areas(at, df1, df2)
            a, b = Decimal(df1) / 2, Decimal(df2) / 2
            x, chance, total = a * at / (a * at + b), (-mean).exp(), Decimal(0)
            for j in count():
                total += chance * tail
                if j > 2 * mean and chance < total * tolerance():
                    break
                tail += slope / (a + j)
                slope, chance = slope * x * (a + b + j) / (a + j), chance * mean / (j + 1)
            return Bounds.around([total], digits)

    return Probability(bounds)
