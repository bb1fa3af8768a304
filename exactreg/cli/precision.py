"""Run a regression in other arithmetics, and count the correct digits.

examples:
  exactreg precision longley
  exactreg precision hurricanes --arithmetic calculator:5
  exactreg precision hurricanes --sweep offset --plot digits.png
  exactreg precision hurricanes --score "76.92727 -0.3636365"
"""

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_model_arguments,
    chosen,
    model_options,
    only_model_inputs,
)
from exactreg.cli.output import (
    add_output_arguments,
    add_plot_argument,
    check_plot_file,
    show_with_plot,
)
from exactreg.lab.methods import METHODS
from exactreg.lab.precision import SWEEPS, precision


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--arithmetic",
        metavar="NAMES",
        action="append",
        help="float16, float32, float64, calculator:DIGITS, hand:DECIMALS",
    )
    add("--method", metavar="NAMES", action="append", help=", ".join(METHODS))
    add("--sweep", metavar="|".join(SWEEPS), help="add more and more to x, or vary the digits")
    add("--score", metavar="NUMBERS", help="another program's coefficients, in order, in quotes")
    add_model_arguments(parser, plain=True, intervals=False)
    add_plot_argument(add_output_arguments(parser))


def run(arguments: Arguments) -> int:
    check_plot_file(arguments)
    formula, data = only_model_inputs(arguments)
    own = chosen(arguments, "arithmetic", "method", "sweep", "score")
    return show_with_plot(precision(formula, data, **own, **model_options(arguments)), arguments)
