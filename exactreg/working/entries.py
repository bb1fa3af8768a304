"""Reading `name = value` lines: a work file, or the givens of a question."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from exactreg import limits
from exactreg.data.sources import text_lines
from exactreg.data.text import tidy
from exactreg.errors import InputError, quoted, require_choice
from exactreg.model.estimate import ALTERNATIVES
from exactreg.working.printouts import printout_lines
from exactreg.working.spellings import canonical
from exactreg.working.written import Written, from_python, read_written

MATRICES = ("XtX", "XtX_inv", "Xty")
_SHARES = re.compile(r"r|R2.*|adj_R2|a|alpha|level|p|pvalue|p_.*|leverage.*")
_RELATION = re.compile(r"\s*(?:(?<![<>])[=≈≃≅]+|~=|:)\s*|\s*(?=[<>≤≥])")
_NEXT_NAME = re.compile(
    r"(?<=[=≈<>])(?P<value> ?[-−]?[\d.,/]*\d%?(?= \w+ ?[=≈])|[^=≈<>]+?(?=[,;]| and ))"
    r"[,;]? ?(?:and )?(?P<name>[^\W\d][^=≈<>,;]*?) ?(?=[=≈<>])"
)


@dataclass(frozen=True)
class Entry:
    name: str  # ours
    typed: str  # the writer's
    written: Written
    line: int | None = None
    shown: tuple[str, ...] = ()  # the arithmetic between the name and the value
    matrix: tuple[tuple[Written, ...], ...] = ()


def read_entries(source: object, encoding: str = "utf-8") -> list[Entry]:
    """From a mapping, a path, the text of a work file, or a list of these."""
    if isinstance(source, Mapping):
        return [_from_pair(str(name), value) for name, value in source.items()]
    if isinstance(source, list | tuple):
        return [entry for part in source for entry in read_entries(part, encoding)]
    if not isinstance(source, str | os.PathLike):
        raise InputError("Give quantities as a mapping, a path, or lines such as 'n = 10'.")
    return parse_lines(source_lines(source, encoding), str(source) if is_file(source) else "")


def source_lines(source: object, encoding: str = "utf-8") -> list[str]:
    """The lines of a file, or of text that is the work itself."""
    if not isinstance(source, str | os.PathLike):
        raise InputError("Give the work as a path, or as lines such as 'n = 10'.")
    if not is_file(source):
        return os.fspath(source).splitlines()
    with text_lines(os.fspath(source), encoding) as (_, lines):
        return [line.rstrip("\n") for line in islice(lines, limits.WORK_LINES + 1)]


def is_file(source: str | os.PathLike[str]) -> bool:
    """Whether this names a file, rather than being the lines themselves."""
    return (
        not isinstance(source, str) or os.path.isfile(source) or not re.search("[=≈<>\n]", source)
    )


def parse_lines(
    lines: Sequence[str], source: str = "", own_names: Collection[str] = ()
) -> list[Entry]:
    """`own_names` are taken as they are: those of one exercise's topic."""
    if len(lines) > limits.WORK_LINES or any(len(line) > limits.FORMULA_LENGTH for line in lines):
        raise InputError(
            f"{source or 'The work'} has over {limits.WORK_LINES} lines, or a line of over "
            f"{limits.FORMULA_LENGTH} characters. It should be lines such as b1 = -0.364."
        )
    printed = printout_lines(lines)
    numbered = printed or [(i, tidy(line.partition("#")[0])) for i, line in enumerate(lines, 1)]
    # One unmistakable decimal comma, as in 0,36, settles how 1,234 is read.
    commas = any(
        re.search(r"= *[-−]?(0,\d+|\d+,(\d{1,2}|\d{4,}))( [^\d]*)?$", t) for _, t in numbered
    )
    points = any(re.search(r"\d\.\d", text) for _, text in numbered)
    mark = None if commas == points else "comma" if commas else "point"
    entries: list[Entry] = []
    for number, text in numbered:
        if text and not re.match(r"(?i)```|~~~|(name|student) ?:", text):
            try:
                each = (
                    e
                    for own in _statements(text, own_names)
                    for e in _from_line(own, mark, own_names)
                )
                entries += (replace(e, line=number) for e in each)
            except InputError as error:
                place = f"{source}, line {number}" if source else f"line {number}"
                raise InputError(
                    f"{place}: {error}" if source or len(lines) > 1 else str(error)
                ) from None
    return entries


def _statements(text: str, own_names: Collection[str]) -> Iterator[str]:
    """`b1 = 1.47, b0 = 0.97` is two answers, and not one that ends as 0.97."""
    start = 0
    for match in _NEXT_NAME.finditer(text):
        with suppress(InputError):
            if match["name"] in own_names or canonical(match["name"]):
                yield text[start : match.end("value")]
                start = match.start("name")
    yield text[start:]


def _from_line(text: str, mark: str | None, own_names: Collection[str]) -> Iterator[Entry]:
    text = re.sub(r"^(?:[-*•]|\(?[a-z0-9]{1,2}[.)]) ", "", text)  # a bullet or a question number
    if between := re.fullmatch(r"([\d.,]+) ?[<≤] ?(.+?) ?[<≤] ?([\d.,]+)", text):
        above, below = read_written(f">{between[1]}", mark), read_written(f"<{between[3]}", mark)
        yield _entry(between[2], Written(text, None, bound=above.bound & below.bound))
        return
    hidden = re.sub(r"\[[^\[\]]*\]|Pr > F", lambda match: "_" * len(match[0]), text)
    cuts = [0, *(end for match in _RELATION.finditer(hidden) for end in match.span()), len(text)]
    typed, *rest = filter(
        None, (text[a:b].strip() for a, b in zip(cuts[::2], cuts[1::2], strict=True))
    )
    if not rest:
        raise InputError(f"{quoted(text)} is not `name = value`. Start a remark with #.")
    own = [name for name in own_names if name.casefold() == typed.casefold()]
    if own:
        yield Entry(own[0], typed, read_written(rest[-1], mark), shown=tuple(rest[:-1]))
    elif canonical(typed) in (*MATRICES, "alternative"):
        yield _from_pair(typed, rest[-1])
    else:
        if canonical(typed) == "t_crit":
            rest[-1] = re.sub(r"^(±|\+/?-) ?", "", rest[-1])
        try:
            written = read_written(rest[-1], mark)
        except InputError:
            if mark is None:
                raise
            written = read_written(rest[-1])  # this number alone is written the other way
        yield replace(_entry(typed, written), shown=tuple(rest[:-1]))


def _from_pair(typed: str, value: object) -> Entry:
    name = canonical(typed)
    if name == "alternative":
        require_choice("alternative", value, ALTERNATIVES)
        return Entry(name, typed, Written(str(value), None))
    if name in MATRICES:
        return Entry(name, typed, Written(str(value), None), matrix=_matrix(typed, value))
    return _entry(typed, from_python(value))


def _entry(typed: str, written: Written) -> Entry:
    name = canonical(typed)
    if _SHARES.fullmatch(name):
        written = written.as_share()
    if name == "alpha" and isinstance(written.value, Fraction):
        name, written = "level", from_python(1 - written.value)
    if name == "level" and not (isinstance(written.value, Fraction) and 0 < written.value < 1):
        raise InputError(f"{typed} must be between 0 and 1, as in level = 0.95 or level = 95%.")
    return Entry(name, typed, written)


def _matrix(typed: str, value: object) -> tuple[tuple[Written, ...], ...]:
    """`[[1, 2], [3, 4]]` or `[1 2; 3 4]`, or nested lists."""
    rows: list[list[object]]
    if isinstance(value, Iterable) and not isinstance(value, str):
        rows = [
            list(r) if isinstance(r, Iterable) and not isinstance(r, str) else [r] for r in value
        ]
    else:
        lines = re.split(r";|\]\s*,?\s*\[", str(value))
        rows = [[*re.findall(r"[^\s,\[\]]+", line)] for line in lines]
    if not rows or not rows[0] or len(set(map(len, rows))) > 1:
        raise InputError(f"{typed} must have rows of equal length, as in [[3, 6], [6, 14]].")
    if max(len(rows), len(rows[0])) > limits.GIVEN_COEFFICIENTS:
        raise InputError(f"{typed} can have at most {limits.GIVEN_COEFFICIENTS} rows.")
    matrix = tuple(tuple(map(from_python, row)) for row in rows)
    if not all(isinstance(cell.value, Fraction) for row in matrix for cell in row):
        raise InputError(f"The entries of {typed} must be decimals or fractions.")
    return matrix
