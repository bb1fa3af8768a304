"""Showing how far a long job has got, on a terminal or to a page that is waiting for it."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
QUIET_SECONDS = 1.5  # from start-up, before anything is shown
STARTED = monotonic()


class StatusLine:
    """A line on standard error that is written over and over, and wiped at the end."""

    def __init__(self) -> None:
        self.shown_at = 0.0
        self._width = 0

    def show(self, text: str) -> None:
        self.shown_at, self._width = monotonic(), max(self._width, len(text))
        print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = 0


STATUS = StatusLine()
_listeners: list[Callable[[str], object]] = []


def on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterable[T]:
    """The same items. While they are slow to come, the status line counts them."""
    return _counting(items, doing, total) if _listeners or on_terminal() else items


@contextmanager
def reported_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Within this, progress goes to the listener, and not to the status line."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()


def _counting(items: Iterable[T], doing: str, total: int | None) -> Iterator[T]:
    due, shown = max(STARTED + QUIET_SECONDS, monotonic() + 0.2), False
    show = _listeners[-1] if _listeners else STATUS.show
    try:
        for done, item in enumerate(items):
            if monotonic() > due:
                share = f": {100 * done // total}%" if total else "." * (done % 4)
                show(doing + share)
                due, shown = monotonic() + 0.2, True
            yield item
    finally:
        if shown:
            STATUS.wipe()
