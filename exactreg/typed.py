"""Values that are typed as words, on a command line or in a page."""

import re
from collections.abc import Iterable, Sequence

from exactreg.command import Option
from exactreg.data.numbers import is_number
from exactreg.errors import InputError, quoted


def mapping_for(option: Option, words: Sequence[str]) -> dict[str, str] | str:
    """A value for each name, or one word that holds for them all."""
    is_one_for_all = str in option.kinds and [*words] in (["mean"], ["min"], ["max"])
    return words[0] if is_one_for_all else assignments(words, f"‹{option.name}›")


def assignments(pairs: Iterable[str], option: str) -> dict[str, str]:
    """`name=value` words as a dictionary."""
    found: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals and value):
            raise InputError(f"{option} takes name=value, not {quoted(pair)}.")
        if found.setdefault(name.strip("`"), value) != value:
            raise InputError(f"{option} gives {quoted(name)} two values. Keep one.")
    return found


def point_values(text: str, decimal: str | None) -> list[str]:
    """Commas separate values. Where a value has one of its own, semicolons do: `x=1,5;2,5`."""
    has_own_comma = ";" in text or (decimal == "comma" and is_number(text, "comma"))
    if not has_own_comma and (
        (decimal == "comma" and re.search(r"\d,\d", text)) or re.search(r"\d,0\d", text)
    ):
        raise InputError(
            f"In ‹at›, a comma in {quoted(text)} may be inside a number or between two. "
            "Separate the values with semicolons, and in a shell put quotes around them."
        )
    return [value for value in text.split(";" if has_own_comma else ",") if value.strip()] or [text]
