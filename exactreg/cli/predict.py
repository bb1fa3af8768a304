"""Predict the mean response, and one new individual, at given points.

examples:
  exactreg predict hurricanes --at decade=199
  exactreg predict toothgrowth --at supp=OJ,VC dose=1
  exactreg predict data.csv "y ~ x" --points new.csv
"""

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_model_arguments,
    model_options,
    only_model_inputs,
)
from exactreg.cli.output import add_output_arguments, add_step_arguments, show
from exactreg.cli.points import add_point_arguments, typed_points
from exactreg.commands import predict
from exactreg.errors import InputError


def add_arguments(parser: Parser) -> None:
    add_point_arguments(parser)
    parser.add_argument("--points", metavar="FILE", help="a table of points, in place of --at")
    add_model_arguments(parser)
    add_step_arguments(parser)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    formula, data = only_model_inputs(arguments)
    if arguments.points and arguments.at:
        raise InputError("Give --at or --points, not both.")
    at = arguments.points or typed_points(arguments)
    return show(predict(formula, data, at, **model_options(arguments)), arguments)
