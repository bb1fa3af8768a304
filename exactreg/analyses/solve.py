"""`solve`: what follows from some givens, what does not, and what conflicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from exactreg.command import command
from exactreg.document.blocks import Block, Bullets, Data, Document, Heading, Notes, Paragraph
from exactreg.document.display import Display
from exactreg.document.result import Result
from exactreg.document.tables import Column, table
from exactreg.errors import InputError, listing
from exactreg.reading.givens import given_lines, quantity_named, read_givens
from exactreg.reading.model_kind import kind_notes
from exactreg.reading.sheet import variables_in
from exactreg.record import replace
from exactreg.steps.givens import interpret
from exactreg.steps.items import Item, Section, limited_to, names_in_words
from exactreg.steps.options import Steps
from exactreg.steps.solve import Solved, solve_givens
from exactreg.steps.writer import Writer

MOST_SUGGESTIONS = 3


@dataclass(frozen=True, repr=False, eq=False)
class SolveReport(Solved, Result):
    shown_steps: tuple[Item, ...] | None = None

    @property
    def status(self) -> int:
        return int(bool(self.conflicts))

    def describe(self, show: Display) -> Document:
        title = "The givens conflict" if self.conflicts else "What follows from the givens"
        blocks = [*_blocks(self, show), Data(lambda: _data(self))]
        if (steps := self.shown_steps) is not None:
            writer = Writer(self.givens.graph, show)
            blocks += [Heading("The route")] * (not self.conflicts)
            blocks += [*writer.items(steps), writer.data(steps)]
        return Document(title, [*blocks, Notes(_notes(self))])


@command
def solve(
    *givens: object,
    find: Annotated[
        str | Sequence[str], "also work out these, from the glossary's later tables", "NAME..."
    ] = (),
    family: Annotated[
        Literal["binomial", "poisson"] | None, "if they are of a logistic or Poisson regression"
    ] = None,
    steps: Steps = False,
    encoding: Annotated[str, "of a file that is not UTF-8", "NAME"] = "utf-8",
    **named: object,
) -> SolveReport:
    """Work out all that follows from some quantities, or from a file of them or a printout.

    A decimal is computed with as typed, but judged as rounded. A fraction is exact.

    $ exactreg solve n=49 SST=53637.3 SSR=36464.2
    $ exactreg solve n=10 xbar=194.5 ybar=6.2 Sxx=82.5 Sxy=-30 Syy=41.6 --steps
    $ exactreg solve "XtX=[[3,6],[6,14]]" "Xty=[12,29]" sum_yy=62
    $ exactreg solve n=21 df_model=2 SSE=188.795 --find AIC BIC
    $ exactreg solve b0=-4.1 b1=0.38 se_b1=0.11 x0=12 --family binomial
    $ exactreg solve printout.txt

    >>> solve(n=49, SST=53637.3, SSR=36464.2)["SSE"]
    Fraction(171731, 10)
    """
    asked = names_in_words(find)
    source = given_lines([*givens, named], encoding)
    variables = variables_in([*source.lines, *(f"{own} = 0" for own in asked)], family or "")
    if not (written := read_givens(source, variables)):
        raise InputError("Give some quantities, as in n=49 SST=53637.3 SSR=36464.2, or a file.")
    wanted = [quantity_named(own, variables) for own in asked]
    found = interpret(written, wanted, variables.shape)
    found = replace(found, notes=(*kind_notes(variables.shape.kind, family or ""), *found.notes))
    solved = solve_givens(found, variables.predictors, [own.name for own in wanted])
    route = limited_to(steps, [Section("", solved.steps)], solved.terms) if solved.steps else ()
    shown = tuple(item for section in route for item in section.items) if steps else None
    return SolveReport(**vars(solved), shown_steps=shown)


def _blocks(solved: Solved, show: Display) -> Iterator[Block]:
    graph, givens = solved.givens.graph, solved.givens
    if solved.conflicts:
        yield Bullets([conflict_sentence(solved, names) for names in solved.conflicts])
        yield Paragraph("Each set is as small as it can be: without any one member, the rest fit.")
        return
    names = list(solved.quantities)
    origin = {name: "assumed" if name in givens.assumed else "given" for name in givens.written}
    yield table(
        Column("quantity", [solved.spelled(name) for name in names]),
        Column("value", list(solved.quantities.values())),
        Column("", [origin.get(n, "") if n not in _bounds(solved) else "" for n in names]),
        Column("meaning", [graph[name].meaning for name in names], align="w"),
    )
    if solved.undetermined:
        yield Heading("Not determined")
        yield Paragraph(f"{listing(map(solved.spelled, solved.undetermined), most=99)}.")
        if remarks := list(_remarks(solved, show)):
            yield Bullets(list(remarks))


def _notes(solved: Solved) -> list[str]:
    notes = list(solved.givens.notes)
    if "level" in solved.givens.assumed and {"t_crit", "z_crit"} & solved.quantities.keys():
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


def _data(solved: Solved) -> dict[str, Any]:
    spelled = solved.spelled
    quantities = solved.quantities | {spelled(name): v for name, v in solved.quantities.items()}
    return {
        "quantities": quantities,
        "undetermined": list(map(spelled, solved.undetermined)),
        "undefined": list(map(spelled, solved.undefined)),
        "conflicts": [list(map(spelled, names)) for names in solved.conflicts],
        "either": {spelled(name): pair for name, pair in solved.either.items()},
        "would_settle": {
            spelled(n): list(map(spelled, own)) for n, own in solved.would_settle.items()
        },
    }
