"""Plots for a sheet: in the story's words, and with nothing pointed out."""

from exactreg.analyses.plot import plot
from exactreg.analyses.plots.axes import horizontal, response_label
from exactreg.checking.data_marker import Fitted, model_of
from exactreg.course.stories import Story
from exactreg.document.plots import COLOURS, MARKERS, Axis, Panel, Picture, Points, Tag
from exactreg.models.fit import fit_model
from exactreg.models.model import Model


def picture_of(fitted: Fitted, kind: str, along: str | None, story: Story) -> Picture:
    model = model_of(fitted)
    if kind == "scatter":
        y = model.solution.fit.y.floats() if isinstance(fitted, Model) else fitted.drawn_response()
        picture = _scatter(model, y, along)
    else:
        picture = plot(fit_model(model), kind=kind, along=along).picture  # type: ignore[arg-type]
    words = {own.name: own.with_unit(own.words) for own in story.variables.values()}
    words |= {f"fitted {name}": f"fitted {own}" for name, own in words.items()}

    def reworded(axis: Axis) -> Axis:
        return axis._replace(label=words.get(axis.label, axis.label))

    panels = [
        own._replace(
            x=reworded(own.x),
            y=reworded(own.y),
            marks=[m for m in own.marks if kind == "influence" or not isinstance(m, Tag)],
        )
        for own in picture.panels
    ]
    return picture._replace(panels=panels, title="")


def _scatter(model: Model, y: list[float], along: str | None) -> Picture:
    """The points alone. Those of the first factor's groups have their own markers."""
    x = horizontal(model, along)
    factor = next((name for name in model.design.factors if name != x.name), "")
    marks, xs = [Points(x.jittered(), y)], x.jittered()
    if factor and len(levels := model.design.factors[factor]) <= len(MARKERS):
        labels, marks = model.evaluator(0).factor(model.design.variables[factor]).labels, []
        for level, colour, marker in zip(levels, COLOURS, MARKERS, strict=False):
            rows = [i for i, own in enumerate(labels) if own == level]
            marks.append(Points([xs[i] for i in rows], [y[i] for i in rows], colour, level, marker))
    panel = Panel("The data", x.axis, Axis(response_label(model)), marks)
    return Picture("the data", [panel], legend_title=factor)
