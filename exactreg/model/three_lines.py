"""Three lines through the same points, and a fourth guessed by eye."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactreg.arithmetic.numerals import to_fraction
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide, sqrt
from exactreg.errors import InputError, quoted
from exactreg.formula.parser import Parser
from exactreg.formula.polynomial import Polynomial, multiply_out
from exactreg.formula.tree import Name
from exactreg.model.fit import CONSTANT_RESPONSE, Fit, Line, fit_line
from exactreg.result import Result

_VERTICAL = "the line is vertical"
_POINT = r"\(([^(),;]+)[,;]([^(),;]+)\)"


@dataclass(frozen=True)
class Guess:
    """A guessed line. Its SSE is the least SSE, plus a cost each for its height and its slope."""

    intercept: Fraction
    slope: Fraction
    height_error: Value  # at x̄
    slope_error: Value
    height_cost: Value
    slope_cost: Value
    sse: Value


@dataclass(frozen=True, repr=False, eq=False)
class ThreeLines(Result):
    """Each line passes through the point of means, so its slope says all."""

    fit: Fit
    line: Line
    guess: Guess | None

    @property
    def y_on_x(self) -> Value:
        """The slope that makes the vertical distances least."""
        return self.fit.coefficients[1].estimate

    @property
    def x_on_y(self) -> Value:
        """The change in x for each unit of y that makes the horizontal distances least."""
        return divide(self.line.sxy, self.line.syy, CONSTANT_RESPONSE)

    @property
    def x_on_y_as_drawn(self) -> Value:
        """That line's slope when y is drawn upward."""
        return divide(1, self.x_on_y, _VERTICAL)

    @property
    def major_axis(self) -> Value:
        """The slope that makes the perpendicular distances least."""
        gap, sxy = self.line.syy - self.line.sxx, self.line.sxy
        if sxy == 0 and self.line.syy < self.line.sxx:
            return Fraction(0)
        reason = "the cloud is round, so it has no long axis" if gap == 0 else _VERTICAL
        return divide(gap + sqrt(gap**2 + 4 * sxy**2), 2 * sxy, reason)

    def intercept(self, slope: Value) -> Value:
        return self.line.ybar - slope * self.line.xbar


def lines(
    formula: str | None = None, data: object = None, *, guess: str | None = None, **options: Any
) -> ThreeLines:
    """The regressions of y on x and of x on y, and the major axis.

    A `guess` such as "y = 8 - 0.4(x - 190)", or two points "(190, 8) (199, 4)", is scored.
    """
    return compare_lines(*fit_line(formula, data, **options), guess)


def compare_lines(fit: Fit, line: Line, guess: str | None) -> ThreeLines:
    return ThreeLines(fit, line, None if guess is None else _score(fit, line, *_read(guess, fit)))


def _score(fit: Fit, line: Line, intercept: Fraction, slope: Fraction) -> Guess:
    best = fit.coefficients[1].estimate
    height_error, slope_error = intercept + slope * line.xbar - line.ybar, slope - best
    n = fit.model.compute(lambda solution: solution.fit.total_weight)
    height_cost = n * height_error**2
    slope_cost = Fraction(0) if isinstance(best, Undefined) else line.sxx * slope_error**2
    sse = fit.sse + height_cost + slope_cost
    return Guess(intercept, slope, height_error, slope_error, height_cost, slope_cost, sse)


def _read(guess: str, fit: Fit) -> tuple[Fraction, Fraction]:
    """The intercept and slope of a typed line."""
    if not isinstance(guess, str):
        raise InputError('guess must be text, such as "y = 2 + 3x" or "(190, 8) (199, 4)".')
    if points := re.fullmatch(rf"\s*{_POINT}[\s,;]*{_POINT}\s*", guess):
        x1, y1, x2, y2 = (to_fraction(text, "A coordinate") for text in points.groups())
        if x1 == x2:
            raise InputError("The two points of --guess need different values of x.")
        slope = (y2 - y1) / (x2 - x1)
        return y1 - slope * x1, slope
    y, x = fit.model.response, fit.coefficients[1].term
    roles = {"x": "x", "y": "y"} | {y: "y", x: "x"}

    def meaning(name: Name) -> Polynomial:
        if name.name not in roles:
            raise name.place.error(f"{quoted(name.name)} is neither {y} nor {x}.")
        return Polynomial.variable(roles[name.name])

    parser = Parser(guess, list(roles), algebra=True)
    sides = [multiply_out(parser.expression(), meaning)]
    if parser.next.kind == "=":
        parser.take()
        sides.append(multiply_out(parser.expression(), meaning))
    parser.expect("end")
    left, right = [Polynomial.variable("y"), *sides][-2:]
    zero = right - left
    if zero.degree != 1 or not zero[("y",)]:
        raise InputError(f'--guess must be a straight line, such as "{y} = 2 + 3*{x}".')
    return -zero[()] / zero[("y",)], -zero[("x",)] / zero[("y",)]
