"""An instructor's practice page: what it must not hold, and its score in a SCORM run-time."""

import gzip
import json
import re
import shutil
import threading
import zipfile
from base64 import b64decode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from xml.etree import ElementTree

import pytest

import exactreg
from exactreg.cli import main
from tests.web.driver import NODE_MODULES

pytestmark = pytest.mark.xdist_group("practice")
SEED = 7391847562019384756
SPEC = f"""
title = "Week <3> & on"
seed = {SEED}
variants = 3

[[question]]
kind = "line"
slope = 3
parts = ["line"]

[[question.part]]
ask = "Why?"
model_answer = "A kept secret."

[[question.part]]
ask = "Which?"
choices = [{{ text = "A fixed choice", right = "R2 > 0" }}, "Another"]

[[question.part]]
ask = "And why?"
model_answer = "An open answer."
practice = true

[[question]]
title = "For all"
kind = "line"
data = "hurricanes"
n = "all"

[[question]]
title = "Allowed"
data = {{ x = [1, 2, 3, 4], y = [2, 3, 7, 6] }}
n = "all"
practice = true
text = "{{{{data}}}}"
part = [{{ ask = "Find the line.", answers = ["b1", "b0"] }}]
"""
COURSE = """<script src="scorm12.js"></script><script>
window.API = new Scorm12API({logLevel: 5});
API.loadFromJSON(JSON.parse(sessionStorage.cmi ?? "{}"));
API.on("LMSFinish", () => { window.isFinished = true; });
</script><iframe src="index.html" width="1000" height="800"></iframe>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory, pyodide):
    own = tmp_path_factory.mktemp("practice")
    (own / "spec.toml").write_text(SPEC)
    words = ["exercise", own / "spec.toml", "-o", own / "set", "--formats", "practice,scorm"]
    assert main(list(map(str, words))) == 0
    return own


def parts_of(page):
    found = re.findall(r'data-part="(settings|library.json)">([^<]*)', page)
    return {name: gzip.decompress(b64decode(text)).decode() for name, text in found}


def test_it_holds_no_seed_and_no_answer_of_the_graded_set(folder):
    page = (folder / "set/students/practice.html").read_text()
    parts, key = parts_of(page), json.loads((folder / "set/keys/key.json").read_text())
    for secret in (str(SEED), key["set"], "A kept secret", "A fixed choice"):
        assert not any(secret in own for own in (page, *parts.values()))
    first, second = json.loads(parts["settings"])["practice"]["questions"]
    assert (second["title"], len(first["variants"])) == ("Allowed", 20)
    assert "An open answer" in parts["settings"]
    drawn = [json.loads(own["key"])["variants"][0]["questions"][0] for own in first["variants"]]
    assert not any(own["data"] == v["data"] for own in drawn for v in key["variants"])
    assert {own["answers"][0]["value"]["exact"] for own in drawn} != {"3"}
    assert [own["letter"] for own in first["variants"][0]["parts"]] == ["a", "b", "d"]


def test_it_says_what_is_left_out(folder):
    said = exactreg.exercise(folder / "spec.toml").practice.left_out
    assert [own.partition(" is left out")[0] for own in said] == [
        *("The model answer to 1(b)", "Part 1(c)", "Question 2")
    ]


def test_a_page_with_no_question_is_refused(cli, tmp_path, pyodide):
    words = "line", "--data", "hurricanes", "--n", "all", "--formats", "practice"
    done = cli("exercise", *words, "-o", tmp_path / "set")
    assert (done.status, "practice = true" in done.err) == (2, True)
    assert not (tmp_path / "set").exists()


def test_a_sample_that_a_graded_sheet_has_is_not_drawn_again():
    data = {"x": [1, 2, 4, 7, 9, 12], "y": [3, 8, 7, 15, 14, 25]}
    question = {"data": data, "n": 5, "text": "{{data}}", "part": [{"ask": "?", "answers": ["b1"]}]}
    graded = exactreg.exercise({"question": [question], "variants": 3, "seed": 1})
    sets = graded.variants, graded.practice.questions[1].variants
    theirs, ours = ({frozenset(own[0].table["x"]) for own in each} for each in sets)
    assert ours
    assert not ours & theirs


def test_the_page_works_from_a_disk(folder, open_page):
    with open_page((folder / "set/students/practice.html").as_uri()) as app:
        assert app.go().text("h1") == "Week <3> & on: practice"
        app.choose("Question", "1").fill("b1", "8/5").fill("b0", "0.5").press("Check (a)")
        assert "2 of 4 points" in app.text(".lead")


def test_scorm_reports_its_score_and_resumes(folder, open_page, tmp_path):
    if not (run_time := NODE_MODULES / "scorm-again/dist/scorm12.js").exists():
        pytest.skip("scorm-again is not here. Run npm install.")
    zipfile.ZipFile(folder / "set/keys/scorm.zip").extractall(tmp_path)
    (resource,) = ElementTree.parse(tmp_path / "imsmanifest.xml").findall(".//{*}resource")
    assert resource.get("href") == "index.html"
    shutil.copy(run_time, tmp_path)
    (tmp_path / "course.html").write_text(f'<link rel="icon" href="data:,">{COURSE}')
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with open_page(f"http://127.0.0.1:{server.server_port}/course.html") as app:

            def launch():
                app.page.goto(app.address)
                app.place = app.page.frames[1]
                return app.settled()

            def core(name):
                return app.page.evaluate(f"API.renderCMIToJSONObject().cmi.core.{name}")

            launch().choose("Question", "1").fill("b1", "1.6").fill("b0", "77").press("Check (a)")
            assert (core("score.raw"), core("lesson_status")) == ("25", "incomplete")
            app.place.goto("about:blank")
            assert (app.page.evaluate("isFinished"), core("exit")) == (True, "suspend")
            assert not app.page.evaluate("localStorage.length")
            app.page.evaluate("sessionStorage.cmi = JSON.stringify(API.renderCMIToJSONObject())")

            assert launch().field("b0").input_value() == "77"
            app.fill("b0", "0.5").press("Check (a)")
            assert core("score.raw") == "50"
            app.press("New variant").choose("Question", "0").press("Show the worked key")
            assert (core("score.raw"), core("lesson_status")) == ("50", "completed")
        server.shutdown()
