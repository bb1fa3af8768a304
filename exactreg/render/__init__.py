"""From a result's one description to each format."""

import os
from collections.abc import Collection, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, Unpack

from exactreg.arithmetic.rounding import Rounding
from exactreg.command import command
from exactreg.document.display import Display, RenderOptions
from exactreg.document.layout import page_of
from exactreg.document.notation import Notation
from exactreg.document.result import Result
from exactreg.errors import InputError, listing, missing_extra, quoted, require_choice
from exactreg.files import write_whole

if TYPE_CHECKING:
    from exactreg.document.plots import Picture

FORMATS = ("text", "markdown", "latex", "html", "json", "svg")
PART = 1_000_000  # characters
IMAGES = ("svg", "png", "pdf")
_EXTENSIONS = {".txt": "text", ".md": "markdown", ".tex": "latex", ".html": "html"}
_EXTENSIONS |= {".htm": "html", ".json": "json"} | {f".{name}": name for name in IMAGES}


@command
def render(result: object, format: str, **options: Unpack[RenderOptions]) -> str:
    return "".join(_pieces(result, format, options))


@command
def stream(result: object, format: str, **options: Unpack[RenderOptions]) -> Iterator[str]:
    """As `render`, but a report with a great many rows comes in parts, and is never held whole."""
    part, size = [], 0
    for piece in _pieces(result, format, options):
        part.append(piece)
        if (size := size + len(piece)) > PART:
            yield "".join(part)
            part, size = [], 0
    yield "".join(part)


def _pieces(result: object, format: str, options: RenderOptions) -> Iterator[str]:
    assert isinstance(result, Result)
    require_choice("‹format›", format, FORMATS)
    if format == "svg":
        yield image(result, format, options.get("title")).decode()
        return
    show, writer = display_for(format, options), import_module(f"exactreg.render.{format}")
    document = result.describe(show)
    if format == "json":
        yield from writer.pieces(document, show)
        return
    page = page_of(document, show)._replace(title=options.get("title", document.title))
    page = page if options.get("plots", True) else page._replace(plot=None)
    if options.get("fragment"):
        require_choice("With ‹fragment›, ‹format›", format, ("latex", "html"))
        yield writer.fragment(page)
    elif format == "text":
        yield from writer.pieces(page, options.get("ascii", False), "title" in options)
    else:
        yield writer.render(page)


def display_for(format: str, options: RenderOptions) -> Display:
    chosen = options.keys() & {"digits", "decimals"}
    if len(chosen) > 1:
        raise InputError("Give ‹digits› or ‹decimals›, not both.")
    if chosen and "style" in options and format != "json":
        raise InputError("‹style› fixes its own digits. Leave out ‹digits› and ‹decimals›.")
    digits = options.get("digits", 17 if format == "json" else Rounding.digits)
    return Display(
        Rounding(digits, options.get("decimals"), options.get("half_even", False)),
        options.get("exact", False),
        options.get("repeating", False),
        options.get("style"),
        Notation.named(options.get("notation")),
        has_fractions=options.get("fractions", True),
        is_for_scripts=format == "json",
    )


def format_for(path: str, formats: Collection[str] = (*FORMATS, *IMAGES)) -> str:
    """The format that a file's extension names."""
    known = {extension: name for extension, name in _EXTENSIONS.items() if name in formats}
    if (extension := os.path.splitext(path)[1].lower()) not in known:
        raise InputError(
            f"Cannot tell a format from the name {path}. End it in {listing(known, last='or')}"
            + (", or give ‹format›." if "text" in formats else ".")
        )
    return known[extension]


def save(
    result: Result, path: object, format: str | None, **options: Unpack[RenderOptions]
) -> None:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A file's name must be text or a path, not {quoted(repr(path))}.")
    format = format or format_for(os.fspath(path))
    if format in IMAGES:
        parts = iter([image(result, format, options.get("title"))])
    else:
        parts = (own.encode(errors="replace") for own in stream(result, format, **options))
    write_whole(os.fspath(path), next(parts), result.own_output, parts)


def image(result: Result, format: str, title: str | None = None) -> bytes:
    """matplotlib draws PNG and PDF, and any plot whose `figure` has been touched."""
    require_choice("An image's format", format, IMAGES)
    picture = result.describe(Display()).picture()
    picture = picture._replace(title=title or picture.title)
    figure = None if title else vars(result).get("figure")
    if format == "svg" and figure is None:
        return str(import_module("exactreg.render.svg").render(picture)).encode(errors="replace")
    return bytes(_matplotlib().image(figure or figure_of(picture), format))


def figure_of(picture: "Picture") -> Any:
    return _matplotlib().figure_of(picture)


def _matplotlib() -> Any:
    from importlib.util import find_spec

    if find_spec("matplotlib") is None:
        raise missing_extra("A plot as PNG or PDF", "matplotlib", "plot")
    return import_module("exactreg.render.figure")


def notebook_html(result: Result) -> str:
    return render(result, "html", fragment=True)
