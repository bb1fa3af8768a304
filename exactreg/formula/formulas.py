"""A model's formula, alone or inside the call that fits it: `lm(y ~ x, data = d)`."""

import re
from fractions import Fraction
from typing import NamedTuple

from exactreg.formula.parser import Headings, Parser
from exactreg.formula.tree import Brackets, Call, Chain, Literal, Name, Node, names_in

_NAME_OF_THE_FIT = r"^\s*[\w.]+\s*(<-|=)\s*(?=[\w.:]*(lm|aov|ols|summary|anova)\s*\()"
_PYTHON_CALL = (
    r"""(?s)\s*[\w.]*\bols\(\s*(?:formula\s*=\s*)?(["'])(.*)\1\s*,[\w\s=]*\)[\w.()]*\s*"""
)
_R_CALL = r"\s*((summary|anova)\s*\(\s*)?(stats::)?(g?lm|aov|g?lmer|lme|nls|rlm|gam)\s*\("
_HARMLESS = ("data", "na.action", "x", "y", "model", "qr")


class Formula(NamedTuple):
    response: Node
    predictors: Node
    weights: Node | None = None
    subset: Node | None = None
    extra: Node | None = None  # what another kind of model needs in each row, such as its group

    @property
    def names(self) -> list[Name]:
        return [name for node in self if node is not None for name in names_in(node)]


def parse_formula(text: str, headings: Headings = lambda _: ()) -> Formula:
    is_a_call, match = False, None
    if isinstance(text, str) and re.match(r"[^~]*\([^)~]*~|[^~]*(lm|ols)\(", text[:200]):
        text = re.sub(_NAME_OF_THE_FIT, "", text)
        text = match[2] if (match := re.fullmatch(_PYTHON_CALL, text)) else text
        is_a_call = bool(re.match(_R_CALL, text))
    parser = Parser(text, headings=headings)
    parser.is_patsy = match is not None
    formula = _call(parser) if is_a_call else _sides(parser)
    parser.expect("end")
    frames = {name.frame: name for name in formula.names if name.frame}
    if len(frames) > 1:
        raise [*frames.values()][1].place.error(
            "The columns must come from one table. Put them in one, and leave out the $."
        )
    return formula


def with_random_intercept(formula: Formula) -> Formula:
    """`y ~ x + (1 | g)` as `y ~ x`, with the factor g as its extra."""
    right = formula.predictors
    is_a_sum = isinstance(right, Chain) and right.rest[0][0] in "+-"
    parts = (
        [("+", right.first), *right.rest]
        if isinstance(right, Chain) and is_a_sum
        else [("+", right)]
    )
    fixed, groups = [], []
    for sign, part in parts:
        match part:
            case Brackets(_, Chain(_, Literal(_, 1), (("|", Name() | Call() as group),))) if (
                sign == "+"
            ):
                groups.append(group)
            case _:
                fixed.append((sign, part))
    if len(groups) != 1:
        raise right.place.error(
            "A mixed model here has one random intercept, for one factor, as in y ~ x + (1 | g)."
        )
    group, one = groups[0], Literal(right.place, Fraction(1))
    is_a_factor = isinstance(group, Call) and group.function == "factor"
    return formula._replace(
        predictors=Chain(right.place, one, tuple(fixed)) if fixed else one,
        extra=group if is_a_factor else Call(group.place, "factor", ((None, group),)),
    )


def _sides(parser: Parser) -> Formula:
    if parser.next.kind in ("~", "end"):
        raise parser.next.place.error("A formula starts with its response, as in y ~ x.")
    response = parser.expression()
    if parser.next.kind in ("end", "="):
        raise parser.next.place.error("A formula needs a ~ after its response, as in y ~ x.")
    parser.expect("~")
    return Formula(response, parser.expression())


def _call(parser: Parser) -> Formula:
    function, opening = parser.take(), parser.expect("(")
    if function.value in ("summary", "anova"):
        formula = _call(parser)
    elif function.value.removeprefix("stats::") in ("lm", "aov"):
        formula = _arguments(parser)
    else:
        raise function.place.error(
            f"{function.value}() fits another kind of model than lm() does. Give the formula "
            "alone, with ‹family›, ‹loss huber› or (1 | group) if that is the kind."
        )
    parser.close(opening)
    return formula


def _arguments(parser: Parser) -> Formula:
    formula, given = None, dict[str, Node]()
    while True:
        keyword = parser.keyword()
        if keyword == "formula" or (keyword is None and formula is None):
            formula = _sides(parser)
        else:
            keyword = keyword or ("subset" if "data" in given else "data")
            given[keyword] = _checked(keyword, parser.expression())
        if parser.next.kind != ",":
            break
        parser.take()
    if formula is None:
        raise parser.next.place.error("The call needs a formula, as in lm(y ~ x).")
    weights = given.get("weights") or given.get("weight")
    return formula._replace(weights=weights, subset=given.get("subset"))


def _checked(keyword: str, value: Node) -> Node:
    if keyword == "data" and not isinstance(value, Name):
        raise value.place.error(
            "The data must be a plain name, which stands for the table that you give. "
            "To pick rows, write subset = x > 5."
        )
    if keyword not in (*_HARMLESS, "weights", "weight", "subset"):
        advice = {"contrasts": " Use ‹coding›.", "offset": " Write + offset(z)."}.get(keyword, "")
        raise value.place.error(f"Of lm's arguments, {keyword} is not read.{advice}")
    return value
