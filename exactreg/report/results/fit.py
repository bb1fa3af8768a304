"""A fit: the equation first, then the coefficients, the ANOVA table and the measures of fit."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from exactreg.arithmetic.undefined import Undefined
from exactreg.errors import listing
from exactreg.formula.design import DesignColumn
from exactreg.model.fit import Fit, Line
from exactreg.report import symbols
from exactreg.report.display import Display
from exactreg.report.document import (
    Block,
    Document,
    Equation,
    Heading,
    Inline,
    Name,
    Table,
    Verbatim,
)
from exactreg.report.equations import Show, Summand, centred, sum_equation, with_centres
from exactreg.report.estimates import estimate_data, estimate_tables
from exactreg.report.figures import figure
from exactreg.report.formats.plain import plain
from exactreg.report.meaning import has_logs, meanings
from exactreg.report.notes import (
    closing,
    closing_data,
    fit_units,
    model_notes,
    steps,
    steps_data,
    title,
)
from exactreg.report.tables import Column, by_rows, quantities, table

_SOURCES = ("Regression (SSR)", "Error (SSE)", "Total (SST)")


class _Units:
    """Each unit as text, which is empty where there is none."""

    def __init__(self, fit: Fit) -> None:
        known, columns = fit_units(fit.model), fit.model.design.columns
        y = known and known.y
        x = known.part(columns[1].parts[0]) if known and fit.line else None
        self.coefficients = [str((known and known.coefficient(c)) or "") for c in columns]
        w = known and known.weight
        yy, xx, xy = (w and a and b and w * a * b for a, b in ((y, y), (x, x), (x, y)))
        units = (str(unit or "") for unit in (y, x, yy, xx, xy, yy and yy ** Fraction(1, 2)))
        self.y, self.x, self.squares, self.xx, self.xy, self.s = units

    def column(self, cells: list[str]) -> list[Column]:
        return [Column("unit", cells)] if any(cells) else []


def _in(unit: str) -> str:
    return f" [{unit}]" if unit else ""


def _unit_data(fit: Fit) -> dict[str, Any]:
    units = _Units(fit)
    by_term = dict(zip(fit.coef, units.coefficients, strict=True))
    stated = {"units": {"coefficients": by_term, "s": units.s, "SS": units.squares}}
    return (stated if any(units.coefficients) else {}) | (
        {"center": fit.centres} if fit.centres else {}
    )


def describe(fit: Fit, show: Display) -> Document:
    blocks = _styled(fit, show) if show.style else _blocks(fit, show)
    figures = (
        [] if show.style or not fit.model.predictors else [figure(fit.uncentred or fit, "fit")]
    )
    return Document(title(fit.model), blocks, lambda: _data(fit, show), figures)


def _notes(fit: Fit, show: Display) -> list[str]:
    notes = model_notes((fit.uncentred or fit).model, show)
    if fit.centres:
        at = listing(
            f"{name} = {plain(show.short(centre))}" for name, centre in fit.centres.items()
        )
        notes.insert(
            0, f"Centred at {at}: the intercept and lower-order terms are as they are there."
        )
    if not fit.model.terms.intercept:
        notes.append(
            "With no intercept, R² and the sums of squares are uncentred: they measure variation "
            "about 0, not about the mean, and cannot be compared with those of other models."
        )
    return notes


def _styled(fit: Fit, show: Display) -> Iterator[Block]:
    from exactreg.report.styles import r, sas

    yield Verbatim((r if show.style == "r" else sas).printout(fit))
    if fit.explain:
        yield from explanation(fit, show)
    yield from _covariance(fit, show)
    yield from steps(fit.working, fit.model, show)
    yield from closing(show, _notes(fit, show))


def _blocks(fit: Fit, show: Display) -> Iterator[Block]:
    units = _Units(fit)
    yield fitted_equation(fit, show)
    yield Heading("Coefficients")
    yield from estimate_tables(show, "term", fit.coefficients, *units.column(units.coefficients))
    if fit.explain or has_logs(fit):
        yield from explanation(fit, show)
    yield Heading("Analysis of variance")
    yield from _anova(fit, show, units)
    yield Heading("How well it fits")
    yield _measures(fit, show, units)
    if fit.line:
        yield from _line(fit, fit.line, show, units)
    yield from _covariance(fit, show)
    yield from steps(fit.working, fit.model, show)
    yield from closing(show, _notes(fit, show))


def _covariance(fit: Fit, show: Display) -> Iterator[Block]:
    if fit.show_covariance:
        names = list(fit.coef)
        yield Heading("Covariance of the coefficients")
        yield table(show, Column("", names), *map(Column, names, fit.covariance))


def predicted(fit: Fit) -> Name:
    return Name(f"predicted {fit.model.response}")


def fitted_equation(fit: Fit, show: Display) -> Equation:
    summands: list[Summand] = [
        (value, column_symbol(fit, column) if column.parts else None)
        for column, value in zip(fit.model.design.columns, fit.coef.values(), strict=True)
        if not isinstance(value, Undefined)
    ]
    equation = sum_equation(show, predicted(fit), summands, list(fit.centres.values()))
    if fit.uncentred:
        equation.lines.extend(fitted_equation(fit.uncentred, show).lines)
    return equation


def column_symbol(fit: Fit, column: DesignColumn) -> Callable[[Show], Inline]:
    nodes = (fit.model.design.variables[part.variable] for part in column.numeric_parts)
    return with_centres(column.name, nodes, fit.centres)


def explanation(fit: Fit, show: Display) -> Iterator[Block]:
    yield Heading("What the coefficients say")
    yield Table([], [[term, sentence] for term, sentence in meanings(fit, show).items()], "lw")


def _anova(fit: Fit, show: Display, units: _Units) -> Iterator[Table]:
    sources = Column("source", list(map(show.notation.words, _SOURCES)))
    sums = (
        Column("df", [fit.df_model, fit.df_error, fit.df_total]),
        Column("sum of squares", [fit.ssr, fit.sse, fit.sst]),
        Column("mean square", [fit.msr, fit.mse, None]),
        *units.column([units.squares] * 3),
    )
    yield table(show, sources, *sums)
    claim = f"all {'slopes' if fit.model.terms.intercept else 'coefficients'} are 0"
    yield by_rows(
        show,
        ["test", "df", "F", "p"],
        [[claim, f"{fit.df_model}, {fit.model.inference.df}", fit.f, fit.p_f]],
    )


def _measures(fit: Fit, show: Display, units: _Units) -> Table:
    y = fit.model.response
    about = "" if fit.model.terms.intercept else "uncentred: "
    return quantities(
        show,
        [
            (symbols.R2, fit.r2, f"{about}the share of the variation in {y} that is explained"),
            (["adjusted ", symbols.R2], fit.adj_r2, "the same, per degree of freedom"),
            (symbols.S, fit.s, f"the residual standard deviation{_in(units.s)}"),
            ("CV", fit.cv, f"s as a percentage of the mean of {y}"),
        ],
    )


def _line(fit: Fit, line: Line, show: Display, units: _Units) -> Iterator[Block]:
    y, x, slope = fit.model.response, fit.coefficients[1].term, fit.coefficients[1].estimate
    yield Heading("The line through the means")
    if not isinstance(slope, Undefined):
        summands: list[Summand] = [(line.ybar, None), (slope, centred(x, line.xbar))]
        yield sum_equation(show, predicted(fit), summands, also=[line.xbar])
    yield quantities(
        show,
        [
            (symbols.XBAR, line.xbar, f"the mean of {x}{_in(units.x)}"),
            (symbols.YBAR, line.ybar, f"the mean of {y}{_in(units.y)}"),
            (symbols.SXX, line.sxx, f"the sum of squared deviations of {x}{_in(units.xx)}"),
            (symbols.SXY, line.sxy, f"the sum of products of deviations{_in(units.xy)}"),
            (symbols.SYY, line.syy, f"the sum of squared deviations of {y}{_in(units.squares)}"),
            (symbols.R, line.r, "the correlation"),
        ],
    )


def _data(fit: Fit, show: Display) -> dict[str, Any]:
    data: dict[str, Any] = {
        "rank": fit.rank,
        "df_model": fit.df_model,
        "df_error": fit.df_error,
        "df_total": fit.df_total,
        "coefficients": list(map(estimate_data, fit.coefficients)),
        "SSR": fit.ssr,
        "SSE": fit.sse,
        "SST": fit.sst,
        "MSR": fit.msr,
        "MSE": fit.mse,
        "s": fit.s,
        "R2": fit.r2,
        "adj_R2": fit.adj_r2,
        "cv": fit.cv,
        "F": fit.f,
        "p_F": fit.p_f,
        "ybar": fit.ybar,
    }
    if line := fit.line:
        data |= {"xbar": line.xbar, "Sxx": line.sxx, "Sxy": line.sxy, "Syy": line.syy, "r": line.r}
    if fit.explain or has_logs(fit):
        data["meanings"] = meanings(fit, show)
    if fit.show_covariance:
        data["covariance"] = fit.covariance
    return (
        data
        | _unit_data(fit)
        | steps_data(fit.working, show)
        | closing_data(fit.model, _notes(fit, show))
    )
