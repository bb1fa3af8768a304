"""Correct digits by arithmetic and method, and where the others went."""

from collections.abc import Iterator
from typing import Any

from exactreg.arithmetic.real import Number
from exactreg.arithmetic.rounding import Rounding
from exactreg.errors import listing
from exactreg.lab.accuracy import Accuracy
from exactreg.lab.condition import Condition
from exactreg.lab.precision import Precision
from exactreg.lab.trials import Attempt, Cancellation, Trial
from exactreg.report.display import Display
from exactreg.report.document import Block, Bullets, Document, Figure, Heading, Inline, Numeral
from exactreg.report.notes import closing, closing_data, model_notes, title
from exactreg.report.tables import Cell, Column, by_rows, table

_TENTHS = Rounding(decimals=1)
_COUNTING = (
    "Correct digits are -log10 of the relative error, in the worst coefficient. "
    '"all" means no error, and "none" no answer.'
)
_STORING = (
    "Storing is the exact answer for the data as the arithmetic holds them. A method beats it "
    "only by luck."
)
_ALONE = (
    '"Method alone" counts digits against the exact answer for the stored data, and "both" '
    "against the true one."
)


def describe(result: Precision, show: Display) -> Document:
    figure = Figure("A plot of each method's correct digits", lambda: result.plot().image("png"))
    heading = title(result.fit.model, "Correct digits: ")
    figures = [figure] if result.trials else []
    return Document(heading, _blocks(result, show), lambda: _data(result, show), figures)


def _digits(accuracy: Accuracy | None) -> Inline:
    if accuracy is None:
        return "none"
    return "all" if accuracy.digits is None else Numeral(_TENTHS.text(accuracy.digits))


def labels(result: Precision) -> list[str]:
    """A name for each trial."""
    if result.sweep:
        return [f"1e{len(str(n)) - 1}" if n > 100 else str(n) for n in result.settings]
    return [trial.machine.name for trial in result.trials]


def varied(result: Precision) -> str:
    if result.sweep == "offset":
        return f"added to x, in {result.trials[0].machine.name}"
    return "calculator digits" if result.sweep else "arithmetic"


def _right(headings: list[Inline], rows: list[list[Cell]], show: Display) -> Block:
    return by_rows(show, headings, rows)._replace(align="l" + "r" * (len(headings) - 1))


def _overview(result: Precision, show: Display) -> Block:
    methods = [attempt.method for attempt in result.trials[0].attempts]
    rows: list[list[Cell]] = [
        [label, _digits(trial.storing), *(_digits(own.accuracy) for own in trial.attempts)]
        for label, trial in zip(labels(result), result.trials, strict=True)
    ]
    return _right([varied(result), "storing", *methods], rows, show)


def _one_trial(result: Precision, trial: Trial, show: Display) -> Iterator[Block]:
    names, attempts = [*result.task.names[:-1], "SSE"], trial.attempts
    rows: list[list[Cell]] = [
        [
            own.method,
            *map(_digits, (trial.storing, own.method_accuracy, own.accuracy, own.sse_accuracy)),
        ]
        for own in attempts
    ]
    yield _right(
        [trial.machine.name, "storing alone", "method alone", "both", "in SSE"], rows, show
    )
    yield Heading("What each method got")
    found = (
        Column(own.method, [*own.coefficients, own.sse], exact=False)
        for own in attempts
        if own.coefficients
    )
    true = [*(own.estimate for own in result.fit.coefficients if own.term in names), result.fit.sse]
    yield table(show, Column("", names), Column("true", true, exact=False), *found)


def _subtraction(trial: Trial, struck: Cancellation) -> str:
    rule = Rounding(trial.machine.decimal_digits(max(abs(struck.left), abs(struck.right))) + 1)
    left, right, result = map(rule.text, (struck.left, struck.right, struck.result))
    right = f"({right})" if struck.right < 0 else right
    lost = _TENTHS.text(struck.vanished) if struck.result else "all"
    return f"in {struck.step}, {left} - {right} gave {result}, and {lost} digits vanished."


def _cancellations(result: Precision) -> Iterator[Inline]:
    """Each method's worst. With several arithmetics, only the worst of each."""
    for trial in result.trials:
        struck = [(own.cancellation, own.method) for own in trial.attempts if own.cancellation]
        if struck and len(result.trials) > 1:
            struck = [max(struck, key=lambda pair: pair[0].shrinkage)]
        for own, method in struck:
            yield f"{trial.machine.name}, {method}: {_subtraction(trial, own)}"


def _breakdowns(result: Precision) -> Iterator[Inline]:
    for label, trial in zip(labels(result), result.trials, strict=True):
        if trial.breakdown:
            yield f"{label}: {trial.breakdown}."
        causes: dict[str, list[str]] = {}
        for own in trial.attempts:
            if own.breakdown:
                causes.setdefault(own.breakdown, []).append(own.method)
        yield from (f"{label}, {listing(who)}: {cause}." for cause, who in causes.items())


def _conditions(result: Precision) -> dict[str, Condition]:
    centred = result.centred_condition
    return {"raw": result.condition} | ({"centred": centred} if centred else {})


def _scores(result: Precision, show: Display) -> Iterator[Block]:
    longest = max(len(own.typed) for own in result.scores)
    rule = Rounding(min(max(longest + 1, show.rounding.digits), 100))
    rows: list[list[Cell]] = [
        [
            own.term,
            own.typed,
            Numeral(rule.text(own.true)),
            _digits(own.accuracy),
            "yes" if own.rounds_right else "no",
        ]
        for own in result.scores
    ]
    yield _right(["term", "given", "true", "correct digits", "right as far as it goes"], rows, show)


def _notes(result: Precision, show: Display) -> list[str]:
    own = (
        [_COUNTING, _STORING]
        if result.trials
        else ["Correct digits are -log10 of the relative error."]
    )
    if len(result.trials) == 1 and not result.scores:
        own.append(_ALONE)
    if any(true == 0 for true in (*result.fit.coef.values(), result.fit.sse)):
        own.append("Where the true value is 0, the error itself is counted, as NIST does.")
    return own + model_notes(result.fit.model, show)


def _blocks(result: Precision, show: Display) -> Iterator[Block]:
    if result.scores:
        yield from _scores(result, show)
    elif len(result.trials) == 1:
        yield from _one_trial(result, result.trials[0], show)
    else:
        yield _overview(result, show)
    if not result.sweep:
        for heading, lines in (("Cancellation", _cancellations), ("Breakdowns", _breakdowns)):
            if items := list(lines(result)):
                yield from (Heading(heading), Bullets(items))
    yield Heading("Condition number of X")
    three = Rounding(3)
    rows: list[list[Cell]] = [
        [name, *(Numeral(three.text(kappa)) for kappa in own)]
        for name, own in _conditions(result).items()
    ]
    yield _right(["columns", "as they are", "scaled to length 1"], rows, show)
    yield from closing(show, _notes(result, show))


def _count(accuracy: Accuracy | None) -> dict[str, Number | None] | None:
    if accuracy is None:
        return None
    return {"relative_error": accuracy.error, "digits": accuracy.digits}


def _attempt_data(attempt: Attempt) -> dict[str, Any]:
    struck = attempt.cancellation
    return {
        "method": attempt.method,
        "coefficients": attempt.coefficients,
        "SSE": attempt.sse,
        "accuracy": _count(attempt.accuracy),
        "method_accuracy": _count(attempt.method_accuracy),
        "SSE_accuracy": _count(attempt.sse_accuracy),
        "breakdown": attempt.breakdown,
        "cancellation": struck
        and {key: getattr(struck, key) for key in ("step", "left", "right", "result", "vanished")},
    }


def _data(result: Precision, show: Display) -> dict[str, Any]:
    offsets = result.settings if result.sweep == "offset" else [0] * len(result.trials)
    return {
        "terms": result.task.names[:-1],
        "trials": [
            {
                "arithmetic": trial.machine.name,
                "offset": offset,
                "storing": _count(trial.storing),
                "breakdown": trial.breakdown,
                "methods": list(map(_attempt_data, trial.attempts)),
            }
            for trial, offset in zip(result.trials, offsets, strict=True)
        ],
        "scores": [
            {"term": term, "given": typed, "accuracy": _count(accuracy), "rounds_right": right}
            for term, typed, _, accuracy, right in result.scores
        ],
        "condition": {name: own._asdict() for name, own in _conditions(result).items()},
    } | closing_data(result.fit.model, _notes(result, show))
