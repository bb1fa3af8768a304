"""The grammar of one member of a chain: 6(324) − (31)(80), Sxy/Sxx, 7.1 ± 0.3, (6.8, 7.4).

    member  = sum ["±" sum]
    sum     = product {("+" | "-") product}
    product = run {("×" | "/") run}
    run     = power {power}                    side by side, as in 2.78(.272)
    power   = ["-" | "√"] atom ["^" power]
    atom    = number | name | "(" member {"," member} ")"

Where an operator is followed by nothing that can be read, the member ends before it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from exactreg import limits
from exactreg.reading.naming import words
from exactreg.reading.naming.names import ANY_FOCUS, Name, name_at
from exactreg.reading.naming.vocabulary import Vocabulary
from exactreg.reading.text.tokens import CLOSING, OPENING, Kind, Token


class Branch(NamedTuple):
    """An operation. A list in brackets is a "row", and a list of rows is a "matrix"."""

    function: str
    arguments: tuple[Node, ...]


Node: TypeAlias = Token | Name | Branch
Parsed: TypeAlias = tuple[Node, int] | None  # with the place where it ends
TIMES = ("*", "×", "·")
_FUNCTIONS = {"sqrt": "sqrt", "np.sqrt": "sqrt", "math.sqrt": "sqrt", "root": "sqrt", "abs": "abs"}
_EXP_OR_LN = {"exp": "exp", "np.exp": "exp", "math.exp": "exp", "ln": "log", "np.log": "log"}
_WRAPPERS = ("round", "print", "signif", "float", "c")  # these leave their first argument as it is
_NEVER_NAMES = words.SMALL_WORDS | words.LINKS | words.JOINS


def leaves(node: Node | None) -> Iterator[Token | Name]:
    if isinstance(node, Branch):
        for argument in node.arguments:
            yield from leaves(argument)
    elif node is not None:
        yield node


def is_numeric(node: Node | None) -> bool:
    return node is not None and not any(isinstance(leaf, Name) for leaf in leaves(node))


def is_a(node: Node | None, *functions: str) -> bool:
    return isinstance(node, Branch) and node.function in functions


def parts(node: Node | None, function: str) -> tuple[Node, ...]:
    """The terms of a sum or the factors of a product. Anything else is its own only part."""
    if isinstance(node, Branch) and node.function == function:
        return node.arguments
    return () if node is None else (node,)


class Parser:
    """In `prose`, a space parts a number from a word. In a `list`, it parts 3 from −4 as well."""

    def __init__(self, tokens: Sequence[Token], vocabulary: Vocabulary) -> None:
        self.tokens, self.vocabulary = tokens, vocabulary
        self.style, self.depth = "prose", 0
        self._names: dict[int, tuple[Name, int]] = {}
        self._brackets: dict[int, Parsed] = {}

    def parse(self, place: int, style: str) -> Parsed:
        self.style = style
        return self.member(place)

    def member(self, place: int) -> Parsed:
        left = self.sum(place)
        if left and self.tokens[left[1]].text == "±" and (right := self.sum(left[1] + 1)):
            return Branch("±", (left[0], right[0])), right[1]
        return left

    def sum(self, place: int) -> Parsed:
        if not (first := self.product(place)):
            return None
        terms, place = [first[0]], first[1]
        while (sign := self.tokens[place]).text in ("+", "-"):
            is_next_cell = sign.space and not self.tokens[place + 1].space
            if (is_next_cell and (self.style == "list" or sign.space > 1)) or not (
                term := self.product(place + 1)
            ):
                break
            if (
                isinstance(term[0], Name)
                and (sign.space or len(term[0].text) > 2)
                and self.is_strange(term[0])
                and is_numeric(terms[-1])
            ):
                break  # 0.05 - strong evidence, or a 50-page job
            terms.append(term[0] if sign.text == "+" else _negative(term[0]))
            place = term[1]
        return _joined("add", terms), place

    def product(self, place: int) -> Parsed:
        if not (first := self.run(place)):
            return None
        factors, place = list(parts(first[0], "multiply")), first[1]
        while (sign := self.tokens[place].text) in (*TIMES, "/"):
            # 1/4(30) is a quarter of 30, but 12/(3)(4) is 1.
            is_share = sign == "/" and self.tokens[place - 1].text == "1"
            if not (factor := self.run(place + 1)):
                break
            under, *over = (
                parts(factor[0], "multiply")
                if is_share and self.tokens[place + 1].written
                else [factor[0]]
            )
            factors += [Branch("reciprocal", (under,)), *over] if sign == "/" else [under]
            place = factor[1]
        return _joined("multiply", factors), place

    def run(self, place: int) -> Parsed:
        if not (first := self.power(place)):
            return None
        factors, place = [first[0]], first[1]
        while self._is_beside(place) and (factor := self.power(place)):
            if is_a(factor[0], "row") and self.tokens[place].text == "(":
                break
            factors.append(factor[0])
            place = factor[1]
        return _joined("multiply", factors), place

    def _is_beside(self, place: int) -> bool:
        """Whether what starts here multiplies what came before."""
        token, before = self.tokens[place], self.tokens[place - 1]
        starts = token.kind in (Kind.WORD, Kind.NUMBER) or token.text in (*OPENING, "√", "Σ")
        if not starts or token.space > 1 or token.line != before.line:
            return False
        if token.kind is Kind.NUMBER:
            return before.text in CLOSING and (not token.space or self.style == "formula")
        if not token.space or self.style == "formula":
            return True
        is_arithmetic = token.kind is Kind.SIGN or token.text.lower() in (*_FUNCTIONS, *_EXP_OR_LN)
        return is_arithmetic and before.kind is not Kind.WORD and self.style != "list"

    def power(self, place: int) -> Parsed:
        if self.depth > limits.NESTING:
            return None
        self.depth += 1
        parsed = self._signed(place)
        self.depth -= 1
        return parsed

    def _signed(self, place: int) -> Parsed:
        token = self.tokens[place]
        function = (
            _FUNCTIONS.get(token.text.lower())
            if token.text.lower() != "root" or self.tokens[place + 1].text == "("
            else None
        )
        if function or token.text in ("-", "+", "√"):
            if not (inner := self.power(place + 1)):
                return None
            node = {"-": _negative(inner[0]), "+": inner[0]}.get(token.text)
            return node or Branch(function or "sqrt", (inner[0],)), inner[1]
        if logarithmic := self._exp_or_ln(place):
            return logarithmic
        if not (base := self.atom(place)):
            return None
        after = self.tokens[base[1]]
        if after.text == "^" and (exponent := self.power(base[1] + 1)):
            return Branch("power", (base[0], exponent[0])), exponent[1]
        if after.text == "2" and not after.space and self.tokens[base[1] - 1].text == ")":
            return Branch("power", (base[0], after)), base[1] + 1  # a superscript that was lost
        return base

    def _exp_or_ln(self, place: int) -> Parsed:
        """Of a number. ln(x) may be a column, e^2 a squared residual, and log to any base."""
        word = self.tokens[place].text.lower()
        if word == "e" and self.tokens[place + 1].text == "^":
            inner = self.power(place + 2) if self.tokens[place + 2].text != "2" else None
        elif word in _EXP_OR_LN and self.tokens[place + 1].text in OPENING:
            inner = self.brackets(place + 1)
        else:
            return None
        if not (inner and is_numeric(inner[0])) or is_a(inner[0], "row", "matrix"):
            return None
        return Branch(_EXP_OR_LN.get(word, "exp"), (inner[0],)), inner[1]

    def atom(self, place: int) -> Parsed:
        token = self.tokens[place]
        if token.kind is Kind.NUMBER:
            return token, place + 1
        if token.text in OPENING:
            return self.brackets(place)
        if token.kind is not Kind.WORD and token.text != "Σ":
            return None
        if (
            token.text in _WRAPPERS
            and self.tokens[place + 1].text == "("
            and (inside := self.brackets(place + 1))
        ):
            return inside if token.text == "c" else (parts(inside[0], "row")[0], inside[1])
        name, end = self.name(place)
        is_small = name.text.lower() in _NEVER_NAMES and not self.is_known(name)
        return None if is_small else (name, end)

    def name(self, place: int) -> tuple[Name, int]:
        if place not in self._names:
            self._names[place] = name_at(self.tokens, place, self.vocabulary)
        return self._names[place]

    def is_known(self, name: Name) -> bool:
        senses = self.vocabulary.symbol(name.word, False)
        return bool(self.vocabulary.meanings(senses, ANY_FOCUS, (1,)))

    def is_strange(self, name: Name) -> bool:
        senses = self.vocabulary.symbol(name.word, False)
        is_noun = len(name.text) > 2 and not any(sense.name for sense in senses)
        return len(name.text) > 1 and name.text.isalpha() and (is_noun or not senses)

    def brackets(self, place: int) -> Parsed:
        if place not in self._brackets:
            style = self.style
            self._brackets[place] = self._inside(place, "formula") or self._inside(place, "list")
            self.style = style
        return self._brackets[place]

    def _inside(self, start: int, style: str) -> Parsed:
        """One member, a row of them, or a matrix: [1, 2; 3, 4], [1 2; 3 4] or [[1, 2], [3, 4]]."""
        rows: list[list[Node]] = [[]]
        place = start + 1
        while cell := self.parse(place, style):
            rows[-1].append(cell[0])
            place = cell[1]
            while (sign := self.tokens[place].text) in (",", ";"):
                rows += [[]] if sign == ";" else []
                place += 1
            if sign in CLOSING:
                return _table([row for row in rows if row]), place + 1
            if place == cell[1] and not (style == "list" and is_numeric(cell[0])):
                break
        return None


def _table(rows: list[list[Node]]) -> Node:
    cells = [cell for row in rows for cell in row]
    if len(cells) == 1:
        return cells[0]
    if len(rows) in (1, len(cells)):
        return Branch("matrix" if all(is_a(cell, "row") for cell in cells) else "row", tuple(cells))
    return Branch("matrix", tuple(Branch("row", tuple(row)) for row in rows))


def _joined(function: str, nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Branch(function, tuple(nodes))


def _negative(node: Node) -> Node:
    """A minus sign joins the number after it, so that −0.36 is one number."""
    if isinstance(node, Token) and node.written:
        other = node.other_reading and node.other_reading.negated()
        return node._replace(written=node.written.negated(), other_reading=other)
    if isinstance(node, Branch) and node.function == "multiply":
        return Branch("multiply", (_negative(node.arguments[0]), *node.arguments[1:]))
    return Branch("negative", (node,))
