"""Every kind, and an author's own text, in each format that is written."""

import io
import re
import zipfile
from base64 import b64decode
from fractions import Fraction as F
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pdfminer.high_level import extract_text

import exactreg
from exactreg.course.request import KIND_FILES
from tests.helpers import assert_latex_compiles

MIDTERM = Path(__file__).parents[2] / "tutorials/specs/midterm.toml"
HOSTILE = 'a&b <i> } {1:SA:=x} ~ 5% _ $x$ \\(y\\) é ]]> ")#read("/etc/hosts") [*]'
TYPED = 'It costs $5 and $10. <b> #read("x") \\input{x} {1:SA:=x} ~ [a](b) "] & 5%'
MATHEMATICS = r"$\hat\beta_1 = \frac{\sum (x_i - \bar x)^2}{\sqrt{n}} \le "
MATHEMATICS += r"\left( {{n}} \right)^2 \% \{ \text{a \# b}$"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    story = {"text": HOSTILE, "x": "=x&<}~", "y": "y_%$\\é", "subjects": "r&d", "x_unit": "#1"}
    story |= {"x_range": [60, 72], "others": [{"name": "u v"}, {"name": "w"}]}
    questions = [{"kind": kind, "story": story} for kind in sorted(KIND_FILES, key="line".__ne__)]
    tiny = {"y_range": [0.01, 0.09], "x_range": [1, 12]}
    questions.append({"kind": "summaries", "story": tiny, "points": 10})
    choices = [
        {"text": TYPED, "right": True, "feedback": TYPED},
        {"text": "$x^2$", "right": True},
        "No",
    ]
    parts = [
        {"ask": TYPED, "choices": choices, "several": True},
        {"ask": "Why?", "model_answer": TYPED},
    ]
    text = f"{TYPED}\n\n{MATHEMATICS}\n\n- **one**\n- `t#o`\n\n{{{{data}}}}"
    questions.append({"text": text, "n": 90, "difficulty": "hard", "part": parts})
    spec = {"title": HOSTILE, "variants": 2, "decimals": 6, "seed": 1, "question": questions}
    exercises, folder = exactreg.exercise(spec), tmp_path_factory.mktemp("every")
    exercises.write(folder)
    return exercises, folder


def squeezed(text):
    return re.sub(r"\s", "", text)


def test_the_latex_compiles(made, tmp_path):
    texts = [path.read_text(encoding="utf-8") for path in sorted(made[1].glob("*/*[1s].tex"))[::-1]]
    assert_latex_compiles(tmp_path, texts)


def test_words_stay_text(made):
    folder = made[1] / "students"
    page, markdown = (
        (folder / f"variant-01.{e}").read_text(encoding="utf-8") for e in ("html", "md")
    )
    assert not re.search("<[ib]>", page)
    for text in (
        unescape(page),
        re.sub(r"\\(.)", r"\1", markdown),
        extract_text(folder / "variant-01.pdf"),
    ):
        assert squeezed(HOSTILE) in squeezed(text)
        assert squeezed(TYPED) in squeezed(text)
    assert "<mfrac>" in page
    assert (folder / "variant-01-q1.csv").read_text(encoding="utf-8-sig").startswith("'=x&<}~,")


def test_the_paper(tmp_path):
    exercises = exactreg.exercise(MIDTERM, variants=3, seed=1)
    exercises.write(tmp_path, formats="pdf")
    pages = extract_text(tmp_path / "students/all.pdf").split("\f")[:-1]
    tags = (re.search(rf"Set {exercises.id}, variant (\d)|^$", page.strip()) for page in pages)
    variants = [int(own[1] or 0) for own in tags]  # a page is tagged, or else blank
    assert [variants.index(number) % 2 for number in (1, 2, 3)] == [0, 0, 0]
    assert all(word in pages[0] for word in ("Applied Regression", "12 March", "Name", "36 points"))
    (page,) = (own for own in pages[: variants.index(2)] if "Question 2" in own)
    assert all(words in page for words in ("Pr(>|t|)", "about longitude?", "[4 points]"))
    text, key = "".join(pages), extract_text(tmp_path / "keys/all.pdf")
    assert not re.search(r"se_mean|five_north|t\[latitude|Accept", text)
    assert all(figure in text for figure in ("12.706", "2.228", "161.45", "4.96"))  # R's qt and qf
    assert "The slope is for one degree" in key


def test_the_page_holds_no_answers_and_needs_no_network(tmp_path):
    exercises = exactreg.exercise(MIDTERM, variants=1, seed=1)
    exercises.write(tmp_path, formats="html")
    page = (tmp_path / "students/variant-01.html").read_text(encoding="utf-8")
    numbers = (a for own in exercises.variants[0] for part in own.parts for a in part.blanks)
    assert not [
        a.name
        for a in numbers
        if len(f"{a.rounded:g}".rstrip("0")) > 5 and str(abs(a.rounded)) in page
    ]
    assert not re.search(r"cannot show|model answer|(src|href)=.(?!data:)", page)
    assert len(page) < 60_000
    form = (tmp_path / "students/variant-01.txt").read_text(encoding="utf-8")
    blanks = [line for line in form.splitlines() if line.endswith("= ")]
    assert [own for own in re.findall('data-name="(.*?)"', page) if own[0] != "#"] == blanks


def test_decimal_commas(tmp_path):
    exercises = exactreg.exercise("printout", seed=1, decimal_comma=True)
    exercises.write(tmp_path, formats="markdown")
    for part in ("students", "keys"):
        text = (tmp_path / part / "variant-01.md").read_text(encoding="utf-8")
        assert re.search(r"\d,\d", text)
        assert not re.search(r"\d\.\d", text)
    form = "\n".join(f"{a.name} = {a.rounded}" for a in exercises.variants[0][0].answers.values())
    (sheet,) = exactreg.check(form.replace(".", ","), key=tmp_path / "keys/key.json").sheets
    assert sheet.points == 5


def test_moodle_xml_keeps_the_importers_rules(made):
    exercises, folder = made
    quiz = ElementTree.parse(folder / "keys" / "moodle.xml").getroot()
    problems = [p for question in zip(*exercises.variants, strict=True) for p in question]
    number = r"-?\d+(?:\.\d+)?"
    for question, problem in zip(quiz.findall("question[@type='cloze']"), problems, strict=True):
        html = question.findtext("questiontext[@format='html']/text")
        assert re.match(r"<p>Set \S+, variant [12], question", html)
        blanks = iter(every := re.findall(r"\{(\d+):([A-Z_]+):([^{}]*)\}", html))
        assert len(every) == html.count("{") == html.count("}")
        assert not re.search(r"<[ib]>|\\[^#]|\$", html)
        per_point = set()
        for part in problem.parts:
            for answer, (weight, kind, body) in zip(part.blanks, blanks, strict=False):
                right, *slips, rest = body.split("~")
                value, margin = map(F, re.fullmatch(rf"=({number}):({number})#.+", right).groups())
                assert (kind, value - margin, value + margin) == (
                    "NUMERICAL",
                    *map(F, answer.accept),
                )
                assert len(slips) == len(answer.slips)
                assert all(re.fullmatch(rf"%0%{number}:{number}#.+", slip) for slip in slips)
                assert rest.startswith("%0%*#")
                per_point.add(int(weight) * len(part.blanks) / part.points)
            if part.choices:
                weight, kind, body = next(blanks)
                assert kind == ("MULTIRESPONSE" if part.takes_several else "MULTICHOICE_V")
                assert [own[0] == "=" for own in body.split("~")] == [
                    c.is_right for c in part.choices
                ]
                per_point.add(int(weight) / part.points)
        assert len(per_point) == 1
        files = {own.get("name"): b64decode(own.text) for own in question.iter("file")}
        assert files.keys() == set(re.findall(r'@@PLUGINFILE@@/([^"]+)', html))
    assert len(files["variant-02-q25.csv"].splitlines()) == 91
    essay = quiz.findall("question[@type='essay']")[-1]
    assert TYPED in unescape(essay.findtext("graderinfo/text"))
    assert "variant-02-q25.csv" in essay.findtext("questiontext/text")
    assert HOSTILE in unescape(quiz.findtext("question/questiontext/text"))


def test_canvas_qti_keeps_the_importers_rules(made):
    exercises, folder = made
    with zipfile.ZipFile(io.BytesIO((folder / "keys" / "canvas.zip").read_bytes())) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.findall(".//{*}file")} == files.keys()
    first, _ = manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
    quiz = ElementTree.fromstring(files[first.get("href")])
    assert quiz.find(".//{*}selection") is None
    parts = [part for problem in exercises.variants[0] for part in problem.parts]
    asked = [(part, answer) for part in parts for answer in part.blanks or [None]]
    rescaled = 0
    for item, (part, answer) in zip(quiz.findall(".//{*}item"), asked, strict=True):
        kind, points = (own.text for own in item.findall(".//{*}fieldentry"))
        assert float(points) == pytest.approx(part.points / (len(part.blanks) or 1), abs=1e-4)
        html = item.findtext(".//{*}mattext[@texttype='text/html']")
        assert not re.search("<[ib]>", html)
        assert set(re.findall(r'FILEBASE\$/([^"]+)', html)) <= files.keys()
        scoring = [c for c in item.findall(".//{*}respcondition") if c.findtext("{*}setvar")]
        if answer is None:
            chosen = [e.text for c in scoring for e in c.findall(".//{*}varequal")]
            wrong = [e.text for c in scoring for e in c.findall(".//{*}not/{*}varequal")]
            right = [
                own.get("ident") in {*chosen} - {*wrong}
                for own in item.findall(".//{*}render_choice/*")
            ]
            assert right == [own.is_right for own in part.choices]
            assert (kind == "essay_question") == (not part.choices)
            continue
        paths = ("{*}varequal", "{*}and/{*}vargte", "{*}and/{*}varlte")
        exact, low, high = (F(scoring[0].findtext("{*}conditionvar/{*}or/" + p)) for p in paths)
        scale = int(match[1]) if (match := re.search(r"multiplied by (\d+)\.</p>$", html)) else 1
        rescaled += scale > 1
        assert (kind, low / scale, high / scale) == ("numerical_question", *map(F, answer.accept))
        assert high - exact == exact - low
        assert not low <= 0 <= high
        assert all((10**4 * value).denominator == 1 for value in (exact, low, high))
    assert rescaled
    assert HOSTILE in unescape(quiz.findtext(".//{*}mattext"))
