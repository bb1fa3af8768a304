"""Checking a printout or a published table against itself, with no data and no givens."""

from collections.abc import Sequence
from dataclasses import replace

from exactreg.arithmetic.undefined import Undefined
from exactreg.checking.findings import ERRORS, Finding
from exactreg.checking.judge import Judge
from exactreg.checking.question import FromGivens
from exactreg.errors import InputError, listing
from exactreg.working.consistency import narrow
from exactreg.working.entries import Entry
from exactreg.working.givens import Givens, interpret
from exactreg.working.solve import solve_givens


def audit(settings: Sequence[Entry], lines: Sequence[Entry]) -> list[Finding]:
    """Lines that fit together are correct. Each of the others is judged against those."""
    entries = [*settings, *lines]
    trusted = _largest_agreement(entries, len(settings))
    solved = solve_givens(interpret(trusted, entries))
    judge = Judge(FromGivens(solved, rounded=True), lines)
    findings = []
    for entry in lines:
        if entry in trusted:
            value = solved.known[entry.name].value if entry.name in solved.known else None
            expected = Undefined("only a bound is known") if value is None else value
            findings.append(Finding(entry, "correct", expected, remark="It fits the other lines."))
        else:
            findings.append(_doubted(judge, entry, trusted, entries))
    return findings


def _doubted(
    judge: Judge, entry: Entry, trusted: Sequence[Entry], entries: Sequence[Entry]
) -> Finding:
    finding = judge.judge(entry)
    if finding.verdict not in (*ERRORS, "unchecked"):
        return finding
    others = [name for name in _conflict([*trusted, entry], entries) or () if name != entry.name]
    remark = f"It conflicts with {listing(others)}; the error may be there instead."
    verdict = "wrong" if finding.verdict == "unchecked" else finding.verdict
    return replace(
        finding, verdict=verdict, remark=remark if others else "It is not a possible value."
    )


def _givens(chosen: Sequence[Entry], entries: Sequence[Entry]) -> Givens | None:
    try:
        return interpret(chosen, entries)
    except InputError:  # one quantity with two values, say
        return None


def _agree(chosen: Sequence[Entry], entries: Sequence[Entry]) -> bool:
    givens = _givens(chosen, entries)
    return givens is not None and narrow(givens.graph, givens.intervals()).conflict is None


def _conflict(chosen: Sequence[Entry], entries: Sequence[Entry]) -> Sequence[str] | None:
    givens = _givens(chosen, entries)
    return next(iter(solve_givens(givens).conflicts), None) if givens else None


def _largest_agreement(entries: Sequence[Entry], settings: int) -> list[Entry]:
    """All the lines, or all but one; failing that, each line that fits those before it."""
    if _agree(entries, entries):
        return list(entries)
    interpret([], entries)  # names that no one model has are bad input, not a conflict
    suspects = _conflict(entries, entries)
    options: list[tuple[int, int, list[Entry]]] = []
    for entry in reversed(entries[settings:]):
        rest = [other for other in entries if other is not entry]
        if (suspects is None or entry.name in suspects) and _agree(rest, entries):
            judge = Judge(FromGivens(solve_givens(interpret(rest, entries)), rounded=True), entries)
            options.append((_BLAME.index(judge.judge(entry).verdict), len(options), rest))
    if options:
        return min(options, key=lambda option: option[:2])[2]
    trusted = list(entries[:settings])
    for entry in entries[settings:]:
        if _agree([*trusted, entry], entries):
            trusted.append(entry)
    return trusted


# Of several lines that could be at fault, take the one that is best explained.
_BLAME = ("correct", "rounding", "imprecise", "follows", "mistake", "wrong", "unchecked")
