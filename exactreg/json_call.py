"""Any command as JSON in and JSON out, for a web page or another program. It touches no file."""

import json
from base64 import b64decode
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from exactreg.api import COMMANDS, public
from exactreg.document.display import RenderOptions
from exactreg.errors import InputError, require_choice
from exactreg.files import only_these

_KEYS = {"command": str, "options": Mapping, "files": Mapping, "format": str, "display": Mapping}


def call(request: str | Mapping[str, Any]) -> dict[str, Any]:
    """Run a `command` with its `options`, on the `files` that come with it.

    >>> call({"command": "solve", "options": {"n": 12, "SSE": 5}})["result"]["quantities"]["MSE"]
    {'exact': '1/2', 'decimal': '0.5'}
    >>> call('{"command": "fit", "options": {"data": "galton", "level": 95}}')["error"]["field"]
    'level'
    """
    try:
        return _answer(_parsed(request))
    except InputError as error:
        place = {
            "field": error.field,
            "text": error.text or None,
            "span": error.span and list(error.span),
        }
        return {"status": 2, "error": {"message": str(error), **place}}


def _parsed(request: object) -> Mapping[str, Any]:
    try:
        parsed = json.loads(request, parse_float=Decimal) if isinstance(request, str) else request
    except (ValueError, RecursionError) as error:
        raise InputError(f"The request is not JSON: {error}.") from None
    if not isinstance(parsed, Mapping):
        raise InputError('A request is an object, such as {"command": "datasets"}.')
    for key, value in parsed.items():
        require_choice("A request's key", key, _KEYS)
        if not isinstance(value, _KEYS[key]):
            raise InputError(f"‹{key}› must be {'text' if _KEYS[key] is str else 'an object'}.")
    return parsed


def _answer(request: Mapping[str, Any]) -> dict[str, Any]:
    require_choice("‹command›", request.get("command"), COMMANDS)
    declared, options = public(request["command"]), dict(request.get("options", {}))
    format, rest = request.get("format", "json"), options.pop(declared.rest, [])
    first = [options.pop(name, None) for name in declared.positional]
    for name in request.get("display", {}):
        require_choice("A key of ‹display›", name, RenderOptions.__annotations__)
    with only_these(contents_of(request.get("files", {}))):
        result = declared.run([*first, *(rest if isinstance(rest, list) else [rest])], options)
        text = result.render(format, **request.get("display", {}))
    return {"status": result.status, "result": json.loads(text) if format == "json" else text}


def contents_of(files: Mapping[str, object]) -> dict[str, bytes]:
    return {name: _content(name, given) for name, given in files.items()}


def _content(name: str, given: object) -> bytes:
    if isinstance(given, str):
        return given.encode(errors="replace")
    try:
        return b64decode(given["base64"], validate=True)  # type: ignore[index]
    except (TypeError, KeyError, ValueError):
        raise InputError(f'In ‹files›, {name} must be text or {{"base64": "..."}}.') from None
