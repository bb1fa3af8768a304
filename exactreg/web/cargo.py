"""The Python that a single file carries: the runtime, this package, and a few libraries."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import exactreg
from exactreg.web import runtime

LIBRARIES = ("mpmath", "openpyxl", "et_xmlfile")  # those that are installed, for sines and .xlsx
_UNUSED = re.compile(  # of the standard library
    r"(unittest|multiprocessing|_pyrepl|xmlrpc|wsgiref|dbm|sqlite3|curses|venv|ctypes)/"
    r"|(pdb|doctest|pydoc|pickletools|imaplib|mailbox|smtplib|ftplib|optparse)\.py"
)


class Cargo(NamedTuple):
    parts: dict[str, bytes]
    notices: str


def cargo(libraries: Iterable[str] = LIBRARIES) -> Cargo:
    """All the Python goes in as plain files, since a module in a zip is compiled twice."""
    parts, notices, files = runtime.files(), [runtime.NOTICE], dict(_our_files())
    with ZipFile(io.BytesIO(parts.pop("python_stdlib.zip"))) as whole:
        used = (own for own in whole.namelist() if own.endswith(".py") and not _UNUSED.match(own))
        files |= {name: whole.read(name).decode() for name in used}
    for library in (own for name in libraries for own in list(distributions(name=name))[:1]):
        for file in sorted(library.files or ()):
            if file.suffix == ".py" and not {"tests", ".."} & {*file.parts}:
                files[file.as_posix()] = file.read_text()
            elif file.name.startswith("LICEN"):
                notices.append(f"{library.name} {library.version}\n\n{file.read_text()}")
    return Cargo(parts | {"library.json": json.dumps(files).encode()}, "\n\n".join(notices))


def _our_files() -> Iterator[tuple[str, str]]:
    package = Path(exactreg.__file__).parent
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package.parent)
        if path.suffix in (".py", ".csv", ".toml", ".css", ".js") and "static" not in name.parts:
            yield name.as_posix(), path.read_text("utf-8")
