"""From text to a tree, by recursive descent with R's precedence. Nothing typed is ever run."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from exactreg import limits
from exactreg.arithmetic.numerals import UNSIGNED_DECIMAL, parse_decimal
from exactreg.data.text import tidy
from exactreg.errors import InputError, quoted
from exactreg.formula.tree import (
    NAME,
    Brackets,
    Call,
    Chain,
    Dot,
    Literal,
    Name,
    Node,
    Place,
    Power,
    Signed,
    Text,
)

_TOKEN = re.compile(
    rf"(?P<number>{UNSIGNED_DECIMAL})|(?P<name>{NAME})|`(?P<quoted>(?:[^`\\]|\\.)+)`"
    r"|(?P<text>\"[^\"]*\"|'[^']*'|“[^”]*”|‘[^’]*’)"
    r"|\[(?P<unit>[^\[\]]+)\]"
    r"|(?P<sign>\*\*|%in%|[<>=!]=|[-+*/:^~(),;.<>=−–×·÷∼˜≤≥≠])"
)
_SYNONYMS = {"**": "^", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "∼": "~", "˜": "~"}
_SYNONYMS |= {"≤": "<=", "≥": ">=", "≠": "!="}
COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")
# From the loosest to the tightest. Signs bind tighter still, and powers tightest of all.
_PRECEDENCE = (COMPARISONS, ("+", "-"), ("*", "/"), ("%in%",), (":",))


class Token(NamedTuple):
    kind: str  # "number", "name", "known", "unit", "text", "end", or the sign itself
    value: str
    place: Place


class Formula(NamedTuple):
    response: Node
    predictors: Node


def parse_formula(text: str) -> Formula:
    parser = Parser(text)
    if parser.next.kind in ("~", "end"):
        raise parser.next.place.error("A formula starts with its response, as in y ~ x.")
    response = parser.expression()
    if parser.next.kind in ("end", "="):
        raise parser.next.place.error("A formula needs a ~ after its response, as in y ~ x.")
    parser.expect("~")
    predictors = parser.expression()
    parser.expect("end")
    return Formula(response, predictors)


def parse_expression(text: str) -> Node:
    parser = Parser(text)
    node = parser.expression()
    parser.expect("end")
    return node


def _known_at(text: str, position: int, known: Sequence[str]) -> tuple[str, int] | None:
    """The longest known name that the text spells here, and where it ends.

    Spaces and back-quotes are passed over, and letter case counts only to break a tie.
    """
    rest, found = re.sub("[ `]", "", text[position:]), []
    for name in known:
        bare = re.sub("[ `]", "", name)
        if rest[: len(bare)].casefold() == bare.casefold():
            spelled = re.compile(rf"(?:[ `]*[^ `]){{{len(bare)}}}`?").match(text, position)
            if spelled and not re.fullmatch(r"\w[\w.:]", text[spelled.end() - 1 :][:2]):
                found.append((spelled.end(), rest.startswith(bare), name))
    return (max(found)[2], max(found)[0]) if found else None


def _tokens(text: str, known: Sequence[str]) -> list[Token]:
    tokens, position = [], 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        if known and (spelled := _known_at(text, position, known)):
            tokens.append(Token("known", spelled[0], Place(text, position, spelled[1])))
            position = spelled[1]
            continue
        match = _TOKEN.match(text, position)
        if match is None:
            raise _stray(Place(text, position, position + 1))
        kind = match.lastgroup or ""
        value = match[kind]
        if kind == "sign":
            kind = _SYNONYMS.get(value, value)
        elif kind == "quoted":
            kind, value = "name", re.sub(r"\\([`\\])", r"\1", value).strip()
        tokens.append(Token(kind, value, Place(text, position, match.end())))
        position = match.end()
    return [*tokens, Token("end", "", Place(text, len(text), len(text)))]


def _stray(place: Place) -> InputError:
    if place.typed in "`'\"":
        return place.error("This quotation is empty or never closed.")
    return place.error(
        f"{quoted(place.typed)} has no meaning here. "
        "If it is part of a column's name, put the name in back-quotes."
    )


class Parser:
    """`known` names are read whole, whatever signs are in them: `(Intercept)`, `a:b`.

    In `algebra`, things side by side are multiplied, as in `2x` and `5(x - 60)`.
    """

    def __init__(self, text: str, known: Sequence[str] = (), algebra: bool = False) -> None:
        if not isinstance(text, str):
            raise InputError("The formula comes first and is text, as in fit('y ~ x', data).")
        if len(text) > limits.FORMULA_LENGTH:
            raise InputError(f"The text is over {limits.FORMULA_LENGTH} characters. Shorten it.")
        self._tokens = _tokens(tidy(text), known)
        self._algebra = algebra
        self.units: dict[str, str] = {}  # in algebra, as `height[in]` gives them
        self._position = 0
        self._depth = 0

    @property
    def next(self) -> Token:
        return self._tokens[self._position]

    def take(self) -> Token:
        self._position += 1
        return self._tokens[self._position - 1]

    def expect(self, kind: str) -> Token:
        found = self.next
        if found.kind == kind:
            return self.take()
        if found.kind in ("name", "known", "number", "(", "text"):
            raise found.place.error(
                "An operator such as + or * is missing before this. "
                "If a column's name has spaces or signs, put it in back-quotes: `study hours`."
            )
        if found.kind == "unit":
            raise _stray(found.place)
        if found.kind == ")":
            raise found.place.error("This bracket was never opened.")
        wanted = "the end" if kind == "end" else quoted(kind)
        raise found.place.error(f"Expected {wanted} here.")

    def expression(self, level: int = 0) -> Node:
        if level == len(_PRECEDENCE):
            return self._signed()
        first = self.expression(level + 1)
        rest = []
        while operator := self._operator(_PRECEDENCE[level]):
            rest.append((operator, self.expression(level + 1)))
        return Chain(first.place.to(rest[-1][1].place), first, tuple(rest)) if rest else first

    def _operator(self, choices: Sequence[str]) -> str | None:
        if self.next.kind in choices:
            return self.take().kind
        side_by_side = self._algebra and self.next.kind in ("name", "known", "unit", "(")
        return "*" if side_by_side and "*" in choices else None

    def _signed(self) -> Node:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise self.next.place.error(f"This is nested over {limits.NESTING} deep. Simplify it.")
        node: Node
        if self.next.kind in ("+", "-"):
            sign = self.take()
            operand = self._signed()
            node = Signed(sign.place.to(operand.place), sign.kind, operand)
        else:
            node = self._atom()
            if self.next.kind == "^":
                self.take()
                exponent = self._signed()
                node = Power(node.place.to(exponent.place), node, exponent)
        self._depth -= 1
        return node

    def _atom(self) -> Node:
        kind, value, place = token = self.take()
        if kind == "number":
            number = parse_decimal(value)
            assert number is not None
            return Literal(place, number)
        if kind == "text":
            return Text(place, value[1:-1])
        if kind == "known" or (kind == "unit" and self._algebra):
            return Name(place, value)
        if kind == "name" and self._algebra and self.next.kind == "unit":
            unit = self.take()
            if self.units.setdefault(value, unit.value) != unit.value:
                raise unit.place.error(f"{value} already has the unit {self.units[value]}.")
            return Name(place, value)
        if kind == "name":
            return self._call(token) if self.next.kind == "(" else Name(place, value)
        if kind == ".":
            return Dot(place)
        if kind == "(":
            inside = self.expression()
            return Brackets(place.to(self._closing(token)), inside)
        raise place.error("A name, a number or a bracket is needed here.")

    def _call(self, function: Token) -> Call:
        opening = self.take()
        arguments = [self._argument()]
        while self.next.kind == ",":
            self.take()
            arguments.append(self._argument())
        return Call(function.place.to(self._closing(opening)), function.value, tuple(arguments))

    def _argument(self) -> tuple[str | None, Node]:
        keyword = None
        if self.next.kind == "name" and self._tokens[self._position + 1].kind == "=":
            keyword = self.take().value
            self.take()
        return keyword, self.expression()

    def _closing(self, opening: Token) -> Place:
        if self.next.kind in ("end", "~"):
            raise opening.place.error("This bracket is never closed.")
        return self.expect(")").place
