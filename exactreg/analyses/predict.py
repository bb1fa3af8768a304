"""`predict`: the mean response and one new individual, with the two intervals side by side."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, Literal, Unpack, cast

from exactreg.analyses.estimates import fitted_equation
from exactreg.analyses.kinds import other_kind
from exactreg.analyses.notes import about_model, model_notes
from exactreg.analyses.plots.fits import data_and_fit
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.row_values import RowValues
from exactreg.arithmetic.undefined import Undefined
from exactreg.command import command
from exactreg.data.numbers import is_number
from exactreg.data.table import Table
from exactreg.data.variables import Numeric
from exactreg.document.blocks import Block, Data, Document, Heading, Paragraph, TextTable
from exactreg.document.display import Display, percent
from exactreg.document.inline import Inline
from exactreg.document.result import Plottable
from exactreg.document.tables import Column, Nested, table
from exactreg.errors import InputError, counted, listing
from exactreg.formula.frame import Frame
from exactreg.formula.tree import label
from exactreg.models.by_row import ByRow, Pick
from exactreg.models.estimate import Estimate, Jointly, bonferroni, scheffe
from exactreg.models.fit import Fit, Source, uncentred_fit_of
from exactreg.models.logs import Logged, logged
from exactreg.models.model import Solution
from exactreg.models.points import points_frame, points_table
from exactreg.models.prediction import AtPoints, PointFormulas, Prediction, design_rows
from exactreg.record import replace
from exactreg.steps.items import Section
from exactreg.steps.options import AnyKindOptions, working_for

if TYPE_CHECKING:
    from exactreg.steps.builder import SolutionBuilder
    from exactreg.steps.worked import Working

MOST_WORKED = 5  # points whose working is shown
_LIMITS = {
    "mean_lower": "mean from",
    "mean_upper": "to",
    "new_lower": "individual from",
    "new_upper": "to",
}


@dataclass(frozen=True, repr=False, eq=False)
class Predictions(Plottable):
    fit: Fit
    points: Table
    frame: Frame  # of all the points
    complete_points: Frame  # those with a value for every predictor
    simultaneous: str | None = None
    working: "Working | None" = None

    @cached_property
    def together(self) -> dict[str, Jointly]:
        """The multipliers for the means and for the individuals, if they are not the usual t."""
        if not (self.simultaneous and self.complete_points):
            return {}
        inference, count = self.fit.model.inference, len(self.complete_points)
        each = (bonferroni if self.simultaneous == "bonferroni" else scheffe)(inference, count)
        is_a_band = self.simultaneous == "working-hotelling"
        return {
            "mean": scheffe(inference, max(self.fit.rank, 1)) if is_a_band else each,
            "new": each,
        }

    @cached_property
    def _at(self) -> Callable[[Solution], AtPoints]:
        return cache(lambda solution: AtPoints(solution, self.complete_points))

    @cached_property
    def _gaps(self) -> dict[int, Undefined]:
        variables = self.frame.variables
        gaps = ((row, name) for name in self.fit.model.inputs for row in variables[name].missing)
        return {row: Undefined(f"a point has no value for {name}") for row, name in gaps}

    @cached_property
    def _indexes(self) -> Sequence[int]:
        """Each point's place among the complete ones, or that of a neighbour if it has a gap."""
        if not self._gaps:
            return range(len(self.frame))
        counts = accumulate(row not in self._gaps for row in range(len(self.frame)))
        return [max(count - 1, 0) for count in counts]

    @cached_property
    def _by_row(self) -> ByRow[PointFormulas]:
        def formulas(solution: Solution, pick: Pick, index: int | None) -> PointFormulas:
            return PointFormulas(self._at(solution), pick, index, self.together)

        return ByRow(self.fit.model, self._indexes, formulas)

    def column(self, of: Callable[[PointFormulas], Any]) -> RowValues:
        return self._by_row.column(of, self._gaps)

    def _points_among(self, indexes: Collection[int]) -> list[int]:
        return sorted(self.complete_points.rows[index] - 1 for index in indexes)

    @cached_property
    def outside(self) -> dict[str, list[int]]:
        """For each predictor, the points that lie beyond its range in the data."""
        found = self._at(self.fit.model.solution).outside if self.complete_points else {}
        return {name: self._points_among(own) for name, own in found.items()}

    @cached_property
    def far(self) -> list[int]:
        return self._points_among(
            self._at(self.fit.model.solution).far if self.complete_points else ()
        )

    @cached_property
    def rows(self) -> tuple[Prediction, ...]:
        model, far = self.fit.model, set(self.far)
        outside = {name: set(own) for name, own in self.outside.items()}

        def prediction(row: int) -> Prediction:
            if gap := self._gaps.get(row):
                blank = Estimate("", gap, gap, model.inference)
                return Prediction(blank, blank)
            both = attrgetter("mean", "new")
            mean, new = model.compute(
                lambda own: both(self._by_row.at_row(own, self._indexes[row]))
            )
            return Prediction(mean, new, tuple(n for n in outside if row in outside[n]), row in far)

        return tuple(map(prediction, range(len(self.frame))))

    @cached_property
    def typed_points(self) -> dict[str, list[str]]:
        columns = {name: self.points[name] for name in self.frame.variables}
        for name, variable in self.frame.variables.items():
            if isinstance(variable, Numeric) and variable.is_date:
                cells = zip(columns[name], variable.values, strict=True)
                columns[name] = [variable.text(day) if is_number(c) else c for c, day in cells]
        return columns

    def point_name(self, index: int) -> str:
        pairs = self.typed_points.items()
        return ", ".join([f"{name} = {own[index]}" for name, own in pairs]) or "any row"

    @property
    def logged(self) -> Logged | None:
        """The way back to the original scale, if the response is a logarithm."""
        return logged(self.fit.model.terms.observed)

    def describe(self, show: Display) -> Document:
        model = self.fit.model
        plot = partial(data_and_fit, self.fit) if model.predictors else None
        return about_model(model, _blocks(self, show), _notes(self, show), plot)


@command
def predict(
    formula: Source = None,
    data: object = None,
    at: object = None,
    *,
    simultaneous: Annotated[
        Literal["working-hotelling", "bonferroni", "scheffe"] | None,
        "widen the intervals, so that they hold all together",
    ] = None,
    inverse: Annotated[
        Mapping[str, object] | None, "for a line: find the x that gave this y", "Y=VALUE"
    ] = None,
    **options: Unpack[AnyKindOptions],
) -> Predictions:
    """Predict the mean response, and one new individual, at given points.

    In Python, `at` is a mapping such as {"x": 40}, a list of them, or a file or frame of points.
    One point's values can be keywords too.

    $ exactreg predict hurricanes --at decade=199
    $ exactreg predict toothgrowth --at supp=OJ,VC dose=1
    $ exactreg predict melanoma --inverse mortality=200
    $ exactreg predict data.csv "y ~ x" --points new.csv

    >>> predict("hurricanes ~ decade", "hurricanes", decade=199).rows[0].fit
    Fraction(251, 55)
    """
    if other := other_kind(formula, data, options):
        from exactreg.analyses.kinds.predictions import predictions

        if simultaneous or inverse:
            raise other.refusal("‹inverse›" if inverse else "‹simultaneous›")
        return cast(Predictions, predictions(other, at, bool(options.get("steps"))))
    fit = uncentred_fit_of(formula, data, options)
    if inverse:
        from exactreg.analyses.calibration import calibrate

        if at or simultaneous:
            raise InputError(
                "‹inverse› finds x from y, so it takes no point, and no ‹simultaneous›."
            )
        return cast(Predictions, calibrate(fit, inverse, bool(options.get("steps"))))
    model = fit.model
    points = points_table(model, {} if at is None else at)
    frame = points_frame(model, points)
    gaps = {row for name in model.inputs for row in frame.variables[name].missing}
    complete = frame.select([row not in gaps for row in range(len(frame))]) if gaps else frame
    result = Predictions(fit, points, frame, complete, simultaneous)
    _ = result.outside  # so that a point which cannot be used is refused now
    topics = ("simultaneous",) * bool(simultaneous)
    vars(result)["working"] = working_for(fit, options, partial(_steps, result), topics=topics)
    return result


_NUMBERS: dict[str, Callable[[PointFormulas], Any]] = {
    "fit": attrgetter("mean.estimate"),
    **{f"se_{own}": attrgetter(f"{own}.se") for own in ("mean", "new")},
    **{key: attrgetter(key.replace("_", ".")) for key in _LIMITS},
}


def _blocks(result: Predictions, show: Display) -> Iterator[Block]:
    model, count = result.fit.model, len(result.frame)
    level, y = percent(model.inference.level), label(model.terms.observed)
    at = Column("at", [] if show.is_for_scripts else list(map(result.point_name, range(count))))
    outside = {*result.far}.union(*result.outside.values())

    def column(key: str, heading: str, **look: Any) -> Column:
        return Column(heading, result.column(_NUMBERS[key]), key, **look)

    yield fitted_equation(result.fit, show)
    yield Heading("Predictions")
    yield table(
        at,
        Column(None, Nested(result.typed_points, count), "at"),
        column("fit", "fit"),
        column("se_mean", "se of mean", may_split=True),
        column("se_new", "se of individual"),
        Column(None, [row in outside for row in range(count)], "outside"),
        key="rows",
    )
    yield Heading(f"{level} intervals{' that hold all together' * bool(result.together)}")
    yield from _multipliers(result, show) if result.together else ()
    yield table(at, *(column(*own, exact=False) for own in _LIMITS.items()), key="rows")
    questions: list[list[Inline]] = [
        ["mean", f"What is the average {y} of all individuals at this point?"],
        ["individual", f"What will {y} be for one new individual at this point?"],
    ]
    yield TextTable([], questions, "lw")
    if logged := result.logged:
        yield Heading(f"Back on the scale of {logged.inside}: medians, not means")
        headings = {"fit": "median", **_LIMITS, "mean_lower": "median from"}
        back = {
            re.sub("fit|mean", "median", key): result.column(partial(_back, logged, key))
            for key in headings
        }
        yield table(at, *map(Column, headings.values(), back.values()))
        yield table(Column(None, Nested(back, count), "original_scale"), key="rows")
    if result.working:
        yield from result.working.blocks(show)


def _multipliers(result: Predictions, show: Display) -> Iterator[Block]:
    mean, new = (own.t_crit for own in result.together.values())
    points, count = counted(len(result.complete_points), "point"), len(result.complete_points)
    usual = (
        f"t at the level 1 - α/{count}" if result.simultaneous == "bonferroni" else f"√({count}·F)"
    )
    said = (
        f"For the {points}, each standard error is multiplied by {usual}, "
        f"which is {show.text(new)}."
    )
    if result.simultaneous == "working-hotelling":
        said = (
            f"For the means at all points, the multiplier is √({result.fit.rank}·F), which is "
            f"{show.text(mean)}. That band does not hold individuals, so for the {points} they "
            f"have Scheffé's {usual}, which is {show.text(new)}."
        )
    yield Paragraph(said)
    yield Data(lambda: {"multipliers": {"mean": mean, "new": new}})


def _back(logged: Logged, key: str, point: PointFormulas) -> Value:
    return logged.back(_NUMBERS[key](point))


def _notes(result: Predictions, show: Display) -> list[str]:
    model, notes = result.fit.model, []
    for name, rows in result.outside.items():
        beyond = dict.fromkeys(result.typed_points[name][row] for row in rows)
        if beyond and isinstance(variable := model.frame.variables[name], Numeric):
            text = variable.text if variable.is_date else show.text
            ends = map(text, (variable.values.smallest(), variable.values.largest()))
            notes.append(
                f"Outside the data: {name} = {listing(beyond)}, where the data run from "
                f"{' to '.join(ends)}. The intervals assume that the model holds there too, which "
                "the data cannot show."
            )
    if far := [f"({result.point_name(i)})" for i in result.far]:
        notes.append(
            f"Outside the data: {listing(far, most=5)}. Each value is in range, but no row has "
            "so unusual a combination."
        )
    return notes + model_notes(model, show)


def _steps(result: Predictions, builder: "SolutionBuilder") -> Iterator[Section]:
    methods: dict[str, str] = {}
    if result.together:
        builder.work.know(statements=len(result.complete_points))
        each = "bonferroni" if result.simultaneous == "bonferroni" else "scheffe"
        is_a_band = result.simultaneous == "working-hotelling"
        methods = {"mean": "working_hotelling" if is_a_band else each, "new": each}
        said = "Each interval is worked first by itself, and then with its multiplier for t*."
        multipliers = builder.work_out(*methods.values())
        yield Section("The multiplier", (*multipliers, said))
    points = result.complete_points
    rows = design_rows(builder.solution, points)
    for number, (x, weight) in list(zip(points.rows, rows, strict=True))[:MOST_WORKED]:
        if builder.solution.fit.is_estimable(x):
            title = f"The prediction at {result.point_name(number - 1)}"
            section = builder.prediction(title, x, weight)
            sides = ("mean",) if isinstance(weight, Undefined) else ("mean", "new")
            names = (
                f"{methods[own]}_{own}_{end}"
                for own in sides
                if methods
                for end in ("lower", "upper")
            )
            yield replace(section, items=(*section.items, *builder.work.steps(*names)))
