"""The normal curve at the current `decimal` precision, for jobs that need it thousands of times."""

from decimal import Decimal, getcontext, localcontext
from functools import lru_cache
from itertools import count
from statistics import NormalDist

from exactreg.distributions.special import chi2_areas, guarded, log_pi

ANCHORS = 16  # to a unit of z


@lru_cache
def _root_of_two_pi(digits: int) -> Decimal:
    with guarded(digits):
        return (2 * log_pi().exp()).sqrt()


def density(z: Decimal) -> Decimal:
    return (-z * z / 2).exp() / _root_of_two_pi(getcontext().prec)


@lru_cache(maxsize=8192)
def _series(anchor: int, digits: int) -> list[Decimal]:
    """Taylor's coefficients for the tail about anchor/16, from the highest. They use φ′ = −zφ."""
    with guarded(digits):
        z, reach = Decimal(anchor) / ANCHORS, Decimal(1) / (2 * ANCHORS)
        terms = [chi2_areas(z * z, 1).upper / 2, -density(z), z * density(z) / 2]
        for k in count(2):
            if max(abs(terms[-1]), abs(terms[-2])) * reach**k < terms[0].scaleb(-digits):
                break
            terms.append(-(z * k * terms[k] + (k - 1) * terms[k - 1]) / (k * (k + 1)))
    with localcontext(prec=digits):
        return [+own for own in reversed(terms)]


def upper_tail(z: Decimal, digits: int) -> Decimal:
    """P(Z > z), to so many significant digits.

    >>> round(upper_tail(Decimal("1.96"), 20), 10)
    Decimal('0.0249978951')
    """
    anchor = round((size := abs(z)) * ANCHORS)
    offset, area = size - Decimal(anchor) / ANCHORS, Decimal(0)
    for coefficient in _series(anchor, digits):
        area = area * offset + coefficient
    return area if z >= 0 else 1 - area


def point_with_tail(area: Decimal, digits: int) -> Decimal:
    """By Newton's method from a float's 15 digits, which each step doubles."""
    z, right = Decimal(-NormalDist().inv_cdf(float(area))), 13
    while right < digits:
        z, right = z + (upper_tail(z, digits + 2) - area) / density(z), 2 * right - 1
    return z
