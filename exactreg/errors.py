"""The one exception that bad input raises, and helpers for wording it."""

import re
import sys
from collections.abc import Iterable, Mapping

OPTION = r"‹([a-z_0-9]+)((?: [^›]*)?)›"


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the way out.

    A message names an option as ‹level› or ‹decimal comma›, and each interface words that in
    its own way. `field` is the option at fault, and `span` the place in its text.

    >>> error = InputError("Add ‹hidden_rows skip› or ‹missing -9 99›.")
    >>> print(error.in_shell(), error, error.field, sep="\\n")
    Add --hidden-rows skip or --missing -9 99.
    Add hidden_rows="skip" or missing=[-9, 99].
    hidden_rows
    """

    def __init__(self, message: str, text: str = "", span: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.message, self.text, self.span = message, text, span
        self.field = match[1] if not span and (match := re.search(OPTION, message)) else None

    def __str__(self) -> str:
        return re.sub(OPTION, _as_keyword, self.message)

    def in_shell(self) -> str:
        return in_shell(self.message)

    def traced_to(self, arguments: Mapping[str, object]) -> "InputError":
        """The same error, with the argument whose text it points into as its field."""
        for name, value in arguments.items() if self.span and not self.field else ():
            texts = value if isinstance(value, list | tuple) else [value]
            if any(isinstance(own, str) and self.text in " ".join(own.split()) for own in texts):
                self.field = name
                break
        return self


def in_shell(message: str) -> str:
    return re.sub(OPTION, lambda match: f"--{match[1].replace('_', '-')}{match[2]}", message)


def _as_keyword(match: re.Match[str]) -> str:
    from shlex import split

    def value(word: str) -> str:
        return word if re.fullmatch(r"-?[\d.]+", word) else f'"{word}"'

    name, words = match[1], split(match[2]) if match[2].count("'") % 2 == 0 else [match[2]]
    pairs = [word.split("=", 1) for word in words]
    if words and name != "missing" and all(len(pair) == 2 for pair in pairs):
        return f"{name}={{{', '.join(f'{value(key)}: {value(own)}' for key, own in pairs)}}}"
    listed = ", ".join(map(value, words))
    return f"{name}=[{listed}]" if len(words) > 1 else f"{name}={listed}"


def listing(items: Iterable[object], most: int = 12, last: str = "and") -> str:
    """Join items as a sentence would, leaving out the end of a long list.

    >>> listing([1, 2, 3])
    '1, 2 and 3'
    >>> listing(range(9), most=2)
    '0, 1 and 7 more'
    """
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def about_file(name: str, message: str) -> str:
    """The message, with the file's name before it unless it has that already."""
    return message if name in message else f"{name}: {message}"


def counted(count: int, noun: str) -> str:
    """A count with its noun: `1 row`, `2 rows`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def quoted(text: str, most: int = 60) -> str:
    """A user's text in quotes, cut short if it would swamp the message."""
    return f"'{text}'" if len(text) <= most else f"'{text[:most]}...'"


def shell_word(text: str) -> str:
    """A user's text as it must be typed in a command, so that a way out can be pasted."""
    from shlex import quote

    return quote(text)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence proposing the known word nearest to a mistyped one, or nothing.

    >>> suggestion("wieght", ["height", "weight"])
    " Did you mean 'weight'?"
    """
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold(), by_folded, n=1)
    return f" Did you mean {quoted(by_folded[nearest[0]])}?" if nearest else ""


def require_choice(what: str, word: object, choices: Iterable[str]) -> None:
    """Refuse a word that is not one of the choices."""
    known = list(choices)
    if word not in known:
        raise InputError(
            f"{what} must be {listing(known, most=30, last='or')}, not {quoted(str(word))}."
            + suggestion(str(word), known)
        )


def missing_extra(job: str, package: str, extra: str) -> InputError:
    if sys.platform == "emscripten":  # Python is running inside a browser
        return InputError(f"{job} cannot be done in this page. It needs an installed exactreg.")
    return InputError(
        f"{job} needs {package}. Install it with: python -m pip install {package} "
        f'(or, in a clone of exactreg: python -m pip install ".[{extra}]").'
    )
