"""Compare the regressions of y on x and of x on y with the major axis.

examples:
  exactreg lines galton
  exactreg lines hurricanes --guess "y = 8 - 0.5(x - 190)"
  exactreg lines hurricanes --guess "(190, 8) (199, 4)"
"""

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_model_arguments,
    chosen,
    model_options,
    only_model_inputs,
)
from exactreg.cli.output import add_output_arguments, show
from exactreg.model.three_lines import lines


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--guess", metavar="LINE", help="score a line: an equation, or two points")
    add_model_arguments(parser, robust=False, intervals=False)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    formula, data = only_model_inputs(arguments)
    own = chosen(arguments, "guess")
    return show(lines(formula, data, **own, **model_options(arguments)), arguments)
