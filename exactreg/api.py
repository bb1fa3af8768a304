"""The table of commands, and every other public name. Each is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:  # for editors and type checkers
    from collections.abc import Callable
    from typing import Concatenate, ParamSpec, TypeVar

    import exactreg
    from exactreg.analyses.anova import anova as anova
    from exactreg.analyses.bootstrap import bootstrap as bootstrap
    from exactreg.analyses.complete import complete as complete
    from exactreg.analyses.correlation import correlation as correlation
    from exactreg.analyses.datasets import datasets as datasets
    from exactreg.analyses.diagnose import diagnose as diagnose
    from exactreg.analyses.equation import equation as equation
    from exactreg.analyses.fit import fit as fit
    from exactreg.analyses.groups import groups as groups
    from exactreg.analyses.hypothesis import test as test
    from exactreg.analyses.lines import lines as lines
    from exactreg.analyses.plot import plot as plot
    from exactreg.analyses.power import power as power
    from exactreg.analyses.predict import Predictions
    from exactreg.analyses.predict import predict as predict
    from exactreg.analyses.select import select as select
    from exactreg.analyses.solve import solve as solve
    from exactreg.analyses.ttest import ttest as ttest
    from exactreg.arithmetic.real import Approx as Approx
    from exactreg.arithmetic.root import Root as Root
    from exactreg.arithmetic.rounding import Rounding as Rounding
    from exactreg.arithmetic.undefined import Undefined as Undefined
    from exactreg.arithmetic.values import to_sympy as to_sympy
    from exactreg.course.check import check as check
    from exactreg.course.exercise import exercise as exercise
    from exactreg.data.sources import load as load
    from exactreg.errors import InputError as InputError
    from exactreg.lab.precision import precision as precision
    from exactreg.lab.rounding import rounding as rounding
    from exactreg.lab.simulations.simulation import simulate as simulate
    from exactreg.models.fit import Fit as Fit
    from exactreg.steps.options import Steps

    _P = ParamSpec("_P")
    _R = TypeVar("_R")

    def _method(
        analysis: Callable[Concatenate[Any, Any, _P], _R],
    ) -> Callable[Concatenate[Any, _P], _R]:
        """The fit stands for the formula and the data."""

    class Methods:
        anova = _method(exactreg.anova)
        test = _method(exactreg.test)
        diagnose = _method(exactreg.diagnose)
        plot = _method(exactreg.plot)
        groups = _method(exactreg.groups)
        ttest = _method(exactreg.ttest)
        correlation = _method(exactreg.correlation)
        lines = _method(exactreg.lines)
        select = _method(exactreg.select)
        bootstrap = _method(exactreg.bootstrap)
        rounding = _method(exactreg.rounding)
        precision = _method(exactreg.precision)

        def predict(
            self, at: object = None, *, level: object = ..., steps: Steps = ..., **values: object
        ) -> Predictions: ...


class Entry(NamedTuple):
    module: str
    purpose: str
    takes_a_fit: bool = False


COMMANDS = {
    "fit": Entry("analyses.fit", "fit a model, by least squares or in another way"),
    "anova": Entry(
        "analyses.anova", "share out the sum of squares among the terms; test lack of fit", True
    ),
    "test": Entry(
        "analyses.hypothesis",
        "test hypotheses about coefficients, or a full against a reduced model",
        True,
    ),
    "predict": Entry(
        "analyses.predict", "predict the mean and a new individual, with intervals", True
    ),
    "diagnose": Entry(
        "analyses.diagnose", "residuals, leverage, influence and checks of the assumptions", True
    ),
    "plot": Entry("analyses.plot", "draw the fit or its diagnostics", True),
    "groups": Entry(
        "analyses.groups", "a factor's coding, group means and pairwise differences", True
    ),
    "ttest": Entry("analyses.ttest", "the pooled and the matched t test", True),
    "correlation": Entry("analyses.correlation", "test a correlation, and give its interval", True),
    "lines": Entry(
        "analyses.lines", "y on x, x on y and the major axis; score a line guessed by eye", True
    ),
    "select": Entry("analyses.select", "choose a model by best subsets, or step by step", True),
    "bootstrap": Entry(
        "analyses.bootstrap", "see how the coefficients vary over resampled rows", True
    ),
    "power": Entry("analyses.power", "the power of an F test, or the rows that it needs"),
    "solve": Entry("analyses.solve", "work from summaries, a blanked table or a printout"),
    "complete": Entry(
        "analyses.complete", "fill in missing residuals: the degrees-of-freedom puzzle"
    ),
    "equation": Entry("analyses.equation", "re-centre, convert or solve a typed equation"),
    "check": Entry("course.check", "find the slip in a hand calculation, or mark a class's"),
    "exercise": Entry("course.exercise", "make exercise sheets, answer keys and quiz files"),
    "rounding": Entry(
        "lab.rounding", "show what it costs to report an equation to a few decimals", True
    ),
    "precision": Entry(
        "lab.precision", "run a regression in other arithmetics, and count the correct digits", True
    ),
    "simulate": Entry(
        "lab.simulations.simulation", "see what chance does, beside what theory says"
    ),
    "datasets": Entry("analyses.datasets", "list the bundled data sets"),
}
METHODS = [name for name, entry in COMMANDS.items() if entry.takes_a_fit]
HOMES = {name: entry.module for name, entry in COMMANDS.items()} | {
    "Approx": "arithmetic.real",
    "Fit": "models.fit",
    "InputError": "errors",
    "Root": "arithmetic.root",
    "Rounding": "arithmetic.rounding",
    "Undefined": "arithmetic.undefined",
    "load": "data.sources",
    "to_sympy": "arithmetic.values",
    "call": "json_call",
}


def public(name: str) -> Any:
    return getattr(import_module(f"exactreg.{HOMES[name]}"), name)
