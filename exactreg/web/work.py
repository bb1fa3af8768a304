"""Checking a student's work as it is typed."""

from typing import Any

from exactreg.api import public
from exactreg.arithmetic.undefined import Undefined
from exactreg.checking.findings import Finding, Verdict
from exactreg.checking.report import Checked, remark_on, right_step
from exactreg.checking.sheet import Sheet
from exactreg.document.blocks import Block, Paragraph
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Math
from exactreg.errors import counted, listing
from exactreg.reading.bundles import Entry
from exactreg.reading.sources import Typed as TypedText
from exactreg.reading.sources import content_of
from exactreg.render.html import inline_html
from exactreg.web.fields import Typed, blamed_on, options_from
from exactreg.web.markup import html_of
from exactreg.web.tables import table_from

EXAMPLE: dict[str, Any] = {
    "work": """xbar = 194.5
ybar = 6.2
Sxx = 82.5
Sxy = -30
b1 = -30/82.5 = -0.36
b0 = 6.2 + 0.36(194.5) = 76.22
SSE = 30.691
MSE = 30.691/9 = 3.410
s = sqrt(3.410) = 1.847""",
    "typed": {"data": "hurricanes"},
}


def read_work(name: str, encoding: str = "utf-8") -> str:
    """A document's lines, to go where work is typed."""
    with blamed_on("work"):
        return "\n".join(Entry(name, name, lambda: content_of(name)).lines(encoding or "utf-8"))


def check(work: str, typed: Typed) -> dict[str, Any]:
    command = public("check")
    options = options_from({**typed, "given": ""}, command.options)
    given = [TypedText(typed.get("given", ""))] * bool(typed.get("given", "").strip())
    earlier = {
        "data": lambda: "data" in options and table_from(typed),
        "model": lambda: command(text="n = 5", **options),
        "given": lambda: command(text="n = 5", given=given, **options),
    }
    with blamed_on("work", **earlier):
        checked: Checked = command(text=work, given=given, **options)
    (sheet,) = checked.sheets
    unread = [
        {"line": own.line, "verdict": "unread", "read": "", "hint": own.suggestion, "step": ""}
        for own in sheet.unread
    ]
    every = [*(verdict_on(own, sheet) for own in sheet.lines), *unread]
    against = f"It is checked against {checked.model.formula}." if checked.model else ""
    return {
        "summary": _summary(sheet),
        "verdicts": sorted(every, key=lambda own: own["line"] or 0),
        "notes": list(filter(None, [against, *sheet.notation, *checked.notes])),
    }


def verdict_on(finding: Finding, sheet: Sheet) -> dict[str, Any]:
    quantity, written = finding.quantity, finding.written.text
    name = Math(Display().notation.symbol(quantity.symbol)) if quantity else sheet.spelled(finding)
    read: list[Inline] = [name, " " if written[:1] in "<>≤≥" else " = ", written.replace("-", "−")]
    return {
        "line": finding.line,
        "verdict": "setting" if finding.is_setting else str(finding.verdict),
        "read": inline_html(read),
        "meaning": quantity.meaning if quantity else "",
        "hint": remark_on(finding),
        "step": _right_way(finding, name),
    }


def _right_way(finding: Finding, name: Inline) -> str:
    show, blocks = Display(), list[Block]()
    is_judged = finding.verdict is not Verdict.UNCHECKED and finding.name != "arithmetic"
    if step := right_step(finding, show):
        blocks.append(step)
    elif is_judged and finding.verdict is not Verdict.CORRECT:
        is_a_number = not isinstance(finding.expected, Undefined)
        value = show.both(finding.expected) if is_a_number else "undefined"
        blocks.append(Paragraph(["The true value of ", name, " is ", value, "."]))
    return html_of([*blocks, *map(Paragraph, show.footnotes())], show)


def _summary(sheet: Sheet) -> str:
    """It never says that all is right of lines that were not looked at."""
    open_lines = {own.line for own in sheet.unread} | {
        own.line for own in sheet.lines if own.verdict is Verdict.UNCHECKED
    }
    unclear = sum(own.verdict is Verdict.IMPRECISE for own in sheet.lines)
    found = [counted(sheet.errors, "error")] * bool(sheet.errors)
    found += [f"{counted(unclear, 'value')} too rough to judge"] * bool(unclear)
    found += [f"{counted(len(open_lines), 'line')} not checked"] * bool(open_lines)
    return listing(found) if found else "No errors"
