"""Residuals, leverage and influence, and checks of the model's assumptions.

examples:
  exactreg diagnose anscombe "y3 ~ x3"
  exactreg diagnose anscombe "y3 ~ x3" --without 3
"""

import re

from exactreg.cli.arguments import (
    Arguments,
    Parser,
    add_model_arguments,
    chosen,
    model_options,
    only_model_inputs,
)
from exactreg.cli.output import add_output_arguments, show
from exactreg.errors import InputError
from exactreg.model.diagnostics import diagnose


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("--without", metavar="3,7", nargs="+", default=[], help="also fit without these rows")
    add(
        "--all-rows",
        action="store_true",
        help="list every row of a long table, not only notable ones",
    )
    add_model_arguments(parser, intervals=False)
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    formula, data = only_model_inputs(arguments)
    rows = " ".join(arguments.without).replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,12}", row) for row in rows):
        raise InputError("--without takes row numbers, as in --without 3,7.")
    own = {"without": list(map(int, rows)), **chosen(arguments, "all_rows")}
    return show(diagnose(formula, data, **own, **model_options(arguments)), arguments)
