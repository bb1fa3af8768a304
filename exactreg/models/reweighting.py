"""Maximum likelihood by iteratively reweighted least squares, which here is Newton's method."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import repeat
from math import exp
from operator import add, mul, sub
from typing import Any, NamedTuple, TypeVar

from exactreg.arithmetic.logarithms import exponential
from exactreg.arithmetic.vector import Vector, combination, row_sums
from exactreg.models.families import Family
from exactreg.models.iteration import (
    for_each_row,
    no_convergence,
    rounded_coefficients,
    vector_of,
    working,
)
from exactreg.models.least_squares import LeastSquares
from exactreg.progress import progress

USUAL_STEPS, MOST_STEPS = 12, 300
SAFE = Fraction(1, 2)  # a step that changes no η by more than this cannot lower the likelihood
SHORT_BY = 23  # the most decimals by which the weights of the last step may lag behind its result
NEARLY_THERE = 1e-6  # after a step so small, the next would be lost in a float's last digits
N = TypeVar("N", Decimal, float)


def ratios_of(eta: Vector) -> list[Decimal]:
    """The odds or the rate in each row, at the current precision."""
    return for_each_row(exponential, eta)


def _whole(values: Iterable[float]) -> Vector:
    return Vector([int(own * 2.0**60) for own in values], 2**60, exact=False)


class Step(NamedTuple):
    coefficients: dict[int, Fraction]
    start: Vector  # η before it
    ratios: list[Decimal]  # each exp of that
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

    def start(self, digits: int) -> Vector:
        with working(digits):
            return vector_of(for_each_row(self.family.start, self.counts, self.sizes), digits)

    def _surprise(self, count: N, size: N, ratio: N) -> tuple[N, N]:
        mean, rest = self.family.shares(ratio)
        is_full = self.family.is_bounded and count == size  # or 1 − mean would lose its digits
        return size * rest if is_full else count - size * mean, size * mean * rest

    def surprises(self, ratios: Sequence[Decimal]) -> tuple[Sequence[Decimal], ...]:
        """From each exp(η): each count less its mean, and its variance."""
        counts, sizes = (for_each_row(Decimal, own) for own in (self.counts, self.sizes))
        each = map(self._surprise, counts, sizes, ratios)
        return tuple(zip(*each, strict=True))

    def deviances(self, eta: Vector) -> list[Decimal]:
        """Twice what each row's log likelihood falls short of its best."""
        best, total_b = cache(self.family.best), self.family.total_b
        return for_each_row(
            lambda y, size, own: 2 * (best(y, size) - y * own + size * total_b([exponential(own)])),
            *(self.counts, self.sizes, eta),
        )

    def deviance(self, eta: Vector, ratios: Sequence[Decimal]) -> Fraction:
        """Their sum. The rows of one size are taken together, which saves most logarithms."""
        alike: dict[int, list[Decimal]] = defaultdict(list)
        for size, ratio in zip(self.sizes.numerators, ratios, strict=True):
            alike[size].append(ratio)
        spent = sum(size * self.family.total_b(own) for size, own in alike.items())
        best = sum(for_each_row(self.family.best, self.counts, self.sizes))
        return 2 * (Fraction(best + spent / Decimal(self.sizes.denominator)) - self.counts.dot(eta))

    def head_start(self, eta: Vector) -> Vector | None:
        """The same steps in floats, which are far quicker. They only propose where to begin."""
        b, linear = [0.0] * len(self.columns), [0.0] * len(eta)  # the second is Xb
        with suppress(ArithmeticError, ValueError):
            counts, sizes, offset, now = (own.floats() for own in (*self[2:], eta))
            columns = [own.floats() for own in self.columns]
            for _ in progress(range(USUAL_STEPS), "Iterating"):
                rows = map(self._surprise, counts, sizes, map(exp, now))
                gaps, variances = zip(*rows, strict=True)
                unit = max(variances) / 2**30
                weights = [int(own / unit) + 1 for own in variances]
                parts = zip(gaps, weights, now, offset, linear, strict=True)
                pulls = _whole(gap / (w * unit) + (old - z - xb) for gap, w, old, z, xb in parts)
                fit = LeastSquares(self.columns, pulls, Vector(weights), is_independent=True)
                step: list[Any] = list(map(float, fit.coefficients.values()))
                moves = row_sums(columns, step)  # type: ignore[arg-type]
                b, linear = list(map(add, b, step)), list(map(add, linear, moves))
                old, now = now, list(map(add, linear, offset))
                if max(map(abs, map(sub, now, old))) < NEARLY_THERE:
                    return self.eta_of(dict(enumerate(map(Fraction, b))))
        return None

    def _weighted_fit(self, eta: Vector, ratios: Sequence[Decimal], digits: int) -> LeastSquares:
        """Of the working response η + (count − mean)/variance, with the variances as weights."""
        with working(digits):
            gaps, variances = self.surprises(ratios)
            cut = vector_of(variances, digits + 2 - max(variances).adjusted())
            weights = Vector([max(own, 1) for own in cut.numerators], cut.denominator)
            # Weight times pull must be the gap, even if the weight was too small to hold.
            scale = Decimal(cut.denominator)
            rows = zip(gaps, variances, weights.numerators, strict=True)
            pulls = vector_of(
                (gap / v if abs(gap) <= 2 * v else gap * scale / w for gap, v, w in rows),
                digits + 2,
            )
        linear = eta - self.offset
        cut_off = [own * pulls.denominator // linear.denominator for own in linear.numerators]
        linear = Vector(cut_off, pulls.denominator)
        return LeastSquares(self.columns, linear + pulls, weights, is_independent=True)

    def eta_of(self, coefficients: dict[int, Fraction]) -> Vector:
        return combination([*self.columns, self.offset], [*coefficients.values(), Fraction(1)])

    def _rough_likelihood(self, eta: Vector) -> float:
        each = eta.floats()
        spent = map(mul, self.sizes.floats(), map(self.family.rough_b, each))
        return sum(map(mul, self.counts.floats(), each)) - sum(spent)

    def steps(self, eta: Vector, digits: int) -> Iterator[Step]:
        """From a first η, until it is right to about so many decimals. Near the end, each step
        doubles the decimals that are right, so the last need not be tiny. A step too far is halved.
        """
        old: dict[int, Fraction] = {}
        for number in progress(range(MOST_STEPS), "Iterating"):
            # Data that are almost separated take many steps, and need more digits in each.
            carried = digits + USUAL_STEPS * (number // USUAL_STEPS)
            with working(carried):
                ratios = ratios_of(eta)
            fit = self._weighted_fit(eta, ratios, carried)
            new = rounded_coefficients(fit, carried)
            while (change := ((moved := self.eta_of(new)) - eta).size()) > SAFE and old:
                if change < 10**6 and self._rough_likelihood(moved) >= self._rough_likelihood(eta):
                    break
                new = {k: (b + old[k]) / 2 for k, b in new.items()}
            yield Step(new, eta, ratios, moved, change, fit)
            if change * 10 ** max(digits // 2 - 1, digits - SHORT_BY) < 1:
                return
            old, eta = new, moved
        raise no_convergence(f"the coefficients are still moving after {MOST_STEPS} steps.")
