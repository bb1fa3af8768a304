"""A picture as plain shapes on a page, measured in pixels from its top left corner."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, starmap
from math import ceil, inf, isfinite
from typing import NamedTuple

from exactreg.data.text import display_width
from exactreg.document.plain import printable
from exactreg.document.plots import (
    BLACK,
    Band,
    Curve,
    Mark,
    Panel,
    Picture,
    Points,
    Region,
    Rule,
    Sticks,
    Tag,
)
from exactreg.render.scales import Scale, placed, scales

FONT = 14  # pixels
LETTER = 7.9  # the width of one, roughly
PANEL_SIZES = {1: (720, 440), 2: (450, 420), 3: (340, 380), 4: (450, 340)}
NARROWEST = 340  # pixels, for panels side by side
Spot = tuple[float, float]
_CORNERS = {
    "s": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "^": [(0, -1.2), (1.1, 0.9), (-1.1, 0.9)],
    "v": [(0, 1.2), (1.1, -0.9), (-1.1, -0.9)],
    "D": [(0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)],
    "P": [
        (x * c - y * s, x * s + y * c)
        for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in ((0.4, -0.4), (1.2, -0.4), (1.2, 0.4))
    ],
}


class Stroke(NamedTuple):
    spots: Sequence[Spot]
    colour: str = BLACK
    width: float = 1
    dashes: str = "-"
    opacity: float = 1


class Fill(NamedTuple):
    spots: Sequence[Spot]
    colour: str
    opacity: float


class Dot(NamedTuple):
    spot: Spot
    radius: float
    colour: str
    opacity: float
    is_hollow: bool


class Writing(NamedTuple):
    spot: Spot  # on its baseline
    text: str
    anchor: str = "middle"  # or "start" or "end"
    size: float = FONT
    is_turned: bool = False


class Clipped(NamedTuple):
    """Shapes that are cut off at the edges of a panel."""

    corners: tuple[Spot, Spot]
    shapes: Sequence[Stroke | Fill | Dot | Writing]


Shape = Stroke | Fill | Dot | Writing | Clipped


def shapes_of(picture: Picture, room: float = inf) -> tuple[Spot, list[Shape]]:
    """The page's size, and what is on it. With little room, the panels shrink or are stacked."""
    (rows, columns), (width, height) = picture.grid, panel_size(picture)
    if room < columns * NARROWEST:
        rows, columns = len(picture.panels), 1
    width = min(width, int(max(room, 280) / columns)) if room < inf else width
    height = min(height, max(width, NARROWEST))
    top, page = 30 * bool(picture.title), columns * width
    shapes: list[Shape] = [Writing((page / 2, 22), picture.title, size=FONT + 2)] * bool(top)
    for place, panel in enumerate(picture.panels):
        row, column = divmod(place, columns)
        corner = (column * width, top + row * height)
        shapes += _panel(panel, *scales(picture, panel), corner, (width, height))
    bottom, key = _legend(picture, page, top + rows * height)
    return (page, bottom), shapes + key


def wrapped(text: str, pixels: float) -> list[str]:
    return textwrap.wrap(
        printable(text), max(int(pixels / LETTER), 8), max_lines=3, placeholder="…"
    )


def is_crowded(x: Scale, pixels: float) -> bool:
    """Whether the words along an axis must be turned upright to fit."""
    longest = max((len(word) for text in x.ticks.values() for word in text.split()), default=0)
    return longest * LETTER * len(x.ticks) > pixels


def _panel(panel: Panel, x: Scale, y: Scale, corner: Spot, size: Spot) -> Iterator[Shape]:
    title, upright = wrapped(panel.title, size[0] - 110), wrapped(panel.y.label, size[1] - 90)
    left = corner[0] + 20 + 17 * len(upright) + LETTER * max(map(len, y.ticks.values()), default=0)
    right, top = corner[0] + size[0] - 22, corner[1] + 18 + 18 * len(title)
    is_turned = is_crowded(x, right - left)
    room = (right - left) / max(len(x.ticks), 1)
    words = {at: [text[:20]] if is_turned else wrapped(text, room) for at, text in x.ticks.items()}
    deep = max(
        (LETTER * len(w[0]) if is_turned else 16 * len(w) for w in words.values() if w), default=0
    )
    bottom = corner[1] + size[1] - 42 - deep

    def at(across: float, up: float) -> Spot:
        return left + x.share(across) * (right - left), bottom - y.share(up) * (bottom - top)

    marks = placed(panel.marks, x, y)
    yield Clipped(((left, top), (right, bottom)), [s for mark in marks for s in _drawn(mark, at)])
    yield Stroke([(left, top), (left, bottom), (right, bottom)][panel.y.kind == "bare" :])
    for tick, lines in words.items():
        spot = at(tick, y.low)[0]
        yield Stroke([(spot, bottom), (spot, bottom + 5)])
        if is_turned:
            yield Writing((spot + 4, bottom + 9), printable(lines[0]), "end", is_turned=True)
        else:
            yield from (Writing((spot, bottom + 20 + 16 * i), own) for i, own in enumerate(lines))
    for tick, text in y.ticks.items():
        spot = at(x.low, tick)[1]
        yield from (
            Stroke([(left - 5, spot), (left, spot)]),
            Writing((left - 8, spot + 5), text, "end"),
        )
    if x.break_at is not None:
        yield from _break((left + x.break_at * (right - left), bottom), (1, 0))
    if y.break_at is not None:
        yield from _break((left, bottom - y.break_at * (bottom - top)), (0, 1))
    yield from (
        Writing((left, corner[1] + 26 + 18 * i), own, "start", FONT + 1)
        for i, own in enumerate(title)
    )
    yield Writing(
        ((left + right) / 2, bottom + deep + 28), "".join(wrapped(panel.x.label, 2 * size[0])[:1])
    )
    for i, line in enumerate(upright):
        yield Writing((corner[0] + 20 + 17 * i, (top + bottom) / 2), line, is_turned=True)


def _break(spot: Spot, along: Spot) -> Iterator[Shape]:
    """Two slashes with a gap between them."""
    (x, y), (a, b) = spot, along
    yield Stroke([(x - 3 * a, y - 3 * b), (x + 3 * a, y + 3 * b)], "#FFFFFF", 3)
    for side in (-3, 3):
        ends = ((x + side * a + k * (2 + 3 * b), y + side * b - k * (2 + 3 * a)) for k in (-1, 1))
        yield Stroke(list(ends))


def _drawn(
    mark: Mark, at: Callable[[float, float], Spot]
) -> Iterator[Stroke | Fill | Dot | Writing]:
    match mark:
        case Points(_, _, colour, _, marker, is_hollow):
            dots, opacity = mark.dots()
            spots = Counter(
                (round(x, 1), round(y, 1), r)
                if len(dots) < 5000
                else (round(x / 2) * 2, round(y / 2) * 2, r)
                for a, b, r in dots
                for x, y in [at(a, b)]
            )
            for (x, y, radius), count in spots.items():
                shade = 1 - (1 - opacity) ** count  # as dark as that many on top of one another
                corners = [(x + radius * a, y + radius * b) for a, b in _CORNERS.get(marker, [])]
                if not corners:
                    yield Dot((x, y), radius, colour, shade, is_hollow)
                else:
                    yield (
                        Stroke([*corners, corners[0]], colour, 1.3)
                        if is_hollow
                        else Fill(corners, colour, shade)
                    )
        case Curve(xs, ys, colour, _, dashes, width):
            runs = groupby(zip(xs, ys, strict=True), key=lambda pair: isfinite(sum(pair)))
            yield from (
                Stroke(list(starmap(at, run)), colour, width, dashes) for ok, run in runs if ok
            )
        case Band(xs, low, high, colour, _, opacity):
            edge = [*zip(xs, low, strict=True), *reversed([*zip(xs, high, strict=True)])]
            yield Fill([at(*pair) for pair in edge if isfinite(sum(pair))], colour, opacity)
        case Region(xs, ys, colour, _, opacity):
            yield Fill(list(map(at, xs, ys)), colour, opacity)
        case Sticks(xs, low, high, colour, _, width, opacity):
            ends = (own for own in zip(xs, low, high, strict=True) if isfinite(sum(own)))
            yield from (
                Stroke([at(x, a), at(x, b)], colour, width, "-", opacity) for x, a, b in ends
            )
        case Tag(spot, text, leftward):
            (x, y), side = at(*spot), -1 if leftward else 1
            yield Writing(
                (x + 6 * side, y - 5), printable(text), "end" if leftward else "start", FONT - 2
            )


def sample_of(mark: Mark) -> Mark:
    """What stands for a mark in the legend, within a square from 0 to 1."""
    match mark:
        case Points():
            return mark._replace(x=[0.5], y=[0.5])
        case Curve() | Rule():
            return Curve([0, 1], [0.5, 0.5], *mark[2:])
        case Band() | Region() | Sticks():
            return Band([0, 1], [0, 0], [1, 1], mark.colour, opacity=mark.opacity)
    return mark


def _legend(picture: Picture, width: float, top: float) -> tuple[float, list[Shape]]:
    """A key under the plot, where it can hide no data. It returns where the page ends too."""
    entries = [(printable(label)[:80], mark) for label, mark in picture.legend.items()]
    if not entries:
        return top, []
    each = 50 + LETTER * max(display_width(label) for label, _ in entries)
    columns = max(1, min(len(entries), int(width // each)))
    shapes: list[Shape] = []
    if picture.legend_title:
        shapes.append(Writing((width / 2, top + 10), printable(picture.legend_title)))
        top += 20
    for place, (label, mark) in enumerate(entries):
        row, column = divmod(place, columns)
        x, y = (width - columns * each) / 2 + column * each, top + 22 * row
        shapes += _drawn(sample_of(mark), lambda a, b, x=x, y=y: (x + 28 * a, y + 12 * b))  # type: ignore[misc]
        shapes.append(Writing((x + 35, y + 11), label, "start", FONT - 1))
    return top + 22 * ceil(len(entries) / columns) + 6, shapes


def panel_size(picture: Picture) -> tuple[int, int]:
    return PANEL_SIZES.get(len(picture.panels), (340, 300))
