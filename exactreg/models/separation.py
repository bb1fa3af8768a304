"""Separation: rows that a model can fit ever better as some coefficients grow without end.

The likelihood then has no maximum. Whether that is so is a question about the signs of sums of the
data, and so it is decided exactly, and not from how large the estimates have become.
"""

from collections.abc import Sequence

from exactreg.arithmetic.simplex import rows_moved
from exactreg.arithmetic.vector import Vector
from exactreg.models.least_squares import LeastSquares


def is_ruled_out(fit: LeastSquares, sides: Sequence[int]) -> bool:
    """Whether any weighted fit proves that there is none, by each residual lying on its row's side.

    Σ w·e·(Xd) is exactly 0 for every d. If d separated, no term would be negative, and one would
    not be 0.
    """
    return all(side in (0, sign) for side, sign in zip(sides, fit.residuals.signs(), strict=True))


def separated_rows(columns: Sequence[Vector], sides: Sequence[int]) -> set[int]:
    """All of them. Once some are set aside, the others may be separated in their turn."""
    left = list(range(len(sides)))
    while moved := set(
        rows_moved([own.at(left).numerators for own in columns], [sides[i] for i in left])
    ):
        left = [row for place, row in enumerate(left) if place not in moved]
    return set(range(len(sides))) - set(left)


def needed_columns(
    columns: Sequence[Vector], sides: Sequence[int], suspects: Sequence[int], count: int
) -> list[int]:
    """Of the suspects, some that separate so many rows, and of which none can be spared."""
    spared: set[int] = set()
    for j in reversed(suspects):
        others = [own for k, own in enumerate(columns) if k != j and k not in spared]
        if len(separated_rows(others, sides)) == count:
            spared.add(j)
    return [j for j in suspects if j not in spared]
