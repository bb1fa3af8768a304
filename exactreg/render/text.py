"""Text for a terminal."""

import textwrap
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat

from exactreg.data.text import display_width
from exactreg.document.blocks import (
    Bullets,
    Equation,
    Figure,
    Heading,
    Page,
    Paragraph,
    Printed,
    TextTable,
    Verbatim,
)
from exactreg.document.inline import Inline, MatrixCells
from exactreg.document.numerals import Numerals, Rows, texts_of
from exactreg.document.plain import broken, plain, printable, to_ascii

WIDTH = 92
INDENT = "  "
Writer = Callable[[Inline], str]


def render(page: Page, ascii: bool = False, needs_title: bool = False) -> str:
    return "".join(pieces(page, ascii, needs_title))


def pieces(page: Page, ascii: bool, needs_title: bool) -> Iterator[str]:
    write: Writer = (lambda node: to_ascii(plain(node))) if ascii else plain
    blocks = list(page.blocks)
    gap = ""
    if needs_title or not isinstance(blocks[0], Verbatim):
        yield write(page.title) + "\n\n"
    for block in blocks:
        yield gap
        yield from (line.rstrip() + "\n" for line in _lines(block, write))
        gap = "" if isinstance(block, Heading) else "\n"


def unwrapped(blocks: Iterable[Printed]) -> str:
    """With each paragraph on one line."""
    each = ([plain(b.text)] if isinstance(b, Paragraph) else _lines(b, plain) for b in blocks)
    return "\n".join(line for lines in each for line in lines)


def _lines(block: Printed, write: Writer) -> Iterator[str]:
    match block:
        case Heading(text):
            yield write(text)
        case Paragraph(text):
            yield from _wrapped(write(text), INDENT, INDENT)
        case Bullets(items):
            for item in items:
                yield from _wrapped(write(item), INDENT + "- ", INDENT + "  ")
        case Equation():
            yield from (INDENT + line for line in equation_lines(block, write))
        case TextTable():
            yield from (INDENT + line for line in _table_lines(block, write))
        case Figure():
            yield from _wrapped(f"[{write(block.picture().in_words())}]", INDENT, INDENT)
        case Verbatim(text):
            yield from (write(printable(line)) for line in text.split("\n"))


def _wrapped(text: str, first: str = "", later: str = "", width: int = WIDTH) -> list[str]:
    return textwrap.wrap(
        text,
        width,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    ) or [""]


def equation_lines(equation: Equation, write: Writer = plain) -> Iterator[str]:
    left = write(equation.left)
    margin = display_width(left)
    for relation, pieces in broken(equation, max(WIDTH - margin - 6, 40)):
        start = f"{left} {write(relation) or ' '} "
        first, *rest = (
            _grid_lines(pieces[0], write)
            if isinstance(pieces[0], MatrixCells)
            else [write(pieces).strip()]
        )
        yield start + first
        yield from (" " * display_width(start) + line for line in rest)
        left = " " * margin


def _grid_lines(grid: MatrixCells, write: Writer) -> Iterator[str]:
    table = TextTable([], grid.rows, "r" * len(grid.rows[0]))
    return (f"[ {line} ]" for line in _table_lines(table, write))


def _table_lines(table: TextTable, write: Writer) -> Iterator[str]:
    rows, headings = table.rows, list(map(write, table.headings))
    cells = rows.columns if isinstance(rows, Rows) else list(zip(*rows, strict=True))
    columns = [own if isinstance(own, Numerals) else list(map(write, own)) for own in cells]
    columns = columns or [[] for _ in headings]
    widths = [_widest(column, write) for column in columns]
    widths = list(map(max, widths, map(display_width, headings))) or widths
    if wraps := table.align.endswith("w"):
        widths[-1] = min(widths[-1], max(WIDTH - sum(widths[:-1]) - 2 * len(widths), 30))
    head = [headings, [write("─") * width for width in widths]] if headings else []
    body = zip(*map(_in_line, columns, widths, table.align, repeat(write)), strict=True)
    for row in chain((list(map(_padded, own, widths, table.align)) for own in head), body):
        if not wraps:
            yield "  ".join(row)
            continue
        before = list(row[:-1])
        for line in _wrapped(row[-1], width=widths[-1]) if row[-1].strip() else [""]:
            yield "  ".join([*before, line])
            before = [" " * width for width in widths[:-1]]


def _widest(column: list[str] | Numerals, write: Writer) -> int:
    if isinstance(column, list):
        return max(map(display_width, column), default=0)
    return max(map(display_width if column.others else len, texts_of(column, write)))


def _in_line(column: list[str] | Numerals, width: int, align: str, write: Writer) -> Iterable[str]:
    if isinstance(column, Numerals) and not column.others:
        return map(str.rjust, texts_of(column, write), repeat(width))
    texts = column if isinstance(column, list) else texts_of(column, write)
    return map(_padded, texts, repeat(width), repeat(align))


def _padded(cell: str, width: int, align: str) -> str:
    space = " " * (width - display_width(cell))
    return space + cell if align == "r" else cell + space
