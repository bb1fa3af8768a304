"""Sending a result to the terminal or to a file."""

import os
import sys
from argparse import Namespace
from typing import TextIO

from exactreg.cli import clock
from exactreg.cli.parser import Parser
from exactreg.command import only, options_in
from exactreg.document.display import RenderOptions
from exactreg.document.plain import printable, to_ascii
from exactreg.document.result import Result
from exactreg.errors import InputError
from exactreg.render import FORMATS, stream


def add_output_arguments(parser: Parser) -> None:
    add, command = parser.groups["output"].add_argument, parser.command
    add("--format", metavar="|".join(FORMATS), help="(text, or by the extension of -o)")
    add("-o", "--output", metavar="FILE", help="write to a file")
    for name, option in options_in(RenderOptions).items():
        if name != "style" or command.name == "fit":
            parser.add_option(option, "output")


def refuse_same_file(arguments: Namespace, option: str) -> None:
    """For an option that names a second file to write."""
    paths = getattr(arguments, option), arguments.output
    if all(paths) and os.path.realpath(paths[0]) == os.path.realpath(paths[1]):
        raise InputError(f"--{option} and -o name the same file. Choose another name for one.")


def show(result: Result, arguments: Namespace) -> int:
    options = {
        name: value
        for name, value in only(RenderOptions, vars(arguments)).items()
        if value is not None
    }
    if arguments.output not in (None, "-"):
        result.save(arguments.output, arguments.format, **options)
    elif arguments.format in (None, "text"):
        options["ascii"] = options.get("ascii") or not _has_symbols(sys.stdout)
        for part in stream(result, "text", **options):
            write(sys.stdout, part)
    else:  # these formats are UTF-8, whatever the terminal is
        for part in stream(result, arguments.format, **options):
            write(sys.stdout, part, "utf-8")
    return result.status


def _has_symbols(stream: TextIO) -> bool:
    return "?" not in "√≈ȳ".encode(stream.encoding or "utf-8", "replace").decode("latin-1")


def write(stream: TextIO, text: str, encoding: str | None = None) -> None:
    """Write and flush. A character that the terminal lacks is shown by its code."""
    clock.stop()
    if encoding is None:
        text = "\n".join(map(printable, text.split("\n")))
        text = text if _has_symbols(stream) else to_ascii(text)
    try:
        stream.flush()
        stream.buffer.write(text.encode(encoding or stream.encoding, "backslashreplace"))
        stream.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python retries at exit
        raise InputError(f"Cannot write the output: {error.strerror}.") from None
