"""A class of four, and the ways to set it work and to mark that."""

import csv
import io
import json
from pathlib import Path

import exactreg
from benchmarks.classroom import SPEC, filled, table, worked

KEY, REVIEW = "week3/keys/key.json", "week3/keys/review.csv"
PEOPLE = [["Student 01", "007", "a@example.org"], ["Student 02", "8", "b@example.org"]]
PEOPLE += [["Student 02", "9", "c@example.org"], ["=学生 04", "10", "d@example.org"]]


def put(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def rows_of(path, **dialect):
    return list(csv.DictReader(io.StringIO(Path(path).read_text("utf-8-sig")), **dialect))


def make(roster=None, spec=SPEC, folder="week3", formats=(), **options):
    put("roster.csv", roster or table([["Name", "Student ID", "Email"], *PEOPLE]))
    exercises = exactreg.exercise(put("week3.toml", spec), roster="roster.csv", **options)
    exercises.write(folder, formats=formats, force=True)
    return json.loads(Path(folder, "keys/key.json").read_text())


def form(id, changes=(), is_named=True):
    row = next(own for own in rows_of("week3/keys/mail-merge.csv") if own["id"] == id)
    text, data = (Path("week3", row[key]).read_text("utf-8-sig") for key in ("txt", "data1"))
    lines = filled(text, worked(data) | dict(changes)).splitlines(keepends=True)
    return "".join(own for own in lines if is_named or not own.startswith(("# Name", "# ID")))


def grades(work="in", **options):
    exactreg.check(work, key=KEY, gradebook="grades.csv", **options)
    return [own["Week 3"] for own in rows_of("grades.csv")]


def type_in(match, separator=",", **cells):
    rows = rows_of(REVIEW, delimiter=separator)
    (row,) = (own for own in rows if match.items() <= own.items())
    row.update(cells)
    with open(REVIEW, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(row), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows[::-1])
