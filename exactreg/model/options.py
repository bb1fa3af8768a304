"""The choices that go with a formula."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from exactreg.arithmetic.numerals import to_fraction
from exactreg.errors import InputError, require_choice
from exactreg.formula.coding import CODINGS

ROBUST = ("HC0", "HC1", "HC2", "HC3")


@dataclass(frozen=True)
class ModelOptions:
    weights: object = None  # a column, an expression such as "1/x", or a list of numbers
    coding: str = "treatment"
    reference: Mapping[str, object] = field(default_factory=dict)
    level: Fraction | float | str = Fraction(95, 100)
    robust: str | None = None
    cluster: str | None = None
    exact: bool = False  # keep rational results exact however long they grow

    def __post_init__(self) -> None:
        require_choice("--coding", self.coding, CODINGS)
        if not isinstance(self.reference, Mapping):
            raise InputError("reference must map a factor to a level: {'group': 'placebo'}.")
        confidence_level(self.level)
        if self.robust is not None:
            object.__setattr__(self, "robust", str(self.robust).upper())
            require_choice("--robust", self.robust, ROBUST)
        if self.cluster is not None and self.robust in ("HC2", "HC3"):
            raise InputError("--cluster works with HC1, its default, or HC0. Leave out --robust.")


def refuse_options(options: Mapping[str, object], procedure: str) -> None:
    """For a procedure whose formulas hold only for independent rows of equal variance."""
    for name in ("weights", "robust", "cluster"):
        if options.get(name) is not None:
            raise InputError(f"{procedure} takes no --{name}. Test the slope with `fit` or `test`.")


def confidence_level(typed: Fraction | float | str) -> Fraction:
    """0.95 or "95%" as a fraction."""
    percent = str(typed).endswith("%")
    level = to_fraction(str(typed).removesuffix("%"), "--level") / (100 if percent else 1)
    if not 0 < level < 1:
        raise InputError(f"--level must be between 0 and 1, as in 0.95 or 95%, not {typed}.")
    return level
