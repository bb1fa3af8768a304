"""The general linear test: of restrictions on the coefficients, or against a reduced model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Unpack, cast

from exactreg.analyses.kinds import other_kind
from exactreg.analyses.notes import about_model, model_notes
from exactreg.analyses.restrictions import Restriction, read_restrictions
from exactreg.arithmetic.matrices import RowSpace
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide
from exactreg.command import command, only
from exactreg.data.options import words_in
from exactreg.distributions import f_tail
from exactreg.document.blocks import Block, Data, Document, Paragraph, TextTable
from exactreg.document.display import Display, percent
from exactreg.document.inline import UserName
from exactreg.document.plain import plain
from exactreg.document.result import Result
from exactreg.document.sums import signed_sum
from exactreg.document.tables import Named, by_rows, values
from exactreg.document.wording import conclusion, stated_hypotheses
from exactreg.errors import InputError, listing, quoted
from exactreg.formula.formulas import parse_formula
from exactreg.formula.tree import label
from exactreg.models.estimate import (
    NEEDS_EQUAL_VARIANCES,
    NO_VARIATION_LEFT,
    Estimate,
)
from exactreg.models.fit import Fit, Source, fit_model, fit_of, uncentred_fit_of
from exactreg.models.model import Model, Solution
from exactreg.models.options import Alternative, ModelOptions
from exactreg.models.other_fit import OtherFit
from exactreg.models.specify import on_the_same_rows, specify_together, with_options
from exactreg.models.wald import hypothesis_ss, restrictions_to, wald
from exactreg.record import replace
from exactreg.steps.items import Identity, Item, Matrix, Section
from exactreg.steps.options import AnyKindOptions, working_for

if TYPE_CHECKING:
    from exactreg.steps.builder import SolutionBuilder
    from exactreg.steps.worked import Working


@dataclass(frozen=True)
class Outcome:
    """The numbers of a test: the rise in SSE, F, and the estimate if there is one restriction."""

    ss: Value
    f: Value
    estimate: Estimate | None


@dataclass(frozen=True, repr=False, eq=False)
class HypothesisTest(Result):
    fit: Fit
    restrictions: tuple[Restriction, ...]
    outcome: Outcome
    alternative: str = "two-sided"
    redundant: tuple[str, ...] = ()  # what was typed but follows from the rest
    reduced: Fit | None = None
    working: Working | None = None

    @property
    def df(self) -> tuple[int, int]:
        return len(self.restrictions), self.fit.model.inference.df

    @property
    def f(self) -> Value:
        return self.outcome.f

    @property
    def sse_reduced(self) -> Value:
        return self.fit.sse + self.outcome.ss

    @property
    def a(self) -> Value:
        """The share of the variation left by the reduced model that the full model explains."""
        if self.fit.model.is_robust:
            return NEEDS_EQUAL_VARIANCES
        return divide(self.outcome.ss, self.sse_reduced, "the reduced model leaves no variation")

    def _single(self) -> Estimate:
        if self.outcome.estimate is None:
            raise AttributeError("Only a test of one restriction has an estimate, se and t.")
        return self.outcome.estimate

    @property
    def estimate(self) -> Value:
        """Lb, to be compared with the restriction's target h."""
        return self._single().estimate

    @property
    def se(self) -> Value:
        return self._single().se

    @property
    def t(self) -> Value:
        return self._single().t_against(self.restrictions[0].target)

    @property
    def p(self) -> Value:
        if self.alternative == "two-sided":
            return f_tail(self.f, *self.df)
        return self.fit.model.inference.p(self.t, self.alternative)

    def describe(self, show: Display) -> Document:
        return about_model(self.fit.model, _blocks(self, show), _notes(self, show))


@command
def test(
    formula: Source = None,
    data: object = None,
    *hypotheses: str | Sequence[str],
    against: Annotated[Source, "a reduced model, in place of hypotheses", "FORMULA"] = None,
    alternative: Alternative | None = None,
    **options: Unpack[AnyKindOptions],
) -> HypothesisTest:
    """Test hypotheses such as "x1 = x2" together, or a full model against a reduced one.

    For a one-sided test, write "x > 1".

    $ exactreg test galton "parent = 1"
    $ exactreg test galton "parent < 1"
    $ exactreg test plantgrowth "grouptrt1 = grouptrt2" "grouptrt1 = 0"
    $ exactreg test toothgrowth --against "len ~ supp + dose"

    >>> test("hurricanes ~ decade", "hurricanes", "decade = 0").f
    Fraction(600, 211)
    """
    texts = [text for given in hypotheses for text in words_in(given)]
    if other := other_kind(formula, data, options):
        asked = {"texts": texts, "side": alternative, "steps": options.get("steps")}
        return cast(HypothesisTest, other.analysis("test", against=against, **asked))
    if isinstance(against, OtherFit):
        raise against.refusal("A test beside a least squares fit")
    if bool(texts) == (against is not None):
        raise InputError('Give either hypotheses such as "x = 0", or a reduced model as ‹against›.')
    if against is None:
        fit = fit_of(formula, data, options)
        result = _of_restrictions(fit, read_restrictions(texts, fit.model.design))
    else:
        result = _of_nested(*_full_and_reduced(formula, against, data, only(ModelOptions, options)))
    result = replace(result, alternative=_direction(result, alternative))
    shape = {"zero_null": result.restrictions[0].target == 0, "alternative": result.alternative}
    return replace(
        result, working=working_for(result.fit, options, partial(_steps, result), **shape)
    )


def _direction(result: HypothesisTest, chosen: str | None) -> str:
    sides = {chosen, *(r.alternative for r in result.restrictions)} - {None, "two-sided"}
    if sides and (len(result.restrictions) > 1 or len(sides) > 1 or chosen == "two-sided"):
        raise InputError("A one-sided test takes a single restriction, in a single direction.")
    return str(sides.pop()) if sides else "two-sided"


def _of_restrictions(fit: Fit, typed: Sequence[Restriction]) -> HypothesisTest:
    space, kept, redundant = RowSpace(), list[Restriction](), []
    for restriction in typed:
        pivot = space.add([*restriction.weights, restriction.target])
        if pivot == len(restriction.weights):  # the rows combine to say that 0 is not 0
            raise InputError(
                f"The hypotheses are contradictory: {quoted(restriction.text)} cannot hold "
                f"together with {listing(quoted(r.text) for r in kept)}. Drop one."
            )
        if pivot is None and restriction.alternative == "two-sided":
            redundant.append(restriction.text)
        else:
            kept.append(restriction)
    outcome = fit.model.compute(lambda solution: _outcome(solution, kept))
    return HypothesisTest(fit, tuple(kept), outcome, redundant=tuple(redundant))


def _outcome(
    solution: Solution, restrictions: Sequence[Restriction], ss: Value | None = None
) -> Outcome:
    rows, targets = [r.weights for r in restrictions], [r.target for r in restrictions]
    estimate = None
    if len(rows) == 1:
        estimate = solution.estimate(restrictions[0].text, rows[0])
    if ss is None:
        for restriction in restrictions:
            if not solution.fit.is_estimable(restriction.weights):
                ss = Undefined(
                    f"{quoted(restriction.text)} is not estimable, as the answer depends on which "
                    "of the dependent columns is dropped"
                )
                return Outcome(ss, ss, estimate)
        ss = hypothesis_ss(solution, rows, targets)
    if solution.model.is_robust:
        return Outcome(ss, wald(solution, rows, targets) / len(rows), estimate)
    return Outcome(ss, divide(ss / len(rows), solution.mse, NO_VARIATION_LEFT), estimate)


def _full_and_reduced(
    formula: Source, against: str | Fit, data: object, options: ModelOptions
) -> Sequence[Model]:
    """The two models, on the same rows."""
    assert not isinstance(formula, OtherFit)
    if isinstance(against, Fit):
        full = uncentred_fit_of(formula, data, options).model
        reduced = (against.uncentred or against).model
        if _observations(full) != _observations(reduced):
            raise InputError(
                "The two fits must have the same rows, response and weights. Give the reduced "
                "model's formula as ‹against›, and it is fitted to the full one's rows."
            )
        return full, reduced
    typed = formula.model.sample.formula if isinstance(formula, Fit) else formula
    if against.lstrip().startswith("~") and typed:
        against = f"{label(parse_formula(typed).response)} {against}"
    if isinstance(formula, Fit):
        return on_the_same_rows(uncentred_fit_of(formula, data, options).model, [against], {})
    return specify_together([formula, against], data, **options)


def _observations(model: Model) -> list[list[object]]:
    fit = model.solve(0).fit
    return [list(model.frame.rows), list(fit.y), list(fit.weights or ())]


def _of_nested(full: Model, reduced: Model) -> HypothesisTest:
    if full.response.casefold() != reduced.response.casefold():
        raise InputError(
            f"The two models must have the same response, not {full.response} and "
            f"{reduced.response}."
        )

    def restrictions(solution: Solution) -> tuple[Restriction, ...]:
        return _nesting(solution, reduced.solve(solution.run))

    def outcome(solution: Solution) -> Outcome:
        ss = reduced.solve(solution.run).fit.sse - solution.fit.sse
        return _outcome(solution, restrictions(solution), ss)

    fit = fit_model(full)
    if full.is_exact and not reduced.is_exact:  # a copy, so that a caller's fit stays exact
        full = with_options(full, {})
        full.solution.has_rounded = True
    return HypothesisTest(
        fit,
        restrictions(full.solution),
        full.compute(outcome),
        reduced=fit_model(reduced),
    )


def _nesting(full: Solution, reduced: Solution) -> tuple[Restriction, ...]:
    """The restrictions that turn the full model into the reduced one, if any do.

    Nesting is a fact about the columns, not their names: x + z contains I(x + z).
    """
    width, both = len(full.fit.columns), full.fit.with_columns(reduced.fit)
    if outside := [reduced.model.design.names[j - width] for j in both.kept if j >= width]:
        swapped = both.rank == reduced.fit.rank
        raise InputError(
            f"The models are not nested: {listing(outside)} in the reduced model cannot be made "
            "from the full model's columns. "
            + (
                "Swap them: ‹against› takes the smaller one."
                if swapped
                else "Add it to the full one."
            )
        )
    if reduced.fit.rank == full.fit.rank:
        raise InputError("The two formulas are the same model, so there is nothing to test.")
    rows = restrictions_to(both, [width + j for j in reduced.fit.kept], width)
    return tuple(Restriction("", tuple(row)) for row in rows)


def sides(test: HypothesisTest, restriction: Restriction, show: Display) -> tuple[str, str]:
    """A restriction in terms of the coefficients, with the constant on the right."""
    pairs = zip(restriction.weights, test.fit.coef, strict=True)
    left = signed_sum(
        [(weight, UserName(term)) for weight, term in pairs if weight != 0], show.short
    )
    return plain(left), plain(show.short(restriction.target))


def _blocks(test: HypothesisTest, show: Display) -> Iterator[Block]:
    fit, (q, df) = test.fit, test.df
    written = [sides(test, restriction, show) for restriction in test.restrictions]
    if q == 1:
        yield stated_hypotheses(*written[0], test.alternative)
    else:
        joint = listing((r.text or " = ".join(sides(test, r, show)) for r in test.restrictions), 20)
        yield TextTable(
            [], [["null hypothesis", joint], ["alternative", "not all of these hold"]], "lw"
        )
    reduced = f"reduced: {test.reduced.model.formula}" if test.reduced else "under the null"
    yield by_rows(
        ["model", "df", "SSE"],
        [
            [reduced if len(reduced) < 60 else "reduced", fit.df_error + q, test.sse_reduced],
            ["full", fit.df_error, fit.sse],
            ["difference", q, test.outcome.ss],
        ],
    )
    rows: list[Named] = []
    if estimate := test.outcome.estimate:
        level = percent(estimate.inference.level)
        rows += [
            Named("estimate", "estimate", test.estimate, f"of {written[0][0]}"),
            Named("se", "std. error", test.se),
            Named("lower", "lower", estimate.lower, f"the two-sided {level} interval"),
            Named("upper", "upper", estimate.upper),
            Named("t", "t", test.t, f"on {df} df"),
        ]
    yield values(
        *rows,
        Named("F", "F", test.f, f"on {q} and {df} df"),
        Named("p", "p", test.p, "" if test.alternative == "two-sided" else "one-sided, from t"),
        Named("a", "a", test.a, "the share of the reduced model's SSE that the full one explains"),
    )
    yield Paragraph(conclusion(test.p, fit.model.inference.level))
    stated = {"hypotheses": list(map(" = ".join, written)), "alternative": test.alternative}
    yield Data(lambda: stated | {"df": test.df, "SSE": fit.sse, "SSE_reduced": test.sse_reduced})
    if test.working:
        yield from test.working.blocks(show)


def _notes(test: HypothesisTest, show: Display) -> list[str]:
    redundant = (
        f"'{text}' is redundant: it follows from the hypotheses before it, so it adds no df."
        for text in test.redundant
    )
    return [*redundant, *_interactions(test), *model_notes(test.fit.model, show)]


def _interactions(test: HypothesisTest) -> Iterator[str]:
    """A term that is tested without its interactions is tested at only one place."""
    design = test.fit.model.design
    rows = (zip(own.weights, design.columns, strict=True) for own in test.restrictions)
    tested = dict.fromkeys(column.term for row in rows for weight, column in row if weight)
    for term in filter(None, () if test.reduced else tested):
        above = (own for own in design.terms.terms if set(term) < set(own) and own not in tested)
        if others := dict.fromkeys(name for own in above for name in own if name not in term):
            where = {"effect": "averaged over", "treatment": "at its reference level", None: "0"}
            at = (f"{name} is {where[design.codings.get(name)]}" for name in others)
            yield f"{':'.join(term)} interacts, so it is tested only where {listing(at)}."


def _steps(test: HypothesisTest, builder: SolutionBuilder) -> Iterator[Section]:
    work, solution = builder.work, builder.solution
    rows = [restriction.weights for restriction in test.restrictions]
    targets = [restriction.target for restriction in test.restrictions]
    if not all(map(solution.fit.is_estimable, rows)):
        return
    kept = [solution.on_kept(row) for row in rows]
    used = [(j, weight) for j, weight in zip(builder.terms, kept[0], strict=True) if weight]
    if len(rows) == 1 and len(used) == 1 and used[0][1] == 1 and not test.reduced:
        work.know(**{f"null_b{used[0][0]}": targets[0]})
        yield builder.inference(used[0][0])
        return
    form = solution.covariance if builder.model.is_robust else solution.fit.inverse
    items: list[Item] = []
    if not isinstance(form, Undefined) and (builder.model.is_robust or not test.reduced):
        middle = "V" if builder.model.is_robust else "C"
        gaps = ((solution.value(row) - h,) for row, h in zip(rows, targets, strict=True))
        items += [
            "The null hypothesis is Lβ = h, and the estimates miss it by d = Lb - h. "
            f"C is (X′{'W' * builder.shape.weighted}X)⁻¹.",
            Matrix("L", tuple(map(tuple, kept))),
            Matrix("d", tuple(gaps)),
            Matrix(f"L{middle}L′", tuple(map(tuple, form.restricted(kept).fractions()))),
        ]
    work.know(df_test=len(rows))
    if builder.model.is_robust:
        work.know(F_test=test.f)
        items += builder.cluster_df()
        items.append("V is the robust covariance matrix. F is d′(LVL′)⁻¹d over the rows of L.")
    else:
        work.know(SSE_reduced=solution.fit.sse + hypothesis_ss(solution, rows, targets))
        items.append(
            f"Fit the reduced model, {test.reduced.model.formula}, in the same way for its SSE."
            if test.reduced
            else "Imposing the hypothesis raises SSE by d′(LCL′)⁻¹d, to the reduced model's SSE."
        )
        items += work.steps("F_test", "a")
    items.append(work.step("p_test"))
    if test.alternative != "two-sided":
        agrees = (solution.value(rows[0]) > targets[0]) == (test.alternative == "greater")
        items.append(
            "That is for both sides. The estimate lies on the alternative's side, so halve it."
            if agrees
            else "That is for both sides. The estimate lies on the wrong side, so take 1 - p/2."
        )
        work.know(p_test=test.p)
        items.append(Identity("p_test", ((test.p, ()),)))
    items.append(builder.decision("F", "the restrictions hold", statistic="F_test", p="p_test"))
    yield Section("The general linear test", tuple(items))
