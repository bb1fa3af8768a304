"""The pooled two-sample t test and the matched t test, by their textbook formulas."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Annotated, Unpack

from exactreg.analyses.notes import about_model, reading_notes, rows_named
from exactreg.arithmetic.numerals import plain_text, to_fraction
from exactreg.arithmetic.real import Value
from exactreg.arithmetic.values import divide, sqrt
from exactreg.arithmetic.vector import Vector
from exactreg.command import command
from exactreg.distributions.tails import NO_DF
from exactreg.document.blocks import Block, Data, Document, Paragraph
from exactreg.document.display import Display, percent
from exactreg.document.result import Result
from exactreg.document.tables import Named, attribute_column, table, values
from exactreg.document.wording import conclusion, stated_hypotheses
from exactreg.errors import InputError, listing, quoted
from exactreg.models.estimate import Estimate, Inference
from exactreg.models.fit import Fit, Source, model_of, require_plain
from exactreg.models.model import Model, Solution
from exactreg.models.options import Alternative, PlainOptions, confidence_level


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
        level = confidence_level(self.model.options.get("level", "0.95"))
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

    def describe(self, show: Display) -> Document:
        kind = "Matched" if self.is_matched else "Pooled two-sample"
        return about_model(self.model, _blocks(self), _notes(self), heading=f"{kind} t test: ")


@command
def ttest(
    formula: Source = None,
    data: object = None,
    *,
    paired: Annotated[bool, "the formula names two measurements on each row"] = False,
    pair_by: Annotated[str | None, "rows with the same value here are a pair", "COLUMN"] = None,
    null: Annotated[object, "the difference under the null hypothesis", "0"] = 0,
    alternative: Alternative = "two-sided",
    **options: Unpack[PlainOptions],
) -> TTest:
    """Compare two means: the second level's less the first's.

    "y ~ group" is the pooled test. It is matched if `pair_by` names the column that identifies
    pairs. With `paired`, "after ~ before" is the matched test of two columns.

    $ exactreg ttest toothgrowth "len ~ supp"
    $ exactreg ttest wide.csv "after ~ before" --paired
    $ exactreg ttest long.csv "score ~ time" --pair-by student
    """
    if isinstance(formula, Fit):
        require_plain((formula := formula.uncentred or formula).model, "A t test")
    # The pairs are read as clusters are: as labels, with a row dropped if its label is missing.
    model = model_of(formula, data, {**options, **({"cluster": pair_by} if pair_by else {})})
    if model.sample.weights is not None:
        raise InputError("A t test takes no weights.")
    if [len(term) for term in model.terms.terms] != [1]:
        raise InputError('A t test has one predictor, as in "y ~ group" or "after ~ before".')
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

    return TTest(model, model.compute(samples), to_fraction(null, "‹null›"), alternative, unpaired)


def _groups(model: Model) -> tuple[dict[str, list[int]], tuple[int, ...]]:
    """The indexes of each level's rows, in pair order if there are pairs; and the rest."""
    ((name, node),) = model.design.variables.items()
    factor = model.evaluator(0).factor(node)
    levels = model.design.factors.get(name) or factor.levels_in_use()
    if len(levels) != 2:
        raise InputError(
            f"A t test compares two groups, but {name} has {len(levels)} values "
            f"({listing(map(quoted, levels), most=5)}). Use `anova` or `groups` for more groups, "
            "or ‹paired› for two columns of measurements."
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
        raise InputError("No pair has a row in both groups. Check the column given to ‹pair_by›.")
    rows = {level: [own[pair] for pair in whole] for level, own in places.items()}
    used = {index for indexes in rows.values() for index in indexes}
    return rows, tuple(row for index, row in enumerate(model.frame.rows) if index not in used)


def _blocks(test: TTest) -> Iterator[Block]:
    difference, column = test.difference, partial(attribute_column, test.samples)
    level = difference.inference.level
    yield stated_hypotheses(f"mean of ({difference.term})", plain_text(test.null), test.alternative)
    yield table(
        column("name", ""),
        column("n", "n"),
        column("mean", "mean"),
        column("sd", "SD"),
        key="samples",
    )
    rows = [
        Named("estimate", "difference", difference.estimate, difference.term),
        Named("se", "std. error", difference.se),
        Named("lower", "lower", difference.lower, f"the two-sided {percent(level)} interval"),
        Named("upper", "upper", difference.upper),
        Named("t", "t", test.t, f"on {test.df} df"),
        Named("", "t²", test.t**2),
        Named("p", "p", test.p),
    ]
    if not test.is_matched:
        rows.insert(1, Named("", "s²", pooled_variance(*test.samples), "the pooled variance"))
    yield values(*rows)
    yield Paragraph(conclusion(test.p, level))
    yield Data(
        lambda: {
            "term": difference.term,
            "df": test.df,
            "null": test.null,
            "alternative": test.alternative,
        }
    )


def _notes(test: TTest) -> list[str]:
    notes = reading_notes(test.model)
    if test.unpaired:
        notes.append(f"Left out, with no partner: {rows_named(test.unpaired)}.")
    if not test.is_matched:
        notes.append(
            "The test assumes equal variances. Against a null of 0, its t is that of the "
            "regression on the group, and t² is the F of the one-way ANOVA."
        )
    return notes
