"""One relationship, written about any centre and in any units."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from exactreg.arithmetic.numerals import UNSIGNED_DECIMAL, to_fraction
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide
from exactreg.equations.reading import read_equation
from exactreg.equations.units import Converter, Unit
from exactreg.errors import InputError, listing, quoted, suggestion
from exactreg.formula.polynomial import Monomial, Polynomial
from exactreg.result import Result


@dataclass(frozen=True, repr=False, eq=False)
class Equation(Result):
    """`response = right`, where `right` is multiplied out about zero."""

    response: str
    variables: tuple[str, ...]
    right: Polynomial
    units: dict[str, Unit]
    centres: dict[str, Fraction]  # about which it is written
    converter: Converter = field(default_factory=Converter)
    origin: dict[str, Fraction] = field(default_factory=dict)  # the centres that were asked for
    meeting: tuple[Value, Value] | None = None

    def about(self, centres: Mapping[str, Fraction]) -> Polynomial:
        """The coefficients of the powers of (x − centre): put x + centre in place of each x."""
        shifts = {x: Polynomial.variable(x) + Polynomial.number(c) for x, c in centres.items()}
        return self.right.substitute(shifts)

    @property
    def intercept(self) -> Fraction:
        """The value at zero, or at the centre that was asked for."""
        return self.about(self.origin)[()]

    @property
    def slopes(self) -> dict[str, Fraction]:
        polynomial = self.about(self.origin)
        monomials = [*((x,) for x in self.variables), *filter(None, polynomial.terms)]
        return {monomial_name(monomial): polynomial[monomial] for monomial in monomials}

    def unit_of(self, monomial: Monomial) -> Unit:
        """The unit that a coefficient must have for the equation to balance."""
        unit = self.units.get(self.response, Unit())
        for name in monomial:
            unit /= self.units.get(name, Unit())
        return unit

    def to(self, /, **units: str) -> Equation:
        """The same relationship in other units."""
        result = self
        for typed, text in units.items():
            name, new = (
                variable_named(typed, "--to", [self.response, *self.variables]),
                Unit.parse(text),
            )
            convert = self.converter.between(require_unit(name, self.units.get(name)), new)
            if name == self.response:
                right = result.right.scaled(convert.scale) + Polynomial.number(convert.offset)
            else:
                old = (Polynomial.variable(name) - Polynomial.number(convert.offset)).scaled(
                    1 / convert.scale
                )
                right = result.right.substitute({name: old})
            centres, origin = (
                {x: convert(c) if x == name else c for x, c in own.items()}
                for own in (result.centres, result.origin)
            )
            units_now = result.units | {name: new}
            result = replace(result, right=right, units=units_now, centres=centres, origin=origin)
        return result

    def center(self, /, **centres: object) -> Equation:
        """The same relationship about other centres. A centre may carry a unit: "5 ft"."""
        named = {variable_named(x, "--center", self.variables): c for x, c in centres.items()}
        values = {x: read_centre(c, self.units.get(x), self.converter) for x, c in named.items()}
        return replace(self, centres=self.centres | values, origin=self.origin | values)

    def solve_for(self, typed: str) -> Equation:
        """The same line with another variable on the left: algebra, not a new regression."""
        name = variable_named(typed, "--solve-for", [self.response, *self.variables])
        if name == self.response:
            return self
        slope = self.right[(name,)]
        if not slope or any(
            name in monomial and len(monomial) > 1 for monomial in self.right.terms
        ):
            raise InputError(
                f"Only a straight line in {name}, with a slope other than 0, can be solved for it."
            )
        others = self.right - Polynomial.variable(name).scaled(slope)
        right = (Polynomial.variable(self.response) - others).scaled(1 / slope)
        centres = {x: c for x, c in self.centres.items() if x != name}
        if name in self.centres:
            centres[self.response] = self.about(self.centres)[()]
        variables = tuple(self.response if x == name else x for x in self.variables)
        return replace(
            self, response=name, variables=variables, right=right, centres=centres, origin={}
        )

    def meets(self, text: str) -> tuple[Value, Value]:
        """The x and y at which this line crosses another. "y = x" is where the two read alike."""
        x = self._only_variable()
        typed = read_equation(text, {}, self.converter)
        if not {typed.response, *typed.variables} <= {x, self.response}:
            names = {"x": x, "y": self.response}
            if not {typed.response, *typed.variables} <= set(names):
                raise InputError(
                    f"The other line must be in {self.response} and {x}, or in y and x."
                )
            right = typed.right.substitute(
                {old: Polynomial.variable(new) for old, new in names.items()}
            )
            units = {names[old]: unit for old, unit in typed.units.items()}
            variables = tuple(names[old] for old in typed.variables)
            typed = typed._replace(
                response=names[typed.response], variables=variables, right=right, units=units
            )
        other = Equation(*typed._replace(centres={}), self.converter)
        other = other.to(
            **{name: str(self.units[name]) for name in other.units if name in self.units}
        )
        if not other.variables and other.response == x:  # an upright line
            return other.right[()], self.right[()] + self.right[(x,)] * other.right[()]
        gap = self.right - other.solve_for(self.response).right
        if gap.degree > 1:
            raise InputError("--meets needs two straight lines.")
        at = divide(
            -gap[()], gap[(x,)], "the lines are parallel" if gap[()] else "the lines are the same"
        )
        return at, at if isinstance(at, Undefined) else self.right[()] + self.right[(x,)] * at

    def _only_variable(self) -> str:
        if len(self.variables) != 1 or self.right.degree > 1:
            raise InputError("--meets needs a straight line in one variable.")
        return self.variables[0]


def monomial_name(monomial: Monomial) -> str:
    powers = {name: monomial.count(name) for name in monomial}
    return "*".join(name if power == 1 else f"{name}^{power}" for name, power in powers.items())


def variable_named(typed: str, option: str, names: Iterable[str]) -> str:
    known = list(names)
    near = [n for n in known if n == typed] or [
        n for n in known if n.casefold() == typed.casefold()
    ]
    if not near:
        raise InputError(
            f"{option} names {quoted(typed)}, but can only name "
            f"{listing(known, last='or') or 'a numeric variable'}." + suggestion(typed, known)
        )
    return near[0]


def require_unit(name: str, unit: Unit | None) -> Unit:
    if unit is None:
        raise InputError(f"{name} has no unit to convert from. Give it one with --units {name}=...")
    return unit


def read_centre(typed: object, unit: Unit | None, converter: Converter) -> Fraction:
    match = re.fullmatch(rf"\s*([-−+]?{UNSIGNED_DECIMAL}(?:/\d+)?)\s*([^\d\s.,/].*)", str(typed))
    if match is None or unit is None:
        return to_fraction(typed, "A centre")
    return converter.between(Unit.parse(match[2].strip("[]")), unit)(
        to_fraction(match[1], "A centre")
    )


def equation(
    text: str,
    *,
    to: Mapping[str, str] | None = None,
    center: Mapping[str, object] | None = None,
    solve_for: str | None = None,
    units: Mapping[str, str] | None = None,
    define: Mapping[str, str] | None = None,
    meets: str | None = None,
) -> Equation:
    """Read an equation, solve it for another variable, convert it, and re-centre it, in that order.

    >>> equation("F = 32 + (9/5)C", solve_for="C", center={"F": 68}).intercept
    Fraction(20, 1)
    """
    converter = Converter(define)
    result = Equation(*read_equation(text, units or {}, converter), converter)
    if solve_for is not None:
        result = result.solve_for(solve_for)
    result = result.to(**to or {}).center(**center or {})
    return result if meets is None else replace(result, meeting=result.meets(meets))
