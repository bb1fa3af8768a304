"""A picture as a matplotlib figure, for PNG and PDF and for those who want to change it."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactreg.document.blocks import too_large_to_draw
from exactreg.document.plain import printable
from exactreg.document.plots import Band, Curve, Mark, Panel, Picture, Points, Region, Sticks, Tag
from exactreg.render.fonts import choose_fonts, no_font
from exactreg.render.scales import Scale, placed, scales
from exactreg.render.shapes import LETTER, is_crowded, panel_size, wrapped

PIXELS_AN_INCH = 96
POINTS_A_PIXEL = 0.75
_STYLE: Any = {
    "font.size": 12,
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "legend.fontsize": 11,
    "text.parse_math": False,  # a $ in a name is a dollar sign
    "text.usetex": False,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
    "svg.hashsalt": "exactreg",
}


@contextmanager
def _styled() -> Iterator[None]:
    with (
        matplotlib.rc_context(_STYLE),
        warnings.catch_warnings(action="ignore"),
        too_large_to_draw(),
    ):
        yield


def image(figure: Figure, format: str) -> bytes:
    buffer = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    with _styled():
        if (lacking := choose_fonts(figure)) and format != "svg":
            raise no_font(lacking)
        matplotlib.rcParams["svg.fonttype"] = "none"
        figure.savefig(buffer, format=format, dpi=150, metadata=undated)
    return buffer.getvalue()


def figure_of(picture: Picture) -> Figure:
    (rows, columns), (width, height) = picture.grid, panel_size(picture)
    size = (1.1 * columns * width / PIXELS_AN_INCH, 1.1 * (rows * height + 40) / PIXELS_AN_INCH)
    with _styled():
        figure, drawn = Figure(figsize=size, layout="constrained"), {}
        for number, panel in enumerate(picture.panels, 1):
            axes = figure.add_subplot(rows, columns, number)
            x, y = scales(picture, panel)
            for order, mark in enumerate(placed(panel.marks, x, y)):
                artist = _draw(axes, mark)
                artist.set_zorder(1 + order / len(panel.marks))
                drawn[getattr(mark, "label", "")] = artist
            _frame(axes, panel, x, y, width)
        if labels := list(picture.legend):
            across_page = int(columns * width / LETTER) // (max(map(len, labels)) + 7)
            key = figure.legend(
                [drawn[own] for own in labels],
                list(map(printable, labels)),
                loc="outside lower center",
                ncols=max(1, min(len(labels), across_page)),
            )
            key.set_title(printable(picture.legend_title))
        if picture.title:
            figure.suptitle(printable(picture.title))
    return figure


def _draw(axes: Axes, mark: Mark) -> Any:
    match mark:
        case Points(_, _, colour, _, marker, is_hollow):
            dots, opacity = mark.dots()
            xs, ys, radii = zip(*dots, strict=True) if dots else ((), (), ())
            look: Any = (
                {"facecolors": "white", "edgecolors": colour}
                if is_hollow
                else {"color": colour, "alpha": opacity, "linewidths": 0}
            )
            areas = [(2 * POINTS_A_PIXEL * radius) ** 2 for radius in radii]
            return axes.scatter(xs, ys, areas, marker=marker, rasterized=len(dots) > 2000, **look)
        case Curve(x, y, colour, _, dashes, width):
            return axes.plot(
                x, y, color=colour, linestyle=dashes, linewidth=POINTS_A_PIXEL * width
            )[0]
        case Band(x, low, high, colour, _, opacity):
            return axes.fill_between(x, low, high, color=colour, alpha=opacity, linewidth=0)
        case Region(x, y, colour, _, opacity):
            return axes.fill(x, y, color=colour, alpha=opacity, linewidth=0)[0]
        case Sticks(x, low, high, colour, _, width, opacity):
            return axes.vlines(
                x, low, high, colors=colour, alpha=opacity, linewidth=POINTS_A_PIXEL * width
            )
        case Tag(spot, text, leftward):
            offset, side = ((-5, 3), "right") if leftward else ((5, 3), "left")
            return axes.annotate(
                printable(text), spot, offset, textcoords="offset points", size=10, ha=side
            )


def _frame(axes: Axes, panel: Panel, x: Scale, y: Scale, width: float) -> None:
    def lines(text: str, pixels: float = width - 110) -> str:
        return "\n".join(wrapped(text, pixels))

    is_turned, room = is_crowded(x, width - 90), (width - 90) / max(len(x.ticks), 1)
    words = [printable(own[:20]) if is_turned else lines(own, room) for own in x.ticks.values()]
    axes.set_xticks(list(x.ticks), words, rotation=90 * is_turned)
    axes.set_yticks(list(y.ticks), list(y.ticks.values()))
    axes.set(xlim=x[:2], ylim=y[:2], xlabel=lines(panel.x.label), ylabel=lines(panel.y.label, 280))
    axes.set_title(lines(panel.title, width - 140))
    axes.spines["left"].set_visible(panel.y.kind != "bare")
    for name, at in (("x", x.break_at), ("y", y.break_at)):
        if at is not None:
            _break_mark(axes, name, at - 0.007)


def _break_mark(axes: Axes, name: str, near_end: float) -> None:
    along, on = [near_end, near_end + 0.014], [0, 0]
    slash = [(-0.5, -1), (0.5, 1)] if name == "x" else [(-1, -0.5), (1, 0.5)]
    x, y = (along, on) if name == "x" else (on, along)
    shared: Any = {"transform": axes.transAxes, "clip_on": False, "scalex": False, "scaley": False}
    axes.plot(x, y, color="white", linewidth=3, solid_capstyle="butt", zorder=4, **shared)
    axes.plot(
        x,
        y,
        "k",
        marker=slash,
        linestyle="",
        markersize=10,
        zorder=5,
        gid=f"break-{name}",
        **shared,
    )
