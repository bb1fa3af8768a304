"""The correlations among a response and several predictors, and the partial ones."""

from collections.abc import Iterator
from dataclasses import dataclass

from exactreg.analyses.estimates import share_table
from exactreg.analyses.notes import about_model, model_notes
from exactreg.analyses.plots.partial import pairs
from exactreg.arithmetic.real import Value, sign
from exactreg.arithmetic.values import divide, sqrt
from exactreg.document.blocks import Block, Data, Document, Heading
from exactreg.document.display import Display
from exactreg.document.result import Plottable
from exactreg.document.tables import Column, table
from exactreg.models.fit import Fit
from exactreg.models.model import Solution


def correlations(solution: Solution) -> tuple[tuple[Value, ...], ...]:
    """Of y and then each column but the intercept."""
    fit = solution.fit
    every = [-1, *range(1, len(fit.columns))]

    def centred(i: int, j: int) -> Value:
        return fit.product(i, j) - fit.product(0, i) * fit.product(0, j) / fit.total_weight

    def r(i: int, j: int) -> Value:
        square = divide(centred(i, j) ** 2, centred(i, i) * centred(j, j), "a column does not vary")
        return sign(centred(i, j)) * sqrt(square)  # type: ignore[arg-type]

    return tuple(tuple(r(i, j) for j in every) for i in every)


@dataclass(frozen=True, repr=False, eq=False)
class CorrelationMatrix(Plottable):
    fit: Fit
    matrix: tuple[tuple[Value, ...], ...]

    @property
    def names(self) -> list[str]:
        return [self.fit.model.response, *self.fit.model.design.names[1:]]

    def _blocks(self) -> Iterator[Block]:
        columns = enumerate(zip(self.names, self.matrix, strict=True))
        yield Heading("Correlations")
        yield table(
            Column("", self.names),
            *(Column(*own, exact=False, may_split=j % 6 == 0) for j, own in columns),
        )
        yield from share_table(self.fit, "partial")
        yield Data(lambda: {"names": self.names, "matrix": self.matrix})

    def describe(self, show: Display) -> Document:
        model = self.fit.model
        return about_model(model, self._blocks(), model_notes(model, show), lambda: pairs(self.fit))
