"""Round a line's coefficients, move its origin, and watch the error of a prediction."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import Any

from exactreg.analyses.fit import fit
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.rounding import Rounding
from exactreg.document.blocks import Block, Equation, Paragraph
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Paren, Times, UserName
from exactreg.document.plots import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    Axis,
    Mark,
    Panel,
    Picture,
    Points,
    Rule,
    Sticks,
    Tag,
)
from exactreg.lab.reported import Form
from exactreg.lab.rounding_report import written
from exactreg.models.fit import Fit, require_line
from exactreg.models.points import points_frame, points_table
from exactreg.models.restate import restate
from exactreg.web.labs.scene import brief, scene


@lru_cache(maxsize=8)
def _line_of(data: str) -> Fit:
    require_line(line := fit(None, data))
    return line


def rounding(
    data: str, places: list[int], origin: int, at: int | None, room: int
) -> dict[str, Any]:
    raw = _line_of(data)
    ((name, x),), y = raw.model.covariates.items(), raw.model.solution.fit.y
    low, high = floor(x.values.smallest()), ceil(x.values.largest())
    at, origin = high if at is None else min(max(at, low), high), min(origin, high)
    moved = restate(raw, {}, {name: origin}) if origin else raw
    form = Form(moved, points_frame(raw.model, points_table(raw.model, {name: at})))
    reported, show = form.reported(places), brief()
    (miss,), (height, slope) = reported.misses, map(float, reported.coefficients)

    bottom, top = (float(own) for own in (2 * y.smallest() - y.largest(), y.largest()))
    true, got, top = float(miss.true), float(miss.predicted), top + (top - bottom) / 6
    marks: list[Mark] = [
        Points(x.values.floats(), y.floats()),
        Rule((at, true), float(raw.coef[name]), BLACK, "exact", "-", 2),
        Rule((origin, height), slope, BLUE, "rounded", "--", 2.5),
        Sticks([at], [true], [got], RED, "error", 4),
        *[Rule((origin, 0), None, GREEN, "origin", ":", 2)] * (origin >= low),
    ]
    if not bottom < got < top:
        edge = bottom + (top - bottom) * (0.02 if got < true else 0.94)
        marks.append(Tag((at, edge), "off the plot"))
    up = Axis(raw.model.response, limits=(bottom, top))
    across = Axis(name, limits=(low - (high - low) / 20, high + (high - low) / 20))

    def factor(value: Value) -> Inline:
        return Paren(show.decimal(value)) if float(value) < 0 else show.decimal(value)

    lever = Times(factor(reported.errors[1]), factor(Fraction(at - origin)))
    words: list[Block] = [
        Equation(UserName("rounded"), [("=", [written(reported)])]),
        Equation(UserName("error"), [("≈", [show.decimal(reported.errors[0]), [" + ", lever]])]),
        Paragraph(
            "The intercept's rounding error counts once. The slope's is multiplied by the "
            f"distance from the origin, which is now {abs(at - origin)}."
        ),
    ]
    figures: dict[str, Inline] = {
        "Exact prediction": show.both(miss.true),
        "From the rounded line": Display(Rounding(12)).decimal(miss.predicted),
        "Error": show.decimal(miss.error),
    }
    picture = Picture("the exact line and the rounded one", [Panel("", across, up, marks)])
    return scene(picture, room, figures, words, name=name, low=low, high=high)
