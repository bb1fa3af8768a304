"""Serving the page to this computer alone.

Any web site can make a browser call 127.0.0.1, so a call must have the token from the address that
was printed, and must come from this very page. The one page is all that can be fetched.
"""

import os
import secrets
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from exactreg import limits
from exactreg.web.workers import Workers


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows, it would let two servers share a port

    def __init__(self, page: str, port: int) -> None:
        self.workers: Workers | None = None
        super().__init__(("127.0.0.1", port), _Handler)
        self.page, self.token, self.workers = page.encode(), secrets.token_urlsafe(24), Workers()
        self.hosts = [f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")]
        self.address = f"http://{self.hosts[0]}/{self.token}/"

    def server_close(self) -> None:
        super().server_close()
        if self.workers:
            self.workers.close()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout, disable_nagle_algorithm = 60, True

    def do_GET(self) -> None:
        if self._is_allowed(""):
            self._begin("text/html")
            self.wfile.write(self.server.page)

    def do_POST(self) -> None:
        if not self._is_allowed("call"):
            return
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 12 and int(length) <= limits.REQUEST_BYTES):
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return
        assert self.server.workers
        request = self.rfile.read(int(length))
        self._begin("application/x-ndjson")
        # A page cancels by hanging up, which the next line to be written finds out.
        with suppress(OSError), closing(self.server.workers.lines(request)) as lines:
            for line in lines:
                self.wfile.write(line + b"\n")

    def _is_allowed(self, name: str) -> bool:
        hosts, path = self.server.hosts, self.path.partition("?")[0].encode()
        origins = [None, *(f"http://{own}" for own in hosts)]
        is_ours = self.headers.get("Host") in hosts and self.headers.get("Origin") in origins
        if is_ours and secrets.compare_digest(path, f"/{self.server.token}/{name}".encode()):
            return True
        self.send_error(HTTPStatus.FORBIDDEN, explain="Use the address that `exactreg app` printed")
        return False

    def _begin(self, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.send_header("Referrer-Policy", "same-origin")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal stays quiet, and the token is not written again."""
