"""Every view in Chromium, from the server and from the single file with no network."""

import csv
import io
import json
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest

import exactreg
from benchmarks import classroom
from exactreg.cli import main
from exactreg.course.request import KIND_FILES
from exactreg.lab.simulations.simulation import KINDS
from exactreg.web.tools import TOOLS
from tests.web.driver import NODE_MODULES

VIEWS = "check fit solve complete equation rounding line leverage precision simulate practice"
VIEWS += " write mark power"
CELLS = "x\ty\n1\t2\n2\t3\n3\t7\n4\t6"  # By hand, b1 = 8/5, b0 = 1/2 and SSE = 21/5.
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(
    scope="session",
    params=[pytest.param(own, marks=pytest.mark.xdist_group(own)) for own in ("served", "file")],
)
def opened(request, open_page, tmp_path_factory):
    if request.param == "served":
        address = request.getfixturevalue("server").address
    else:
        request.getfixturevalue("pyodide")
        path = tmp_path_factory.mktemp("app") / "exactreg.html"
        assert main(["app", "-o", str(path)]) == 0
        assert path.stat().st_size < 10**7
        address = path.as_uri()
    with open_page(address) as driver:
        yield driver.go("solve")


@pytest.fixture
def app(opened):
    opened.page.set_viewport_size({"width": 1280, "height": 860})
    opened.go("equation").page.evaluate("localStorage.clear()")
    yield opened
    faults, opened.faults[:] = opened.faults[:], []
    assert not faults


def test_it_opens_on_an_example_with_hints_before_answers(app):
    app.go("")
    assert "Slip" in app.text(".editor .rows > :nth-child(8)")
    assert "divides SSE by n - 1" in app.text()
    assert "3.83636" not in app.text()
    app.unfold("Show the right step")
    assert "3.83636" in app.text()  # 1688/55 over 8


def test_work_is_checked_as_it_is_typed_and_survives_a_reload(app):
    app.go("check").fill("The table", CELLS)
    app.fill("Your working", "slope = 1.6\nb0 = -0.5\nso b7 = 12 <b onclick=alert(1)>\nSSE = 4.2")
    beside = [app.text(f".rows > :nth-child({i}) .beside") for i in range(1, 5)]
    assert [own.split()[1] for own in beside] == ["Right", "Slip", "Not", "Right"]
    assert beside[0].endswith("b 1 = 1.6")
    assert not app.page.locator("main [onclick]").count()
    app.page.reload()
    assert "1 error" in app.settled().text("h2")
    assert app.field("The table").input_value() == CELLS
    with app.page.expect_navigation():
        app.button("Clear my work").click()
    assert "xbar" in app.settled().field("Your working").input_value()


def test_work_from_a_document_against_summaries(app, write):
    app.go("check").choose("Data", "none").fill("Given values", "n = 12\nSSE = 5")
    app.give(app.button("Open a document"), write("<p>MSE = 0.5</p>", "work.html"))
    assert app.field("Your working").input_value().strip() == "MSE = 0.5"
    assert app.text("h2") == "No errors"


@pytest.mark.parametrize(
    ("view", "label", "text", "name", "said"),
    [
        ("check", "Model", "hurricanes ~ decad", "model", "Did you mean"),
        ("check", "The table", "", "data", "your data"),
        ("fit", "Formula", "hurricanes ~ (decade", "formula", "never closed"),
        ("fit", "Digits", "many", "digits", "whole number"),
        ("solve", "Given values", "n = ten", "givens", "ten"),
        ("equation", "Convert to", "weight=cm", "to", "cm"),
        ("write", "The spec", '[[question]]\nkind = "lien"', "spec", "line 2"),
    ],
)
def test_an_error_is_at_its_field_and_hides_the_old_result(app, view, label, text, name, said):
    app.go(view).fill(label, text)
    assert said in app.error_at(name)
    assert app.field(label).get_attribute("aria-invalid") == "true"
    assert not app.page.locator(".result h2").filter(visible=True).count()


def test_a_fit_of_pasted_cells(app):
    app.go("fit").fill("The table", CELLS.replace("x", MARKUP))
    assert MARKUP in app.text(".result")
    assert not app.page.locator("main img").count()
    app.fill("The table", CELLS)
    assert "predicted y = 0.5 + 1.6 · x" in app.tick("Decimals").text(".result")
    assert not app.page.locator(".result mfrac").count()
    assert app.tick("Both").page.locator(".result mfrac").count()
    assert json.loads(app.choose("Save as", "json").download("Save"))["SSE"]["exact"] == "21/5"
    app.tick("Predict").page.get_by_role("textbox", name="x", exact=True).fill("5")
    assert "8.5" in app.settled().text(".result")


def test_the_other_kinds_of_model(app):
    app.go("fit").fill("The table", "x,y\n1,2\n2,3\n3,7\n4,6\n5,9\n6,15\n7,13").tick("More")
    for tool, shown in {
        "select": "The best model of each size",
        "bootstrap": "bootstrap se",
        "huber": "scale",
        "quantile": "The fit passes through",
        "ridge": "The ridge trace",
        "ar1": "estimated by REML",
        "reweighted": "standard deviation",
    }.items():
        app.choose("Which", tool)
        assert shown in app.settled().text(".result")
    app.choose("Which", "chances")
    app.fill("The table", "x,y\n0,no\n0,yes\n0,no\n0,no\n1,yes\n1,no")
    app.page.get_by_role("textbox", name="x", exact=True).fill("0")
    assert "0.25" in app.settled().text(".result")  # one in four
    assert "odds ratio" in app.choose("Which", "counts").text(".result")
    assert "fall in deviance" in app.choose("Which", "deviance").text(".result")
    assert "34.2703" in app.go("fit?data=beetles").tick("Report").text(".result")
    assert "34.2703" not in app.tick("alive").text(".result")
    assert app.field("Formula").input_value() == "cbind(killed, alive) ~ logdose + alive"
    assert "48" in app.go("power").text(".result")


def test_a_question_about_the_data_is_answered_with_a_button(app):
    app.go("fit").fill("The table", "x;y\n1;1.200\n2;2.400\n3;3.100")
    app.press("Decimal mark: point")
    assert "0.95" in app.text(".result .equation")


def test_a_workbook_is_dropped_and_its_variables_chosen(app, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in [["a b", "z", "y"], [1, 0, 2], [2, 1, 3], [3, 0, 7], [4, 1, 6]]:
        book.active.append(row)
    book.save(content := io.BytesIO())
    make = """bytes => { const own = new DataTransfer();
        own.items.add(new File([new Uint8Array(bytes)], "my data.xlsx")); return own; }"""
    dropped = app.go("fit").page.evaluate_handle(make, list(content.getvalue()))
    app.page.dispatch_event(".data", "drop", {"dataTransfer": dropped})
    app.page.get_by_text("4 rows of my data.xlsx").wait_for()
    assert app.tick("z").field("Formula").input_value() == "y ~ `a b` + z"
    assert "sin(z)" in app.fill("Formula", "y ~ sin(z)").text(".result")


@pytest.mark.parametrize(
    "tool", [name for name, own in TOOLS.items() if own.tab not in ("", "More")]
)
def test_each_tool_answers(app, tool):
    has_groups = tool in ("groups", "ttest")
    app.go(f"fit?data={'toothgrowth' if has_groups else 'melanoma'}")
    if has_groups:
        app.fill("Formula", "len ~ supp")
    app.tick(TOOLS[tool].tab)
    if app.field("Which").count():
        app.choose("Which", tool)
    if tool == "inverse":
        assert "Type the observed value" in app.text(".notice, .error")
        app.fill("Observed y", "mortality=200")
    assert not app.text(".notice, .error")
    # R gives a slope of -5.97764 and a t of -9.98984, and for the teeth a difference of 3.7.
    wanted = {"plot": "latitude", "predict": "latitude", "test": "9.98984", "anova": "99.7968"}
    wanted |= {"correlation": "9.98984", "groups": "3.7", "ttest": "3.7"}
    assert wanted.get(tool, "5.97764") in app.text(".result")


def test_the_tools_that_need_no_data(app):
    assert "17173.1" in app.go("solve").text(".result")
    assert "-3" in app.go("complete").fill("The table", "residual\n1\n2\n?").text(".result")
    assert "212" not in app.go("equation").text(".result")
    app.fill("Convert to", "").fill("Equation", "F = 32 + (9/5)C").fill("Centre", "C = 100")
    assert "212" in app.text(".result")


def test_moving_the_origin_mends_a_rounded_prediction(app):
    assert "-2.7" in app.go("rounding?data=hurricanes").text(".figures")
    app.fill("Measure decade from", 190)
    assert "From the rounded line 4.2 " in app.text(".figures")  # 7.8 - 0.4 × 9


def test_a_line_is_dragged_and_its_excess_is_exact(app):
    before = app.go("line").text(".figures")
    assert "least" not in before
    box = app.page.locator(".handle").first.bounding_box()
    app.page.mouse.move(box["x"] + 20, box["y"] + 20)
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + 20, box["y"] + 90, steps=5)
    app.page.mouse.up()
    assert app.settled().text(".figures") != before
    app.tick("Reveal the best line")
    for distances in ("Vertical", "Horizontal", "Perpendicular"):
        app.tick(distances)
        yours, least, excess = (
            app.text(f".figures > :nth-child({i})").split()[-1] for i in (1, 2, 3)
        )
        assert float(yours) - float(least) == pytest.approx(float(excess), abs=0.002)


def test_a_point_is_moved_by_the_keyboard(app):
    # With x from 1 to 8 and one at 14, h = 1/9 + (14 - 50/9)²/(1100/9).
    assert "Leverage 0.6945" in app.go("leverage").text(".figures")
    app.page.locator(".handle").last.focus()
    for _ in range(5):
        app.page.keyboard.press("Shift+ArrowLeft")
    assert "Leverage 0.3778" in app.settled().text(".figures")  # 1/9 + 16/60


def test_the_shortcut_fails_first(app):
    assert "shortcut 64.55 0.8" in app.go("precision").text("table")
    assert "shortcut no answer" in app.fill("Digits in the calculator", 4).text("table")


@pytest.mark.parametrize("name", [own for own in KINDS if own != "noisy-control"])  # it is slow
def test_each_simulation_gives_the_figures_of_the_command(app, name):
    runs = int(app.go(f"simulate?name={name}").field("Samples").input_value())
    found = json.loads(exactreg.simulate(name, runs=runs).render("json"))["findings"][0]
    assert found["simulated"].lstrip("-0.").replace(".", "") in app.text(".words").replace(".", "")


def test_long_work_shows_progress_and_can_be_cancelled(app):
    app.go("simulate?name=coverage").field("Samples").fill("10000")
    app.page.locator(".status", has_text="%").wait_for()
    app.button("Cancel").click()
    assert "Cancelled" in app.settled().text(".notice")
    assert "17173.1" in app.go("solve").text(".result")


def test_practice_follows_a_slip_through_and_then_shows_the_key(app):
    app.go("practice?kind=line")
    rows = list(csv.reader(io.StringIO(app.download("Save the data").decode("utf-8-sig"))))[1:]
    x, y = ([Fraction(own) for own in column] for column in zip(*rows, strict=True))
    xbar, ybar = sum(x) / len(x), sum(y) / len(y)
    slope = sum((a - xbar) * b for a, b in zip(x, y, strict=True)) / sum((a - xbar) ** 2 for a in x)
    for name, value in {
        "xbar": xbar,
        "ybar": ybar,
        "b1": -slope,
        "b0": ybar + slope * xbar,
    }.items():
        app.fill(name, f"{float(value):.4f}")
    assert "2 of 4 points" in app.press("Check (a)").text(".part")
    said = app.press("Check (b)").text(".part:has([aria-label=b1])")
    assert "Slip" in said and "sign" in said and "Follows on" in said
    assert "You have 3 of" in app.go("fit").go("practice").text(".score")
    assert "The key has" not in app.text()
    assert "The key has" in app.press("Show the worked key").text()
    assert not app.field("b1").is_editable()
    assert app.press("New variant").field("b1").input_value() == ""


def test_every_kind_can_be_practised(app):
    app.go("practice")
    for kind in KIND_FILES:
        app.choose("Kind of question", kind).press("Show the worked key")
        assert "You have 0 of" in app.text(".score"), kind


def test_a_set_is_written_and_its_class_is_marked(app, tmp_path, write, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app.go("write").fill("The spec", classroom.SPEC)
    assert "Week 3" in app.text(".preview h2")
    assert app.field("PDF").is_disabled() == app.address.startswith("file:")
    app.unfold("Your data, your roster")
    app.give(app.field("Roster"), write(classroom.roster("canvas", 12), "roster.csv"))
    zipfile.ZipFile(io.BytesIO(app.download("Download the set"))).extractall("week3")
    scores = classroom.hand_in("canvas", tmp_path, 12)
    first = json.loads(Path("week3/keys/key.json").read_text())["variants"][0]["data"]
    assert all(" ".join(column) in app.text(".preview") for column in first.values())

    def grades():
        return classroom.grades_in("canvas", write(app.download("Gradebook"), "grades.csv"))

    def give_files():
        app.give(app.field("The key"), "week3/keys/key.json")
        app.give(app.field("Submissions"), "submissions.zip")

    app.go("mark")
    give_files()
    assert grades() == scores
    assert len(zipfile.ZipFile(io.BytesIO(app.download("Feedback"))).namelist()) == 11
    photo = app.page.locator(".review li", has_text="(4807)")
    photo.get_by_label("Total points").fill("lots")
    app.page.reload()
    give_files()
    assert "must be a number from 0 to 7" in photo.inner_text()
    photo.get_by_label("Total points").fill("4.5")
    app.press("Update the grades")
    photo.get_by_label("Comment").fill("Good.")
    assert grades() == scores | {"4807": 4.5}
    app.page.reload()
    assert "Student" not in app.settled().page.evaluate("JSON.stringify(localStorage)").replace(
        "student", ""
    )
    give_files()
    assert grades() == scores | {"4807": 4.5}


@pytest.mark.parametrize(("width", "colours"), [(1280, "light"), (360, "dark")])
def test_every_view_fits_and_passes_the_rules_for_access(app, width, colours):
    axe = NODE_MODULES / "axe-core/axe.min.js"
    if not axe.exists() or app.address.startswith("file:"):
        pytest.skip("It needs npm install, and the single file has the same views.")
    app.page.set_viewport_size({"width": width, "height": 800})
    app.page.emulate_media(color_scheme=colours)
    app.page.evaluate(axe.read_text())
    rules = "{runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], resultTypes: ['violations']}"
    for view in VIEWS.split():
        assert app.go(view).page.evaluate("document.documentElement.scrollWidth") <= width, view
        found = app.page.evaluate(f"axe.run({rules})")["violations"]
        assert not [(view, own["id"], own["nodes"][0]["html"]) for own in found]


def test_two_specs_with_no_seed_do_not_share_one(app):
    def seed():
        app.fill("The spec", '[[question]]\nkind = "line"')
        with zipfile.ZipFile(io.BytesIO(app.download("Download the set"))) as made:
            own = json.loads(made.read("keys/key.json"))["seed"]
        assert app.field("The spec").input_value().startswith(f"seed = {own}")
        return own

    app.go("write")
    assert seed() != seed()


def test_rows_are_left_out_by_names_with_spaces(app):
    cells = "car,x,y\nFiat 128,1,2\nMerc 230,2,3\nVolvo,3,7\nSaab,4,6\nKia,5,9"
    app.go("fit").fill("The table", cells).tick("Diagnostics")
    assert "without Fiat 128 (row 1) and" in app.fill("Leave out rows", "Fiat 128, Kia").text()
