"""The fitted model: its coefficients, and how much of the variation it explains."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import exactreg
from exactreg.arithmetic.real import Number, Value, inexact
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide, exact_text, sqrt
from exactreg.command import only
from exactreg.data.options import ReadOptions
from exactreg.distributions import f_tail
from exactreg.distributions.tails import NO_DF
from exactreg.document.blocks import Document
from exactreg.document.display import Display
from exactreg.document.result import Result
from exactreg.errors import InputError, listing, require_choice, suggestion
from exactreg.formula.tree import backquoted
from exactreg.models.criteria import Criteria, Share, criteria, log_of_product, shares
from exactreg.models.estimate import NO_VARIATION_LEFT, Estimate
from exactreg.models.methods import Methods
from exactreg.models.model import Model, Solution
from exactreg.models.options import ModelOptions
from exactreg.models.other_fit import OtherFit
from exactreg.models.specify import specify, with_options
from exactreg.models.wald import wald
from exactreg.record import Record, replace

if TYPE_CHECKING:
    from exactreg.models.units import FitUnits

NO_PREDICTORS = "the model has no predictors"
CONSTANT_RESPONSE = "the response does not vary, so there is nothing to explain"


class ByTerm(dict[str, Value]):
    """Values by R's name for the term. A name with spaces needs no back-quotes here."""

    @staticmethod
    def of(coefficients: Iterable[Estimate], quantity: str) -> ByTerm:
        return ByTerm({own.term: getattr(own, quantity) for own in coefficients})

    def __missing__(self, term: str) -> Value:
        term = str(term)
        if backquoted(term) in self:
            return self[backquoted(term)]
        for name in (own for own in self if re.sub(r"[\w.]+\$", "", own) == term):  # df$x is x
            return self[name]
        raise KeyError(f"No term {term!r}.{suggestion(term, self)} The terms are {listing(self)}.")

    def __repr__(self) -> str:
        def line(term: str, value: Value) -> str:
            if isinstance(value, Undefined):
                return f"{term:<{width}}  {value}"
            text, exact = Rounding().text(value), exact_text(value) or ""
            return f"{term:<{width}}  {text:>12}" + f"  = {exact}" * (
                exact != text and 0 < len(exact) <= 24
            )

        width = max(map(len, self), default=0)
        return "\n".join(line(term, value) for term, value in self.items())

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))


class Dependency(Record):
    """The column `term` is this combination of earlier ones, so it adds nothing to the model."""

    term: str
    combination: dict[str, Number]
    exact: bool


class Line(Record):
    """The sums behind a straight line. It passes through (xbar, ybar) with slope sxy/sxx."""

    xbar: Number
    ybar: Number
    sxx: Number
    sxy: Number
    syy: Number

    @property
    def r(self) -> Value:
        if self.syy == 0:
            return Undefined(CONSTANT_RESPONSE)
        return divide(self.sxy, sqrt(self.sxx * self.syy), "the predictor does not vary")


class Fit(Result, Methods, Record):
    """A least squares fit. `ssr` is the regression sum of squares and `sse` the residual one."""

    model: Model
    coefficients: tuple[Estimate, ...]
    ssr: Value
    sse: Value
    sst: Value
    ybar: Value
    line: Line | None  # if the model is a straight line with an intercept
    centres: dict[str, Fraction] = {}  # subtracted from these columns
    uncentred: Fit | None = None

    @property
    def n(self) -> int:
        return len(self.model.frame)

    @property
    def rows(self) -> tuple[int, ...]:
        """The number of each row that was fitted, counting from 1."""
        return tuple(self.model.frame.rows)

    @property
    def dropped_rows(self) -> tuple[int, ...]:
        return self.model.sample.dropped_rows

    @property
    def rank(self) -> int:
        return self.model.solution.fit.rank

    @property
    def df_model(self) -> int:
        return self.rank - self.model.terms.intercept

    @property
    def df_error(self) -> int:
        return self.model.solution.fit.df_error

    @property
    def df_total(self) -> int:
        return self.df_model + self.df_error

    @property
    def coef(self) -> ByTerm:
        return ByTerm.of(self.coefficients, "estimate")

    @property
    def se(self) -> ByTerm:
        return ByTerm.of(self.coefficients, "se")

    @property
    def t(self) -> ByTerm:
        return ByTerm.of(self.coefficients, "t")

    @property
    def p(self) -> ByTerm:
        return ByTerm.of(self.coefficients, "p")

    @property
    def msr(self) -> Value:
        return divide(self.ssr, self.df_model, NO_PREDICTORS)

    @cached_property
    def mse(self) -> Value:
        return self.model.compute(lambda solution: solution.mse)

    @property
    def s(self) -> Value:
        return sqrt(self.mse)

    @property
    def r2(self) -> Value:
        return divide(self.ssr, self.sst, CONSTANT_RESPONSE)

    @property
    def variance_y(self) -> Value:
        return divide(self.sst, self.df_total, NO_DF.reason)

    @property
    def adj_r2(self) -> Value:
        return 1 - divide(self.mse, self.variance_y, CONSTANT_RESPONSE)

    @property
    def cv(self) -> Value:
        """The coefficient of variation: s as a percentage of the mean response."""
        return 100 * divide(self.s, self.ybar, "the mean response is 0")

    @cached_property
    def f(self) -> Value:
        """The test that every slope is 0. With robust errors it is a Wald test."""
        if self.model.is_robust:
            return divide(self.model.compute(_all_slopes_wald), self.df_model, NO_PREDICTORS)
        return divide(self.msr, self.mse, NO_VARIATION_LEFT)

    @property
    def p_f(self) -> Value:
        return f_tail(self.f, self.df_model, self.model.inference.df)

    @cached_property
    def _criteria(self) -> Criteria:
        log_weights = self.model.compute(lambda own: log_of_product(own.fit.weights))
        return criteria(self.sse, self.n, self.rank, log_weights)

    @property
    def aic(self) -> Value:
        return self._criteria.aic

    @property
    def bic(self) -> Value:
        return self._criteria.bic

    @cached_property
    def shares(self) -> dict[str, Share]:
        """Each slope standardized, with its partial correlation and partial R²."""
        return {name: Share(*own) for name, own in self.model.compute(shares).items()}

    @cached_property
    def fitted(self) -> tuple[Value, ...]:
        return self.model.compute(lambda solution: tuple(solution.fitted))

    @cached_property
    def residuals(self) -> tuple[Value, ...]:
        return self.model.compute(lambda solution: tuple(solution.fit.residuals))

    @cached_property
    def covariance(self) -> tuple[tuple[Value, ...], ...]:
        """The covariance matrix of the coefficients, in their order."""
        return self.model.compute(_covariance)

    @cached_property
    def dependencies(self) -> tuple[Dependency, ...]:
        """Why each undefined coefficient is undefined."""
        return dependencies(self.model)

    @cached_property
    def units(self) -> FitUnits | None:
        """The units of its numbers, if any of its columns has one."""
        if not any(variable.unit for variable in self.model.frame.variables.values()):
            return None
        from exactreg.models.units import FitUnits

        return FitUnits(self.model)

    def describe(self, show: Display) -> Document:
        return exactreg.fit(self).describe(show)

    def table(self, name: str) -> dict[str, list[Any]]:
        """Its "coefficients", "rows" or "model" as columns of floats, for pandas or Polars."""
        require_choice("The table", name, ("coefficients", "rows", "model"))
        return exactreg.diagnose(self).table(name) if name == "rows" else super().table(name)


def fit_model(model: Model) -> Fit:
    return model.compute(_fit)


Source = str | Fit | OtherFit | None  # a formula, a fit, or nothing for the data's own formula


def fit_of(source: Source, data: object, options: Mapping[str, Any]) -> Fit:
    """What an analysis works on: a formula fitted to data, or a fit with any new options."""
    chosen = only(ModelOptions, options)
    if isinstance(source, OtherFit):
        raise source.refusal("This analysis")
    if not isinstance(source, Fit):
        return fit_model(specify(source, data, **chosen))
    if data is not None or only(ReadOptions, chosen):
        raise InputError(
            "A fit has read its data already. Give data, and how to read them, to fit()."
        )
    if not chosen:
        return source
    if source.uncentred and chosen.keys() & {"weights", "cluster"}:
        raise InputError("Give ‹weights› or ‹cluster› to fit(), together with ‹center›.")
    again = fit_model(with_options(source.model, chosen))
    uncentred = source.uncentred and fit_of(source.uncentred, None, chosen)
    return replace(
        again, line=(uncentred or again).line, centres=source.centres, uncentred=uncentred
    )


def uncentred_fit_of(source: Source, data: object, options: Mapping[str, Any]) -> Fit:
    """The same, for an analysis that speaks of the predictors' own values."""
    return fit_of(
        (source.uncentred or source) if isinstance(source, Fit) else source, data, options
    )


def model_of(source: Source, data: object, options: Mapping[str, Any]) -> Model:
    """The same, without solving it yet."""
    if isinstance(source, Fit | OtherFit):
        return fit_of(source, data, options).model
    return specify(source, data, **only(ModelOptions, options))


def require_plain(model: Model, what: str) -> None:
    if model.sample.weights is not None or model.is_robust:
        raise InputError(f"{what} takes no weights, clusters or robust errors.")


def require_line(result: Fit) -> Line:
    if result.line is None:
        raise InputError(
            f'This needs one numeric predictor and an intercept, as in "y ~ x", '
            f"not {result.model.formula}."
        )
    return result.line


def _fit(solution: Solution) -> Fit:
    coefficients = tuple(map(solution.coefficient, range(len(solution.fit.columns))))
    sse, sst = solution.fit.sse, solution.sst
    return Fit(solution.model, coefficients, sst - sse, sse, sst, solution.ybar, _line(solution))


def _line(solution: Solution) -> Line | None:
    model, sums = solution.model, solution.fit
    if not model.terms.intercept or len(sums.columns) != 2 or model.design.factors:
        return None
    xbar = sums.mean(sums.columns[1])
    sxx = sums.column_on(1, [0]).sse
    sxy = sums.product(1, -1) - sums.total_weight * xbar * solution.ybar
    return Line(xbar, solution.ybar, sxx, sxy, solution.sst)


def _covariance(solution: Solution) -> tuple[tuple[Value, ...], ...]:
    form, fit = solution.covariance, solution.fit
    place = {k: i for i, k in enumerate(fit.kept)}

    def entry(i: int, j: int) -> Value:
        if i not in place or j not in place:
            return solution.coefficient(j if i in place else i).variance
        if isinstance(form, Undefined):
            return form
        return form.entry(place[i], place[j])

    every = range(len(fit.columns))
    return tuple(tuple(entry(i, j) for j in every) for i in every)


def _all_slopes_wald(solution: Solution) -> Value:
    return wald(
        solution, [solution.unit(k) for k in solution.fit.kept[solution.model.terms.intercept :]]
    )


def dependencies(model: Model) -> tuple[Dependency, ...]:
    return model.compute(_dependencies)


def _dependencies(solution: Solution) -> tuple[Dependency, ...]:
    names = solution.model.design.names
    return tuple(
        Dependency(
            names[j], {names[k]: b if exact else inexact(b) for k, b in combo.items()}, exact
        )
        for j, combo, exact in solution.fit.relations
    )
