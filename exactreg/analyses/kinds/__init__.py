"""The kinds of model beyond least squares. Each has a module, with a class called `Fitted`."""

import re
from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from exactreg.command import only
from exactreg.errors import InputError, listing
from exactreg.models.fit import Fit, Source
from exactreg.models.options import ModelOptions
from exactreg.models.other_fit import OtherFit

if TYPE_CHECKING:
    from exactreg.analyses.kinds.base import KindFit

RANDOM = "(1 | group)"
# The option that asks for each, and its module.
KINDS = {
    "family": "generalized",
    "loss": "huber",
    "quantile": "quantile",
    "ridge": "ridge",
    "ar1": "autoregressive",
    "estimate_weights": "reweighted",
    RANDOM: "mixed",
}


def kind_asked(source: object, options: Mapping[str, Any]) -> str | None:
    """The option that asks for another kind of model, if any does."""
    asked = [name for name in KINDS if options.get(name, False) is not False]
    asked += [RANDOM] * bool(isinstance(source, str) and re.search(r"\(\s*1\s*\|", source))
    if len(asked) > 1:
        named = (own if own == RANDOM else f"‹{own}›" for own in asked)
        raise InputError(f"{listing(named)} ask for different kinds of model. Choose one.")
    return next(iter(asked), None)


def kind_name(options: Mapping[str, Any]) -> str:
    """What the graph of quantities calls the kind. It has no name for least squares."""
    return str(options.get("family") or KINDS.get(kind_asked(None, options) or "", ""))


def other_kind(source: Source, data: object, options: Mapping[str, Any]) -> "KindFit[Any] | None":
    """The fit that these arguments ask for, unless it is by least squares."""
    asked = kind_asked(source, options)
    if isinstance(source, OtherFit):
        if asked or data is not None or only(ModelOptions, options):
            raise InputError(f"To change {source.name}, start again from the formula and data.")
        return cast("KindFit[Any]", source)
    if not asked:
        return None
    if isinstance(source, Fit):
        raise InputError("For another kind of model, start from the formula and data.")
    fitted: KindFit[Any] = import_module(f"{__name__}.{KINDS[asked]}").Fitted(source, data, options)
    return fitted
