"""List the bundled data sets, with their columns, units, default formulas and sources."""

from exactreg.cli.arguments import Arguments, Parser
from exactreg.cli.output import add_output_arguments, show
from exactreg.data.bundled import datasets


def add_arguments(parser: Parser) -> None:
    add_output_arguments(parser)


def run(arguments: Arguments) -> int:
    return show(datasets(), arguments)
