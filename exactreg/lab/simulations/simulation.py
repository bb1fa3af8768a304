"""The list of simulations, and running one."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from exactreg import limits
from exactreg.arithmetic.numerals import to_fraction
from exactreg.errors import InputError, listing, require_choice
from exactreg.lab.simulations import (
    confounder,
    coverage,
    design,
    measurement,
    prediction,
    regression_to_mean,
    transformations,
)
from exactreg.lab.simulations.findings import Finding, Outcome, Settings
from exactreg.lab.simulations.quick import Floats
from exactreg.result import Result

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


@dataclass(frozen=True, repr=False, eq=False)
class Simulation(Result):
    name: str
    settings: Settings
    findings: Sequence[Finding]
    series: Mapping[str, Floats]

    def finding(self, case: str, quantity: str) -> Finding:
        """One row of the table, by the words printed on it."""
        require_choice("The case", case, dict.fromkeys(row.case for row in self.findings))
        rows = {row.quantity: row for row in self.findings if row.case == case}
        require_choice("The quantity", quantity, rows)
        return rows[quantity]

    def plot(self, path: str | os.PathLike[str] | None = None) -> Any:
        """Draw the simulation, and save it to `path` if that is given."""
        return self._report("plots").drawn_by("simulations", "draw", self, path)


@dataclass(frozen=True, repr=False, eq=False)
class Simulations(Result):
    """The simulations that there are."""

    kinds: Mapping[str, Kind]


def simulate(
    name: str,
    *,
    seed: int = 1,
    runs: int | None = None,
    n: int | None = None,
    error_share: object = None,
) -> Simulation:
    """Draw `runs` samples of `n` rows from a known truth, and set what is found beside theory.

    `error_share` is the share of a measurement's variance that is error.
    """
    require_choice("The simulation", name, KINDS)
    kind = KINDS[name]
    if not isinstance(seed, int):
        raise InputError("--seed must be a whole number.")
    runs = _count("--runs", runs, kind.runs, FEWEST_RUNS, limits.SIMULATION_RUNS)
    n = _count("--n", n, kind.n, kind.least_n, limits.SIMULATED_ROWS)
    if runs * n > limits.SIMULATED_VALUES:
        raise InputError(
            f"{runs:,} runs of {n:,} rows would take too long. "
            f"Keep --runs times --n to at most {limits.SIMULATED_VALUES:,}."
        )
    settings = Settings(seed, runs, n, _error_share(kind, error_share))
    return Simulation(name, settings, *kind.run(settings))


def _count(option: str, given: int | None, default: int, least: int, most: int) -> int:
    if given is None:
        return default
    if not isinstance(given, int) or not least <= given <= most:
        raise InputError(f"{option} must be a whole number from {least} to {most:,}.")
    return given


def _error_share(kind: Kind, given: object) -> Fraction:
    if given is None:
        return kind.error_share
    if not kind.error_share:
        takers = [name for name, other in KINDS.items() if other.error_share]
        raise InputError(f"--error-share goes with {listing(takers, last='or')}.")
    share = to_fraction(given, "--error-share")
    if not Fraction(1, 1000) <= share <= Fraction(999, 1000):
        raise InputError("--error-share must be from 0.001 to 0.999, such as 0.1 or 1/3.")
    return share
