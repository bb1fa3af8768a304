"""Factors: their coding, each group's mean or line, and the differences between groups."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exactreg.errors import listing
from exactreg.formula.design import Design
from exactreg.formula.tree import Name, names_in
from exactreg.model.groups import AdjustedMeans, Comparison, Groups, GroupTerm
from exactreg.report.display import Display, percent
from exactreg.report.document import Block, Document, Heading, Inline, Math, Paragraph
from exactreg.report.equations import signed_sum
from exactreg.report.estimates import estimate_data
from exactreg.report.figures import figure
from exactreg.report.meaning import meanings
from exactreg.report.notes import closing, closing_data, model_notes, title
from exactreg.report.results.fit import explanation, fitted_equation
from exactreg.report.tables import Column, by_rows, split_if_wide, table


def describe(result: Groups, show: Display) -> Document:
    figures = [figure(result.fit, "groups")]
    return Document(
        title(result.fit.model), _blocks(result, show), lambda: _data(result, show), figures
    )


def _codings(design: Design) -> dict[str, dict[str, tuple[int, ...]]]:
    """For each factor, the columns that are made from it and their value at each level."""
    parts = [part for column in design.columns for part in column.parts]
    return {
        factor: {factor + p.suffix: p.codes for p in parts if p.variable == factor and p.codes}
        for factor in design.factors
    }


def _blocks(result: Groups, show: Display) -> Iterator[Block]:
    fit, design = result.fit, result.fit.model.design
    letters = [
        show.notation.symbol(f"b_{j + (not design.terms.intercept)}")
        for j in range(len(design.columns))
    ]
    yield fitted_equation(fit, show)
    for factor, columns in _codings(design).items():
        yield Heading(f"How {factor} is coded")
        yield table(
            show, Column(factor, design.factors[factor]), *map(Column, columns, columns.values())
        )
    yield Heading("Coefficients")
    rows = [(b, c.term, c.estimate, c.se) for b, c in zip(letters, fit.coefficients, strict=True)]
    yield by_rows(show, ["", "term", "estimate", "std. error"], rows)
    yield from explanation(fit, show)
    has_slopes = any(term.variable for term in result.terms)
    yield Heading(f"Each group's {'line' if has_slopes else 'mean'}, from the coefficients")
    constant = "intercept" if has_slopes else "mean"
    yield by_rows(
        show,
        [", ".join(design.factors), "", "formula", "value"],
        [
            (
                t.group,
                f"slope on {t.variable}" if t.variable else constant,
                _formula(t, letters, show),
                t.value,
            )
            for t in result.terms
        ],
    )
    for adjusted in result.adjusted:
        yield from _adjusted(result, adjusted, show)
    yield from closing(show, model_notes(fit.model, show))


def _formula(term: GroupTerm, letters: list[Inline], show: Display) -> Inline:
    pairs = zip(term.multipliers, letters, strict=True)
    return Math(signed_sum([(Fraction(times), b) for times, b in pairs if times], show.short))


def _adjustments(result: Groups, adjusted: AdjustedMeans, show: Display) -> list[str]:
    model = result.fit.model
    design = model.design
    held = [f"{name} = {show.text(v.values.mean())}" for name, v in model.covariates.items()]
    others = [factor for factor in design.factors if factor not in adjusted.factors]
    mean = "mean" if model.sample.weights is None else "unweighted mean"
    sentences = [f"Each covariate is at its {mean}: {listing(held)}."] if held else []
    for factor in adjusted.factors:
        if shared := [
            n.name for n in names_in(design.variables[factor]) if n.name in model.covariates
        ]:
            sentences.append(
                f"But {factor} is made from {shared[0]}, so no row can be like some of these."
            )
    if others:
        sentences.append(f"The levels of {listing(others)} count equally.")
    own = set(adjusted.factors)
    if any(own & set(term) and not set(term) <= own for term in model.terms.terms):
        sentences.append(
            "The model has an interaction, so the differences are not the same everywhere."
        )
    return sentences


def _adjusted(result: Groups, adjusted: AdjustedMeans, show: Display) -> Iterator[Block]:
    by, level = ", ".join(adjusted.factors), percent(result.fit.model.inference.level)
    adjustments = _adjustments(result, adjusted, show)
    model = result.fit.model
    of = "" if isinstance(model.terms.response, Name) else f" of {model.response}"
    yield Heading(f"{'Adjusted means' if adjustments else 'Means'}{of} by {by}")
    if adjustments:
        yield Paragraph(" ".join(adjustments))
    yield by_rows(
        show,
        [by, "mean", "std. error", f"{level} lower", f"{level} upper"],
        [(m.term, m.estimate, m.se, m.lower, m.upper) for m in adjusted.means],
        exact=False,
    )
    yield Heading(f"Differences by {by}")
    pairs = adjusted.differences
    plain, wide = [pair.plain for pair in pairs], [pair.bonferroni for pair in pairs]
    sizes = [
        Column("estimate", [d.estimate for d in plain]),
        Column("std. error", [d.se for d in plain], exact=False),
        Column("t", [d.t for d in plain], exact=False),
    ]
    each = [
        Column("p", [d.p for d in plain]),
        Column(f"{level} lower", [d.lower for d in plain]),
        Column(f"{level} upper", [d.upper for d in plain]),
    ]
    together = [
        Column("Bonferroni p", [pair.p_bonferroni for pair in pairs]),
        Column("lower", [d.lower for d in wide]),
        Column("upper", [d.upper for d in wide]),
    ]
    names = Column("difference", [d.term for d in plain])
    yield from split_if_wide(show, names, sizes, each + together * (len(pairs) > 1))


def _comparison_data(pair: Comparison) -> dict[str, Any]:
    wide = pair.bonferroni
    bonferroni = {"p": pair.p_bonferroni, "lower": wide.lower, "upper": wide.upper}
    return estimate_data(pair.plain) | {"bonferroni": bonferroni}


def _data(result: Groups, show: Display) -> dict[str, Any]:
    model = result.fit.model
    return {
        "levels": model.design.factors,
        "coding": _codings(model.design),
        "coefficients": list(map(estimate_data, result.fit.coefficients)),
        "meanings": meanings(result.fit, show),
        "groups": list(map(vars, result.terms)),
        "adjusted": [
            {
                "factors": adjusted.factors,
                "means": list(map(estimate_data, adjusted.means)),
                "differences": list(map(_comparison_data, adjusted.differences)),
            }
            for adjusted in result.adjusted
        ],
    } | closing_data(model, model_notes(model, show))
