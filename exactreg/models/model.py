"""A formula bound to its data, and its solution at any working precision."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from exactreg.arithmetic.deferred import total
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.root import ZERO
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.usable import usable
from exactreg.arithmetic.values import sqrt
from exactreg.arithmetic.vector import Precision, Vector
from exactreg.data.table import Table
from exactreg.data.variables import Numeric
from exactreg.distributions.tails import NO_DF
from exactreg.formula.coding import Coding
from exactreg.formula.design import Design, DesignColumn
from exactreg.formula.evaluate import Evaluator
from exactreg.formula.frame import Frame
from exactreg.formula.terms import Terms
from exactreg.formula.tree import Name, Node, children, label, names_in
from exactreg.models.convergence import converged, working_digits
from exactreg.models.estimate import Estimate, Inference
from exactreg.models.least_squares import LeastSquares, Noise
from exactreg.models.options import ModelOptions, confidence_level
from exactreg.record import Record, replace

if TYPE_CHECKING:
    from exactreg.models.least_squares import Matrix

T = TypeVar("T")
ONE = Fraction(1)
Combination = Sequence[Fraction]  # a multiplier for each coefficient
NOT_ESTIMABLE = Undefined("it depends on which of the dependent columns is dropped")
LAST_RUN_FOR_RANK = 3
NOISE_MARGIN = 10**10  # between the rounding error that we measure and what we allow for


class Sample(Record):
    """The rows that a model is fitted to, and an account of the others."""

    frame: Frame
    weights: Node | None
    cluster: Node | None
    dropped_rows: tuple[int, ...]  # for a missing value
    zero_weight_rows: tuple[int, ...]
    notes: tuple[str, ...]
    table: Table  # where the rows came from
    formula: str  # as it was typed
    weighed_on: Frame | None = None  # the columns before they were converted or centred
    extra: Node | None = None  # as in its `Formula`

    def select(self, kept: Sequence[bool]) -> Sample:
        weighed_on = None if self.weighed_on is None else self.weighed_on.select(kept)
        return replace(self, frame=self.frame.select(kept), weighed_on=weighed_on)


class Model:
    """With `like`, the design is another model's, so that the coefficients mean the same."""

    def __init__(
        self, terms: Terms, sample: Sample, options: ModelOptions, like: Model | None = None
    ) -> None:
        self.terms, self.sample, self.options, self._like = terms, sample, options, like
        self.frame = sample.frame
        self._evaluators: dict[int, Evaluator] = {}
        self._matrices: dict[int, list[Vector]] = {}
        self._solutions: dict[int, Solution] = {}
        self.design: Design = (
            like.design
            if like
            else Design(
                terms,
                self.evaluator(0),
                options.get("coding", "treatment"),
                options.get("reference", {}),
            )
        )
        weights = self._weights(0)
        self.is_rounded = not all(own.exact for own in filter(None, [*self._matrix(0), weights]))
        self.is_exact = not self.is_rounded and not self.evaluator(0).roots

    @cached_property
    def response(self) -> str:
        return label(self.terms.response)

    @cached_property
    def formula(self) -> str:
        """The formula with its terms written out."""
        terms = [*map(":".join, self.terms.terms), *map(label, self.terms.offsets)] or ["1"]
        right = " + ".join(terms if self.terms.intercept else ["0", *terms])
        return f"{label(self.terms.observed)} ~ {right}"

    @cached_property
    def inference(self) -> Inference:
        df = len(set(self.clusters)) - 1 if self.clusters else self.solution.fit.df_error
        return Inference(df, confidence_level(self.options.get("level", "0.95")))

    @property
    def is_robust(self) -> bool:
        return bool(self.options.get("robust") or self.sample.cluster)

    @cached_property
    def clusters(self) -> Sequence[int]:
        """A code for each row's cluster; empty if there are no clusters."""
        node = self.sample.cluster
        return () if node is None else self.evaluator(0).factor(node).codes

    @cached_property
    def predictors(self) -> list[str]:
        """The columns of the data that the terms are made from."""
        names = (name.name for node in self.design.variables.values() for name in names_in(node))
        return list(dict.fromkeys(names))

    @cached_property
    def inputs(self) -> list[str]:
        """The columns that a prediction needs."""
        in_offsets = (name.name for node in self.terms.offsets for name in names_in(node))
        return list(dict.fromkeys([*self.predictors, *in_offsets]))

    @cached_property
    def covariates(self) -> dict[str, Numeric]:
        """Those of the predictors that enter as numbers."""
        design, variables = self.design, self.frame.variables
        nodes = (node for name, node in design.variables.items() if name not in design.factors)
        used = {name.name: variables[name.name] for node in nodes for name in names_in(node)}
        return {name: value for name, value in used.items() if isinstance(value, Numeric)}

    def recoded(self, coding: Coding) -> Model:
        if {*self.design.codings.values()} <= {coding}:
            return self
        return Model(self.terms, self.sample, self.options | {"coding": coding})

    @property
    def solution(self) -> Solution:
        """For what does not depend on the working precision, such as the rank."""
        return self.solve(self.first_run)

    def compute(self, procedure: Callable[[Solution], T]) -> T:
        """A procedure's result: exact if it can be, and otherwise with every digit settled."""
        if self.is_exact:
            result = procedure(self.solution)
            if not self.solution.has_rounded:
                return usable(result)
        roots = None if self.is_rounded else lambda run: self.evaluator(run).roots
        return usable(converged(lambda run: procedure(self.solve(run)), self.first_run, roots))

    def row_name(self, row: int) -> str:
        """The row's own label, or else its number."""
        return self._row_names[row - 1] if self._row_names else str(row)

    @cached_property
    def _row_names(self) -> list[str]:
        return self.sample.table.row_names(self.frame.variables)

    def offset(self, data: Evaluator) -> Vector:
        """What must be added to Xb to make it a fitted value of the observed response."""
        return sum((data.numbers(children(own)[0]) for own in self.terms.offsets), data.filled(0))

    def evaluator(self, run: int) -> Evaluator:
        if run not in self._evaluators:
            precision = Precision(working_digits(run), self.options.get("exact", False))
            self._evaluators[run] = Evaluator(
                self.frame, precision, self._like.evaluator(run) if self._like else None
            )
        return self._evaluators[run]

    def solve(self, run: int) -> Solution:
        if run not in self._solutions:
            if self.is_exact and run > 0:
                fit = self.solve(0).fit
            else:
                *columns, y = self._matrix(run)
                fit = LeastSquares(columns, y, self._weights(run), self._noise(run))
            self._solutions[run] = Solution(self, run, fit)
        return self._solutions[run]

    def _weights(self, run: int) -> Vector | None:
        node = self.sample.weights
        data = self.evaluator(run)
        if self.sample.weighed_on is not None:
            data = Evaluator(self.sample.weighed_on, data.precision)
        return None if node is None else data.numbers(node)

    def _matrix(self, run: int) -> list[Vector]:
        """The columns of X, and then y."""
        if run not in self._matrices:
            data = self.evaluator(run)
            self._matrices[run] = [*self.design.matrix(data), data.numbers(self.terms.response)]
        return self._matrices[run]

    def _noise(self, run: int) -> list[Noise]:
        """Rounding error is measured between the first two runs, and falls with the digits."""
        fall = Fraction(NOISE_MARGIN, 10 ** (working_digits(run) - working_digits(0)))
        given = [*map(self._float_noise, self.design.columns), Noise()]
        return [
            noise._replace(rounding=(column - self._matrix(1)[j]).size() * fall)
            if not column.exact
            else noise
            for j, (column, noise) in enumerate(zip(self._matrix(0), given, strict=True))
        ]

    def _float_noise(self, column: DesignColumn) -> Noise:
        match [self.design.variables[part.variable] for part in column.numeric_parts]:
            case []:
                return Noise(as_given=True)
            case [Name(_, name)] if isinstance(variable := self.frame.variables[name], Numeric):
                return Noise(floats=variable.float_error, as_given=True)
        return Noise()

    @cached_property
    def first_run(self) -> int:
        """The first run with enough digits to find the rank.

        A remainder that looks like rounding error is a real dependency only if it goes on
        looking so as the precision is raised.
        """
        if not self.is_rounded:
            return 0
        for run in range(LAST_RUN_FOR_RANK):
            dependent = self.solve(run).fit.dependent
            later = (run + 1, run + 2) if dependent else (run + 1,)
            if all(self.solve(other).fit.dependent == dependent for other in later):
                return run
        return LAST_RUN_FOR_RANK


class Solution:
    """A model solved at one working precision. Everything here is exact for its columns."""

    def __init__(self, model: Model, run: int, fit: LeastSquares) -> None:
        self.model, self.run, self.fit = model, run, fit
        self.data = model.evaluator(run)
        self.has_rounded = False
        self._inverse_rows: dict[int, list[Fraction]] = {}

    def quotients(self, top: Vector, bottom: Vector) -> Vector:
        """Ready to be summed. The sum has no exact form if its denominator would be too long."""
        from exactreg.arithmetic.deferred_vector import quotients

        return quotients(top, bottom, self.data.precision)

    def noting_rounding(self, vector: Vector) -> Vector:
        self.has_rounded |= not vector.exact
        return vector

    @cached_property
    def fitted(self) -> Vector:
        """With any offset added back."""
        fitted = self.fit.fitted
        return fitted + self.model.offset(self.data) if self.model.terms.offsets else fitted

    @cached_property
    def ybar(self) -> Fraction:
        return self.fit.mean(self.fit.y)

    @cached_property
    def sst(self) -> Fraction:
        """The SSE with no predictors: about the mean, or about zero if there is no intercept."""
        return self.fit.on([0] if self.model.terms.intercept else []).sse

    @cached_property
    def mse(self) -> Fraction | Undefined:
        return self.fit.sse / self.fit.df_error if self.fit.df_error else NO_DF

    @cached_property
    def unit_errors(self) -> dict[int, Value]:
        """√Cⱼⱼ, where C = (X′WX)⁻¹: each kept coefficient's standard error if s were 1."""
        return {k: sqrt(self.fit.inverse.entry(i, i)) for i, k in enumerate(self.fit.kept)}

    def inverse_row(self, j: int) -> list[Fraction]:
        """The row of (X′WX)⁻¹ for kept column j."""
        if j not in self._inverse_rows:
            i, inverse = self.fit.kept.index(j), self.fit.inverse
            self._inverse_rows[j] = [inverse.entry(i, k) for k in range(self.fit.rank)]
        return self._inverse_rows[j]

    @cached_property
    def farthest(self) -> Fraction:
        """The largest x′(X′WX)⁻¹x of any row, which is its leverage without its weight."""
        return self.fit.distances.largest()

    def unit(self, j: int) -> Combination:
        """The combination that picks out coefficient j."""
        return [ONE if k == j else ZERO for k in range(len(self.fit.columns))]

    def value(self, combination: Combination) -> Fraction:
        coefficients = self.fit.coefficients.items()
        terms = (combination[k] * b for k, b in coefficients if combination[k] is not ZERO)
        return total(terms)  # type: ignore[no-any-return]

    def on_kept(self, combination: Combination) -> Combination:
        return [combination[k] for k in self.fit.kept]

    @cached_property
    def covariance(self) -> Matrix | Undefined:
        """The covariance matrix of the kept coefficients: MSE·(X′WX)⁻¹, or a robust one."""
        if isinstance(self.mse, Undefined):
            return self.mse
        model, fit = self.model, self.fit
        if not (model.is_robust and fit.kept):
            return fit.inverse.times(self.mse)
        from exactreg.models.sandwich import sandwich

        version, precision = model.options.get("robust"), self.data.precision
        return sandwich(fit, version, model.clusters, model.frame.rows, precision)

    def variance(self, combination: Combination) -> Fraction | Undefined:
        if isinstance(self.covariance, Undefined):
            return self.covariance
        return self.covariance.of(self.on_kept(combination))

    def estimate(self, name: str, combination: Combination) -> Estimate:
        if not self.fit.is_estimable(combination):
            return Estimate(name, NOT_ESTIMABLE, NOT_ESTIMABLE, self.model.inference)
        return self._estimate(name, combination)

    def coefficient(self, j: int) -> Estimate:
        """As in R, a kept column's coefficient is the one it has with the dropped ones at 0."""
        name = self.model.design.columns[j].name
        if j in self.fit.dropped:
            undefined = Undefined(f"{name} depends on the columns before it")
            return Estimate(name, undefined, undefined, self.model.inference)
        return self._estimate(name, self.unit(j))

    def _estimate(self, name: str, combination: Combination) -> Estimate:
        variance = self.variance(combination)
        return Estimate(name, self.value(combination), variance, self.model.inference)
