"""The three lines, and the score of a guessed one."""

from collections.abc import Iterator
from typing import Any

from exactreg.arithmetic.real import Value
from exactreg.model.three_lines import Guess, ThreeLines
from exactreg.report.display import Display
from exactreg.report.document import Block, Document, Heading, Math, Name, Over, Paragraph
from exactreg.report.equations import sum_equation
from exactreg.report.figures import figure
from exactreg.report.notes import closing, closing_data, model_notes, title
from exactreg.report.symbols import R2, SXX, SXY, SYY
from exactreg.report.tables import by_rows, quantities


def describe(result: ThreeLines, show: Display) -> Document:
    guess = f"({own.intercept}) + ({own.slope})*x" if (own := result.guess) else None
    figures = [figure(result.fit, "lines", guess)]
    return Document(
        title(result.fit.model), _blocks(result, show), lambda: _data(result, show), figures
    )


def _slopes(result: ThreeLines) -> dict[str, Value]:
    return {
        "y on x": result.y_on_x,
        "major axis": result.major_axis,
        "x on y": result.x_on_y_as_drawn,
    }


def _blocks(result: ThreeLines, show: Display) -> Iterator[Block]:
    fit, line = result.fit, result.line
    y, x = fit.model.response, fit.coefficients[1].term
    means = [show.short(line.xbar), ", ", show.short(line.ybar)]
    yield Paragraph(
        [f"With y = {y} drawn upward and x = {x} across, all pass through (", *means, ")."]
    )
    distances = ("vertical", "perpendicular", "horizontal")
    yield by_rows(
        show,
        ["line", "least distances", "slope", "intercept"],
        [
            [name, distance, slope, result.intercept(slope)]
            for (name, slope), distance in zip(_slopes(result).items(), distances, strict=True)
        ],
    )
    yield Heading(f"Why the two regressions' slopes are {'not ' * bool(fit.sse)}reciprocals")
    yield quantities(
        show,
        [
            (Math(Over(SXY, SXX)), result.y_on_x, "y on x: the change in y for each unit of x"),
            (Math(Over(SXY, SYY)), result.x_on_y, "x on y: the change in x for each unit of y"),
            (R2, result.y_on_x * result.x_on_y, "their product"),
        ],
    )
    yield Paragraph(
        "Reciprocals would multiply to 1, which happens only if every point is on the line. Each "
        "regression predicts its own response, and leans toward that response's mean. The major "
        "axis lies between them; it treats x and y alike, and so depends on their units."
    )
    if result.guess:
        yield from _guess(result, result.guess, show)
    yield from closing(show, model_notes(fit.model, show))


def _guess(result: ThreeLines, guess: Guess, show: Display) -> Iterator[Block]:
    fit = result.fit
    yield Heading("Your line")
    summands = [(guess.intercept, None), (guess.slope, Name(fit.coefficients[1].term))]
    yield sum_equation(show, Name(fit.model.response), summands)
    yield by_rows(
        show,
        ["", "error", "adds to SSE", "formula"],
        [
            ["least squares", None, fit.sse, ""],
            ["height at x̄", guess.height_error, guess.height_cost, "n·error²"],
            ["slope", guess.slope_error, guess.slope_cost, "Sxx·error²"],
            ["your SSE", None, guess.sse, ""],
        ],
    )


def _data(result: ThreeLines, show: Display) -> dict[str, Any]:
    data: dict[str, Any] = {
        "lines": [
            {"line": name, "slope": slope, "intercept": result.intercept(slope)}
            for name, slope in _slopes(result).items()
        ],
        "x_on_y": result.x_on_y,
        "R2": result.fit.r2,
        "SSE": result.fit.sse,
    }
    if result.guess:
        data["guess"] = vars(result.guess)
    return data | closing_data(result.fit.model, model_notes(result.fit.model, show))
