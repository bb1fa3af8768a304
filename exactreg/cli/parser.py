"""A command's parser, made from the declarations of its options."""

import argparse
import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NoReturn

from exactreg.command import Command, Option
from exactreg.data.bundled import BUNDLED
from exactreg.data.options import ReadOptions
from exactreg.errors import InputError, quoted, suggestion
from exactreg.files import exists
from exactreg.models.options import ModelOptions, UnitOptions
from exactreg.models.other_fit import KindOptions
from exactreg.steps.options import StepOptions

_GROUPS = {
    "data": ReadOptions,
    "model": ModelOptions,
    "other kinds of model": KindOptions,
    "units": UnitOptions,
    "working": StepOptions,
}
_WORDS = {
    "formula": (
        "DATA [FORMULA]",
        'a file, - for standard input, or a bundled set; then a formula such as "y ~ x", '
        "which a bundled set or a table of two columns does not need",
    ),
    "givens": ("NAME=VALUE...", "or a file of such lines, or a printout"),
    "work": ("WORK...", "work files, or - for standard input"),
    "table": ("TABLE", "a file, or - for standard input"),
    "text": ("EQUATION", "in quotes"),
}


class Parser(argparse.ArgumentParser):
    def __init__(self, command: Command) -> None:
        self.command, program = command, f"exactreg {command.name}"
        first = next(iter(command.positional or [command.rest]), "")
        words, about = _WORDS.get(
            first, (f"[{first.upper()}]" * bool(first), "with none, they are listed")
        )
        more = f" [{command.rest.upper()}...]" if command.rest and command.positional else ""
        text = (command.__doc__ or "").replace("\n    ", "\n").partition(">>>")[0].strip()
        super().__init__(
            program,
            f"%(prog)s {words}{more} [options]",
            text,
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=90),
            allow_abbrev=False,
        )
        self.add_argument(
            "words", nargs="*", metavar=words, help=about if first else argparse.SUPPRESS
        )
        self.groups = {title: self.add_argument_group(title) for title in (*_GROUPS, "output")}
        if "level" in command.options and "sheet" in command.options:
            for name, example in (("x", "1,2,3"), ("y", "2,4,5")):
                self.groups["data"].add_argument(
                    f"--{name}", metavar=example, help=f"typed values of {name}, in place of DATA"
                )
        if "at" in command.options:
            self.add_argument(
                "--at",
                metavar="NAME=VALUE",
                nargs="+",
                action="append",
                help="a point; x=1,2,3 gives three, and --at can be repeated",
            )
        for option in command.options.values():
            titles = (
                title for title, kind in _GROUPS.items() if option.name in kind.__annotations__
            )
            if option.help and option.name != "exact":  # that one is with the output
                self.add_option(
                    option, next(titles, "") if "formula" in command.options or command.rest else ""
                )

    def add_option(self, option: Option, group: str = "") -> None:
        flags = ["--" + option.name.replace("_", "-"), *["--centre"] * (option.name == "center")]
        how: dict[str, Any] = {"metavar": option.metavar.removesuffix("...")}
        if option.name in ("plots", "fractions"):
            flags, how = [f"--no-{option.name}"], {"action": "store_false"}
        elif option.kinds == (bool,) and not option.choices:
            how = {"action": "store_true"}
        elif option.kinds == (int,):
            how["type"] = int
        elif option.name in ("steps", "ar1"):
            how |= {"nargs": "?", "const": True}
        elif option.metavar.endswith("..."):
            how |= {"nargs": "+", "action": "extend"}
        elif Mapping in option.kinds or Sequence in option.kinds:
            how["action"] = "append"
        add = self.groups.get(group, self).add_argument
        add(*flags, dest=option.name, default=None, help=option.help, **how)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")

    def read(self, words: list[str]) -> argparse.Namespace:
        # argparse would take `-1,2,3` or `-x=1` for an option, but not after a space.
        words = [f" {w}" if re.match(r"-[0-9.(]|-[^-o].*[=<>]", w) else w for w in words]
        if (
            "--ar1" in words[:-1]
            and words[(at := words.index("--ar1")) + 1][:1] not in " 0123456789."
        ):
            words.append(words.pop(at))  # what follows it is no ρ
        if "--steps" in words[:-1]:
            at = words.index("--steps")
            if not _names_quantities(*words[at + 1 : at + 3]):
                words.append(words.pop(at))
        arguments, unknown = self.parse_known_intermixed_args(words)
        if unknown:
            typed = unknown[0].partition("=")[0]
            is_real = (
                typed.lstrip("-") in ModelOptions.__annotations__ | KindOptions.__annotations__
            )
            hint = (
                " This command does not take it."
                if is_real
                else suggestion(typed, re.findall(r"--[a-z-]+", self.format_help()))
            )
            raise InputError(
                f"{quoted(unknown[0])} is not expected.{hint} See `{self.prog} --help`."
            )
        if codes := getattr(arguments, "missing", None):  # it may have taken the formula too
            arguments.words += [word for word in codes if "~" in word]
            arguments.missing = [word for word in codes if "~" not in word]
        return arguments


def _names_quantities(word: str, following: str = "") -> bool:
    """Whether the word after --steps belongs to it, and is not the data or a given."""
    is_names = re.fullmatch(r"[\w, ]+", re.sub(r"\[[^]]*\]", "", word)) and not word[0].isdigit()
    is_given = following.startswith("=")
    return bool(is_names) and not is_given and word.lower() not in BUNDLED and not exists(word)
