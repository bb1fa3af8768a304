"""Finding the tables among the lines, and lining their cells up under their headings."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exactreg.reading.text.markup import Line

NUMBER = r"[-+<]? ?\.?\d[\d.,]*(?:[eE][-+]?\d+)?%?"
_IS_NUMBER = re.compile(rf"{NUMBER}\**").fullmatch
_RULE = re.compile(r"(?i)\s*(?:totals?|sums?)?[-=_+:|\s─━┼]*").fullmatch
_ENDS_IN_NUMBERS = re.compile(r"\t.*\d|\d[%*]* +[-<.]*\d[\d.,eE%* <-]*$").search


class Cell(NamedTuple):
    text: str
    middle: float  # its place across the line


class Table(NamedTuple):
    """Every row has a cell for each heading, which may be empty."""

    headings: list[str]
    rows: list[tuple[Line, list[str]]]
    heading_line: int
    start: int  # its place among the lines
    end: int


def is_number(text: str) -> bool:
    return bool(_IS_NUMBER(text))


def tables_in(lines: Sequence[Line]) -> Iterator[Table]:
    """Each run of rows that has a line of headings above it."""
    place, free = 0, 0
    while place < len(lines):
        if not _is_row(lines[place]):
            place += 1
            continue
        above = [i for i in range(max(place - 4, free), place) if not _RULE(lines[i].text)]
        end = place
        while end < len(lines) and (_is_row(lines[end]) or _is_gap(lines, end)):
            end += 1
        rows = [line for line in lines[place:end] if not _RULE(line.text)]
        has_own_heading = (
            "\t" in rows[0].text
            and not any(is_number(c.text) for c in cells_of(rows[0].text))
            and not re.search(r"=\s*-?[\d.]+\s*(\t|$)", rows[0].text)
        )
        if has_own_heading:
            above, rows = [place], rows[1:]
        if above and rows and (table := _table(lines[above[-1]], rows, above[-1], end)):
            yield table
        place = free = end


def _is_row(line: Line) -> bool:
    text = line.text
    if line.is_comment or re.search(r"=\s*\t", text) or not _ENDS_IN_NUMBERS(text):
        return False
    has_columns = "\t" in text.strip() or len(re.findall(r"\S {2,}", text)) > 1
    return has_columns or not re.search("[=≈]", text)


def _is_gap(lines: Sequence[Line], place: int) -> bool:
    """A rule between rows. A blank line ends a table, unless it is one of LaTeX's own."""
    following = [line for line in lines[place : place + 3] if not _RULE(line.text)][:1]
    is_blank = (
        not lines[place].text.strip()
        and bool(following)
        and following[0].number > lines[place].number + 1
    )
    return bool(_RULE(lines[place].text)) and any(map(_is_row, following)) and not is_blank


def cells_of(text: str, by_word: bool = False) -> list[Cell]:
    if "\t" in text:
        return [Cell(own.strip(), place) for place, own in enumerate(text.rstrip().split("\t"))]
    pattern = r"(?:\([^()]*\)|\S)+(?: - \S+)?" if by_word else r"\S+(?: \S+)*"
    return [Cell(match[0], sum(match.span()) / 2) for match in re.finditer(pattern, text)]


def _row_cells(text: str) -> list[Cell]:
    """Numbers may be only one space apart."""
    cells: list[Cell] = []
    for cell in cells_of(text):
        words = list(re.finditer(rf"(?<!\S){NUMBER}\**(?!\S)|\S+", cell.text))
        first = next(
            (i for i in range(len(words)) if all(is_number(w[0]) for w in words[i:])), len(words)
        )
        if "\t" in text or "=" in cell.text or len(words) - first < 1 + bool(first):
            cells.append(cell)
            continue
        offset = cell.middle - len(cell.text) / 2
        if first:
            cells.append(Cell(cell.text[: words[first].start()].strip(), offset))
        cells += (Cell(word[0], offset + sum(word.span()) / 2) for word in words[first:])
    return cells


def _table(heading: Line, lines: Sequence[Line], start: int, end: int) -> Table | None:
    rows = [_row_cells(line.text) for line in lines]
    width, headings = max(map(len, rows)), cells_of(heading.text)
    if len(headings) < width - 1 or (len(headings) < width and is_number(rows[0][0].text)):
        headings = cells_of(heading.text, by_word=True)
    if len(headings) == width - 1 and "\t" not in heading.text:
        headings.insert(0, Cell("", -10))
    is_spaced = "\t" not in heading.text
    if (
        len(headings) < max(width, 2)
        or (is_spaced and width == 2 and all("\t" in line.text for line in lines))
        or any(is_number(own.text) for own in headings)
        or (is_spaced and len(headings) > width + 3)
        or re.fullmatch(r"[^\t]*=\s*-?[\d.]+", heading.text.strip())  # a result is no heading
    ):
        return None
    lined_up = [_under(headings, row, is_spaced) for row in rows]
    return Table(
        [own.text for own in headings],
        list(zip(lines, lined_up, strict=True)),
        heading.number,
        start,
        end,
    )


def _gap(one: Cell, other: Cell) -> float:
    """The space between them across the line, which is negative where they overlap."""
    return abs(one.middle - other.middle) - (len(one.text) + len(other.text)) / 2


def _under(headings: Sequence[Cell], row: Sequence[Cell], is_spaced: bool) -> list[str]:
    """A short row's cells go under the nearest headings, or else from the left."""
    places = list(range(len(row)))
    if is_spaced and len(row) < len(headings):
        nearest = [min(range(len(headings)), key=lambda i: _gap(headings[i], own)) for own in row]
        pairs = zip(nearest, row, strict=True)
        is_aligned = all(_gap(headings[i], own) < 2 for i, own in pairs if is_number(own.text))
        if is_aligned and len(set(nearest)) == len(nearest):
            places = nearest
    texts = dict(zip(places, (cell.text for cell in row), strict=True))
    return [texts.get(place, "") for place in range(len(headings))]
