"""The choices that go with a formula."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from exactreg.arithmetic.numerals import to_fraction
from exactreg.errors import InputError, require_choice
from exactreg.formula.coding import CODINGS


@dataclass(frozen=True)
class ModelOptions:
    weights: object = None  # a column, an expression such as "1/x", or a list of numbers
    coding: str = "treatment"
    reference: Mapping[str, object] = field(default_factory=dict)
    level: Fraction | float | str = Fraction(95, 100)
    exact: bool = False  # keep rational results exact however long they grow

    def __post_init__(self) -> None:
        require_choice("--coding", self.coding, CODINGS)
        if not isinstance(self.reference, Mapping):
            raise InputError("reference must map a factor to a level: {'group': 'placebo'}.")
        confidence_level(self.level)


def confidence_level(typed: Fraction | float | str) -> Fraction:
    """0.95 or "95%" as a fraction."""
    percent = str(typed).endswith("%")
    level = to_fraction(str(typed).removesuffix("%"), "--level") / (100 if percent else 1)
    if not 0 < level < 1:
        raise InputError(f"--level must be between 0 and 1, as in 0.95 or 95%, not {typed}.")
    return level
