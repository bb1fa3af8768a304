"""The givens of a question, read strictly: whatever is not plain is an error, and not a guess."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exactreg.arithmetic.numerals import plain_text
from exactreg.arithmetic.written import Written
from exactreg.errors import InputError, listing, quoted
from exactreg.quantities.declarations.matrices import matrix_of
from exactreg.reading.claims import Claim, Reading
from exactreg.reading.kinds.nameless import about_any_slope
from exactreg.reading.naming.lexicon import Variables
from exactreg.reading.naming.senses import key, own_ideas
from exactreg.reading.naming.vocabulary import Vocabulary, vocabulary_of
from exactreg.reading.printouts import find_printouts
from exactreg.reading.sheet import read_sheet, variables_in
from exactreg.reading.sources import is_file, source_lines
from exactreg.steps.givens import Given

_NEVER_ALONE = ("df", "se", "ss", "ms", "sd", "mean", "var", "lower", "upper")


class GivenLines(NamedTuple):
    """The lines of every source in turn, and where each came from."""

    lines: list[str]
    places: list[str]


def given_lines(source: object, encoding: str = "utf-8") -> GivenLines:
    """From a mapping, a path, lines of text, or a list of these."""
    if isinstance(source, list | tuple):
        each = [given_lines(own, encoding) for own in source]
        return GivenLines(*([item for own in each for item in own[side]] for side in (0, 1)))
    lines = source_lines(source, encoding)
    file = f"{source}, " if is_file(source) else ""
    is_numbered = file or (isinstance(source, str) and len(source.strip().splitlines()) > 1)
    return GivenLines(
        lines, [f"{file}line {i}: " if is_numbered else "" for i in range(1, len(lines) + 1)]
    )


def read_givens(source: GivenLines, variables: Variables | None = None) -> list[Given]:
    lines, places = source
    variables = variables or variables_in(lines)
    reading, vocabulary = read_sheet(lines, variables), vocabulary_of(variables)
    printouts = find_printouts(lines)
    printed = {number for own in printouts for number in own.lines}
    found: list[Given] = []
    for number, line in enumerate(lines, 1):
        claims = [claim for claim in reading.claims if claim.line == number]
        try:
            if number in printed:
                _refuse_part_of_printout(reading, number, claims)
                found += _of_printout(claims, vocabulary)
            elif re.match(r"(?i)\s*(?!```|~~~|#|(name|student) ?:)\S", line) and (
                claims or not printouts
            ):
                found += _of_line(line, number, claims, reading, vocabulary)
        except InputError as error:
            raise InputError(f"{places[number - 1]}{error}") from None
    return found


def _refuse_part_of_printout(reading: Reading, number: int, claims: Sequence[Claim]) -> None:
    for unread in reading.unread:
        if unread.line == number and unread.suggestion.startswith("This printout"):
            raise InputError(unread.suggestion.replace("checked", "read"))


def _of_printout(claims: Sequence[Claim], vocabulary: Vocabulary) -> list[Given]:
    """Of a printout, only the figures that the usual formulas tie together are givens."""
    usable = [
        c
        for c in claims
        if vocabulary.group_of(c.name) in ("sums", "line", "ANOVA") and "[" not in c.name
    ]
    shown = (own for c in usable if "lower" in c.name for own in c.settings.get("level", ())[:1])
    levels = [Written.exactly(own) for own in shown if isinstance(own, Fraction)]
    return [
        *(Given("level", "level", own) for own in levels),
        *(Given(c.name, c.typed, c.written) for c in usable),
    ]


def _of_line(
    line: str, number: int, claims: Sequence[Claim], reading: Reading, vocabulary: Vocabulary
) -> list[Given]:
    text = line.partition("#")[0].strip()
    if unread := next((own for own in reading.unread if own.line == number), None):
        raise InputError(unread.suggestion if "=" in text else _not_a_line(text))
    if not claims:
        raise InputError(_not_a_line(text))
    names = [claim.name for claim in claims]
    if len(set(names)) < len(names) and matrix_of(names[0]) != names[0]:
        raise InputError(f"{claims[0].typed} must be square and symmetric. Check its entries.")
    return [
        Given(_name(claim, reading, vocabulary), claim.typed, _number(claim)) for claim in claims
    ]


def _not_a_line(text: str) -> str:
    return f"{quoted(text)} is not `name = value`. Start a remark with #."


def _number(claim: Claim) -> Written:
    if other := claim.other_reading:
        first, second = (plain_text(own.value) for own in (claim.written, other))  # type: ignore[arg-type]
        raise InputError(
            f"{quoted(claim.written.text)} could be {first} or {second}. Write it as one of those."
        )
    return claim.written


def _name(claim: Claim, reading: Reading, vocabulary: Vocabulary) -> str:
    if not claim.meanings:
        raise InputError(claim.advice)
    word = key(claim.typed).lower()
    if word == "a":
        return _usual_a(reading.claims, vocabulary)
    usual = [own.name for own in claim.meanings if not (own.notation or own.is_rare) or word == "m"]
    if word in _NEVER_ALONE:
        usual = [q.name for q in vocabulary.quantities.values() if word in own_ideas(q)][:5]
    elif word == "ess":
        usual = ["SSR (explained)", "SSE (error)"]
    elif spelled := _spelled_out(word, vocabulary):
        return spelled
    elif usual and not claim.is_doubtful:
        return usual[0]
    elif word in ("t", "p", "b"):
        raise InputError(about_any_slope(claim.typed))
    options = listing(usual or [own.name for own in claim.meanings], last="or")
    raise InputError(f"{quoted(claim.typed)} could mean {options}. Write which.")


def _spelled_out(word: str, vocabulary: Vocabulary) -> str:
    """A given has no context, so a spelling of over two letters means what it is declared to."""
    senses = sorted(vocabulary.word(word) if len(word) > 2 else (), key=lambda own: own.is_rare)
    names = (own.name for own in senses if not own.notation and "row" not in own.ideas)
    return next((name for name in names if name in vocabulary.quantities), "")


def _usual_a(claims: Sequence[Claim], vocabulary: Vocabulary) -> str:
    """Beside `b`, and with no reduced model in sight, `a` is the intercept of y = a + bx."""
    others = [claim for claim in claims if claim.typed != "a"]
    has_b = any(claim.typed == "b" for claim in others)
    return "b0" if has_b and all(vocabulary.group_of(c.name) != "nested" for c in others) else "a"


def quantity_named(typed: str, variables: Variables) -> Given:
    """It is read as a given would be, so that it may be spelled in the same ways."""
    own = read_givens(GivenLines([f"{typed} = 0.5"], [""]), variables)[0]
    return own._replace(written=Written("", None))
