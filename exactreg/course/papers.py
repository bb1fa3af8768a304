"""A variant on paper: the student's sheet, and the key with its marking scheme."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from string import ascii_uppercase
from typing import TypeVar

from exactreg.arithmetic.rounding import Rounding
from exactreg.checking.pen import SIGN
from exactreg.checking.report import points_text
from exactreg.course.appendix import appendix
from exactreg.course.generate import ExerciseSet
from exactreg.course.problem import Answer, Part, Problem, trimmed
from exactreg.course.text.markdown import blocks_of, cell
from exactreg.data.writing import table_bytes
from exactreg.document import paper
from exactreg.document.blocks import Heading, Page, Paragraph, Printed, TextTable
from exactreg.document.commas import with_commas
from exactreg.document.display import Display
from exactreg.document.inline import Inline, Math, Numeral, Styled
from exactreg.document.layout import printed
from exactreg.document.paper import Box, Paper, Task
from exactreg.document.plain import plain
from exactreg.quantities.graph import graph_of
from exactreg.steps.items import Rows
from exactreg.steps.writer import Writer

T = TypeVar("T")
WORD_LINES = 4


class Papers:
    def __init__(self, exercises: ExerciseSet) -> None:
        self.exercises, self.spec = exercises, exercises.spec
        self.sheet = cache(self._sheet)

    def local(self, content: T) -> T:
        """With the sheet's own decimal mark."""
        return with_commas(content) if self.spec.decimal_comma else content

    def points(self, points: Fraction) -> str:
        number = plain(self.local(Numeral(points_text(points))))
        return f"{number} point{'s' * (points != 1)}" * bool(points)

    @cached_property
    def instructions(self) -> list[Printed]:
        spec = self.spec
        with spec.instructions.place.blamed():
            own = blocks_of(spec.instructions.source.replace("\0", ""), [])
        digits = (
            f"Carry {spec.decimals} decimals in your working, and give your answers to "
            f"{spec.decimals} decimals. Critical values may come from a table."
        )
        has_numbers = any(part.answers for own in self.exercises.variants[0] for part in own.parts)
        return self.local([*own, *[Paragraph(digits)] * has_numbers])

    @cached_property
    def _appendix(self) -> list[Printed]:
        return self.local(appendix(self.spec, self.exercises.variants))

    def file_name(self, variant: int, number: int = 0) -> str:
        is_one_of_several = number and len(self.spec.questions) > 1
        return f"variant-{variant:02}" + f"-q{number}" * bool(is_one_of_several)

    def data_file(self, variant: int, number: int, problem: Problem) -> tuple[str, bytes] | None:
        if problem.table is None:
            return None
        content = table_bytes(problem.table, self.spec.decimal_comma)
        return f"{self.file_name(variant, number)}.csv", content

    def _sheet(self, variant: int) -> Paper:
        problems = []
        for number, problem in enumerate(self.exercises.variants[variant - 1], 1):
            file, stem = self.data_file(variant, number, problem), list(problem.stem)
            if file and not problem.is_table_printed:
                stem.append(Paragraph(["The data file is ", Styled("code", file[0]), "."]))
            tasks = [self._task(*own) for own in problem.lettered]
            title, points = _title(number, problem), self.points(problem.points)
            problems.append(paper.Problem(title, points, self.local(stem), tasks, file))
        return self._paper(self.spec.title, variant, problems)._replace(
            instructions=self.instructions, appendix=self._appendix
        )

    def _paper(self, title: str, variant: int, problems: Sequence[paper.Problem]) -> Paper:
        total = sum((own.points for own in self.exercises.variants[variant - 1]), Fraction(0))
        details = ", ".join(filter(None, [self.spec.course, self.spec.date]))
        set_id, points = self.exercises.id, self.points(total) or "no points"
        return Paper(title, details, set_id, variant, points, [], problems, size=self.spec.paper)

    def _task(self, letter: str, part: Part) -> Task:
        table = sum(len(own.numbers) for own in part.working if isinstance(own, Rows))
        room = min(len(part.working) * 3 // 4 + 1 + table, 10) * bool(part.working)
        lines = WORD_LINES * part.asks_for_words // (1 + bool(part.answers))
        if part.room is not None:
            room, lines = (room, part.room) if lines and not part.answers else (part.room, lines)
        task = Task(
            letter,
            self.points(part.points),
            part.ask,
            [Box(own.name, own.symbol, own.unit) for own in part.blanks],
            [own.text for own in part.choices],
            part.takes_several,
            lines=max(lines, part.asks_for_words),
            room=room,
        )
        return self.local(task)

    def key(self, sheet: Paper, has_scheme: bool = True) -> Paper:
        rounding = Rounding(decimals=self.spec.decimals, pads=False)
        show, problems = Display(rounding, notation=self.spec.notation, longest=0), []
        for asked, problem in zip(
            sheet.problems, self.exercises.variants[sheet.variant - 1], strict=True
        ):
            writer, legend = Writer(graph_of(problem.basis.shape), show), problem.legend
            tasks = []
            for task, part in zip(asked.tasks, problem.parts, strict=True):
                said = [legend] * bool(legend and part.working)
                legend *= not said
                working = printed(writer.items([*said, *part.working]), show)
                working += _scheme(part) if has_scheme else ()
                tasks.append(self._answered(task, part, working, show.text))
            problems.append(asked._replace(tasks=tasks))
        return sheet._replace(
            title=f"Key: {sheet.title}",
            instructions=[],
            problems=problems,
            appendix=[Paragraph(own) for own in show.footnotes()],
            is_key=True,
        )

    def _answered(
        self, task: Task, part: Part, working: list[Printed], text: Callable[..., str]
    ) -> Task:
        words = (
            [Paragraph(Styled("italic", "A model answer:")), *own]
            if (own := part.model_answer)
            else []
        )
        if words and isinstance(words[1], Paragraph):
            words[:2] = [Paragraph([Styled("italic", "A model answer:"), " ", words[1].text])]
        values = (Numeral(text(own.value)) for own in part.blanks)
        answered = task._replace(
            boxes=[box._replace(filled=own) for box, own in zip(task.boxes, values, strict=True)],
            ticked=[i for i, own in enumerate(part.choices) if own.is_right],
            lines=0,
            room=0,
            solution=[*working, *words],
        )
        return self.local(answered)

    def all_answers(self) -> Page:
        """For each question, a table with a row for each variant."""
        blocks: list[Printed] = []
        for number, problems in enumerate(zip(*self.exercises.variants, strict=True), 1):
            cells = [dict(_cells(problem)) for problem in problems]
            names = list(dict.fromkeys(name for own in cells for name in own))
            rows: list[list[Inline]] = [
                [str(i), *(own.get(name, "") for name in names)] for i, own in enumerate(cells, 1)
            ]
            blocks.append(Heading(_title(number, problems[0])))
            blocks.append(TextTable(["variant", *names], rows, "r" * (len(names) + 1)))
        return Page(f"{self.spec.title}: all answers (set {self.exercises.id})", self.local(blocks))


def _title(number: int, problem: Problem) -> str:
    return f"Question {number}" + f". {problem.title}" * bool(problem.title)


def right_letters(part: Part) -> str:
    return ", ".join(
        a for a, own in zip(ascii_uppercase, part.choices, strict=False) if own.is_right
    )


def _scheme(part: Part) -> Iterator[Printed]:
    """What earns the points, and the wrong answers to expect, each with its cause."""
    rows: list[list[Inline]] = []
    for answer in part.blanks:
        share = cell(points_text(part.points / len(part.blanks)))
        rows.append([Math(answer.symbol), _accepted(answer), share, "Accept."])
        causes: dict[str, list[Inline]] = {}
        for own in (own for own in answer.slips if own.id != SIGN.id or answer.rounded < 0):
            causes.setdefault(own.feedback, []).extend([" or ", Numeral(trimmed(own.value))])
        rows += (["", values[1:6], "0", cause] for cause, values in causes.items())
    if rows:
        yield TextTable(["answer", "value", "points", "remark"], rows, "lrrw")
    for letter, choice in zip(ascii_uppercase, part.choices, strict=False):
        if plain(choice.feedback):
            yield Paragraph([f"{letter}: ", choice.feedback])


def _accepted(answer: Answer) -> Inline:
    low, high = (Numeral(trimmed(end)) for end in answer.accept)
    return low if low == high else [low, " to ", high]


def _cells(problem: Problem) -> Iterator[tuple[str, Inline]]:
    """The rows that are asked about differ between variants, so those columns go by position."""
    taken: list[str] = []
    for letter, part in problem.lettered:
        if part.choices:
            yield f"({letter})", right_letters(part)
        for answer in part.blanks:
            kind, _, row = answer.name.partition("[")
            value = Numeral(trimmed(answer.rounded))
            if row[:-1].isdecimal():
                taken.append(kind)
                yield f"{kind} #{taken.count(kind)}", [value, f" (row {row[:-1]})"]
            else:
                yield answer.name, value
