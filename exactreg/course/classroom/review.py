"""The table in which a person gives points and comments. Nothing typed there is ever dropped."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from hashlib import sha256
from string import ascii_lowercase

from exactreg.checking.report import points_text
from exactreg.course.classroom.cells import read_cells
from exactreg.data.writing import csv_bytes
from exactreg.errors import InputError, listing, quoted
from exactreg.files import exists

TOTAL, WHOSE = "total", "whose?"
COLUMNS = (
    *("needs", "student", "name", "item", "written", "expected", "out_of"),
    *("points", "comment", "belongs_to", "file", "ref"),
)
_TYPED = ("points", "comment", "belongs_to")
_UNUSED = "Not used, since this work has changed or was not among the files."
Row = dict[str, str]


class Review:
    """Each run makes its rows afresh, and carries over what was typed in the row with that ref."""

    def __init__(self, path: str, set_id: str | None) -> None:
        self.path, self._set_id = path, set_id
        self.rows: list[Row] = []
        self.faults: list[tuple[Row, str]] = []  # in what was typed; nothing is written with any
        self._whose: list[Row] = []
        self._earlier: dict[str, list[Row]] = {}
        self._added: list[str] = []  # the instructor's own columns
        self._separator = ","
        if exists(path):
            self._read()

    def _read(self) -> None:
        cells = read_cells(self.path)
        if not cells.rows:
            return
        headings, self._separator = [own.strip() for own in cells.rows[0]], cells.separator
        if lacking := [own for own in ("ref", "points", "comment") if own not in headings]:
            raise InputError(
                f"{self.path} is not a review table, since it has no column {listing(lacking)}. "
                "Put that back, or name another file with ‹review›."
            )
        headings = [
            own if own and own not in headings[:j] else f"column {j + 1}"
            for j, own in enumerate(headings)
        ]
        self.take(dict(zip(headings, own, strict=True)) for own in cells.rows[1:])

    def take(self, rows: Iterable[Row]) -> None:
        """Rows from before. Only those with something typed in them matter."""
        for row in rows:
            self._added += (own for own in row if own not in (*COLUMNS, *self._added))
            if any(row.get(own, "").strip() for own in (*_TYPED, *self._added)):
                self._earlier.setdefault(row["ref"].strip(), []).append(row)

    def row(self, about: Sequence[object], **cells: str) -> Row:
        """`about` is the work that it is for. Its ref is letters, which no spreadsheet alters."""
        digest = sha256(ascii([self._set_id, *about]).encode()).digest()
        ref = "".join(ascii_lowercase[byte % 26] for byte in digest[:12])
        row = dict.fromkeys(COLUMNS, "") | cells | {"ref": ref}
        for earlier in self._earlier.pop(ref, ()):
            for name in (*_TYPED, *self._added):
                if (typed := earlier.get(name, "").strip()) and row.get(name, "") not in (
                    "",
                    typed,
                ):
                    self.faults.append((row, f"It is there twice, with two values of {name}."))
                row[name] = typed or row.get(name, "")
        self.rows.append(row)
        self._whose += [row] * (row["item"] == WHOSE)
        return row

    def comments_on_files(self, names: Sequence[str]) -> list[str]:
        """Those that were typed while it was not known whose the files were."""
        rows = (row for row in self._whose if {*row["file"].split("\n")} & {*names})
        return [row["comment"] for row in rows if row["comment"]]

    def points(self, row: Row, out_of: Fraction) -> Fraction | None:
        if not (typed := row["points"]):
            return None
        is_a_number = re.fullmatch(r"\d{1,9}([.,]\d{0,9})?|[.,]\d{1,9}", typed)
        if not is_a_number or (points := Fraction(typed.replace(",", "."))) > out_of:
            wanted = f"a number from 0 to {points_text(out_of)}"
            self.faults.append((row, f"Its points must be {wanted}, not {quoted(typed)}."))
            return None
        return points

    def refuse_faults(self) -> None:
        said = [
            f"{row['item']} for {row['name'] or row['file']}. {why}" for row, why in self.faults
        ]
        if said:
            raise InputError(f"In {self.path}, see {' Also see '.join(said[:5])}")

    @property
    def unused(self) -> list[Row]:
        return [row | {"needs": _UNUSED} for own in self._earlier.values() for row in own]

    def in_order(self) -> list[Row]:
        """What waits for a person comes first, with the answers to one part together."""
        rows = sorted(
            self.rows, key=lambda row: (not row["needs"], row["item"] != WHOSE, row["item"])
        )
        return [*rows, *self.unused]

    def content(self) -> bytes:
        columns = [*COLUMNS, *self._added]
        cells = ([row.get(own, "") for own in columns] for row in self.in_order())
        return csv_bytes([columns, *cells], self._separator, is_marked=True)


def typed_text(cell: str) -> str:
    """Without the ' that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?=\s*[-=+@])", "", cell)
