"""Correct digits by arithmetic and method, and where the others went."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from exactreg.analyses.notes import about_model, model_notes
from exactreg.arithmetic.real import Number
from exactreg.arithmetic.rounding import Rounding
from exactreg.document.blocks import Block, Bullets, Data, Document, Heading
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Numeral
from exactreg.document.plots import (
    COLOURS,
    GREY,
    MARKERS,
    Axis,
    Curve,
    Mark,
    Panel,
    Picture,
    Points,
)
from exactreg.document.result import Plottable
from exactreg.document.tables import Cell, Column, by_rows, table
from exactreg.errors import listing
from exactreg.lab.accuracy import Accuracy
from exactreg.lab.condition import Condition
from exactreg.lab.trials import Attempt, Cancellation, Task, Trial
from exactreg.models.fit import Fit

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


class Score(NamedTuple):
    """One of another program's coefficients."""

    term: str
    typed: str
    true: Fraction
    accuracy: Accuracy | None  # None if the program gave no value
    rounds_right: bool  # whether it is the true value, rounded to the digits typed


@dataclass(frozen=True, repr=False, eq=False)
class Precision(Plottable):
    fit: Fit
    task: Task
    condition: Condition
    centred_condition: Condition | None
    trials: tuple[Trial, ...] = ()
    sweep: str | None = None
    settings: tuple[int, ...] = ()  # each trial's offset or digits, in a sweep
    scores: tuple[Score, ...] = ()

    def describe(self, show: Display) -> Document:
        plot = partial(_picture, self) if self.trials else None
        return about_model(
            self.fit.model, _blocks(self, show), _notes(self, show), plot, "Correct digits: "
        )


def _blocks(result: Precision, show: Display) -> Iterator[Block]:
    if result.scores:
        yield from _scores(result, show)
    elif len(result.trials) == 1:
        yield from _one_trial(result, result.trials[0])
    else:
        yield _overview(result)
    if not result.sweep:
        for heading, lines in (("Cancellation", cancellations), ("Breakdowns", breakdowns)):
            if items := list(lines(result)):
                yield from (Heading(heading), Bullets(items))
    yield Heading("Condition number of X")
    three = Rounding(3)
    rows: list[list[Cell]] = [
        [name, *(Numeral(three.text(kappa)) for kappa in own)]
        for name, own in _conditions(result).items()
    ]
    yield _right(["columns", "as they are", "scaled to length 1"], rows)
    yield Data(lambda: _data(result))


def digits_in_words(accuracy: Accuracy | None) -> Inline:
    if accuracy is None:
        return "none"
    return "all" if accuracy.digits is None else Numeral(_TENTHS.text(accuracy.digits))


def _labels(result: Precision) -> list[str]:
    """A name for each trial."""
    if result.sweep:
        return [f"1e{len(str(n)) - 1}" if n > 100 else str(n) for n in result.settings]
    return [trial.machine.name for trial in result.trials]


def _varied(result: Precision) -> str:
    if result.sweep == "offset":
        return f"added to x, in {result.trials[0].machine.name}"
    return "calculator digits" if result.sweep else "arithmetic"


def _right(headings: list[Inline], rows: list[list[Cell]]) -> Block:
    first, *others = by_rows(headings, rows).columns
    return table(first, *(column._replace(align="r") for column in others))


def _overview(result: Precision) -> Block:
    methods = [attempt.method for attempt in result.trials[0].attempts]
    rows: list[list[Cell]] = [
        [
            label,
            digits_in_words(trial.storing),
            *(digits_in_words(own.accuracy) for own in trial.attempts),
        ]
        for label, trial in zip(_labels(result), result.trials, strict=True)
    ]
    return _right([_varied(result), "storing", *methods], rows)


def _one_trial(result: Precision, trial: Trial) -> Iterator[Block]:
    names, attempts = [*result.task.names[:-1], "SSE"], trial.attempts
    rows: list[list[Cell]] = [
        [
            own.method,
            *map(
                digits_in_words,
                (trial.storing, own.method_accuracy, own.accuracy, own.sse_accuracy),
            ),
        ]
        for own in attempts
    ]
    yield _right([trial.machine.name, "storing alone", "method alone", "both", "in SSE"], rows)
    yield Heading("What each method got")
    found = (
        Column(own.method, [*own.coefficients, own.sse], exact=False)
        for own in attempts
        if own.coefficients
    )
    true = [*(own.estimate for own in result.fit.coefficients if own.term in names), result.fit.sse]
    yield table(Column("", names), Column("true", true, exact=False), *found)


def _subtraction(trial: Trial, struck: Cancellation) -> str:
    rule = Rounding(trial.machine.decimal_digits(max(abs(struck.left), abs(struck.right))) + 1)
    left, right, result = map(rule.text, (struck.left, struck.right, struck.result))
    right = f"({right})" if struck.right < 0 else right
    lost = _TENTHS.text(struck.vanished) if struck.result else "all"
    return f"in {struck.step}, {left} - {right} gave {result}, and {lost} digits vanished."


def cancellations(result: Precision) -> Iterator[Inline]:
    """Each method's worst. With several arithmetics, only the worst of each."""
    for trial in result.trials:
        struck = [(own.cancellation, own.method) for own in trial.attempts if own.cancellation]
        if struck and len(result.trials) > 1:
            struck = [max(struck, key=lambda pair: pair[0].shrinkage)]
        for own, method in struck:
            yield f"{trial.machine.name}, {method}: {_subtraction(trial, own)}"


def breakdowns(result: Precision) -> Iterator[Inline]:
    for label, trial in zip(_labels(result), result.trials, strict=True):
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
            digits_in_words(own.accuracy),
            "yes" if own.rounds_right else "no",
        ]
        for own in result.scores
    ]
    yield _right(["term", "given", "true", "correct digits", "right as far as it goes"], rows)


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


def _data(result: Precision) -> dict[str, Any]:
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
    }


def _picture(result: Precision) -> Picture:
    series = {"storing alone": [trial.storing for trial in result.trials]}
    for index, attempt in enumerate(result.trials[0].attempts):
        series[attempt.method] = [trial.attempts[index].accuracy for trial in result.trials]
    counts = [float(a.digits) for row in series.values() for a in row if a and a.digits is not None]
    top = 5 * (int(max(counts, default=0)) // 5 + 1)

    def height(accuracy: Accuracy | None) -> float:
        if accuracy is None:
            return -0.15 * top
        return 1.15 * top if accuracy.digits is None else float(accuracy.digits)

    marks: list[Mark] = []
    for k, (name, row) in enumerate(series.items()):
        x = [place + (0 if result.sweep else (k - 2.5) / 10) for place in range(len(row))]
        y, colour = list(map(height, row)), (GREY, *COLOURS)[k]
        marks += [Curve(x, y, colour, "", "-" if k else ":", 1.5)] * bool(result.sweep)
        marks.append(Points(x, y, colour, name, MARKERS[k - 1], is_hollow=bool(result.sweep)))
    digits = {float(d): str(d) for d in range(0, top + 1, 5 if top > 10 else 1)}
    digits |= {-0.15 * top: "no answer", 1.15 * top: "all"}
    across = Axis(_varied(result), ticks=dict(enumerate(_labels(result))))
    up = Axis("correct digits", ticks=digits, limits=(-0.22 * top, 1.22 * top))
    return Picture(
        "each method's correct digits", [Panel(result.fit.model.formula, across, up, marks)]
    )
