"""Whether the answers follow from what a sheet shows, and are not already on it."""

import re
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction

from exactreg.course.basis import Basis, shape_for
from exactreg.course.facts import Facts
from exactreg.course.filling import Filler
from exactreg.errors import InputError, listing, quoted
from exactreg.formula.tree import backquoted
from exactreg.quantities.arithmetics import to_decimal
from exactreg.quantities.graph import Graph, graph_of
from exactreg.quantities.quantity import Definition, Role
from exactreg.quantities.shortest import shortest_routes
from exactreg.steps.items import by_term
from exactreg.steps.solve import inverse_entries

_STATED = ("df_model", "df_test", "group_count", "exposure")
# At a new point, the value of such a term cannot be found without the data.
_LEARNS_FROM_DATA = (
    r"\b(poly(?!\([^)]*raw)|scale|center|standardize|[nb]s|spline|cut"
    r"|mean|median|sd|std|var|min|max|sum|quantile)\("
)


def basis_of(facts: Facts, sheet: Filler, wanted: Collection[str]) -> Basis:
    """The figures as printed if they are enough, and otherwise the data, if those are shown."""
    exhibits, request = sheet.exhibits, facts.draft.request
    is_fixed = isinstance(request.at, Mapping) and all(len(own) == 1 for own in request.at.values())
    needs_data = facts.model and re.search(_LEARNS_FROM_DATA, facts.model.formula)
    has_point = (is_fixed or sheet.shows_point) and (exhibits.shows_data or not needs_data)
    given = facts.settings | facts.numbers | (facts.point if has_point else {})
    given |= {name: own for name, own in facts.sample.secrets.items() if name in wanted}
    given |= {name: own for name, own in facts.picked.items() if name in exhibits.shown}
    if "x0" in facts.sample.numbers:
        given["x0"] = facts.sample.numbers["x0"]
    figures = {n: own for n, own in exhibits.figures.items() if n not in facts.sample.secrets}
    definitions = (*facts.definitions, *exhibits.definitions)
    if any(name.startswith("mean[") for name in (*wanted, *figures)):
        definitions += tuple(_from_group_means(facts))
    shape = shape_for(facts.plain_shape, definitions, [*wanted, *figures, *facts.settings])
    graph = graph_of(shape)
    # The model is stated, and so are the counts that follow from it. Data show n and each cell.
    implied = [name for name in _STATED if facts.question.truth(name) is not None]
    implied += ["n"] * (exhibits.table is not None)
    if exhibits.shows_data:
        implied += (n for n, own in graph.quantities.items() if own.role is Role.DATUM and "[" in n)
    figures = {name: _as_fraction(facts, name) for name in implied} | figures | given
    if "XtX_0_0" in figures and "C_0_0" not in figures and len(shape.coefficients) > 2:
        figures |= inverse_entries(figures, shape.coefficients)
    without_blanks = {
        name: own for name, own in figures.items() if name not in exhibits.hidden - exhibits.shown
    }
    for known in (without_blanks, figures):
        if not lacking(graph, known, wanted):
            return Basis(shape, known, facts.source, exhibits.shows_data, False)
    if exhibits.shows_data:
        return Basis(shape, given, facts.source, True, True)
    return Basis(shape, figures, facts.source, False, False)


def _from_group_means(facts: Facts) -> Iterator[Definition]:
    """Each coefficient compares a group with the first, or under effect coding with all."""
    assert facts.model
    (levels,) = facts.model.design.factors.values()
    means, sizes = ([backquoted(f"{kind}[{own}]") for own in levels] for kind in ("mean", "n"))
    yield Definition("n", (" + ".join(sizes),))
    is_dummy = all(map(str.endswith, facts.names.coefficients, levels[1:]))
    if not facts.names.shape.intercept:
        yield from (Definition(f"b{j}", (own,)) for j, own in enumerate(means, 1))
    elif "effect" in facts.model.design.codings.values():
        yield Definition("b0", (f"({' + '.join(means)}) / {len(means)}",))
        yield from (Definition(f"b{j}", (f"{own} - b0",)) for j, own in enumerate(means[:-1], 1))
    elif is_dummy:
        yield Definition("b0", (means[0],))
        yield from (Definition(f"b{j}", (f"{own} - b0",)) for j, own in enumerate(means[1:], 1))


def _as_fraction(facts: Facts, name: str) -> Fraction:
    value = facts.truth(name)
    return value if isinstance(value, Fraction) else Fraction(to_decimal(value))


def lacking(graph: Graph, known: Collection[str], wanted: Collection[str]) -> list[str]:
    routes = shortest_routes(graph, frozenset(known))
    return [name for name in wanted if name not in known and name not in routes]


def unreachable(label: str, name: str, basis: Basis, facts: Facts) -> InputError:
    """It names the figures of which any one would do, or else all that the usual formula lacks."""
    graph, terms = graph_of(basis.shape), list(facts.names.coefficients)
    usual = [own for route in graph.routes(name)[:1] for own in route.inputs]
    if basis.is_from_data:
        unknown = [own for own in (*facts.picked, *facts.point) if own not in basis.given]
        hint = f"Show {listing(unknown)}, or the {{{{point}}}}." if unknown else ""
    else:
        missing = lacking(graph, basis.given, usual)
        others = lacking(
            graph, basis.given, [n for n, q in graph.quantities.items() if not q.is_minor]
        )
        tried = (own for own in dict.fromkeys([*missing, *others[:60]]) if own != name)
        enough = [own for own in tried if not lacking(graph, [*basis.given, own], [name])][:4]
        spelled = [by_term(own, terms) if "[" in label else own for own in enough or missing]
        hint = f"It lacks {listing(spelled, last='or' if enough else 'and')}. " * bool(spelled)
        hint += "Show that with {{summaries …}}, or show {{data}}." if spelled else "Show {{data}}."
    return InputError(f"{quoted(label)} cannot be worked out from what the sheet shows. {hint}")


def given_away(name: str, shown: Collection[str], graph: Graph) -> str | None:
    """The name under which it is on the sheet, which may be another: SST is Syy."""
    others = (own.expression for own in graph.relations[name] if isinstance(own.expression, str))
    return next((own for own in (name, *others) if own in shown), None)
