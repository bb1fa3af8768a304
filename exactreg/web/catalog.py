"""What the page must know before it has asked anything, so that it can show itself at once."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import exactreg
from exactreg import limits
from exactreg.api import public
from exactreg.command import options_in
from exactreg.course.request import KIND_FILES, kind_table
from exactreg.data.bundled import BUNDLED
from exactreg.data.options import ReadOptions
from exactreg.files import only_these
from exactreg.lab.simulations.simulation import KINDS
from exactreg.models.options import ModelOptions
from exactreg.models.other_fit import KindOptions
from exactreg.web import runtime
from exactreg.web.fields import field_for
from exactreg.web.tools import TOOLS, described
from exactreg.web.work import EXAMPLE, check

_SETS = Path(exactreg.__file__).with_name("data") / "sets"
_CHECKING = ("against", "level", "weights", "coding", *KindOptions.__annotations__)


def catalog(is_served: bool) -> dict[str, Any]:
    reading, checking = options_in(ReadOptions), public("check").options
    fitting = (own for own in options_in(ModelOptions).values() if own.name not in reading)
    with only_these({}):
        example = EXAMPLE | {"answer": check(**EXAMPLE)}
    return {
        "datasets": {
            name: own._asdict() | {"text": (_SETS / f"{name}.csv").read_text("utf-8")}
            for name, own in BUNDLED.items()
        },
        "reading": list(map(field_for, reading.values())),
        "fitting": [field_for(own) for own in fitting if own.name != "exact"],
        "checking": [field_for(checking[own]) for own in _CHECKING],
        "tools": {name: described(own) for name, own in TOOLS.items()},
        "kinds": {name: kind_table(name)["title"] for name in KIND_FILES},
        "simulations": {
            name: {"question": own.question, "n": own.n, "least_n": own.least_n}
            | {"error_share": float(own.error_share)}
            for name, own in KINDS.items()
        },
        "example": example,
        "largest": limits.REQUEST_BYTES,
        "lacks": _lacks(is_served),
    }


def _lacks(is_served: bool) -> dict[str, str]:
    """For each thing that cannot be made here, why not."""
    if not is_served:
        names = "pdf", "png", "derive", "practice", "scorm"
        return dict.fromkeys(names, "This needs an installed exactreg, and not the single file.")
    extras = ("pdf", "typst", "pdf"), ("png", "matplotlib", "plot")
    lacks = {
        name: f"This needs exactreg's {extra} extra."
        for name, package, extra in extras
        if not find_spec(package)
    }
    fetch = "Run `exactreg app -o page.html` once first, to fetch what this needs."
    return lacks | ({} if runtime.is_here() else dict.fromkeys(("practice", "scorm"), fetch))
