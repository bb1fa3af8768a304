"""Test linear hypotheses about the coefficients, or a full model against a reduced one.

examples:
  exactreg test galton "parent = 1"
  exactreg test galton "parent < 1"
  exactreg test plantgrowth "grouptrt1 = grouptrt2" "grouptrt1 = 0"
  exactreg test toothgrowth --against "len ~ supp + dose"
"""

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_alternative,
    add_model_arguments,
    chosen,
    model_inputs,
    model_options,
)
from exactreg.cli.output import add_output_arguments, add_step_arguments, show
from exactreg.commands import test


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--against", metavar="FORMULA", help="a reduced model, in place of hypotheses"
    )
    add_alternative(parser)
    add_model_arguments(parser, "[HYPOTHESIS ...] ")
    add_step_arguments(parser)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    formula, data, hypotheses = model_inputs(arguments)
    own = chosen(arguments, "against", "alternative")
    return show(test(formula, data, hypotheses, **own, **model_options(arguments)), arguments)
