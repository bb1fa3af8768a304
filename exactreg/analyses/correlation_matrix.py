"""The correlations among a response and several predictors, and the partial ones."""

from collections.abc import Iterator
from dataclasses import dataclass

from exactreg.analyses.estimates import share_table
from exactreg.analyses.notes import about_model, model_notes
from exactreg.analyses.plots.partial import pairs
from exactreg.arithmetic.real import Value, sign
from exactreg.arithmetic.values import divide, sqrt
from exactreg.document.blocks import Block, Data, Document, Heading, Paragraph
from exactreg.document.display import Display
from exactreg.document.result import Plottable
from exactreg.document.tables import Column, table
from exactreg.models.fit import Fit
from exactreg.models.model import Solution


def centred_products(solution: Solution) -> tuple[tuple[Value, ...], ...]:
    """Of y and then each column but the intercept."""
    fit = solution.fit
    every = [-1, *range(1, len(fit.columns))]

    def centred(i: int, j: int) -> Value:
        return fit.product(i, j) - fit.product(0, i) * fit.product(0, j) / fit.total_weight

    return tuple(tuple(centred(i, j) for j in every) for i in every)


def correlations(solution: Solution) -> tuple[tuple[Value, ...], ...]:
    sums = centred_products(solution)
    every = range(len(sums))

    def r(i: int, j: int) -> Value:
        square = divide(sums[i][j] ** 2, sums[i][i] * sums[j][j], "a column does not vary")
        return sign(sums[i][j]) * sqrt(square)  # type: ignore[arg-type]

    return tuple(tuple(r(i, j) for j in every) for i in every)


@dataclass(frozen=True, repr=False, eq=False)
class CorrelationMatrix(Plottable):
    fit: Fit
    matrix: tuple[tuple[Value, ...], ...]
    shows_steps: bool = False

    @property
    def names(self) -> list[str]:
        return [self.fit.model.response, *self.fit.model.design.names[1:]]

    def _square(self, matrix: tuple[tuple[Value, ...], ...]) -> Block:
        columns = enumerate(zip(self.names, matrix, strict=True))
        return table(
            Column("", self.names),
            *(Column(*own, exact=False, may_split=j % 6 == 0) for j, own in columns),
        )

    def _blocks(self) -> Iterator[Block]:
        yield Heading("Correlations")
        yield self._square(self.matrix)
        yield from share_table(self.fit, "partial")
        if self.shows_steps:
            yield Heading("The working: sums of products of deviations from the means")
            yield self._square(self.fit.model.compute(centred_products))
            yield Paragraph(
                "A correlation is an entry here, over the root of the product of the diagonal "
                "entries in its row and its column. A partial correlation is t/√(t² + df), "
                "with the "
                f"column's t from the fit and df = {self.fit.df_error}."
            )
        yield Data(lambda: {"names": self.names, "matrix": self.matrix})

    def describe(self, show: Display) -> Document:
        model = self.fit.model
        return about_model(model, self._blocks(), model_notes(model, show), lambda: pairs(self.fit))
