"""Show what it costs to report an equation to a few decimals.

examples:
  exactreg rounding hurricanes
  exactreg rounding hurricanes --round 1,4 --at decade=199
  exactreg rounding data.csv "y ~ x" --center x=100 --tolerance 0.01 --plot cost.png
"""

import re

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_centre_argument,
    add_model_arguments,
    chosen,
    model_options,
    only_model_inputs,
    typed_centres,
)
from exactreg.cli.output import (
    add_output_arguments,
    add_plot_argument,
    check_plot_file,
    show_with_plot,
)
from exactreg.cli.points import add_point_arguments, typed_points
from exactreg.errors import InputError
from exactreg.lab.rounding import rounding


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("--round", metavar="1,4", help="decimals for every coefficient, or for each")
    add_centre_argument(add, "the origin of the centred form: a value, mean, min or max (min)")
    add("--tolerance", metavar="ERROR", help="the error that a prediction may have")
    add_point_arguments(parser)
    add_model_arguments(parser, robust=False, intervals=False)
    add_plot_argument(add_output_arguments(parser))


def run(arguments: Arguments) -> int:
    check_plot_file(arguments)
    formula, data = only_model_inputs(arguments)
    own = chosen(arguments, "tolerance", "half_even")
    if arguments.round is not None:
        if not re.fullmatch(r"\s*\d{1,6}(\s*[, ]\s*\d{1,6})*\s*", arguments.round):
            raise InputError("--round takes numbers of decimals, as in --round 2 or --round 1,4.")
        own["round"] = list(map(int, re.findall(r"\d+", arguments.round)))
    own["center"] = typed_centres(arguments.center)
    result = rounding(formula, data, at=typed_points(arguments), **own, **model_options(arguments))
    return show_with_plot(result, arguments)
