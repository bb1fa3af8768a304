"""The points that each part of a question earns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from string import ascii_lowercase, ascii_uppercase

from exactreg.checking.sheet import MarkedPart, Sheet
from exactreg.course.form import OtherAnswers, letters_chosen
from exactreg.course.key_file import KeyedChoice, KeyedQuestion
from exactreg.reading.claims import Unread


def _bare(text: str) -> str:
    return "".join(text.casefold().replace("−", "-").split()).rstrip(".")


def _may_be_the_choice(
    letter: str, options: Mapping[str, KeyedChoice], sentences: Sequence[tuple[int, str]]
) -> Iterator[Unread]:
    texts = (re.escape(own.text.rstrip(".")) for own in options.values())
    signs = rf"\b[{''.join(options)}]\b(?<!^A)|^A\W*$|(?i:\b(?:part {letter}|{'|'.join(texts)})\b)"
    for line, text in sentences:
        if re.search(signs, text):
            advice = f"If this is your choice, put its letter after: choice ({letter}) ="
            yield Unread(line, text, advice)


def marked_parts(
    number: int, question: KeyedQuestion, sheet: Sheet, others: OtherAnswers, unread: list[Unread]
) -> Iterator[MarkedPart]:
    """What is written as a choice or as words, and answers no such part, is added to `unread`."""
    credited, found = {own.name for own in sheet.marked if own.is_credited}, dict(others.found)
    for letter, part in zip(ascii_lowercase, question.parts, strict=False):
        line, text = found.pop(("choice" if part.choices else "words", letter), (0, ""))
        if part.choices:
            options = dict(zip(ascii_uppercase, part.choices, strict=False))
            right = ", ".join(key for key, own in options.items() if own.is_right)
            copied = [key for key, own in options.items() if _bare(own.text) == _bare(text)]
            chosen = letters_chosen(text, len(options))
            if len(copied) == 1 and (chosen is None or len(_bare(text)) > len(options)):
                chosen = copied[0]
            if chosen is None:
                unread.append(Unread(line, text, "Give only the letter of your choice."))
            if chosen != right:
                unread += _may_be_the_choice(letter, options, others.sentences)
            said = " ".join(
                options[key].feedback for key in (chosen or "").split(", ") if key
            ).strip()
            points = part.points * (chosen == right)
            yield MarkedPart(
                number, letter, "choice", points, part.points, chosen or "", right, said
            )
        elif part.answers:
            points = part.points * Fraction(len(credited & part.answers.keys()), len(part.answers))
            yield MarkedPart(
                number, letter, "numbers", points, part.points, text, part.model_answer
            )
        else:
            waiting = None if part.points else Fraction(0)
            yield MarkedPart(number, letter, "words", waiting, part.points, text, part.model_answer)
    for (kind, letter), (line, text) in found.items():
        unread += [Unread(line, text, f"Part ({letter}) takes no {kind}.")] * bool(text)
