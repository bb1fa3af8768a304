"""Weighted least squares, with weights estimated from the residuals of the unweighted fit."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactreg.analyses.kinds.base import KindFit, Solved
from exactreg.arithmetic.deferred_vector import all_of
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.vector import Vector
from exactreg.document.blocks import Block, Heading, Paragraph
from exactreg.document.display import Display
from exactreg.document.tables import Named, values
from exactreg.errors import InputError
from exactreg.models.iteration import decimals_of, digits_of, vector_of, working
from exactreg.models.least_squares import LeastSquares


class SpreadLine(NamedTuple):
    intercept: Fraction
    slope: Fraction


class Fitted(KindFit[SpreadLine]):
    name = "least squares with estimated weights"
    unlike = "its weights come from the residuals. Give the weights yourself, with ‹weights›"
    is_iterative = True  # exact weights would each have a long denominator of their own

    def prepare(self) -> None:
        if not self.model.solution.fit.sse:
            raise InputError("Every residual is 0, so there is no spread to estimate weights from.")

    def solve(self, run: int) -> Solved[SpreadLine]:
        solution, digits = self.model.solve(run), digits_of(run)
        fit, e = solution.fit, all_of(solution.fit.residuals)
        spread = LeastSquares(
            [Vector.constant(1, self.n), all_of(solution.fitted)], e * Vector(e.signs())
        )
        for row, sign in zip(self.model.frame.rows, spread.fitted.signs(), strict=True):
            if sign <= 0:
                raise InputError(
                    f"The line through the sizes of the residuals is not above 0 at row {row}, so "
                    "it gives no weight there. Try ‹robust HC3›, or transform the response."
                )
        with working(digits):
            each = [1 / own**2 for own in decimals_of(spread.fitted)]
            weights = vector_of(each, digits - min(each).adjusted())
        again = LeastSquares([fit.columns[k] for k in fit.kept], fit.y, weights)
        b = dict(zip(fit.kept, again.coefficients.values(), strict=True))
        line = SpreadLine(spread.coefficients[0], spread.coefficients.get(1, 0 * fit.sse))
        return Solved(solution, b, again.inverse.times(again.sse / fit.df_error), line)

    @cached_property
    def quantities(self) -> dict[str, Value]:
        intercept, slope = self.compute(lambda own: own.more)
        return {"spread_intercept": intercept, "spread_slope": slope}

    def findings(self, show: Display) -> Iterator[Block]:
        intercept, slope = self.quantities.values()
        yield Heading("The line that gives each row's standard deviation")
        yield values(
            Named("sd_intercept", "intercept", intercept),
            Named("sd_slope", "slope", slope, "on the fitted value of the unweighted fit"),
        )

    def working(self, show: Display) -> Iterator[Block]:
        yield Paragraph(
            "First the model is fitted with no weights. Then the sizes of its residuals are "
            "regressed on its fitted values, which gives the line above. Last, the model is "
            "fitted again, with each row weighted by 1 over the square of that line's height."
        )

    def notes(self, show: Display) -> list[str]:
        return [
            "The tests and intervals are approximations, since they take the weights as known.",
            *super().notes(show),
        ]
