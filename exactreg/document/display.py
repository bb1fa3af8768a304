"""How values appear in a document: rounded once, with the exact form beside them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, TypedDict

from exactreg.arithmetic.bounds import magnitude
from exactreg.arithmetic.deferred import is_open
from exactreg.arithmetic.numerals import integer_text, plain_text, repeating, terminating
from exactreg.arithmetic.real import Approx, Value
from exactreg.arithmetic.root import Root, may_be_short, settled
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import exact_text
from exactreg.document.inline import Inline, Math, Numeral, Over, Repeating, Sqrt
from exactreg.document.notation import Notation
from exactreg.record import Record

TINY = 5  # digits in a fraction that is worth showing even beside a decimal that ends
SHORT = 12  # digits in an exact form that can be taken in at a glance
LONG = 60  # digits in one too long for a table or an equation
INEXACT = "†"


NotationWords = Annotated[
    str, "b (b0, b1), greek or ab; and ssr (SSR, SSE, SST) or ssm (SSM, RSS, TSS)", "WORDS"
]


class RenderOptions(TypedDict, total=False):
    title: Annotated[str, "in place of the report's own", "TEXT"]
    digits: Annotated[int, "significant digits (6; in JSON 17)", "N"]
    decimals: Annotated[int, "decimal places, in place of significant digits", "N"]
    half_even: Annotated[bool, "round a tie to even, not away from zero"]
    exact: Annotated[bool, "show every fraction and root, however long"]
    fractions: Annotated[bool, "show decimals alone, with no fraction or root beside them"]
    repeating: Annotated[bool, "write repeating decimals as 0.(36)"]
    ascii: Annotated[bool, "write text without mathematical symbols"]
    plots: Annotated[bool, "leave the plot out of HTML, or of a LaTeX fragment"]
    fragment: Annotated[bool, "write LaTeX or HTML to go inside another document"]
    style: Annotated[Literal["r", "sas"], "lay a fit out as summary(lm()) or PROC REG does"]
    notation: NotationWords


class Display(Record):
    """The reader's choices. It also collects the footnotes that the values shown call for."""

    rounding: Rounding = Rounding()
    always_exact: bool = False
    show_repeating: bool = False
    style: str | None = None
    notation: Notation = Notation()
    longest: int = SHORT  # digits in a fraction or a root that is shown
    has_fractions: bool = True
    is_for_scripts: bool = False  # whether JSON is being made, which has every row

    def __post_init__(self) -> None:
        self._reasons: dict[str, None]
        self._long_forms: dict[str, int]
        self._marks: set[str]
        vars(self).update(_reasons={}, _long_forms={}, _marks=set())

    def decimal(self, value: Value) -> Inline:
        """The rounded value, with no mark."""
        if isinstance(value, Undefined):
            self._reasons[value.reason] = None
            return "undefined"
        value = settled(value) if self.show_repeating else value
        parts = repeating(value) if self.show_repeating and isinstance(value, Fraction) else None
        if parts and parts[1]:
            return Repeating(*parts)
        return Numeral(self.rounding.text(value))

    def text(self, value: Value) -> str:
        """The rounded value, for use in a sentence."""
        return "undefined" if isinstance(value, Undefined) else self.rounding.text(value)

    def mark(self, *values: Value) -> str:
        """The sign that any of these values is not exact."""
        return self.mark_inexact() if any(isinstance(value, Approx) for value in values) else ""

    def mark_inexact(self) -> str:
        self._marks.add(INEXACT)
        return INEXACT

    def exact(self, value: Value) -> Inline | None:
        """The fraction or root, if there is one and it is to be shown."""
        if not (self.has_fractions and isinstance(value, Fraction | Root)):
            return None
        if is_open(value) and not (self.always_exact or _may_be_shown(value, self.longest)):
            return None
        digits = digits_in(value := settled(value))
        if digits <= (LONG if self.always_exact else TINY):
            return typeset(value)
        if not self.always_exact:
            ends = isinstance(value, Fraction) and digits <= LONG and terminating(value)
            if ends and len(text := format(ends, "f")) <= min(digits + 1, SHORT + 4):
                return Numeral(text)
            return typeset(value) if digits <= self.longest else None
        number = self._long_forms.setdefault(str(exact_text(value)), len(self._long_forms) + 1)
        return f"[{number}]"

    def best(self, value: Value) -> Inline:
        """The exact form if it is shown, and otherwise the decimal."""
        return self.exact(value) or self.decimal(value)

    def short(self, value: Value) -> Inline:
        """One form only: the decimal if it is the whole value, and otherwise the best."""
        if self.is_whole_story(value):
            return self.decimal(value)
        return self.best(value)

    def is_whole_story(self, value: Value) -> bool:
        """Whether the decimal is the value itself, with nothing rounded away."""
        if not isinstance(value, Fraction | Root):
            return False
        is_repeating = self.show_repeating and isinstance(self.decimal(value), Repeating)
        return is_repeating or self.rounding.loses_nothing(value, self.rounding.apply(value))

    def both(self, value: Value) -> Inline:
        """`-4/11 ≈ -0.363636`, or as much of that as there is."""
        exact, decimal = self.exact(value), self.decimal(value)
        if exact is None or exact == decimal:
            return [decimal, self.mark(value)]
        return Math([exact, " = " if self.is_whole_story(value) else " ≈ ", decimal])

    def footnotes(self) -> Iterator[str]:
        """What the values shown so far need said about them."""
        for reason in self._reasons:
            yield f"Undefined: {reason}."
        if INEXACT in self._marks:
            yield (
                f"{INEXACT} Has no exact form here, but every digit shown is right. "
                "All other numbers are exact values, rounded only for printing."
            )
        for form, number in self._long_forms.items():
            yield f"[{number}] = {form}"


def _may_be_shown(value: Fraction | Root, longest: int) -> bool:
    """Going by its first digits: whether it may be a short fraction or root, or a short decimal."""
    ending = Rounding(SHORT + 4)
    return may_be_short(value, max(longest, TINY)) or ending.loses_nothing(
        value, ending.apply(value)
    )


def digits_in(value: Fraction | Root) -> int:
    """How many digits it takes to write the value exactly."""
    parts = [value] if isinstance(value, Fraction) else [value.rational, value.square]
    rough = sum(magnitude(part.numerator) + magnitude(part.denominator) for part in parts)
    return rough if rough > 3 * LONG else len(re.sub(r"\D", "", str(exact_text(value))))


def typeset(value: Fraction | Root) -> Inline:
    """An exact value as a fraction or a root."""
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return Numeral(integer_text(value.numerator))
        fraction = Over(*(Numeral(integer_text(abs(n))) for n in value.as_integer_ratio()))
        return ["-", fraction] if value < 0 else fraction
    p, m, q = value.over_one_denominator()
    radical = Sqrt(typeset(m))
    if p == 0:
        return radical if value.side > 0 else ["-", radical]
    top: Inline = [typeset(Fraction(p)), " + " if value.side > 0 else " - ", radical]
    return top if q == 1 else Over(top, typeset(Fraction(q)))


def percent(share: Fraction) -> str:
    """A confidence level as a heading: `95%`."""
    return f"{plain_text(100 * share)}%"
