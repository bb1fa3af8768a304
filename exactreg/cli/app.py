"""`exactreg app`, which serves the page or writes it as one file."""

import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from threading import Thread

from exactreg.cli.output import write
from exactreg.errors import InputError
from exactreg.files import check_target, write_whole
from exactreg.web.cargo import cargo
from exactreg.web.catalog import catalog
from exactreg.web.page import page
from exactreg.web.server import Server

USUAL_PORT = 8413  # A browser keeps work by port, so it is the same each time if it is free.


def run(words: list[str]) -> int:
    parser = ArgumentParser("exactreg app", description="Open exactreg in a web browser.")
    add = parser.add_argument
    add("-o", "--output", metavar="FILE.html", help="write it as one file, which works offline")
    add("--port", type=int, metavar="N", help=f"to listen on ({USUAL_PORT}, or else any free one)")
    add("--no-browser", action="store_true", help="only print the address")
    arguments = parser.parse_args(words)
    if arguments.output is not None:
        return _write(arguments.output)
    with _server(arguments.port) as server, suppress(KeyboardInterrupt):
        write(sys.stdout, f"exactreg is at {server.address}\nPress Ctrl-C here to stop it.\n")
        if not arguments.no_browser:
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
    return 0


def _write(path: str) -> int:
    if not path.lower().endswith((".html", ".htm")):
        raise InputError(f"{path} would be a web page, so end its name in .html.")
    check_target(path)
    content = page("exactreg", "app.js", catalog(is_served=False), cargo()).encode()
    write_whole(path, content)
    write(sys.stdout, f"Wrote {path}, of {len(content) / 10**6:.1f} MB. Open it in a browser.\n")
    return 0


def _server(port: int | None) -> Server:
    html = page("exactreg", "app.js", catalog(is_served=True), None)
    with suppress(OSError):
        if port is None:
            return Server(html, USUAL_PORT)
    try:
        return Server(html, port or 0)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on port {port}: {error}. Choose another.") from None
