"""Opening and writing files. Every path goes through here, so that no file is lost.

A file is never replaced if it was read as an input, or if it is the key to a set of exercises.
Any other is replaced only by a complete new one.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from io import BufferedReader, BytesIO
from itertools import chain
from typing import TYPE_CHECKING

from exactreg.errors import InputError

if TYPE_CHECKING:
    from pathlib import Path


STANDARD_INPUT = "-"
START = 4096  # bytes that are enough to tell what a file is
_KEY = rb'(?s)\W{0,4}\{\s*"format": ?\d+,.*"seed": ?\d'
_inputs: set[str] = set()
_contents: ContextVar[Mapping[str, bytes] | None] = ContextVar("contents", default=None)


@contextmanager
def only_these(contents: Mapping[str, bytes]) -> Iterator[None]:
    """Within this, these named contents are all the files that there are, and none is written."""
    token = _contents.set(contents)
    try:
        yield
    finally:
        _contents.reset(token)


def exists(path: str) -> bool:
    return os.path.lexists(path) if (given := _contents.get()) is None else path in given


def is_a_file(path: str) -> bool:
    return os.path.isfile(path) if (given := _contents.get()) is None else path in given


def is_a_folder(path: str) -> bool:
    return _contents.get() is None and os.path.isdir(path)


def neighbours(path: str) -> list[str]:
    """The names beside one that may have been mistyped."""
    if (given := _contents.get()) is not None:
        return list(given)
    with suppress(OSError, ValueError):
        return os.listdir(os.path.dirname(path) or ".")
    return []


def matching(folder: "Path", pattern: str) -> "list[Path]":
    """What is on the disk under a folder, unless the disk is not to be looked at."""
    return list(folder.glob(pattern)) if _contents.get() is None else []


def forget_inputs() -> None:
    """For the start of a new command."""
    _inputs.clear()


@contextmanager
def opened(path: str) -> Iterator[BufferedReader]:
    """An input, as bytes."""
    is_named = path != STANDARD_INPUT
    if (given := _contents.get()) is not None:
        if path not in given:
            raise InputError(f"No file called {path} was given.")
        yield BufferedReader(BytesIO(given[path]))
        return
    try:
        if "\0" in path:
            raise FileNotFoundError(0, "That is not a file's name")
        with open(path if is_named else 0, "rb", closefd=is_named) as file:
            _inputs.add(os.path.realpath(path) if is_named else path)
            yield file
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name a readable file.") from None


def is_an_input(path: str | os.PathLike[str]) -> bool:
    """Under this name or any other."""

    def is_the_same(other: str) -> bool:
        with suppress(OSError):
            return os.path.samestat(status, os.stat(0 if other == STANDARD_INPUT else other))
        return False

    status = os.stat(path)
    return any(map(is_the_same, _inputs))


def check_target(path: str, own_output: bytes | None = None, content: bytes = b"") -> None:
    """Stop if the file must not be replaced by this content.

    With `own_output`, only a file that starts with that pattern may be. It is for commands that
    take many files, where a forgotten name makes the first of them the output.
    """
    refuse_handout_folder(path)
    if not os.path.isfile(path):
        return
    if is_an_input(path):
        raise InputError(f"That would overwrite the input file {path}. Choose another name.")
    with suppress(OSError), open(path, "rb") as file:
        start = file.read(START)
        if re.match(_KEY, start) and start + file.read() != content:
            raise InputError(
                f"{path} is the key to a set of exercises, which may have been handed out. "
                "Choose another name."
            )
        if own_output and start and not re.match(own_output, start):
            raise InputError(
                f"That would overwrite {path}, which is not an earlier output of this command. "
                "Name a new file to write."
            )


def refuse_handout_folder(path: str) -> None:
    """Any report may hold a set's answers, so none is written among its handouts."""
    if _contents.get() is not None:
        raise InputError("No file can be written here.")
    folder = os.path.realpath(path)
    while (parent := os.path.dirname(folder)) != folder:
        has_key = os.path.isfile(os.path.join(parent, "keys", "key.json"))
        if has_key and os.path.basename(folder) == "students":
            raise InputError(
                f"{path} is in a folder that is handed out to students, and this may hold "
                "answers. Choose another place."
            )
        folder = parent


def write_whole(
    path: str, content: bytes, own_output: bytes | None = None, more: Iterable[bytes] = ()
) -> None:
    """Write beside the target, then rename, which either happens entirely or not at all."""
    check_target(path, own_output, content)
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with open(path, "wb") as stream:
                stream.writelines(chain([content], more))
        else:
            _replace(os.path.realpath(path), chain([content], more))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def write_back(path: str, content: bytes) -> None:
    """For the one file that is read in order to be written again: a class's review table."""
    _inputs.discard(os.path.realpath(path))
    write_whole(path, content)


def _replace(target: str, content: Iterable[bytes]) -> None:
    import shutil

    draft = os.path.join(os.path.dirname(target), f".exactreg-{os.urandom(6).hex()}")
    try:
        if os.path.exists(target):
            open(target, "ab").close()  # a rename would not notice that the file is read-only
        with open(draft, "xb") as file:
            if os.path.exists(target):
                shutil.copymode(target, draft)
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
        _inputs.discard(target)  # if it was one, it had been deleted since
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
