"""The local server answers only its own page, and no call reaches a file."""

import json
from http.client import HTTPConnection

import pytest

from exactreg import limits

CALL = json.dumps({"call": "columns", "args": {"typed": {"data": "hurricanes"}}})


def send(server, path=None, body=CALL, method="POST", **headers):
    connection = HTTPConnection("127.0.0.1", server.server_port, timeout=30)
    connection.request(method, path or f"/{server.token}/call", body, headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def ask(server, call, files=(), **args):
    _, text = send(server, body=json.dumps({"call": call, "args": args, "files": dict(files)}))
    return json.loads(text.strip().splitlines()[-1])


def test_it_answers_its_own_page_on_this_computer_alone(server):
    assert server.server_address[0] == "127.0.0.1"
    status, text = send(server, Origin=f"http://127.0.0.1:{server.server_port}")
    assert (status, json.loads(text)["result"]["names"]) == (200, ["decade", "hurricanes"])


@pytest.mark.parametrize(
    "change",
    [
        {"path": "/call"},
        {"path": "/another-token/call"},
        {"path": "/", "method": "GET", "body": None},
        {"Host": "example.org"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_any_other_call_is_refused(server, change):
    status, text = send(server, **change)
    assert status == 403
    assert server.token not in text


@pytest.mark.parametrize("name", ["app.js", "../pyproject.toml", "call/../x"])
def test_nothing_but_the_page_can_be_fetched(server, name):
    assert send(server, f"/{server.token}/{name}", None, "GET")[0] == 403


def test_a_request_that_is_too_large_is_refused_unread(server):
    assert send(server, body=None, **{"Content-Length": str(limits.REQUEST_BYTES + 1)})[0] == 413


@pytest.mark.parametrize("body", ["", "[]", '{"call": "__import__"}', '{"call": "check"}'])
def test_a_senseless_request_gets_an_error(server, body):
    assert "error" in json.loads(send(server, body=body)[1])


def test_no_call_reads_or_writes_a_file(server, write, tmp_path):
    path, target = str(write("secret,y\n1,2\n2,3\n3,7\n4,4\n5,1")), tmp_path / "plot.svg"
    spec = f"[[question]]\nkind = 'line'\ndata = '{path}'"
    fit = {"display": {}, "room": 700}
    answers = [
        ask(server, "columns", typed={"data": path}),
        ask(server, "read_work", name=path),
        ask(server, "check", work="b1 = 2", typed={"data": path}),
        ask(server, "check", work="b1 = 2", typed={"key": path}),
        ask(server, "analyse", tool="solve", typed={"givens": path}, **fit),
        ask(server, "analyse", tool="plot", typed={"data": "galton", "path": str(target)}, **fit),
        ask(server, "rounding", data=path, places=[1, 1], origin=0, at=None, room=700),
        ask(server, "preview", {"the spec": spec}, seed="1", roster=None, variant=1),
        ask(server, "new_question", kind=path, difficulty="easy", seed=1),
        ask(server, "mark_class", key=path, work=[], roster=None, review=None, typed=[], hint=0),
    ]
    assert all(list(own) == ["error"] for own in answers)
    assert "secret" not in json.dumps(answers)
    assert not target.exists()
