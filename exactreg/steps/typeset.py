"""A formula of the graph as mathematics: in letters, or with the numbers put in."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction

from exactreg import limits
from exactreg.arithmetic.numerals import plain_text, terminating
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.undefined import Undefined
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Numeral, Over, Paren, Raised, Sqrt, Symbol, Times
from exactreg.document.plain import plain
from exactreg.quantities.arithmetics import exactly
from exactreg.quantities.expression import Apply, Expression
from exactreg.quantities.graph import Graph
from exactreg.record import replace

Leaf = Callable[[str], Inline]
MOST_EXTRA_DIGITS = 24


def letters(graph: Graph, show: Display) -> Leaf:
    return lambda name: show.notation.symbol(graph[name].symbol if name in graph else name)


def pieces(expression: Expression, leaf: Leaf) -> list[Inline]:
    """The formula, cut before each + or − of its outermost sum, where a line may be broken."""
    match expression:
        case Apply("+" | "-" as sign, (left, right)):
            return [
                *pieces(left, leaf),
                [f" {sign} ", _operand(right, leaf, "+-" if sign == "-" else "")],
            ]
    return [typeset(expression, leaf)]


def typeset(expression: Expression, leaf: Leaf) -> Inline:
    if isinstance(expression, Fraction):
        return Numeral(plain_text(expression))
    if isinstance(expression, str):
        return leaf(expression)
    match expression:  # as `from_tree` wrote a size and a power
        case Apply("sqrt", (Apply("square", (inside,)),)):
            return ["|", typeset(inside, leaf), "|"]
        case Apply("exp", (Apply("*", (exponent, Apply("log", (inside,)))),)):
            return Raised(_base(inside, leaf), typeset(exponent, leaf))
    function, (first, *rest) = expression
    if function in ("+", "-"):
        return pieces(expression, leaf)
    if function == "*":
        return Times(_operand(first, leaf, "+-"), _operand(rest[0], leaf, "+-"))
    if function == "/":
        return Over(typeset(first, leaf), typeset(rest[0], leaf))
    if function == "square":
        return Raised(_base(first, leaf), Numeral("2"))
    if function == "sqrt":
        return Sqrt(typeset(first, leaf))
    if function in ("negative", "sum"):
        return ["-" if function == "negative" else "Σ", _operand(first, leaf, "+-")]
    return _function(function, typeset(first, leaf), [typeset(own, leaf) for own in rest])


def _base(expression: Expression, leaf: Leaf) -> Inline:
    base = typeset(expression, leaf)
    simple = isinstance(base, Symbol | Numeral) and not any(c in plain(base) for c in "-²e")
    return base if simple else Paren(base)


def _operand(expression: Expression, leaf: Leaf, looser: str) -> Inline:
    """In brackets if it is one of the looser operations, or starts with a minus sign."""
    written = typeset(expression, leaf)
    is_loose = isinstance(expression, Apply) and expression.function in list(looser)
    is_product = isinstance(expression, Apply) and expression.function in ("*", "/")
    return (
        Paren(written)
        if is_loose or (plain(written).startswith("-") and not is_product)
        else written
    )


def _function(name: str, first: Inline, dfs: list[Inline]) -> Inline:
    def variable(letter: str) -> Inline:
        listed: list[Inline] = [part for df in dfs for part in (", ", df)][1:]
        return [Symbol(letter, letter), Paren(listed)] if dfs else Symbol(letter, letter)

    letter = {"f": "F", "z": "Z", "q": "Q", "chi2": "χ²"}.get(name.partition("_")[0], "T")
    probability, listed = Symbol("P", "P"), [first, *(part for df in dfs for part in (", ", df))]
    if name.endswith("two_tails"):
        return [probability, Paren(["|", variable(letter), "|", " > ", "|", first, "|"])]
    if name.endswith("tail"):
        return [probability, Paren([variable(letter), " > ", first])]
    if name.endswith("critical"):
        star = "F" if letter == "F" else letter.lower()
        return [Symbol(f"{star}*", star, sup="*"), Paren(listed)]
    if name == "log_2pi":
        return [Symbol("log", "log"), Paren("2π" if plain(first) == "1" else ["2π·", first])]
    name = name.removeprefix("f_")
    return [Symbol(name, name), Paren(listed)]


def substitution(
    expression: Expression, inputs: Mapping[str, Value], result: Value, show: Display
) -> tuple[bool, list[Inline]]:
    """The formula with its numbers, and whether those are exact.

    A number with no short exact form gets enough digits to give the result as it is printed.
    """
    forms = {name: _exact_form(value, show) for name, value in inputs.items()}
    long = {n: v for n, v in inputs.items() if forms[n] is None and not isinstance(v, Undefined)}
    rounding = show.rounding
    for extra in range(MOST_EXTRA_DIGITS if long else 0):
        rounding = _finer(show.rounding, extra)
        rounded = {name: Fraction(rounding.apply(value)) for name, value in long.items()}
        again = exactly(expression, {**inputs, **rounded})
        if _printed(again, show) == _printed(result, show):
            break
    forms |= {name: Numeral(rounding.text(value)) for name, value in long.items()}
    return not long, pieces(expression, lambda name: forms[name] or "undefined")


def _printed(value: Value, show: Display) -> object:
    return None if isinstance(value, Undefined) else Decimal(show.rounding.text(value))


def _exact_form(value: Value, show: Display) -> Inline | None:
    if (
        isinstance(value, Fraction)
        and (decimal := terminating(value)) is not None
        and len(str(decimal)) <= 12
    ):
        return Numeral(plain_text(value))
    form = show.exact(value)
    return None if isinstance(form, str) else form  # not a pointer to a footnote


def _finer(rounding: Rounding, extra: int) -> Rounding:
    if rounding.decimals is None:
        return replace(rounding, digits=min(rounding.digits + extra, limits.PRINTED_DIGITS))
    return replace(rounding, decimals=min(rounding.decimals + extra, limits.PRINTED_DIGITS))
