"""The answer form: a work file with the names filled in, and how a returned one is taken apart."""

import re
from collections.abc import Collection, Sequence
from string import ascii_lowercase, ascii_uppercase

from exactreg.course.key_file import KeyedPart
from exactreg.course.problem import Answer, Problem
from exactreg.data.text import tidy
from exactreg.document.paper import Paper
from exactreg.document.plain import printable
from exactreg.quantities.graph import Graph, graph_of

_OTHER_ANSWER = re.compile(r"(?i)\s*(choice|words) *\(?([a-z])\)? *[=:](.*)")
_PART = re.compile(r"(?:[Pp]art )?\(?(?P<letter>[a-z]|(?<=art )[A-Z])(?:\)[.:]?|[.:](?= |$))")
_MY_CHOICE = r"(?i)^(?:(?:the|my) )?(?:answer|choice|I (?:choose|pick))(?: is)?:? *| because .*"
_OUR_REMARK = re.compile(r"# (\([a-z]\) [^=]*|(Name|ID):.*)")


def answer_form(sheet: Paper, problems: Sequence[Problem]) -> str:
    lines = [
        f"variant = {sheet.variant}",
        f"set = {sheet.set_id}",
        "# Keep the lines above. Write each answer after its = sign, and add any working.",
        f"# Name: {printable(sheet.student)}",
        f"# ID: {printable(sheet.student_id)}",
    ]
    for number, problem in enumerate(problems, 1):
        lines += ["", f"# Question {number}"]
        graph = graph_of(problem.basis.shape)
        for letter, part in problem.lettered:
            meanings = "; ".join(_meaning(own, graph) for own in part.blanks)
            lines += [f"# ({letter}) {meanings.replace('=', 'is')}"] * bool(meanings)
            lines += (f"{own.name} = " for own in part.blanks)
            lines += [f"choice ({letter}) = "] * bool(part.choices)
            lines += [f"words ({letter}) = "] * part.asks_for_words
    return "\n".join(lines) + "\n"


def _meaning(answer: Answer, graph: Graph) -> str:
    """With a coefficient called by its term, if the author called it so."""
    meaning, term = graph[answer.quantity].meaning, answer.name.partition("[")[2][:-1]
    return (
        re.sub(r"\b(b|slope )\d+$", lambda _: f"the coefficient of {term}", meaning)
        if term
        else meaning
    )


class OtherAnswers:
    """Takes the choices and the words out of a question's lines, so that none is read as work."""

    def __init__(self, names: Collection[str], parts: Sequence[KeyedPart]) -> None:
        self.names, self.parts = names, dict(zip(ascii_lowercase, parts, strict=False))
        self.found: dict[tuple[str, str], tuple[int, str]] = {}  # by kind and letter: line and text
        self.sentences: list[tuple[int, str]] = []  # the other lines of prose
        self._open: tuple[str, str] | None = None
        self._is_loose = False  # whether it was opened by a bare letter, so that a gap ends it

    def close(self) -> None:
        self._open = None

    def takes(self, number: int, line: str) -> bool:
        """Words go on until the next blank, part or heading. A line that starts with > is words."""
        narrow = re.sub(r"^(?:[-*] )?(\*\*|__)(.{2,12}?)\1", r"\2", tidy(line))  # a label in bold
        labelled = _PART.match(narrow)
        if answer := self._answer_in(narrow):
            (key, text), self._is_loose = answer, not _OTHER_ANSWER.fullmatch(narrow)
            if text or key not in self.found:  # a blank on a second form rubs nothing out
                self.found[key] = number, text
            self._open = key if text or not self.found[key][1] else None
            return True
        is_awaited = self._open and self._open[0] == "words" and not self.found[self._open][1]
        is_a_remark = line.startswith("#") and (not is_awaited or _OUR_REMARK.fullmatch(line))
        is_next = bool(is_a_remark) or line.partition("=")[0].strip() in self.names
        is_next |= bool(labelled and labelled["letter"].lower() in self.parts)
        is_next |= self._is_loose and not narrow
        if self._open and (line.startswith(">") or not is_next):
            start, text = self.found[self._open]
            if self._open[0] == "words" or not text:
                self.found[self._open] = start, f"{text} {line.lstrip('># ')}".strip()
                return True
        self._open = None
        if narrow and narrow[0] != "#" and "=" not in narrow:
            self.sentences.append((number, narrow))
        return bool(_OUR_REMARK.fullmatch(line))

    def _answer_in(self, line: str) -> tuple[tuple[str, str], str] | None:
        """As the form has it, or after the bare letter of a part that takes no number."""
        if found := _OTHER_ANSWER.fullmatch(line):
            kind, text = found[1].lower(), found[3].strip().removeprefix("# ")
            return (kind, found[2].lower()), text if kind == "words" else re.sub(
                _MY_CHOICE, "", text
            )
        line = line.removeprefix("# ")  # the form has no remark of its own on such a part
        if (found := _PART.match(line)) and (part := self.parts.get(found["letter"].lower())):
            letter, text = found["letter"].lower(), line[found.end() :].strip()
            if part.choices and "=" not in text:
                return ("choice", letter), re.sub(_MY_CHOICE, "", text)
            if not (part.answers or part.choices):
                return ("words", letter), text
        return None


def letters_chosen(text: str, count: int) -> str | None:
    """As "A, C", or None if the text is not plainly some of so many letters.

    >>> [letters_chosen(own, 4) for own in ("(b)", "c and a", "B. It matters", "a bad idea", "E")]
    ['B', 'A, C', 'B', None, None]
    """
    bare = re.sub(r"(?i)\band\b|\boption\b|[\s,;&()\[\].*_]", "", text)
    if opening := re.fullmatch(r"[(*]*([A-Za-z])\**(?:[.):]\** +| +\()\w{2,}\b.*", text):
        bare = bare if len(bare) <= count else opening[1]
    elif re.search(r"[a-z]{3}", re.sub(r"\band\b|[Oo]ption", "", text)):
        return None
    chosen = sorted(set(bare.upper()))
    return ", ".join(chosen) if {*chosen} <= {*ascii_uppercase[:count]} else None
