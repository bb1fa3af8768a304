"""The list of simulations, and running one."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated, NamedTuple

from exactreg import limits
from exactreg.arithmetic.numerals import to_fraction
from exactreg.command import command
from exactreg.document.blocks import Document, Paragraph
from exactreg.document.display import Display
from exactreg.document.result import Plottable, Result
from exactreg.document.tables import Column, attribute_column, table
from exactreg.errors import InputError, listing, require_choice
from exactreg.lab.simulations import (
    confounder,
    coverage,
    design,
    measurement,
    prediction,
    regression_to_mean,
    selection,
    transformations,
)
from exactreg.lab.simulations.findings import Findings, Outcome, Settings
from exactreg.lab.simulations.plots import picture_of
from exactreg.lab.simulations.report import report_blocks

FEWEST_RUNS = 50  # with fewer, the Monte Carlo error is itself too uncertain to print


class Kind(NamedTuple):
    question: str
    run: Callable[[Settings], Outcome]
    runs: int
    n: int
    least_n: int = 10
    error_share: Fraction = Fraction(0)  # 0 if it has no measurement error


KINDS = {
    "regression-to-mean": Kind(
        "Do the worst improve with no treatment?",
        regression_to_mean.run,
        1000,
        500,
        50,
        Fraction(1, 2),
    ),
    "coverage": Kind(
        "Does a 95% interval hold the slope 95% of the time?", coverage.run, 2000, 100, 12
    ),
    "prediction": Kind("Do prediction intervals survive skewed errors?", prediction.run, 5000, 100),
    "design": Kind("Where should the x's go?", design.run, 5000, 20, 3),
    "confounder": Kind("Can leaving out a variable reverse a sign?", confounder.run, 2000, 50),
    "transformations": Kind(
        "What does keeping the best transformation cost?", transformations.run, 10_000, 30
    ),
    "selection": Kind(
        "Can p-values be trusted after choosing a model?", selection.run, 1000, 50, 15
    ),
    "attenuation": Kind(
        "What does measurement error do to a slope?",
        measurement.attenuation,
        2000,
        100,
        10,
        Fraction(1, 2),
    ),
    "noisy-control": Kind(
        "Is a badly measured variable controlled for?",
        measurement.noisy_control,
        500,
        400,
        160,
        Fraction(1, 4),
    ),
}


class Simulation(Findings, Plottable):
    def describe(self, show: Display) -> Document:
        return Document(
            KINDS[self.name].question, report_blocks(self, show), partial(picture_of, self)
        )


class Simulations(Result):
    """The simulations that there are."""

    def describe(self, show: Display) -> Document:
        column = partial(attribute_column, KINDS.values())
        listed = table(
            Column("name", list(KINDS), "name"),
            column("question", "question"),
            column("runs", None),
            column("n", None),
            key="simulations",
        )
        return Document("Simulations", [listed, Paragraph("Run one with: exactreg simulate NAME")])


@command
def simulate(
    name: str | None = None,
    *,
    seed: Annotated[int, "the same seed gives the same figures (1)", "S"] = 1,
    runs: Annotated[int | None, "how many samples to draw", "N"] = None,
    n: Annotated[int | None, "the size of each sample", "N"] = None,
    error_share: Annotated[
        object, "the share of a measurement's variance that is error", "P"
    ] = None,
) -> Simulation | Simulations:
    """Draw samples from a known truth, and set what is found beside theory.

    With no name, this lists the simulations.

    $ exactreg simulate
    $ exactreg simulate regression-to-mean --error-share 0.1
    $ exactreg simulate coverage --n 40 --seed 7 --plot coverage.svg
    """
    if name is None:
        if (seed, runs, n, error_share) != (1, None, None, None):
            raise InputError("Name a simulation to run. `exactreg simulate` lists them.")
        return Simulations()
    require_choice("The simulation", name, KINDS)
    kind = KINDS[name]
    runs = _count("‹runs›", runs, kind.runs, FEWEST_RUNS, limits.SIMULATION_RUNS)
    n = _count("‹n›", n, kind.n, kind.least_n, limits.SIMULATED_ROWS)
    if runs * n > limits.SIMULATED_VALUES:
        raise InputError(
            f"{runs:,} runs of {n:,} rows would take too long. "
            f"Keep ‹runs› times ‹n› to at most {limits.SIMULATED_VALUES:,}."
        )
    settings = Settings(seed, runs, n, _error_share(kind, error_share))
    return Simulation(name, settings, *kind.run(settings))


def _count(option: str, given: int | None, default: int, least: int, most: int) -> int:
    if given is None:
        return default
    if not least <= given <= most:
        raise InputError(f"{option} must be a whole number from {least} to {most:,}.")
    return given


def _error_share(kind: Kind, given: object) -> Fraction:
    if given is None:
        return kind.error_share
    if not kind.error_share:
        takers = [name for name, other in KINDS.items() if other.error_share]
        raise InputError(f"‹error_share› goes with {listing(takers, last='or')}.")
    share = to_fraction(given, "‹error_share›")
    if not Fraction(1, 1000) <= share <= Fraction(999, 1000):
        raise InputError("‹error_share› must be from 0.001 to 0.999, such as 0.1 or 1/3.")
    return share
