"""A command's options as the fields of a form, and what is typed there as options again."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from exactreg.command import Option
from exactreg.errors import InputError, quoted
from exactreg.typed import mapping_for

Typed = Mapping[str, Any]  # text, or true and false, by the name of the field

_LABELS = {
    "against": "Reduced model",
    "along": "Horizontal axis",
    "at": "Point",
    "by": "Compare by",
    "center": "Centre",
    "covariance": "Covariance matrix",
    "decimal": "Decimal mark",
    "explain": "Explain the coefficients",
    "find": "Also find",
    "ar1": "AR(1) errors",
    "formulas": "Formulas",
    "given": "Given values",
    "guess": "Your line",
    "inverse": "Observed y",
    "kind": "Plot",
    "n": "Rows",
    "ridge": "Ridge K",
    "tested": "Slopes tested",
    "slopes": "Slopes in all",
    "level": "Confidence level",
    "missing": "Missing values",
    "names": "Column names",
    "null": "Null value",
    "reference": "Reference level",
    "robust": "Robust errors",
    "steps": "Show the steps",
    "to": "Convert to",
    "type": "Type of sums of squares",
    "without": "Leave out rows",
}
_PLAIN = ("steps", "kind")  # their labels say all
_CHOICES = {
    "panel": "four checks of the residuals",
    "decomposition": "total, explained and residual",
    "lines": "three lines",
    "residuals-x": "residuals against x",
    "order": "residuals in row order",
    "box-cox": "Box-Cox profile",
    "qq": "normal Q-Q",
}


def label_of(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " ").capitalize())


def field_for(option: Option) -> dict[str, Any]:
    example = option.metavar.removesuffix("...").strip('"')
    choices = example.split("|") if "|" in example else list(option.choices)
    return {
        "name": option.name,
        "label": label_of(option.name),
        "help": f"{option.help[:1].upper()}{option.help[1:]}." * (option.name not in _PLAIN),
        "kind": "choice" if choices else "flag" if option.kinds[0] is bool else "text",
        "choices": [[own, _CHOICES.get(own, own)] for own in choices],
        "example": "" if re.fullmatch("[A-Z]+", example) else example.lower(),
    }


def without_flags(text: str, names: Iterable[str]) -> str:
    """A note may name one of these options as a terminal has it."""
    for name in names:
        text = text.replace(f" --{name.replace('_', '-')}", f" “{label_of(name)}”")
    return text


def options_from(typed: Typed, declared: Mapping[str, Option]) -> dict[str, Any]:
    """Those that are filled in. A command will refuse any that it does not take."""
    options = {}
    for name, value in typed.items():
        if value := value.strip() if isinstance(value, str) else value:
            with blamed_on(name):
                is_text = name in declared and isinstance(value, str)
                options[name] = _read(declared[name], value) if is_text else value
    return options


def _read(option: Option, text: str) -> object:
    if option.kinds == (int,):
        if not re.fullmatch("[0-9]{1,9}", text):
            raise InputError(f"‹{option.name}› must be a whole number, not {quoted(text)}.")
        return int(text)
    if Mapping in option.kinds:
        between_pairs = r"[,;]\s*(?=[^,;=]+=)" if re.search("[,;][^,;=]+=", text) else None
        tight = re.sub(r"\s*=\s*", "=", text)
        first, equals, rest = tight.partition("=")
        words = re.split(between_pairs or r"\s+(?=[^\s=]+=)", rest)
        return mapping_for(option, [first + equals + words[0], *words[1:]])
    between = r"\s*[,;]\s*" if option.name in ("without", "by") else r"[,;]\s+|;|\s+"
    return re.split(between, text) if option.metavar.endswith("...") else text


@contextmanager
def blamed_on(field: str, /, **earlier: Callable[[], object]) -> Iterator[None]:
    """An error belongs to the first field whose attempt gives it, to one that it names, or here."""
    try:
        yield
    except InputError as error:
        culprits = (name for name, attempt in earlier.items() if _gives(attempt, error))
        error.field = next(culprits, error.field or field)
        raise


def _gives(attempt: Callable[[], object], error: InputError) -> bool:
    try:
        attempt()
    except InputError as own:
        return own.message == error.message
    return False
