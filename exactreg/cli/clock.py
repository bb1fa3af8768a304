"""A running clock on the terminal, for long work that has no loop to count.

It needs a thread, so it belongs to the command line and not to the core.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from exactreg.progress import QUIET_SECONDS, STARTED, STATUS, on_terminal

TICK = 0.5  # seconds
_running = ExitStack()


def start() -> None:
    if on_terminal():
        _running.enter_context(_ticking())


def stop() -> None:
    """Leave the terminal clean for other text."""
    _running.close()


@contextmanager
def _ticking() -> Iterator[None]:
    from threading import Event, Thread

    stopped = Event()

    def tick() -> None:
        while not stopped.wait(TICK):
            now = monotonic()
            if now > max(STARTED + QUIET_SECONDS, STATUS.shown_at + TICK):
                STATUS.show(f"Working: {now - STARTED:.0f} s")

    thread = Thread(target=tick, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
        STATUS.wipe()
