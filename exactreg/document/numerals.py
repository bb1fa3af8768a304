"""A column of rounded numbers, which is held as text, since it may be very long."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat

from exactreg.document.display import INEXACT
from exactreg.document.inline import Inline, Numeral, Phantom

_WHOLE_PART = "-0123456789"


class Numerals:
    """Each is padded on the right, so that the decimal points are in line.

    >>> column = Numerals()
    >>> column.extend(["1.25", "10†"])
    >>> list(column.padded())
    ['1.25', '10†  ']
    """

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._count = 0
        self.others: dict[int, Inline] = {}  # the cells that are no numerals, by row

    def __len__(self) -> int:
        return self._count

    def extend(self, texts: Sequence[str]) -> None:
        """Each has its mark, if any. A row that is among the `others` has no text."""
        self._blocks += ["\n".join(texts)] if texts else []
        self._count += len(texts)

    def drop_marks(self) -> None:
        self._blocks = [block.replace(INEXACT, "") for block in self._blocks]

    def _texts(self) -> Iterator[str]:
        return chain.from_iterable(map(str.split, self._blocks, repeat("\n")))

    def _tails(self) -> Iterator[str]:
        return map(str.lstrip, self._texts(), repeat(_WHOLE_PART))

    def padded(self) -> Iterator[str]:
        """As plain text, with spaces."""
        most = max(map(len, self._tails()), default=0)
        spaces = [" " * (most - length) for length in range(most + 1)]
        return map(str.__add__, self._texts(), map(spaces.__getitem__, map(len, self._tails())))

    def __iter__(self) -> Iterator[Inline]:
        longest = max(self._tails(), key=len, default="")
        for row, (text, tail) in enumerate(zip(self._texts(), self._tails(), strict=True)):
            if row in self.others:
                yield self.others[row]
            else:
                digits = text.rstrip(INEXACT)
                yield [Numeral(digits), text[len(digits) :], Phantom(longest[len(tail) :])]


class Rows:
    """The rows of a table that is held as columns."""

    def __init__(self, columns: Sequence[Sequence[Inline] | Numerals]) -> None:
        self.columns = columns

    def __len__(self) -> int:
        return len(self.columns[0])

    def __iter__(self) -> Iterator[list[Inline]]:
        return map(list, zip(*self.columns, strict=True))


def texts_of(column: Sequence[Inline] | Numerals, write: Callable[[Inline], str]) -> Iterable[str]:
    """A column's cells as plain text."""
    if not isinstance(column, Numerals) or column.others:
        return map(write, column)
    mark = write(INEXACT)
    return (
        column.padded()
        if mark == INEXACT
        else (own.replace(INEXACT, mark) for own in column.padded())
    )
