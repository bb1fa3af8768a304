"""What a sheet is checked against: the true value of each quantity, from data or from givens."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from exactreg.arithmetic.interval import Interval
from exactreg.arithmetic.real import Number, Real, Value
from exactreg.model.anova import term_row
from exactreg.model.diagnostics import index_of_row
from exactreg.model.model import Model
from exactreg.model.solution import Solution
from exactreg.working.arithmetics import CALCULATOR, Column, to_decimal
from exactreg.working.expression import evaluate, has_open_sign
from exactreg.working.facts import matrix_entries, start
from exactreg.working.graph import Graph, Route, graph_of, written_route
from exactreg.working.quantity import Layout, Slip
from exactreg.working.solve import Solved
from exactreg.working.step import Step, Worker

ROWS_BY_HAND = 200  # nobody sums more rows than this by hand
# The degrees of freedom beyond 30 that the usual printed tables have.
_TABLES = ((30, 40, 60, 120), (30, 40, 50, 60, 80, 100, 1000), (*range(30, 101, 5), 150, 200))


class Question(ABC):
    """A quantity's `rank` is its place in the working. An unknown one has none."""

    graph: Graph
    rank: Mapping[str, int]
    given: Mapping[str, Interval]  # what the writer starts from, and so never has to work out

    def __init__(self) -> None:
        self.columns: Mapping[str, Column] = {}
        self._decimals: dict[str, Decimal | None] = {}
        self._slips: dict[str, list[Slip]] = {}
        self._routes: dict[str, list[Route]] = {}

    @abstractmethod
    def truth(self, name: str) -> Value | None:
        """The true value, or None if the question does not determine it."""

    def step(self, name: str, written: Collection[str]) -> Step | None:
        """The step as it should go, from the quantities that were written if possible."""
        routes = [r for r in self.graph.routes(name) if all(i in self.rank for i in r.inputs)]
        at_hand = (r for r in routes if r.inputs and {*written, *self.given}.issuperset(r.inputs))
        chosen = next(at_hand, None) or self._usual_route(name)
        value = self.truth(name)
        if chosen is None or value is None or name in self.given:
            return None
        inputs = {own: self.truth(own) for own in chosen.inputs}
        known = {own: number for own, number in inputs.items() if number is not None}
        return Step(self.graph[name], chosen, known, value) if len(known) == len(inputs) else None

    def _usual_route(self, name: str) -> Route | None:
        return next(iter(self.graph.routes(name)), None)

    def decimal(self, name: str) -> Decimal | None:
        if name not in self._decimals:
            value = self.truth(name)
            self._decimals[name] = to_decimal(value) if isinstance(value, Fraction | Real) else None
        return self._decimals[name]

    def routes(self, name: str) -> list[Route]:
        """Every route that an honest writer might take."""
        if name not in self._routes:
            standard = [r for r in self.graph.routes(name) if self.columns or not r.needs_rows]
            usual = self._usual_route(name)
            extra = [usual] if usual and usual not in standard and not usual.needs_rows else []
            self._routes[name] = [*standard, *extra, *self._from_tables(name)]
        return self._routes[name]

    def slips(self, name: str) -> list[Slip]:
        """A quantity's slips, but for those that change nothing here, as ignoring a null of 0."""
        if name not in self._slips:
            self._slips[name] = [
                s for s in self.graph[name].slips if not self._is_harmless(name, s)
            ]
        return self._slips[name]

    def _is_harmless(self, name: str, slip: Slip) -> bool:
        own, truth = written_route(name, slip.formula), self.decimal(name)
        values = {other: self.decimal(other) for other in own.inputs}
        if truth is None or None in values.values():
            return False
        try:
            return bool(
                abs(evaluate(own.expression, values, CALCULATOR) - truth) <= abs(truth) / 10**10
            )
        except ArithmeticError:
            return False

    def backward_routes(self, name: str) -> list[Route]:
        """Rearranged formulas, which are needed only where there are no data."""
        return []

    def _from_tables(self, name: str) -> Iterable[Route]:
        """A critical value looked up at a neighbouring df, where a table skips the right one."""
        formula = self.graph[name].by[0] if name.endswith("crit") else ""
        df = self.decimal("df_error") if "df_error" in formula else None
        if df is None or df <= 30:
            return []
        rows = {
            nearest
            for table in _TABLES
            for nearest in (
                max(n for n in table if n <= df),
                min((n for n in table if n >= df), default=0),
            )
            if nearest
        }
        return [
            written_route(name, formula.replace("df_error", str(n)))
            for n in sorted(rows | ({10**7} if df > 100 else set()))
        ]


class FromData(Question):
    def __init__(
        self, model: Model, layout: Layout, settings: Mapping[str, Number], reduced: Model | None
    ):
        super().__init__()
        self.model, self.layout, self.settings, self.reduced = model, layout, settings, reduced
        self.graph = graph_of(layout)
        self.rank = self.graph.rank
        self._workers: dict[int, Worker] = {}
        self._truths: dict[str, Value | None] = {}
        first = self._worker(model.solution)
        starts = [name for name in first.values if self.graph[name].is_setting or name in settings]
        self.given = {name: Interval.of(to_decimal(first.values[name])) for name in starts}
        if len(model.frame) <= ROWS_BY_HAND:
            self.columns = {v: Column(map(to_decimal, own)) for v, own in first.columns.items()}

    def truth(self, name: str) -> Value | None:
        if name not in self._truths:
            self._truths[name] = self.model.compute(lambda own: reach(self._worker(own), name, ()))
        return self._truths[name]

    def _worker(self, solution: Solution) -> Worker:
        if solution.run not in self._workers:
            worker = start(solution, self.layout)
            worker.values |= self.settings
            worker.values |= self._from_engine(solution)
            self._workers[solution.run] = worker
        return self._workers[solution.run]

    def _from_engine(self, solution: Solution) -> dict[str, Value]:
        """What the graph has no formula for."""
        fit, layout, model = solution.fit, self.layout, self.model
        values: dict[str, Value] = {"SST": solution.sst, "SSE": fit.sse}
        if layout.matrices:
            values |= matrix_entries(solution, layout.coefficients)
        point = [self.settings.get(f"x0_{j}") for j in range(1, layout.slopes + 1)]
        if not layout.line and all(isinstance(x, Fraction) for x in point):
            row = [
                *[Fraction(1)] * layout.intercept,
                *(x for x in point if isinstance(x, Fraction)),
            ]
            values["h0"] = fit.inverse.of(row)
        for number in layout.rows:
            i = index_of_row(model, number)
            values |= {f"y[{number}]": fit.y[i], f"leverage[{number}]": fit.leverages[i]}
            slopes = enumerate(fit.kept[layout.intercept :], 1)
            values |= {f"x{j}[{number}]": fit.columns[k][i] for j, k in slopes}
        terms = {":".join(term): term for term in model.terms.terms}
        for name in layout.terms:
            source = term_row(solution, terms[name], 1)
            values |= {f"SS[{name}]": source.ss, f"df[{name}]": Fraction(source.df)}
        if self.reduced:
            smaller = self.reduced.solve(solution.run).fit
            values |= {"SSE_reduced": smaller.sse, "df_test": Fraction(fit.rank - smaller.rank)}
        return values


def reach(worker: Worker, name: str, within: Sequence[str]) -> Value | None:
    """Work out a quantity, and whatever it needs, by the first route that is no circle."""
    if name not in worker.values and name not in within:
        for own in worker.graph.routes(name):
            reached = all(reach(worker, i, (*within, name)) is not None for i in own.inputs)
            if reached and worker.can_take(own):
                return worker.take(own).value
    return worker.values.get(name)


class FromGivens(Question):
    """With `rounded`, each given stands for all that rounds to it. Otherwise it is as typed."""

    def __init__(self, solved: Solved, rounded: bool = False) -> None:
        super().__init__()
        self.solved, self.graph = solved, solved.givens.graph
        self.rank = {name: place for place, name in enumerate(solved.known)}
        self.given = {
            name: (own if rounded else own.exact).interval
            for name, own in solved.givens.written.items()
            if own.value is not None
        }

    def truth(self, name: str) -> Value | None:
        return self.solved.known[name].value if name in self.solved.known else None

    def _usual_route(self, name: str) -> Route | None:
        step = self.solved.known[name].step if name in self.solved.known else None
        return step.route if step else None

    def step(self, name: str, written: Collection[str]) -> Step | None:
        return self.solved.known[name].step if name in self.solved.known else None

    def backward_routes(self, name: str) -> list[Route]:
        standard = self.graph.routes(name)
        relations = self.graph.relations[name]
        return [r for r in relations if r not in standard and not has_open_sign(r.expression)]
