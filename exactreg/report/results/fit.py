"""A fit: the equation first, then the coefficients, the ANOVA table and the measures of fit."""

from collections.abc import Iterator
from typing import Any

from exactreg.arithmetic.undefined import Undefined
from exactreg.formula.design import INTERCEPT
from exactreg.model.fit import Fit, Line
from exactreg.report import symbols
from exactreg.report.display import Display
from exactreg.report.document import Block, Document, Equation, Heading, Name, Table, Verbatim
from exactreg.report.equations import Summand, centred, sum_equation
from exactreg.report.estimates import estimate_data, estimate_tables
from exactreg.report.figures import figure
from exactreg.report.meaning import has_logs, meanings
from exactreg.report.notes import closing, closing_data, model_notes, title
from exactreg.report.tables import Column, by_rows, quantities, table


def describe(fit: Fit, show: Display) -> Document:
    blocks = _styled(fit, show) if show.style else _blocks(fit, show)
    figures = [] if show.style or not fit.model.predictors else [figure(fit, "fit")]
    return Document(title(fit.model), blocks, lambda: _data(fit, show), figures)


def _notes(fit: Fit, show: Display) -> list[str]:
    notes = model_notes(fit.model, show)
    if not fit.model.terms.intercept:
        notes.append(
            "With no intercept, R² and the sums of squares are uncentred: they measure variation "
            "about 0, not about the mean, and cannot be compared with those of other models."
        )
    return notes


def _styled(fit: Fit, show: Display) -> Iterator[Block]:
    from exactreg.report.styles import r, sas

    yield Verbatim((r if show.style == "r" else sas).printout(fit))
    yield from closing(show, _notes(fit, show))


def _blocks(fit: Fit, show: Display) -> Iterator[Block]:
    yield fitted_equation(fit, show)
    yield Heading("Coefficients")
    yield from estimate_tables(show, "term", fit.coefficients)
    if fit.explain or has_logs(fit):
        yield from explanation(fit, show)
    yield Heading("Analysis of variance")
    yield from _anova(fit, show)
    yield Heading("How well it fits")
    yield _measures(fit, show)
    if fit.line:
        yield from _line(fit, fit.line, show)
    if fit.show_covariance:
        names = list(fit.coef)
        yield Heading("Covariance of the coefficients")
        yield table(show, Column("", names), *map(Column, names, fit.covariance))
    yield from closing(show, _notes(fit, show))


def predicted(fit: Fit) -> Name:
    return Name(f"predicted {fit.model.response}")


def fitted_equation(fit: Fit, show: Display) -> Equation:
    summands: list[Summand] = [
        (value, None if term == INTERCEPT else Name(term))
        for term, value in fit.coef.items()
        if not isinstance(value, Undefined)
    ]
    return sum_equation(show, predicted(fit), summands)


def explanation(fit: Fit, show: Display) -> Iterator[Block]:
    yield Heading("What the coefficients say")
    yield Table([], [[term, sentence] for term, sentence in meanings(fit, show).items()], "lw")


def _anova(fit: Fit, show: Display) -> Iterator[Table]:
    sources = Column("source", ["Regression (SSR)", "Error (SSE)", "Total (SST)"])
    sums = (
        Column("df", [fit.df_model, fit.df_error, fit.df_total]),
        Column("sum of squares", [fit.ssr, fit.sse, fit.sst]),
        Column("mean square", [fit.msr, fit.mse, None]),
    )
    yield table(show, sources, *sums)
    yield by_rows(
        show,
        ["test", "df", "F", "p"],
        [["all slopes are 0", f"{fit.df_model}, {fit.model.inference.df}", fit.f, fit.p_f]],
    )


def _measures(fit: Fit, show: Display) -> Table:
    y = fit.model.response
    about = "" if fit.model.terms.intercept else "uncentred: "
    return quantities(
        show,
        [
            (symbols.R2, fit.r2, f"{about}the share of the variation in {y} that is explained"),
            (["adjusted ", symbols.R2], fit.adj_r2, "the same, per degree of freedom"),
            (symbols.S, fit.s, "the residual standard deviation, the root of MSE"),
            ("CV", fit.cv, f"s as a percentage of the mean of {y}"),
        ],
    )


def _line(fit: Fit, line: Line, show: Display) -> Iterator[Block]:
    y, x, slope = fit.model.response, fit.coefficients[1].term, fit.coefficients[1].estimate
    yield Heading("The line through the means")
    if not isinstance(slope, Undefined):
        summands: list[Summand] = [(line.ybar, None), (slope, centred(x, line.xbar))]
        yield sum_equation(show, predicted(fit), summands, also=[line.xbar])
    yield quantities(
        show,
        [
            (symbols.XBAR, line.xbar, f"the mean of {x}"),
            (symbols.YBAR, line.ybar, f"the mean of {y}"),
            (symbols.SXX, line.sxx, f"the sum of squared deviations of {x}"),
            (symbols.SXY, line.sxy, "the sum of products of deviations"),
            (symbols.SYY, line.syy, f"the sum of squared deviations of {y}"),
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
    return data | closing_data(fit.model, _notes(fit, show))
