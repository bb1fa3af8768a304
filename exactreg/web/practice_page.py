"""An instructor's own practice page, and the same page packed as SCORM 1.2."""

from collections.abc import Collection, Iterator
from hashlib import sha256
from xml.sax.saxutils import escape

from exactreg.course.exercise import Exercises
from exactreg.course.papers import Papers
from exactreg.data.writing import zip_bytes
from exactreg.document.plain import printable
from exactreg.progress import progress
from exactreg.web.cargo import cargo
from exactreg.web.page import page
from exactreg.web.practice import question_of

MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="exactreg-{id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="practice" identifierref="page"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"""


def files(exercises: Exercises, formats: Collection[str]) -> Iterator[tuple[str, str | bytes]]:
    python, title, questions = cargo(["mpmath"]), f"{exercises.spec.title}: practice", []
    drawn = exercises.practice.questions
    for number, own in progress(drawn.items(), "Writing the practice page", len(drawn)):
        papers = Papers(own)
        variants = [question_of(papers, i) for i in range(1, len(own.variants) + 1)]
        name = own.variants[0][0].title
        questions.append({"title": name or f"Question {number}", "variants": variants})
    # Saved answers belong to these very questions.
    id = sha256(repr(questions).encode(errors="replace")).hexdigest()[:12]

    def practice_page(is_scorm: bool) -> str:
        settings = {"title": title, "id": id, "questions": questions, "is_scorm": is_scorm}
        return page(title, "own_practice.js", {"practice": settings}, python)

    if "practice" in formats:
        yield "students/practice.html", practice_page(False)
    if "scorm" in formats:
        manifest = MANIFEST.format(id=id, title=escape(printable(title)[:200]))
        entries = ("imsmanifest.xml", manifest), ("index.html", practice_page(True))
        yield "keys/scorm.zip", zip_bytes((n, text.encode(errors="replace")) for n, text in entries)
