"""The entries of X′X, of its inverse C, and of X′y."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from exactreg.arithmetic.interval import EVERYTHING
from exactreg.working.quantities.coefficients import entry
from exactreg.working.quantity import POSITIVE, Layout, Quantity, when


def declare(layout: Layout) -> Iterator[Quantity]:
    if not layout.matrices:
        return
    every, plain = layout.coefficients, layout.intercept and not layout.weighted
    sums = {"XtX_0_0": "n", "Xty_0": "sum_y"} if plain else {}
    if layout.line:
        sums |= {"XtX_0_1": "sum_x", "XtX_1_1": "sum_xx", "Xty_1": "sum_xy", "C_1_1": "1 / Sxx"}
        sums |= {"C_0_1": "-xbar / Sxx", "C_0_0": "1 / n + xbar^2 / Sxx"}
    for matrix, symbol, meaning in (("XtX", "X′X", "X′X"), ("C", "C", "the inverse of X′X")):
        for i, j in combinations_with_replacement(every, 2):
            name = entry(matrix, i, j)
            yield Quantity(
                name,
                f"{symbol}_{i}{j}",
                f"an entry of {meaning}",
                by=when(name in sums, sums.get(name, "")),
                range=POSITIVE if i == j else EVERYTHING,
                is_minor=True,
            )
    for i in every:
        name = f"Xty_{i}"
        normal_equation = " + ".join(f"{entry('XtX', i, k)} * b{k}" for k in every)
        by = when(name in sums, sums.get(name, ""))
        yield Quantity(name, f"X′y_{i}", "an entry of X′y", by, [normal_equation], is_minor=True)
