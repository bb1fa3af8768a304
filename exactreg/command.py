"""A command is a typed function. Its signature gives the command line and the JSON call too.

An option is declared as `Annotated[type, help]` or `Annotated[type, help, metavar]`. A set of
options that commands share is a `TypedDict` of these, taken as `**options: Unpack[TheSet]`.
A metavar that ends in ... takes several words. An option with no help is not on the command line.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import update_wrapper
from numbers import Integral
from os import PathLike
from types import MethodType, NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    Unpack,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from exactreg.arithmetic.usable import usable
from exactreg.errors import InputError, listing, quoted, require_choice, suggestion

if TYPE_CHECKING:
    from inspect import Signature

_HAS_STAR, _HAS_TWO_STARS = 4, 8  # the flags of a function with *arguments and **keywords
F = TypeVar("F", bound=Callable[..., Any])
_WORDS = {
    bool: "True or False",
    int: "a whole number",
    str: "text",
    Mapping: "a mapping",
    PathLike: "a path",
}


class Option(NamedTuple):
    name: str
    kinds: tuple[Any, ...]  # the types that it takes, without their parameters
    choices: tuple[str, ...]
    help: str
    metavar: str
    maps_to_text: bool

    def checked(self, value: object) -> object:
        if self.choices and not any(_is_a(kind, value) for kind in self.kinds):
            spelled = next(
                (own for own in self.choices if own.lower() == str(value).lower()), value
            )
            require_choice(f"‹{self.name}›", spelled, self.choices)
            return spelled
        if not any(_is_a(kind, value) for kind in self.kinds):
            wanted = dict.fromkeys(
                _WORDS.get(
                    kind,
                    "a list" if kind is Sequence else f"a {kind.__name__.removeprefix('Other')}",
                )
                for kind in self.kinds
            )
            given = quoted(value if isinstance(value, str) else repr(value))
            raise InputError(f"‹{self.name}› must be {listing(wanted, last='or')}, not {given}.")
        if self.maps_to_text and isinstance(value, Mapping):
            for key in (key for key, own in value.items() if not isinstance(own, str)):
                raise InputError(f"In ‹{self.name}›, {key} must be given text.")
        return value


def _is_a(kind: Any, value: object) -> bool:
    if kind is Sequence:
        return isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    if kind is bool:
        return isinstance(value, Integral) or type(value).__name__ in ("bool", "bool_")
    if kind is int:
        return isinstance(value, Integral) and not isinstance(value, bool)
    return isinstance(value, kind)


def _option(name: str, annotation: Any) -> Option:
    if get_origin(annotation) is Union and get_origin(get_args(annotation)[0]) is Annotated:
        annotation = get_args(annotation)[0]  # a declared option, or None
    declared, *notes = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    members = get_args(declared) if get_origin(declared) in (Union, UnionType) else [declared]
    members = [own for own in members if own is not NoneType]
    choices = [word for own in members if get_origin(own) is Literal for word in get_args(own)]
    help_text, metavar, *_ = [*notes, "", ""]
    kinds = tuple(get_origin(own) or own for own in members if get_origin(own) is not Literal)
    metavar = metavar or "|".join(choices)
    return Option(name, kinds, tuple(choices), help_text, metavar, Mapping[str, str] in members)


def options_in(option_set: Any) -> dict[str, Option]:
    """Those of a `TypedDict`."""
    return {name: _option(name, own) for name, own in option_set.__annotations__.items()}


def only(option_set: Any, options: Mapping[str, Any]) -> Any:
    """Those of the options that belong to this set."""
    return {name: value for name, value in options.items() if name in option_set.__annotations__}


class Command:
    """A function whose options are checked when it is called."""

    __test__ = False  # so that pytest does not collect `exactreg.test`

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function, self.name, code = function, function.__name__, function.__code__
        self.positional = list(code.co_varnames[: code.co_argcount])
        self.required = self.positional[: code.co_argcount - len(function.__defaults__ or ())]
        starred = list(code.co_varnames[code.co_argcount + code.co_kwonlyargcount :])
        self.rest = starred.pop(0) if code.co_flags & _HAS_STAR else ""
        self.annotations = get_type_hints(function, include_extras=True)
        del self.annotations["return"]
        more = self.annotations.pop(starred[0]) if code.co_flags & _HAS_TWO_STARS else None
        self.shared = get_args(more)[0].__annotations__ if get_origin(more) is Unpack else {}
        self.takes_any_keyword = more is not None and not self.shared
        self.options = {n: _option(n, kind) for n, kind in (self.annotations | self.shared).items()}

    @property
    def __signature__(self) -> "Signature":
        """For `help` and a notebook's completion, with each shared option written out."""
        from inspect import Parameter, signature

        declared = signature(self.function)
        first = list(declared.parameters.values())[: -1 if self.shared else None]
        shared = (
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in self.shared.items()
        )
        return declared.replace(parameters=[*first, *shared])

    def __get__(self, fit: object, owner: object = None) -> Any:
        """Like any function, it can be a method."""
        return self if fit is None else MethodType(self, fit)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.run(arguments, keywords)

    def run(self, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        has_fit = bool(arguments) and hasattr(arguments[0], "model") and "data" in self.positional
        if has_fit:  # it stands for both the formula and the data
            arguments = [arguments[0], keywords.get("data"), *arguments[1:]]
            keywords = {name: value for name, value in keywords.items() if name != "data"}
        if len(arguments) > len(self.positional) and not self.rest:
            raise InputError(
                f"With a fit, {self.name}() takes no data, and takes its options by name."
                if has_fit
                else f"{self.name}() takes {listing(self.positional) or 'nothing'} by position. "
                "Give the rest by name."
            )
        given = dict(zip(self.positional, arguments, strict=False))
        if twice := given.keys() & keywords.keys():
            raise InputError(f"{listing(twice)} is given twice, by position and by name.")
        options = self._checked(self._gathered(given | dict(keywords)))
        for name in self.required:
            if name not in options:
                raise InputError(f"{self.name} needs ‹{name}›.")
        first = [options.pop(name, None) for name in self.positional]
        try:
            return usable(self.function(*first, *arguments[len(first) :], **options))
        except InputError as error:
            texts = {**given, **keywords} | {self.rest: arguments[len(first) :]}
            raise error.traced_to(texts) from None

    def _gathered(self, given: dict[str, Any]) -> dict[str, Any]:
        """For a command that takes a point, keywords that are no options are its columns."""
        if "at" not in self.options or not isinstance(given.get("at", {}), Mapping | None):
            return given
        columns = getattr(getattr(given.get("formula"), "model", None), "inputs", ())
        if not given.get("at") and (
            shared := (given.keys() & self.options.keys() & {*columns}) - {"formula"}
        ):
            name = min(shared)
            raise InputError(f"{name} is an option too. Give the column as ‹at {name}=...›.")
        point = {name: given.pop(name) for name in list(given) if name not in self.options}
        return given | {"at": {**(given.get("at") or {}), **point}} if point else given

    def _checked(self, given: Mapping[str, Any]) -> dict[str, Any]:
        for name in given.keys() - (self.options.keys() - {self.rest}):
            if given[name] is not None and not self.takes_any_keyword:
                hint = suggestion(name, self.options)
                raise InputError(f"{self.name} takes no ‹{name}›.{hint}")
        return {
            name: self.options[name].checked(value) if name in self.options else value
            for name, value in given.items()
            if value is not None
        }


def command(function: F) -> F:
    """Its docstring is the command line's help."""
    return cast(F, Command(function))
