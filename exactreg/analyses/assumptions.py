"""Summaries that check a whole model: PRESS, variance inflation, Durbin-Watson, Breusch-Pagan."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from exactreg.arithmetic.deferred_vector import remembered, square_roots
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import divide
from exactreg.arithmetic.vector import Vector
from exactreg.distributions import chi2_tail
from exactreg.document.blocks import Block, Heading, Paragraph
from exactreg.document.tables import Column, Named, table, values
from exactreg.errors import listing
from exactreg.formula.terms import Term
from exactreg.models.estimate import NO_VARIATION_LEFT
from exactreg.models.fit import Fit
from exactreg.models.least_squares import LeastSquares
from exactreg.models.model import Solution
from exactreg.models.sandwich import leverage_one


@dataclass(frozen=True)
class Checks:
    press: Value
    vif: dict[str, Value]  # by term; generalized, for a term of several columns
    durbin_watson: Value
    breusch_pagan: Value
    df_breusch_pagan: int

    @property
    def p_breusch_pagan(self) -> Value:
        return chi2_tail(self.breusch_pagan, self.df_breusch_pagan)


def checks(solution: Solution) -> Checks:
    vif = {":".join(term): _inflation(solution, term) for term in solution.model.terms.terms}
    return Checks(
        press_of(solution, solution.fit), vif, durbin_watson(solution), *_breusch_pagan(solution)
    )


def press_of(solution: Solution, fit: LeastSquares) -> Value:
    """Σ w·(e/(1 − h))²: the SSE if each row were predicted from all the others."""
    room = 1 - fit.leverages
    if 0 in (signs := room.signs()):
        return leverage_one(solution.model.frame.rows[signs.index(0)])
    return solution.quotients(fit.weighted(fit.residuals**2), room**2).total()


def _inflation(solution: Solution, term: Term) -> Value:
    """A term's variation by itself, over what is left of it after the other terms.

    For one column that is 1/(1 − R²) of its regression on the others. For several columns,
    variation is measured by a determinant. What is left is 1 over the term's part of (X′X)⁻¹.
    """
    fit, columns = solution.fit, solution.model.design.columns
    own = [j for j, column in enumerate(columns) if column.term == term]
    units = list(map(solution.unit, own))
    if not all(map(fit.is_estimable, units)):
        return Undefined(f"{':'.join(term)} depends exactly on other columns")
    if len(solution.model.terms.terms) == 1:
        return Fraction(1)
    given = [0] if solution.model.terms.intercept else []
    by_itself = fit.on(given + own).determinant / fit.on(given).determinant
    return by_itself * fit.inverse.restricted(list(map(solution.on_kept, units))).determinant()


def durbin_watson(solution: Solution) -> Value:
    """Σ(eᵢ − eᵢ₋₁)²/Σeᵢ², in the order of the rows."""
    fit = solution.fit
    e = fit.residuals
    if fit.weights is not None:
        e *= square_roots(fit.weights)
    steps = e.differences()
    return divide(steps.dot(steps), fit.sse, NO_VARIATION_LEFT)


def _breusch_pagan(solution: Solution) -> tuple[Value, int]:
    """Koenker's form: n·R² from regressing the squared residuals on the model's columns."""
    fit = solution.fit
    n, squares, design = len(fit.y), remembered(fit.weighted(fit.residuals**2)), fit
    if fit.weights is not None or not solution.model.terms.intercept:
        design = LeastSquares([Vector.constant(1, n), *(fit.columns[k] for k in fit.kept)], fit.y)
    if design.rank == 1:
        return Undefined("the model has no predictors"), 0
    correction = squares.total() ** 2 / n
    explained = (
        design.inverse.of([squares.dot(design.columns[k]) for k in design.kept]) - correction
    )
    r2 = divide(explained, squares.dot(squares) - correction, "the residuals are all the same size")
    return n * r2, design.rank - 1


def describe_checks(found: Checks, fit: Fit) -> Iterator[Block]:
    statistic, df, p = found.breusch_pagan, found.df_breusch_pagan, found.p_breusch_pagan
    yield Heading("The model as a whole")
    yield values(
        Named("", "SSE", fit.sse),
        Named("PRESS", "PRESS", found.press, "the SSE if each row is predicted from the others"),
        Named(
            "durbin_watson",
            "Durbin-Watson",
            found.durbin_watson,
            "near 2 if successive residuals are unrelated, and lower if they are alike",
        ),
        Named("", "Breusch-Pagan", statistic, f"χ² on {df} df"),
        Named("", "its p", p, "small if the variance depends on the predictors"),
        Named("breusch_pagan", None, {"statistic": statistic, "df": df, "p": p}),
        Named("VIF", None, found.vif),
    )
    if len(found.vif) > 1:
        yield Heading("Variance inflation, from each term's overlap with the others")
        yield table(Column("term", list(found.vif)), Column("VIF", list(found.vif.values())))
        columns = [":".join(column.term) for column in fit.model.design.columns]
        if wide := [term for term in found.vif if columns.count(term) > 1]:
            yield Paragraph(
                f"With several columns, the VIF is the generalized one: {listing(wide)}."
            )
