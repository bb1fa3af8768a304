"""A simulation's figures, each to the places that its Monte Carlo error supports."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from exactreg.document.blocks import Block, Data, Paragraph, TextTable
from exactreg.document.display import Display, percent
from exactreg.document.inline import Inline, Math
from exactreg.lab.simulations.findings import Finding, Findings, Simulated
from exactreg.lab.simulations.regression_to_mean import group_size

# For each simulation: what is done, and what to take from it.
_STORIES = {
    "regression-to-mean": (
        "{n} people with standard normal true scores are tested twice. Error is {share} of a "
        "score's variance, and nobody is treated. The randomised rows split the worst {k} into "
        "controls and a group whose treatment does nothing. Tests are two-sided, at 5%.",
        "The worst were partly unlucky, and luck does not repeat. A matched test sees the change "
        "but not its cause. A random control group rebounds as much, so the rebound cancels.",
    ),
    "coverage": (
        "y = 2x + error, at {n} x's from 0 to 1, in clusters of 4 with the same x. The errors are "
        "normal; skewed (exponential); unequal (SD in proportion to |x − x̄|); or clustered (half "
        "of the variance shared). Intervals are 95%. Robust errors are HC3, or else by cluster.",
        "The slope is unbiased every time. Skew does its interval little harm. Unequal or shared "
        "errors make the classical interval too short, and more data do not mend it.",
    ),
    "prediction": (
        "y = 2x + error, at {n} x's from 0 to 1. The errors are normal, or skewed (exponential). "
        "A new y at x = 0.5 is compared with its 80%, 95% and 99% prediction intervals.",
        "A slope averages many errors, but a new y has just one. Under skew the misses fall on one "
        "side, and a larger sample does not even them out.",
    ),
    "design": (
        "y = 2x + a normal error with SD 10. The {n} x's are at the ends (0 and 10), "
        "spread evenly from 0 to 10, or clustered evenly from 4 to 6.",
        "The slope's variance is σ²/Sxx. A ratio of 25 means that the worse design must be run 25 "
        "times over to do as well. The ends are best for a straight line, but cannot show a bend.",
    ),
    "confounder": (
        "x = z + error and y = x − 4z + error, in {n} rows, with z and the errors standard normal. "
        "The effect of x is +1. In the last case x is assigned at random, and z is left out.",
        "With z left out, x takes the blame for what z does. Including z mends that, if z is known "
        "and well measured. Random assignment mends it even if nobody has heard of z.",
    ),
    "transformations": (
        "y is normal noise, unrelated to {n} x's from 1 to 10. It is regressed in turn on x, 1/x, "
        "exp x, log x, x² and √x, and the least p so far is compared with 0.05. Bonferroni "
        "compares the least of all six with 0.05/6.",
        "Each test alone errs 5% of the time; the search errs more. Bonferroni keeps it to at most "
        "5%, and overdoes it here because the six predictors are so alike.",
    ),
    "selection": (
        "y and ten predictors are unrelated normal noise, in {n} rows. Forward selection adds "
        "predictors while AIC falls, and each is tested at 5% as it enters.",
        "A test keeps its promise only if the data did not choose it. "
        "A chosen predictor was chosen "
        "for looking significant. Test it on new data.",
    ),
    "attenuation": (
        "y = x + error, in {n} rows, with x and the error standard normal. Then the same amount "
        "of measurement error is added to y or to x. It is {share} of the measured x's variance.",
        "Error in y only makes the slope less precise. Error in x shrinks it toward 0 by the error "
        "share, whatever the sample size.",
    ),
    "noisy-control": (
        "y = z + error. x has correlation 0.6 with z and no effect on y. It is tested at 5%, "
        "controlling for the true z or for a noisy one. Error is {share} of the latter's variance.",
        "A noisy z holds the true z only partly fixed, and x stands in for the rest. The larger "
        "the sample, the surer the false finding.",
    ),
}


def supported(figure: Simulated, scale: int = 1) -> tuple[str, str]:
    """The error to one significant digit, and the figure to that same place.

    >>> supported(Simulated(0.78649, 0.0131), scale=100)
    ('79', '1')
    """
    error = Decimal(f"{scale * figure.error:.0e}")
    value = Decimal(scale * figure.value).quantize(error)
    return f"{value or abs(value):f}", f"{error:f}"  # with no minus before a zero


def report_blocks(result: Findings, show: Display) -> Iterator[Block]:
    settings, findings = result.settings, result.findings
    setup, lesson = _STORIES[result.name]
    share = settings.error_share
    yield Paragraph(setup.format(n=settings.n, k=group_size(settings.n), share=share))
    rows: list[list[Inline]] = []
    for before, row in zip([None, *findings], findings, strict=False):
        unit, scale = ("%", 100) if row.simulated.is_share else ("", 1)
        value, error = supported(row.simulated, scale)
        case = "" if before and before.case == row.case else row.case
        rows.append([case, row.quantity, value + unit, f"± {error}{unit}", _theory(row, show)])
    yield TextTable(["", "", "simulated", "error", "theory"], rows, "llrll")
    yield Paragraph(lesson)
    notes = [
        f"{settings.runs} runs, seed {settings.seed}. The error is the Monte Carlo standard error: "
        "about one figure in 20 lands more than two of them from its true value."
    ]
    if any(row.large_sample for row in findings):
        notes.append("A large-n value is only approached as the sample grows.")
    if any(row.theory is None for row in findings):
        notes.append("Theory is blank where it has no simple form.")
    yield Paragraph(" ".join(notes))
    yield Data(lambda: _data(result))


def _theory(row: Finding, show: Display) -> Inline:
    if row.theory is None:
        return ""
    text: Inline
    if isinstance(row.theory, float):
        places = max(len(supported(row.simulated)[0].partition(".")[2]), 3)
        text = (
            f"{row.theory:.{places - 2}%}" if row.simulated.is_share else f"{row.theory:.{places}f}"
        )
    else:
        text = percent(row.theory) if row.simulated.is_share else _exactly(row.theory, show)
    return [text, " (large n)" if row.large_sample else ""]


def _exactly(value: Fraction, show: Display) -> Inline:
    return Math(show.decimal(value)) if show.is_whole_story(value) else show.both(value)


def _data(result: Findings) -> dict[str, Any]:
    settings = result.settings
    findings = [
        {
            "case": row.case,
            "quantity": row.quantity,
            **dict(zip(("simulated", "error"), supported(row.simulated), strict=True)),
            "theory": (
                {"exact": None, "decimal": f"{row.theory:.4f}"}
                if isinstance(row.theory, float)
                else row.theory
            ),
            "large_sample": row.large_sample,
        }
        for row in result.findings
    ]
    known = {"error_share": settings.error_share or None, "findings": findings}
    return {"simulation": result.name} | vars(settings) | known
