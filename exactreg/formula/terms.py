"""The algebra of terms: `a*b` is a + b + a:b, and `(a + b + c)^2` is every pair."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from exactreg import limits
from exactreg.formula.formulas import Formula
from exactreg.formula.parser import COMPARISONS
from exactreg.formula.tree import (
    Brackets,
    Call,
    Chain,
    Dot,
    Literal,
    Name,
    Node,
    Power,
    Signed,
    Text,
    children,
    label,
)

Term = tuple[str, ...]  # the labels of the variables that are multiplied together
_Set = frozenset[str]


class Terms(NamedTuple):
    response: Node  # less the offset, if there is one
    intercept: bool
    terms: tuple[Term, ...]
    variables: dict[str, Node]  # every variable mentioned on the right, by its label
    lone_powers: dict[str, Power]  # such as x^2, which R would silently read as x
    observed: Node  # the response as it was written
    offsets: tuple[Call, ...]  # terms whose coefficient is fixed at 1

    def used(self) -> dict[str, Node]:
        """The variables that some term has, in order of first appearance."""
        present = {variable for term in self.terms for variable in term}
        return {name: node for name, node in self.variables.items() if name in present}


def expand(formula: Formula, dot: Sequence[str] = ()) -> Terms:
    """The terms of a formula, in R's order. `dot` names the columns that `.` stands for.

    >>> from exactreg.formula.formulas import parse_formula
    >>> expand(parse_formula("y ~ a*b - a + c")).terms
    (('b',), ('c',), ('a', 'b'))
    """
    expander = _Expander(dot)
    sets = sorted(expander.terms(formula.predictors), key=len)
    if not sets and not expander.intercept:
        raise formula.predictors.place.error("This leaves nothing to fit. Keep at least one term.")
    order = list(expander.variables)
    terms = tuple(tuple(sorted(term, key=order.index)) for term in sets)
    offsets = tuple(expander.offsets.values())
    response = _less(formula.response, offsets) if offsets else formula.response
    return Terms(
        response,
        expander.intercept,
        terms,
        expander.variables,
        expander.powers,
        formula.response,
        offsets,
    )


def _less(response: Node, offsets: Sequence[Call]) -> Node:
    """y ~ x + offset(z) is fitted as I(y - z) ~ x."""
    insides = (children(own)[0] for own in offsets)
    rest = tuple(("-", Brackets(n.place, n) if isinstance(n, Chain) else n) for n in insides)
    return Call(response.place, "I", ((None, Chain(response.place, response, rest)),))


def _is_a_condition(node: Node) -> bool:
    """Such as x > 5, which makes a factor with the levels FALSE and TRUE."""
    match node:
        case Chain(_, _, (("%in%", Call(_, "c") | Text() | Literal()),)) | Signed(_, "!"):
            return True
        case Chain(_, _, (("%in%", Chain(_, Literal())),)):
            return True
    return isinstance(node, Chain) and node.rest[0][0] in (*COMPARISONS, "&", "|")


def _refuse_if_misleading(condition: Node) -> None:
    match condition:
        case Chain(place, first, (("|", Name() | Call() as second), *_)) if not _is_a_condition(
            first.inside if isinstance(first, Brackets) else first
        ):
            raise place.error(
                "A bar marks random effects. The only one that is fitted is a random intercept, "
                f"(1 | {label(second)}), and only `fit`, `predict` and `plot` take it. For a "
                f'fixed effect, add factor({label(second)}). For "or", write I({label(condition)}).'
            )
        case Chain(place, _, rest) if rest[0][0] != "%in%":
            for side in children(condition):
                if _is_a_condition(side):
                    _refuse_if_misleading(side)
                elif isinstance(side, Chain):
                    raise place.error(
                        "All of this is one comparison, and so one term. If that is meant, put it "
                        "in I(). Otherwise put brackets around the comparison: z + (x > 5)."
                    )


class _Expander:
    def __init__(self, dot: Sequence[str]) -> None:
        self.dot = dot
        self.variables: dict[str, Node] = {}
        self.powers: dict[str, Power] = {}
        self.offsets: dict[str, Call] = {}
        self.intercept = True
        self.removing = False

    def terms(self, node: Node) -> list[_Set]:
        match node:
            case Literal(_, value) if value in (0, 1):
                self.intercept = (value == 1) != self.removing
                return []
            case Call(_, "offset", (_,)) if not self.removing:
                self.offsets[label(node)] = node
                return []
            case _ if isinstance(node, Name | Call) or _is_a_condition(node):
                _refuse_if_misleading(node)
                self.variables.setdefault(label(node), node)
                return [frozenset([label(node)])]
            case Dot(place):
                return _distinct(node, (self.terms(Name(place, name))[0] for name in self.dot))
            case Brackets(_, inside) | Signed(_, "+", inside):
                return self.terms(inside)
            case Signed(_, _, operand):
                return self._without([], operand)
            case Power():
                return self._power(node)
            case Chain(_, first, rest) if not {sign for sign, _ in rest} & {"%%", "%/%"}:
                terms = self.terms(first)
                for operator, operand in rest:
                    terms = self._apply(node, operator, terms, operand)
                return terms
        raise node.place.error(
            "This is not a term. To calculate in a formula, use I(), as in I(2 * x)."
        )

    def _without(self, terms: list[_Set], removed: Node) -> list[_Set]:
        self.removing = not self.removing
        unwanted = set(self.terms(removed))
        self.removing = not self.removing
        return [term for term in terms if term not in unwanted]

    def _apply(self, chain: Chain, operator: str, left: list[_Set], operand: Node) -> list[_Set]:
        if operator == "-":
            return self._without(left, operand)
        right = self.terms(operand)
        if operator == "+":
            return _distinct(chain, left + right)
        if not left or not right:
            raise chain.place.error(
                f"Each side of {operator} must be a variable. To calculate, use I(), as in I(1/x)."
            )
        if operator == "/":  # a/b is b within a: a + a:b
            return _distinct(chain, [*left, *_products([frozenset().union(*left)], right)])
        if operator == "%in%":
            return _distinct(chain, _products(left, [frozenset().union(*right)]))
        main_effects = left + right if operator == "*" else []
        return _distinct(chain, [*main_effects, *_products(left, right)])

    def _power(self, node: Power) -> list[_Set]:
        base = terms = self.terms(node.base)
        degree = node.exponent.value if isinstance(node.exponent, Literal) else None
        if degree is None or degree.denominator != 1 or degree < 1 or not base:
            raise node.place.error(
                f"Outside I(), ^ takes a whole number and crosses terms. Write I({label(node)})."
            )
        if len(base) == 1 and degree > 1:
            self.powers |= dict.fromkeys(base[0], node)
        for _ in range(1, min(int(degree), len(base))):
            terms = _distinct(node, _products(base, terms))
        return terms


def _products(left: Iterable[_Set], right: Sequence[_Set]) -> Iterable[_Set]:
    return (a | b for a in left for b in right)


def _distinct(node: Node, terms: Iterable[_Set]) -> list[_Set]:
    seen: dict[_Set, None] = {}
    for term in terms:
        seen[term] = None
        if len(seen) > limits.TERMS:
            raise node.place.error(f"This makes over {limits.TERMS} terms. Fit a smaller model.")
    return list(seen)
