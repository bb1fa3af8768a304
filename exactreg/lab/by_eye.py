"""A line drawn by eye, and its sum of squares for each way of measuring a point's distance.

If a point lies e above a line of slope m, it lies e/m to one side of it, and e/√(1 + m²) from it at
a right angle. So each sum of squares is the vertical one, divided by 1, m² or 1 + m².
"""

from typing import Literal, NamedTuple

from exactreg.analyses.lines import ThreeLines
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.values import divide, sqrt

Distance = Literal["vertical", "horizontal", "perpendicular"]


class Contest(NamedTuple):
    """The guess against the best line."""

    guessed: Value  # its sum of squares
    least: Value
    best_slope: Value

    @property
    def excess(self) -> Value:
        return self.guessed - self.least


def contest(lines: ThreeLines, distance: Distance) -> Contest:
    """
    >>> import exactreg
    >>> lines = exactreg.lines("y ~ x", {"x": [0, 1, 2], "y": [0, 2, 1]}, guess="y = x")
    >>> [str(contest(lines, own).excess) for own in ("vertical", "horizontal", "perpendicular")]
    ['1/2', '1/2', '0']
    """
    assert lines.guess
    sse, m = lines.guess.sse, lines.guess.slope
    sxx, sxy, syy = lines.line.sxx, lines.line.sxy, lines.line.syy
    if distance == "vertical":
        return Contest(sse, lines.fit.sse, lines.y_on_x)
    if distance == "horizontal":
        guessed = divide(sse, m**2, "no horizontal step reaches a level line")
        return Contest(guessed, sxx - sxy * lines.x_on_y, lines.x_on_y_as_drawn)
    least = (sxx + syy - sqrt((sxx - syy) ** 2 + 4 * sxy**2)) / 2
    return Contest(sse / (1 + m**2), least, lines.major_axis)
