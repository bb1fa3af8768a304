"""Curves within the linear model: polynomials, splines, and x cut into categories."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from exactreg import limits
from exactreg.arithmetic.rounding import general
from exactreg.arithmetic.vector import Vector, compact
from exactreg.data.variables import Categorical
from exactreg.formula import elementwise
from exactreg.formula.elementwise import DomainError
from exactreg.formula.tree import Call, Node, children, label

if TYPE_CHECKING:
    from exactreg.formula.evaluate import Evaluator

Break = Fraction | float  # a float only for the two infinities
Point = TypeVar("Point", bound=Break)


class Basis(NamedTuple):
    """Several columns that make one term."""

    columns: list[Vector]


def _items(node: Node) -> list[Node]:
    """The members of `c(1, 2, 3)`, or a lone value."""
    return children(node) if isinstance(node, Call) and node.function == "c" else [node]


def _rising(node: Node, values: list[Point]) -> list[Point]:
    if len(set(values)) < len(values) or len(values) > limits.LEVELS:
        raise node.place.error(f"These must be different numbers, and at most {limits.LEVELS}.")
    return sorted(values)


def _count(data: Evaluator, node: Node | None, default: int, most: int) -> int:
    value = default if node is None else data.constant(node)
    if node is not None and not (value.denominator == 1 and 1 <= value <= most):
        raise node.place.error(f"This must be a whole number from 1 to {most}.")
    return int(value)


def _flag(node: Node | None, default: bool) -> bool:
    if node is not None and label(node) not in ("TRUE", "FALSE"):
        raise node.place.error("Write TRUE or FALSE here.")
    return default if node is None else label(node) == "TRUE"


def _power(data: Evaluator, x: Vector, power: int) -> Vector:
    return elementwise.power(x, Vector.constant(power, len(x)), data.precision)


def poly(data: Evaluator, call: Call) -> Basis:
    """x, x², …, up to the degree."""
    given = data.arguments(call, "x", "degree", "raw", required=2)
    if not _flag(given.get("raw"), False):
        raise call.place.error(
            "R's orthogonal polynomials are irrational, and exact arithmetic has no need of them. "
            f"Write poly({label(given['x'])}, {label(given['degree'])}, raw = TRUE): the fit is "
            "the same."
        )
    x, degree = data.numbers(given["x"]), _count(data, given["degree"], 1, limits.POWER)
    return Basis([_power(data, x, power) for power in range(1, degree + 1)])


def _knots(data: Evaluator, given: dict[str, Node]) -> tuple[list[Fraction], Fraction, Fraction]:
    """The knots, and the ends of the data, which must lie outside them."""
    x, node = data.fitted_on.numbers(given["x"]), given["knots"]
    knots = _rising(node, [data.constant(item) for item in _items(node)])
    if not x.smallest() < knots[0] <= knots[-1] < x.largest():
        raise node.place.error(
            f"Knots must lie inside the data, between {general(x.smallest(), 6)} and "
            f"{general(x.largest(), 6)}."
        )
    return knots, x.smallest(), x.largest()


def spline(data: Evaluator, call: Call) -> Basis:
    """The truncated power basis: the powers of x, then (x − knot)₊ᵈ for each knot.

    A natural spline is a cubic one that goes on straight beyond the ends of the data.
    """
    given = data.arguments(call, "x", "knots", "degree", "natural", required=2)
    x, (knots, first, last) = data.numbers(given["x"]), _knots(data, given)
    degree = _count(data, given.get("degree"), 3, 9)

    def beyond(knot: Fraction) -> Vector:
        return _power(data, (x - knot).combine(max, 0), degree)

    if not _flag(given.get("natural"), False):
        return Basis([*(_power(data, x, d) for d in range(1, degree + 1)), *map(beyond, knots)])
    if degree != 3:
        raise call.place.error("A natural spline is cubic. Leave out the degree.")
    *inner, final = ((beyond(k) - beyond(last)) * (1 / (last - k)) for k in (first, *knots))
    return Basis([x, *(column - final for column in inner)])


def bs(data: Evaluator, call: Call) -> Basis:
    """R's B-spline basis, without the first function, which the intercept stands in for."""
    given = data.arguments(call, "x", "knots", "degree", required=2)
    if "knots" not in dict(call.arguments):
        raise call.place.error("Name the knots, as in bs(x, knots = c(30, 50)).")
    x, (knots, first, last) = data.numbers(given["x"]), _knots(data, given)
    degree = _count(data, given.get("degree"), 3, 9)
    padded = [first] * (degree + 1) + knots + [last] * (degree + 1)
    at = {v: _b_splines(v, padded, degree, degree + bisect_right(knots, v)) for v in set(x)}
    columns = list(zip(*(at[value] for value in x), strict=True))[1:]
    if x.exact:
        return Basis([Vector.of(column) for column in columns])
    return Basis([Vector.rounded(column, data.precision.digits) for column in columns])


def _b_splines(x: Fraction, knots: Sequence[Fraction], degree: int, piece: int) -> list[Fraction]:
    """Cox and de Boor's recurrence: each degree is a blend of two neighbours of the one below."""

    def ramp(i: int, d: int) -> Fraction:
        width = knots[i + d] - knots[i]
        return (x - knots[i]) / width if width else Fraction(0)

    values = [Fraction(i == piece) for i in range(len(knots) - 1)]
    for d in range(1, degree + 1):
        values = [
            (a and ramp(i, d) * a) + (b and (1 - ramp(i + 1, d)) * b)
            for i, (a, b) in enumerate(pairwise(values))
        ]
    return values


def _breaks(data: Evaluator, given: dict[str, Node]) -> Sequence[Break]:
    node = given["breaks"]
    if len(_items(node)) > 1:
        ends: dict[str, Break] = {"Inf": inf, "-Inf": -inf}
        return _rising(node, [ends.get(label(b)) or data.constant(b) for b in _items(node)])
    # So many equal pieces, with the ends moved out by a thousandth of the range, as in R.
    x, pieces = data.fitted_on.numbers(given["x"]), _count(data, node, 1, limits.LEVELS)
    low, width = x.smallest(), x.largest() - x.smallest()
    inner = [low + width * i / pieces for i in range(1, pieces)]
    return _rising(node, [low - width / 1000, *inner, low + width + width / 1000])


def cut(data: Evaluator, call: Call) -> Categorical:
    """The interval that each x falls in, with R's labels: (0,10] holds 10 but not 0."""
    given = data.arguments(call, "x", "breaks", "right", "include.lowest", required=2)
    x, breaks = data.numbers(given["x"]), _breaks(data, given)
    right, closed = _flag(given.get("right"), True), _flag(given.get("include.lowest"), False)
    for digits in range(3, limits.PRINTED_DIGITS):
        ends = [general(b, digits) if isinstance(b, Fraction) else f"{b: }".title() for b in breaks]
        if len(set(ends)) == len(ends):
            break
    levels = [f"({a},{b}]" if right else f"[{a},{b})" for a, b in pairwise(ends)]
    edge = 0 if right else -1
    if closed:
        levels[edge] = f"[{levels[edge][1:-1]}]"
    scaled = [b * x.denominator if isinstance(b, Fraction) else b for b in breaks]
    code = {n: (bisect_left if right else bisect_right)(scaled, n) - 1 for n in set(x.numerators)}
    code |= {n: edge % len(levels) for n in code if closed and n == scaled[edge]}
    for index, numerator in enumerate(x.numerators):
        if not 0 <= code[numerator] < len(levels):
            raise DomainError(
                index, "has no interval for it. Widen the breaks, or use -Inf and Inf"
            )
    return Categorical(tuple(levels), compact([code[numerator] for numerator in x.numerators]))


FUNCTIONS: dict[str, Callable[[Evaluator, Call], Basis | Categorical]] = {
    "poly": poly,
    "spline": spline,
    "bs": bs,
    "cut": cut,
}
