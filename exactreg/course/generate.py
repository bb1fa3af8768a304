"""Drawing variants until each one passes every check."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from exactreg.analyses.hypothesis import test
from exactreg.arithmetic.seeded import SeededRandom
from exactreg.course.classroom.assignment import Assignment, assign
from exactreg.course.compose import Composer
from exactreg.course.conditions import Objection
from exactreg.course.draws import DRAWS, TAKE_OWN_DATA
from exactreg.course.draws.draft import Draft
from exactreg.course.draws.own_data import OwnData
from exactreg.course.facts import Facts
from exactreg.course.problem import Problem
from exactreg.course.reach import given_away
from exactreg.course.set_id import set_id
from exactreg.course.spec import Spec
from exactreg.course.spec_tables import Unsuitable
from exactreg.course.stories import Story, built_in_stories
from exactreg.course.text.template import pieces
from exactreg.errors import listing, quoted, require_choice
from exactreg.models.fit import fit_model
from exactreg.progress import progress
from exactreg.quantities.graph import graph_of
from exactreg.record import replace

MOST_DRAWS = 600  # for one question of one variant
PATIENCE = 40  # draws of one variant with the same blemish, after which it is put up with
TRIES_OF_A_STORY = 20


@dataclass(repr=False, eq=False)
class ExerciseSet:
    spec: Spec
    variants: tuple[tuple[Problem, ...], ...]
    id: str  # More variants, or other words or points, leave it the same.
    assignment: Assignment | None  # if there is a roster


def draw_set(spec: Spec, earlier: Assignment | None = None, most: int | None = None) -> ExerciseSet:
    """A student's own variant is drawn from their ID, so the rest of the class has no say in it.

    With `most`, only so many of the variants are drawn.
    """
    shared = spec.variants if spec.shares_variants else None
    assignment = assign(spec.roster, shared, earlier) if spec.roster else None
    owners = assignment.owners if assignment else []
    drawers = [Drawer(spec, number) for number in range(len(spec.questions))]
    labels: Sequence[int | str] = (
        [1, *owners[:most]] if owners else range(1, spec.variants + 1)[:most]
    )
    drawn = draw_variants(drawers, labels)
    parts = [own.fingerprint(first) for own, first in zip(drawers, drawn[0], strict=True)]
    parts += ["one each"] * bool(owners)
    # With owners, the first draw was only for the set's ID.
    id = set_id([spec.seed, spec.decimals, *parts])
    return ExerciseSet(spec, drawn[bool(owners) :], id, assignment)


def draw_variants(
    drawers: Sequence[Drawer], labels: Sequence[int | str]
) -> tuple[tuple[Problem, ...], ...]:
    variants = []
    for variant in progress(labels, "Drawing variants", len(labels)):
        told: list[Story] = []  # Those with fewest stories to choose from go first.
        drawn = {d: d.draw(variant, told) for d in sorted(drawers, key=lambda d: len(d.stories))}
        variants.append(tuple(drawn[own] for own in drawers))
    _check_across_questions(drawers, variants[0])
    return tuple(variants)


def _check_across_questions(drawers: Sequence[Drawer], problems: Sequence[Problem]) -> None:
    """Two questions on the same data and model must not give each other's answers away."""
    for drawer, problem in zip(drawers, problems, strict=True):
        source, graph = problem.basis.source, graph_of(problem.basis.shape)
        for other, theirs in zip(drawers, (own.basis.source for own in problems), strict=True):
            if other is drawer or not source or source != theirs:
                continue
            for asked, part in zip(drawer.request.parts, problem.parts, strict=True):
                for own in () if asked.is_read_off else part.answers:
                    if graph.group[own.quantity] in ("sums", "ANOVA", "line") and given_away(
                        own.quantity, other.first_shown, graph
                    ):
                        raise asked.place.key("answers").error(
                            f"{other.request.place.what.capitalize()} has the same data and model, "
                            f"and gives {quoted(own.name)} away. Hide it there."
                        )


class Drawer:
    """Draws one question for each variant in turn. A variant depends on none after it."""

    def __init__(self, spec: Spec, number: int, may_repeat: bool = False) -> None:
        self.spec, self.number, self.request = spec, number, spec.questions[number]
        request = self.request
        with request.place.key("draw").blamed():
            require_choice("draw", request.draw, DRAWS)
        if request.data is not None and request.draw not in TAKE_OWN_DATA:
            raise request.place.key("data").error(f"The draw {request.draw} cannot take data.")
        self.own_data = None if request.data is None else OwnData(request, spec.variants)
        every = built_in_stories().values()
        suited = [own for own in every if own.x.direction * (request.slope or own.x.direction) > 0]
        self.stories = [self.own_data.story] if self.own_data else list(request.stories) or suited
        has_same_rows = bool(self.own_data and self.own_data.n == self.own_data.count)
        is_one_point = isinstance(request.at, Mapping) and all(
            len(v) < 2 for v in request.at.values()
        )
        self.is_fixed = (
            has_same_rows
            and is_one_point
            and not request.pick
            and all(len(own) < 2 for own in request.settings.values())
            and request.draw in ("", "realistic", "nested")
        )
        self.may_repeat = may_repeat or has_same_rows
        self.rejected: Counter[str] = Counter()
        self.put_up_with: set[str] = set()
        self.first_shown: set[str] = set()
        self._fixed: Problem | None = None
        self._seen: set[str] = set()

    def fingerprint(self, first: Problem) -> object:
        """All that decides the numbers and the right choices, which words and points do not."""
        request, source = self.request, first.basis.source
        texts = [request.text, *(t for own in request.parts for t in (own.ask, own.model_answer))]
        conditions = [
            tag
            for own in texts
            for is_tag, tag in pieces(own.source)
            if is_tag and tag[:3] == "if "
        ]
        conditions += [own.source for own in request.require]
        conditions += [
            str(getattr(c.right, "source", c.right)) for p in request.parts for c in p.choices
        ]
        return [
            *(request.draw, request.difficulty, request.n, request.slope, request.r2),
            *(request.significant, request.at, request.pick, conditions, sorted(self.first_shown)),
            [(own.x.range, own.x.step, own.y.range, own.x.direction) for own in self.stories],
            self.own_data and self.own_data.whole.data,
            source and (source.data, source.formula, source.against),
            sorted(first.basis.given.items()),
            [
                ([a.name for a in own.answers], [c.is_right for c in own.choices])
                for own in first.parts
            ],
        ]

    def draw(self, variant: int | str, told: list[Story]) -> Problem:
        request = self.request
        key = self.spec.seed, self.number, request.kind, request.difficulty, variant
        dice = SeededRandom(*key)
        if self._fixed is None or not self.is_fixed:
            self._fixed = self._first_suitable(key, dice, told)
        parts = (
            replace(own, choices=tuple(dice.sample(own.choices, len(own.choices))))
            if own.choices and asked.is_shuffled
            else own
            for asked, own in zip(request.parts, self._fixed.parts, strict=True)
        )
        return replace(self._fixed, parts=tuple(parts))

    def _first_suitable(
        self, key: Sequence[object], dice: SeededRandom, told: list[Story]
    ) -> Problem:
        request, reasons, places = self.request, Counter[str](), {}
        stories = [own for own in self.stories if not any(own is t for t in told)] or self.stories
        start = dice.integer(0, len(stories) - 1)
        is_open = (request.r2, request.slope, request.data) == (None,) * 3
        if request.is_sometimes_weak and is_open and dice.integer(1, 3) == 1:
            request = replace(request, significant=False)

        def object_to(reason: str) -> None:
            if self.is_fixed or reason in self.put_up_with or reasons[reason] >= PATIENCE:
                self.put_up_with.add(reason)
            else:
                raise Unsuitable(reason)

        for attempt in range(1 if self.is_fixed else MOST_DRAWS):
            story = stories[(start + attempt // TRIES_OF_A_STORY) % len(stories)]
            draft = Draft(SeededRandom(*key, attempt), story, request, self.spec, self.own_data)
            try:
                problem = self._composed(draft, object_to)
            except Unsuitable as reason:
                reasons[str(reason)] += 1
                places[str(reason)] = reason.place or request.place
            else:
                told.append(story)
                self.rejected += reasons
                return problem
        commonest = [reason for reason, _ in reasons.most_common(2)]
        why, place = listing(commonest, last="or because"), places[commonest[0]]
        advice = " Allow more decimals." * ("too small" in why)
        if self.is_fixed:
            raise place.error(f"It cannot be made from these data, because {why}.{advice}")
        raise place.error(
            f"It cannot be made for variant {key[-1]}. Most of {MOST_DRAWS} draws failed because "
            f"{why}.{advice}"
        )

    def _composed(self, draft: Draft, object_to: Objection) -> Problem:
        request = self.request
        with request.place.key("model").blamed():
            facts = Facts(draft, DRAWS[request.draw](draft))
        source = facts.source
        if source and source.against and not (self._seen or source.shape.kind):
            with request.place.key("against").blamed():  # it refuses models that are not nested
                test(fit_model(source.model), against=source.against)
        signature = repr([source and source.data, facts.sample.numbers, facts.own_values, facts.at])
        if signature in self._seen and not self.may_repeat:
            raise Unsuitable("it would be the same as an earlier variant")
        with request.place.blamed():
            composer = Composer(facts, object_to)
            problem = composer.problem()
        if not self._seen:
            self.first_shown = composer.sheet.exhibits.shown
        self._seen.add(signature)
        return problem
