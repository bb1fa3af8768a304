"""Draw a line by eye, see its squares, and then see the best line."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from exactreg.analyses.fit import fit
from exactreg.analyses.lines import Guess, lines
from exactreg.arithmetic.seeded import SeededRandom
from exactreg.arithmetic.undefined import Undefined
from exactreg.document.blocks import Block, Paragraph
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Symbol
from exactreg.document.plots import BLUE, ORANGE, Curve, Mark, Picture, Points, Region, Rule
from exactreg.document.sums import sum_equation
from exactreg.document.symbols import Y
from exactreg.lab.by_eye import Contest, Distance, contest
from exactreg.models.fit import Fit
from exactreg.web.labs.scene import scene, square_paper

HANDLES = 1, 11  # the values of x at which the line is held
X = Symbol("x", "x")


@lru_cache(maxsize=4)
def _cloud(seed: int) -> Fit:
    """Seven points in whole numbers, scattered about a line that rises or falls."""
    dice = SeededRandom("by eye", seed)
    x, slope = sorted(dice.sample(range(2, 11), 7)), Fraction(2 if seed % 2 else -2, 3)
    errors = dice.sample([-2, -1, -1, 0, 1, 1, 2], 7)
    y = [round(5 + slope * (own - 6)) + error for own, error in zip(x, errors, strict=True)]
    return fit("y ~ x", {"x": x, "y": y}, totals="keep", missing="none")


def line(
    seed: int, heights: list[float], distance: Distance, is_revealed: bool, room: int
) -> dict[str, Any]:
    held = " ".join(f"({x}, {y})" for x, y in zip(HANDLES, heights, strict=True))
    three, show = lines(_cloud(seed), guess=held), Display(longest=24)
    guess, score, sums = three.guess, contest(three, distance), three.fit.model.solution.fit
    assert guess
    x, y = sums.columns[1].floats(), sums.y.floats()
    marks: list[Mark] = [m for own in zip(x, y, strict=True) for m in _square(own, guess, distance)]
    marks.append(Rule((0, float(guess.intercept)), float(guess.slope), ORANGE, "yours", "-", 3))
    figures: dict[str, Inline] = {"Your sum of squares": show.both(score.guessed)}
    words: list[Block] = [
        sum_equation(Display(has_fractions=False), Y, [(guess.intercept, None), (guess.slope, X)])
    ]
    if is_revealed:
        is_upright = isinstance(score.best_slope, Undefined)
        means = float(three.line.xbar), float(three.line.ybar)
        marks.append(
            Rule(means, None if is_upright else float(score.best_slope), BLUE, "best", "--", 3)
        )
        figures |= {"The least possible": show.both(score.least), "Excess": show.both(score.excess)}
        words.append(Paragraph(_lesson(guess, score, distance)))
    words += map(Paragraph, show.footnotes())
    paper, frame = square_paper((0, 12), (-1, 11), room)
    panel = paper._replace(marks=[*marks, Points(x, y)])
    picture = Picture(f"seven points, and the square of each {distance} distance", [panel])
    return scene(picture, room, figures, words, frame=frame, held_at=HANDLES)


def _square(point: tuple[float, float], guess: Guess, distance: Distance) -> Iterator[Mark]:
    """On the step from a point to the line."""
    (x, y), m = point, float(guess.slope)
    e = y - float(guess.intercept) - m * x
    if distance == "horizontal" and not m:
        return
    steps = {"vertical": (0, -e), "horizontal": (e / (m or 1), 0)}
    a, b = steps.get(distance, (e * m / (1 + m**2), -e / (1 + m**2)))
    side = -1 if m < 0 else 1  # away from the line
    side *= -1 if distance == "horizontal" else 1
    c, d = side * b, -side * a
    yield Region([x, x + a, x + a + c, x + c], [y, y + b, y + b + d, y + d], ORANGE, opacity=0.25)
    yield Curve([x, x + a], [y, y + b], ORANGE, width=1.5)


def _lesson(guess: Guess, score: Contest, distance: Distance) -> Inline:
    show = Display()
    if distance != "vertical":
        best = "the regression of x on y" if distance == "horizontal" else "the major axis"
        return [
            f"The best line for these distances is {best}. Its slope is ",
            show.both(score.best_slope),
            ".",
        ]
    return [
        "The best line is the least squares line. Of your excess, ",
        show.both(guess.height_cost),
        " comes from missing the point of means, and ",
        show.both(guess.slope_cost),
        " from having the wrong slope.",
    ]
