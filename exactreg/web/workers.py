"""The processes that answer a server's calls. Long work is cancelled by ending its process."""

import json
import multiprocessing
import signal
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Semaphore

from exactreg.web.calls import answer, warm_up

MOST_AT_ONCE = 4
PULSE = 0.2  # seconds between signs of life
_DIED = b'{"error": {"message": "The calculation stopped, perhaps for want of memory."}}'


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    warm_up()
    with suppress(EOFError, OSError):
        while True:
            request = pipe.recv_bytes().decode(errors="replace")
            reply = answer(request, lambda text: pipe.send((False, json.dumps({"progress": text}))))
            pipe.send((True, reply))


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()


class Workers:
    def __init__(self) -> None:
        self._idle, self._room = [_Worker()], Semaphore(MOST_AT_ONCE)

    def lines(self, request: bytes) -> Generator[bytes, None, None]:
        """Lines of progress or empty ones, and then the answer. Closing this cancels the work."""
        with self._room:
            try:
                worker = self._idle.pop()
            except IndexError:
                worker = _Worker()
            is_done, line = False, ""
            try:
                worker.pipe.send_bytes(request)
                while not is_done:
                    yield line.encode()
                    is_done, line = worker.pipe.recv() if worker.pipe.poll(PULSE) else (False, "")
            except (EOFError, OSError):
                line = _DIED.decode()
            finally:
                if not is_done:
                    worker.process.kill()
                self._idle.append(worker if is_done else _Worker())
        yield line.encode()

    def close(self) -> None:
        for worker in self._idle:
            worker.process.kill()
