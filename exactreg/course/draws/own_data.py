"""An instructor's own data, read once. Each variant gets some of the rows, or all."""

from fractions import Fraction

from exactreg import limits
from exactreg.arithmetic.numerals import fraction_text, plain_text, terminating
from exactreg.arithmetic.seeded import SeededRandom
from exactreg.checking.data_marker import model_of
from exactreg.course.basis import Source, fitted_together
from exactreg.course.names import column_of
from exactreg.course.request import Request
from exactreg.course.spec_tables import Unsuitable
from exactreg.course.stories import Story, Variable
from exactreg.data import variables
from exactreg.data.sources import load
from exactreg.errors import InputError, listing
from exactreg.formula.tree import Name, label, names_in
from exactreg.models.fit import fit_model, require_line
from exactreg.models.model import Model
from exactreg.record import replace


class OwnData:
    def __init__(self, request: Request, variants: int) -> None:
        with request.place.key("data").blamed():
            table = load(request.data, **request.reading)
        with request.place.key("model").blamed():
            fits = fitted_together(request.model or None, request.against, table, request.fitting)
            model, *reduced = map(model_of, fits)
            if request.needs_a_line:
                require_line(fit_model(model))
            if request.kind and not all(own.terms.intercept for own in (model, *reduced)):
                raise InputError(f"The words of the kind {request.kind} need an intercept.")
            if request.kind and any({*own.design.names} - {*model.design.names} for own in reduced):
                raise InputError(f"The words of the kind {request.kind} need terms to be left out.")
            if request.needs_plain_terms:
                _require_plain_terms(model, request.kind)
            self.whole = _source(request, model, reduced)
        self.story = _story(model, request.stories[0] if request.stories else None)
        self.count = len(model.frame)
        usual = min(12 if self.whole.shape.line else 40, self.count * 3 // 4)
        least = min(self.count, len(model.design.names) + 2)
        self.n = self.count if request.takes_all_rows else request.n or max(usual, least)
        if max(self.n, 3) > self.count:
            raise request.place.key("n").error(f"The data have only {self.count} complete rows.")
        if variants * self.n * len(self.whole.data) > limits.EXERCISE_VALUES:
            raise request.place.key("n").error(
                f"Variants × rows × columns can be at most {limits.EXERCISE_VALUES}."
            )

    def some_rows(self, dice: SeededRandom) -> Source:
        if self.n == self.count:
            return self.whole
        if isinstance(fitted := self.whole.fits[0], Model):
            rows = sorted(dice.sample(range(self.count), self.n))
        else:
            rows = sorted(fitted.some_rows(dice, self.n))
        data = {name: [own[i] for i in rows] for name, own in self.whole.data.items()}
        source = Source(data, self.whole.formula, self.whole.against, self.whole.fitting)
        try:
            is_alike = source.model.design.names == self.whole.model.design.names
        except InputError:
            is_alike = False
        if not is_alike:
            raise Unsuitable("the rows drawn would lack a level, or could not be fitted")
        return source


def _require_plain_terms(model: Model, kind: str) -> None:
    terms = model.terms
    used = [
        name.name for term in terms.terms for own in term for name in names_in(terms.variables[own])
    ]
    if (
        model.design.factors
        or model.design.widths
        or not len({*used}) == len(used) == len(terms.terms)
    ):
        raise InputError(
            f"The words of the kind {kind} need numeric predictors, each in one term of its own. "
            f"To reword it, copy it with: exactreg exercise --starter FILE.toml --from {kind}"
        )


def _source(request: Request, model: Model, reduced: list[Model]) -> Source:
    """The columns in use, written plainly, so that a key can hold them."""
    columns = model.frame.variables
    if model.terms.offsets:
        raise InputError("A question cannot have an offset. For least squares, subtract it from y.")
    if model.solution.fit.rank < len(model.design.names):
        raise InputError("Some of the model's columns depend on others. Leave those out.")
    firsts = {
        name: levels[0]
        for name, levels in model.design.factors.items()
        if isinstance(model.design.variables[name], Name)
    }
    fitting = {**request.fitting, "reference": {**firsts, **request.fitting.get("reference", {})}}
    fitting |= {"weights": label(model.sample.weights)} if model.sample.weights else {}
    data = {name: _cells(own) for name, own in columns.items()}
    against = reduced[0].formula if reduced else ""
    source = Source(data, model.formula, against, fitting | {"level": request.level})
    if source.model.response != model.response:
        raise InputError(
            f"Written as a plain table, the data would give the {source.model.response}. "
            'Say which level is meant, as in I(y == "ill").'
        )
    if lost := set(model.design.names) - set(source.model.design.names):
        raise InputError(
            f"Written as a plain table, the data would have no {listing(sorted(lost))}. "
            "Put factor() round a factor whose levels are numbers."
        )
    return source


def _cells(column: variables.Variable) -> list[str]:
    if isinstance(column, variables.Categorical):
        return column.labels
    return [(fraction_text if terminating(v) is None else plain_text)(v) for v in column.values]


def _story(model: Model, base: Story | None) -> Story:
    """x, x2 and so on are the model's columns. A story adds its words where the names agree."""
    columns = model.frame.variables
    told = {own.name: own for own in base.variables.values()} if base else {}

    def variable(term: str, letter: str = "") -> Variable:
        name = column_of(term)
        own = told.get(name) or (
            base and letter and Variable(name, name, getattr(base, letter).unit)
        )
        column = columns.get(name)
        unit = column and ("days since 1970" if getattr(column, "is_date", False) else column.unit)
        own = own or Variable(name, name)
        return replace(own, unit=unit or (own.unit if column else ""), range=_range(column))

    first, *rest = model.design.names[model.terms.intercept :] or ["x"]
    x, y = variable(first, "x"), variable(model.response, "y")
    others = tuple(map(variable, [*rest, *columns]))
    factor = variable(next(iter(model.design.factors), "group"))
    if base is None:
        return Story("", "cases", x, y, others, factor)
    story = replace(base, x=x, y=y, others=others, factor=factor)
    return story if base.x.name in (x.name, "x") else replace(story, at="", per="")


def _range(column: variables.Variable | None) -> tuple[Fraction, Fraction]:
    if isinstance(column, variables.Numeric):
        return column.values.smallest(), column.values.largest()
    return Variable.range
