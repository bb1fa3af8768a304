"""Signs that a sheet has lost a point which it may deserve. They send it to a person."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactreg.arithmetic.interval import Interval
from exactreg.checking.findings import Finding, Verdict
from exactreg.checking.sheet import Flag, Sheet
from exactreg.course.credit import is_within
from exactreg.course.identity import without_identity
from exactreg.course.key_file import KeyedAnswer, KeyedQuestion
from exactreg.errors import quoted

OVERLOOKED = "overlooked"
TABLE_ROW = 4  # numbers on a line, beyond which it is likely to be data
_NUMBER = re.compile(r"(?<![\w.,])-?\d{1,15}(?:[.,]\d{1,15})?(?![\w(]|[.,]\d)")
_LABEL = re.compile(
    r"(?i)^(>|# \([a-z]\) |\W*(name|id|student|date)\b[\w ]*:).*"
    r"|^\W*((question|problem|task|exercise|page)\W*\d+|\d+[.)]\s|\d+[.)]$)"
)
_ELSEWHERE = re.compile(
    r"(?i)https?://|!\[|<img|\b(on paper|attached|photo|scan(ned)?|e-?mailed)\b"
)
_SECOND_THOUGHT = re.compile(r"(?i)\bcorrection\b(?! (factor|term|for))|\boops\b|^\W*actually\b")


def overlooked(
    lines: Sequence[str], questions: Sequence[KeyedQuestion], sheets: Sequence[Sheet], whole: Sheet
) -> Iterator[Flag]:
    """`sheets` has each question's part of the whole."""
    if not has_lost_points(whole):
        return
    said: list[str] = []
    for question, sheet in zip(questions, sheets, strict=True):
        for answer in sheet.marked:
            if not answer.is_credited and (keyed := question.answers.get(answer.name)):
                places = [*_rivals(answer, keyed, whole), *_unjudged(answer, keyed, whole, lines)]
                places += (
                    (own.line or 0, own.written.text)
                    for own in sheet.marked
                    if meant_for(own, question) == answer.name
                )
                said += (
                    f"Line {i} has {n}, which would be right for {keyed.label}." for i, n in places
                )
    has_gaps = any(own.verdict is Verdict.MISSING for own in whole.marked)
    if has_gaps and not said:
        said += (
            f"Line {own}, {quoted(lines[own - 1].strip())}, may hold a missing answer."
            for own in _unaccounted(whole, lines)
        )
    letters = [own.letter for own in whole.parts if own.kind == "choice" and not own.written]
    for place, text in enumerate(lines, 1):
        if any(re.search(rf"(?<!# )\b{own}\b\)?.{{0,20}}\b[A-H]\W*$", text) for own in letters):
            said.append(f"Line {place} may hold a missing choice.")
        if has_gaps and _ELSEWHERE.search(text):
            said.append(f"Line {place} may say that some of the work is elsewhere.")
        if _SECOND_THOUGHT.search(text):
            said.append(f"Line {place} may correct an answer.")
    yield from (Flag(OVERLOOKED, own) for own in dict.fromkeys(said))


def meant_for(answer: Finding, question: KeyedQuestion) -> str | None:
    """The other answer of the same part for which this wrong value would be right."""
    parts = (own for own in question.parts if answer.name in own.answers and not answer.is_credited)
    others = (item for part in parts for item in part.answers.items() if item[0] != answer.name)
    return next((name for name, own in others if is_within(answer, own.accepted)), None)


def has_lost_points(sheet: Sheet) -> bool:
    return any(own.points is not None and own.points < own.out_of for own in sheet.parts)


def _unaccounted(whole: Sheet, lines: Sequence[str]) -> Iterator[int]:
    """Lines with a number, apart from titles, data, and the start of an answer in words."""
    known = {own.line for own in whole.lines if own.line} | {own.line for own in whole.unread}
    words = [own.written[:12] for own in whole.parts if own.written and own.kind != "choice"]
    for place, text in enumerate(lines, 1):
        is_a_title = "=" not in text and place < min(known, default=0)
        if not (place in known or is_a_title or any(own in text for own in words)):
            numbers = _NUMBER.findall(_LABEL.sub("", without_identity(text)))
            if 1 <= len(numbers) <= TABLE_ROW + 2 * ("=" in text):
                yield place


def _rivals(answer: Finding, keyed: KeyedAnswer, whole: Sheet) -> Iterator[tuple[int, str]]:
    """The right value under the same name. A form's blank rightly counts over earlier working."""
    is_in_a_blank = answer.claim.starts_line and answer.claim.typed == keyed.label
    for own in whole.lines:
        if own.name == answer.name and own.line and not own.is_answer:
            is_later = own.line > (answer.line or 0)
            if (is_later or not is_in_a_blank) and is_within(own, keyed.accepted):
                yield own.line, own.written.text


def _unjudged(
    answer: Finding, keyed: KeyedAnswer, whole: Sheet, lines: Sequence[str]
) -> Iterator[tuple[int, str]]:
    """The right value on a line where nothing was judged, if it is too long to be there by luck."""
    named = (own for own in whole.lines if own.name != "arithmetic")
    judged = {own.line for own in named if own.verdict is not Verdict.UNCHECKED}
    fewest = 2 if answer.verdict is Verdict.MISSING else 3
    for place, text in enumerate(lines, 1):
        if place in judged or text.startswith(("# Name:", "# ID:")):
            continue
        numbers = _NUMBER.findall(without_identity(text).replace("−", "-"))
        for number in numbers if len(numbers) <= TABLE_ROW else ():
            is_telling = len(re.sub(r"\D", "", number).lstrip("0")) >= fewest
            if is_telling and Interval.of(Fraction(number.replace(",", "."))).meets(keyed.accepted):
                yield place, number
