"""Who is in the class, from Canvas's gradebook, Moodle's worksheet or any table of names."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from exactreg import limits
from exactreg.course.classroom.cells import Cells, read_cells
from exactreg.data.text import tidy
from exactreg.errors import InputError, listing, quoted

CANVAS, MOODLE, TABLE = "canvas", "moodle", "table"
# Headings, without their case, accents or punctuation. Moodle translates its own.
_WHOLE_NAME = "(student|full|display|preferred)?name|student|vollstandigername|nomcomplet"
_WHOLE_NAME += "|nombrecompleto|naam|volledigenaam|nomecompleto|姓名|氏名|фио"
_GIVEN = "(student)?(first|given|fore)(names?)?|vorname|prenom|nombre|voornaam|nome|имя|名"
_FAMILY = "(student)?(last|family|sur)(names?)?|nachname|nom(defamille)?|apellidos?|achternaam"
_FAMILY += "|cognome|sobrenome|фамилия|姓"
_IDS = (  # the better ones first
    "(student|user|sisuser|orgdefined|university)?id(number|no|nummer)?|student(number|no)|sid",
    "matri[ck].*|numero(didentification|etudiant|deid)|(roll|registration)(number|no)|学号",
    "username|(sis)?login(id)?|netid|anmeldename",
)
_OF_CANVAS = ("id", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section")
_GRADE = "grade|bewertung|note|calificacion|valutazione|cijfer|nota|оценка|評点"
_PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")


class Student(NamedTuple):
    id: str  # Canvas's ID, Moodle's participant number, or else the table's ID or email
    name: str
    email: str
    other_ids: tuple[str, ...]
    cells: tuple[str, ...]  # of the gradebook's row
    excused: tuple[str, ...] = ()  # from these of Canvas's assignments


class Roster(NamedTuple):
    """With what is needed to write a gradebook that the same system takes back."""

    platform: str
    students: tuple[Student, ...]
    headings: tuple[str, ...]
    separator: str
    has_commas: bool  # as its decimal mark
    grade_column: int | None = None  # in Moodle's worksheet; its maximum is in the next
    assignments: tuple[str, ...] = ()  # the headings of those that Canvas has already

    def column_for(self, title: str) -> str:
        """The gradebook's heading for a set. Canvas adds its own number to one that it has."""
        title = title or "Points"
        known = (own for own in self.assignments if re.sub(r" \(\d+\)$", "", own) == title)
        return next(known, title)


def bare(text: str) -> str:
    """Letters and digits alone, without case or accents.

    >>> bare("Zoë O'Neil-Smith")
    'zoeoneilsmith'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read_roster(path: str) -> Roster:
    roster = roster_of(path, read_cells(path))
    counts = Counter(own.id.casefold() for own in roster.students)
    if twice := [own for own, count in counts.items() if count > 1]:
        raise InputError(f"{path} has {listing(twice, 3)} more than once. Each ID needs one row.")
    if not 1 <= len(counts) <= limits.STUDENTS:
        raise InputError(f"{path} must list from 1 to {limits.STUDENTS} students.")
    return roster


def roster_of(path: str, cells: Cells) -> Roster:
    """A title may stand above the headings."""
    tops = enumerate(cells.rows[:10])
    tables = [_Table(path, own, cells.rows[top + 1 :], cells.separator) for top, own in tops]
    for table in tables:
        if roster := table.canvas() or table.worksheet() or table.any_other():
            return roster
    for table in tables[:1]:  # Moodle's participants, in any language
        table.names = [j for j in (0, 1) if j not in table.ids and table.emails == [2]]
        if roster := table.any_other():
            return roster
    first = listing(filter(None, cells.rows[0])) if cells.rows else "none"
    raise InputError(
        f"{path} needs a column headed Name, or First name and Last name, and one headed ID or "
        f"Email. Its headings are {first}."
    )


class _Table:
    def __init__(self, path: str, headings: list[str], rows: list[list[str]], separator: str):
        self.path, self.headings, self.rows, self.separator = path, headings, rows, separator
        self.bare = list(map(bare, headings))
        given, family, whole = (self._headed(own)[:1] for own in (_GIVEN, _FAMILY, _WHOLE_NAME))
        # In German, a Name beside a Vorname is the family name.
        self.names = [*given, *(family or whole)] if given else whole or family
        self.names = whole if whole and family else self.names
        self.ids = [j for pattern in _IDS for j in self._headed(pattern)]
        self.emails = [j for j in range(len(headings)) if self._has_emails(j)][:1]

    def _headed(self, pattern: str) -> list[int]:
        return [j for j, own in enumerate(self.bare) if re.fullmatch(pattern, own)]

    def _has_emails(self, j: int) -> bool:
        count = sum(bool(re.fullmatch(r"[^\s@]+@\S+", row[j].strip())) for row in self.rows)
        return "@" not in self.headings[j] and 2 * count > len(self.rows) * (
            "mail" not in self.bare[j]
        )

    def _roster(
        self, platform: str, ids: Sequence[str], rows: Sequence[list[str]], kept: Sequence[int]
    ) -> Roster:
        students = (
            Student(
                re.sub(r"^(\d+)\.0$", r"\1", id),  # as pandas writes a whole number
                tidy(" ".join(row[j] for j in self.names)) or id,
                "".join(tidy(row[j]) for j in self.emails),
                tuple(own for j in self.ids if (own := tidy(row[j])) not in ("", id)),
                tuple(row[j] for j in kept),
            )
            for id, row in zip(ids, rows, strict=True)
        )
        headings = tuple(self.headings[j] for j in kept)
        return Roster(platform, tuple(students), headings, self.separator, self.separator == ";")

    def canvas(self) -> Roster | None:
        start = {"student": 1, "lastname": 2}.get(self.bare[0], 0)
        if not start or self.bare[start : start + 1] != ["id"] or "section" not in self.bare:
            return None
        end = self.bare.index("section") + 1
        above = [row for row in self.rows if not row[start].strip()]
        rows = [row for row in self.rows if row[start].strip()]
        is_a_note = (not row[0].strip() or row[0][0] == " " or "Points" in row[0] for row in above)
        if not ({*self.bare[start:end]} <= {*_OF_CANVAS} and all(is_a_note)):
            return None
        rows = [row for row in rows if bare("".join(row[:start])) != "studenttest"]
        roster = self._roster(CANVAS, [tidy(row[start]) for row in rows], rows, range(end))
        students = (
            own._replace(
                excused=tuple(h for h, cell in zip(self.headings, row, strict=True) if cell == "EX")
            )
            for own, row in zip(roster.students, rows, strict=True)
        )
        roster = roster._replace(students=tuple(students))
        has_points = any(re.fullmatch(r"\d+\.\d\d?", own) for row in above for own in row)
        return roster._replace(
            has_commas=roster.has_commas and not has_points, assignments=tuple(self.headings[end:])
        )

    def worksheet(self) -> Roster | None:
        """Its rows start with a word and a number, and all have the same maximum grade."""
        if is_named := self.bare[0] == "identifier" and "grade" in self.bare:
            self.rows = [row for row in self.rows if _PARTICIPANT.fullmatch(tidy(row[0]))]
        found = [_PARTICIPANT.fullmatch(tidy(row[0])) for row in self.rows]
        columns = [{row[j] for row in self.rows} for j in range(len(self.headings))]
        maxima = [
            j - 1
            for j, own in enumerate(columns)
            if j > 1 and len(own) == 1 and re.fullmatch(r"[1-9]\d*[.,]\d+", min(own))
        ]
        if not (all(found) and len({own[1] for own in found if own}) == 1):
            return None
        if not (is_named or (maxima and len(self.headings) > 6)):
            return None
        grade = next(iter(self._headed(_GRADE)), None) or maxima[-1]
        is_blind = self.bare[1] == "status" or grade == 1
        self.names, self.ids = self.names or [int(not is_blind)], [j for j in self.ids if j]
        ids, every = [own[2] for own in found if own], range(len(self.headings))
        has_commas = "," in "".join(self.rows[0][grade + 1 : grade + 2])
        roster = self._roster(MOODLE, ids, self.rows, every)
        return roster._replace(has_commas=has_commas, grade_column=grade)

    def any_other(self) -> Roster | None:
        keys = [*self.ids, *self.emails]
        if not (self.names and keys):
            return None
        rows = [row for row in self.rows if any(row[j].strip() for j in (*self.names, *keys))]
        key = next((j for j in keys if all(row[j].strip() for row in rows)), None)
        if key is None:
            row = next(row for row in rows if not row[keys[0]].strip())
            name = quoted(" ".join(row[j] for j in self.names))
            raise InputError(f"In {self.path}, {name} has no {self.headings[keys[0]]}.")
        kept = sorted({*self.names, *keys, *self._headed("section|groups?|class")})
        return self._roster(TABLE, [tidy(row[key]) for row in rows], rows, kept)
