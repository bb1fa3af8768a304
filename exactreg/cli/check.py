"""`exactreg check`, which can write a table of marks too."""

from argparse import Namespace

from exactreg.checking.report import Checked
from exactreg.cli.arguments import as_path_or_text, joined_assignments, options_for, typed_data
from exactreg.cli.output import add_output_arguments, refuse_same_file, show
from exactreg.cli.parser import Parser
from exactreg.command import Command
from exactreg.errors import InputError, counted
from exactreg.files import check_target, write_whole


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--marks", metavar="FILE.csv", help="also write a row of marks for each sheet"
    )
    add_output_arguments(parser)


def run(command: Command, arguments: Namespace) -> int:
    for name in ("marks", "gradebook", "feedback", "review"):
        refuse_same_file(arguments, name)
    for path in filter(None, (arguments.marks, arguments.output)):
        check_target(path, Checked.own_output)  # now, so that neither is written if one cannot be
    options = options_for(command, arguments)
    options["data"] = typed_data(arguments) or arguments.data
    options["given"] = list(map(as_path_or_text, joined_assignments(arguments.given or [])))
    checked = command.run(list(map(as_path_or_text, arguments.words)), options)
    if arguments.marks:
        from exactreg.render.spreadsheet import marks

        write_whole(arguments.marks, marks(checked), checked.own_output)
    status = show(checked, arguments)
    if problems := checked.problems:
        raise InputError(f"{counted(len(problems), 'file')} could not be read. {problems[0]}")
    return status
