"""Settling the names that depend on the model: `b[age]`, a bare `t`, and the entries of X′X."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from exactreg import limits
from exactreg.errors import InputError, listing, quoted, suggestion
from exactreg.formula.design import INTERCEPT
from exactreg.working.entries import Entry
from exactreg.working.quantities.coefficients import entry as matrix_entry
from exactreg.working.spellings import OF_THE_SLOPE

_BY_TERM = re.compile(r"((?:[a-z]+_)?b|x0)\[(.+)\]")
_NUMBERED = re.compile(r"((?:[a-z]+_)?b|x0_|Xty_|(?:XtX|C)_\d+_)(\d+)")
_NESTED = ("SSE_reduced", "R2_reduced", "df_test", "F_test", "p_test", "df_reduced")


def _same_term(a: str, b: str) -> bool:
    return re.sub("[ `()]", "", a).casefold() == re.sub("[ `()]", "", b).casefold()


def terms_named(entries: Sequence[Entry]) -> list[str]:
    """The slopes that are named by their terms, in order of first mention."""
    matches = [match for entry in entries if (match := _BY_TERM.fullmatch(entry.name))]
    estimated = {match[2] for match in matches if match[1] == "b"}  # b[x] and b[X] are two slopes
    terms: list[str] = []
    for term in dict.fromkeys(match[2] for match in matches):
        alike = [own for own in (INTERCEPT, *terms) if _same_term(term, own)]
        if not alike or (
            term in estimated and estimated.issuperset(alike) and INTERCEPT not in alike
        ):
            terms.append(term)
    return terms


def find_term(typed: str, terms: Sequence[str]) -> str:
    near = [term for term in terms if term == typed] or [t for t in terms if _same_term(typed, t)]
    if not near:
        raise InputError(
            f"The model has no term {quoted(typed)}.{suggestion(typed, terms)} "
            f"Its terms are {listing(terms)}."
        )
    return near[0]


def numbered(entries: Sequence[Entry], terms: Sequence[str]) -> list[Entry]:
    """The entries with terms as numbers, matrices as single entries, and bare letters settled."""
    names = {entry.name for entry in entries}
    result: list[Entry] = []
    for entry in entries:
        try:
            result += _cells(entry) if entry.matrix else [_with_number(entry, terms)]
        except InputError as error:
            raise InputError(f"line {entry.line}: {error}" if entry.line else str(error)) from None
    several = max(len(terms), highest_slope(result)) > 1
    for index, entry in enumerate(result):
        if entry.name in OF_THE_SLOPE and several:
            raise InputError(
                f"With several slopes, {quoted(entry.typed)} could be about any of them. "
                f"Write which, as in {OF_THE_SLOPE[entry.name]}."
            )
        # Beside `b`, and with no reduced model in sight, `a` is the intercept of y = a + bx.
        is_intercept = entry.name == "a" and "b" in names and names.isdisjoint(_NESTED)
        name = "b0" if is_intercept else OF_THE_SLOPE.get(entry.name, entry.name)
        result[index] = replace(entry, name="x0" if name == "x0_1" and not several else name)
    if highest_slope(result) >= max(limits.GIVEN_COEFFICIENTS, len(terms) + 1):
        raise InputError(f"Slopes can be numbered up to {limits.GIVEN_COEFFICIENTS - 1}.")
    return result


def _with_number(entry: Entry, terms: Sequence[str]) -> Entry:
    if not (match := _BY_TERM.fullmatch(entry.name)):
        return entry
    every = [INTERCEPT, *terms]
    number = every.index(find_term(match[2], every))
    return replace(entry, name=f"{match[1]}{'_' * (match[1] == 'x0')}{number}")


def _cells(entry: Entry) -> Iterator[Entry]:
    rows = entry.matrix
    if entry.name == "Xty":
        if min(len(rows), len(rows[0])) > 1:
            raise InputError(f"{entry.typed} must be one row or one column.")
        for j, cell in enumerate(cell for row in rows for cell in row):
            yield Entry(f"Xty_{j}", entry.typed, cell, entry.line)
        return
    pairs = [(i, j) for i in range(len(rows)) for j in range(i, len(rows))]
    if len(rows) != len(rows[0]) or any(rows[i][j].value != rows[j][i].value for i, j in pairs):
        raise InputError(f"{entry.typed} must be square and symmetric. Check its entries.")
    for i, j in pairs:
        name = matrix_entry("XtX" if entry.name == "XtX" else "C", i, j)
        yield Entry(name, entry.typed, rows[i][j], entry.line)


def highest_slope(entries: Sequence[Entry]) -> int:
    matches = (_NUMBERED.fullmatch(entry.name) for entry in entries)
    return max((int(match[2]) for match in matches if match), default=0)


def by_term(name: str, terms: Sequence[str]) -> str:
    """A numbered name as the user's own terms would have it: `se_b2` is `se[age]`."""
    match = re.fullmatch(r"(?:([a-z]+)_)?b([1-9]\d*)", name)
    if match is None or int(match[2]) > len(terms):
        return name
    return f"{match[1] or 'b'}[{terms[int(match[2]) - 1]}]"


def matrix_of(name: str) -> str:
    """The name that a user knows a quantity by: for an entry of a matrix, the matrix's."""
    match = re.fullmatch(r"(XtX|C|Xty)(_\d+)+", name)
    return name if match is None else {"C": "XtX_inv"}.get(match[1], match[1])


def renamed(entries: Sequence[Entry], names: Mapping[str, str]) -> list[Entry]:
    """For a question in which a usual name, such as F, can only mean something else."""
    return [replace(entry, name=names.get(entry.name, entry.name)) for entry in entries]
