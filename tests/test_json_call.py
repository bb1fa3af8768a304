"""The JSON call gives what the command line does, and never touches a file."""

import base64
import json

import pytest

import exactreg
from exactreg import call
from exactreg.api import COMMANDS

FILES = {
    "quiz.csv": "x,y,g\n1,5,a\n2,4,a\n3,8,b\n4,12,b\n5,11,b\n",
    "work.txt": "b1 = -2\n",
    "puzzle.csv": "fitted,y\n7,9\n7,4\n7,?\n",
}
LINE, QUIZ = {"data": "quiz.csv", "formula": "y ~ x"}, ["quiz.csv", "y ~ x"]
CASES = {
    **dict.fromkeys(
        [
            "fit",
            "anova",
            "diagnose",
            "plot",
            "correlation",
            "lines",
            "rounding",
            "precision",
            "select",
            "bootstrap",
        ],
        (LINE, QUIZ),
    ),
    **dict.fromkeys(["groups", "ttest"], (LINE | {"formula": "y ~ g"}, ["quiz.csv", "y ~ g"])),
    "test": (LINE | {"hypotheses": ["x = 1"]}, [*QUIZ, "x = 1"]),
    "predict": (LINE | {"at": {"x": 0.1}}, [*QUIZ, "--at", "x=0.1"]),
    "solve": ({"givens": ["n = 12"], "SSE": 5}, ["n=12", "SSE=5"]),
    "complete": ({"table": "puzzle.csv"}, ["puzzle.csv"]),
    "equation": ({"text": "y = 2x", "solve_for": "x"}, ["y = 2x", "--solve-for", "x"]),
    "check": (
        {"work": ["work.txt"], "data": "quiz.csv", "model": "y ~ x"},
        ["work.txt", "--data", "quiz.csv", "--model", "y ~ x"],
    ),
    "exercise": ({"kind_or_spec": "line", "seed": 1}, ["line", "--seed", "1"]),
    "simulate": ({"name": "design", "runs": 50}, ["design", "--runs", "50"]),
    "power": ({"r2": 0.2}, ["--r2", "0.2"]),
    "datasets": ({}, []),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_answers_as_the_command_line_does(name, cli, write, tmp_path, monkeypatch):
    options, words = CASES[name]
    answer = call(json.dumps({"command": name, "options": options, "files": FILES}))
    monkeypatch.chdir(tmp_path)
    for file, content in FILES.items():
        write(content, file)
    done = cli(name, *words, "--format", "json")
    assert answer == {"status": done.status, "result": json.loads(done.out)}


def test_bytes_and_other_formats():
    files = {"quiz.csv": {"base64": base64.b64encode(FILES["quiz.csv"].encode("utf-16")).decode()}}
    request = {
        "command": "fit",
        "options": LINE,
        "files": files,
        "format": "markdown",
        "display": {"title": "Quiz"},
    }
    assert call(request)["result"] == exactreg.fit(
        "y ~ x", {"x": [1, 2, 3, 4, 5], "y": [5, 4, 8, 12, 11]}
    ).render("markdown", title="Quiz")


def test_an_error_has_its_field_and_span():
    error = call({"command": "fit", "options": LINE | {"formula": "y ~ x + zz"}, "files": FILES})[
        "error"
    ]
    assert (error["field"], error["span"], error["text"]) == ("formula", [8, 10], "y ~ x + zz")
    error = call(
        {"command": "test", "options": LINE | {"hypotheses": ["x = 1", "q = 2"]}, "files": FILES}
    )["error"]
    assert (error["field"], error["span"], error["text"]) == ("hypotheses", [0, 1], "q = 2")


def test_no_path_is_read_or_written(write, tmp_path):
    path = str(write(FILES["quiz.csv"]))
    for name, options in [
        ("fit", LINE | {"data": path}),
        ("predict", LINE | {"at": path}),
        ("solve", {"givens": [path]}),
        ("check", {"text": "b1 = 2", "key": path}),
        ("exercise", {"kind_or_spec": "line", "data": path, "model": "y ~ x"}),
        ("plot", LINE | {"path": str(tmp_path / "a.svg")}),
    ]:
        message = call({"command": name, "options": options, "files": FILES})["error"]["message"]
        assert "no file" in message.lower()
    assert [own.name for own in tmp_path.iterdir()] == ["data.csv"]


@pytest.mark.parametrize(
    "request_",
    [
        "{",
        "[]",
        "{}",
        {"command": "load"},
        {"command": "fit", "option": {}},
        {"command": "fit", "files": {"a": 1}},
        {"command": "datasets", "display": {"format": 1}},
    ],
)
def test_a_bad_request_gets_an_error(request_):
    answer = call(request_)
    assert (answer["status"], bool(answer["error"]["message"])) == (2, True)
