"""A plot as data: panels, each with two axes and some marks. Values are floats, to be placed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import isnan
from typing import Literal, NamedTuple

from exactreg.errors import counted, listing

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
BLUE, RED, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
COLOURS = (BLUE, RED, GREEN, ORANGE, "#CC79A7", "#56B4E9", "#000000")
GREY, BLACK = "#444444", "#000000"
MARKERS = "os^DvP"  # circle, square, triangle, diamond, inverted triangle, plus
DASHES = {"-": (), "--": (6, 4), ":": (2, 3), "-.": (7, 3, 2, 3)}
Floats = Sequence[float]  # NaN leaves a gap


class Points(NamedTuple):
    x: Floats
    y: Floats
    colour: str = GREY
    label: str = ""  # in the legend
    marker: str = "o"
    is_hollow: bool = False

    def dots(self) -> tuple[list[tuple[float, float, float]], float]:
        """Each dot with its radius, and their opacity. Crowding shows as shade, or as size."""
        pairs = [pair for pair in zip(self.x, self.y, strict=True) if not isnan(sum(pair))]
        counts = Counter(pairs)
        if 2 * len(counts) < len(pairs):  # most points coincide, so a dot's area is its count
            most = max(counts.values())
            return [(x, y, (3 + 90 * n / most) ** 0.5) for (x, y), n in counts.items()], 0.5
        radius, opacity = (
            (4, 0.85) if len(pairs) <= 100 else (3, 0.4) if len(pairs) <= 2000 else (1.5, 0.2)
        )
        return [(x, y, radius) for x, y in pairs], opacity


class Curve(NamedTuple):
    x: Floats
    y: Floats
    colour: str = BLUE
    label: str = ""
    dashes: str = "-"
    width: float = 2.5


class Rule(NamedTuple):
    """A straight line through a point, from edge to edge. It is upright if it has no slope."""

    through: tuple[float, float]
    slope: float | None
    colour: str = GREY
    label: str = ""
    dashes: str = "--"
    width: float = 1.3


class Band(NamedTuple):
    """The area between two curves."""

    x: Floats
    low: Floats
    high: Floats
    colour: str = BLUE
    label: str = ""
    opacity: float = 0.3


class Region(NamedTuple):
    """The inside of a polygon with these corners."""

    x: Floats
    y: Floats
    colour: str = BLUE
    label: str = ""
    opacity: float = 0.2


class Sticks(NamedTuple):
    """An upright segment at each x."""

    x: Floats
    low: Floats
    high: Floats
    colour: str = BLUE
    label: str = ""
    width: float = 2.5
    opacity: float = 1


class Tag(NamedTuple):
    """A few words beside a point."""

    at: tuple[float, float]
    text: str
    leftward: bool = False


Mark = Points | Curve | Rule | Band | Region | Sticks | Tag


class Axis(NamedTuple):
    label: str
    kind: Literal["number", "whole", "date", "percent", "power", "bare"] = "number"
    ticks: Mapping[float, str] | None = None  # if they are words
    limits: tuple[float | None, float | None] = (None, None)
    marks_break: bool = True  # whether it shows that it leaves out zero


class Panel(NamedTuple):
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    is_framed_by_points: bool = False  # whether curves may run out of it


class Picture(NamedTuple):
    about: str
    panels: Sequence[Panel]
    title: str = ""
    legend_title: str = ""
    shares: str = ""  # the axes, "x" or "y" or both, that are the same in every panel
    has_commas: bool = False  # whether numbers are written with a decimal comma

    @property
    def grid(self) -> tuple[int, int]:
        """Its rows and columns of panels."""
        columns = 2 if len(self.panels) == 4 else min(len(self.panels), 3)
        return -(-len(self.panels) // columns), columns

    @property
    def legend(self) -> dict[str, Mark]:
        marks = (own for panel in self.panels for own in panel.marks if not isinstance(own, Tag))
        return {mark.label: mark for mark in marks if mark.label}

    def in_words(self) -> str:
        """For a reader who cannot see it."""
        sentences = [f"A plot of {self.about}."]
        for title, x, y, marks, _ in self.panels:
            count = sum(len(mark.x) for mark in marks if isinstance(mark, Points))
            points = f", with {counted(count, 'point')}" * bool(count)
            tags = listing(mark.text for mark in marks if isinstance(mark, Tag))
            sentences.append(f"{title}: {y.label or 'height'} against {x.label}{points}.")
            sentences += [f"The points that stand out are {tags}."] * bool(tags)
        return " ".join(sentences + [f"The key has {listing(self.legend)}."] * bool(self.legend))


def histogram(values: Floats, bins: int) -> tuple[list[float], list[float], float]:
    """The outline of the bars, as x and height, and the width of each."""
    low, high = min(values), max(values)
    width = (high - low) / bins or 1
    counts = Counter(min(int((value - low) / width), bins - 1) for value in values)
    x = [low + width * (i + side) for i in range(bins) for side in (0, 0, 1, 1)]
    return x, [counts[i] * side for i in range(bins) for side in (0, 1, 1, 0)], width
