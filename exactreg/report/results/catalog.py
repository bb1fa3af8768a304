"""The list of the kinds of exercise."""

from exactreg.exercises.catalog import Kinds
from exactreg.report.display import Display
from exactreg.report.document import Block, Document, Heading, Paragraph, Table


def describe(catalog: Kinds, _show: Display) -> Document:
    kinds, stories = catalog.kinds.items(), catalog.stories.items()
    blocks: list[Block] = [
        Table(
            ["kind", "question", "can be given"],
            [[n, k.title, ", ".join(k.takes)] for n, k in kinds],
            "llw",
        ),
        Heading("Stories"),
        Table([], [[name, story.text] for name, story in stories], "lw"),
        Paragraph(
            "Try `exactreg exercise line`, then add `--variants 30 -o week3`. For a sheet of "
            "several "
            "questions, start from `exactreg exercise --starter week3.toml`."
        ),
    ]
    return Document(
        "Kinds of exercise",
        blocks,
        lambda: {"kinds": list(catalog.kinds), "stories": list(catalog.stories)},
    )
