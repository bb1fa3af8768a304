"""Typed algebra such as `2*x1 - x2` or `100 + 5(height - 60)`, multiplied out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from exactreg import limits
from exactreg.arithmetic.bounds import magnitude
from exactreg.errors import InputError
from exactreg.formula.tree import Brackets, Chain, Literal, Name, Node, Power, Signed

Monomial = tuple[str, ...]  # the names multiplied together, in order: x²z is (x, x, z)


@dataclass(frozen=True)
class Polynomial:
    """Each monomial's coefficient. None of them is zero."""

    terms: Mapping[Monomial, Fraction]

    @staticmethod
    def number(value: Fraction | int) -> Polynomial:
        return Polynomial({(): Fraction(value)} if value else {})

    @staticmethod
    def variable(name: str) -> Polynomial:
        return Polynomial({(name,): Fraction(1)})

    def __getitem__(self, monomial: Monomial) -> Fraction:
        return self.terms.get(monomial, Fraction(0))

    @property
    def degree(self) -> int:
        return max(map(len, self.terms), default=0)

    def __add__(self, other: Polynomial) -> Polynomial:
        sums = {m: self[m] + other[m] for m in (*self.terms, *other.terms)}
        return Polynomial({monomial: total for monomial, total in sums.items() if total})

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + other.scaled(-1)

    def scaled(self, factor: Fraction | int) -> Polynomial:
        return self * Polynomial.number(factor)

    def __mul__(self, other: Polynomial) -> Polynomial:
        if len(self.terms) * len(other.terms) > 20 * limits.TERMS:
            raise InputError(_TOO_LARGE)
        sums: dict[Monomial, Fraction] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                monomial = tuple(sorted(left + right))
                sums[monomial] = sums.get(monomial, 0) + a * b
        product = Polynomial({monomial: total for monomial, total in sums.items() if total})
        longest = max((magnitude(c.numerator * c.denominator) for c in sums.values()), default=0)
        if longest > limits.COMPUTED_DIGITS or product.degree > limits.POWER:
            raise InputError(_TOO_LARGE)
        return product

    def __pow__(self, power: int) -> Polynomial:
        result = Polynomial.number(1)
        for _ in range(power):
            result *= self
        return result

    def substitute(self, replacements: Mapping[str, Polynomial]) -> Polynomial:
        total = Polynomial.number(0)
        for monomial, coefficient in self.terms.items():
            term = Polynomial.number(coefficient)
            for name in monomial:
                term *= replacements.get(name, Polynomial.variable(name))
            total += term
        return total


_TOO_LARGE = "Multiplied out, this has too many terms, digits or powers. Simplify it."


def multiply_out(node: Node, meaning: Callable[[Name], Polynomial]) -> Polynomial:
    """The polynomial that an expression stands for, given what each name stands for."""
    match node:
        case Literal(_, value):
            return Polynomial.number(value)
        case Name():
            return meaning(node)
        case Brackets(_, inside):
            return multiply_out(inside, meaning)
        case Signed(_, sign, operand):
            return multiply_out(operand, meaning).scaled(-1 if sign == "-" else 1)
        case Power(_, base, exponent):
            return _raised(node, multiply_out(base, meaning), multiply_out(exponent, meaning))
        case Chain(_, first, rest) if rest[0][0] in "+-*/":
            total = multiply_out(first, meaning)
            for sign, operand in rest:
                other = multiply_out(operand, meaning)
                if sign in "*/":
                    total *= other if sign == "*" else _reciprocal(operand, other)
                else:
                    total += other.scaled(-1 if sign == "-" else 1)
            return total
    raise node.place.error("Only names, numbers, brackets, + - * / and ^ can be used here.")


def _reciprocal(node: Node, divisor: Polynomial) -> Polynomial:
    if divisor.degree or not divisor[()]:
        raise node.place.error("A divisor here must be a number other than 0.")
    return Polynomial.number(1 / divisor[()])


def _raised(node: Power, base: Polynomial, exponent: Polynomial) -> Polynomial:
    power = exponent[()]
    if exponent.degree or power.denominator > 1 or abs(power) > limits.POWER:
        raise node.exponent.place.error(f"A power must be a whole number up to {limits.POWER}.")
    return (base if power >= 0 else _reciprocal(node.base, base)) ** abs(int(power))
