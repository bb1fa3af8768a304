"""Test a correlation, and give its confidence interval.

examples:
  exactreg correlation galton
  exactreg correlation galton --null 0.5
"""

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_alternative,
    add_model_arguments,
    chosen,
    model_options,
    only_model_inputs,
)
from exactreg.cli.output import add_output_arguments, show
from exactreg.model.correlation import correlation


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--null", metavar="0", help="the correlation under the null hypothesis")
    add_alternative(parser)
    add_model_arguments(parser, plain=True)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    formula, data = only_model_inputs(arguments)
    own = chosen(arguments, "null", "alternative")
    return show(correlation(formula, data, **own, **model_options(arguments)), arguments)
