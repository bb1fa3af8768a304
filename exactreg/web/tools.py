"""The commands that the page offers under Fit. Their fields come from their own declarations."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import chain
from typing import Any, NamedTuple

from exactreg.analyses.estimates import fitted_equation
from exactreg.analyses.fit import FitReport
from exactreg.analyses.kinds import other_kind
from exactreg.api import public
from exactreg.command import only, options_in
from exactreg.data.options import ReadOptions
from exactreg.document.blocks import Block, Document, Notes
from exactreg.document.display import Display, RenderOptions
from exactreg.document.result import Plot, Result
from exactreg.errors import InputError
from exactreg.formula.tree import backquoted, label
from exactreg.models.model import Model
from exactreg.models.options import ModelOptions
from exactreg.models.other_fit import KindOptions
from exactreg.models.points import every_combination
from exactreg.models.specify import specify
from exactreg.reading.sources import Typed as TypedText
from exactreg.render import IMAGES, display_for, format_for, image, svg
from exactreg.typed import point_values
from exactreg.web.fields import Typed, blamed_on, field_for, options_from, without_flags
from exactreg.web.markup import download, html_of
from exactreg.web.tables import table_from


class Tool(NamedTuple):
    tab: str
    title: str
    command: str
    fields: str  # the names of the options that it shows
    main: str = "formula"  # the field at fault, if an error names none
    usual: Mapping[str, Any] = {}


_BINOMIAL = {"family": "binomial"}
TOOLS = {
    "report": Tool(
        "Report", "The fit", "fit", "explain covariance standardized center units to define"
    ),
    "steps": Tool("Steps", "Steps", "fit", "formulas all_rows derive", usual={"steps": True}),
    "plot": Tool("Plots", "Plots", "plot", "kind along guess", "kind", {"kind": "fit"}),
    "anova": Tool("Tests", "Analysis of variance", "anova", "type lack_of_fit by_row steps"),
    "test": Tool("Tests", "A hypothesis", "test", "against alternative steps", "hypotheses"),
    "groups": Tool("Tests", "Compare groups", "groups", "by steps"),
    "ttest": Tool("Tests", "t test", "ttest", "paired pair_by null alternative"),
    "correlation": Tool("Tests", "Correlation", "correlation", "null alternative steps"),
    "lines": Tool("Tests", "Three lines", "lines", "guess"),
    "predict": Tool("Predict", "Predictions", "predict", "simultaneous steps", "at"),
    "inverse": Tool("Predict", "The x for a given y", "predict", "inverse steps", "inverse"),
    "diagnose": Tool(
        "Diagnostics", "Diagnostics", "diagnose", "without all_rows assumptions steps"
    ),
    "select": Tool("More", "Choose a model", "select", "stepwise criterion steps"),
    "bootstrap": Tool("More", "Bootstrap", "bootstrap", "runs seed steps", usual={"runs": "200"}),
    "counts": Tool("More", "Yes or no, or counts", "fit", "family steps", usual=_BINOMIAL),
    "deviance": Tool(
        "More", "Their analysis of deviance", "anova", "family type steps", usual=_BINOMIAL
    ),
    "chances": Tool("More", "Their predictions", "predict", "family steps", "at", _BINOMIAL),
    "huber": Tool("More", "Huber's robust fit", "fit", "steps", usual={"loss": "huber"}),
    "quantile": Tool(
        "More", "Median or quantile", "fit", "quantile steps", usual={"quantile": "0.5"}
    ),
    "ridge": Tool("More", "Ridge", "fit", "ridge steps", usual={"ridge": "0.1"}),
    "ar1": Tool("More", "AR(1) errors", "fit", "steps", usual={"ar1": True}),
    "reweighted": Tool(
        "More", "Estimated weights", "fit", "steps", usual={"estimate_weights": True}
    ),
    "power": Tool("", "Power", "power", "tested slopes n power alpha steps", "r2"),
    "solve": Tool("", "From summaries", "solve", "find family steps", "givens"),
    "complete": Tool("", "Missing residuals", "complete", "", "table"),
    "equation": Tool(
        "", "An equation", "equation", "solve_for center units to define meets", "text"
    ),
}


def described(tool: Tool) -> dict[str, Any]:
    declared = public(tool.command).options
    fields = [field_for(declared[name]) for name in tool.fields.split()]
    about = {"tab": tool.tab, "title": tool.title, "usual": tool.usual}
    return about | {"fields": fields, "hasPoint": tool.main == "at"}


class Steps(Result):
    """A fit's working, without the report that it leads to."""

    def __init__(self, fit: FitReport) -> None:
        self.fit = fit

    def describe(self, show: Display) -> Document:
        assert self.fit.working
        equation = fitted_equation(self.fit, show)
        blocks = chain[Block](self.fit.working.blocks(show), [equation, Notes([])])
        return Document(f"The working for {self.fit.model.formula}", blocks)


def analyse(tool: str, typed: Typed, display: Typed, room: int, save: str = "") -> dict[str, Any]:
    """The report and its plot, or with `save` a file of that name."""
    own, shown = TOOLS[tool], options_from(display, options_in(RenderOptions))
    with blamed_on(own.main, **_field_by_field(typed, own)):
        result = _run(own, typed, bool(shown.get("exact")))
        result = Steps(result) if tool == "steps" and isinstance(result, FitReport) else result
        shown["fractions"] = bool(display.get("fractions", True))
        if save:
            format = format_for(save)
            is_an_image = format in IMAGES
            return download(
                save, image(result, format) if is_an_image else result.render(format, **shown)
            )
        show = display_for("html", RenderOptions(**shown))  # type: ignore[typeddict-item]
        document = result.describe(show)
        html, plot = "" if isinstance(result, Plot) else html_of(document.blocks, show), ""
        with suppress(*[InputError] * bool(html)):  # a report stands without its plot
            plot = svg.render(document.picture(), room)
    html = without_flags(html, own.fields.split())
    return {"title": document.title, "html": html, "plot": plot}


def _field_by_field(typed: Typed, tool: Tool | None = None) -> dict[str, Callable[[], object]]:
    """The same job with one more field filled in each time, to find the field that spoils it."""
    attempts: dict[str, Callable[[], object]] = {}
    so_far = {
        name: typed[name]
        for name in typed
        if name in ("data", "family", *ReadOptions.__annotations__)
    }
    if "data" in typed:
        attempts["data"] = partial(table_from, typed)
        for name in (
            "formula",
            *(own for own in ModelOptions.__annotations__ if own not in so_far),
        ):
            so_far = so_far | ({name: typed[name]} if typed.get(name) else {})
            attempts |= {name: partial(_model, so_far)} if name in so_far else {}
    for name in (tool.main, *tool.fields.split()) if tool else ():
        if tool and typed.get(name) and name not in attempts:
            so_far = so_far | {name: typed[name]}
            attempts[name] = partial(_run, tool, so_far, False)
    return attempts


def _with_family(typed: Typed) -> Typed:
    """Yeses and noes can only be binomial, so they need no choice of family."""
    has_counts = str(typed.get("formula", "")).lstrip().startswith("cbind(")
    return {**typed, **_BINOMIAL} if has_counts and not typed.get("family") else typed


def _model(typed: Typed) -> Model:
    typed = _with_family(typed)
    options = options_from(only(ModelOptions, typed), options_in(ModelOptions))
    formula = typed.get("formula", "").strip() or None
    other = other_kind(
        formula,
        typed["data"],
        options | options_from(only(KindOptions, typed), options_in(KindOptions)),
    )
    return other.model if other else specify(formula, typed["data"], **options)


def _run(tool: Tool, typed: Typed, is_exact: bool) -> Any:
    command = public(tool.command)
    typed = _with_family(typed) if "family" in command.options else typed
    options = {**tool.usual, **options_from(typed, command.options)}
    options |= {"exact": True} if is_exact and "exact" in command.options else {}
    if options.get("derive") and not find_spec("sympy"):
        raise InputError("‹derive› cannot be done in this page. It needs an installed exactreg.")
    rest = options.pop(command.rest, "")
    if tool.main == "inverse" and "inverse" not in options:
        raise InputError("Type the observed value, as in y=50.")
    if tool.main == "at":
        options["at"] = _points(options.get("at", {}), options.get("decimal"))
    first = [options.pop(name, None) for name in command.positional]
    lines = [own for own in rest.splitlines() if own.strip()]
    return command.run([*first, *([TypedText(rest)] if tool.main == "givens" else lines)], options)


def _points(at: Mapping[str, str], decimal: str | None) -> list[dict[str, str]]:
    if blank := [name for name, text in at.items() if not text.strip()]:
        raise InputError(f"Type a value of {backquoted(blank[0])} to predict at.")
    return every_combination({name: point_values(text, decimal) for name, text in at.items()})


def variables(typed: Typed) -> dict[str, Any]:
    """Which columns a formula uses, and a value of each that a prediction could start from."""
    with blamed_on("formula", **_field_by_field(typed)):
        model = _model(typed)
    table, row = model.sample.table, model.frame.rows[0] - 1
    return {
        "response": label(model.terms.observed) if model.sample.extra else model.response,
        "inputs": {name: table[name][row] for name in model.inputs},
        "coefficients": model.design.names[:20],
    }
