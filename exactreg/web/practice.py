"""A question to practise on, and the marking of its answers part by part."""

import json
from functools import lru_cache, partial
from typing import Any

from exactreg.arithmetic.rounding import Rounding
from exactreg.checking.findings import Verdict
from exactreg.course.exercise import exercise
from exactreg.course.generate import ExerciseSet
from exactreg.course.key_file import KEY_FORMAT, Key, question_data
from exactreg.course.marking import mark_attempt
from exactreg.course.papers import Papers
from exactreg.document.inline import Math
from exactreg.document.paper import Task
from exactreg.files import only_these
from exactreg.render.html import inline_html
from exactreg.render.json import number
from exactreg.web.markup import download, html_of
from exactreg.web.work import verdict_on


def new_question(kind: str, difficulty: str, seed: int) -> dict[str, Any]:
    exercises = exercise(kind, seed=seed, difficulty=difficulty)  # type: ignore[arg-type]
    assert isinstance(exercises, ExerciseSet)
    return question_of(Papers(exercises), 1)


def question_of(papers: Papers, variant: int) -> dict[str, Any]:
    """For a set with one question. Its key has no seed, and no other variant."""
    sheet, (problem,) = papers.sheet(variant), papers.exercises.variants[variant - 1]
    (asked,), solved = sheet.problems, papers.key(sheet, has_scheme=False)
    stored = {"format": KEY_FORMAT, "variants": [{"questions": [question_data(problem)]}]}
    pairs = zip(asked.tasks, solved.problems[0].tasks, problem.parts, strict=True)
    return {
        "stem": html_of([*asked.stem, *sheet.instructions]),
        "file": asked.file and download(*asked.file),
        "parts": [
            _part(task, answered)
            | {"out_of": float(part.points) * bool(part.answers or part.choices)}
            for task, answered, part in pairs
            if part.ask
        ],
        "footnotes": html_of(solved.appendix),
        "tables": html_of(sheet.appendix),
        "key": json.dumps(stored, default=partial(number, Rounding(17))),
    }


def _part(task: Task, answered: Task) -> dict[str, Any]:
    sentence, rest = task.opening
    boxes = [
        {
            "name": name,
            "symbol": inline_html(Math(symbol)),
            "unit": unit,
            "right": inline_html(right),
        }
        for name, symbol, unit, right in answered.boxes
    ]
    return {
        "letter": task.letter,
        "ask": inline_html(sentence),
        "more": html_of(rest),
        "boxes": boxes,
        "choices": [[a, inline_html(text), is_right] for a, text, is_right in answered.lettered],
        "takes_several": task.takes_several,
        "takes_words": bool(task.lines),
        "solution": html_of(answered.solution),
    }


@lru_cache(maxsize=8)
def _key(text: str) -> Key:
    with only_these({"key.json": text.encode()}):
        return Key("key.json")


def mark_answers(key: str, answers: dict[str, str]) -> dict[str, Any]:
    """`answers` are by their names on the answer form. They are marked just as a form would be."""
    given = {name: " ".join(text.split()) for name, text in answers.items() if text.strip()}
    lines = [f"{name} = {text}" for name, text in given.items()]
    sheet, names = mark_attempt("", lines, _key(key), [1], {}, ()), ["", *given]
    boxes = {
        names[own.line]: {"verdict": "unread", "hint": "Type one number, such as -0.36 or -4/11."}
        for own in sheet.unread
    }
    for own in (own for own in sheet.marked if own.verdict is not Verdict.MISSING):
        boxes[own.label or own.name] = verdict_on(own, sheet) | {"step": ""}
    parts = {
        own.letter: {"points": float(own.points or 0), "feedback": own.feedback}
        | {"is_right": own.written == own.expected}
        for own in sheet.parts
    }
    return {"boxes": boxes, "parts": parts}
