"""The plain HTML that a quiz system keeps, and the XML that carries it."""

from collections.abc import Iterable, Sequence
from html import escape
from xml.etree import ElementTree

from exactreg.document.blocks import (
    Bullets,
    Equation,
    Figure,
    Heading,
    Paragraph,
    Printed,
    TextTable,
    Verbatim,
)
from exactreg.document.inline import Inline, Math, MatrixCells, Numeral, Phantom, Styled, UserName
from exactreg.document.paper import Problem, Task
from exactreg.document.plain import plain
from exactreg.render import svg
from exactreg.render.html import STYLE_TAGS, inline_html

# Braces start a Moodle blank, ~ and # divide one, and a backslash or a dollar starts mathematics.
_INERT = {ord(sign): f"&#{ord(sign)};" for sign in "{}~\\$"}
_CELL = 'style="padding: 2px 10px; text-align: {}; border: 1px solid #999"'


def text(content: Inline) -> str:
    """Mathematics is MathML, which both systems keep and browsers set."""
    match content:
        case list():
            return "".join(map(text, content))
        case Styled(style, inside):
            return f"<{STYLE_TAGS[style]}>{text(inside)}</{STYLE_TAGS[style]}>"
        case str() | Numeral() | UserName() | Phantom():
            return escape(plain(content), quote=False).translate(_INERT)
    marked_up = inline_html(content).replace('class="bar"', 'style="border-top: 1px solid"')
    return marked_up.translate(_INERT)


class Markup:
    """It collects the files that its HTML refers to, under a system's own `prefix`."""

    def __init__(self, prefix: str, name: str) -> None:
        self.prefix, self.name = prefix, name
        self.files: dict[str, bytes] = {}
        self._figures: dict[Figure, str] = {}

    def html(self, blocks: Iterable[Printed]) -> str:
        return "\n".join(map(self._block, blocks))

    def stem(self, problem: Problem) -> str:
        if problem.file is None:
            return self.html(problem.stem)
        name, self.files[problem.file[0]] = problem.file
        return f'{self.html(problem.stem)}\n<p><a href="{self.prefix}/{name}">{name}</a></p>'

    def ask(self, task: Task) -> str:
        sentence, rest = task.opening
        return self.html([Paragraph([f"({task.letter}) ", sentence]), *rest])

    def each_alone(self, problem: Problem) -> list[str]:
        """Each part by itself. It repeats the earlier ones, and any that may have its figures."""
        stem, asks, alone = self.stem(problem), list(map(self.ask, problem.tasks)), []
        has_figures = [own.has_figures for own in problem.tasks]
        for i, ask in enumerate(asks):
            others = "".join(
                own for j, own in enumerate(asks) if j < i or (j > i and has_figures[j])
            )
            aside = f"<p>These parts are answered elsewhere:</p><blockquote>{others}</blockquote>"
            alone.append("\n".join([stem, aside * bool(others), ask]))
        return alone

    def _block(self, block: Printed) -> str:
        match block:
            case Paragraph(content) | Heading(content):
                return f"<p>{text(content)}</p>"
            case Bullets(items):
                return f"<ul>{''.join(f'<li>{text(own)}</li>' for own in items)}</ul>"
            case TextTable(headings, rows, align):
                return _table(headings, rows, align)
            case Verbatim(content):
                return "<pre>" + "\n".join(map(text, content.split("\n"))) + "</pre>"
            case Equation(left, [(_, [MatrixCells(rows)])]):
                return f"<p>{text(left)} is</p>{_table([], rows, 'r' * len(rows[0]))}"
            case Equation(left, lines):
                return f"<p>{text(Math([left, *([sign, *own] for sign, own in lines)]))}</p>"
        name = self._figures.setdefault(block, f"{self.name}-plot{len(self._figures) + 1}.svg")
        self.files[name] = block.drawn(svg.render).encode(errors="replace")
        words = escape(block.picture().in_words()).translate(_INERT)
        return f'<p><img src="{self.prefix}/{name}" alt="{words}" style="max-width: 100%"></p>'


def _table(headings: Sequence[Inline], rows: Iterable[Sequence[Inline]], align: str) -> str:
    def row(tag: str, cells: Sequence[Inline]) -> str:
        sides = ("right" if own == "r" else "left" for own in align)
        each = (
            f"<{tag} {_CELL.format(s)}>{text(c)}</{tag}>" for s, c in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(each)}</tr>"

    body = [*([row("th", headings)] if headings else []), *(row("td", own) for own in rows)]
    return f'<table style="border-collapse: collapse">{"".join(body)}</table>'


def add(
    parent: ElementTree.Element, path: str, content: str | None = None, /, **attributes: str
) -> ElementTree.Element:
    """Add nested elements, such as `name/text`. The last one gets the content and attributes."""
    for tag in path.split("/"):
        parent = ElementTree.SubElement(parent, tag)
    parent.text = content
    parent.attrib |= attributes
    return parent


def xml_bytes(root: ElementTree.Element) -> bytes:
    body = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode(errors="replace")
