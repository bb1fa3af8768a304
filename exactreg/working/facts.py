"""What the matrix engine knows of a model, under the graph's names."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from exactreg.arithmetic.real import Value
from exactreg.model.model import Model
from exactreg.model.solution import Solution
from exactreg.working.graph import graph_of
from exactreg.working.quantities.coefficients import entry
from exactreg.working.quantity import Layout
from exactreg.working.step import Worker


def model_layout(model: Model, asked: Layout | None = None) -> Layout:
    """The layout of a model's graph. Columns that depend on others are left out of it."""
    intercept, weighted = model.terms.intercept, model.sample.weights is not None
    slopes = model.solution.fit.rank - intercept
    line = slopes == 1 and intercept and not weighted
    layout = replace(asked or Layout(), slopes=slopes, line=line, intercept=intercept)
    return replace(layout, weighted=weighted, matrices=layout.matrices or not line)


def kept_terms(model: Model) -> dict[int, str]:
    """Each coefficient's number in the graph, and its term."""
    kept = model.solution.fit.kept
    return {j: model.design.names[k] for j, k in enumerate(kept, not model.terms.intercept)}


def start(solution: Solution, layout: Layout) -> Worker:
    """A worker who has the data, the counts and the settings, and has worked out nothing yet."""
    fit = solution.fit
    columns = {} if layout.weighted else {"y": fit.y}
    if layout.line:
        columns["x"] = fit.columns[fit.kept[1]]
    worker = Worker(graph_of(layout), columns=columns)
    worker.know(n=len(fit.y), df_model=layout.slopes, level=solution.model.inference.level)
    worker.know(**{f"null_b{j}": 0 for j in layout.coefficients})
    return worker


def matrix_entries(solution: Solution, numbers: Sequence[int]) -> dict[str, Value]:
    """X′WX, its inverse and X′Wy."""
    fit, inverse = solution.fit, solution.fit.inverse
    values: dict[str, Value] = {}
    for a, (i, left) in enumerate(zip(numbers, fit.kept, strict=True)):
        values[f"Xty_{i}"] = fit.product(left, -1)
        for b, (j, right) in enumerate(zip(numbers, fit.kept, strict=True)):
            if i <= j:
                values[entry("XtX", i, j)] = fit.product(left, right)
                values[entry("C", i, j)] = Fraction(inverse.numerators[a][b], inverse.denominator)
    return values
