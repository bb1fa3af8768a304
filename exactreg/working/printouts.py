"""Pasted output of R's `summary(lm())` or SAS's PROC REG, turned into `name = value` lines."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from exactreg.data.text import tidy
from exactreg.errors import InputError, counted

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
_R_HEADINGS = {"Estimate": "b", "Std. Error": "se", "t value": "t", "Pr(>|t|)": "p"}
_R_HEADING = "|".join(map(re.escape, _R_HEADINGS))
_SAS_HEADER = "Variable .*Estimate"
Figure = tuple[int, str, str]  # its line, its name and its value


def printout_lines(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Each figure with its line number, or nothing if this is not a printout."""
    rows = [re.sub(r"^(##|#>) ?", "", tidy(line)).replace("−", "-") for line in lines]
    tables = sum(bool(re.match(rf"Estimate( Std\. Error|$)|{_SAS_HEADER}", row)) for row in rows)
    if not (tables or any(row.startswith("Source DF") for row in rows)):
        return []
    if tables > 1:
        raise InputError(
            f"The printout has {tables} tables of coefficients. Keep one model a file."
        )
    if any(row.startswith("Uncorrected Total") for row in rows):
        raise InputError(_NO_INTERCEPT)
    if any(re.search(r"\boffset ?[(=]", row) for row in rows):
        raise InputError("A printout with an offset is not read. Subtract it from the response.")
    found = [*_coefficients(rows), *_summaries(rows)]
    first_seen: dict[str, int] = {}
    for number, name, value in sorted(found, key=lambda item: item[0]):
        if re.fullmatch(_NUMBER, value):
            first_seen.setdefault(f"{name} = {value}", number)
    return [(number, text) for text, number in first_seen.items()]


def _summaries(rows: Sequence[str]) -> Iterator[Figure]:
    for number, row in enumerate(rows, 1):
        for pattern, names in _SUMMARIES.items():
            if match := re.search(pattern.replace("#", f"({_CELL})"), row):
                for name, value in zip(names, match.groups(), strict=True):
                    yield number, name, value.strip()


def _coefficients(rows: Sequence[str]) -> Iterator[Figure]:
    """Where the names are long, R prints the table in pieces, each with some of the columns."""
    for start, row in enumerate(rows, 1):
        if re.fullmatch(f"(({_R_HEADING}) ?)+", row):
            columns = [_R_HEADINGS[heading] for heading in re.findall(_R_HEADING, row)]
            pattern = "(.+?)" + f" ({_NUMBER}|NA|NaN|-?Inf)" * len(columns) + "(?: [*.]+)?"
            yield from _table(rows, start, pattern, columns)
        elif re.match(_SAS_HEADER, row):
            columns = list(_R_HEADINGS.values())
            pattern = r"(\S+)(?: .*?)? [01B]" + f" ({_CELL})" * 4 + f"(?: {_CELL})*?"
            header = " ".join(rows[max(start - 3, 0) : start])
            if level := re.search(r"(\d+(?:\.\d+)?)% Confidence", header):
                pattern, columns = pattern + f" ({_CELL})" * 2, [*columns, "lower", "upper"]
                yield start, "level", str(Decimal(level[1]) / 100)
            yield from _table(rows, start, pattern, columns)


def _table(rows: Sequence[str], start: int, pattern: str, columns: list[str]) -> Iterator[Figure]:
    """The rows under a header, as far as the first that is not one of them."""
    filled = ((number, row) for number, row in enumerate(rows[start:], start + 1) if row)
    for place, (number, row) in enumerate(filled):
        if not (match := re.fullmatch(pattern, row)):
            if place == 0 or re.fullmatch(rf"[^:]+( {_NUMBER}){{2}}( [*.]+)?", row):
                raise InputError(
                    f"line {number}: this row of coefficients should have a name and "
                    f"{counted(len(columns), 'figure')}. Paste it again as it was printed."
                )
            return
        term, *values = match.groups()
        if place == 0 and term.strip("()").casefold() not in ("intercept", "intercep"):
            raise InputError(_NO_INTERCEPT)
        for column, value in zip(columns, values, strict=True):
            yield number, f"{column}[{term if place else '(Intercept)'}]", value.strip()
