"""Run a seeded simulation, and set what it finds beside theory. With no name, list them.

examples:
  exactreg simulate
  exactreg simulate regression-to-mean --error-share 0.1
  exactreg simulate coverage --n 40 --seed 7 --plot coverage.png
"""

from exactreg.cli.arguments import Arguments, Parser, chosen
from exactreg.cli.output import (
    add_output_arguments,
    add_plot_argument,
    check_plot_file,
    show,
    show_with_plot,
)
from exactreg.errors import InputError
from exactreg.lab.simulations.simulation import KINDS, Simulations, simulate


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("name", nargs="?", metavar="NAME", help=", ".join(KINDS))
    add("--seed", metavar="S", type=int, help="the same seed gives the same figures (1)")
    add("--runs", metavar="N", type=int, help="how many samples to draw")
    add("--n", metavar="N", type=int, help="the size of each sample")
    add("--error-share", metavar="P", help="the share of a measurement's variance that is error")
    add_plot_argument(add_output_arguments(parser))


def run(arguments: Arguments) -> int:
    check_plot_file(arguments)
    options = chosen(arguments, "seed", "runs", "n", "error_share")
    if arguments.name is None:
        if options or arguments.plot is not None:
            raise InputError("Name a simulation to run. `exactreg simulate` lists them.")
        return show(Simulations(KINDS), arguments)
    return show_with_plot(simulate(arguments.name, **options), arguments)
