"""How far the coefficients are from satisfying Lβ = h."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from exactreg.arithmetic.matrices import RowSpace
from exactreg.arithmetic.undefined import Undefined
from exactreg.models.least_squares import LeastSquares
from exactreg.models.model import Combination, Solution

if TYPE_CHECKING:
    from exactreg.models.least_squares import Matrix

# Restrictions × digits in the fit's answers. Past the first, a test's fraction is deferred. Past
# the second, a robust test's fraction would have tens of thousands of digits, so it has none.
LONG, LONGEST = 500, 4000
_SINGULAR = Undefined(
    "the robust covariance of what is tested has no inverse; there are too few clusters or "
    "non-zero residuals for so many restrictions"
)


def _distance(
    solution: Solution,
    form: "Matrix",
    rows: Sequence[Combination],
    targets: Sequence[Fraction] | None,
) -> Fraction | Undefined:
    """d′(L A L′)⁻¹d, where d = Lb − h."""
    wanted = targets or [Fraction(0)] * len(rows)
    d = [solution.value(row) - target for row, target in zip(rows, wanted, strict=True)]
    kept = [solution.on_kept(row) for row in rows]
    tested = form.restricted(kept)
    if len(rows) > 2 and len(rows) * solution.fit.length > LONG:
        from exactreg.arithmetic.deferred_matrix import DeferredMatrix

        tested = DeferredMatrix.of_any(tested)
        is_robust = form is not solution.fit.inverse and not solution.data.precision.keep_fractions
        if is_robust and len(rows) * solution.fit.length > LONGEST:
            tested = tested.without_exact_form()
    distance = tested.inverse_form(d)
    return _SINGULAR if distance is None else distance


def hypothesis_ss(
    solution: Solution, rows: Sequence[Combination], targets: Sequence[Fraction] | None = None
) -> Fraction | Undefined:
    """The rise in SSE if the coefficients had to satisfy the restrictions."""
    return _distance(solution, solution.fit.inverse, rows, targets)


def wald(
    solution: Solution, rows: Sequence[Combination], targets: Sequence[Fraction] | None = None
) -> Fraction | Undefined:
    """Wald's statistic, which is F times the number of restrictions."""
    covariance = solution.covariance
    if isinstance(covariance, Undefined):
        return covariance
    if solution.model.clusters and len(rows) > solution.model.inference.df:
        return _SINGULAR  # the scores of G clusters add up to 0, and so have rank G − 1 at most
    return _distance(solution, covariance, rows, targets)


def restrictions_to(fit: LeastSquares, columns: Sequence[int], width: int) -> list[Combination]:
    """The L for which Lβ = 0 says that the mean lies in the span of some of a fit's columns.

    Each of those columns is a combination of the kept ones, which are among the first `width`.
    The restrictions are whatever is orthogonal to all those combinations.
    """
    if not fit.dropped:  # then the other columns' coefficients are simply 0
        others = (j for j in fit.kept if j not in columns)
        return [[Fraction(k == j) for k in range(width)] for j in others]
    combination = {k: {k: Fraction(1)} for k in fit.kept}
    combination |= {j: parts for j, parts, _ in fit.relations}
    allowed = RowSpace([[combination[j].get(k, Fraction(0)) for k in fit.kept] for j in columns])
    rows: list[Combination] = []
    for vector in allowed.null_space(fit.rank):
        lead = next(filter(None, vector))
        by_column = dict(zip(fit.kept, vector, strict=True))
        rows.append([by_column.get(j, 0) / lead for j in range(width)])
    return rows
