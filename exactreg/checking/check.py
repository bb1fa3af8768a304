"""Checking one sheet, or a whole class's."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.checking.audit import audit
from exactreg.checking.findings import ERRORS, Finding
from exactreg.checking.judge import Judge
from exactreg.checking.question import FromData, FromGivens, Question
from exactreg.errors import InputError, listing
from exactreg.model.hypothesis import linear_test
from exactreg.model.model import Model
from exactreg.model.specify import specify
from exactreg.progress import progress
from exactreg.result import Result
from exactreg.working.entries import Entry, is_file, read_entries
from exactreg.working.facts import kept_terms, model_layout
from exactreg.working.givens import interpret, layout_for
from exactreg.working.graph import graph_of
from exactreg.working.naming import by_term, find_term, numbered, renamed, terms_named
from exactreg.working.solve import solve_givens
from exactreg.working.written import read_written

_SETTING = re.compile(r"level|alternative|null_b\d+|x0(_\d+)?")
_TAKEN = "Taken as part of the question."


@dataclass(frozen=True)
class Sheet:
    file: str
    lines: tuple[Finding, ...] = ()
    terms: tuple[str, ...] = ()  # if the writer names slopes by their terms
    problem: str | None = None  # why it could not be read
    variant: int | None = None  # of an exercise

    def __getitem__(self, name: str) -> Finding:
        return {key: line for line in self.lines for key in (line.name, self.spelled(line))}[name]

    def spelled(self, line: Finding) -> str:
        name = by_term(line.name, self.terms) if "[" in line.entry.typed else line.name
        return line.part + name

    @property
    def marked(self) -> list[Finding]:
        """The lines that can earn credit. On an exercise, the last word on each answer."""
        counted = {
            (line.part, line.name) if self.variant else place: line
            for place, line in enumerate(self.lines)
            if line.is_asked and not line.is_setting and line.verdict != "unchecked"
        }
        return list(counted.values())

    @property
    def credited(self) -> int:
        return sum(line.is_credited for line in self.marked)

    @property
    def errors(self) -> int:
        return sum(line.verdict in ERRORS for line in self.lines)


@dataclass(frozen=True, repr=False, eq=False)
class Checked(Result):
    sheets: tuple[Sheet, ...]
    hint: bool = False
    model: Model | None = None
    notes: tuple[str, ...] = ()

    @property
    def errors(self) -> int:
        return sum(sheet.errors for sheet in self.sheets)

    @property
    def commonest_slips(self) -> list[tuple[str, int]]:
        """Each slip's id, and on how many sheets it was made."""
        made = (
            dict.fromkeys(i for line in sheet.lines for i in line.mistakes) for sheet in self.sheets
        )
        return Counter(slip for sheet in made for slip in sheet).most_common()


class Marker:
    """Holds a question, so that its true values are worked out once for a whole class."""

    def __init__(
        self, model: Model | None = None, given: Sequence[Entry] = (), reduced: Model | None = None
    ) -> None:
        self.model, self.given, self.reduced = model, list(given), reduced
        self.notes: dict[str, None] = {}
        self._questions: dict[object, Question] = {}

    def sheet(self, file: str, entries: Sequence[Entry]) -> Sheet:
        if not entries:
            raise InputError(f"{file} has no lines to check. Write lines such as b1 = -0.364.")
        if self.model:
            terms = [term for j, term in kept_terms(self.model).items() if j]
        else:
            terms = terms_named([*self.given, *entries])
        every = self._with_model_terms(numbered([*self.given, *entries], terms))
        count = len(numbered(self.given, terms))
        given, work = every[:count], every[count:]
        asked = {entry.name for entry in given}
        if {"F_test", "F"} & {entry.name for entry in work} == {"F_test"}:
            work = renamed(work, {"F_crit": "F_test_crit"})
        settings = [e for e in work if _SETTING.fullmatch(e.name) and e.name not in asked]
        lines = [entry for entry in work if entry not in settings and entry.name != "alternative"]
        if self.model or any(not _SETTING.fullmatch(name) for name in asked):
            findings = self._judged(given, settings, lines)
        else:
            findings = audit([*given, *settings], lines)
        findings += (
            Finding(e, "correct", _value(e), remark=_TAKEN, is_setting=True) for e in settings
        )
        findings.sort(key=lambda finding: finding.entry.line or 0)
        return Sheet(file, tuple(findings), tuple(terms))

    def _with_model_terms(self, entries: Sequence[Entry]) -> list[Entry]:
        """Rows of the ANOVA table under the model's own spelling of their terms."""
        terms = [":".join(term) for term in self.model.terms.terms] if self.model else []
        matches = (re.fullmatch(r"(SS|df|MS|F|p_F)\[(.+)\]", entry.name) for entry in entries)
        return [
            replace(entry, name=f"{m[1]}[{find_term(m[2], terms)}]") if m and terms else entry
            for entry, m in zip(entries, matches, strict=True)
        ]

    def _judged(
        self, given: list[Entry], settings: list[Entry], lines: list[Entry]
    ) -> list[Finding]:
        """A setting holds for the lines after it, and its first value for those before it too."""
        findings, judge = [], None
        first = {entry.name: entry for entry in reversed(settings)}
        before = first
        for entry in lines:
            now = first | {e.name: e for e in settings if (e.line or 0) < (entry.line or 0)}
            if judge is None or now != before:
                judge = Judge(self._question([*given, *now.values()], lines), lines, judge)
            before = now
            findings.append(judge.judge(entry))
        return findings

    def _question(self, given: list[Entry], lines: list[Entry]) -> Question:
        names = tuple((entry.name, _is_negative(entry)) for entry in lines)
        key = (
            tuple((entry.name, entry.written.text) for entry in given),
            None if self.model else names,
        )
        if self.model is None:
            if key not in self._questions:
                self._questions[key] = self._from_givens(given, lines)
            return self._questions[key]
        layout = model_layout(self.model, layout_for([*given, *lines], 0, False))
        graph = graph_of(layout)
        for entry in (*given, *lines):
            if entry.name not in graph and entry.name != "alternative":
                place = f"line {entry.line}: " if entry.line else ""
                hint = " Give a value for each term, as in x0[age] = 40." * (entry.name == "x0")
                raise InputError(
                    f"{place}{entry.typed} is not a quantity of {self.model.formula}.{hint}"
                )
        if (key, layout) not in self._questions:
            usable = (
                e for e in given if _SETTING.fullmatch(e.name) or graph.group[e.name] == "nested"
            )
            values = {e.name: e.written.value for e in usable if e.written.value is not None}
            self._questions[key, layout] = FromData(self.model, layout, values, self.reduced)
        return self._questions[key, layout]

    def _from_givens(self, given: list[Entry], lines: list[Entry]) -> Question:
        solved = solve_givens(interpret(given, lines))
        if solved.conflicts:
            raise InputError(
                f"The givens conflict: {listing(solved.conflicts[0])} cannot hold together. "
                "`exactreg solve` shows why."
            )
        signed = (
            e for e in lines if e.name in solved.either and e.name in ("r", "b1", "Sxy", "t_b1")
        )
        if first := next(signed, None):
            side = replace(first, written=read_written("<0" if _is_negative(first) else ">0"))
            solved = solve_givens(interpret([*given, side], lines))
            self.notes["The givens leave the slope's sign open, so it is taken from the work."] = (
                None
            )
        self.notes |= dict.fromkeys(solved.givens.notes)
        return FromGivens(solved)


def _is_negative(entry: Entry) -> bool:
    return entry.written.interval.high <= 0


def _value(setting: Entry) -> Value:
    value = setting.written.value
    return Undefined("it is not a number") if value is None else value


def check_work(
    *work: object,
    data: object = None,
    model: str | None = None,
    given: object = (),
    against: str | None = None,
    hint: bool = False,
    **options: Any,
) -> Checked:
    encoding = options.get("encoding") or "utf-8"
    marker = marker_for(data, model, read_entries(given, encoding), against, options)
    sheets = mark_each(work, lambda name, own: marker.sheet(name, read_entries(own, encoding)))
    return Checked(sheets, hint, marker.model, tuple(marker.notes))


def marker_for(
    data: object,
    formula: str | None,
    given: Sequence[Entry],
    against: str | None,
    options: dict[str, Any],
) -> Marker:
    if options.get("robust") or options.get("cluster"):
        raise InputError("Robust errors are not worked by hand, so `check` does not take them.")
    if data is None:
        if formula or against:
            raise InputError("--model and --against need --data.")
        level = {"level": options["level"]} if options.get("level") else {}
        return Marker(None, [*given, *read_entries(level)])
    if against is None:
        return Marker(specify(formula, data, **options), given)
    nested = linear_test(formula, data, against=against, **options)
    return Marker(nested.fit.model, given, nested.reduced.model if nested.reduced else None)


def mark_each(work: Sequence[object], mark: Callable[[str, object], Sheet]) -> tuple[Sheet, ...]:
    """Of several sheets, one that cannot be read is reported and the rest go on."""
    sources = [
        own for piece in work for own in (piece if isinstance(piece, list | tuple) else [piece])
    ]
    if not sources:
        raise InputError("Name a work file to check, or - for standard input.")
    sheets = []
    for number, source in enumerate(progress(sources, "Marking", len(sources)), 1):
        named = isinstance(source, str | os.PathLike) and is_file(source)
        name = str(source) if named else f"sheet {number}"
        try:
            sheets.append(mark(name, source))
        except InputError as error:
            problem = str(error) if name in str(error) or not named else f"{name}: {error}"
            if len(sources) == 1:
                raise InputError(problem) from None
            sheets.append(Sheet(name, problem=problem))
    return tuple(sheets)
