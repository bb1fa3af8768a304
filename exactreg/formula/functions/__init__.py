"""The functions that a formula can call. Each takes an evaluator and its own call."""

from __future__ import annotations

from importlib import import_module

from exactreg.errors import listing, suggestion
from exactreg.formula.scope import Function, Scope
from exactreg.formula.tree import Call
from exactreg.formula.values import Evaluated

# Each has a table called FUNCTIONS, and is loaded only if those before it lack the function.
_MODULES = ("by_row", "factors", "summaries", "polynomials", "splines")
_ADVICE = {
    "offset": "An offset must be a term of its own, as in y ~ x + offset(z).",
    "cbind": "Only one response can be fitted at a time. cbind(yes, no) needs ‹family binomial›.",
    "ordered": "An ordered factor is not read. Write factor(g), or poly(as.numeric(g), 2).",
    "Error": "Error strata are not fitted. For blocks, add the blocking factor as a term.",
    "c": "A list of values cannot stand here.",
}


def apply(data: Scope, call: Call) -> Evaluated:
    known: dict[str, Function] = {}
    for module in _MODULES:
        known |= import_module(f"{__name__}.{module}").FUNCTIONS
        if call.function in known:
            return known[call.function](data, call)
    name = call.function
    raise call.place.error(
        _ADVICE.get(name)
        or f"{call.spelling or name}() is not known.{suggestion(name, known)} "
        f"The functions are {listing(known, most=60)}."
    )
