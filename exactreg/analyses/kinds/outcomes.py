"""The response of a binomial or Poisson model, as each row's count and size."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exactreg.arithmetic.vector import Vector
from exactreg.data.variables import Categorical
from exactreg.errors import InputError, listing, quoted
from exactreg.formula.evaluate import Evaluator
from exactreg.formula.tree import Call, Node, label

NEARLY_WHOLE = Fraction(1, 10**6)  # as a share that was written out in floats makes a count


class Outcomes(NamedTuple):
    counts: Vector
    trials: Vector  # 1 in each row, for Poisson counts
    repeats: Vector  # how many times each row counts
    event: str  # what is counted, in words


def _require(data: Evaluator, are_right: Sequence[bool], node: Node, problem: str) -> None:
    if not all(are_right):
        raise InputError(
            f"{data.frame.source}, row {data.frame.rows[are_right.index(False)]}: "
            f"{label(node)} {problem}"
        )


def _whole_counts(data: Evaluator, node: Node) -> Vector:
    values = data.numbers(node)
    are_counts = [own >= 0 and own % values.denominator == 0 for own in values.numerators]
    _require(
        data,
        are_counts,
        node,
        "must be a count: 0, 1, 2 and so on. For a rate, give the count, "
        "and add offset(log(exposure)).",
    )
    return Vector([own // values.denominator for own in values.numerators])


def poisson(data: Evaluator, node: Node, weights: Vector | None) -> Outcomes:
    return Outcomes(
        _whole_counts(data, node), data.filled(1), weights or data.filled(1), label(node)
    )


def binomial(data: Evaluator, node: Node, weights: Vector | None) -> Outcomes:
    """As in R: two levels, of which the second is the event; cbind(yes, no); or shares with
    weights.
    """
    ones = data.filled(1)
    if isinstance(node, Call) and node.function == "cbind":
        if len(node.arguments) != 2:
            raise node.place.error("cbind takes two counts: the yeses, and then the noes.")
        yes, no = (_whole_counts(data, own) for _, own in node.arguments)
        return Outcomes(yes, yes + no, weights or ones, label(node.arguments[0][1]))
    if isinstance(value := data.value(node), Categorical):
        if len(levels := value.levels_in_use()) != 2:
            raise InputError(
                "A yes-or-no response needs two levels, "
                f"but {label(node)} has {listing(map(quoted, levels), most=5)}."
                + f' To pick one, write I({label(node)} == "{levels[-1]}").'
                * (len(levels) > 2)
            )
        events = Vector([int(own == levels[1]) for own in value.labels])
        return Outcomes(events, ones, weights or ones, f"{label(node)} being {levels[1]}")
    shares = data.numbers(node)
    if all(own in (0, shares.denominator) for own in shares.numerators):
        return Outcomes(Vector(shares.signs()), ones, weights or ones, f"{label(node)} being 1")
    advice = "For other codes, write factor(y). For counts, write cbind(yes, no)."
    _require(data, [0 <= own <= 1 for own in shares], node, f"must be from 0 to 1. {advice}")
    trials = weights or ones
    are_whole = [
        m % 1 == 0 and abs(y * m - round(y * m)) < NEARLY_WHOLE
        for y, m in zip(shares, trials, strict=True)
    ]
    _require(
        data,
        are_whole,
        node,
        "is a share, so its weight must be a number of trials that gives a whole count. "
        "Or write cbind(yes, no).",
    )
    return Outcomes(Vector(list(map(round, shares * trials))), trials, ones, label(node))


READERS = {"binomial": binomial, "poisson": poisson}
