"""Fit a linear model by least squares, in exact arithmetic.

examples:
  exactreg fit hurricanes
  exactreg fit heights.csv "weight ~ height + sex" --style r
  exactreg fit --x 1,2,3 --y 2,4,5 -o line.html
"""

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_model_arguments,
    add_unit_arguments,
    chosen,
    model_options,
    only_model_inputs,
    unit_options,
)
from exactreg.cli.output import add_output_arguments, add_step_arguments, show
from exactreg.commands import fit


def add_arguments(parser: Parser) -> None:
    add_model_arguments(parser)
    add_unit_arguments(parser, "move a predictor's origin to a value, or its mean, min or max")
    add_step_arguments(parser)
    add = add_output_arguments(parser)
    add("--style", metavar="r|sas", help="lay the fit out as summary(lm()) or PROC REG does")
    add("--covariance", action="store_true", help="show the coefficients' covariance matrix")
    add("--explain", action="store_true", help="say in a sentence what each coefficient means")


def run(arguments: Arguments) -> int:
    formula, data = only_model_inputs(arguments)
    own = chosen(arguments, "covariance", "explain") | unit_options(arguments)
    return show(fit(formula, data, **own, **model_options(arguments)), arguments)
