"""`anova`, `test` and `diagnose` for a generalized linear model. Deviance plays SSE's part."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

from exactreg.analyses.diagnose import EVERY_ROW_UP_TO, NOTABLE_ROWS
from exactreg.analyses.kinds.base import KindFit
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide
from exactreg.distributions.tails import NO_DF
from exactreg.document.blocks import Block, Document, Heading, Paragraph
from exactreg.document.display import Display
from exactreg.document.plots import BLUE, Axis, Panel, Picture, Points, Rule
from exactreg.document.result import Result
from exactreg.document.tables import Column, Named, attribute_column, table, values
from exactreg.document.wording import conclusion
from exactreg.errors import InputError
from exactreg.formula.terms import Term
from exactreg.models.iteration import decimals_of, digits_of, working

Generalized = Any  # the `Fitted` of `generalized`, which calls on this module


def _refuse_others(fit: KindFit, options: dict[str, Any]) -> None:
    for name in (name for name, value in options.items() if value):
        raise fit.refusal(f"‹{name}›")


class Source(NamedTuple):
    source: str
    df: int
    chi2: Value
    p: Value
    df_left: int
    deviance: Value  # that is left


@dataclass(frozen=True, repr=False, eq=False)
class DevianceTable(Result):
    fit: KindFit
    type: int
    rows: tuple[Source, ...]

    def describe(self, show: Display) -> Document:
        after = {1: "those above it", 2: "all that do not contain it", 3: "all the others"}[
            self.type
        ]
        column = partial(attribute_column, self.rows)
        headings = {"source": "term", "df": "df", "chi2": "fall in deviance", "p": "p"}
        headings |= {"df_left": "df left", "deviance": "deviance left"} if self.type == 1 else {}
        blocks: list[Block] = [
            Heading(f"Analysis of deviance: each term after {after}"),
            table(*(column(*own) for own in headings.items()), key="rows"),
        ]
        return self.fit.report(blocks, show)


def anova(fit: Generalized, type: int, **others: Any) -> DevianceTable:
    _refuse_others(fit, others)
    model = fit.model
    terms, owners = model.terms.terms, [column.term for column in model.design.columns]
    if not terms:
        raise InputError("The model has no terms to test.")

    def row(term: Term) -> Source:
        before = {
            1: terms[: terms.index(term)],
            2: [own for own in terms if not set(term) <= set(own)],
            3: [own for own in terms if own != term],
        }[type]
        smaller, larger = (
            fit.on(tuple(j for j, own in enumerate(owners) if own in chosen))
            for chosen in (((), *before), ((), *before, term))
        )
        fall, df, p = fit.likelihood_ratio(smaller, larger)
        return Source(
            ":".join(term), df, fall, p, fit.n - len(larger.kept), fit.deviance_of(larger)
        )

    return DevianceTable(fit, type, tuple(map(row, terms)))


@dataclass(frozen=True, repr=False, eq=False)
class LikelihoodRatio(Result):
    fit: Generalized
    reduced: Generalized
    chi2: Value
    df: int
    p: Value

    def describe(self, show: Display) -> Document:
        blocks: list[Block] = [
            Heading(f"Likelihood-ratio test against {self.reduced.model.formula}"),
            values(
                Named("deviance_reduced", "reduced deviance", self.reduced.deviance),
                Named("deviance", "full deviance", self.fit.deviance),
                Named("chi2", "χ²", self.chi2, f"their difference, on {self.df} df"),
                Named("df", None, self.df),
                Named("p", "p", self.p),
            ),
            Paragraph(conclusion(self.p, self.fit.model.inference.level)),
        ]
        return self.fit.report(blocks, show)  # type: ignore[no-any-return]


def test(fit: Generalized, against: Any, **others: Any) -> LikelihoodRatio:
    if not against or any(others.values()):
        raise InputError(
            f"For {fit.name}, a test compares two models. Give the smaller with ‹against›, "
            "and nothing else."
        )
    model = fit.model
    if isinstance(against, str):
        options = {
            name: own for name, own in fit.options.items() if name not in ("reference", "names")
        }
        against = type(fit)(against, model.sample.table, options, model.frame.rows)
    if getattr(against, "family", None) != fit.family:
        raise InputError(f"‹against› must be a formula, or a fit by {fit.name} too.")
    if list(against.model.frame.rows) != list(model.frame.rows):
        raise InputError(
            "The two models use different rows, so their deviances cannot be compared."
        )
    ours, theirs = (own.glm.counts(model.first_run) for own in (fit, against))
    if any((a - b).size() for a, b in zip(ours[2:], theirs[2:], strict=True)):
        raise InputError("The two models must have the same response, weights and offset.")
    full = model.solution.fit
    if full.with_columns(against.model.solution.fit).rank != full.rank:
        raise InputError(f"{against.model.formula} is not a special case of {model.formula}.")
    return LikelihoodRatio(fit, against, *fit.likelihood_ratio(against.glm, fit.glm))


class Residual(NamedTuple):
    observed: Value  # a share or a count
    fitted: Value
    pearson: Value
    deviance: Value
    leverage: Value
    cooks_d: Value


def _residuals(fit: Generalized, run: int) -> list[Residual]:
    """Of the live rows."""
    glm = fit.glm
    rows, step = glm.live_counts(run), glm.last_step(run)
    with working(digits_of(run)):
        columns = (
            *map(decimals_of, (rows.counts, rows.sizes, step.fit.leverages)),
            *rows.surprises(step.eta),
            rows.deviances(step.eta),
        )
        found = []
        for count, size, h, gap, variance, deviance in zip(*columns, strict=True):
            is_alone = 1 - h < Decimal(1).scaleb(-digits_of(run))
            pearson = gap / variance.sqrt()
            own = (
                count / size,
                (count - gap) / size,
                pearson,
                abs(deviance).sqrt().copy_sign(gap),
                h,
            )
            cook = (
                Undefined("a row has leverage 1")
                if is_alone
                else Fraction(pearson**2 * h / (1 - h) ** 2 / len(glm.kept))
            )
            found.append(Residual(*map(Fraction, own), cook))  # type: ignore[call-arg]
    return found


@dataclass(frozen=True, repr=False, eq=False)
class GlmDiagnostics(Result):
    fit: Generalized
    show_all: bool
    at: Callable[[int], list[Residual]]  # for each run

    def _blocks(self, show: Display) -> Iterator[Block]:
        fit, glm = self.fit, self.fit.glm
        rough, places = self.at(fit.model.first_run), list(range(len(glm.live)))
        if is_cut := len(places) > EVERY_ROW_UP_TO and not (self.show_all or show.is_for_scripts):
            places = sorted(places, key=lambda i: -abs(float(rough[i].deviance)))[:NOTABLE_ROWS]
        rows: Sequence[Sequence[Value]] = fit.compute(
            lambda own: tuple(self.at(own.solution.run)[i] for i in places)
        )
        observed = glm.live_counts(fit.model.first_run)
        shown = list(zip(*rows, strict=True))
        shown[0] = tuple(observed.counts[i] / observed.sizes[i] for i in places)
        headings = ("observed", "fitted", "Pearson", "deviance", "leverage", "Cook's D")
        yield from fit.equation(show)
        yield Heading(
            f"The {NOTABLE_ROWS} largest residuals; --all-rows lists all" if is_cut else "Residuals"
        )
        yield table(
            Column("row", [fit.model.frame.rows[glm.live[i]] for i in places], "row"),
            *map(partial(Column, exact=False), headings, shown, Residual._fields),
            key="rows",
        )
        pearson = fit.compute(lambda own: sum(row.pearson**2 for row in self.at(own.solution.run)))
        df = fit.n - len(glm.kept)
        yield Heading("The model as a whole")
        yield values(
            Named("pearson_chi2", "Pearson's χ²", pearson, f"on {df} df"),
            Named(
                "dispersion",
                "dispersion",
                divide(pearson, df, NO_DF.reason),
                "χ² over its df. Well above 1, the standard errors are too small. "
                "It says nothing for single yes-or-no rows.",
            ),
        )

    def _picture(self) -> Picture:
        rows = self.at(self.fit.model.first_run)
        points = Points(
            [float(own.fitted) for own in rows], [float(own.deviance) for own in rows], BLUE
        )
        panel = Panel(
            "Residuals against fitted values",
            Axis("fitted"),
            Axis("deviance residual"),
            [Rule((0, 0), 0), points],
        )
        return Picture("the residuals", [panel])

    def describe(self, show: Display) -> Document:
        return self.fit.report(self._blocks(show), show)._replace(plot=self._picture)  # type: ignore[no-any-return]


def diagnose(fit: Generalized, all_rows: bool, **others: Any) -> GlmDiagnostics:
    _refuse_others(fit, others)
    if not fit.glm.used:
        raise InputError("The data are completely separated, so there are no residuals to look at.")
    return GlmDiagnostics(fit, all_rows, cache(partial(_residuals, fit)))


ANALYSES: dict[str, Any] = {"anova": anova, "test": test, "diagnose": diagnose}
