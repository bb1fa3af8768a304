"""Maximum likelihood by iteratively reweighted least squares, which here is Newton's method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import repeat
from operator import mul
from typing import NamedTuple

from exactreg.arithmetic.vector import Vector, combination
from exactreg.models.families import Family
from exactreg.models.iteration import (
    decimals_of,
    no_convergence,
    rounded_coefficients,
    vector_of,
    working,
)
from exactreg.models.least_squares import LeastSquares
from exactreg.progress import progress

USUAL_STEPS, MOST_STEPS = 12, 300
SAFE = Fraction(1, 2)  # a step that changes no η by more than this cannot lower the likelihood


class Step(NamedTuple):
    coefficients: dict[int, Fraction]
    eta: Vector
    change: Fraction  # the most that any η moved
    fit: LeastSquares  # the weighted fit that gave it


class Counts(NamedTuple):
    """Some rows, and independent columns to fit them with."""

    family: Family
    columns: Sequence[Vector]
    counts: Vector
    sizes: Vector
    offset: Vector

    def at(self, rows: Sequence[int]) -> Counts:
        columns = [own.at(rows) for own in self.columns]
        return Counts(self.family, columns, *(own.at(rows) for own in self[2:]))

    def sides(self) -> list[int]:
        """The way that each η could run off to infinity and only fit better, or else 0."""
        room = (self.sizes - self.counts).signs() if self.family.is_bounded else repeat(1)
        return [
            -1 if not count else 1 - left
            for count, left in zip(self.counts.signs(), room, strict=False)
        ]

    def _rows(self, *more: Vector) -> Iterator[tuple[Decimal, ...]]:
        return zip(*map(decimals_of, (self.counts, self.sizes, *more)), strict=True)

    def start(self, digits: int) -> Vector:
        with working(digits):
            start = cache(self.family.start)
            return vector_of((start(*row) for row in self._rows()), digits)

    def surprises(self, eta: Vector) -> tuple[list[Decimal], list[Decimal]]:
        """Each count less its mean, and its variance."""
        shares, gaps, variances = cache(self.family.shares), [], []
        for count, size, own in self._rows(eta):
            mean, rest = shares(own)
            is_full = self.family.is_bounded and count == size  # or 1 − mean would lose its digits
            gaps.append(size * rest if is_full else count - size * mean)
            variances.append(size * mean * rest)
        return gaps, variances

    def deviances(self, eta: Vector) -> list[Decimal]:
        """Twice what each row's log likelihood falls short of its best."""
        best, b = cache(self.family.best), cache(self.family.b)
        return [2 * (best(y, size) - y * own + size * b(own)) for y, size, own in self._rows(eta)]

    def _weighted_fit(self, eta: Vector, digits: int) -> LeastSquares:
        """Of the working response η + (count − mean)/variance, with the variances as weights."""
        with working(digits):
            gaps, variances = self.surprises(eta)
            cut = vector_of(variances, digits + 2 - max(variances).adjusted())
            weights = Vector([max(own, 1) for own in cut.numerators], cut.denominator)
            # Weight times pull must be the gap, even if the weight was too small to hold.
            rows = zip(gaps, variances, decimals_of(weights), strict=True)
            pulls = vector_of(
                (gap / (v if abs(gap) <= 2 * v else w) for gap, v, w in rows), digits + 2
            )
            linear = vector_of(decimals_of(eta - self.offset), digits + 2)
        return LeastSquares(self.columns, linear + pulls, weights, is_independent=True)

    def eta_of(self, coefficients: dict[int, Fraction]) -> Vector:
        return combination([*self.columns, self.offset], [*coefficients.values(), Fraction(1)])

    def _rough_likelihood(self, eta: Vector) -> float:
        each = eta.floats()
        spent = map(mul, self.sizes.floats(), map(self.family.rough_b, each))
        return sum(map(mul, self.counts.floats(), each)) - sum(spent)

    def steps(self, eta: Vector, digits: int) -> Iterator[Step]:
        """From a first η, until it stays put to so many decimals. A step too far is halved."""
        old: dict[int, Fraction] = {}
        for number in progress(range(MOST_STEPS), "Iterating"):
            # Data that are almost separated take many steps, and need more digits in each.
            carried = digits + USUAL_STEPS * (number // USUAL_STEPS)
            fit = self._weighted_fit(eta, carried)
            new = rounded_coefficients(fit, carried)
            while (change := ((moved := self.eta_of(new)) - eta).size()) > SAFE and old:
                if change < 10**6 and self._rough_likelihood(moved) >= self._rough_likelihood(eta):
                    break
                new = {k: (b + old[k]) / 2 for k, b in new.items()}
            yield Step(new, moved, change, fit)
            if change * 10 ** (digits - 3) < 1:
                return
            old, eta = new, moved
        raise no_convergence(f"the coefficients are still moving after {MOST_STEPS} steps.")
