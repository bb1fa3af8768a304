"""The list of bundled data sets."""

from collections.abc import Iterator

from exactreg.data.bundled import Catalog
from exactreg.data.sources import read_bundled
from exactreg.report.display import Display
from exactreg.report.document import Block, Document, Heading, Table


def describe(catalog: Catalog, _show: Display) -> Document:
    return Document(
        "Bundled data sets",
        _blocks(catalog),
        lambda: {"datasets": [own._asdict() for own in catalog.sets]},
    )


def _blocks(catalog: Catalog) -> Iterator[Block]:
    for dataset in catalog.sets:
        table, units = read_bundled(dataset), dataset.units
        columns = (name + (f" [{units[name]}]" if name in units else "") for name in table.names)
        yield Heading(dataset.name)
        yield Table(
            [],
            [
                ["about", dataset.description],
                ["columns", f"{', '.join(columns)}; {len(table)} rows"],
                ["formula", dataset.formula],
                ["source", dataset.source],
            ],
            "lw",
        )
