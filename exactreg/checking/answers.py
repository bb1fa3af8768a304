"""From findings to a sheet's report: which are answers, and which were not understood after all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.written import Written
from exactreg.checking import pen
from exactreg.checking.attempt import TELLING
from exactreg.checking.disambiguate import ROUGHLY, distance
from exactreg.checking.doubt import FAR
from exactreg.checking.findings import CREDITED, ERRORS, Finding, Named, Verdict
from exactreg.checking.question import to_float
from exactreg.checking.shown import Sum, false_step
from exactreg.checking.targets import figure_of
from exactreg.errors import quoted
from exactreg.reading.claims import Claim, Unread
from exactreg.reading.formulas import leaves
from exactreg.record import replace

REPEATED = "No credit: it only repeats an earlier value."


def counted_once(findings: Iterable[Finding]) -> list[Finding]:
    """A restatement is no new answer, and of different answers the last counts."""
    marked: list[Finding] = []
    latest: dict[tuple[str, float | None], int] = {}
    for finding in findings:
        identity = finding.name, to_float(finding.expected)
        before = marked[latest[identity]] if identity in latest else None
        if not finding.is_answer or finding.is_setting:
            marked.append(finding)
        elif before and (before.is_restated_by(finding.written) or finding.claim.is_doubtful):
            marked.append(repeating(finding, before))
        else:
            if before:
                marked[latest[identity]] = replaced(before, finding)
            latest[identity] = len(marked)
            marked.append(finding)
    return marked


def repeating(finding: Finding, answer: Finding) -> Finding:
    """Restating a value never mends it."""
    is_mended = finding.is_credited and not answer.is_credited
    is_plain = finding.earlier == (finding.name,)
    return replace(
        finding,
        is_answer=False,
        forfeit=("No credit." if is_plain else REPEATED) if is_mended else finding.forfeit,
    )


def replaced(finding: Finding, answer: Finding) -> Finding:
    is_refined = answer.is_restated_by(finding.written) and answer.is_credited
    because = finding.forfeit if is_refined else f"The answer that counts is in line {answer.line}."
    return replace(finding, is_answer=False, forfeit=because)


def unjudged(claims: Iterable[Claim], otherwise: str) -> tuple[list[Finding], dict[int, str]]:
    """Of the claims that are about no quantity of the question: their slips, and what is unread."""
    slips, unread = [], dict[int, str]()
    for claim in claims:
        if slip := of_nameless(claim):
            slips.append(slip)
        elif not claim.is_on_the_way:
            unread.setdefault(claim.line, claim.advice or otherwise.replace("{}", claim.typed))
    return slips, unread


def of_nameless(claim: Claim) -> Finding | None:
    """A value with no name can still be wrong, if its own arithmetic does not give it."""
    step = false_step(claim.steps, claim.written, claim.line)
    if step is None or claim.is_doubtful or isinstance(step.before.formula, Written):
        return None
    return Finding(
        claim,
        "arithmetic",
        Verdict.MISTAKE,
        Undefined("it has no name"),
        (Named(pen.ARITHMETIC),),
        false_line=step.after.line,
        remark=f"{quoted(step.before.text)} is not {quoted(step.after.text)}.",
        is_answer=False,
    )


def understood(findings: Sequence[Finding]) -> tuple[list[Finding], dict[int, str]]:
    """A doubtful reading that makes a value wrong is more likely a misreading, so it is unread.

    It stands if a known slip gives the value, or if a later line is worked from it.
    """
    kept: list[Finding] = []
    unread, columns = {}, _misread_columns(findings)
    centres: list[Finding] = []  # of intervals for something that was not recognized
    for place, finding in enumerate(findings):
        # A p that follows a statistic which was not understood is probably that statistic's.
        is_its_p = finding.claim.line in unread and finding.name.startswith("p_")
        is_doubted = (finding.claim.is_doubtful or is_its_p) and finding.verdict not in CREDITED
        if _column(finding) in columns:
            unread[finding.claim.line] = f"Say what the column {quoted(finding.claim.typed)} holds."
        elif is_doubted and not (_is_a_slip(finding) or _is_used(finding, findings[place + 1 :])):
            unread[finding.claim.line] = _unless(finding)
            if finding.claim.typed == "centre" and _is_far_out(finding):
                centres.append(finding)
        elif finding.verdict in ERRORS and any(_is_around(finding, own) for own in centres):
            unread.setdefault(finding.claim.line, "Say what this is an interval for.")
            kept += filter(None, [of_nameless(finding.claim)])
        elif finding.verdict in ERRORS and _goes_on_from(finding, findings[:place]):
            unread[finding.claim.line] = _unless(finding)
        elif is_doubted and _is_far_off(finding) and not finding.behind:
            kept.append(of_nameless(replace(finding.claim, is_doubtful=False)) or finding)
        else:
            kept.append(finding)
    return kept, unread


def _is_a_slip(finding: Finding) -> bool:
    is_telling = (finding.written.digits or 0) >= TELLING and len(finding.written.text) > 1
    is_known = any(own.slip.formula and not own.where for own in finding.slips)
    has_our_formula = finding.claim.needs_evidence and pen.MISCOPIED.id in finding.mistakes
    return (is_known and is_telling) or has_our_formula or pen.ARITHMETIC.id in finding.mistakes


def _is_far_off(finding: Finding) -> bool:
    """Even by what its own arithmetic should have given, so that its name is probably misread."""
    results = [own[0] for step in finding.claim.steps[:1] if (own := Sum(step.formula).as_shown())]
    return all(distance(own, to_float(finding.expected)) > FAR for own in results)


def _is_far_out(finding: Finding) -> bool:
    return distance(figure_of(finding.written), to_float(finding.expected)) > FAR


def _is_around(finding: Finding, centre: Finding) -> bool:
    """Whether it is the margin or an end of the interval that has this centre."""
    middle = to_float(finding.claim.centre)
    return distance(figure_of(centre.written), middle) < ROUGHLY


def _goes_on_from(finding: Finding, earlier: Iterable[Finding]) -> bool:
    """Worked from the right value of this very quantity, it is another: 1 − 0.492, or 1/1.97."""
    claim = finding.claim
    numbers = (own for step in claim.steps[:1] for own in leaves(step.formula))
    used = {own.text.lstrip("-") for own in numbers if isinstance(own, Written)}
    return (
        (claim.needs_evidence or claim.is_vague)
        and claim.typed != finding.name
        and pen.ARITHMETIC.id not in finding.mistakes
        and any(
            own.is_credited
            and (own.name, own.expected) == (finding.name, finding.expected)
            and own.written.text.lstrip("-") in used
            for own in earlier
        )
    )


def _is_used(finding: Finding, later: Iterable[Finding]) -> bool:
    """Once the quantity is given another value, later lines are worked from that one."""
    if finding.claim.is_foreign:  # a robust standard error is used just as the usual one is
        return False
    until = takewhile(
        lambda own: own.name != finding.name or finding.is_restated_by(own.written), later
    )
    surer = (own for own in until if not own.claim.is_doubtful or own.line != finding.line)
    return any(finding.name in own.earlier and own.name != finding.name for own in surer)


def _column(finding: Finding) -> tuple[str, str]:
    """The cells of a column are typed alike, and their names differ only in the row."""
    return finding.claim.typed, finding.name.partition("[")[0]


def _misread_columns(findings: Sequence[Finding]) -> set[tuple[str, str]]:
    """Nobody gets most of a column wrong in no known way, so its heading means something else."""
    cells = {own.name: own for own in findings if own.name.endswith("]")}.values()
    sizes = Counter(map(_column, cells))
    wrong = Counter(_column(own) for own in cells if own.verdict is Verdict.WRONG)
    return {column for column, count in wrong.items() if count >= max(3, sizes[column] * 0.6)}


def _unless(finding: Finding) -> str:
    name, text = finding.name, finding.written.text
    truth = to_float(finding.expected)
    if truth is not None and distance(figure_of(finding.written), truth) > 2 * FAR:
        return f"Say which quantity {text} is, if it is a result."
    return f"If {text} is meant as {name}, write {name} = {text}, and it will be checked."


def unread_lines(
    lines: Sequence[str], known: Iterable[Unread], more: dict[int, str]
) -> Iterator[Unread]:
    advice = more | {own.line: own.suggestion for own in known}
    return (Unread(number, lines[number - 1].strip(), advice[number]) for number in sorted(advice))
