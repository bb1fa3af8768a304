"""Asking for the working. Nothing else of `steps` is loaded unless it is asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict

from exactreg.command import only
from exactreg.models.fit import Fit
from exactreg.models.options import ModelOptions
from exactreg.models.other_fit import KindOptions

if TYPE_CHECKING:
    from exactreg.steps.worked import Working


Steps = Annotated[
    bool | str | Sequence[str],
    "show the working: all of it, or that of some quantities",
    "b1,se_b1",
]


class StepOptions(TypedDict, total=False):
    steps: Steps
    formulas: Annotated[
        Literal["definition", "shortcut", "matrix"], "for a line: from deviations, raw sums or X′X"
    ]
    derive: Annotated[bool, "for a line: derive the formulas by calculus"]
    all_rows: Annotated[bool, "show every row of the table of hand calculation"]


class WorkedOptions(ModelOptions, StepOptions, total=False):
    pass


class AnyKindOptions(WorkedOptions, KindOptions, total=False):
    pass


def working_for(fit: Fit, options: StepOptions, *ending: Any, **shape: Any) -> "Working | None":
    """Any of the options asks for it."""
    if not any(only(StepOptions, options).values()):
        return None
    from exactreg.steps.worked import worked

    return worked(fit, options, *ending, **shape)
