"""Finding where a smooth function is zero, and the area under one, to any number of digits."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from itertools import count

Function = Callable[[Decimal], Decimal]


def zero_of(f: Function, a: Decimal, b: Decimal, digits: int) -> Decimal:
    """To so many decimals, between two points at which f has opposite signs.

    It cuts the chord between the two, and keeps the side with the change of sign. An end that
    stays has its height shrunk, as Anderson and Björck advise, so that both ends close in.

    >>> round(zero_of(lambda x: x * x - 2, Decimal(0), Decimal(2), 12), 10)
    Decimal('1.4142135624')
    """
    fa, fb, close = f(a), f(b), Decimal(1).scaleb(-digits)
    while fa and fb and abs(b - a) > 2 * close:
        step = fb * (a - b) / (fb - fa)
        c = b + (step if abs(step) > close else close.copy_sign(a - b))
        if ((fc := f(c)) > 0) != (fb > 0):
            a, fa = b, fb
        else:
            fa *= shrink if (shrink := 1 - fc / fb) > Decimal("0.1") else Decimal("0.5")
        b, fb = c, fc
    return b if fa else a


def area_under(f: Function, peak: Decimal, step: Decimal, digits: int) -> Decimal:
    """Over the whole line, for a smooth f that dies away on both sides of about `peak`.

    For such an f, halving the step of the trapezoid rule doubles its right digits. So when two
    steps agree to over half of the digits, the finer has them all. The points are multiples of the
    step.
    """
    f, small = cache(f), Decimal(1).scaleb(-digits - 2)
    while True:
        middle, sums = int(peak / step), [Decimal(0), Decimal(0)]  # of the even and the odd points
        for points in (count(middle), count(middle - 1, -1)):
            quiet = 0
            for k in points:
                sums[k % 2] += (height := f(k * step))
                quiet = quiet + 1 if abs(height) <= small * abs(sums[0]) else 0
                if quiet == 3:
                    break
        if abs(sums[0] - sums[1]) <= abs(sums[0]).scaleb(-digits // 2 - 1):
            return step * (sums[0] + sums[1])
        step /= 2
