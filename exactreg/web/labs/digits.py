"""Shorten a calculator's digits, and watch each method fail."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from exactreg.arithmetic.rounding import Rounding
from exactreg.document.blocks import Block, Bullets, Paragraph, TextTable
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Numeral
from exactreg.document.plots import BLACK, Picture, Rule
from exactreg.lab.machines import Calculator
from exactreg.lab.methods import METHODS
from exactreg.lab.precision import precision
from exactreg.lab.precision_report import Precision, breakdowns, cancellations, digits_in_words
from exactreg.lab.trials import run_trial
from exactreg.progress import progress
from exactreg.record import replace
from exactreg.web.labs.scene import scene

SIZES = range(2, 15)


@lru_cache(maxsize=4)
def _sweep(data: str) -> tuple[Precision, Picture]:
    lab = precision(None, data, arithmetic="float64", method="qr")
    sizes = progress(SIZES, "Computing", len(SIZES))
    trials = tuple(run_trial(lab.task, Calculator(size), list(METHODS)) for size in sizes)
    lab = replace(lab, trials=trials, sweep="precision", settings=tuple(SIZES))
    return lab, lab.describe(Display()).picture()


def digits(data: str, size: int, room: int) -> dict[str, Any]:
    (panel,) = (picture := _sweep(data)[1]).panels
    here = Rule((SIZES.index(size), 0), None, BLACK, width=2)
    across = panel.x._replace(ticks={i: str(own) for i, own in enumerate(SIZES) if own % 2 == 0})
    panel = panel._replace(title="", x=across, marks=[here, *panel.marks])
    picture = picture._replace(panels=[panel])
    return scene(picture, room, {}, _words(data, size))


@lru_cache(maxsize=64)
def _words(data: str, size: int) -> list[Block]:
    lab = _sweep(data)[0]
    return list(_blocks(replace(lab, trials=(lab.trials[SIZES.index(size)],), sweep=None), size))


def _blocks(lab: Precision, size: int) -> Iterator[Block]:
    got, true = Rounding(size), Rounding(size + 2)
    rows: list[list[Inline]] = [["exact", Numeral(true.text(lab.task.coefficients[0])), "all"]]
    rows += (
        [
            own.method,
            Numeral(got.text(own.coefficients[0])) if own.coefficients else "no answer",
            digits_in_words(own.accuracy),
        ]
        for own in lab.trials[0].attempts
    )
    yield TextTable(["method", "intercept", "correct digits"], rows, "lrr")
    yield Paragraph("Correct digits are counted in the worst coefficient.")
    if failures := [*breakdowns(lab), *cancellations(lab)]:
        yield Bullets([str(own).removeprefix(f"calculator:{size}, ") for own in failures[:2]])
