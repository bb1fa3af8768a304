"""From a roster to the gradebook. The simulated students say what they should score."""

import json
import zipfile
from pathlib import Path

import pytest

import exactreg
from benchmarks import classroom
from benchmarks.classroom import SPEC, table, worked
from exactreg import InputError
from exactreg.course.classroom.roster import read_roster
from exactreg.reading.documents import document_lines
from tests.exercises.small_class import (
    KEY,
    PEOPLE,
    REVIEW,
    form,
    grades,
    make,
    put,
    rows_of,
    type_in,
)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("system", ["canvas", "moodle"])
def test_a_class_of_200(cli, system):
    make(classroom.roster(system, 200))
    scores = classroom.hand_in(system, Path(), 200)
    done = cli(
        "check", "submissions.zip", "--key", KEY, "--gradebook", "g.csv", "--feedback", "f.zip"
    )
    assert classroom.grades_in(system, "g.csv") == scores
    report = " ".join(done.out.split())
    assert "(4804): Nothing was handed in" in report
    assert "(slope-inverted): It is the fraction upside down" in report
    assert {own["student"] for own in rows_of(REVIEW) if own["needs"]} == {
        *("4801", "4802", "4804", "4807", "4808")  # copied from, copier, missing, photo, repeated
    }
    with zipfile.ZipFile("f.zip") as feedback, zipfile.ZipFile("submissions.zip") as handed_in:
        names, theirs = feedback.namelist(), handed_in.namelist()
        pages = {own: " ".join(document_lines(own, feedback.read(own))) for own in names}
    assert len(pages) == 199
    if system == "canvas":
        assert [own[-9:] for own in names if own not in theirs] == ["4807.html", "4810.html"]
    else:
        assert {own.split("/")[0] for own in names} == {own.split("/")[0] for own in theirs}
    copier, in_word = (next(pages[own] for own in names if f"_{id}_" in own) for id in (4802, 4812))
    assert not any(own in copier for own in ("0001, ", "Student 0001", "4801"))
    assert "You have 7 of 7 points" in in_word


@pytest.mark.parametrize(
    ("text", "platform", "id", "name"),
    [
        (
            "\ufeffLastName;FirstName;ID;Section;A\n Points Possible;;;;7,00\n01;Student;5;A;",
            "canvas",
            "5",
            "Student 01",
        ),
        (
            "Student,ID,Section,A (1)\n,,,Manual Posting\n    Points Possible,,,7\nS 01,5,A,",
            "canvas",
            "5",
            "S 01",
        ),
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,a,b\n"
            'Teilnehmer/in5012,S 01,x,,"100,00",,',
            "moodle",
            "5012",
            "S 01",
        ),
        (
            "First name,Last name,ID number,Email address\nStudent,01,,a@example.org",
            "table",
            "a@example.org",
            "Student 01",
        ),
        (
            "Etunimi,Sukunimi,Sähköposti\nStudent,01,a@example.org",
            "table",
            "a@example.org",
            "Student 01",
        ),
        ("Stats 101\n\nStudent ID\tName\n007\tStudent 01\n", "table", "007", "Student 01"),
        ("ID,Name\nS100,Student 01", "table", "S100", "Student 01"),
        ("ID,Name\n4821.0,Student 01", "table", "4821", "Student 01"),
        ("Title\nIdentifier,Name,Email,Grade\nParticipant 5,S,a@example.org,", "moodle", "5", "S"),
    ],
)
def test_rosters(text, platform, id, name):
    roster = read_roster(put("roster.csv", text))
    assert (roster.platform, [own[:2] for own in roster.students]) == (platform, [(id, name)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,ID\nA,1\nB,1", "1 more than once"),
        ("Name,ID\nA,1\nB,", "'B' has no ID"),
        ("x,y\n1,2", "needs a column headed Name"),
        ("Name,ID\n", "from 1 to 5000"),
        ("", "needs a column"),
    ],
)
def test_bad_rosters(text, message):
    with pytest.raises(InputError, match=message):
        read_roster(put("roster.csv", text))


@pytest.mark.parametrize("options", [{}, {"variants": 2}])
def test_joining_and_leaving_change_nobody_else(options):
    def dealt(key):
        return {s["id"]: (s["variant"], key["variants"][s["variant"] - 1]) for s in key["students"]}

    before = make(**options)
    after = make(
        table([["Name", "ID"], ["Student 00", "1"], *(p[:2] for p in PEOPLE[1:])]), **options
    )
    assert after["set"] == before["set"]
    assert all(dealt(after)[id] == dealt(before)[id] for id in ("8", "9", "10"))
    assert dealt(make(**options))["007"] == dealt(before)["007"]
    assert sorted(own["variant"] for own in before["students"]) == (
        [1, 1, 2, 2] if options else [1, 2, 3, 4]
    )


def test_a_name_stays_text():
    make("Name,ID\n=../<b>学生,1", formats="html,md,tex", variants=1)
    assert "&lt;b&gt;学生" in Path("week3/students/variant-01-for-b 学生-1.html").read_text("utf-8")
    assert rows_of("week3/keys/mail-merge.csv")[0]["name"] == "'=../<b>学生"


def test_moodle_gets_each_sheet_in_its_students_folder():
    make(classroom.roster("moodle", 10), formats="html")
    with zipfile.ZipFile("week3/keys/moodle-sheets.zip") as sheets:
        text = sheets.read("Student 0003_4803_assignsubmission_file/variant-03.txt").decode()
    assert "# Name: Student 0003\n" in text


def test_who_it_is_from():
    make()
    put("in/x.txt", form("007"))
    put("in/Student 02.txt", form("8", is_named=False))  # two have that name
    put("in/Student 01.txt", form("9"))  # the file's name and the form disagree
    put("in/y.txt", "=学生 04".join(["Name: ", "\n"]) + form("10", {"b0": ""}, is_named=False))
    put("in/z.txt", "I worked with Student 01\n" + form("9", is_named=False))
    assert grades() == ["7", "", "", "6"]
    type_in({"file": str(Path("in/Student 02.txt"))}, belongs_to="8", comment="Sign it.")
    assert exactreg.check("in", key=KEY).grades[1].comments == {"total": "Sign it."}
    assert grades() == grades() == ["7", "7", "", "6"]


@pytest.mark.parametrize(
    ("more", "changes", "grade"),
    [
        ("", {"b0": ""}, "6"),
        ("my intercpt thing = 3.2", {"b0": ""}, ""),
        ("my intercpt thing = 3.2", {}, "7"),
        ("", dict.fromkeys(["xbar", "ybar", "Sxx", "Sxy", "b1", "b0", "choice (b)"], ""), ""),
    ],
)
def test_a_blank_and_never_a_silent_0(more, changes, grade):
    make()
    put("in/a.txt", f"{more}\n{form('8', changes)}")
    assert grades() == ["", grade, "", ""]


def test_a_copier_who_changes_the_variant_gets_no_follow_through():
    make()
    put("in/a.txt", form("8").replace("variant = 1", "variant = 2").replace("ID: 8", "ID: 9"))
    (sheet,) = exactreg.check("in", key=KEY).sheets
    assert (sheet.student, [own.id for own in sheet.flags]) == ("9", ["other-variant"])
    assert sheet["b1"].verdict == "follows"
    assert sheet.credited == 0


def test_two_submissions():
    make(classroom.roster("canvas", 10))
    put("in/a_4801_2_w-1.txt", form("4801", {"b0": "7777"}))
    put("in/a_4801_1_w.txt", form("4801"))
    put("in/x.txt", form("4802", {"b0": ""}))  # neither of these is known to be the later
    put("in/y.txt", form("4802"))
    put("in/c_4803_3_w.txt", form("4803"))
    put("in/c_4803_4_w.txt", form("4803", {"b0": ""}))
    put("in/d_4804_5_w.txt", form("4804", {"b0": "7777"}))
    put("in/d_4804_text.html", form("4804").partition("# Question 1")[2].replace("\n", "<p>"))
    assert [own.points for own in exactreg.check("in", key=KEY).grades[:4]] == [6, None, None, None]


def test_an_excused_student_stays_excused():
    make("Student,ID,Section,Week 3 (1),Other (2)\nS 01,1,A,EX,\nS 02,2,A,,EX")
    done = exactreg.check(put("in/b_2_1_w.txt", form("2")), key=KEY, gradebook="grades.csv")
    assert "excused" in done.grades[0].waits_for[0]
    assert not any(own["needs"] for own in rows_of(REVIEW))
    assert [own["Week 3 (1)"] for own in rows_of("grades.csv")] == ["7", "EX", "7"]


def test_typed_points_and_comments_are_merged_and_never_lost():
    make(spec=SPEC.replace("points = 0", "points = 2"))
    put("in/a.txt", first := form("8", {"words (c)": "It rises."}))
    assert grades() == ["", "", "", ""]
    type_in({"item": "1(c)"}, points="1,5", comment="- Of what?", mine="ask them")
    type_in({"student": "9"}, points="0")
    assert grades() == grades(feedback="back") == ["", "8.5", "0", ""]
    assert "says: - Of what?" in Path("back/Student 02-8.html").read_text("utf-8")
    put("in/a.txt", form("8", {"words (c)": "Other words."}))
    assert grades() == ["", "", "0", ""]
    assert [rows_of(REVIEW)[-1][key] for key in ("points", "mine")] == ["1,5", "ask them"]
    put("in/a.txt", first)
    assert grades()[1] == "8.5"
    type_in({"item": "1(c)"}, points="3")
    with pytest.raises(InputError, match="from 0 to 2, not '3'"):
        grades()


def test_a_hint_gives_no_answer():
    make()
    slope = worked(Path("week3/students/variant-01.csv").read_text("utf-8-sig"))["b1"][:5]
    put("in/a.txt", form("8", {"b1": "77.7"}))
    for hint in (False, True):
        exactreg.check("in", key=KEY, feedback="back", hint=hint)
        page = Path("back/Student 02-8.html").read_text("utf-8")
        assert (slope in page, "model answer" in page) == (not hint, not hint)


def test_bad_entries_are_reported_and_the_rest_is_marked():
    make()
    with zipfile.ZipFile("in.zip", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("a.txt", form("8"))
        file.writestr("../b.txt", form("9"))
        file.writestr("big.txt", b" " * 30_000_001)
        file.writestr("c.docx", b"PK\x03\x04 word/")
        file.writestr("__MACOSX/._a.txt", b"\0")
    assert grades("in.zip", feedback="back") == ["", "7", "", ""]
    assert sum(own["item"] == "whose?" for own in rows_of(REVIEW)) == 3
    assert not Path("../b.txt").exists()


@pytest.mark.parametrize(
    "option",
    [
        {"gradebook": "roster.csv"},
        {"feedback": "in"},
        {"feedback": "other.zip"},
        {"review": "roster.csv"},
        {"feedback": "week3/students/back"},
    ],
)
def test_no_other_file_is_replaced(option):
    make()
    put("in/a.txt", form("8"))
    with zipfile.ZipFile("other.zip", "w") as file:
        file.writestr("a", "b")
    before = {own: own.read_bytes() for own in Path().rglob("*.*")}
    with pytest.raises(InputError):
        exactreg.check("in", key=KEY, **option)
    assert {own: own.read_bytes() for own in Path().rglob("*.*")} == before


def test_moodles_maximum_and_decimal_mark_are_kept():
    make(classroom.roster("moodle", 10).replace("7.00", '"100,00"'))
    put("in/Student 0001_4801_assignsubmission_file_a.txt", form("4801", {"b0": ""}))
    exactreg.check("in", key=KEY, gradebook="grades.csv")
    assert [own["Grade"] for own in rows_of("grades.csv")[:2]] == ["85,71", ""]  # 6/7 is 0.8571


def test_moodles_responses_get_follow_through():
    exactreg.exercise(put("week3.toml", SPEC), variants=3).write("week3", formats="moodle")
    set_id = json.loads(Path(KEY).read_text())["set"]
    assert f"Set {set_id}, variant 2, question 1." in Path("week3/keys/moodle.xml").read_text(
        "utf-8"
    )

    def attempt(name, variant, is_inverted=False):
        data = Path(f"week3/students/variant-0{variant}.csv").read_text("utf-8-sig")
        *numbers, choice = worked(data, is_inverted).values()
        typed = [*(own.replace(".", ",") for own in numbers), f"{choice}. Text; more"]
        response = "; ".join(f"Teil {i}: {own}" for i, own in enumerate(typed, 1))
        question = f"Set {set_id}, variant {variant}, question 1.\nText"
        return [name, "Student", f"{name}@example.org", "Beendet", question, response]

    top = ["Nachname", "Vorname", "E-Mail-Adresse", "Status", "Frage 1", "Antwort 1"]
    rows = [attempt("01", 2, True), attempt("02", 3, True), attempt("02", 1), ["Mean", *[""] * 5]]
    assert grades(put("responses.csv", table([top, *rows]))) == ["6", "7"]
    with pytest.raises(InputError, match="question text"):
        grades(put("responses.csv", "Last name,Response 1\n01,part 1: 2"))
