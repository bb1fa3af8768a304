"""Running a command whose whole output is one report, and perhaps its plot."""

from argparse import Namespace

from exactreg.cli.arguments import result_of
from exactreg.cli.output import add_output_arguments, refuse_same_file, show
from exactreg.cli.parser import Parser
from exactreg.command import Command
from exactreg.errors import InputError
from exactreg.render import IMAGES, format_for


def add_arguments(parser: Parser) -> None:
    add_output_arguments(parser)
    if parser.command.name == "predict":
        parser.add_argument("--points", metavar="FILE", help="a table of points, in place of --at")
    parser.set_defaults(plot=None)
    if parser.command.name != "plot" and (
        "formula" in parser.command.options or parser.command.name in ("simulate", "power")
    ):
        parser.groups["output"].add_argument(
            "--plot", metavar="FILE", help="also save its plot, as .svg, .png or .pdf"
        )


def run(command: Command, arguments: Namespace) -> int:
    if command.name == "plot" and not (arguments.output or arguments.format):
        raise InputError("Name the file to draw in, as in -o plot.svg.")
    if arguments.plot is not None:  # before the work, so that a bad name costs no waiting
        refuse_same_file(arguments, "plot")
        format_for(arguments.plot, IMAGES)
    result = result_of(command, arguments)
    if arguments.plot is not None:
        result.save(arguments.plot, title=arguments.title)
    return show(result, arguments)
