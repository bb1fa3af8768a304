"""A completed table, with the constraints that filled it in."""

from collections.abc import Iterator
from typing import Any

from exactreg.arithmetic.undefined import Undefined
from exactreg.errors import counted, listing
from exactreg.report.display import Display
from exactreg.report.document import (
    Block,
    Bullets,
    Document,
    Equation,
    Heading,
    Inline,
    Math,
    Paragraph,
)
from exactreg.report.equations import Summand, signed_sum
from exactreg.report.formats.plain import plain
from exactreg.report.notes import closing
from exactreg.report.tables import Cell as TableCell
from exactreg.report.tables import Column, quantities, table
from exactreg.working.complete import KINDS, Cell, Completed, Linear

_LETTERS = {"y": "y", "fitted": "yhat", "residual": "e", "b": "b"}


def describe(result: Completed, show: Display) -> Document:
    return Document(
        f"Completing {result.source}", _blocks(result, show), lambda: _data(result, show)
    )


def _letter(cell: Cell, show: Display) -> Inline:
    return show.notation.symbol(f"{_LETTERS[cell[0]]}_{cell[1] + 1}")


def _formula(linear: Linear, show: Display) -> Inline:
    summands: list[Summand] = [(times, _letter(cell, show)) for cell, times in linear.free.items()]
    return Math(
        signed_sum([*summands, *[(linear.constant, None)] * bool(linear.constant)], show.short)
    )


def _blocks(result: Completed, show: Display) -> Iterator[Block]:
    n = len(result.constraints[0].multipliers)
    yield Heading("What least squares requires of the residuals")
    for name, multipliers in result.constraints:
        terms: list[Summand] = [
            (m, _letter(("residual", i), show)) for i, m in enumerate(multipliers) if m
        ]
        yield Equation(
            ["Σ", f"{name}·" * bool(name), "e"], [("=", [*signed_sum(terms, show.short), " = 0"])]
        )
    fixed = n - result.df_error
    yield Paragraph(
        f"With {counted(n, 'residual')} and {counted(fixed, 'independent constraint')}, "
        f"{result.df_error} can vary freely. That is the number of degrees of freedom."
    )
    if result.contradictions:
        yield Heading("The givens contradict these")
        yield Bullets(list(result.contradictions))
        return
    yield Heading("The table, with * beside what was filled in")
    columns = [Column(name, cells) for name, cells in result.predictors.items()]
    only_residuals = all(kind == "residual" for kind, _ in result.given)
    kinds = ["residual"] if only_residuals else KINDS
    for kind in kinds:
        cells = [result.cells[kind, i] for i in range(n)]
        shown: list[TableCell] = [_formula(c, show) if c.free else c.constant for c in cells]
        marks = ["" if (kind, i) in result.given else "*" for i in range(n)]
        columns += [Column(kind, shown), Column("", marks)]
    yield table(show, Column("row", list(range(1, n + 1))), *columns)
    if free := [cell for cell in result.free if cell[0] in kinds]:
        names = listing(plain(_letter(cell, show)) for cell in free)
        yield Paragraph(
            f"There are too few givens for one answer: any value of {names} gives a solution."
        )
    if not isinstance(result.sse, Undefined):
        yield quantities(
            show,
            [("SSE", result.sse, "Σe²"), ("df", result.df_error, ""), ("s²", result.s2, "SSE/df")],
        )
    yield from closing(show, result.notes)


def _data(result: Completed, show: Display) -> dict[str, Any]:
    rows = []
    for i in range(0 if result.contradictions else len(result.constraints[0].multipliers)):
        cells = {kind: result.cells[kind, i] for kind in KINDS}
        row: dict[str, Any] = {kind: cell.value for kind, cell in cells.items()}
        formulas = {kind: plain(_formula(c, show)) for kind, c in cells.items() if c.free}
        rows.append(row | ({"formulas": formulas} if formulas else {}))
    totals = {} if result.contradictions else {"SSE": result.sse, "MSE": result.s2}
    return {
        "df_error": result.df_error,
        "free": len(result.free),
        "rows": rows,
        **totals,
        "contradictions": result.contradictions,
        "notes": result.notes,
    }
