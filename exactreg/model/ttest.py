"""The pooled two-sample t test and the matched t test, by their textbook formulas."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactreg.arithmetic.numerals import to_fraction
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.values import divide, sqrt
from exactreg.arithmetic.vector import Vector
from exactreg.distributions.tails import NO_DF
from exactreg.errors import InputError, listing, quoted, require_choice
from exactreg.model.estimate import ALTERNATIVES, Estimate, Inference
from exactreg.model.model import Model
from exactreg.model.options import confidence_level, refuse_options
from exactreg.model.solution import Solution
from exactreg.model.specify import specify
from exactreg.result import Result


@dataclass(frozen=True)
class Summary:
    """A sample's size, mean, and sum of squared deviations."""

    name: str
    n: int
    mean: Value
    ss: Value

    @property
    def variance(self) -> Value:
        return divide(self.ss, self.n - 1, NO_DF.reason)

    @property
    def sd(self) -> Value:
        return sqrt(self.variance)


def summarize(name: str, values: Vector) -> Summary:
    mean = values.mean()
    return Summary(name, len(values), mean, values.dot(values) - len(values) * mean**2)


def matched(differences: Summary, level: Fraction) -> Estimate:
    """The mean difference, whose variance is s²/n on n − 1 degrees of freedom."""
    variance = differences.variance / differences.n
    return Estimate(
        differences.name, differences.mean, variance, Inference(differences.n - 1, level)
    )


def pooled_variance(first: Summary, second: Summary) -> Value:
    return divide(first.ss + second.ss, first.n + second.n - 2, NO_DF.reason)


def pooled(first: Summary, second: Summary, level: Fraction) -> Estimate:
    """The difference of means, whose variance is s²(1/n₁ + 1/n₂) on n₁ + n₂ − 2."""
    variance = pooled_variance(first, second) * (Fraction(1, first.n) + Fraction(1, second.n))
    inference = Inference(first.n + second.n - 2, level)
    return Estimate(f"{second.name} - {first.name}", second.mean - first.mean, variance, inference)


@dataclass(frozen=True, repr=False, eq=False)
class TTest(Result):
    model: Model
    samples: tuple[Summary, ...]  # the two groups, and then their differences if matched
    null: Fraction
    alternative: str
    unpaired: tuple[int, ...] = ()  # rows left out for want of a partner

    @property
    def is_matched(self) -> bool:
        return len(self.samples) == 3

    @property
    def difference(self) -> Estimate:
        level = confidence_level(self.model.options.level)
        if self.is_matched:
            return matched(self.samples[2], level)
        return pooled(self.samples[0], self.samples[1], level)

    @property
    def df(self) -> int:
        return self.difference.inference.df

    @property
    def t(self) -> Value:
        return self.difference.t_against(self.null)

    @property
    def p(self) -> Value:
        return self.difference.inference.p(self.t, self.alternative)


def ttest(
    formula: str | None = None,
    data: object = None,
    *,
    paired: bool = False,
    pair_by: str | None = None,
    null: object = 0,
    alternative: str = "two-sided",
    **options: Any,
) -> TTest:
    """Compare two means: the second level's less the first's.

    "y ~ group" is the pooled test. It is matched if `pair_by` names the column that identifies
    pairs. With `paired`, "after ~ before" is the matched test of two columns.
    """
    refuse_options(options, "A t test")
    require_choice("--alternative", alternative, ALTERNATIVES)
    # The pairs are read as clusters are: as labels, with a row dropped if its label is missing.
    model = specify(formula, data, **options | {"cluster": pair_by})
    if [len(term) for term in model.terms.terms] != [1]:
        raise InputError('A t test takes "y ~ group", or "after ~ before" with --paired.')
    rows, unpaired = (None, ()) if paired and not pair_by else _groups(model)

    def samples(solution: Solution) -> tuple[Summary, ...]:
        y, (name, node) = solution.fit.y, *model.design.variables.items()
        if rows is None:
            columns = {name: solution.data.numbers(node), model.response: y}
        else:
            columns = {level: y.at(indexes) for level, indexes in rows.items()}
        if len(columns) < 2:
            raise InputError("A matched test needs two different columns.")
        if paired or pair_by:
            (a, first), (b, second) = columns.items()
            columns[f"{b} - {a}"] = second - first
        return tuple(summarize(name, values) for name, values in columns.items())

    return TTest(model, model.compute(samples), to_fraction(null, "--null"), alternative, unpaired)


def _groups(model: Model) -> tuple[dict[str, list[int]], tuple[int, ...]]:
    """The indexes of each level's rows, in pair order if there are pairs; and the rest."""
    ((name, node),) = model.design.variables.items()
    factor = model.evaluator(0).factor(node)
    levels = model.design.factors.get(name) or factor.levels_in_use()
    if len(levels) != 2:
        raise InputError(
            f"A t test compares two groups, but {name} has {len(levels)} values "
            f"({listing(map(quoted, levels), most=5)}). Use `anova` or `groups` for more groups, "
            "or --paired for two columns of measurements."
        )
    places: dict[str, dict[int, int]] = {level: {} for level in levels}
    pairs = model.clusters or range(len(model.frame))
    for index, (level, pair) in enumerate(zip(factor.labels, pairs, strict=True)):
        if (first := places[level].setdefault(pair, index)) != index:
            raise InputError(
                f"Rows {model.frame.rows[first]} and {model.frame.rows[index]} are both "
                f"{quoted(level)} in the same pair. A pair has one row of each group."
            )
    if not model.clusters:
        return {level: list(own.values()) for level, own in places.items()}, ()
    whole = sorted(places[levels[0]].keys() & places[levels[1]].keys())
    if not whole:
        raise InputError("No pair has a row in both groups. Check the column given to --pair-by.")
    rows = {level: [own[pair] for pair in whole] for level, own in places.items()}
    used = {index for indexes in rows.values() for index in indexes}
    return rows, tuple(row for index, row in enumerate(model.frame.rows) if index not in used)
