"""What a class hands in, and when its grades must wait for a person."""

import re
from pathlib import Path

import pytest

import exactreg
from benchmarks import classroom
from exactreg.course.exercise import spec_of
from tests.exercises.small_class import KEY, form, grades, make, put, type_in


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
