"""From the words that were typed to a command's arguments."""

import os
import re
from argparse import Namespace
from collections.abc import Iterable, Mapping
from typing import Any

from exactreg.command import Command
from exactreg.errors import InputError, quoted
from exactreg.typed import assignments, mapping_for, point_values


def result_of(command: Command, arguments: Namespace) -> Any:
    words, options = list(arguments.words), options_for(command, arguments)
    if "at" in command.options:
        if getattr(arguments, "points", None) and arguments.at:
            raise InputError("Give --at or --points, not both.")
        options["at"] = getattr(arguments, "points", None) or typed_points(arguments)
    if "formula" not in command.options:
        if len(words) > len(command.positional) and not command.rest:
            raise InputError(f"{quoted(words[len(command.positional)])} is not expected.")
        if not words and command.positional[:1] in (["table"], ["text"]):
            raise InputError(f"Name what to work on. See `exactreg {command.name} --help`.")
        return command.run(
            list(map(as_path_or_text, joined_assignments(words))) if command.rest else words,
            options,
        )
    data = typed_data(arguments) or _named_data(words)
    formula = words.pop(0) if words and set(words[0]) & set("~∼˜～") else None
    if words and not command.rest:
        raise InputError(
            f"{quoted(words[0])} is not expected. A formula has a ~ and goes in quotes, "
            'as in "y ~ x + z".'
        )
    return command.run([formula, data, *words], options)


def options_for(command: Command, arguments: Namespace) -> dict[str, Any]:
    options = {}
    for name, option in command.options.items():
        value = getattr(arguments, name, None) if name not in (*command.positional, "at") else None
        if value is not None and Mapping in option.kinds:
            value = mapping_for(option, value)
        if value is not None:
            options[name] = value
    return options


def joined_assignments(words: Iterable[str]) -> list[str]:
    """`n = 49` typed with spaces arrives as three words. This makes it one again."""
    joined: list[str] = []
    for word in map(str.strip, words):
        if joined and (word.startswith("=") or joined[-1].endswith("=")):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def as_path_or_text(word: str) -> object:
    """On a command line, a word that names a file means that file, even with an = in its name."""
    from pathlib import Path

    return Path(word) if re.search("[=≈<>]", word) and os.path.isfile(word) else word


def typed_values(text: str) -> list[str]:
    """`1,2,3`, `1 2 3` or `1,5; 2,5`. A comma separates unless something else does."""
    text = text.strip().strip("[]").rstrip(",; ")
    if ";" in text:
        return text.split(";")
    if not re.search(r",\s", text) and re.search(r"\d\s+[^\s,]", text):
        return text.split()
    if re.search(r",0\d", text) or (re.search(r"\d,\d", text) and re.search(r",\s", text)):
        raise InputError(
            f"In {quoted(text)} a comma may be inside a number or between two. "
            "Separate the values with semicolons."
        )
    return text.split(",")


def typed_data(arguments: Namespace) -> dict[str, list[str]]:
    """The columns typed after --x and --y, if any were."""
    if arguments.x is not None and arguments.y is None:
        raise InputError("--x needs --y too, as in --x 1,2,3 --y 2,4,5.")
    return {
        name: typed_values(text) for name in "xy" if (text := getattr(arguments, name)) is not None
    }


def _named_data(words: list[str]) -> str:
    """Take the name of the data from the front of the words."""
    if not words or (" ~ " in words[0] and len(words) == 1):
        raise InputError(
            "Name the data first: a file, - for standard input, or a bundled set such as "
            "hurricanes. Or type points with --x 1,2,3 --y 2,4,5."
        )
    if " ~ " in words[0]:
        raise InputError(f'The data come before the formula: {words[1]} "{words[0]}".')
    return words.pop(0)


def typed_points(arguments: Namespace) -> list[dict[str, str]] | None:
    """Each --at is a point, or every combination of its lists.

    Options that each name different columns, as in `--at x=1 --at g=a`, are one point.
    """
    if not arguments.at:
        return None
    from exactreg.models.points import every_combination

    given = [assignments(words, "--at") for words in arguments.at]
    merged = {name: value for point in given for name, value in point.items()}
    if len(merged) == sum(map(len, given)):
        given = [merged]
    lists = (
        {name: point_values(text, arguments.decimal) for name, text in point.items()}
        for point in given
    )
    return [point for values in lists for point in every_combination(values)]
