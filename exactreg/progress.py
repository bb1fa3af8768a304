"""Showing how far a long job has got, on a terminal and nowhere else."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
QUIET_SECONDS = 1.5  # from start-up, before anything is shown
_STARTED = monotonic()


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterable[T]:
    """The same items. While they are slow to come, a line on standard error counts them."""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    return _counting(items, doing, total) if on_terminal else items


def _counting(items: Iterable[T], doing: str, total: int | None) -> Iterator[T]:
    due, width = max(_STARTED + QUIET_SECONDS, monotonic() + 0.2), 0
    try:
        for done, item in enumerate(items):
            if monotonic() > due:
                line = f"{doing}: {100 * done // total}%" if total else f"{doing}{'.' * (done % 4)}"
                due, width = monotonic() + 0.2, max(width, len(line))
                print(f"\r{line:<{width}}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if width:
            print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)
