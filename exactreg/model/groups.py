"""Categorical predictors made plain: each group's mean or line, and how the groups compare."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, product
from math import prod
from typing import Any

from exactreg import limits
from exactreg.arithmetic.real import Probability, Value, enclose
from exactreg.arithmetic.undefined import Undefined
from exactreg.errors import InputError, listing, quoted, require_choice
from exactreg.formula.coding import CODINGS
from exactreg.formula.design import Design, Part
from exactreg.formula.evaluate import Evaluator
from exactreg.formula.terms import Terms
from exactreg.model.estimate import Estimate, Inference
from exactreg.model.fit import Fit, fit_model
from exactreg.model.model import Model
from exactreg.model.points import typical_points
from exactreg.model.solution import Combination, Solution
from exactreg.model.specify import specify
from exactreg.result import Result


@dataclass(frozen=True)
class GroupTerm:
    """A group's own intercept, or its slope on `variable`, as a sum of the coefficients."""

    group: str
    variable: str  # empty for the intercept
    multipliers: tuple[int, ...]
    value: Value


@dataclass(frozen=True)
class Comparison:
    """A difference of two adjusted means, one of `count` that are made together."""

    plain: Estimate
    count: int

    @property
    def bonferroni(self) -> Estimate:
        """The same estimate, with an interval that allows for all the comparisons."""
        inference = self.plain.inference
        level = 1 - (1 - inference.level) / self.count
        return replace(self.plain, inference=Inference(inference.df, level))

    @property
    def p_bonferroni(self) -> Value:
        scaled = self.count * self.plain.p
        if isinstance(scaled, Undefined):
            return scaled
        capped = min(scaled, Fraction(1))
        return Probability(lambda digits: enclose(capped, digits))


@dataclass(frozen=True)
class AdjustedMeans:
    """Means at the covariates' means, averaged equally over the levels of other factors."""

    factors: tuple[str, ...]
    means: tuple[Estimate, ...]
    differences: tuple[Comparison, ...]


@dataclass(frozen=True, repr=False, eq=False)
class Groups(Result):
    fit: Fit
    terms: tuple[GroupTerm, ...]
    adjusted: tuple[AdjustedMeans, ...]


def groups(
    formula: str | None = None,
    data: object = None,
    *,
    by: str | Sequence[str] = (),
    **options: Any,
) -> Groups:
    """Each group's mean or line, the adjusted means, and their pairwise differences.

    Means are given for each factor in turn, or for the combinations of the factors in `by`.
    Other options are those of `fit`, and `coding` may also be "cell", for cell-means coding.
    """
    require_choice("--coding", options.get("coding") or "cell", (*CODINGS, "cell"))
    cell_means = options.get("coding") == "cell"
    model = specify(formula, data, **options | ({"coding": None} if cell_means else {}))
    design = model.design
    if not design.factors:
        raise InputError("The model has no factor. If a column's numbers are labels, use factor().")
    if prod(map(len, design.factors.values())) > limits.GROUPS:
        raise InputError(f"The factors make over {limits.GROUPS} groups. Use `fit` or `predict`.")
    chosen = [_factor(design, name) for name in ([by] if isinstance(by, str) else by)]
    families = [tuple(dict.fromkeys(chosen))] if chosen else [(f,) for f in design.factors]
    if cell_means:
        model = _with_cell_means(model)
    terms = model.compute(lambda solution: tuple(_group_terms(solution)))
    adjusted = model.compute(lambda solution: tuple(_adjusted(solution, f) for f in families))
    return Groups(fit_model(model), terms, adjusted)


def _factor(design: Design, name: str) -> str:
    if (factor := design.factor_named(name)) is None:
        raise InputError(
            f"--by names {quoted(name)}, but the factors are {listing(design.factors)}."
        )
    return factor


def _with_cell_means(model: Model) -> Model:
    """The same model with no baselines: a term goes if another is it with more factors."""
    factors, terms = set(model.design.factors), model.terms.terms

    def has_finer(term: Sequence[str]) -> bool:
        return any(set(term) < set(other) <= set(term) | factors for other in terms)

    kept = tuple(term for term in terms if not has_finer(term))
    recoded: Terms = model.terms._replace(
        intercept=model.terms.intercept and not has_finer(()), terms=kept
    )
    result = Model(recoded, model.sample, model.options)
    if result.solution.fit.rank != model.solution.fit.rank:
        raise InputError("This model has no cell-means form. Use treatment or effect coding.")
    return result


def cells(design: Design, factors: Sequence[str]) -> dict[str, dict[str, str]]:
    """Each combination of the factors' levels, by its name. The first factor varies fastest."""
    every = (levels[::-1] for levels in product(*(design.factors[f] for f in reversed(factors))))
    return {", ".join(levels): dict(zip(factors, levels, strict=True)) for levels in every}


def _group_terms(solution: Solution) -> Iterator[GroupTerm]:
    design = solution.model.design
    slopes: list[tuple[Part, ...]] = list(dict.fromkeys(c.numeric_parts for c in design.columns))
    for name, levels in cells(design, list(design.factors)).items():
        for parts in sorted(slopes, key=len):
            row = [design.code(c, levels) * (c.numeric_parts == parts) for c in design.columns]
            variable = ":".join(part.variable + part.suffix for part in parts)
            value = solution.estimate(name, row).estimate
            yield GroupTerm(name, variable, tuple(map(int, row)), value)


def group_row(
    solution: Solution, levels: Mapping[str, str], at: Evaluator, index: int = 0
) -> Combination:
    """The row of X for these levels, with the numeric variables as at one of some points."""
    design = solution.model.design
    return [
        design.code(column, levels)
        * prod(solution.noting_rounding(design.values(p, at))[index] for p in column.numeric_parts)
        for column in design.columns
    ]


def _adjusted(solution: Solution, factors: tuple[str, ...]) -> AdjustedMeans:
    at = typical_points(solution)
    named = cells(solution.model.design, factors)
    rows = {name: group_row(solution, levels, at) for name, levels in named.items()}
    differences = [
        solution.estimate(f"{b} - {a}", [y - x for x, y in zip(rows[a], rows[b], strict=True)])
        for a, b in combinations(rows, 2)
    ]
    count = sum(not isinstance(d.estimate, Undefined) for d in differences) or 1
    return AdjustedMeans(
        factors,
        tuple(solution.estimate(name, row) for name, row in rows.items()),
        tuple(Comparison(difference, count) for difference in differences),
    )
