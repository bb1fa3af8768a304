"""Diagnostics: which rows stand out, and whether the assumptions look sound."""

from collections.abc import Iterator, Sequence
from typing import Any

from exactreg.errors import listing
from exactreg.model.diagnostics import HIGH_LEVERAGE, INFLUENTIAL, OUTLIER, Diagnostics, Influence
from exactreg.model.fit import Fit
from exactreg.report import symbols
from exactreg.report.display import Display
from exactreg.report.document import Block, Bullets, Document, Heading, Paragraph, Table
from exactreg.report.estimates import estimate_data
from exactreg.report.figures import figure
from exactreg.report.notes import closing, closing_data, model_notes, rows_named, title
from exactreg.report.results.fit import fitted_equation
from exactreg.report.tables import Cell, Column, by_rows, quantities, split_if_wide, table

EVERY_ROW_UP_TO = 30
NOTABLE_ROWS = 10


def describe(result: Diagnostics, show: Display) -> Document:
    figures = [figure(result.fit, "panel")]
    return Document(
        title(result.fit.model), _blocks(result, show), lambda: _data(result, show), figures
    )


def _notes(result: Diagnostics, show: Display) -> list[str]:
    notes = model_notes(result.fit.model, show)
    if result.fit.model.is_robust:
        notes.append("The diagnostics of single rows use the ordinary s, not the robust errors.")
    if not result.fit.model.terms.intercept:
        notes.append("With no intercept, variance inflation is measured about 0, not the means.")
    return notes


def _blocks(result: Diagnostics, show: Display) -> Iterator[Block]:
    fit = result.fit
    yield fitted_equation(fit, show)
    yield Heading("Rows that stand out")
    yield from _findings(result)
    if result.show_all or fit.n <= EVERY_ROW_UP_TO:
        yield from _row_tables(fit, result.rows, show)
    elif notable := result.flags.by_influence[:NOTABLE_ROWS]:
        yield Paragraph(
            f"The most influential of these, up to {NOTABLE_ROWS}, follow; --all-rows lists all."
        )
        yield from _row_tables(fit, list(map(result.row, notable)), show)
    if result.without:
        yield from _comparison(fit, result.without, show)
    yield from _checks(result, show)
    yield from closing(show, _notes(result, show))


def _findings(result: Diagnostics) -> Iterator[Block]:
    flags = result.flags
    alone = ", or leverage 1" * (result.fit.model.solution.fit.leverages.largest() == 1)
    rules = (
        ("outlier", f"far from the fit: studentized residual beyond ±{OUTLIER}", flags.outliers),
        (
            "high leverage",
            f"unusual predictors: over {HIGH_LEVERAGE} times the mean leverage",
            flags.high_leverage,
        ),
        (
            "influential",
            f"moves the fit: Cook's distance over {INFLUENTIAL}/n{alone}",
            flags.influential,
        ),
    )
    rows = [
        [name, f"{rows_named(rows) if rows else 'none'} ({rule})"] for name, rule, rows in rules
    ]
    yield Table([], [list(row) for row in rows], "lw")
    influential = set(flags.influential)
    remarks = []
    if mild := [row for row in flags.outliers if row not in influential]:
        remarks.append(
            f"Outlying but not influential, for want of leverage: {rows_named(mild)}. About one "
            "row in twenty is an outlier by chance."
        )
    if hidden := sorted(influential - set(flags.outliers)):
        remarks.append(
            f"Influential but not outlying, as leverage pulls the fit in: {rows_named(hidden)}."
        )
    if remarks:
        yield Bullets(list(remarks))


def _row_tables(fit: Fit, rows: Sequence[Influence], show: Display) -> Iterator[Block]:
    numbers = Column("row", [row.row for row in rows])

    def column(heading: str, key: str = "") -> Column:
        return Column(heading, [getattr(row, key or heading) for row in rows], exact=False)

    yield Heading("Residuals and influence")
    yield from split_if_wide(
        show,
        numbers,
        [column("fitted"), column("residual"), column("standardized"), column("studentized")],
        [
            column("leverage")._replace(exact=True),
            column("Cook's D", "cooks_d"),
            column("DFFITS", "dffits"),
        ],
    )
    changes = [
        Column(f"{kind.upper()} {term}", [getattr(row, kind)[j] for row in rows], exact=False)
        for kind in ("dfbeta", "dfbetas")
        for j, term in enumerate(fit.coef)
    ]
    yield Heading("Each coefficient with the row less without it: as it is, and in standard errors")
    yield from split_if_wide(
        show, numbers, *(changes[i : i + 4] for i in range(0, len(changes), 4))
    )


def _left_out(fit: Fit, without: Fit) -> list[int]:
    return sorted(set(fit.rows) - set(without.rows))


def _comparison(fit: Fit, without: Fit, show: Display) -> Iterator[Block]:
    yield Heading(f"With and without {rows_named(_left_out(fit, without))}")
    rows: list[list[Cell]] = [
        [a.term, a.estimate, b.estimate, a.se, b.se]
        for a, b in zip(fit.coefficients, without.coefficients, strict=True)
    ]
    rows += [
        [symbols.S, fit.s, without.s],
        [symbols.R2, fit.r2, without.r2],
        ["n", fit.n, without.n],
    ]
    yield by_rows(show, ["", "with", "without", "se with", "se without"], rows, exact=False)


def _checks(result: Diagnostics, show: Display) -> Iterator[Block]:
    checks = result.checks
    yield Heading("The model as a whole")
    yield quantities(
        show,
        [
            ("SSE", result.fit.sse, ""),
            ("PRESS", checks.press, "the SSE if each row is predicted from the others"),
            (
                "Durbin-Watson",
                checks.durbin_watson,
                "near 2 if successive residuals are unrelated, and lower if they are alike",
            ),
            ("Breusch-Pagan", checks.breusch_pagan, f"χ² on {checks.df_breusch_pagan} df"),
            ("its p", checks.p_breusch_pagan, "small if the variance depends on the predictors"),
        ],
    )
    if len(checks.vif) > 1:
        yield Heading("Variance inflation, from each term's overlap with the others")
        yield table(
            show, Column("term", list(checks.vif)), Column("VIF", list(checks.vif.values()))
        )
        columns = [":".join(column.term) for column in result.fit.model.design.columns]
        if wide := [term for term in checks.vif if columns.count(term) > 1]:
            yield Paragraph(
                f"With several columns, the VIF is the generalized one: {listing(wide)}."
            )


def _data(result: Diagnostics, show: Display) -> dict[str, Any]:
    checks, flags = result.checks, result.flags
    data: dict[str, Any] = {
        "terms": list(result.fit.coef),
        "rows": list(map(vars, result.rows)),
        "outliers": flags.outliers,
        "high_leverage": flags.high_leverage,
        "influential": flags.influential,
        "PRESS": checks.press,
        "VIF": checks.vif,
        "durbin_watson": checks.durbin_watson,
        "breusch_pagan": {
            "statistic": checks.breusch_pagan,
            "df": checks.df_breusch_pagan,
            "p": checks.p_breusch_pagan,
        },
    }
    if without := result.without:
        data["without"] = {
            "rows": _left_out(result.fit, without),
            "coefficients": list(map(estimate_data, without.coefficients)),
            "s": without.s,
            "R2": without.r2,
        }
    return data | closing_data(result.fit.model, _notes(result, show))
