"""A picture as SVG, with a text alternative. It needs no extra."""

from collections.abc import Sequence
from html import escape
from math import inf
from zlib import crc32

from exactreg.document.blocks import too_large_to_draw
from exactreg.document.plain import printable
from exactreg.document.plots import DASHES, Picture
from exactreg.render.shapes import Clipped, Dot, Fill, Shape, Spot, Stroke, Writing, shapes_of


def render(picture: Picture, room: float = inf) -> str:
    with too_large_to_draw():
        (width, height), shapes = shapes_of(picture, room)
    words = escape(printable(picture.in_words()))
    paper = _element("rect", width="100%", height="100%", fill="#fff")
    return _element(
        "svg",
        f"\n<title>{words}</title>\n{paper}{''.join(map(_shape, shapes))}",
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        role="img",
        aria_label=words,
        font_family="Helvetica, Arial, sans-serif",
        stroke_linejoin="round",
    )


def _element(tag: str, content: str = "", **attributes: str | float | None) -> str:
    """The content and the attributes are already escaped."""
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else round(value, 2)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>\n" if content else f"<{tag}{written}/>\n"


def _spots(spots: Sequence[Spot]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)


def _shape(shape: Shape) -> str:
    match shape:
        case Stroke(spots, colour, width, dashes, opacity):
            look = {
                "stroke_dasharray": " ".join(map(str, DASHES[dashes])) or None,
                "opacity": opacity if opacity < 1 else None,
            }
            return _element(
                "polyline",
                "",
                points=_spots(spots),
                fill="none",
                stroke=colour,
                stroke_width=width,
                **look,
            )
        case Fill(spots, colour, opacity):
            return _element("polygon", points=_spots(spots), fill=colour, opacity=opacity)
        case Dot((x, y), radius, colour, opacity, is_hollow):
            if is_hollow:
                return _element("circle", cx=x, cy=y, r=radius, fill="#fff", stroke=colour)
            return _element("circle", cx=x, cy=y, r=radius, fill=colour, opacity=opacity)
        case Writing((x, y), text, anchor, size, is_turned):
            turn = f"rotate(-90 {x:.1f} {y:.1f})" if is_turned else None
            return _element(
                "text",
                escape(printable(text)),
                x=x,
                y=y,
                text_anchor=anchor,
                font_size=size,
                transform=turn,
            )
        case Clipped(((left, top), (right, bottom)), shapes):
            box = _element("rect", x=left, y=top, width=right - left, height=bottom - top)
            name = f"panel-{crc32(box.encode()):x}"  # two plots on a page share it only if alike
            inside = _element("g", "".join(map(_shape, shapes)), clip_path=f"url(#{name})")
            return _element("clipPath", box, id=name) + inside
