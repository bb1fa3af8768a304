"""Which question, and which part of it, each line of a returned sheet belongs to."""

import re
from collections.abc import Sequence
from itertools import pairwise

from exactreg.course.form import OtherAnswers
from exactreg.course.identity import without_identity
from exactreg.course.key_file import KeyedQuestion
from exactreg.errors import InputError, counted
from exactreg.reading.claims import Unread

_QUESTION = re.compile(
    r"(?i)(?:\W|\\[a-z]+\*?){0,6}(?:question|problem|frage|pregunta|q)\s*[=:.#]?\s*([0-9]{1,3})(?![0-9]|[.,][0-9])[\]).:]?"
)
_GOES_ON = re.compile(r"\s*(?:=|[-−(√\d.][^a-zA-Z]*$)")  # the answer to the blank above it
_NUMBER_ALONE = re.compile(r"\s*[-−]?\d*[.,]?\d+\s*")
_BLANK = re.compile(r"[^=]*=[\s?._]*(#.*)?")
_WITH_A_PART = re.compile(
    r"\W{0,3}(\d\d?)[. ]{0,2}(?=\(([a-z])\)|([a-z])(?:[).:](?:\s|$)|\s+[^\W\d]|\s*\|))"
)  # 2(a), 2a.
_NUMBERED = re.compile(
    r"(?i)[#*\s]{0,4}(?:(?:exerci[sc]e|task|aufgabe|ejercicio|opgave) |(?<=#)(?=\d+\s*$)"
    r"|\(?(?=\d\d?[.)](?:\s*$|\s+[^\d\s])))(\d\d?)\b[.):]?"
)


def _starts_without_headings(
    lines: Sequence[str], questions: Sequence[KeyedQuestion]
) -> dict[int, int]:
    """Where each question starts on a form that has lost its headings, going by its blanks."""
    if len(questions) == 1:
        return {}
    blanks = [(i, name) for i, own in enumerate(questions, 1) for name in _labels(own)]
    starts, found = dict[int, int](), 0
    for i, line in enumerate(lines):
        if found < len(blanks) and line.partition("=")[0].strip() == blanks[found][1]:
            found += 1
            if found < len(blanks) and blanks[found][0] != blanks[found - 1][0]:
                starts[i + 1] = blanks[found][0]
    if found == len(blanks):
        return starts
    later = {name for number, name in blanks if number > 1} - {*_labels(questions[0])}
    if 2 * len(later & {line.partition("=")[0].strip() for line in lines}) > len(later):
        raise InputError("It does not say which question is which. Add lines such as # Question 2.")
    return {}


def _headings(lines: Sequence[str], questions: Sequence[KeyedQuestion]) -> dict[int, re.Match[str]]:
    """A bare number is a question's only where it cannot be counting the steps of some working."""
    found, count = {}, len(questions)
    for i, line in enumerate(lines):
        if (named := _QUESTION.match(line)) and not re.match(r"\s*q\s*=|>", line):
            found[i] = named
        elif (own := _WITH_A_PART.match(line)) and 1 <= int(own[1]) <= count and line[0] != ">":
            is_a_part = ord(own[2] or own[3]) - ord("a") < len(questions[int(own[1]) - 1].parts)
            found |= {i: own} if is_a_part else {}
    bare = {i: own for i, line in enumerate(lines) if (own := _NUMBERED.match(line))}
    numbers = [int(own[1]) for own in bare.values()]
    is_named = any(own.re is _QUESTION and int(own[1]) in numbers for own in found.values())
    are_questions = count > 1 and numbers == sorted(set(numbers) & set(range(1, count + 1)))
    return bare | found if are_questions and not is_named else found


def _after(heading: re.Match[str]) -> str:
    """The rest of its line. A row of a table stays one, and a bare letter gets its bracket."""
    line, rest = heading.string, heading.string[heading.end() :]
    if heading.re is not _WITH_A_PART:
        return rest
    return line if line.startswith("|") else re.sub(r"^([a-z])(?=\s)", r"\1)", rest)


def _with_answers_drawn_up(lines: Sequence[str]) -> list[str]:
    """A number alone under an empty blank is that blank's answer."""
    joined = list(lines)
    for i, (line, below) in enumerate(pairwise(lines)):
        if re.fullmatch(r"\s*[^\s=]+\s*=\s*", line) and _NUMBER_ALONE.fullmatch(below):
            joined[i : i + 2] = "", f"{line.strip()} {below.strip()}"
    return joined


def _labels(question: KeyedQuestion) -> list[str]:
    return [own.label for own in question.answers.values()]


def split_sheet(
    lines: Sequence[str], questions: Sequence[KeyedQuestion]
) -> tuple[list[list[str]], list[OtherAnswers], list[Unread]]:
    """Each question's lines of work, with the others blanked so that line numbers hold."""
    lines = _with_answers_drawn_up(lines)
    count, headings = len(questions), _headings(lines, questions)
    starts = {} if headings else _starts_without_headings(lines, questions)
    sections, unread, current = [[""] * len(lines) for _ in range(count)], [], 1
    others = [OtherAnswers(_labels(own), own.parts) for own in questions]
    for i, line in enumerate(lines):
        current, heading = starts.get(i, current), headings.get(i)
        if heading:
            for own in others:
                own.close()
            current, line = int(heading[1]), _after(heading)
        if 1 <= current <= count and others[current - 1].takes(i + 1, line):
            continue
        if heading and heading.re is _QUESTION and not re.search(r"=|\bis\s+\W?\d", line):
            line = ""  # the question's title
        is_blank = _BLANK.fullmatch(line) and not _GOES_ON.match("".join(lines[i + 1 : i + 2]))
        if 1 <= current <= count:
            sections[current - 1][i] = "" if is_blank else without_identity(line)
        elif not is_blank and re.search(r"\d|=", line):
            unread.append(
                Unread(i + 1, line.strip(), f"The sheet has only {counted(count, 'question')}.")
            )
    return sections, others, unread
