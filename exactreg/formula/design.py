"""From terms to the columns of the design matrix X, named and ordered as in R."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce
from itertools import product
from math import prod
from operator import mul
from typing import NamedTuple

from exactreg import limits
from exactreg.arithmetic.vector import Vector, compact
from exactreg.data.text import tidy
from exactreg.data.variables import Categorical
from exactreg.errors import InputError, listing, quoted
from exactreg.formula.coding import contrasts, indicators
from exactreg.formula.evaluate import Evaluator
from exactreg.formula.terms import Term, Terms
from exactreg.formula.tree import label, names_in
from exactreg.formula.values import Basis, match_level

INTERCEPT = "(Intercept)"


class Part(NamedTuple):
    """One variable's share in a design column."""

    variable: str
    suffix: str = ""
    codes: tuple[int, ...] | None = None  # for a factor: the number that each level gets
    member: int = 0  # for a polynomial or a spline: which of its columns


class DesignColumn(NamedTuple):
    """The product of its parts. The intercept is the product of none."""

    term: Term
    parts: tuple[Part, ...]

    @property
    def numeric_parts(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part.codes is None)

    @property
    def name(self) -> str:
        return ":".join(part.variable + part.suffix for part in self.parts) or INTERCEPT


def _with_distinct_names(columns: list[DesignColumn]) -> tuple[DesignColumn, ...]:
    """Level b of g is called gb. If a column has that name too, g's levels go in brackets: g[b]."""
    uses = Counter(column.name for column in columns)
    clashing = {p.variable for c in columns if uses[c.name] > 1 for p in c.parts if p.suffix}

    def renamed(part: Part) -> Part:
        return part._replace(suffix=f"[{part.suffix}]") if part.variable in clashing else part

    return tuple(c._replace(parts=tuple(map(renamed, c.parts))) for c in columns)


class Design:
    """A recipe for X, which can be followed on the data or at new points."""

    def __init__(
        self, terms: Terms, data: Evaluator, coding: str, reference: Mapping[str, object]
    ) -> None:
        self.terms = terms
        self.codings: dict[str, str] = {}  # of each factor
        self.variables = terms.used()
        self.factors: dict[str, tuple[str, ...]] = {}  # each factor's levels, reference first
        self.widths: dict[str, int] = {}  # of the variables that make several columns
        for name, node in self.variables.items():
            if isinstance(value := data.value(node), Categorical):
                self.factors[name] = self._levels(name, value)
                self.codings[name] = "effect" if value.is_effect_coded else coding
            elif isinstance(value, Basis):
                self.widths[name] = len(value.columns)
            elif power := terms.lone_powers.get(name):
                raise power.place.error(
                    f"In a formula, ^ crosses terms, so this would just be {label(power.base)}. "
                    f"For a power, write I({label(power)})."
                )
        for name, level in reference.items():
            for own in reversed(level) if isinstance(level, list) else [level]:  # a whole order
                self._put_first(name, str(own))
        self.columns = _with_distinct_names(list(self._columns()))

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def _levels(self, name: str, value: Categorical) -> tuple[str, ...]:
        levels, place = value.levels_in_use(), self.variables[name].place
        if len(levels) < 2:
            raise place.error(
                f"{name} has only the level {quoted(levels[0])} in the rows used, so there is "
                "nothing to compare. Leave it out of the model. If NA is a level and not a "
                "missing value, add ‹missing none›."
            )
        if len(levels) > limits.LEVELS:
            raise place.error(
                f"{name} has {len(levels)} levels, and the limit is {limits.LEVELS}. "
                "If it only identifies rows, leave it out of the model."
            )
        return levels

    def factor_named(self, name: str) -> str | None:
        """The factor that a user means by `dose` or by `factor(dose)`."""
        for factor in self.factors:
            spellings = [factor, *(column.name for column in names_in(self.variables[factor]))]
            if tidy(name).casefold() in map(str.casefold, spellings):
                return factor
        return None

    def _put_first(self, name: str, level: str) -> None:
        factor = self.factor_named(name)
        if factor is None:
            known = f"Its factors are {listing(self.factors)}." if self.factors else ""
            raise InputError(
                f"‹reference› names {quoted(name)}, which is not a factor in this model. "
                + (known or f"If it holds numbers, write factor({name}) in the formula.")
            )
        first = match_level(factor, level, self.factors[factor])
        self.factors[factor] = (first, *(own for own in self.factors[factor] if own != first))

    def _columns(self) -> Iterator[DesignColumn]:
        terms = self.terms.terms
        if self.terms.intercept:
            yield DesignColumn((), ())
        needs_constant = not self.terms.intercept
        count = int(self.terms.intercept)
        for position, term in enumerate(terms):
            choices = []
            for variable in term:
                # Contrasts measure from a baseline, so an earlier term must supply that baseline.
                rest = set(term) - {variable}
                has_baseline = not rest or any(rest <= set(t) for t in terms[:position])
                if needs_constant and variable in self.factors:
                    has_baseline = needs_constant = False
                choices.append(self._parts(variable, has_baseline))
            count += prod(map(len, choices))
            if count > limits.COEFFICIENTS:
                raise InputError(
                    f"With {':'.join(term)} the model has over {limits.COEFFICIENTS} "
                    "coefficients. Use fewer terms or levels."
                )
            for parts in product(*reversed(choices)):  # the first variable varies fastest
                yield DesignColumn(term, parts[::-1])

    def _parts(self, variable: str, has_baseline: bool) -> list[Part]:
        if width := self.widths.get(variable):
            return [Part(variable, str(i + 1) if width > 1 else "", member=i) for i in range(width)]
        if (levels := self.factors.get(variable)) is None:
            return [Part(variable)]
        coded = contrasts(levels, self.codings[variable]) if has_baseline else indicators(levels)
        return [Part(variable, *contrast) for contrast in coded]

    def code(self, column: DesignColumn, levels: Mapping[str, str]) -> Fraction:
        """The product of a column's factor parts at these levels.

        A factor that is not given is averaged over its levels, each counting equally.
        """
        return prod(
            (
                Fraction(codes[self.factors[variable].index(levels[variable])])
                if variable in levels
                else Fraction(sum(codes), len(codes))
                for variable, _, codes, _ in column.parts
                if codes
            ),
            start=Fraction(1),
        )

    def matrix(self, data: Evaluator) -> list[Vector]:
        """The columns of X at the rows of a frame."""
        ones = Vector.constant(1, len(data.frame))
        return [
            reduce(mul, (self.values(part, data) for part in column.parts))
            if column.parts
            else ones
            for column in self.columns
        ]

    def values(self, part: Part, data: Evaluator) -> Vector:
        node = self.variables[part.variable]
        if part.codes is None:
            value = data.value(node)
            return value.columns[part.member] if isinstance(value, Basis) else data.numbers(node)
        factor, levels = data.factor(node), self.factors[part.variable]
        code_of = dict(zip(levels, part.codes, strict=True))
        codes = {
            code: code_of[match_level(part.variable, factor.levels[code], code_of)]
            for code in factor.codes_in_use
        }
        if factor.as_bytes and all(-128 <= own < 128 for own in codes.values()):
            table = bytes(codes.get(code, 0) % 256 for code in range(256))
            return Vector(array("b", factor.as_bytes.translate(table)))
        return Vector(compact(list(map(codes.__getitem__, factor.codes))))
