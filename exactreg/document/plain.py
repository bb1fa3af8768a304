"""Inline content as one line of plain text, which every other format can fall back on."""

import re
from collections.abc import Iterator

from exactreg.document.blocks import Equation
from exactreg.document.inline import (
    Inline,
    Lowered,
    Math,
    MatrixCells,
    Numeral,
    Over,
    Paren,
    Phantom,
    Raised,
    Repeating,
    Sign,
    Sqrt,
    Styled,
    Symbol,
    Times,
    UserName,
)

_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
_WORDS = (Numeral, Symbol, UserName, Sign)
_SUPERSCRIPTS = {"2": "²", "3": "³", "-1": "⁻¹"}
_ASCII = {
    "x̄": "xbar", "ȳ": "ybar", "ŷ": "yhat", "β̂": "beta_hat", "σ̂": "sigma_hat", "⁻¹": "^-1",
    "²": "^2", "³": "^3", "≈": "~=", "·": "*", "×": "*", "−": "-", "†": "~", "′": "'",
    "±": "+/-", "≤": "<=", "≥": ">=", "≠": "!=", "…": "...", "⋮": ":", "─": "-", "→": "->",
    "Σ": "sum_", "∂": "d", "α": "alpha", "β": "beta", "χ": "chi", "ρ": "rho", "σ": "sigma",
    "μ": "mu", "°": "deg", "–": "-", "•": "*", "₀": "0", "₁": "1", "₂": "2", "λ": "lambda",
    "γ": "gamma", "Scheffé": "Scheffe", "τ": "tau", "η": "eta", "π": "pi",
}  # fmt: skip


def printable(text: str) -> str:
    """Text with nothing in it that could steer a terminal or break a line."""
    return text if text.isprintable() else re.sub(_CONTROL, " ", text)


def to_ascii(text: str) -> str:
    """Spell out our own symbols. Letters in the user's names are left as they are."""
    if text.isascii():
        return text
    text = re.sub(r"√([\w.]+)", r"sqrt(\1)", text).replace("√", "sqrt")
    return re.sub("|".join(_ASCII), lambda match: _ASCII[match[0]], text)


def plain(node: Inline) -> str:
    if isinstance(node, str):  # these three come first, and not as cases, since most nodes are such
        return node if node.isprintable() else printable(node)
    if isinstance(node, list):
        return "".join(map(plain, node))
    if isinstance(node, _WORDS):
        return printable(node[0])
    match node:
        case Repeating(head, cycle):
            return f"{head}({cycle})"
        case Phantom(text):
            return " " * len(text)
        case MatrixCells(rows):
            return "[" + "; ".join(", ".join(map(plain, row)) for row in rows) + "]"
        case Math(inside) | Styled(_, inside):
            return plain(inside)
        case Lowered(base, subscript):
            below = plain(subscript)
            return plain(base) + (below if below.isdecimal() else f"_{_grouped(subscript)}")
        case Paren(inside):
            return f"({plain(inside)})"
        case Over(top, bottom):
            return f"{_grouped(top, Times)}/{_grouped(bottom)}"
        case Sqrt(inside):
            return "√" + _grouped(inside, beneath_root=True)
        case Times(left, right):
            return f"{_grouped(left, Times)}·{_grouped(right, Times)}"
        case Raised(base, exponent):
            return _grouped(base) + _SUPERSCRIPTS.get(plain(exponent), "^" + _grouped(exponent))
    raise TypeError(node)


def _grouped(node: Inline, *also_bare: type, beneath_root: bool = False) -> str:
    """The node in brackets, unless it already reads as one thing."""
    while isinstance(node, list) and len(parts := [part for part in node if part != ""]) == 1:
        node = parts[0]
    if beneath_root and isinstance(node, Numeral) and not node.text.replace(".", "").isdigit():
        return f"({node.text})"
    if isinstance(node, list) and _is_one_thing(node):
        return plain(node)
    whole = (Numeral, Repeating, Symbol, UserName, Lowered, Sign, Paren, str, *also_bare)
    bare = isinstance(node, whole) or (isinstance(node, Sqrt | Raised) and not beneath_root)
    return plain(node) if bare else f"({plain(node)})"


def _is_one_thing(parts: list[Inline]) -> bool:
    """A function and its argument, or a sum such as Σxy."""
    if len(parts) == 2 and isinstance(parts[0], Symbol) and isinstance(parts[1], Paren):
        return True
    return all(isinstance(part, Symbol) for part in parts[parts[:1] == ["Σ"] :])


def broken(equation: Equation, width: int) -> Iterator[tuple[str, list[Inline]]]:
    """An equation's lines, with the long ones carried over onto lines that have no relation."""
    for relation, pieces in equation.lines:
        line: list[Inline] = []
        used = 0
        for piece in pieces:
            length = len(plain(piece)) if len(pieces) > 1 else 0
            if line and used + length > width:
                yield relation, line
                relation, line, used = "", [], 0
            line.append(piece)
            used += length
        yield relation, line
