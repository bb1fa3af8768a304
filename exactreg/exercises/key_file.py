"""`key.json`: every variant's answers and what they follow from, for marking a class later."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

from exactreg.arithmetic.interval import Interval
from exactreg.arithmetic.numerals import fraction_text, to_fraction
from exactreg.checking.check import Checked, Sheet, mark_each
from exactreg.checking.findings import Finding
from exactreg.checking.judge import Judge
from exactreg.data.sources import text_lines
from exactreg.errors import InputError, counted
from exactreg.exercises.credit import with_credit
from exactreg.exercises.problem import Basis, Problem
from exactreg.working.entries import Entry, parse_lines, source_lines
from exactreg.working.graph import graph_of
from exactreg.working.naming import numbered, renamed
from exactreg.working.quantity import Layout
from exactreg.working.written import Written

KEY_FORMAT = 1
_VARIANT = re.compile(r"\s*#?\s*variant\s*[=:]?\s*([0-9]{1,6})\s*", re.IGNORECASE)
_QUESTION = re.compile(
    r"\s*#*\s*\[?(?:question|q)\s*[=:]?\s*([0-9]{1,3})\b[\].:]?[^=]*", re.IGNORECASE
)


def basis_data(problem: Problem) -> dict[str, Any]:
    basis = problem.basis
    given = {name: fraction_text(value) for name, value in basis.given.items()}
    return {
        "layout": asdict(basis.layout),
        "given": given,
        "data": basis.data,
        "model": basis.model,
    }


def _basis(stored: dict[str, Any]) -> Basis:
    layout: Any = {k: tuple(v) if isinstance(v, list) else v for k, v in stored["layout"].items()}
    given = {name: to_fraction(text, name) for name, text in stored["given"].items()}
    return Basis(Layout(**layout), given, stored["data"], stored["model"])


def _accepted(answer: dict[str, Any]) -> tuple[str, Interval]:
    low, high = (Interval.of(to_fraction(end, answer["name"])) for end in answer["accept"])
    return answer["name"], low | high


class Key:
    def __init__(self, path: str) -> None:
        with text_lines(path) as (name, lines):
            text = "".join(lines)
        try:
            stored = json.loads(text)
            if stored["format"] > KEY_FORMAT:
                raise InputError(f"{name} is in a newer format. Upgrade exactreg to read it.")
            self.variants = [
                [(_basis(q["basis"]), dict(map(_accepted, q["answers"]))) for q in own["questions"]]
                for own in stored["variants"]
            ]
            for layout in {basis.layout for own in self.variants for basis, _ in own}:
                graph_of(layout)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(f"{name} is not a key.json from `exactreg exercise`.") from None

    def sheet(self, file: str, lines: Sequence[str], variant: int | None) -> Sheet:
        stated = [int(match[1]) for line in lines if (match := _VARIANT.fullmatch(line))]
        in_name = re.findall(r"(?i)variant[-_ ]?([0-9]{1,6})", os.path.basename(file))
        only = [1] if len(self.variants) == 1 else []
        number = next(iter([*stated, *filter(None, [variant]), *map(int, in_name), *only]), None)
        if number is None or not 1 <= number <= len(self.variants):
            raise InputError(
                f"{file} must say which of the {counted(len(self.variants), 'variant')} it "
                "answers, "
                "with a line such as variant = 7."
            )
        questions = self.variants[number - 1]
        findings: list[Finding] = []
        for index, section in enumerate(_sections(file, lines, len(questions))):
            basis, asked = questions[index]
            part = f"{index + 1}: " if len(questions) > 1 else ""
            findings += (replace(own, part=part) for own in _marked(file, section, basis, asked))
        return Sheet(file, tuple(findings), variant=number)


def _sections(file: str, lines: Sequence[str], count: int) -> list[list[str]]:
    """Each question's lines, with the others blanked so that line numbers hold."""
    sections, current = [[""] * len(lines) for _ in range(count)], 1
    for i, line in enumerate(lines):
        if heading := _QUESTION.fullmatch(line):
            current = int(heading[1])
            if not 1 <= current <= count:
                raise InputError(
                    f"{file}, line {i + 1}: the sheet has {counted(count, 'question')}."
                )
        elif not _VARIANT.fullmatch(line) and not re.fullmatch(r"[^=]*=[\s?]*(#.*)?", line):
            sections[current - 1][i] = line
    return sections


def _meant(asked: Collection[str]) -> dict[str, str]:
    """A plain F, p or t belongs to the test or interval that the question is about."""
    for test in ("test", "lack"):
        if (f := f"F_{test}") in asked:
            return {"F": f, "F_crit": f"{f}_crit", "p_F": f"p_{test}", "p_b1": f"p_{test}"}
    if any(name in asked for name in ("df_model", "MSR", "F")):
        return {"p_b1": "p_F"}
    return {"t_b1": "t_crit"} if "se_mean" in asked else {}


def _marked(
    file: str, lines: Sequence[str], basis: Basis, asked: Mapping[str, Interval]
) -> Iterator[Finding]:
    own_names = [n for n, group in graph_of(basis.layout).group.items() if group == "topic"]
    entries = numbered(parse_lines(lines, file, own_names), [])
    entries = renamed(entries, _meant(asked))
    if basis.data is not None:  # the working may show rows that the question did not ask about
        rows = {int(m[1]) for e in entries if (m := re.fullmatch(r"\w+\[(\d+)\]", e.name))}
        basis = replace(
            basis, layout=replace(basis.layout, rows=tuple(sorted(rows | {*basis.layout.rows})))
        )
    question = basis.question
    for entry in entries:
        if entry.name not in question.graph:
            raise InputError(
                f"{file}, line {entry.line}: {entry.typed} is not part of this question."
            )
    judge = Judge(question, entries)
    yield from with_credit(map(judge.judge, entries), asked)
    for name in asked:
        if name not in [entry.name for entry in entries]:
            yield Finding(
                Entry(name, name, Written("", None)), "missing", question.truth(name) or Fraction(0)
            )


def check_with_key(
    work: Sequence[object],
    path: str,
    variant: int | None = None,
    hint: bool = False,
    encoding: str = "utf-8",
) -> Checked:
    key = Key(path)

    def mark(name: str, source: object) -> Sheet:
        return key.sheet(name, source_lines(source, encoding), variant)

    return Checked(mark_each(work, mark), hint)
