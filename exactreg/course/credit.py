"""Which answers to an exercise earn their mark.

The checker says what happened to each line. An exercise asks for more: it says how many decimals
to carry, and a slip costs one mark even when it is made in a line of working.
"""

import math
from collections.abc import Iterator, Mapping, Sequence

from exactreg.arithmetic.interval import Interval
from exactreg.arithmetic.undefined import Undefined
from exactreg.checking.attempt import TELLING
from exactreg.checking.findings import ERRORS, Finding, Verdict
from exactreg.checking.targets import figure_of
from exactreg.errors import listing
from exactreg.record import replace

_OUTSIDE = "No credit: it is outside the accepted range."
_BY_CHANCE = "No credit: too little here is right to rule out that it follows by chance."


def with_credit(findings: Sequence[Finding], accepted: Mapping[str, Interval]) -> Iterator[Finding]:
    """`accepted` has the range of each answer that was asked for."""
    owed: dict[str, set[str]] = {}  # for a line of working, the faults in it that are unpaid
    right = {own.written.value for own in findings if own.verdict is Verdict.CORRECT}
    shows_work = len(right - {*range(11)}) > 0 or len(right) > 2 or any(map(_shows_work, findings))
    # Two matches in a row are no chance, unless both are of a single digit.
    named = {own.name: own.written.digits for own in findings if own.slips}
    for finding in findings:
        faults = {fault for name in _sources(finding) for fault in owed.get(name, ())}
        if finding.name not in accepted:
            at_fault = finding.verdict in (*ERRORS, Verdict.IMPRECISE) or finding.forfeit
            owed[finding.name] = {finding.name} if at_fault else faults
            yield replace(finding, is_answer=False)
        elif is_within(finding, accepted[finding.name]):
            yield _accepted(finding)
        elif finding.is_credited and _is_too_short(finding) and not _sources(finding):
            yield replace(finding, verdict=Verdict.IMPRECISE, remark="", cause=None)
        elif not finding.is_credited or finding.verdict is Verdict.CORRECT:
            yield finding
        elif faults:
            owed = {name: own - faults for name, own in owed.items()}
            because = f"No credit: it is the first answer spoilt by {listing(sorted(faults))}."
            yield replace(finding, forfeit=because)
        elif not _sources(finding):
            yield replace(finding, forfeit=_OUTSIDE)
        else:
            is_short = (finding.written.digits or 0) < TELLING and not finding.claim.steps
            is_indirect = all(any(own.inputs for own in way.inputs) for way in finding.behind)
            is_indirect &= not _is_matched_closely(finding)
            may_be_chance = (is_short or is_indirect) and not shows_work
            is_slight = {finding.written.digits, *map(named.get, _sources(finding))} == {1}
            may_be_chance &= is_indirect or is_slight or not named.keys() >= {*_sources(finding)}
            yield replace(finding, forfeit=_BY_CHANCE) if may_be_chance else finding


def _is_matched_closely(finding: Finding) -> bool:
    """To five digits, which no guess would be."""
    figure = figure_of(finding.written)
    gaps = (abs(own.value - figure) + own.spread for own in finding.behind)
    return (finding.written.digits or 0) >= 5 and min(gaps, default=math.inf) <= abs(figure) / 10**4


def _is_too_short(finding: Finding) -> bool:
    """Outside its range, a whole number such as 10 is as likely a guess as a rounding of 10.2."""
    written = finding.written
    return written.digits in (0, 1) or (written.digits == 2 and written.places == 0)


def _shows_work(finding: Finding) -> bool:
    """A right value or a known slip, with too many digits to be luck; or a right count."""
    is_known = finding.verdict is Verdict.CORRECT or any(own.slip.formula for own in finding.slips)
    return is_known and (finding.written.digits is None or finding.written.digits >= 2)


def _accepted(finding: Finding) -> Finding:
    """An answer in its range earns its mark, however it came about."""
    if finding.verdict is Verdict.IMPRECISE or finding.verdict in ERRORS:
        is_right = not isinstance(finding.expected, Undefined) and finding.written.is_rounding_of(
            finding.expected
        )
        return replace(
            finding,
            verdict=Verdict.CORRECT if is_right else Verdict.ROUNDING,
            slips=(),
            step=None,
            remark="",
            forfeit="",
        )
    # It had as many decimals as the sheet asks for, so none more were needed.
    cause = finding.cause and finding.cause._replace(places_needed=0)
    return replace(finding, forfeit="", cause=cause) if finding.forfeit or cause else finding


def _sources(finding: Finding) -> tuple[str, ...]:
    """The earlier numbers that put this one off."""
    if finding.cause and finding.cause.was_written:
        return (finding.cause.name,)
    return finding.earlier


def is_within(finding: Finding, accepted: Interval) -> bool:
    value = finding.written.value
    return value is not None and Interval.of(value).meets(accepted)
