"""The page as one piece of HTML. It names no other file, and may contact no other computer."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any

from exactreg.render.html import STYLE, escaped
from exactreg.web.cargo import Cargo

STATIC = Path(__file__).with_name("static")


def page(title: str, start: str, settings: Mapping[str, Any], cargo: Cargo | None) -> str:
    """`start` is the module to run. With no cargo, the page asks the server that sent it."""
    modules = dict(map(_module, sorted(STATIC.rglob("*.js"))))
    imports = json.dumps({"imports": modules})
    known = {**settings, "is_served": cargo is None, "notices": cargo.notices if cargo else ""}
    known["worker"] = modules["exactreg/worker.js"]
    policy = (
        f"default-src 'none'; script-src data: 'sha256-{_text(sha256(imports.encode()).digest())}' "
        "'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; "
        f"base-uri 'none'; connect-src data:" + " 'self'" * (cargo is None)
    )
    return Template((STATIC / "page.html").read_text("utf-8")).substitute(
        title=escaped(title),
        policy=policy,
        style=STYLE
        + "".join(f"<style>{p.read_text('utf-8')}</style>" for p in sorted(STATIC.glob("*.css"))),
        imports=imports,
        settings=_part("settings", json.dumps(known).encode()),
        start=modules[f"exactreg/{start}"],
        cargo="\n".join(_part(*own) for own in (cargo.parts.items() if cargo else ())),
    )


def _module(path: Path) -> tuple[str, str]:
    """The name by which it is imported, and an address that holds all of it."""
    name = f"exactreg/{path.relative_to(STATIC).as_posix()}"
    return name, f"data:text/javascript;base64,{_text(path.read_bytes())}"


def _text(content: bytes) -> str:
    return b64encode(content).decode()


def _part(name: str, content: bytes) -> str:
    packed = _text(gzip.compress(content, 6, mtime=0))
    return f'<script type="text/plain" data-part="{name}">{packed}</script>'
