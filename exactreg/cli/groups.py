"""Show how factors are coded, each group's mean or line, and how the groups compare.

--coding may also be `cell` here, for cell-means coding.

examples:
  exactreg groups plantgrowth --coding effect
  exactreg groups melanoma "mortality ~ ocean * latitude"
  exactreg groups toothgrowth --by supp dose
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
from exactreg.model.groups import groups


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--by", metavar="FACTOR", nargs="+", help="compare the combinations of these factors"
    )
    add_model_arguments(parser)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    formula, data = only_model_inputs(arguments)
    own = chosen(arguments, "by")
    return show(groups(formula, data, **own, **model_options(arguments)), arguments)
