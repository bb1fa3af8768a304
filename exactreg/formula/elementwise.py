"""Division, powers, logarithms and roots of a column, one distinct value at a time."""

from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from math import isqrt

from exactreg import limits
from exactreg.arithmetic.bounds import context, magnitude
from exactreg.arithmetic.logarithms import logarithms
from exactreg.arithmetic.vector import Precision, Vector, compact
from exactreg.progress import progress


class DomainError(Exception):
    """A function has no value at the row with this index."""

    def __init__(self, index: int, problem: str) -> None:
        self.index, self.problem = index, problem


GUARD_BITS, USUAL_DIGITS = 30, 80
TOO_LONG = f"would have over {limits.COMPUTED_DIGITS} digits. Use a smaller power or another unit"


def _require(x: Vector, allowed: Callable[[int], bool], problem: str) -> None:
    """Check each numerator; the denominator is positive."""
    if not all(map(allowed, x.numerators)):
        raise DomainError(list(map(bool, map(allowed, x.numerators))).index(False), problem)


def _each(function: Callable[..., Decimal], precision: Precision, *columns: Vector) -> Vector:
    """An irrational function of each row, to the working precision."""
    wide = context(precision.digits + max(column.digits() for column in columns))
    working = context(precision.digits)
    rows = list(zip(*(column.numerators for column in columns), strict=True))
    place = {row: index for index, row in enumerate(dict.fromkeys(rows))}
    values = []
    for row in progress(place, f"Computing {function.__name__}", len(place)):
        arguments = (wide.divide(n, c.denominator) for n, c in zip(row, columns, strict=True))
        values.append(Fraction(function(working, *arguments)))
    distinct = Vector.rounded(values, precision.digits)
    return Vector([distinct.numerators[place[row]] for row in rows], distinct.denominator, False)


def log(x: Vector, precision: Precision) -> Vector:
    """A model is solved at two precisions at least, so a column keeps the finer logarithms."""
    _require(x, (0).__lt__, "needs a number above 0. Shift the column or drop the row")
    if vars(x).get("_log_digits", 0) < precision.digits:
        digits = max(precision.digits, USUAL_DIGITS)
        vars(x).update(_log_digits=digits, _logs=_logs(x, digits))
    fine: Vector = vars(x)["_logs"]
    cut = 10 ** (vars(x)["_log_digits"] - precision.digits)
    numerators = (
        fine.numerators if cut == 1 else [(own + cut // 2) // cut for own in fine.numerators]
    )
    return Vector(numerators, fine.denominator // cut, exact=False)


def _logs(x: Vector, digits: int) -> Vector:
    """To enough places that even the one nearest to 0 keeps so many digits."""
    one, distinct = x.denominator, list(dict.fromkeys(x.numerators))
    nearest = min(filter(None, map(abs, map(one.__rsub__, distinct))), default=one)
    scale = 10 ** (digits + 2 + max(magnitude(one, nearest), 0))
    bits = scale.bit_length() + GUARD_BITS
    *found, of_one = logarithms([*distinct, one], bits)
    half = 1 << (bits - 1)
    found = [((own - of_one) * scale + half) >> bits for own in found]
    if len(distinct) < len(x):
        found = list(map(dict(zip(distinct, found, strict=True)).__getitem__, x.numerators))
    return Vector(found, scale, exact=False)


def sqrt(x: Vector, precision: Precision) -> Vector:
    _require(x, (0).__le__, "needs a number of at least 0. Shift the column or drop the row")
    smallest = min(filter(None, x.numerators), default=x.denominator)
    scale = 10 ** max(precision.digits + 2 - magnitude(smallest, x.denominator) // 2, 0)
    square = scale**2
    roots = {n: isqrt(n * square // x.denominator) for n in set(x.numerators)}
    return Vector(list(map(roots.__getitem__, x.numerators)), scale, exact=False)


def exp(x: Vector, precision: Precision) -> Vector:
    largest = 2.3 * limits.EXPONENT
    problem = f"is beyond 1e±{limits.EXPONENT}. Rescale the column"
    _require(x, lambda n: abs(n) // x.denominator < largest, problem)
    return _each(Context.exp, precision, x)


def trigonometric(name: str, x: Vector, precision: Precision) -> Vector:
    """sin, cos, tan, asin or atan, in radians. A sine within the rounding of π of 0 is 0."""
    import mpmath

    _require(x, lambda n: abs(n) // x.denominator < 10**15, "needs a smaller angle. Rescale it")
    if name == "asin":
        _require(x, lambda n: abs(n) <= x.denominator, "needs a number from -1 to 1. Rescale it")

    def function(working: Context, angle: Decimal) -> Decimal:
        with mpmath.workdps(working.prec + 20):
            value = Decimal(str(getattr(mpmath, name)(mpmath.mpf(str(angle)))))
        is_noise = not x.exact and value.copy_abs() < angle.copy_abs().scaleb(5 - working.prec)
        return Decimal(0) if is_noise else working.plus(value)

    function.__name__ = name
    return _each(function, precision, x)


def pi(precision: Precision) -> Fraction:
    import mpmath

    with mpmath.workdps(precision.digits + 5):
        return Fraction(str(+mpmath.pi))


def whole(function: Callable[[Fraction], int], x: Vector) -> Vector:
    """Such as the floor. The logarithm of 1000 to base 10 is 3, however it was rounded."""
    values = x if x.exact else (round(own, 30) for own in x)
    return Vector(compact(list(map(function, values))))


def add(a: Vector, b: Vector, precision: Precision) -> Vector:
    """a + b. Where rounded values cancel in all but their last digits, the sum is 0."""
    total = a + b
    if total.exact:
        return total
    noise = 10 ** (precision.digits - 5)
    pairs = zip(total.numerators, a.over(total.denominator), strict=True)
    return Vector(
        [n if abs(n) * noise > abs(own) else 0 for n, own in pairs], total.denominator, False
    )


def divide(top: Vector, bottom: Vector, precision: Precision) -> Vector:
    _require(bottom, bool, "divides by 0. Shift the column or drop the row")
    if bottom.exact and bottom.smallest() == bottom.largest():
        return top * (1 / bottom[0])
    return top.divided_by(bottom, precision)


def power(base: Vector, exponent: Vector, precision: Precision) -> Vector:
    """base^exponent, which is exact when the exponents are whole."""
    if exponent.size() * base.digits() > limits.COMPUTED_DIGITS + 100 * precision.digits:
        raise DomainError(list(map(abs, exponent)).index(exponent.size()), TOO_LONG)
    whole = exponent.exact and all(n % exponent.denominator == 0 for n in exponent.numerators)
    if whole and 0 <= exponent.smallest() == exponent.largest():
        return base ** int(exponent[0])
    if exponent.smallest() == exponent.largest() == Fraction(1, 2) and base.smallest() >= 0:
        return sqrt(base, precision)
    for index, (b, e) in enumerate(zip(base, exponent, strict=True)):
        if b == 0 and e < 0:
            raise DomainError(index, "divides by 0. Shift the column or drop the row")
        if b < 0 and e.denominator > 1:
            raise DomainError(index, "takes a fractional power of a negative number. Shift it")
    if not whole:
        return _each(lambda c, b, e: c.power(b, e) if e else Decimal(1), precision, base, exponent)
    powers = [b ** int(e) for b, e in zip(base, exponent, strict=True)]
    return Vector.of(powers, precision) if base.exact else Vector.rounded(powers, precision.digits)
