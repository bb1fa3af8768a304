"""Linear regression in exact arithmetic, for people who teach and learn it.

>>> import exactreg
>>> fit = exactreg.fit("hurricanes ~ decade", exactreg.load("hurricanes"))
>>> fit.coef["decade"], fit.sse
(Fraction(-4, 11), Fraction(1688, 55))
"""

from typing import TYPE_CHECKING, Any

from exactreg.api import HOMES, public
from exactreg.api import METHODS as METHODS

if TYPE_CHECKING:
    from exactreg.api import *  # noqa: F403
    from exactreg.json_call import call as call

__version__ = "0.2.0"


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return list(HOMES)
    if name not in HOMES:
        raise AttributeError(f"module 'exactreg' has no attribute {name!r}")
    return public(name)


def __dir__() -> list[str]:
    return [*HOMES, "__version__"]
