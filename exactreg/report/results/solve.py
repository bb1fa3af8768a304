"""What follows from some givens, what does not, and what conflicts."""

from collections.abc import Iterator
from typing import Any

from exactreg.errors import listing
from exactreg.report.display import Display
from exactreg.report.document import Block, Bullets, Document, Heading, Paragraph
from exactreg.report.notes import closing
from exactreg.report.tables import Column, table
from exactreg.report.working import Writer
from exactreg.working.solve import Solved

MOST_SUGGESTIONS = 3


def describe(solved: Solved, show: Display) -> Document:
    title = "The givens conflict" if solved.conflicts else "What follows from the givens"
    return Document(title, _blocks(solved, show), lambda: _data(solved, show))


def _notes(solved: Solved) -> list[str]:
    notes = list(solved.givens.notes)
    if "level" in solved.givens.assumed and "t_crit" in solved.quantities:
        notes.append("Intervals are at 95%. Give level for another.")
    if solved.undefined:
        names = listing(map(solved.spelled, solved.undefined))
        notes.append(f"As typed, the fit is perfect, which leaves these undefined: {names}.")
    tested = {
        name[2:] for names in solved.conflicts for name in names if name[:3] in ("t_b", "p_b")
    }
    for b in sorted(tested):
        if f"null_{b}" in solved.givens.assumed:
            notes.append(f"{b} is taken to be tested against 0. Give null_{b} for another value.")
    return notes


def conflict_sentence(solved: Solved, names: tuple[str, ...]) -> str:
    written, graph = solved.givens.written, solved.givens.graph
    given = [f"{solved.spelled(n)} = {written[n].text}" if n in written else n for n in names]
    if len(names) > 1:
        emptied = solved.givens.stumbling_block(names)
        count = emptied in graph and emptied not in names and graph[emptied].is_count
        why = f": no whole number fits as {emptied}" if count else ""
        return f"{listing(given, most=20)} cannot hold together, however they were rounded{why}."
    kind = graph[names[0]].meaning if names[0] in graph else "such a matrix"
    return f"{given[0]} is not a possible value for {kind}."


def _blocks(solved: Solved, show: Display) -> Iterator[Block]:
    graph, givens = solved.givens.graph, solved.givens
    if solved.conflicts:
        yield Bullets([conflict_sentence(solved, names) for names in solved.conflicts])
        yield Paragraph("Each set is as small as it can be: without any one member, the rest fit.")
        yield from closing(show, _notes(solved))
        return
    names = list(solved.quantities)
    origin = {name: "assumed" if name in givens.assumed else "given" for name in givens.written}
    yield table(
        show,
        Column("quantity", [solved.spelled(name) for name in names]),
        Column("value", list(solved.quantities.values())),
        Column("", [origin.get(n, "") if n not in _bounds(solved) else "" for n in names]),
        Column("meaning", [graph[name].meaning for name in names], wrap=True),
    )
    if solved.undetermined:
        yield Heading("Not determined")
        yield Paragraph(f"{listing(map(solved.spelled, solved.undetermined), most=99)}.")
        if remarks := list(_remarks(solved, show)):
            yield Bullets(list(remarks))
    if solved.show_steps:
        yield Heading("The route")
        yield from Writer(graph, show).items(solved.steps)
    yield from closing(show, _notes(solved))


def _bounds(solved: Solved) -> set[str]:
    return {name for name, written in solved.givens.written.items() if written.value is None}


def _remarks(solved: Solved, show: Display) -> Iterator[str]:
    for name, (first, second) in solved.either.items():
        both = (
            f"±{show.text(max(first, second))}"
            if first == -second
            else f"{show.text(first)} or {show.text(second)}"
        )
        yield f"{solved.spelled(name)} is {both}: the givens do not fix the sign."
    for name, allowed in solved.ranges.items():
        yield f"{name} is from {allowed.low:f} to {allowed.high:f}; more digits would tell which."
    # Givens that would settle the same things are offered together.
    alike: dict[frozenset[str], list[str]] = {}
    for name, others in solved.would_settle.items():
        alike.setdefault(frozenset([name, *others]), []).append(name)
    for reach in sorted(alike, key=len, reverse=True)[:MOST_SUGGESTIONS]:
        offers = [solved.spelled(name) for name in alike[reach][:3]]
        rest = [solved.spelled(n) for n in solved.undetermined if n in reach]
        rest = [name for name in rest if [name] != offers]
        yield f"Giving {listing(offers, last='or')} would settle {listing(rest, most=30)}."


def _data(solved: Solved, show: Display) -> dict[str, Any]:
    spelled = solved.spelled
    quantities = solved.quantities | {spelled(name): v for name, v in solved.quantities.items()}
    data = {
        "quantities": quantities,
        "undetermined": list(map(spelled, solved.undetermined)),
        "undefined": list(map(spelled, solved.undefined)),
        "conflicts": [list(map(spelled, names)) for names in solved.conflicts],
        "either": {spelled(name): pair for name, pair in solved.either.items()},
        "would_settle": {
            spelled(n): list(map(spelled, own)) for n, own in solved.would_settle.items()
        },
        "notes": _notes(solved),
    }
    steps = {"steps": Writer(solved.givens.graph, show).data(solved.steps)}
    return data | (steps if solved.show_steps else {})
