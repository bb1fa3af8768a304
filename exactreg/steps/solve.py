"""Working from summaries, blanked tables and printouts, with no raw data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from exactreg.arithmetic.interval import Interval
from exactreg.arithmetic.matrices import RowSpace
from exactreg.arithmetic.real import Number
from exactreg.errors import InputError
from exactreg.quantities.arithmetics import to_decimal
from exactreg.quantities.declarations.coefficients import entry
from exactreg.quantities.declarations.matrices import matrix_of
from exactreg.quantities.expression import has_open_sign
from exactreg.quantities.graph import Graph
from exactreg.quantities.quantity import Role
from exactreg.steps.consistency import narrow, smallest_conflicts
from exactreg.steps.givens import Givens
from exactreg.steps.items import Item, Matrix, by_term
from exactreg.steps.routing import Known, Router, steps_to


@dataclass(frozen=True, repr=False, eq=False)
class Solved:
    """What follows from the givens. If they conflict, `quantities` holds only the givens."""

    givens: Givens
    terms: tuple[str, ...]
    quantities: dict[str, Number]
    conflicts: tuple[tuple[str, ...], ...] = ()
    undetermined: tuple[str, ...] = ()
    undefined: tuple[str, ...] = ()  # because the fit is perfect
    either: dict[str, tuple[Number, Number]] = field(default_factory=dict)  # two values fit
    ranges: dict[str, Interval] = field(default_factory=dict)  # counts that several integers fit
    would_settle: dict[str, tuple[str, ...]] = field(default_factory=dict)
    steps: tuple[Item, ...] = ()
    known: dict[str, Known] = field(default_factory=dict)  # all of it, each after its inputs

    def __getitem__(self, name: str) -> Number:
        names = {self.spelled(own): own for own in self.quantities}
        return self.quantities[names.get(name, name)]

    def spelled(self, name: str) -> str:
        """A name as the givens would have it, where they name slopes by their terms."""
        return by_term(name, self.terms)


def solve_givens(givens: Givens, terms: Sequence[str] = (), wanted: Sequence[str] = ()) -> Solved:
    graph, intervals = givens.graph, givens.intervals()
    known = {
        name: Known(own.value, {name: to_decimal(own.unit / 2)} if own.unit else {})
        for name, own in givens.written.items()
        if own.value is not None
    }
    typed = {name: own.value for name, own in known.items() if name not in givens.assumed}
    narrowed = narrow(graph, intervals)
    if narrowed.conflict is not None:
        found = smallest_conflicts(graph, intervals, givens.background)
        named = (dict.fromkeys(matrix_of(n) for n in intervals if n in each) for each in found)
        return Solved(givens, tuple(terms), typed, tuple(dict.fromkeys(map(tuple, named))))

    inverse = _inverse(graph, known)
    router = Router(graph, known, narrowed.intervals)
    listed = list(_listed(givens, wanted))
    reached = [name for name in listed if name in router.known]
    rest = [name for name in listed if name not in router.known and not graph[name].is_setting]
    undefined = _lost_to_perfect_fit(graph, router.known, rest)
    rest = [name for name in rest if name not in undefined]
    return Solved(
        givens,
        tuple(terms),
        {name: router.known[name].value for name in reached},
        undetermined=tuple(rest),
        undefined=undefined,
        either={name: router.either[name] for name in rest if name in router.either},
        ranges={
            name: own
            for name in rest
            if graph[name].is_count and (own := narrowed.intervals[name]).width.is_finite()
        },
        would_settle=_would_settle(graph, router, rest, listed),
        steps=(*inverse, *steps_to(router.known, reached)),
        known=dict(sorted(router.known.items(), key=lambda item: len(item[1].ancestors))),
    )


def _lost_to_perfect_fit(
    graph: Graph, known: dict[str, Known], names: Sequence[str]
) -> tuple[str, ...]:
    """With no residual variation, every t and F would divide by 0."""
    signs = {"SSE": 0, "MSE": 0, "s": 0, "R2": 1}
    perfect = any(name in known and known[name].value == value for name, value in signs.items())
    return tuple(n for n in names if perfect and graph[n].role in (Role.STATISTIC, Role.P_VALUE))


def _listed(givens: Givens, asked: Sequence[str]) -> Iterator[str]:
    """The quantities worth listing: those at a point or of a reduced model only if any is given."""
    graph = givens.graph
    groups = {"sums", "line", "ANOVA", *(graph.group[name] for name in givens.written)}
    for name, quantity in graph.quantities.items():
        idle = name in givens.assumed and name != "level" and quantity.role is Role.SETTING
        wanted = name in givens.written or not quantity.is_minor
        if name in asked or (graph.group[name] in groups - {"matrices"} and wanted and not idle):
            yield name


def _inverse(graph: Graph, known: dict[str, Known]) -> list[Matrix]:
    """Add the inverse of X′X to what is known, or X′X if it is the inverse that was given."""
    every = graph.shape.coefficients
    for given, wanted, name in (("XtX", "C", "C = (X′X)⁻¹"), ("C", "XtX", "X′X = C⁻¹")):
        if entry(given, 0, 0) in known and entry(wanted, 0, 0) not in known:
            if not all(entry(given, j, j) in known for j in every):
                raise InputError(
                    f"The matrices must all have {len(every)} rows, one a coefficient."
                )
            rows = [[known[entry(given, i, j)].value for j in every] for i in every]
            inverse = _invert(rows, matrix_of(entry(given, 0, 0)))
            known |= {entry(wanted, i, j): Known(inverse[i][j], {}) for i in every for j in every}
            return [Matrix(name, tuple(map(tuple, inverse)))]
    return []


def inverse_entries(entries: Mapping[str, Fraction], every: range) -> dict[str, Fraction]:
    """From those of X′X."""
    inverse = _invert([[entries[entry("XtX", i, j)] for j in every] for i in every], "XtX")
    return {
        entry("C", i, j): inverse[a][b] for a, i in enumerate(every) for b, j in enumerate(every)
    }


def _invert(rows: Sequence[Sequence[Number]], name: str) -> list[list[Fraction]]:
    """Gauss-Jordan elimination. Every pivot of a matrix of cross products is positive."""
    size, space = len(rows), RowSpace()
    for i, row in enumerate(rows):
        augmented = [
            *(c for c in row if isinstance(c, Fraction)),
            *(Fraction(i == j) for j in range(size)),
        ]
        if space.remainder(augmented)[i] <= 0:
            raise InputError(
                f"{name} is singular or not positive definite as typed, so it gives no "
                "coefficients. Check its entries, or give them to more digits."
            )
        space.add(augmented)
    return [space.pivots[i][size:] for i in range(size)]


def _would_settle(
    graph: Graph, router: Router, rest: Sequence[str], listed: Sequence[str]
) -> dict[str, tuple[str, ...]]:
    """For each quantity that could be given next, the others that would then follow."""
    settled = {
        name: tuple(n for n in rest if n != name and n in reach)
        for name in listed
        if name in rest or (graph[name].is_setting and name not in router.known)
        for reach in [_closure(graph, {*router.known, name}, name)]
    }
    return {name: others for name, others in settled.items() if others}


def _closure(graph: Graph, known: set[str], new: str) -> set[str]:
    """What formulas reach from a new given. A root counts only where its sign is settled."""
    with_slope = {"r", "b1", "Sxy", "cov", *(["t_b1"] if graph.shape.zero_null else [])}
    waiting = [new]
    while waiting:
        for route in graph.users[waiting.pop()]:
            name = route.name
            if name not in known and known.issuperset(route.inputs):
                signed = graph[name].range.low >= 0 or (name in with_slope and with_slope & known)
                if signed or not has_open_sign(route.expression):
                    known.add(name)
                    waiting.append(name)
    return known
