"""From one draw to a whole question: its sheet, then its answers, then its key."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from exactreg.arithmetic.bounds import last_digit
from exactreg.arithmetic.real import Number
from exactreg.arithmetic.undefined import Undefined
from exactreg.checking.pen import SIGN
from exactreg.course.conditions import Condition, Objection
from exactreg.course.facts import Facts
from exactreg.course.filling import Filler
from exactreg.course.problem import Answer, Choice, Part, Problem, trimmed
from exactreg.course.ranges import Ranges
from exactreg.course.reach import basis_of, given_away, lacking, unreachable
from exactreg.course.request import PartRequest
from exactreg.course.spec_tables import Text, Unsuitable
from exactreg.course.tolerance import Ways
from exactreg.course.working import Working
from exactreg.document.blocks import Printed
from exactreg.document.inline import Inline, Numeral
from exactreg.document.plain import plain
from exactreg.errors import InputError, listing, quoted
from exactreg.quantities.arithmetics import to_decimal
from exactreg.quantities.declarations.kinds.generalized import SCALES
from exactreg.quantities.graph import graph_of
from exactreg.record import replace
from exactreg.steps.items import Step

DISTRACTORS = 4
_FROM_EACH_ROW = {own: own for own in ("PRESS", "durbin_watson", "breusch_pagan")}
_FROM_EACH_ROW |= {"pred_R2": "PRESS", "p_breusch_pagan": "breusch_pagan"}
_OF_AN_INDIVIDUAL = ("se_new", "var_new", "new_")


class Composer:
    def __init__(self, facts: Facts, object_to: Objection) -> None:
        self.facts, self.request, self.object_to = facts, facts.draft.request, object_to
        self._meet_requirements()
        self.sheet = Filler(facts, facts.truth, object_to)
        self.offered = Filler(facts, facts.truth, object_to)  # what stands in the choices
        self.stem = [*self.sheet.blocks(self.request.text), *self.sheet.codings()]
        self.labels: list[dict[str, str]] = []  # each part's answers, and their names in the graph
        self.asks: list[list[Printed]] = []
        for part in self.request.parts:
            self.asks.append(self.sheet.blocks(part.ask))
            self.labels.append(self._labels(part))
        self.wanted = [name for own in self.labels for name in own.values()]
        self.basis = basis_of(facts, self.sheet, self.wanted)
        is_same = self.basis.is_from_data and facts.question.graph.shape == self.basis.shape
        is_same &= self.basis.given.keys() >= {*facts.point, *facts.picked}
        self.question = facts.question if is_same else self.basis.question()
        self.key = Filler(facts, self._as_worked, object_to)

    def _meet_requirements(self) -> None:
        facts, request = self.facts, self.request
        if request.r2 and not request.r2[0] <= facts.truth("R2") <= request.r2[1]:
            raise Unsuitable("R² would be outside the range asked for")
        if request.significant is not None:
            usual = "p_test" if request.against else "p_b1" if facts.names.shape.line else "p_F"
            if (kind := facts.names.shape.kind) and not request.against:
                usual = "p_chi2" if kind in SCALES else "p_b1"
            with request.test.place.blamed():
                test = Condition(f"{request.test.source or usual} < alpha", facts)
                if test.holds(facts.truth, self.object_to) != request.significant:
                    raise Unsuitable(
                        f"the result would {'not ' * request.significant}be significant"
                    )
        for text in request.require:
            with text.place.blamed():
                if not Condition(text.source, facts).holds(facts.truth):
                    raise Unsuitable(f"{text.source} would not hold")

    def _labels(self, part: PartRequest) -> dict[str, str]:
        labels: dict[str, str] = {}
        for text in part.answers:
            with text.place.blamed():
                for typed in self.facts.listed(text.source.strip()):
                    name = self.facts.names.resolve(typed)
                    if any(name in own.values() for own in (*self.labels, labels)):
                        raise InputError(f"{quoted(typed)} is asked for twice.")
                    if self.facts.names.shape.weighted and name.startswith(_OF_AN_INDIVIDUAL):
                        raise InputError(f"With weights, {quoted(typed)} is not defined.")
                    self.facts.truth(name)
                    labels[name if re.search(r"\[\d+\]$", name) and "[" in typed else typed] = name
        return labels

    def _as_worked(self, name: str) -> Number:
        """As a student gets it from the sheet, or else as it truly is."""
        value = self.question.truth(name) if name in self.question.graph else None
        return self.facts.truth(name) if value is None or isinstance(value, Undefined) else value

    def problem(self) -> Problem:
        facts, request, exhibits = self.facts, self.request, self.sheet.exhibits
        choices = []
        for own in request.parts:
            with own.place.key("choices").blamed():
                choices.append(list(self._choices(own)))
        for own, labels in zip(request.parts, self.labels, strict=True):
            self._check(own, labels)
        working = Working(self.question, exhibits.figures)
        printed = {name: list(map(to_decimal, own)) for name, own in exhibits.copies.items()}
        slack = _slack_of_hand_work(facts, self.wanted) if exhibits.is_table_printed else {}
        slack |= _slack_of_an_equation(facts, self.wanted)
        ways = Ways(
            self.question, printed, working.routes, slack if self.basis.is_from_data else {}
        )
        ranges = Ranges(ways, facts.draft.spec.decimals, self.object_to)
        every = {label: name for own in self.labels for label, name in own.items()}
        found = {a.name: a for a in ranges.answers(every, {n: facts.truth(n) for n in self.wanted})}
        parts = []
        for own, ask, labels, options in zip(
            request.parts, self.asks, self.labels, choices, strict=True
        ):
            answers = tuple(self._labelled(found[label], labels) for label in labels)
            if not own.is_read_off:
                self._check_typed_numbers(answers)
            usual = Fraction(1 if own.is_as_choice else len(answers) or 1)
            part = Part(
                ask,
                usual if own.points is None else own.points,
                answers,
                _values_to_choose(answers[0]) if own.is_as_choice else tuple(options),
                own.takes_several,
                self.key.blocks(own.model_answer)
                if own.model_answer.source or not (answers or options)
                else None,
                working.to(labels.values()),
                own.room,
            )
            parts.append(part)
        terms = (f"b{j} for {term}" for term, j in facts.names.coefficients.items())
        steps = (item for own in parts for item in own.working if isinstance(item, Step))
        used = (name for own in steps for name in (own.quantity.name, *own.inputs))
        has_several = facts.names.shape.slopes > 1 and any(re.search(r"b\d", n) for n in used)
        return Problem(
            request.kind,
            request.title,
            self.basis,
            self.stem,
            _scaled(parts, request.points),
            exhibits.table,
            exhibits.is_table_printed,
            f"The working writes {listing(terms, 20)}." * has_several,
        )

    def _check(self, part: PartRequest, labels: Mapping[str, str]) -> None:
        shown = self.sheet.exhibits.shown | self.offered.exhibits.shown
        graph = graph_of(replace(self.basis.shape, defined=self.facts.definitions))
        place = part.place.key("answers")
        for label, name in labels.items():
            if self.question.truth(name) is None:
                raise place.error(str(unreachable(label, name, self.basis, self.facts)))
            leak = given_away(name, shown, graph) or self._twin_on_the_sheet(name)
            if leak and not part.is_read_off:
                as_what = f", since it shows {leak}, which is the same" * (leak != name)
                raise place.error(
                    f"The sheet gives {quoted(label)} away{as_what}. Hide {leak} in every block, "
                    "and leave it out of the text and the equation. If it is meant to be read "
                    "off, add read_off = true to the part."
                )

    def _twin_on_the_sheet(self, name: str) -> str | None:
        """In some models two quantities are equal, as are the p-values of t and of F on one df."""
        facts, value = self.facts, to_decimal(self.facts.truth(name))
        if len(f"{value:.9e}".partition("e")[0].strip("-0")) < 8:  # short ones agree by chance
            return None
        steps = {own for route in facts.question.graph.relations[name] for own in route.inputs}
        for other, figure in self.sheet.exhibits.figures.items():
            is_near = abs(float(figure) - float(value)) <= abs(float(value)) / 10
            if is_near and other not in steps and other in facts.question.graph:
                truth = facts.question.number(other) or 0
                if abs(truth - float(value)) <= abs(float(value)) * 1e-11:
                    return other
        return None

    def _check_typed_numbers(self, answers: Sequence[Answer]) -> None:
        """An author whose data never change may have typed an answer into the text."""
        texts = " ".join(
            [self.request.text.source, *(own.ask.source for own in self.request.parts)]
        )
        for number in map(Decimal, re.findall(r"(?<![\d.])\d{0,9}\.\d{1,9}", texts)):
            for own in answers if len(number.normalize().as_tuple().digits) > 3 else ():
                if abs(own.rounded).quantize(number) == number:
                    raise Unsuitable(f"the {number} in the text would give {own.name} away")

    def _labelled(self, answer: Answer, labels: Mapping[str, str]) -> Answer:
        """Where two boxes of a part would have the same symbol, each gets its meaning."""
        symbols = {label: self.key.symbol(label) for label in labels}
        symbol: Inline = symbols[answer.name]
        has_conventions = answer.quantity in ("AIC", "BIC") and not self.facts.names.shape.kind
        if has_conventions or [plain(own) for own in symbols.values()].count(plain(symbol)) > 1:
            symbol = self.facts.quantity(answer.quantity).meaning.removeprefix("the ")
        words = self.facts.draft.spec.notation.words
        slips = tuple(own._replace(feedback=words(own.feedback)) for own in answer.slips)
        return replace(answer, symbol=symbol, unit=self.key.unit(answer.quantity), slips=slips)

    def _choices(self, part: PartRequest) -> Iterator[Choice]:
        choices = [
            Choice(
                self.offered.line(text),
                right is True or (right is not False and self._is_right(right)),
                self.key.line(feedback),
                place,
            )
            for place, (text, right, feedback) in enumerate(part.choices)
        ]
        count = sum(own.is_right for own in choices)
        if choices and (not count or (count > 1 and not part.takes_several)):
            raise Unsuitable(f"{count or 'no'} choices in {part.place.what} would be right")
        if len({plain(own.text) for own in choices}) < len(choices):
            raise Unsuitable(f"two choices in {part.place.what} would be the same")
        yield from choices

    def _is_right(self, text: Text) -> bool:
        """The sheet must settle it, and as the unrounded data do."""
        facts, exhibits = self.facts, self.sheet.exhibits
        with text.place.blamed():
            condition = Condition(text.source, facts)
            is_right = condition.holds(facts.truth, self.object_to)
            hidden = [
                n for n in condition.names if n not in (*exhibits.shown, *facts.sample.secrets)
            ]
            if hidden and not (exhibits.shows_data or exhibits.shows_a_plot):
                basis = basis_of(facts, self.sheet, hidden)
                for name in lacking(graph_of(basis.shape), basis.given, hidden):
                    raise unreachable(name, name, basis, facts)
            if is_right != condition.holds(self._as_worked):
                raise Unsuitable(f"rounding on the sheet would decide whether {text.source}")
        return is_right


def _slack_of_hand_work(facts: Facts, wanted: Sequence[str]) -> dict[str, Decimal]:
    """A small model can be fitted by hand, by sums that the graph has no formulas for.

    Such working is off by a few last places as a share of each result, and the intercept also
    takes each slope's rounding times the mean of its column.
    """
    shape, unit = facts.names.shape, last_digit(facts.draft.spec.decimals)
    if len(shape.coefficients) > 3 or facts.model is None or shape.kind:
        return {}
    names = list({_FROM_EACH_ROW[own] for own in wanted if own in _FROM_EACH_ROW})
    if not shape.line:
        names += [
            "SSE",
            "SST",
            *(f"{kind}b{j}" for j in shape.coefficients for kind in ("", "se_")),
        ]
        names += (own for own in wanted if own.startswith("VIF_"))
    slack = {name: unit * 2 * abs(to_decimal(facts.truth(name))) for name in names}
    if shape.intercept and not shape.line:
        means = (own.mean() for own in facts.model.solution.fit.columns)
        slack["b0"] += unit / 2 * sum(abs(to_decimal(own)) for own in means)
    return slack


def _slack_of_an_equation(facts: Facts, wanted: Sequence[str]) -> dict[str, Decimal]:
    """Beyond least squares, a sum over the residuals moves with each coefficient's rounding."""
    if not (facts.model and facts.names.shape.kind):
        return {}
    columns, n = facts.model.solution.fit.columns, len(facts.model.frame)
    sizes = sum(to_decimal(own.combine(lambda v, _: abs(v), 0).mean()) for own in columns)
    each = last_digit(facts.draft.spec.decimals) / 2 * (1 + sizes)  # what a residual may be off by
    slack = {"loss": n * each / 2, "scale": 2 * each}
    if "SSE" in wanted:
        slack["SSE"] = each * (n * to_decimal(facts.truth("SSE"))).sqrt()
    return slack


def _values_to_choose(answer: Answer) -> tuple[Choice, ...]:
    """The named slips are the distractors. If those are few, a slip of the pen makes up."""
    pen = "This has its decimal point in the wrong place."
    slips = sorted(answer.slips, key=lambda own: own.id == SIGN.id)
    wrong = [(own.value, own.feedback) for own in slips]
    wrong += [(answer.rounded * 10, pen), ((answer.rounded / 10).quantize(answer.rounded), pen)]
    values = {answer.rounded: ""}
    for i, (value, feedback) in enumerate(wrong):
        has_room = len(values) <= (DISTRACTORS if i < len(slips) - 1 else DISTRACTORS - 1)
        if has_room and all(abs(value - own) > 2 * answer.tolerance for own in values):
            values[value] = feedback
    if len(values) < 3:
        raise Unsuitable(f"{answer.name} would have too few distractors")
    return tuple(Choice(Numeral(trimmed(v)), v == answer.rounded, own) for v, own in values.items())


def _scaled(parts: Sequence[Part], total: Fraction | None) -> tuple[Part, ...]:
    """A question's own points are shared in proportion to those of its parts."""
    weights = [own.points for own in parts]
    weights = weights if any(weights) else [Fraction(1)] * len(parts)
    if total is None:
        return tuple(parts)
    pairs = zip(parts, weights, strict=True)
    return tuple(replace(own, points=total * weight / sum(weights)) for own, weight in pairs)
