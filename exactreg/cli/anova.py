"""Share out the total sum of squares among the terms of a model.

examples:
  exactreg anova toothgrowth --type 3
  exactreg anova galton --lack-of-fit
  exactreg anova hurricanes --by-row
"""

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_model_arguments,
    chosen,
    model_options,
    only_model_inputs,
)
from exactreg.cli.output import add_output_arguments, add_step_arguments, show
from exactreg.commands import anova


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--type",
        metavar="1|2|3",
        help="each term after those before it (1, the default), after all that do not "
        "contain it (2), or after all others (3)",
    )
    add("--lack-of-fit", action="store_true", help="split SSE into lack of fit and pure error")
    add("--by-row", action="store_true", help="split each row's deviation from the mean")
    add_model_arguments(parser, intervals=False)
    add_step_arguments(parser)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    formula, data = only_model_inputs(arguments)
    own = chosen(arguments, "type", "lack_of_fit", "by_row")
    return show(anova(formula, data, **own, **model_options(arguments)), arguments)
