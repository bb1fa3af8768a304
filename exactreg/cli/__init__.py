"""The command line. Its options come from each command's own declaration."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from exactreg import __version__
from exactreg.api import COMMANDS, public
from exactreg.cli import clock
from exactreg.cli.output import write
from exactreg.cli.parser import Parser
from exactreg.errors import InputError, quoted, suggestion
from exactreg.files import forget_inputs

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def program() -> int:
    """`main` as a whole process, which need not tidy its memory as often, nor at the end."""
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()
    return status


def main(words: Sequence[str] | None = None) -> int:
    forget_inputs()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy loads faster without more threads
    try:
        status = _dispatch(list(sys.argv[1:] if words is None else words))
        write(sys.stdout, "")
    except InputError as error:
        write(sys.stderr, f"exactreg: {error.in_shell()}\n")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    return status


def _usage() -> str:
    purposes = {"app": "do all of this in a web browser"}
    purposes |= {name: entry.purpose for name, entry in COMMANDS.items()}
    commands = "".join(f"  {name:<13}{purpose}\n" for name, purpose in purposes.items())
    return (
        "usage: exactreg COMMAND ...\n\n"
        "Linear regression in exact arithmetic. Every digit it prints is right.\n\n"
        f"commands:\n{commands}\n"
        "Try `exactreg fit hurricanes`, or `exactreg COMMAND --help`.\n"
    )


def _dispatch(words: list[str]) -> int:
    if not words or words[0] in ("-h", "--help", "help", "--version"):
        sys.stdout.write(f"exactreg {__version__}\n" if words[:1] == ["--version"] else _usage())
        return 0
    name = words[0]
    if name == "app":
        return int(import_module("exactreg.cli.app").run(words[1:]))
    if name not in COMMANDS:
        raise InputError(
            f"There is no command {quoted(name)}.{suggestion(name, ['app', *COMMANDS])} "
            "`exactreg --help` lists them."
        )
    # Those that write more than a report have a module of their own.
    module = import_module(f"exactreg.cli.{name if name in ('check', 'exercise') else 'report'}")
    parser = Parser(public(name))
    module.add_arguments(parser)
    arguments = parser.read(words[1:])
    if not ("-" in words and os.isatty(0)):  # a clock would write over data being typed
        clock.start()
    try:
        return int(module.run(parser.command, arguments))
    finally:
        clock.stop()
