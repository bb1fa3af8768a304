"""The blocks that a question can show, and the figures that each puts on the sheet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from importlib import import_module
from typing import TYPE_CHECKING

from exactreg import limits
from exactreg.arithmetic.numerals import parse_decimal, terminating
from exactreg.arithmetic.real import Number
from exactreg.arithmetic.rounding import Rounding
from exactreg.course.facts import Facts
from exactreg.course.names import WORD, column_of
from exactreg.course.text.markdown import cell, grid
from exactreg.document.blocks import Equation, Figure, Paragraph, Printed, TextTable, Verbatim
from exactreg.document.inline import Inline, Math, MatrixCells, Numeral
from exactreg.document.plain import plain
from exactreg.errors import InputError, quoted, require_choice
from exactreg.formula.design import INTERCEPT
from exactreg.formula.tree import backquoted
from exactreg.models.fit import fit_model
from exactreg.models.model import Model
from exactreg.quantities.declarations.coefficients import entry
from exactreg.quantities.quantity import Definition, Role

if TYPE_CHECKING:
    from exactreg.document.plots import Picture

ACROSS, PRINTED_CELLS, PRINTED_COLUMNS = 12, 130, 9  # rows set across the page; a printed table
PROGRAMS = ("r", "sas", "excel", "minitab")
PLOTS = ["scatter", "fit", "groups", "residuals", "residuals-x", "order", "histogram", "qq"]
PLOTS += ["influence", "panel"]
_MATRICES = {"XtX": ("X′X", "XtX"), "XtX_inv": ("(X′X)⁻¹", "C"), "Xty": ("X′y", "")}
_FOR_ANY = (("data",), ("summaries",), ("coefficients",), ("plot", "scatter"))  # kind of model
_ANOVA = (
    ("Regression", "df_model", "SSR", "MSR", "F", "p_F"),
    ("Error", "df_error", "SSE", "MSE", "", ""),
    ("Total", "df_total", "SST", "", "", ""),
)


class Exhibits:
    """It keeps account of what has been shown."""

    def __init__(self, facts: Facts, symbol: Callable[[str], Inline]) -> None:
        self.facts, self.symbol = facts, symbol
        self.figures: dict[str, Fraction] = {}  # as printed
        self.copies: dict[str, list[Fraction]] = {}  # each time that one is printed
        self.shown: set[str] = set()  # these include bounds such as p < 0.001
        self.hidden: set[str] = set()
        self.table: dict[str, list[str]] | None = None
        self.shows_data = self.is_table_printed = self.shows_a_plot = False
        self.definitions: list[Definition] = []
        self._blanks: dict[str, str] = {}  # what stands for a quantity in the present block
        self._offered: set[str] = set()
        self._count = 0

    def show(self, name: str, text: str) -> str:
        """What to print for a quantity whose digits are these."""
        self._offered.add(name)
        if name in self._blanks:
            self.hidden.add(name)
            return self._blanks[name]
        self.shown.add(name)
        value = parse_decimal(text.strip().removesuffix("%"))
        if value is not None and (value or not name.startswith("p_")):
            value /= 100 if text.endswith("%") else 1
            self.copies.setdefault(name, []).append(value)
            if value.denominator >= self.figures.get(name, value).denominator:  # the finer one
                self.figures[name] = value
        return text

    def digits(self, value: Number, is_datum: bool = False, decimals: int | None = None) -> str:
        """At the sheet's decimals, but a value that is not 0 never looks like 0."""
        decimal = terminating(value) if is_datum and isinstance(value, Fraction) else None
        if decimals is None and decimal is not None and len(decimal.as_tuple().digits) < 16:
            return format(decimal, "f")
        places = self.facts.draft.spec.decimals if decimals is None else decimals
        rounding = Rounding(decimals=places, pads=decimals is not None)
        return (rounding if rounding.apply(value) or decimals is not None else Rounding(3)).text(
            value
        )

    def figure(self, name: str) -> Inline:
        if name in self._blanks:
            return self.show(name, "")
        quantity, value = self.facts.quantity(name), self.facts.truth(name)
        if quantity.role is Role.P_VALUE and value < Fraction(1, 10**99):
            return self.show(name, "< 0.0001")
        return Numeral(self.show(name, self.digits(value, quantity.is_setting)))

    def block(self, tag: str) -> list[Printed] | None:
        kind, *typed = WORD.findall(tag) or [""]
        if kind in self.facts.sample.blocks:
            self.shows_a_plot = True
            return self.facts.sample.blocks[kind]
        if kind not in _BLOCKS:
            return None
        if (
            self.facts.names.shape.kind
            and (kind, *typed[:1])[: 1 + (kind == "plot")] not in _FOR_ANY
        ):
            raise InputError(
                "That block is for least squares. This model can show data, summaries, "
                "coefficients and a scatter plot."
            )
        self._count += 1
        if self._count > limits.BLOCKS:
            raise InputError(f"A question can show at most {limits.BLOCKS} blocks.")
        lists: dict[str, list[str]] = {"": [], "hide": [], "omit": []}
        current = ""
        for word in (own for each in typed for own in self.facts.listed(each)):
            current = word if word in lists else current
            lists[current] += [word] * (word != current)
        resolve, marks = self.facts.names.resolve, {"hide": "?", "omit": ""}
        labels = {resolve(label): label for key in marks for label in lists[key]}
        self._blanks = {resolve(label): marks[key] for key in marks for label in lists[key]}
        self._offered = set()
        blocks = _BLOCKS[kind](self, lists[""])
        for name in (name for name in self._blanks if name not in self._offered):
            raise InputError(f"{quoted(labels[name])} is not in this block, so cannot be hidden.")
        self._blanks = {}
        return blocks

    @property
    def model(self) -> Model:
        if self.facts.model is None:
            raise InputError("This block needs data, and this question's draw makes none.")
        return self.facts.model

    def data(self, words: Sequence[str]) -> list[Printed]:
        model, facts = self.model, self.facts
        assert facts.source
        table = {name: list(cells) for name, cells in facts.source.data.items()}
        rows, response = range(1, len(model.frame) + 1), column_of(model.response)
        for word in words:
            require_choice("A further column", word, ("fitted", "residual", "leverage"))
        if words or self._blanks:
            facts.make_room(*(f"residual[{i}]" for i in rows))
        for word in words:
            texts = ((f"{word}[{i}]", self.digits(facts.truth(f"{word}[{i}]"))) for i in rows)
            table[word] = [self.show(*own) for own in texts]
        if any(name.startswith("y[") for name in self._blanks) and response in table:
            table[response] = [self.show(f"y[{i}]", table[response][i - 1]) for i in rows]
            for name in (f"x{j}[{i}]" for j in facts.names.coefficients.values() for i in rows):
                self.figure(name)
        else:
            self.shows_data = True
        self.table = table
        if len(rows) * len(table) > PRINTED_CELLS or len(table) > PRINTED_COLUMNS:
            return [Paragraph(f"The {len(rows)} rows of data come in a file of their own.")]
        self.is_table_printed = True
        known = facts.draft.story.variables
        headings = [
            known[n].with_unit(n) if n in known and known[n].name == n else n for n in table
        ]
        columns = [
            ["row", *map(str, rows)],
            *([heading, *cells] for heading, cells in zip(headings, table.values(), strict=True)),
        ]
        return [_folded([list(map(cell, own)) for own in columns])]

    def summaries(self, labels: Sequence[str]) -> list[Printed]:
        if not labels:
            raise InputError("Say which 'summaries' to show, as in {{summaries xbar Sxx}}.")
        figures = [self.figure(self.facts.names.resolve(label)) for label in labels]
        symbols: list[Inline] = [Math(self.symbol(label)) for label in labels]
        return [
            TextTable(symbols[i : i + 7], [figures[i : i + 7]], "r" * len(figures[i : i + 7]))
            for i in range(0, len(labels), 7)
        ]

    def coefficients(self, words: Sequence[str]) -> list[Printed]:
        for word in words:
            require_choice("The word after coefficients", word, ("hide", "omit"))
        names, graph = self.facts.names, self.facts.question.graph
        terms = {j: term for term, j in names.coefficients.items()}
        headings = {"": "estimate", "se_": "std. error", "t_": "t", "z_": "z", "p_": "p"}
        kinds = [own for own in headings if f"{own}b{names.shape.slopes}" in graph]
        rows: list[list[Inline]] = [
            [terms.get(j, "x" if j else INTERCEPT), *(self.figure(f"{own}b{j}") for own in kinds)]
            for j in names.shape.coefficients
        ]
        return [
            TextTable(["term", *map(headings.__getitem__, kinds)], rows, "l" + "r" * len(kinds))
        ]

    def anova(self, words: Sequence[str]) -> list[Printed]:
        """With `terms`, the regression is split as R's anova() splits it."""
        rows: list[Sequence[str]] = list(_ANOVA)
        for word in words:
            require_choice("The word after anova", word, ("terms", "hide", "omit"))
            terms, kinds = self.facts.names.terms, ("df", "SS", "MS", "F", "p_F")
            rows[:1] = [(term, *(f"{kind}[{term}]" for kind in kinds)) for term in terms]
            self.facts.make_room(*(row[1] for row in rows))
            self.definitions += (
                Definition(name, (" + ".join(backquoted(f"{kind}[{t}]") for t in terms),))
                for name, kind in (("SSR", "SS"), ("df_model", "df"))
            )
            self.definitions += _reduced_from_terms(self.facts, terms)
        cells = [[row[0], *(self.figure(n) if n else "" for n in row[1:])] for row in rows]
        headings: list[Inline] = ["source", "df", "sum of squares", "mean square", "F", "p"]
        kept = [j for j in range(6) if any(row[j] != "" for row in cells)]
        body = [[row[j] for j in kept] for row in cells]
        return [TextTable([headings[j] for j in kept], body, "l" + "r" * (len(kept) - 1))]

    def printout(self, words: Sequence[str]) -> list[Printed]:
        program = " ".join(words).lower() or "r"
        require_choice("The printout", program, PROGRAMS)
        request = self.facts.draft.request

        def shown(name: str, text: str) -> str:
            """A program tests against 0 on both sides, which may not be the question's test."""
            kind, _, b = name.partition("_")
            differs = self.facts.settings.get(f"null_{b}") or (
                kind == "p" and request.alternative != "two-sided"
            )
            is_other = kind in ("t", "p") and b != "F" and differs and name not in self._blanks
            if is_other and kind == "t":
                self.definitions.append(Definition(f"t0_{b}", (f"{b} / se_{b}",), symbol="t_0"))
                return self.show(f"t0_{b}", text)
            return text if is_other else self.show(name, text)

        style = import_module(f"exactreg.analyses.styles.{program}")
        lines = style.printout(fit_model(self.model), shown).split("\n")
        return [Verbatim("\n".join(map(str.rstrip, lines)))]

    def plot(self, words: Sequence[str]) -> list[Printed]:
        from exactreg.course.plots import picture_of

        kind, *along = words or [""]
        require_choice("The plot", kind, PLOTS)
        model, story = self.model, self.facts.draft.story
        column = self.facts.names.letters.get(along[0], along[0]) if along else None
        if column is not None:
            require_choice("What a plot runs along", column, model.predictors)
        self.shows_a_plot = True
        assert self.facts.source
        fitted = self.facts.source.fits[0]

        def picture() -> Picture:
            with self.facts.draft.request.place.key("text").blamed():
                return picture_of(fitted, kind, column, story)

        return [Figure(picture)]

    def matrix(self, words: Sequence[str]) -> list[Printed]:
        require_choice("The matrix", " ".join(words), _MATRICES)
        (symbol, letter), every = _MATRICES[words[0]], self.facts.names.shape.coefficients
        names = [[entry(letter, i, j) for j in every] if letter else [f"Xty_{i}"] for i in every]
        values = {name: self.facts.truth(name) for row in names for name in row}
        texts = {name: self.digits(value, is_datum=True) for name, value in values.items()}
        if any(parse_decimal(texts[name]) != value for name, value in values.items()):
            texts = {name: Rounding(7).text(value) for name, value in values.items()}
        if letter and self.facts.point and 1 < self.facts.names.shape.slopes < 6:
            x = {j: f"x0_{j} * " * bool(j) for j in every}
            products = (f"{x[i]}{x[j]}{entry('C', i, j)}" for i in every for j in every)
            self.definitions.append(Definition("h0", (" + ".join(products),)))
        cells: list[list[Inline]] = [[cell(self.show(n, texts[n])) for n in row] for row in names]
        return [Equation(symbol, [("=", [MatrixCells(cells)])])]


def _reduced_from_terms(facts: Facts, terms: Sequence[str]) -> list[Definition]:
    """A reduced model that leaves out the last terms has their sums of squares in its SSE."""
    if not (facts.source and facts.source.against):
        return []
    kept = {frozenset(own) for own in facts.source.models[1].terms.terms}
    if kept != {frozenset(own) for own in facts.source.model.terms.terms[: len(kept)]}:
        return []
    dropped = (backquoted(f"SS[{term}]") for term in terms[len(kept) :])
    return [Definition("SSE_reduced", (" + ".join(["SSE", *dropped]),))]


def _folded(columns: list[list[Inline]]) -> TextTable:
    """Across the page if it is short, and in two halves side by side if it is long and narrow."""
    count = len(columns[0]) - 1
    width = sum(2 + max(len(plain(own)) for own in row) for row in zip(*columns, strict=True))
    if count <= ACROSS and width < 90:
        return grid(columns)
    narrow = sum(2 + max(len(plain(each)) for each in own) for own in columns)
    folds = max(1, min(90 // narrow, -(-count // 8)))
    deep = -(-count // folds)
    side_by_side = [
        [own[0], *(own[1 + k * deep : 1 + (k + 1) * deep] + [""] * deep)[:deep]]
        for k in range(folds)
        for own in columns
    ]
    return grid([list(row) for row in zip(*side_by_side, strict=True)])


_BLOCKS: dict[str, Callable[[Exhibits, Sequence[str]], list[Printed]]] = {
    name: getattr(Exhibits, name)
    for name in ("data", "summaries", "coefficients", "anova", "printout", "plot", "matrix")
}
