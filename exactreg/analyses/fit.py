"""`fit`: the equation first, then the coefficients, the ANOVA table and the measures of fit."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Unpack, cast

from exactreg.analyses.estimates import estimate_table, fitted_equation, predicted, share_table
from exactreg.analyses.kinds import other_kind
from exactreg.analyses.meaning import explanation, has_logs
from exactreg.analyses.notes import about_model, fit_notes
from exactreg.arithmetic.undefined import Undefined
from exactreg.command import command
from exactreg.document import symbols
from exactreg.document.blocks import Block, Data, Document, Heading, Paragraph, Verbatim
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Math
from exactreg.document.sums import Summand, centred, sum_equation
from exactreg.document.tables import Column, Named, Values, table, values
from exactreg.models.criteria import Share
from exactreg.models.fit import Fit, Line, Source, fit_of, uncentred_fit_of
from exactreg.models.options import UnitOptions
from exactreg.models.other_fit import KindOptions
from exactreg.steps.options import WorkedOptions, working_for

if TYPE_CHECKING:
    from exactreg.document.plots import Picture
    from exactreg.steps.worked import Working

_SOURCES = ("Regression (SSR)", "Error (SSE)", "Total (SST)")


class FitOptions(WorkedOptions, UnitOptions, KindOptions, total=False):
    center: Annotated[
        Mapping[str, object] | str,
        "move a predictor's origin to a value, or its mean, min or max",
        "NAME=VALUE...",
    ]
    covariance: Annotated[bool, "show the coefficients' covariance matrix"]
    standardized: Annotated[bool, "show standardized slopes, partial correlations and partial R²"]
    explain: Annotated[bool, "say in a sentence what each coefficient means"]


class FitReport(Fit):
    """A fit, with what was asked to be shown beside it."""

    show_covariance: bool = False
    explain: bool = False
    standardized: bool = False
    working: "Working | None" = None

    def describe(self, show: Display) -> Document:
        has_plot = self.model.predictors and not show.style
        return about_model(
            self.model, _blocks(self, show), _notes(self, show), self._picture if has_plot else None
        )

    def _picture(self) -> "Picture":
        from exactreg.analyses.plots.fits import data_and_fit

        return data_and_fit(self.uncentred or self)


@command
def fit(formula: Source = None, data: object = None, **options: Unpack[FitOptions]) -> FitReport:
    """Fit a model: by least squares in exact arithmetic, unless another kind is asked for.

    The data are a path, a bundled set's name, a mapping of columns, or a pandas or Polars frame.

    $ exactreg fit hurricanes
    $ exactreg fit heights.csv "weight ~ height + sex" --style r
    $ exactreg fit beetles --family binomial
    $ exactreg fit --x 1,2,3 --y 2,4,5 -o line.html

    >>> fit("y ~ x", {"x": [1, 2, 3], "y": [2, 3, 7]}).coef["x"]
    Fraction(5, 2)
    """
    if other := other_kind(formula, data, options):
        other.solved(other.model.first_run)  # one that does not converge is refused here
        return cast(FitReport, other)
    if any(map(options.get, ("center", "units", "to"))):
        from exactreg.models.restate import restate

        result = restate(
            uncentred_fit_of(formula, data, options), options, options.get("center", {})
        )
    else:
        result = fit_of(formula, data, options)
    return FitReport(
        **{name: getattr(result, name) for name in Fit.__match_args__},
        show_covariance=options.get("covariance", False),
        explain=options.get("explain", False),
        standardized=options.get("standardized", False),
        working=working_for(result, options),
    )


class _Units:
    """Each unit as text, which is empty where there is none."""

    def __init__(self, fit: Fit) -> None:
        known, columns = fit.units, fit.model.design.columns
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


def _notes(fit: Fit, show: Display) -> list[str]:
    notes = fit_notes(fit, show)
    if not fit.model.terms.intercept:
        notes.append(
            "With no intercept, R² and the sums of squares are uncentred: they measure variation "
            "about 0, not about the mean, and cannot be compared with those of other models."
        )
    return notes


def _blocks(fit: FitReport, show: Display) -> Iterator[Block]:
    if show.style and not show.is_for_scripts:
        from exactreg.analyses.styles import r, sas

        yield Verbatim((r if show.style == "r" else sas).printout(fit))
        yield from explanation(fit, show) if fit.explain else ()
    else:
        yield from _tables(fit, show)
    if fit.standardized:
        yield from share_table(fit)
    if fit.show_covariance:
        names = list(fit.coef)
        yield Heading("Covariance of the coefficients")
        yield table(Column("", names), *map(Column, names, fit.covariance))
        yield Data(lambda: {"covariance": fit.covariance})
    if fit.working:
        yield from fit.working.blocks(show)


def _tables(fit: FitReport, show: Display) -> Iterator[Block]:
    units = _Units(fit)
    yield fitted_equation(fit, show)
    yield Heading("Coefficients")
    yield estimate_table(fit.coefficients, "coefficients", *units.column(units.coefficients))
    if show.is_for_scripts:
        each = [fit.shares.get(name) for name in fit.coef]
        columns = (
            Column(None, [own and getattr(own, key) for own in each], key) for key in Share._fields
        )
        yield table(*columns, key="coefficients")
    if fit.explain or has_logs(fit):
        yield from explanation(fit, show)
    yield Heading("Analysis of variance")
    yield from _anova(fit, show, units)
    yield Heading("How well it fits")
    yield _measures(fit, units)
    if not isinstance(fit.aic, Undefined):
        aic, bic = map(show.both, (fit.aic, fit.bic))
        yield Paragraph(["AIC is ", aic, " and BIC is ", bic, ". Lower is better."])
    yield Data(lambda: {"AIC": fit.aic, "BIC": fit.bic})
    if fit.line:
        yield from _line(fit, fit.line, show, units)
    yield Data(lambda: {"rank": fit.rank, "ybar": fit.ybar} | _unit_data(fit))


def _anova(fit: Fit, show: Display, units: _Units) -> Iterator[Block]:
    df = {"df_model": fit.df_model, "df_error": fit.df_error, "df_total": fit.df_total}
    sums, means = {"SSR": fit.ssr, "SSE": fit.sse, "SST": fit.sst}, {"MSR": fit.msr, "MSE": fit.mse}
    yield table(
        Column("source", list(map(show.notation.words, _SOURCES))),
        Column("df", list(df.values())),
        Column("sum of squares", list(sums.values())),
        Column("mean square", [*means.values(), None]),
        Column("F", [fit.f, None, None], exact=False),
        Column("p", [fit.p_f, None, None]),
    )
    tested = "slopes" if fit.model.terms.intercept else "coefficients"
    exactly: Inline = (
        [", exactly ", Math(form), ","]
        if fit.f and (form := show.exact(fit.f)) and not show.is_whole_story(fit.f)
        else ""
    )
    on = f"on {fit.df_model} and {fit.model.inference.df} df"
    unit = f" The squares are in {units.squares}." if units.squares else ""
    yield Paragraph(["F", exactly, f" tests that all {tested} are 0, {on}.{unit}"])
    yield Data(lambda: df | sums | means | {"F": fit.f, "p_F": fit.p_f})


def _measures(fit: Fit, units: _Units) -> Values:
    y = fit.model.response
    about = "" if fit.model.terms.intercept else "uncentred: "
    return values(
        Named(
            "R2", symbols.R2, fit.r2, f"{about}the share of the variation in {y} that is explained"
        ),
        Named("adj_R2", ["adjusted ", symbols.R2], fit.adj_r2, "the same, per degree of freedom"),
        Named("s", symbols.S, fit.s, f"the residual standard deviation{_in(units.s)}"),
        Named("cv", "CV", fit.cv, f"s as a percentage of the mean of {y}"),
    )


def _line(fit: Fit, line: Line, show: Display, units: _Units) -> Iterator[Block]:
    y, x, slope = fit.model.response, fit.coefficients[1].term, fit.coefficients[1].estimate
    yield Heading("The line through the means")
    if not isinstance(slope, Undefined):
        summands: list[Summand] = [(line.ybar, None), (slope, centred(x, line.xbar))]
        yield sum_equation(show, predicted(fit), summands, also=[line.xbar])
    yield values(
        Named("xbar", symbols.XBAR, line.xbar, f"the mean of {x}{_in(units.x)}"),
        Named("ybar", symbols.YBAR, line.ybar, f"the mean of {y}{_in(units.y)}"),
        Named("Sxx", symbols.SXX, line.sxx, f"the sum of squared deviations of {x}{_in(units.xx)}"),
        Named("Sxy", symbols.SXY, line.sxy, f"the sum of products of deviations{_in(units.xy)}"),
        Named(
            "Syy",
            symbols.SYY,
            line.syy,
            f"the sum of squared deviations of {y}{_in(units.squares)}",
        ),
        Named("r", symbols.R, line.r, "the correlation"),
    )
