"""From a roster to the gradebook. The simulated students say what they should score."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest

import exactreg
from benchmarks import classroom
from benchmarks.classroom import SPEC, filled, table, worked
from exactreg import InputError
from exactreg.course.classroom.roster import read_roster
from exactreg.course.exercise import spec_of
from exactreg.reading.documents import document_lines

KEY, REVIEW = "week3/keys/key.json", "week3/keys/review.csv"
PEOPLE = [["Student 01", "007", "a@example.org"], ["Student 02", "8", "b@example.org"]]
PEOPLE += [["Student 02", "9", "c@example.org"], ["=学生 04", "10", "d@example.org"]]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


TWO = {"data": {"x": [1, 2, 3, 4, 5], "y": [5, 4, 8, 12, 11]}, "n": "all", "text": "{{data}}"}
CHOICES = [{"text": "Up", "right": True}, "Down"]
SECOND = [{"answers": ["SSE"]}, {"choices": CHOICES, "shuffle": False}, {"model_answer": "So."}]


@pytest.mark.parametrize(
    ("files", "points", "words"),
    [  # By hand, b1 = 2 and SSE = 10.
        (["1(a) b1 = 2\n2(a) SSE = 10\n2(b) A\n2(c) It rises.\nA lot."], 3, "It rises. A lot."),
        (["1(a) b1 = 2\n2(a) SSE = 50 - 40 = 10\n2(b) A"], 3, ""),
        (["|part|name|answer|\n|-|-|-|\n|a|b1|2|\nQ2\nSSE = 10\n(b) A"], 3, ""),
        (["b1 = 2\n## Q2\n**(a)** SSE = 10\n**(b)** A\n**(c)** It is 2."], 3, "It is 2."),
        (["1a b1 = 2\n2a SSE = 10\n2b A"], 3, ""),
        (["b1 = 2\nQ2\nSSE = 10 ms²\n(b) A"], 3, ""),
        (["b1 =\n2\nExercice 2\nSSE =\n10\nchoice (b) = A (it goes up)"], 3, ""),
        (["b1 = 2\nQ2\nSSE = 10\n**(b)** **A**. Up we go"], 3, ""),
        (["b1 = 2\nQ2\n(b) A\nSSE =\n# mine comes to 12.5"], None, ""),
        (["1. b1 = 2\n2. SSE = 10\nb) My answer is A"], 3, ""),
        (["Q1: b1 = 2\nQ2\nchoice (b) ＝ A\nc) It rises.\na) SSE = 10"], 3, "It rises."),
        (["Question 1\nb1 = 2\nTask 2\n(c) It rises.\n\nSSE is 10\n# (b) A"], 3, "It rises."),
        (["b1 = 2\nQ.2\n(b) A\n(c) It rises (a) SSE = 10"], None, "It rises (a) SSE = 10"),
        (["b1 = 2\nQ2\nSSE = # 10\n(b) A"], None, ""),
        (["b1 = 2\nThe rest is on paper."], None, ""),
        (["b1 = 9\nQ2\nSSE = 10\n(b) A\n(c) So.", "b1 = 2"], 3, "So."),
        (["b1 = 2\nQ2\nSSE = 10\nchoice (b) = A because so\nwords (c) =\n# So."], 3, "So."),
        (["The slope is 2.\nNext, the slope is 7.5.\n2(a) SSE = 10\n(b) A"], None, ""),
        (["b1 = 2\nQ2\nSSE = 10\n(b) B\nActually A"], None, ""),
        (["b1 = 2\nQ2\nSSE = 10\n(b) A\nOops, I forgot (c)"], 3, ""),
        (["b1 = 2\nQ2\nSSE = 10\n(b) B", b"\xff\xd8\xff"], None, ""),
        (["b1 = 2\nQ2\nSSE = 10\n(b) A", b"\xff\xd8\xff"], 3, ""),
        (["Week 3\nb1 = 2 ms per h\nQuestion 2\n(b) A\n(c) It is 2 more."], 2, "It is 2 more."),
        (["b1 = 2\nQ2\n(b) A\n(c) So.\nI get 50 - 41 = 9"], None, "So. I get 50 - 41 = 9"),
        (["b1 = 2\nQ2\nSSE = 10\n(c) So.\nMy answer for b is A"], None, "So. My answer for b is A"),
        (["b1 = 2\n# Question 2\n![](working.jpg)"], None, ""),
        (["b1 = 2", ""], None, ""),
        (["b1 = 2\n2a) SSE = 10\n2b) Down"], 2, ""),
        (["b1 = 2\nQ2\nSSE = 10\nFor part b my answer is A."], None, ""),
        (["b1 = 2\nSSE = 10\nQ2\nchoice (b) = A"], None, ""),
        (["b1 = 2\nQ2\nSSE = 10\nchoice (b) =", "Q2\nSSE =\nchoice (b) = A"], 3, ""),
        (["Q2\nSSE =\nchoice (b) = A", "b1 = 2\nQ2\nSSE = 10\nchoice (b) ="], 3, ""),
        (["b1 = 2\nQ2\nSSE = 10\nchoice (b) = A\nwords (c) =", "2c: It rises."], 3, "It rises."),
    ],
)
def test_parts_as_students_label_them(files, points, words):
    parts = [[{"answers": ["b1"]}], [*SECOND[:2], SECOND[2] | {"points": 0}]]
    questions = [TWO | {"part": [own | {"ask": "?"} for own in each]} for each in parts]
    roster = put("roster.csv", classroom.roster("canvas", 10))
    exactreg.exercise({"question": questions}, roster=roster).write("week3", formats=[])
    for number, text in enumerate(files):
        put(f"in/a_4801_{number}_w.{'txt' if isinstance(text, str) else 'jpg'}", text)
    results = exactreg.check("in", key=KEY)
    assert (results.grades[0].points, results.sheets[0].parts[-1].written) == (points, words)


def test_a_roster_may_be_longer_than_the_limit_on_variants():
    roster = put("roster.csv", classroom.roster("canvas", 1001))
    assert spec_of("line", {"roster": roster}).variants == 1001


def test_a_grade_waits_for_a_file_that_may_be_the_students():
    make()
    put("in/a.txt", form("8", {"b0": ""}))
    put("in/Student 02.txt", "b0 = 5")
    assert grades() == ["", "", "", ""]


def test_an_empty_form_is_not_answered_with_the_key():
    make()
    put("in/a.txt", re.sub(r"(?m)^(?!variant|set)(.*=).*", r"\1", form("8")))
    put("in/b.txt", form("007"))
    exactreg.check("in", key=KEY, feedback="out")
    empty, full = (next(Path("out").glob(own)).read_text() for own in ("*-8.html", "*-007.html"))
    assert "true value" in full
    assert "true value" not in empty


def test_an_answer_to_another_question_is_not_called_wrong():
    other = TWO | {"data": {"x": [1, 2, 3, 4], "y": [2, 3, 7, 6]}}
    asked = (TWO, "SSE"), (other, "b1")
    questions = [own | {"part": [{"ask": "?", "answers": [name]}]} for own, name in asked]
    exactreg.exercise({"question": questions}).write("week3", formats=[])
    sheet = exactreg.check(text="Q1\nSSE = 10\nb1 = 1.6", key=KEY).sheets[0]
    assert [own.verdict for own in sheet.lines] == ["correct", "unchecked", "missing"]


def test_success_by_part_leaves_out_work_that_was_not_read():
    make()
    put("in/a.txt", form("8"))
    put("in/b.txt", form("007", {"b0": "\nit comes to 12.5"}))
    report = exactreg.check("in", key=KEY).render()
    assert "1 of 1" in report
    assert " of 2 " not in report.partition("Success by part")[2]


def test_feedback_does_not_contradict_a_total_that_was_typed():
    make()
    put("in/a.txt", form("8", {"b0": "\nit comes to 12.5"}))
    grades()
    type_in({"student": "8", "item": "total"}, points="7")
    grades(feedback="out")
    page = next(Path("out").glob("*.html")).read_text()
    assert "You have 7 of 7" in page
    assert "No answer was found" not in page


def test_two_answers_that_have_changed_places_are_called_that():
    make()
    put("in/a.txt", re.sub(r"(?m)^b([01]) =", lambda own: f"b{1 - int(own[1])} =", form("8")))
    grade = exactreg.check("in", key=KEY).grades[1]
    assert grade.points is None
    assert {grade.work.sheet[own].mistakes for own in ("b0", "b1")} == {("answers-swapped",)}


def test_unread_working_beside_a_form_that_lost_points_goes_to_a_person():
    make(classroom.roster("moodle", 10))
    folder = "in/Student 0001_4801_assignsubmission_file"
    put(f"{folder}/form.txt", form("4801", {"b0": "7777"}))
    xbar = re.search(r"xbar = .*", form("4801"))[0]
    put(f"{folder}/working.txt", f"{xbar}\nthen I get 12.345 and 6.789")
    assert exactreg.check("in", key=KEY).grades[0].points is None


def test_a_photo_that_has_its_grade_is_no_longer_a_problem(cli):
    make()
    put("in/Student 01.jpg", b"\xff\xd8\xff")
    assert cli("check", "in", "--key", KEY, "--gradebook", "g.csv").status == 2
    type_in({"student": "007"}, points="5")
    assert cli("check", "in", "--key", KEY, "--gradebook", "g.csv").status == 0
