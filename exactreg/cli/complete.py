"""Fill in a table of y, fitted values and residuals from the constraints of least squares.

The table has columns x (none for a single mean), y, fitted and residual. A blank is ? or empty.
The exit status is 1 if the givens contradict one another.

example:
  exactreg complete puzzle.csv
"""

from exactreg.cli.arguments import Arguments, Parser, add_reading_arguments, reading_options
from exactreg.cli.output import add_output_arguments, show
from exactreg.working.complete import complete


def add_arguments(parser: Parser) -> None:
    parser.add_argument("table", metavar="TABLE", help="a file, or - for standard input")
    add_reading_arguments(parser.add_argument_group("data").add_argument)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    result = complete(arguments.table, **reading_options(arguments))
    show(result, arguments)
    return int(bool(result.contradictions))
