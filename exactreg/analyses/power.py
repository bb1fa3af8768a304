"""`power`: the chance that an F test finds an effect, or the rows that it needs."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from exactreg import limits
from exactreg.arithmetic.numerals import to_fraction
from exactreg.arithmetic.real import Number
from exactreg.command import command
from exactreg.distributions import f_quantile
from exactreg.distributions.noncentral import noncentral_f_tail
from exactreg.document.blocks import Block, Document, Heading, Notes, Paragraph
from exactreg.document.display import Display
from exactreg.document.plots import Axis, Curve, Panel, Picture, Points
from exactreg.document.result import Plottable
from exactreg.document.tables import Named, values
from exactreg.errors import InputError, counted
from exactreg.record import replace


@dataclass(frozen=True, repr=False)
class Power(Plottable):
    f2: Fraction
    tested: int
    slopes: int
    alpha: Fraction
    n: int
    wanted: Fraction | None = None
    shows_steps: bool = False

    @property
    def df_error(self) -> int:
        return self.n - self.slopes - 1

    @property
    def critical(self) -> Number:
        return f_quantile(1 - self.alpha, self.tested, self.df_error)  # type: ignore[return-value]

    @property
    def power(self) -> Number:
        if self.f2 * self.n > limits.NONCENTRALITY:
            raise InputError(
                f"f² times n can be at most {limits.NONCENTRALITY:,}. Well below that, "
                "the power is all but 1."
            )
        return noncentral_f_tail(self.critical, self.tested, self.df_error, self.f2 * self.n)

    def _picture(self) -> Picture:
        sizes = sorted({self.slopes + 2 + (2 * self.df_error * step) // 24 for step in range(25)})
        sizes = [n for n in sizes if self.f2 * n <= limits.NONCENTRALITY]
        curve = Curve(sizes, [float(replace(self, n=n).power) for n in sizes])
        marks: list[Curve | Points] = [curve, Points([self.n], [float(self.power)])]
        return Picture(
            "the power",
            [Panel("Power as the rows grow", Axis("rows"), Axis("power", limits=(0, 1)), marks)],
        )

    def _blocks(self, show: Display) -> Iterator[Block]:
        fewest = (
            f"the fewest rows that give a power of {show.text(self.wanted)}"
            if self.wanted
            else "rows"
        )
        yield values(
            Named("n", "n", self.n, fewest),
            Named(
                "power",
                "power",
                self.power,
                f"the chance of rejecting, at α = {show.text(self.alpha)}",
            ),
            Named(
                "f2", "f²", self.f2, "the effect: what the tested slopes explain, over what is left"
            ),
            Named("noncentrality", "λ", self.f2 * self.n, "the noncentrality, which is f² times n"),
            Named(
                "F_crit",
                "F*",
                self.critical,
                f"the critical value, on {self.tested} and {self.df_error} df",
            ),
            Named("df", None, [self.tested, self.df_error]),
        )
        yield Paragraph("The power is the area beyond F* under the noncentral F curve with that λ.")
        if self.shows_steps:
            yield from self._working(show)
        yield Notes(["The predictors are taken as fixed, and the errors as normal."])

    def _working(self, show: Display) -> Iterator[Block]:
        from exactreg.quantities.quantity import ModelShape
        from exactreg.steps.further import FurtherWorking

        known = {"effect_size": self.f2, "n": Fraction(self.n), "level": 1 - self.alpha}
        wanted = ("df_error", "F_test_crit", "power_test")
        yield Heading("The working")
        yield from FurtherWorking(ModelShape(line=False), wanted, show).blocks(
            {**known, "df_model": self.slopes, "df_test": self.tested}
        )
        yield Paragraph(
            "That area is a mean of ordinary tail areas. For j = 0, 1, 2 and so on, take the area "
            f"beyond F*·{self.tested}/({self.tested} + 2j) on {self.tested} + 2j and "
            f"{self.df_error} df. Weight it by the Poisson chance of j, when the mean is λ/2."
        )
        if self.wanted and self.df_error > 1:
            less = replace(self, n=self.n - 1).power
            yield Paragraph(
                f"With one row fewer the power is {show.text(less)}, which falls short."
            )

    def describe(self, show: Display) -> Document:
        title = f"The power of the F test of {counted(self.tested, 'slope')}"
        return Document(
            title + f" among {self.slopes}" * (self.slopes > self.tested),
            self._blocks(show),
            self._picture,
        )


@command
def power(
    *,
    r2: Annotated[
        object, "the true R² of the tested slopes; the partial R², if there are others", "0.2"
    ] = None,
    f2: Annotated[object, "or else Cohen's effect size, R²/(1 - R²)", "0.15"] = None,
    tested: Annotated[int, "how many slopes are tested (1)", "N"] = 1,
    slopes: Annotated[int | None, "how many the model has in all (as many)", "N"] = None,
    n: Annotated[int | None, "the rows, to find the power", "N"] = None,
    power: Annotated[object, "the power wanted, to find the rows (0.8)", "0.8"] = None,
    alpha: Annotated[object, "the test's level (0.05)", "0.05"] = "0.05",
    steps: Annotated[bool, "show the working"] = False,
) -> Power:
    """Find the power of an F test with so many rows, or the rows that it needs.

    $ exactreg power --r2 0.2 --tested 3 --n 40
    $ exactreg power --f2 0.15 --tested 2 --slopes 5 --power 0.9

    >>> power(f2=0.15, tested=3).n
    77
    """
    if (r2 is None) == (f2 is None) or None not in (n, power):
        raise InputError("Give the effect as ‹r2› or as ‹f2›, and at most one of ‹n› and ‹power›.")
    effect = to_fraction(f2, "‹f2›") if r2 is None else (share := _share(r2, "‹r2›")) / (1 - share)
    slopes = tested if slopes is None else slopes
    if effect <= 0 or not 1 <= tested <= slopes <= limits.COEFFICIENTS:
        raise InputError(
            "The effect must be above 0, and ‹tested› from 1 to ‹slopes›, "
            f"which is at most {limits.COEFFICIENTS}."
        )
    least = Power(effect, tested, slopes, _share(alpha, "‹alpha›"), slopes + 2, None, steps)
    if n is not None and not least.n <= n <= limits.PLANNED_ROWS:
        raise InputError(f"‹n› must be from {least.n} to {limits.PLANNED_ROWS:,}.")
    return (
        _fewest(least, _share("0.8" if power is None else power, "‹power›"))
        if n is None
        else replace(least, n=n)
    )


def _share(given: object, name: str) -> Fraction:
    if not 0 < (share := to_fraction(given, name)) < 1:
        raise InputError(f"{name} must be between 0 and 1.")
    return share


def _fewest(least: Power, wanted: Fraction) -> Power:
    def is_enough(n: int) -> bool:
        return replace(least, n=n).power >= wanted

    low, high = least.n, least.n
    while not is_enough(high):
        if high == limits.PLANNED_ROWS:
            raise InputError(f"So small an effect needs over {limits.PLANNED_ROWS:,} rows.")
        low, high = high, min(2 * high, limits.PLANNED_ROWS)
    return replace(least, n=low + bisect_left(range(low, high), True, key=is_enough), wanted=wanted)
