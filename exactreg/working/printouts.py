"""Pasted output of R's `summary(lm())` or SAS's PROC REG, turned into `name = value` lines."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from exactreg.data.text import tidy
from exactreg.errors import InputError

_NUMBER = r"<? ?-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_CELL = rf"(?:{_NUMBER}|NA|NaN|\.)"
# A line that matches a pattern gives the quantities named, in the order of its numbers.
_SUMMARIES = {
    "Residual standard error: # on # degrees": ("s", "df_error"),
    "Multiple R-squared: #,": ("R2",),
    "Adjusted R-squared: #": ("adj_R2",),
    "F-statistic: # on # and # DF, p-value: #": ("F", "df_model", "df_error", "p_F"),
    "^Number of Observations Used #": ("n",),
    "^Model # # # # #$": ("df_model", "SSR", "MSR", "F", "p_F"),
    "^Error # # #$": ("df_error", "SSE", "MSE"),
    "^(?:Corrected|C) Total # #$": ("df_total", "SST"),
    "Root MSE #": ("s",),
    "R-[Ss]quare #": ("R2",),
    "(?:Dependent|Dep) Mean #": ("ybar",),
    "Adj R-[Ss]q #": ("adj_R2",),
    r"(?:Coeff Var|C\.V\.) #": ("cv",),
}
_NO_INTERCEPT = (
    "A printout of a model with no intercept is not read. Type its figures as lines such as "
    "SSE = 5.2, and give them to `check` with --data and --model."
)
_COLUMNS = ("b", "se", "t", "p")


def printout_lines(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Each figure with its line number, or nothing if this is not a printout."""
    rows = [re.sub(r"^(##|#>) ?", "", tidy(line)) for line in lines]
    if not any(
        re.search(r"Std\. Error t value|^Variable .*Estimate|^Source DF", row) for row in rows
    ):
        return []
    if any(row.startswith("Uncorrected Total") for row in rows):
        raise InputError(_NO_INTERCEPT)
    found = [*_coefficients(rows), *_summaries(rows)]
    first_seen: dict[str, int] = {}
    for number, name, value in sorted(found, key=lambda item: item[0]):
        if re.fullmatch(_NUMBER, value):
            first_seen.setdefault(f"{name} = {value}", number)
    return [(number, text) for text, number in first_seen.items()]


def _summaries(rows: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    for number, row in enumerate(rows, 1):
        for pattern, names in _SUMMARIES.items():
            if match := re.search(pattern.replace("#", f"({_CELL})"), row):
                for name, value in zip(names, match.groups(), strict=True):
                    yield number, name, value.strip()


def _coefficients(rows: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    columns: tuple[str, ...] = _COLUMNS
    pattern, has_intercept = "", False
    for number, row in enumerate(rows, 1):
        if "Std. Error t value" in row:
            pattern = rf"(.+?) ({_CELL}) ({_CELL}) ({_CELL}) ({_CELL})(?: [*.]+)?"
        elif re.match("Variable .*Estimate", row):
            pattern = rf"(\S+)(?: .*?)? [01B] ({_CELL}) ({_CELL}) ({_CELL}) ({_CELL})"
            if level := re.search(
                r"([\d.]+%) Confidence", " ".join(rows[max(number - 3, 0) : number])
            ):
                pattern, columns = f"{pattern} ({_CELL}) ({_CELL})", (*_COLUMNS, "lower", "upper")
                yield number, "level", str(Decimal(level[1][:-1]) / 100)
        elif pattern and (match := re.fullmatch(pattern, row)):
            term, *values = match.groups()
            is_intercept = term.strip("()").casefold() in ("intercept", "intercep")
            if not (has_intercept := has_intercept or is_intercept):
                raise InputError(_NO_INTERCEPT)
            for column, value in zip(columns, values, strict=True):
                yield number, f"{column}[{'(Intercept)' if is_intercept else term}]", value.strip()
