"""What a lab's screen shows: a plot, a few figures, and a sentence on what they mean."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from exactreg.arithmetic.rounding import Rounding
from exactreg.document.blocks import Block
from exactreg.document.display import Display
from exactreg.document.inline import Inline
from exactreg.document.plots import Axis, Panel, Picture
from exactreg.render import svg
from exactreg.render.html import inline_html
from exactreg.render.shapes import Clipped, shapes_of
from exactreg.web.markup import html_of

Range = tuple[float, float]


def brief() -> Display:
    return Display(Rounding(4))


def scene(
    picture: Picture, room: int, figures: Mapping[str, Inline], words: Iterable[Block], **more: Any
) -> dict[str, Any]:
    return {
        "plot": svg.render(picture, room),
        "figures": [[label, inline_html(value)] for label, value in figures.items()],
        "html": html_of(words, brief()),
        **more,
    }


@lru_cache(maxsize=16)
def square_paper(x: Range, y: Range, room: int) -> tuple[Panel, dict[str, Any]]:
    """An empty panel that holds these ranges, with a unit as long across as it is upward.

    With it comes where its frame is, so that the page can put things to drag on it.
    """

    def panel() -> Panel:
        across, up = Axis("x", limits=x, marks_break=False), Axis("y", limits=y, marks_break=False)
        return Panel("", across, up, [])

    for _ in range(2):  # new ranges may have longer labels, which move the frame
        _, shapes = shapes_of(Picture("", [panel()]), room)
        (left, top), (right, bottom) = next(s.corners for s in shapes if isinstance(s, Clipped))
        unit = min((right - left) / (x[1] - x[0]), (bottom - top) / (y[1] - y[0]))
        x, y = _stretched(x, (right - left) / unit), _stretched(y, (bottom - top) / unit)
    return panel(), {"across": (left, right), "up": (bottom, top), "x": x, "y": y}


def _stretched(ends: Range, length: float) -> Range:
    middle = sum(ends) / 2
    return middle - length / 2, middle + length / 2
