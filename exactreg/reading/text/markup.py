"""A sheet's lines with the Markdown, HTML and LaTeX taken out, and look-alike signs made one."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exactreg.reading.text.drawn_matrices import with_matrices_joined
from exactreg.reading.text.latex import BREAK, plain_latex
from exactreg.reading.text.rewriting import MARKUP, NOTATION, SIGNS, rewritten

PICTURE = "[picture]"
_LABELS = (
    r"(?:q(?! ?\((?:0?[.,]\d|1 ?-))|question|problem|exercise|part|step|task|no\.?|#) ?\(?"
    r"(?:\d[\d.]*[a-z]?|[a-h](?!\(\S*\d)|[ivx]+)\b[.):]*",  # Question 2b:
    r"\[\d{1,2}\](?= +[a-zA-Z])",  # [3]
    r"\((?:[a-h]|[ivx]+|\d{1,2})\)[.:]?(?! ?[+*/×·^(=]|-| - )",  # (iv)
    r"(?:[a-h]|[ivx]+|\d{1,2}[a-h]?)(?:\)|\.(?= |$))",  # 2b)
)
_LABEL = re.compile(rf"(?i)\s*(?:{'|'.join(_LABELS)})")
_IS_PLAIN = re.compile(r"(?a)[a-zA-Z]\w*(\[\d+\])? = -?\d+(\.\d+)?|[ =]*").fullmatch  # as on a form
_BULLET = re.compile(r"^\s*(?:[*•◦▪]|-(?! ?[\d.]+ ?[-+*/×·(=]))\s+")
_SECTION = re.compile(r"^\s*\d+\.\d+(?=[.):]?\s+[A-Z][a-z])")
_HEADINGS_SECTION = re.compile(r"^\s*\d+(?:\.\d+)+(?=[.):]?\s+[A-Z(][a-z]|\s*$)")
_PIPE = re.compile(r"\([\w ,]+\|[\w ,]+\)|(?<=\w)\|(?=\w[^|()]*\))|(\|)")  # not in SSR(x2|x1)


class Line(NamedTuple):
    """A line of working. One line of a file may hold several."""

    number: int
    text: str
    is_comment: bool = False  # it may say what is being worked, but it states no result
    is_heading: bool = False
    starts_part: bool = False  # it had a label such as (b)
    is_step: bool = False  # its label only counts the steps of one piece of work


def plain_lines(lines: Sequence[str]) -> Iterator[Line]:
    text = "\n".join(line.replace("\n", " ") for line in lines)
    if not all(map(_IS_PLAIN, filter(None, lines))):
        text = _plain_text(text)
    after_prompt, start = False, len(text) - len(text.lstrip("\n"))
    for number, whole in enumerate(text.strip("\n").split("\n"), start + 1):
        for piece in [own for own in whole.split(BREAK) if own.strip()] or [""]:
            piece, after_prompt = _as_working(piece, after_prompt)
            yield _line(number, piece) if piece else Line(number, "")


def _plain_text(text: str) -> str:
    text = re.sub(r"&#?\w+;", lambda own: html.unescape(own[0]).replace("\n", " "), text)
    text = plain_latex(rewritten(MARKUP, text))
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(SIGNS))
    return with_matrices_joined(rewritten(NOTATION, text.replace('"', "")))


def _as_working(text: str, after_prompt: bool) -> tuple[str, bool]:
    """A line typed at R or Python, or its answer, as hand working. And whether it was typed."""
    if not (after_prompt or re.search(r"[<>#\[(]", text)):
        return text, False
    if answer := re.match(r"\s*(?:(?:#+>? ?)?\[1\]|#\s*→|Out\s?\[\d+\]:)(?= *-?[\d.])", text):
        return "= " + text[answer.end() :], False
    number = re.fullmatch(r"\s*(?:np\.float64\()?(-?[\d.]+(?:e[-+]\d+)?)\)?\s*", text)
    if after_prompt and number:
        return f"= {number[1]}", False
    prompt = re.match(r"\s*(?:>>> ?|> |(?:In|Out)\s?\[\d+\]:)", text)
    text = re.sub(r"^\s*\(([\w.]+ *<-.*)\)\s*$", r"\1", text[prompt.end() if prompt else 0 :])
    text = re.sub(r"((?:^|;)\s*[\w.]+\s*)<-", r"\1=", text)
    text = re.sub(r"\+ ?c\(-1, ?1\) ?\*", "±", text)
    text = re.sub(r"#\s*→|(?<=[a-zA-Z)]) +# *(?=-?[\d.]+ *$)", " = ", text)
    return text, bool(prompt)


def _line(number: int, text: str) -> Line:
    """A single # starts a comment, as it does in R. Several start a heading."""
    hashes = match[1] if (match := re.match(r"\s*(#+)(?!\d)", text)) else ""
    text = text[match.end() :] if match else re.split(r"#(?!\d)", text, maxsplit=1)[0]
    text = _with_tabs(_BULLET.sub("", text))
    text = (_HEADINGS_SECTION if hashes else _SECTION).sub("1.", text)
    is_a_row = "\t" in text.strip() and re.match(r"\s*\d", text)
    label = match[0] if not is_a_row and (match := _LABEL.match(text)) else ""
    if label:
        text = " " * len(label) + text[len(label) :]  # so that columns stay in line
        text = text[second.end() :] if (second := _LABEL.match(text)) else text
    return Line(
        number,
        text,
        is_comment=hashes == "#",
        is_heading=bool(hashes),
        starts_part=bool(label or hashes),
        is_step="step" in label.lower(),
    )


def _with_tabs(text: str) -> str:
    """A row of a Markdown table, with tabs between its cells."""
    if text.count("|") == 1 and re.search(r" \| .*\S  +\S", text):
        return text.replace("|", " ")  # it only parts the labels from columns that are spaced out
    if text.lstrip().startswith("|") or " | " in text:
        return _PIPE.sub(lambda own: "\t" if own[1] else own[0], text.strip().removeprefix("|"))
    return text
