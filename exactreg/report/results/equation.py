"""An equation about its centres and about zero, with the unit of each number."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from exactreg.arithmetic.numerals import plain_text
from exactreg.arithmetic.undefined import Undefined
from exactreg.equations.equation import Equation, monomial_name
from exactreg.errors import listing
from exactreg.formula.polynomial import Monomial
from exactreg.formula.tree import backquoted
from exactreg.report import document
from exactreg.report.display import Display, typeset
from exactreg.report.document import (
    Block,
    Document,
    Inline,
    Name,
    Numeral,
    Paragraph,
    Raised,
    Times,
)
from exactreg.report.equations import Show, Summand, centred, signed_sum
from exactreg.report.formats.plain import plain
from exactreg.report.notes import closing
from exactreg.report.tables import Column, table


def describe(equation: Equation, show: Display) -> Document:
    title = f"{equation.response} in terms of {listing(equation.variables) or 'nothing'}"
    return Document(title, _blocks(equation, show), lambda: _data(equation))


def _named(equation: Equation, name: str) -> str:
    unit = equation.units.get(name)
    return backquoted(name) + (f"[{unit}]" if unit else "")


def _terms(equation: Equation, centres: Mapping[str, Fraction]) -> list[tuple[Monomial, Fraction]]:
    return sorted(equation.about(centres).terms.items(), key=lambda term: len(term[0]))


def _summands(equation: Equation, centres: Mapping[str, Fraction]) -> list[Summand]:
    def product(monomial: Monomial) -> Callable[[Show], Inline]:
        def factor(name: str, number: Show) -> Inline:
            base = centred(_named(equation, name), centres.get(name, Fraction(0)))(number)
            power = monomial.count(name)
            return base if power == 1 else Raised(base, Numeral(str(power)))

        return lambda number: reduce(
            Times, (factor(name, number) for name in dict.fromkeys(monomial))
        )

    return [(value, product(m) if m else None) for m, value in _terms(equation, centres)]


def _exactly(value: Any) -> Inline:
    """A decimal that ends is written as one, unless its fraction is the shorter."""
    text = plain_text(value)
    return (
        Numeral(text)
        if "/" not in text and len(text) <= len(plain(typeset(value)))
        else typeset(value)
    )


def _blocks(equation: Equation, show: Display) -> Iterator[Block]:
    lines = []
    for centres in [equation.centres, {}] if any(equation.centres.values()) else [{}]:
        summands = _summands(equation, centres)
        exact, rounded = signed_sum(summands, _exactly), signed_sum(summands, show.decimal)
        numbers = [*(value for value, _ in summands), *centres.values()]
        lines += [("=", exact), *[("≈", rounded)] * (not all(map(show.is_whole_story, numbers)))]
    yield document.Equation(Name(_named(equation, equation.response)), lines)
    at = listing(
        f"{name} = {plain_text(equation.centres.get(name, Fraction(0)))}"
        for name in equation.variables
    )
    terms = [
        ((), equation.about(equation.centres)[()]),
        *(t for t in _terms(equation, equation.centres) if t[0]),
    ]
    units = [str(equation.unit_of(monomial)) for monomial, _ in terms]
    yield table(
        show,
        Column(
            "",
            [
                f"coefficient of {monomial_name(m)}" if m else f"value at {at or 'all'}"
                for m, _ in terms
            ],
        ),
        Column("value", [value for _, value in terms]),
        *[Column("unit", units)] * any(units),
    )
    if equation.meeting:
        x, y = equation.meeting
        if isinstance(x, Undefined):
            yield Paragraph(f"There is no single meeting point: {x.reason}.")
        else:
            where: list[Inline] = [
                f"{equation.variables[0]} = ",
                show.both(x),
                f" and {equation.response} = ",
                show.both(y),
            ]
            yield Paragraph(["The lines meet where ", *where, "."])
    yield from closing(show, [])


def _data(equation: Equation) -> dict[str, Any]:
    right = signed_sum(_summands(equation, equation.centres), _exactly)
    text = f"{_named(equation, equation.response)} = {plain(right)}"
    data = {
        "text": text.replace("·", "*").replace("²", "^2").replace("³", "^3"),
        "response": equation.response,
        "intercept": equation.intercept,
        "slopes": equation.slopes,
        "center": equation.origin,
        "units": {name: str(unit) for name, unit in equation.units.items()},
    }
    names = (*equation.variables, equation.response)
    return data | (
        {"meets": dict(zip(names, equation.meeting, strict=True))} if equation.meeting else {}
    )
