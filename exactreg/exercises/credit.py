"""Which answers to an exercise earn their mark.

The checker says what happened to each line. An exercise asks for more: it says how many decimals
to carry, and a slip costs one mark even when it is made in a line of working.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from exactreg.arithmetic.interval import Interval
from exactreg.checking.findings import ERRORS, Finding
from exactreg.errors import listing

_OUTSIDE = "No credit: it is outside the accepted range."


def with_credit(findings: Iterable[Finding], accepted: Mapping[str, Interval]) -> Iterator[Finding]:
    """`accepted` has the range of each answer that was asked for."""
    owed: dict[str, set[str]] = {}  # for a line of working, the faults in it that are unpaid
    for finding in findings:
        faults = {fault for name in _sources(finding) for fault in owed.get(name, ())}
        owed.pop(finding.name, None)
        if finding.name not in accepted:
            at_fault = finding.verdict in (*ERRORS, "imprecise")
            owed[finding.name] = {finding.name} if at_fault else faults
            yield replace(finding, is_asked=False)
        elif _is_within(finding, accepted[finding.name]):
            is_unexplained = finding.verdict == "wrong"
            yield replace(finding, verdict="rounding", step=None) if is_unexplained else finding
        elif finding.verdict in ("correct", *ERRORS):
            yield finding
        elif faults:
            owed = {name: own - faults for name, own in owed.items()}
            because = f"No credit: it is the first answer spoilt by {listing(sorted(faults))}."
            yield replace(finding, forfeit=because)
        else:
            follows_a_line = finding.verdict != "imprecise" and _sources(finding)
            yield finding if follows_a_line else replace(finding, forfeit=_OUTSIDE)


def _sources(finding: Finding) -> tuple[str, ...]:
    """The earlier numbers that put this one off."""
    if finding.cause and finding.cause.was_written:
        return (finding.cause.name,)
    return finding.earlier


def _is_within(finding: Finding, accepted: Interval) -> bool:
    value = finding.entry.written.value
    return value is not None and Interval.of(value).meets(accepted)
