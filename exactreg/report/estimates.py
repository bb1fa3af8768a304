"""Estimates with their standard errors, tests and intervals."""

from collections.abc import Iterator, Sequence
from typing import Any

from exactreg.model.estimate import Estimate
from exactreg.report.display import Display, percent
from exactreg.report.document import Table
from exactreg.report.tables import Column, split_if_wide


def estimate_tables(
    show: Display, heading: str, estimates: Sequence[Estimate], *units: Column
) -> Iterator[Table]:
    """Estimates with their errors, tests and intervals: in one table if that is narrow enough."""
    level = percent(estimates[0].inference.level)
    names = Column(heading, [e.term for e in estimates])
    sizes = (
        Column("estimate", [e.estimate for e in estimates]),
        Column("std. error", [e.se for e in estimates]),
        *units,
    )
    tests = (
        Column("t", [e.t for e in estimates]),
        Column("p", [e.p for e in estimates]),
        Column(f"{level} lower", [e.lower for e in estimates], exact=False),
        Column(f"{level} upper", [e.upper for e in estimates], exact=False),
    )
    yield from split_if_wide(show, names, sizes, tests)


def estimate_data(estimate: Estimate) -> dict[str, Any]:
    keys = ("term", "estimate", "se", "t", "p", "lower", "upper")
    return {key: getattr(estimate, key) for key in keys}
