"""Analysis of variance: the total sum of squares, shared out among the terms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Annotated, Unpack, cast

from exactreg.analyses.kinds import other_kind
from exactreg.analyses.notes import about_model, model_notes
from exactreg.analyses.plots.fits import decomposition
from exactreg.arithmetic.deferred import total
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide, sqrt
from exactreg.arithmetic.vector import Vector
from exactreg.command import command
from exactreg.data.variables import Numeric
from exactreg.distributions import f_tail
from exactreg.distributions.tails import NO_DF
from exactreg.document import symbols
from exactreg.document.blocks import Block, Data, Document, Heading, Paragraph
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Math, Paren, Sqrt
from exactreg.document.result import Plottable
from exactreg.document.symbols import YBAR, YHAT, Y
from exactreg.document.tables import Column, Named, attribute_column, table, values
from exactreg.errors import InputError, listing, require_choice, shell_word
from exactreg.formula.terms import Term
from exactreg.formula.tree import Name, backquoted, names_in
from exactreg.models.by_row import ByRow, Pick
from exactreg.models.estimate import NEEDS_EQUAL_VARIANCES, NO_VARIATION_LEFT
from exactreg.models.fit import CONSTANT_RESPONSE, Fit, Source, fit_of
from exactreg.models.least_squares import LeastSquares
from exactreg.models.model import Combination, Model, Solution
from exactreg.models.wald import hypothesis_ss, restrictions_to, wald
from exactreg.record import replace
from exactreg.steps.items import Section
from exactreg.steps.options import AnyKindOptions, working_for

if TYPE_CHECKING:
    from exactreg.steps.builder import SolutionBuilder
    from exactreg.steps.worked import Working


_UNCENTRED = Undefined("with no intercept, the fit is not compared with the SD of y")
_TYPES = {"1": 1, "2": 2, "3": 3, "I": 1, "II": 2, "III": 3}
_ADJUSTED_FOR = {
    1: "the terms above it, so order matters",
    2: "all terms that do not contain it",
    3: "all others, under sum-to-zero coding",
}
MOST_GROUPS = 12


@dataclass(frozen=True)
class AnovaRow:
    """A row of the table. A row with nothing to test has no `f`."""

    source: str
    df: int
    ss: Value
    ms: Value
    f: Value | None = None
    df_denominator: int = 0

    @property
    def p(self) -> Value | None:
        return None if self.f is None else f_tail(self.f, self.df, self.df_denominator)


@dataclass(frozen=True)
class Split:
    """One row's deviation: y − ȳ = (ŷ − ȳ) + (y − ŷ). With no intercept, 0 stands in for ȳ."""

    row: int
    y: Value
    fitted: Value
    total: Value
    explained: Value
    residual: Value


@dataclass(frozen=True, repr=False, eq=False)
class Anova(Plottable):
    fit: Fit
    type: int
    rows: tuple[AnovaRow, ...]
    show_split: bool = False
    working: Working | None = None

    def __getitem__(self, source: str) -> AnovaRow:
        return {row.source: row for row in self.rows}[source]

    @property
    def sd_y(self) -> Value:
        return sqrt(self.fit.variance_y) if self.fit.model.terms.intercept else _UNCENTRED

    @property
    def sd_reduction(self) -> Value:
        """1 − s/sd_y: by how much the residual SD is below the SD of y."""
        return 1 - divide(self.fit.s, self.sd_y, CONSTANT_RESPONSE)

    @property
    def root_reduction(self) -> Value:
        """1 − √(1 − R²): the same, with no allowance for degrees of freedom."""
        return 1 - sqrt(1 - self.fit.r2) if self.fit.model.terms.intercept else _UNCENTRED

    @cached_property
    def split(self) -> tuple[Split, ...]:
        rows = range(self.fit.n)
        return self.fit.model.compute(
            lambda own: tuple(_split(own, itemgetter(i), i) for i in rows)
        )

    def describe(self, show: Display) -> Document:
        plot = partial(decomposition, self.fit.uncentred or self.fit) if self.fit.line else None
        return about_model(self.fit.model, _blocks(self, show), _notes(self, show), plot)


@command
def anova(
    formula: Source = None,
    data: object = None,
    *,
    type: Annotated[
        int | str,
        "each term after those before it (1, the default), after all that do not "
        "contain it (2), or after all others (3)",
        "1|2|3",
    ] = 1,
    lack_of_fit: Annotated[bool, "split SSE into lack of fit and pure error"] = False,
    by_row: Annotated[bool, "split each row's deviation from the mean"] = False,
    **options: Unpack[AnyKindOptions],
) -> Anova:
    """Share out the total sum of squares among the terms of a model.

    $ exactreg anova toothgrowth --type 3
    $ exactreg anova galton --lack-of-fit
    $ exactreg anova hurricanes --by-row

    >>> anova("y ~ factor(g)", {"g": [1, 1, 2, 2, 3, 3], "y": [1, 3, 8, 10, 1, 3]}).rows[0].f
    Fraction(49, 3)
    """
    require_choice("‹type›", str(type).upper(), _TYPES)
    kind = _TYPES[str(type).upper()]
    if other := other_kind(formula, data, options):
        asked = {"lack_of_fit": lack_of_fit, "by_row": by_row, "steps": options.get("steps")}
        return cast(Anova, other.analysis("anova", type=kind, **asked))
    fit = fit_of(formula, data, options)
    coded = fit.model.recoded("effect") if kind == 3 else fit.model
    rows = coded.compute(lambda solution: tuple(_rows(solution, kind, lack_of_fit)))
    result = Anova(fit, kind, rows, by_row)
    tested = tuple(row.source for row in rows if row.f is not None)
    return replace(result, working=working_for(fit, options, partial(_steps, result), terms=tested))


def _rows(solution: Solution, kind: int, lack_of_fit: bool) -> Iterator[AnovaRow]:
    fit, terms = solution.fit, solution.model.terms
    for term in terms.terms:
        yield term_row(solution, term, kind)
    yield AnovaRow("Residuals", fit.df_error, fit.sse, solution.mse)
    if lack_of_fit:
        yield from lack_of_fit_rows(solution)
    df_total = len(fit.y) - terms.intercept
    yield AnovaRow("Total", df_total, solution.sst, divide(solution.sst, df_total, NO_DF.reason))


def columns_of(model: Model, term: Term, kind: int) -> tuple[list[int], list[int]]:
    """The columns that a term is adjusted for in a table of type 1, 2 or 3, and then its own."""
    terms = [column.term for column in model.design.columns]
    own = [j for j, other in enumerate(terms) if other == term]
    if kind == 1:
        return list(range(own[0])), own
    holds_it = term.__eq__ if kind == 3 else set(term).issubset
    return [j for j, other in enumerate(terms) if not holds_it(other)], own


def term_row(solution: Solution, term: Term, kind: int) -> AnovaRow:
    """The fall in SSE when a term joins the columns that it is adjusted for."""
    model, fit, name = solution.model, solution.fit, ":".join(term)
    terms = [column.term for column in model.design.columns]
    before, own = columns_of(model, term, kind)
    if kind == 1:
        df = sum(j in fit.kept for j in own)
        ss: Value = total(fit.explained(j) for j in own if j in fit.kept)
    else:
        df, ss = _added(solution, before, own)
        if kind == 3 and df < len(own) and any(set(term) < set(other) for other in terms):
            ss = Undefined(
                f"{name} overlaps with other terms, as when a cell is empty, so it has no type 3 "
                "sum of squares; try --type 2"
            )
    ms = divide(ss, df, f"{name} adds nothing to the terms that it is adjusted for")
    f = divide(ms, solution.mse, NO_VARIATION_LEFT)
    if model.is_robust and kind == 1 and not isinstance(ms, Undefined):
        f = wald(solution, _tested_in_sequence(fit, own)) / df
    elif model.is_robust and not isinstance(ms, Undefined):
        without, within = (
            restrictions_to(fit, kept, len(terms)) for kept in (before, before + own)
        )
        f = (wald(solution, without) - wald(solution, within)) / df
    is_taken = name in ("Residuals", "Total")
    return AnovaRow(f"`{name}`" if is_taken else name, df, ss, ms, f, model.inference.df)


def _added(solution: Solution, before: list[int], own: list[int]) -> tuple[int, Value]:
    """The df and the sum of squares. For a term that comes last of all, they need no new fit."""
    fit, units = solution.fit, list(map(solution.unit, own))
    if len(before + own) == len(fit.columns) and all(map(fit.is_estimable, units)):
        return len(own), hypothesis_ss(solution, units)
    joint = fit.on(before + own)
    added = [j for j in joint.kept if j >= len(before)]
    return len(added), total(map(joint.explained, added))


def _tested_in_sequence(fit: LeastSquares, own: Sequence[int]) -> list[Combination]:
    """The L for which a sequential sum of squares tests Lβ = 0. The design alone fixes it.

    Take from each of the term's columns what the columns before it explain. The hypothesis is
    that the true means Xβ are orthogonal to what is left.
    """
    before, every = range(own[0]), range(len(fit.columns))
    rows: list[Combination] = []
    for j in (j for j in own if j in fit.kept):
        slopes = fit.column_on(j, before).coefficients.items()
        rows.append(
            [fit.product(j, k) - total(b * fit.product(i, k) for i, b in slopes) for k in every]
        )
    return rows


def lack_of_fit_rows(solution: Solution) -> Iterator[AnovaRow]:
    """Pure error is the scatter among rows with the same predictors, which no curve could fit."""
    model, fit = solution.model, solution.fit
    variables = (model.frame.variables[name] for name in model.predictors)
    keys = [v.values.numerators if isinstance(v, Numeric) else v.codes for v in variables]
    groups = list(zip(*keys, strict=True)) or [()] * len(fit.y)
    sizes = fit.weighted(Vector.constant(1, len(fit.y))).totals_by(groups)
    if len(sizes) == len(fit.y):
        raise InputError(
            "A test of lack of fit needs rows that repeat the same predictor values, and no two "
            "rows do. Leave out --lack-of-fit, or compare with a curve using `test --against`."
        )
    totals = fit.weighted(fit.y).totals_by(groups)
    pure = fit.product(-1, -1) - solution.quotients(totals**2, sizes).total()
    df_pure = len(fit.y) - len(sizes)
    df_lack, ms_pure = fit.df_error - df_pure, pure / df_pure
    ms = divide(fit.sse - pure, df_lack, "the model already fits every group's mean")
    f = divide(ms, ms_pure, "repeated rows have equal responses, so there is no pure error")
    if model.is_robust:
        f = NEEDS_EQUAL_VARIANCES
    yield AnovaRow("Lack of fit", df_lack, fit.sse - pure, ms, f, df_pure)
    yield AnovaRow("Pure error", df_pure, pure, ms_pure)


def _split(solution: Solution, pick: Pick, index: int | None) -> Split:
    centre = solution.ybar if solution.model.terms.intercept else 0
    y, fit = pick(solution.fit.y), pick(solution.fit.fitted)
    return Split(solution.model.frame.rows[index or 0], y, fit, y - centre, fit - centre, y - fit)


def _blocks(result: Anova, show: Display) -> Iterator[Block]:
    rows, column = result.rows, partial(attribute_column, result.rows)
    if not show.is_for_scripts:
        yield from map(Paragraph, _numbered_groups(result))
    after = _ADJUSTED_FOR[result.type]
    yield Paragraph(f"Type {'I' * result.type} sums of squares: each term is tested after {after}.")
    untested = Undefined("this row is not tested") if show.is_for_scripts else None
    yield table(
        column("source", "source"),
        column("df", "df"),
        Column("sum of squares", [row.ss for row in rows], "SS"),
        Column("mean square", [*(row.ms for row in rows[:-1]), untested and rows[-1].ms], "MS"),
        Column("F", [untested if row.f is None else row.f for row in rows], "F"),
        Column("p", [untested if row.p is None else row.p for row in rows], "p"),
        key="rows",
    )
    if result.show_split:
        yield from _split_table(result)
    yield from _fall_in_sd(result)
    yield Data(lambda: {"type": result.type})
    if result.working:
        yield from result.working.blocks(show)


def _fall_in_sd(result: Anova) -> Iterator[Block]:
    fit, s, sd, r2 = result.fit, symbols.S, symbols.SD_Y, symbols.R2
    rows = [
        Named("sd_y", sd, result.sd_y, f"the SD of {fit.model.response}"),
        Named("s", s, fit.s, "the SD about the fit"),
        Named(
            "sd_reduction", Math(["1 - ", s, "/", sd]), result.sd_reduction, "the fall in the SD"
        ),
        Named(
            "root_reduction",
            Math(["1 - ", Sqrt(["1 - ", r2])]),
            result.root_reduction,
            "the same, ignoring df",
        ),
    ]
    if fit.model.terms.intercept:
        yield Heading("Variance explained, and the smaller fall in the SD")
        yield values(Named("R2", r2, fit.r2, "the share of the variation explained"), *rows)
    else:
        hidden = (row._replace(label=None) for row in rows)
        yield values(Named("R2", r2, fit.r2, "uncentred: the share explained"), *hidden)


def _split_table(result: Anova) -> Iterator[Block]:
    fit = result.fit
    centre: Inline = [" - ", YBAR] if fit.model.terms.intercept else []
    parts: list[Inline] = [[Y, centre], [YHAT, centre], [Y, " - ", YHAT]]
    total, explained, residual = parts
    yield Heading("Each row's deviation")
    yield Paragraph(Math([total, " = ", Paren(explained), " + ", Paren(residual)]))
    by_row, sums = ByRow(fit.model, range(fit.n), _split), (None, None, fit.sst, fit.ssr, fit.sse)
    keys = Split.__match_args__[1:]
    headings: list[Inline] = [Y, YHAT, *map(Math, parts)]
    yield table(
        Column(None, fit.rows, "row"),
        Column("row", list(map(str, fit.rows)), foot=["sum of squares"]),
        *(
            Column(heading, by_row.column(attrgetter(key)), key, exact=False, foot=[foot])
            for key, heading, foot in zip(keys, headings, sums, strict=True)
        ),
        key="by_row",
    )


def _notes(result: Anova, show: Display) -> list[str]:
    notes = _numbered_groups(result) if show.is_for_scripts else []
    notes += model_notes(result.fit.model, show)
    if result.type > 1 and len(result.fit.model.terms.terms) > 1:
        notes.append(
            "Unless the design is balanced, these sums of squares do not add to the total."
        )
    if any(row.source == "Pure error" for row in result.rows):
        notes.append(
            "Lack of fit and pure error add up to the residuals. Pure error is the scatter among "
            "rows with the same predictors; a small p says that the model misses their means."
        )
    if not result.fit.model.terms.intercept:
        notes.append(
            "With no intercept, the total and R² are uncentred: they are measured about 0."
        )
    return notes


def _numbered_groups(result: Anova) -> list[str]:
    """Groups that are coded 1, 2 and 3 get one slope, as in R, which is seldom what was meant."""
    model = result.fit.model
    if any(row.source == "Pure error" for row in result.rows):
        return []
    coded = {name: levels for name in model.covariates if (levels := _codes(model, name))}
    spellings = [re.escape(backquoted(name)) for name in coded]
    as_factors = re.sub(rf"(?<= |:)({'|'.join(spellings)})(?= |:|$)", r"factor(\1)", model.formula)
    return [
        f"{name} is fitted as a number, with one slope across its values {listing(levels)}. To "
        f"compare them as groups, use the formula {shell_word(as_factors)}."
        for name, levels in coded.items()
    ]


def _codes(model: Model, name: str) -> list[int]:
    """The values of a plain term, if they are a few whole numbers in a row that each recur."""
    values = model.covariates[name].values
    uses = [
        node
        for node in model.design.variables.values()
        for own in names_in(node)
        if own.name == name
    ]
    if not all(isinstance(own, Name) for own in uses) or values.size() > MOST_GROUPS:
        return []
    counts = Counter(values.numerators)
    codes = sorted(own // values.denominator for own in counts if own % values.denominator == 0)
    is_a_run = len(codes) == len(counts) > 2 and codes[-1] - codes[0] + 1 == len(codes)
    return codes if is_a_run and codes[0] in (0, 1) and 2 * len(codes) <= len(values) else []


def _steps(result: Anova, builder: SolutionBuilder) -> Iterator[Section]:
    work = builder.work
    yield builder.explained()
    if builder.model.is_robust:
        yield Section(
            "The F tests", ("With robust errors each F is a Wald test; see `test --steps`.",)
        )
        return
    after = {1: "the terms above it", 2: "the terms that do not contain it", 3: "all other terms"}
    for row in (row for row in result.rows if row.f is not None):
        name = row.source
        work.values |= {f"SS[{name}]": row.ss, f"df[{name}]": Fraction(row.df)}
        story = f"Its sum of squares is the fall in SSE when {name} joins {after[result.type]}."
        claim = f"{name} adds nothing"
        if name == "Lack of fit":
            pure = result["Pure error"]
            work.know(MSE=pure.ms, df_error=pure.df)
            claim = "the model fits the mean at every x"
            story = (
                "Pure error is the sum of squares about the mean of each set of repeated rows. "
                "Lack of fit is the rest of SSE. In this test MSE and its df are pure error's."
            )
        steps = work.steps(f"MS[{name}]", f"F[{name}]", f"p_F[{name}]")
        decision = builder.decision("F", claim, statistic=f"F[{name}]", p=f"p_F[{name}]")
        yield Section(f"The test of {name}", (story, *steps, decision))
