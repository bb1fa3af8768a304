"""Filling the gaps in an author's text with one draw's words and numbers."""

import re
from collections.abc import Iterator
from fractions import Fraction

from exactreg.arithmetic.numerals import plain_text
from exactreg.course.conditions import Condition, Objection, Values, value_of
from exactreg.course.exhibits import Exhibits
from exactreg.course.facts import Facts
from exactreg.course.names import column_of
from exactreg.course.spec_tables import Text
from exactreg.course.stories import Variable
from exactreg.course.text.markdown import cell
from exactreg.course.text.template import filled
from exactreg.document.blocks import Paragraph, Printed
from exactreg.document.inline import Inline, Math, Numeral, Sign, Symbol
from exactreg.document.plain import plain
from exactreg.errors import InputError, listing, quoted, suggestion
from exactreg.quantities.declarations.kinds.generalized import SCALES
from exactreg.quantities.expression import names

_NUMBER = re.compile(r"(?<![\w.])(-?\d+\.\d+)")
_ALSO = (
    "point",
    "equation",
    "letters",
    "data",
    "summaries",
    "coefficients",
    "anova",
    "printout",
    "plot",
    "matrix",
)


class Filler:
    """`values` are the true ones for the sheet, and those worked from the sheet for the key."""

    def __init__(self, facts: Facts, values: Values, object_to: Objection) -> None:
        self.facts, self.values, self.object_to = facts, values, object_to
        self.exhibits = Exhibits(facts, self.symbol)
        self.shows_point = False

    def blocks(self, text: Text) -> list[Printed]:
        with text.place.blamed():
            return filled(text.source, self._holds, self._inline, self.exhibits.block)

    def line(self, text: Text) -> Inline:
        blocks = self.blocks(text)
        paragraphs = [own.text for own in blocks if isinstance(own, Paragraph)]
        if len(paragraphs) < len(blocks):
            raise text.place.error("Only words and mathematics can stand here.")
        return [part for own in paragraphs for part in (" ", own)][1:]

    def _holds(self, condition: str) -> bool:
        return Condition(condition, self.facts).holds(self.values, self.object_to)

    def _inline(self, tag: str) -> Inline:
        facts = self.facts
        if tag in ("letters", "equation") and tag not in facts.names.own:
            return self._letters() if tag == "letters" else self._equation()
        if tag == "point" or tag.startswith("at[") or (tag == "x0" and facts.names.shape.line):
            self.shows_point = True
        if tag not in facts.names.own and (words := self._words(tag)) is not None:
            return (
                [*(cell(own) for own in _NUMBER.split(words))] if _NUMBER.search(words) else words
            )
        sign, formula, decimals = re.fullmatch(r"(\+?)(.*?)(?: ?: ?(\d))?", tag).groups()  # type: ignore[union-attr]
        try:
            expression = facts.names.expression(formula)
        except InputError:
            if hint := suggestion(tag.partition(" ")[0], [*story_words(facts), *_ALSO]):
                raise InputError(f"{quoted(tag.partition(' ')[0])} is not known.{hint}") from None
            raise
        is_datum = all(facts.quantity(name).is_setting for name in names(expression))
        value = value_of(expression, self.values)
        text = self.exhibits.digits(value, is_datum, int(decimals) if decimals else None)
        if isinstance(expression, str):
            self.exhibits.show(expression, text)
        elif len(behind := set(names(expression))) == 1:  # 100 * R2 gives R2 away
            self.exhibits.shown |= behind
        return _with_sign(text) if sign else Numeral(text)

    def _words(self, tag: str) -> str | None:
        facts = self.facts
        if tag == "point":
            said = re.sub(r"\ba (?=(8|11\b|18\b))", "an ", facts.point_in_words())
            return re.sub(r"(?<![\d.])\b1 (hour|year|day|tonne|minute|stroke)s\b", r"1 \1", said)
        if tag.startswith("at[") and tag.endswith("]"):
            return facts.at.get(tag[3:-1]) or facts.at.get(facts.names.letters.get(tag[3:-1], ""))
        return story_words(facts).get(tag)

    def _predictors(self) -> list[tuple[Inline, str]]:
        """The letter of each of the model's columns, and its term."""
        facts, terms = self.facts, self.facts.names.coefficients
        if facts.names.shape.slopes == 1:
            return [(Symbol("x", "x"), next(iter(terms), facts.draft.story.x.name))]
        return [(Symbol(f"x{j}", "x", str(j)), term) for term, j in terms.items()]

    def _letters(self) -> Inline:
        facts, known = self.facts, self.facts.draft.story.variables

        def described(term: str) -> str:
            own = known.get(column_of(term), Variable(term, term))
            return own.with_unit(own.words)

        response = facts.model.response if facts.model else facts.draft.story.y.name
        pairs = [*self._predictors(), (Symbol("y", "y"), response)]
        joints = ["Let ", *[", "] * (len(pairs) - 2), " and "]
        each = zip(joints, pairs, strict=False)
        said: list[Inline] = [
            [joint, Math(x), f" be {described(term)}"] for joint, (x, term) in each
        ]
        return [*said, "."]

    def _equation(self) -> Inline:
        """A plain line is in x and y. Any other model is in its own terms."""
        facts, every = self.facts, self.facts.names.shape.coefficients
        terms = [term for _, term in self._predictors()]
        is_plain = facts.names.shape.line and not (facts.model and "(" in facts.model.formula)
        columns: list[Inline] = [Symbol("x", "x")] if is_plain else list(terms)
        pieces: list[Inline] = []
        for j in every:
            text = self.exhibits.show(f"b{j}", self.exhibits.digits(self.values(f"b{j}")))
            pieces += [_with_sign(text)] if pieces else [" = ", Numeral(text)]
            pieces += ["·", columns[j - 1]] * (j > 0)
        if is_plain or facts.model is None:
            return Math([Symbol("ŷ", "y", accent="hat"), *pieces])
        fitted = facts.source and facts.source.fits[0]
        return [getattr(fitted, "left_side", f"predicted {facts.model.response}"), *pieces]

    def codings(self) -> Iterator[Paragraph]:
        """Effect coding numbers its columns, so a sheet must say which level each stands for."""
        design = self.facts.model and self.facts.model.design
        for name, (*levels, last) in design.factors.items() if design else ():
            if design and design.codings[name] == "effect" and f"{name}1" in design.names:
                each = listing((f"{name}{i} is 1 for {own}" for i, own in enumerate(levels, 1)), 20)
                yield Paragraph(f"Here {each}. Each is −1 for {last}, and 0 otherwise.")

    def symbol(self, label: str) -> Inline:
        """What a quantity is called on paper, with any term or group that the author named."""
        name, notation = self.facts.names.resolve(label), self.facts.draft.spec.notation
        spec, index = self.facts.quantity(name).symbol, label.partition("[")[2][:-1]
        coefficient = re.fullmatch(r"(?:(\w+)_)?b(\d+)", name)
        if coefficient and index and not self.facts.names.shape.line:
            terms = {j: term for term, j in self.facts.names.coefficients.items()}
            b: Inline = _with_subscript(notation.symbol("b"), terms.get(int(coefficient[2]), "0"))
            words = (coefficient[1] or "").replace("_", " ")
            kind = Symbol(words, words) if words else None
            return [kind, Sign("("), b, Sign(")")] if kind else b
        symbol = notation.symbol(spec)
        return (
            symbol._replace(plain=symbol.plain.replace("_", " "))
            if isinstance(symbol, Symbol)
            else symbol
        )

    def unit(self, name: str) -> str:
        facts, request = self.facts, self.facts.draft.request
        if name in request.define:
            return plain(self.line(request.define[name].unit))
        story = facts.draft.story
        units = {"y": story.y.unit} | {own.name: own.unit for own in story.variables.values()}
        response = column_of(facts.model.response) if facts.model else "y"
        j = int(match[1]) if (match := re.search(r"b(\d+)$", name)) else 1
        term = column_of(self._predictors()[j - 1][1]) if j and self._predictors() else ""
        x, y = units.get(term, ""), units.get(response, "")
        if facts.names.shape.weighted or facts.names.shape.kind in SCALES:
            return ""
        return {
            (1, 0): y,
            (0, 1): x,
            (1, -1): f"{y} per {_one(x)}" * bool(x and y),
            (2, 0): _squared(y),
            (0, 2): _squared(x),
        }.get(facts.quantity(name).unit, "")


def _one(unit: str) -> str:
    """In "per hundred dollars" the plural is right, but not in "per points"."""
    return unit.removesuffix("s") if len(unit) > 3 and unit.isalpha() else unit


def _squared(unit: str) -> str:
    return f"{unit}²" if unit.isalpha() else f"({unit})²" if unit else ""


def _with_subscript(symbol: Inline, words: str) -> Inline:
    assert isinstance(symbol, Symbol)
    words = words.replace("`", "")
    return symbol._replace(plain=f"{symbol.plain}[{words}]", sub=words)


def _with_sign(text: str) -> Inline:
    return [" − " if text[0] == "-" else " + ", Numeral(text.lstrip("-"))]


def story_words(facts: Facts) -> dict[str, str]:
    if not facts.words.get("subjects"):
        story, level = facts.draft.story, facts.draft.request.level
        words = {"story": story.text, "subjects": story.subjects}
        words["per"] = (
            story.per or f"where {story.x.words} is greater by 1 {_one(story.x.unit)}".strip()
        )
        words["percent"] = f"{plain_text(100 * Fraction(level))}%"
        for letter, own in story.variables.items():
            if re.fullmatch(r"y|x\d*|group", letter):
                words |= {letter: own.words, f"{letter}_unit": own.unit, f"{letter}_name": own.name}
        factors = facts.model.design.factors if facts.model else {}
        levels = next(iter(factors.values()), story.factor.levels)
        words |= {f"group_{i}": own for i, own in enumerate(levels, 1)}
        words["predictors"] = listing(
            story.variables.get(term, Variable(term, term)).words for term in facts.names.terms
        )
        facts.words = words | {name: str(row) for name, row in facts.rows.items()} | facts.words
    return facts.words
