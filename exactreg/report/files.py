"""Writing a file so that an existing one is replaced only by a complete new one."""

import os
import shutil
from contextlib import suppress

from exactreg.errors import InputError


def write_whole(path: str, content: bytes) -> None:
    """Write beside the target, then rename, which either happens entirely or not at all."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with open(path, "wb") as stream:
                stream.write(content)
        else:
            _replace(os.path.realpath(path), content)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Choose another place with -o."
        ) from None


def _replace(target: str, content: bytes) -> None:
    draft = os.path.join(os.path.dirname(target), f".exactreg-{os.urandom(6).hex()}")
    try:
        if os.path.exists(target):
            open(target, "ab").close()  # a rename would not notice that the file is read-only
        with open(draft, "xb") as file:
            if os.path.exists(target):
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
