"""Drag a point, and watch its leverage and its influence."""

from collections.abc import Iterator
from typing import Any

from exactreg.analyses.diagnose import diagnose
from exactreg.arithmetic.undefined import Undefined
from exactreg.document.blocks import Paragraph
from exactreg.document.inline import Inline
from exactreg.document.plots import BLUE, GREY, RED, Mark, Picture, Points, Rule, Sticks
from exactreg.models.fit import Fit
from exactreg.web.labs.scene import brief, scene, square_paper

_LESSONS = {  # by whether the point has high leverage, and whether it is influential
    (False, False): "It has little leverage and little influence. Drag it far to one side.",
    (False, True): "It has little leverage, but it is so far from the line that it moves it.",
    (True, False): "It has high leverage, but it agrees with the others, so the line stays put.",
    (True, True): "It has high leverage and disagrees with the others, so it pulls the line along.",
}


def leverage(points: list[list[float]], chosen: int, room: int) -> dict[str, Any]:
    """`chosen` counts from 0."""
    data, show = dict(zip("xy", zip(*points, strict=True), strict=True)), brief()
    result = diagnose("y ~ x", data, without=chosen + 1, totals="keep", missing="none")
    row, flags, (x, y) = result.row(chosen + 1), result.flags, map(float, points[chosen])
    assert result.without
    marks = [
        *_line(result.without, GREY, "without it", "--"),
        *_line(result.fit, BLUE, "with it", "-"),
        Sticks([x], [y], [float(row.fitted)], RED, "residual"),
        Points(list(map(float, data["x"])), list(map(float, data["y"]))),
    ]
    figures: dict[str, Inline] = {
        "Leverage": show.decimal(row.leverage),
        "Residual": show.decimal(row.residual),
        "Cook's distance": show.decimal(row.cooks_d),
        "Slope with it": show.decimal(result.fit.coef["x"]),
        "Slope without it": show.decimal(result.without.coef["x"]),
    }
    lesson = _LESSONS[row.row in flags.high_leverage, row.row in flags.influential]
    rules = (
        "Leverage depends on x alone. It is called high above twice its mean, and a point is "
        "called influential if its Cook's distance is above 4/n."
    )
    paper, frame = square_paper((0, 16), (0, 12), room)
    picture = Picture("the line with and without one point", [paper._replace(marks=marks)])
    words = map(Paragraph, [lesson, rules, *show.footnotes()])
    return scene(picture, room, figures, words, frame=frame)


def _line(fit: Fit, colour: str, label: str, dashes: str) -> Iterator[Mark]:
    intercept, slope = fit.coef.values()
    if not isinstance(slope, Undefined):
        yield Rule((0, float(intercept)), float(slope), colour, label, dashes, 2.5)
