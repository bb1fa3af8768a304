"""Pyodide, which is Python for a browser. A page that works alone carries it."""

import os
from hashlib import sha256
from pathlib import Path

from exactreg.errors import InputError
from exactreg.progress import progress

VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"  # Pyodide's own distribution
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
NOTICE = f"""Pyodide {VERSION} is by the Pyodide contributors and Mozilla, under the Mozilla \
Public License 2.0: https://mozilla.org/MPL/2.0/. Its source is at \
https://github.com/pyodide/pyodide.

It holds Python, Copyright (c) 2001 Python Software Foundation, All Rights Reserved, under the PSF \
License Agreement: https://docs.python.org/3/license.html. Modules that this page does not use are \
left out. It also holds code from Emscripten, under the MIT licence: \
https://emscripten.org/docs/introducing_emscripten/emscripten_license.html."""
LARGEST = 20_000_000  # bytes in one of its files
_WAY_OUT = f"Set EXACTREG_RUNTIME to a folder that holds Pyodide {VERSION}."


def _folder() -> Path:
    if named := os.environ.get("EXACTREG_RUNTIME"):
        return Path(named)
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(cache or Path.home() / ".cache", "exactreg", f"pyodide-{VERSION}")


def is_here() -> bool:
    return all((_folder() / name).is_file() for name in HASHES)


def files() -> dict[str, bytes]:
    """From EXACTREG_RUNTIME, or else the cache, which is filled by one download."""
    return {name: _file(name) for name in progress(HASHES, "Fetching Pyodide", len(HASHES))}


def _file(name: str) -> bytes:
    path = _folder() / name
    try:
        content = path.read_bytes() if path.is_file() else b""
        if _is_right(name, content):
            return content
        if os.environ.get("EXACTREG_RUNTIME"):
            raise InputError(f"{path} is missing, or is from another version. {_WAY_OUT}")
        content = _download(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot keep Pyodide in {path.parent}: {error}. {_WAY_OUT}") from None
    return content


def _is_right(name: str, content: bytes) -> bool:
    return sha256(content).hexdigest() == HASHES[name]


def _download(name: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(ADDRESS + name, timeout=60) as response:
            content: bytes = response.read(LARGEST)
    except (OSError, HTTPException) as error:
        raise InputError(f"Cannot download {ADDRESS}{name}: {error}. {_WAY_OUT}") from None
    if not _is_right(name, content):
        raise InputError(f"{ADDRESS}{name} is not the file that was expected. {_WAY_OUT}")
    return content
