"""An instructor's questions drawn again for practice, with none of the graded set's answers."""

from collections.abc import Iterator
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from exactreg.course.generate import Drawer, ExerciseSet
from exactreg.course.problem import Part, Problem
from exactreg.course.request import PartRequest, Request
from exactreg.course.spec import Spec
from exactreg.errors import InputError
from exactreg.progress import progress
from exactreg.record import replace

VARIANTS = 20  # of each question
_WAY_IN = "Add practice = true to have it."


class Practice(NamedTuple):
    questions: dict[int, ExerciseSet]  # by their numbers; each is a set with that one question
    left_out: list[str]  # a sentence on each thing


def practice_for(graded: ExerciseSet) -> Practice:
    questions, left_out = {}, list[str]()
    for number, request in enumerate(graded.spec.questions, 1):
        if request.practice is False:
            continue
        spec = _spec_for(graded.spec, number, request)
        theirs = [own[number - 1] for own in graded.variants]
        problems = list(_unlike(spec, theirs))
        if not problems:
            left_out.append(
                f"Question {number} is left out of the practice page, since it would have the "
                f"data of a graded sheet. {_WAY_IN}"
            )
            continue
        fixed = _with_one_right_choice(request, problems)
        variants = [(_without_secrets(own, request, fixed),) for own in problems]
        left_out += _secrets_named(number, request, problems[0], fixed)
        if any(part.ask for part in variants[0][0].parts):
            questions[number] = ExerciseSet(spec, tuple(variants), "", None)
    if not questions:
        raise InputError(" ".join(["No question is left for a practice page.", *left_out]))
    return Practice(questions, left_out)


def _spec_for(graded: Spec, number: int, request: Request) -> Spec:
    """Its seed is a hash, which cannot be worked back. A slope that is fixed is an answer too."""
    seed = int.from_bytes(sha256(f"practice {graded.seed} {number}".encode()).digest()[:7])
    request = request if request.practice else replace(request, slope=None)
    alone = replace(graded, questions=(request,), seed=seed, variants=1, roster=None)
    return replace(alone, instructions=graded.instructions._replace(source=""))


def _unlike(spec: Spec, graded: list[Problem]) -> Iterator[Problem]:
    """Draws that repeat neither one another, nor the data of a graded variant."""
    drawer, is_allowed = Drawer(spec, 0, may_repeat=True), spec.questions[0].practice
    taken, seen = set() if is_allowed else set(map(_data, graded)), set()
    for variant in progress(range(VARIANTS), "Drawing variants to practise on", VARIANTS):
        problem = drawer.draw(variant, [])
        whole = _data(problem), repr(problem.basis.given), *problem.answers
        if _data(problem) not in taken and whole not in seen:
            seen.add(whole)
            yield problem


def _data(problem: Problem) -> str:
    """Its rows in any order, or else its figures."""
    if (source := problem.basis.source) is None:
        return repr(sorted(problem.basis.given.items()))
    return repr(sorted(zip(*source.data.values(), strict=True)))


def _is_allowed(asked: PartRequest, request: Request) -> bool:
    return bool(request.practice if asked.practice is None else asked.practice)


def _with_one_right_choice(request: Request, problems: list[Problem]) -> list[PartRequest]:
    """The parts in which the same choices are right in every variant."""

    def right(part: Part) -> frozenset[int]:
        return frozenset(own.place for own in part.choices if own.is_right)

    each = zip(request.parts, zip(*(own.parts for own in problems), strict=True), strict=True)
    return [asked for asked, parts in each if asked.choices and len(set(map(right, parts))) == 1]


def _without_secrets(problem: Problem, request: Request, fixed: list[PartRequest]) -> Problem:
    """A part that is left out stays as an empty one, so that the others keep their letters."""

    def safe(asked: PartRequest, part: Part) -> Part:
        if _is_allowed(asked, request):
            return part
        if asked.practice is False or asked in fixed:
            return Part([], Fraction(0), (), (), False, None, [], None)
        return part if part.model_answer is None else replace(part, model_answer=[])

    return replace(problem, parts=tuple(map(safe, request.parts, problem.parts)))


def _secrets_named(
    number: int, request: Request, problem: Problem, fixed: list[PartRequest]
) -> Iterator[str]:
    for asked, (letter, part) in zip(request.parts, problem.lettered, strict=True):
        if _is_allowed(asked, request) or asked.practice is False:
            continue
        if asked in fixed:
            yield (
                f"Part {number}({letter}) is left out of the practice page, since its right "
                f"choice is the same for everyone. {_WAY_IN}"
            )
        elif part.model_answer:
            yield (
                f"The model answer to {number}({letter}) is left out of the practice page. "
                f"{_WAY_IN}"
            )
