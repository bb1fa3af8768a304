"""What the page may ask for. A request is JSON and carries its own files, so none is on a disk."""

import json
import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

from exactreg.data.options import ReadOptions
from exactreg.errors import OPTION, InputError
from exactreg.files import only_these
from exactreg.json_call import contents_of
from exactreg.progress import reported_to
from exactreg.web.fields import label_of

_IN_A_POINT = r"^the points, row \d+, column '(.*?)': ('.*?' is [^.]*number[^.]*\.).*"
CALLS = {  # the module of each
    "columns": "tables",
    "variables": "tools",
    "analyse": "tools",
    "check": "work",
    "read_work": "work",
    "rounding": "labs.rounding",
    "line": "labs.line",
    "leverage": "labs.leverage",
    "digits": "labs.digits",
    "simulation": "labs.simulation",
    "new_question": "practice",
    "mark_answers": "practice",
    "new_spec": "writing",
    "preview": "writing",
    "whole_set": "writing",
    "mark_class": "marking",
}


def answer(request: str, on_progress: Callable[[str], object] = lambda _: None) -> str:
    """The `result` of a `call` with its `args`, or else an `error`.

    >>> answer('{"call": "read_work", "args": {"name": "a.txt"}, "files": {"a.txt": "n = 3"}}')
    '{"result": "n = 3"}'
    """
    try:
        asked = json.loads(request)
        function = getattr(import_module(f"exactreg.web.{CALLS[asked['call']]}"), asked["call"])
        with only_these(contents_of(asked.get("files", {}))), reported_to(on_progress):
            return json.dumps({"result": function(**asked["args"])}, allow_nan=False)
    except InputError as error:
        return json.dumps({"error": _worded(error)})
    except Exception as error:  # the page must go on, whatever one call does
        said = f"That could not be done, through a fault in exactreg ({type(error).__name__})."
        return json.dumps({"error": _worded(InputError(said))})


def _worded(error: InputError) -> dict[str, Any]:
    """An option goes by its label. If a message offers it a value, the page has a button."""

    def named(match: re.Match[str]) -> str:
        return f"“{label_of(match[1])}{':' * bool(match[2])}{match[2]}”"

    offers = [
        {"name": own[1], "value": own[2].strip().replace("'", ""), "label": named(own)[1:-1]}
        for own in re.finditer(OPTION, error.message)
        if own[2] and own[1] in ReadOptions.__annotations__
    ]
    return {
        "message": re.sub(
            OPTION, named, re.sub(_IN_A_POINT, r"\1: \2 Type a number.", error.message)
        ),
        "field": "data" if error.field in ReadOptions.__annotations__ else error.field,
        "offers": offers,
    }


def warm_up() -> None:
    """Load the modules that the first calls need, so that those are as quick as later ones."""
    from exactreg.web.tools import analyse
    from exactreg.web.work import EXAMPLE, check

    check(**EXAMPLE)
    analyse("report", {"data": "hurricanes"}, {}, 700)
