"""Re-centre a typed equation, convert its units, or solve it for another variable.

examples:
  exactreg equation "weight[lb] = 100 + 5*(height[in] - 60)" --to weight=kg height=cm
  exactreg equation "F = 32 + (9/5)C" --solve-for C --center F=68
  exactreg equation "F = 32 + (9/5)C" --meets "y = x"
"""

from exactreg.cli.arguments import Arguments, Parser, add_unit_arguments, chosen, unit_options
from exactreg.cli.output import add_output_arguments, show
from exactreg.equations.equation import equation
from exactreg.errors import InputError


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("text", metavar="EQUATION", help="a name, =, and a polynomial; units go in [brackets]")
    add("--solve-for", metavar="NAME", help="put another variable on the left")
    add("--meets", metavar="EQUATION", help='find where it crosses another line, or "y = x"')
    add_unit_arguments(parser, "write it about this value, in the unit after any --to")
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    options = unit_options(arguments) | chosen(arguments, "solve_for", "meets")
    if isinstance(options["center"], str):
        raise InputError("A typed equation has no data, so --center needs a value, as in x=60.")
    return show(equation(arguments.text, **options), arguments)
