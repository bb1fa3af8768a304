"""`key.json`: every variant's answers and what they follow from, for marking a class later.

The manual describes each key. None of them is named after a class of ours.
"""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from exactreg import limits
from exactreg.arithmetic.interval import Interval
from exactreg.arithmetic.numerals import fraction_text, to_fraction
from exactreg.course.basis import Basis, Source, shape_for
from exactreg.course.classroom.assignment import Assignment, class_data, stored_class
from exactreg.course.classroom.roster import Roster
from exactreg.course.generate import ExerciseSet
from exactreg.course.key_migration import from_format_1
from exactreg.course.names import checked, degree
from exactreg.course.problem import Answer, Part, Problem, trimmed
from exactreg.course.set_id import PATTERN
from exactreg.data.sources import text_lines
from exactreg.document.blocks import Printed
from exactreg.document.plain import plain
from exactreg.document.result import renderer
from exactreg.errors import InputError
from exactreg.models.other_fit import KindOptions
from exactreg.quantities.expression import parse
from exactreg.quantities.graph import graph_of
from exactreg.quantities.quantity import Definition, ModelShape, Slip, are_against_zero
from exactreg.record import replace

KEY_FORMAT = 2
KEY_PATH = "keys/key.json"  # in a set's folder
EARLIER = "earlier"  # the folder beside it, in which each set that was replaced is kept
_DAMAGE = (OSError, ValueError, AttributeError, KeyError, TypeError, RecursionError)
_FITTING = ("weights", "coding", "reference", *KindOptions.__annotations__)


def key_data(exercises: ExerciseSet) -> dict[str, Any]:
    """A variant repeats its first question's answers, and its data and model if it shows them."""
    spec, variants = exercises.spec, []
    for number, problems in enumerate(exercises.variants, 1):
        questions = list(map(question_data, problems))
        first = {key: questions[0][key] for key in ("data", "model", "answers")}
        if not questions[0]["shows_data"]:
            first = {"model": None, "answers": first["answers"]}
        variants.append({"variant": number, **first, "questions": questions})
    settings = {"set": exercises.id, "seed": spec.seed, "title": spec.title}
    settings["decimals"] = spec.decimals
    if spec.roster and exercises.assignment:
        settings |= class_data(spec.roster, exercises.assignment)
    return {"format": KEY_FORMAT, **settings, "variants": variants}


def question_data(problem: Problem) -> dict[str, Any]:
    basis, source = problem.basis, problem.basis.source
    fitting = {key: source.fitting[key] for key in _FITTING if source and source.fitting.get(key)}
    return {
        "kind": problem.kind or None,
        "title": problem.title,
        "points": _points_data(problem.points),
        "data": source and source.data,
        "model": source and source.formula,
        **({"against": source.against} if source and source.against else {}),
        **fitting,
        "straight_line": basis.shape.line,
        "alternative": basis.shape.alternative,
        "shows_data": basis.shows_data,
        "worked_from": "data" if basis.is_from_data else "figures",
        "given": {name: fraction_text(value) for name, value in basis.given.items()},
        "defined": list(map(_definition_data, basis.shape.defined)),
        "answers": list(map(_answer_data, problem.answers.values())),
        "parts": list(map(_part_data, problem.parts)),
    }


def _points_data(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)


def _definition_data(own: Definition) -> dict[str, Any]:
    slips = [{"id": slip.id, "formula": slip.formula, "feedback": slip.what} for slip in own.slips]
    about = {"symbol": own.symbol, "meaning": own.meaning, "whole": own.is_count}
    return {"name": own.name, "formulas": own.formulas, "slips": slips, **about}


def _answer_data(answer: Answer) -> dict[str, Any]:
    return {
        "name": answer.name,
        "quantity": answer.quantity,
        "value": answer.value,
        "accept": list(map(trimmed, answer.accept)),
        "slips": [{"id": own.id, "value": trimmed(own.value)} for own in answer.slips],
    }


def _in_words(blocks: list[Printed] | None) -> str:
    return str(renderer("text").unwrapped(blocks or []))


def _part_data(part: Part) -> dict[str, Any]:
    return {
        "ask": _in_words(part.ask),
        "points": _points_data(part.points),
        "answers": [own.name for own in part.answers],
        "choices": [
            {"text": plain(own.text), "right": own.is_right, "feedback": plain(own.feedback)}
            for own in part.choices
        ],
        "model_answer": _in_words(part.model_answer),
    }


class KeyedAnswer(NamedTuple):
    label: str  # on the form
    accepted: Interval


class KeyedChoice(NamedTuple):
    text: str
    is_right: bool
    feedback: str


class KeyedPart(NamedTuple):
    points: Fraction
    answers: dict[str, KeyedAnswer]  # those written as numbers, by their names in the graph
    choices: list[KeyedChoice]
    model_answer: str
    ask: str


class KeyedQuestion(NamedTuple):
    basis: Basis
    parts: list[KeyedPart]

    @property
    def answers(self) -> dict[str, KeyedAnswer]:
        return {name: own for part in self.parts for name, own in part.answers.items()}


class Key:
    """A variant is read when a sheet first needs it."""

    def __init__(self, path: str) -> None:
        with text_lines(path) as (self.path, lines):
            text = "".join(lines)
        with self._reading():
            stored = json.loads(text)
            if stored["format"] > KEY_FORMAT:
                raise InputError(f"{self.path} is in a newer format. Upgrade exactreg to read it.")
            self._is_format_1 = stored["format"] == 1
            self.set_id: str | None = stored.get("set")  # sets from version 0.1.0 have none
            self.seed: int | None = stored.get("seed")
            self._stored = [list(own["questions"]) for own in stored["variants"]]
            self.title = str(stored.get("title", ""))
            self.roster: Roster | None = None
            self.assignment: Assignment | None = None
            if "students" in stored:
                self.roster, self.assignment = stored_class(stored)
        self.count, self.questions = len(self._stored), cache(self._questions)
        self.questions(1)

    def _questions(self, variant: int) -> list[KeyedQuestion]:
        with self._reading():
            return list(map(_question, self._in_format_2(variant)))

    def _in_format_2(self, variant: int) -> list[dict[str, Any]]:
        stored = self._stored[variant - 1]
        return list(map(from_format_1, stored)) if self._is_format_1 else stored

    @cached_property
    def ranges(self) -> dict[tuple[int, str], list[tuple[float, float, int]]]:
        """For each question's number and answer, the accepted range in each variant."""
        ranges = defaultdict(list)
        with self._reading():
            for variant in range(1, self.count + 1):
                for number, question in enumerate(self._in_format_2(variant), 1):
                    for own in question["answers"]:
                        low, high = map(float, own["accept"])
                        ranges[number, own["quantity"]].append((low, high, variant))
        return dict(ranges)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            raise InputError(f"{self.path} is not a key.json from `exactreg exercise`.") from None


def _question(stored: dict[str, Any]) -> KeyedQuestion:
    given = {name: to_fraction(text, name) for name, text in stored["given"].items()}
    source, shape = None, ModelShape(line=stored["straight_line"])
    if stored["data"]:
        fitting = {key: stored[key] for key in _FITTING if key in stored}
        fitting["level"] = given["level"]
        source = Source(dict(stored["data"]), stored["model"], stored.get("against", ""), fitting)
        shape = source.shape
    shape = replace(shape, alternative=stored["alternative"], zero_null=are_against_zero(given))
    answers = {own["name"]: own for own in stored["answers"]}
    names = [*(own["quantity"] for own in answers.values()), *given]
    names += (f"residual[{int(row)}]" for row in stored.get("rows", ()))
    shape = shape_for(shape, _definitions(stored["defined"]), names)
    if not (stored["parts"] and all(name in graph_of(shape) for name in names)):
        raise ValueError
    basis = Basis(shape, given, source, stored["shows_data"], stored["worked_from"] == "data")
    return KeyedQuestion(basis, [_part(own, answers) for own in stored["parts"]])


def _definitions(stored: list[dict[str, Any]]) -> Iterator[Definition]:
    degrees: dict[str, int] = {}
    for own in stored:
        slips = tuple(Slip(slip["id"], slip["formula"], slip["feedback"]) for slip in own["slips"])
        formulas = (*own["formulas"], *(slip.formula for slip in slips))
        size = max((degree(checked(parse(text)), degrees) for text in formulas), default=1)
        degrees[own["name"]] = size
        if size > limits.DEGREE * limits.EXERCISE_ROWS:
            raise ValueError
        about = own["symbol"], own["meaning"], own["whole"]
        yield Definition(own["name"], tuple(own["formulas"]), slips, *about)


def _part(stored: dict[str, Any], answers: dict[str, Any]) -> KeyedPart:
    def keyed(answer: dict[str, Any]) -> tuple[str, KeyedAnswer]:
        low, high = (Interval.of(to_fraction(end, answer["name"])) for end in answer["accept"])
        return answer["quantity"], KeyedAnswer(answer["name"], low | high)

    choices = [
        KeyedChoice(str(own["text"]), bool(own["right"]), str(own["feedback"]))
        for own in stored["choices"]
    ]
    return KeyedPart(
        Fraction(stored["points"]).limit_denominator(10**7),
        {} if choices else dict(keyed(answers[name]) for name in stored["answers"]),
        choices,
        str(stored["model_answer"]),
        str(stored.get("ask", "")),
    )


def stored_heading(path: str | os.PathLike[str]) -> dict[str, Any]:
    """A key's `set`, `seed` and number of `variants`, as far as the file is there and has them."""
    with suppress(*_DAMAGE), open(path, "rb") as file:
        stored = json.load(file)
        has_id = re.fullmatch(PATTERN, str(stored.get("set")))
        return {name: stored.get(name) for name in ("set", "seed") if has_id} | {
            "variants": len(stored["variants"])
        }
    return {}


def stored_assignment(path: str) -> Assignment | None:
    with suppress(*_DAMAGE), open(path, "rb") as file:
        return stored_class(json.load(file))[1]
    return None


def stored_seed(path: str) -> int | None:
    seed = stored_heading(path).get("seed")
    return seed if isinstance(seed, int) else None
