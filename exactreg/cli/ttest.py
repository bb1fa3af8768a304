"""Compare two means with the pooled or the matched t test.

examples:
  exactreg ttest toothgrowth "len ~ supp"
  exactreg ttest wide.csv "after ~ before" --paired
  exactreg ttest long.csv "score ~ time" --pair-by student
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
from exactreg.model.ttest import ttest


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("--paired", action="store_true", help="the formula names two measurements on each row")
    add("--pair-by", metavar="COLUMN", help="rows with the same value here are a pair")
    add("--null", metavar="0", help="the difference under the null hypothesis")
    add_alternative(parser)
    add_model_arguments(parser, plain=True)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    formula, data = only_model_inputs(arguments)
    own = chosen(arguments, "paired", "pair_by", "null", "alternative")
    return show(ttest(formula, data, **own, **model_options(arguments)), arguments)
