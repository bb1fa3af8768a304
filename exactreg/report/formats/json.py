"""JSON for scripts. Numbers are strings, so that no reader turns them into floats unasked."""

import json
from fractions import Fraction

from exactreg.arithmetic.real import Real
from exactreg.arithmetic.rounding import Rounding
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.values import exact_text
from exactreg.report.document import Document

DIGITS = 17


def render(document: Document, rounding: Rounding) -> str:
    def number(value: object) -> dict[str, str | None]:
        if isinstance(value, Undefined):
            return {"undefined": value.reason}
        assert isinstance(value, Fraction | Real), value
        return {"exact": exact_text(value), "decimal": rounding.text(value)}

    return json.dumps(document.data(), default=number, indent=2) + "\n"
