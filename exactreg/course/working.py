"""The worked solution of a key: the steps from what the sheet shows to each answer."""

from collections.abc import Collection, Iterator, Mapping

from exactreg.arithmetic.real import Value
from exactreg.checking.question import FromData, FromFigures, Question
from exactreg.quantities.arithmetics import exactly
from exactreg.quantities.graph import Route
from exactreg.steps.builder import SolutionBuilder
from exactreg.steps.items import Identity, Item, Step

_DEVIATIONS = ("x - xbar", "y - ybar", "(x - xbar)^2", "(x - xbar) * (y - ybar)", "(y - ybar)^2")


class Working:
    """Each call gives the steps that earlier ones have not."""

    def __init__(self, question: Question, shown: Collection[str]) -> None:
        self.question, self.done = question, {*question.given, *shown}
        self.has_table = False
        if isinstance(question, FromData):
            self.done |= {"n", "df_model", "df_test"}
            self.routes: Mapping[str, Route] = self._from_data(question)
        else:
            assert isinstance(question, FromFigures)
            self.routes = question.plan

    def _from_data(self, question: FromData) -> Mapping[str, Route]:
        """Only a line is fitted by hand, unless the sheet gives the inverse of X′X."""
        graph, by_computer = question.graph, ["SSE_reduced"]
        if not graph.shape.line and not any(name.startswith("C_") for name in self.done):
            each = (f"{kind}b{j}" for j in graph.shape.coefficients for kind in ("", "se_", "var_"))
            by_computer += ["SSE", "SST", *each]
        if not question.has("MS_within"):
            by_computer += ["var_group", "var_error"]
        by_computer += (name for name, own in graph.quantities.items() if not own.formulas)
        known = (name for name in by_computer if question.has(name))
        return graph.plan(frozenset([*self.done, *known]), has_rows=bool(question.columns))

    def to(self, names: Collection[str]) -> list[Item]:
        items = [item for name in names for item in self._to(name)]
        stated = [own for own in items if isinstance(own, Identity)]
        worked = [own for own in items if not isinstance(own, Identity)]
        return [*["These come straight from the data:"] * bool(stated), *stated, *worked]

    def _truth(self, name: str) -> Value:
        value = self.question.truth(name)
        assert value is not None, name
        return value

    def _to(self, name: str) -> Iterator[Item]:
        if name in self.done:
            return
        self.done.add(name)
        value, route = self._truth(name), self.routes.get(name)
        if route is None:
            yield Identity(name, ((value, ()),))
            return
        for own in route.inputs:
            yield from self._to(own)
        inputs, quantity = (
            {own: self._truth(own) for own in route.inputs},
            self.question.graph[name],
        )
        if name in ("Sxx", "Sxy", "Syy") and route.needs_rows and self.question.graph.shape.line:
            yield from self._table()
        if self.question.graph.group[name] == "defined" and quantity.meaning != quantity.symbol:
            yield f"Next is {quantity.meaning}."
        if quantity.is_count:  # from rounded figures, it may not come out whole
            yield Step(quantity, route, inputs, exactly(route.expression, inputs), whole=value)
        else:
            yield Step(quantity, route, inputs, value)

    def _table(self) -> Iterator[Item]:
        if not self.has_table:
            assert isinstance(self.question, FromData)
            self.has_table, builder = True, SolutionBuilder(self.question.model.solution)
            yield from (item for name in ("xbar", "ybar") for item in self._to(name))
            builder.work.steps("sum_x", "sum_y", "xbar", "ybar")
            yield builder.table("x", "y", *_DEVIATIONS)
