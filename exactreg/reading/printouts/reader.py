"""A program's layouts, and how the parts found on a sheet are gathered into printouts."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from exactreg.reading.printouts.figures import OTHER, Printout, Reading
from exactreg.reading.printouts.parts import Part
from exactreg.reading.printouts.rows import Row

Passage = list[tuple[Row, Reading]]
_NEVER = "(?!)"


@dataclass(frozen=True)
class Reader:
    """How one program prints. The patterns are matched against lines with single spaces."""

    program: str
    clues: str  # plain phrases, parted by bars: a sheet with none of them is not read
    signature: str  # what only this program prints
    parts: Sequence[Part]
    titles: str = _NEVER  # lines that belong with what follows them
    notes: str = _NEVER  # lines that belong with what is above them
    opening: str = _NEVER  # how a new printout begins
    ends_with_terms: bool = False  # nothing follows its table of coefficients
    response: str = _NEVER
    reduced: str = _NEVER  # the right side of the smaller model's formula
    alternatives: Mapping[str, str] = field(default_factory=dict)
    unsupported: Mapping[str, str] = field(default_factory=dict)
    kinds: Mapping[str, str] = field(default_factory=dict)  # the first that fits is taken

    def read(self, rows: Sequence[Row]) -> Iterator[Printout]:
        for passage in self._passages(rows):
            text = "\n".join(row.text for row, _ in passage)
            if re.search(self.signature, text, re.MULTILINE):
                models = dict.fromkeys(reading.model for _, reading in passage if reading.model)
                yield from (self._printout(passage, text, model) for model in models or [""])

    def _part_at(self, rows: Sequence[Row], start: int) -> Passage:
        readings = next(filter(None, (part(rows, start) for part in self.parts)), [])
        if not readings and re.fullmatch(f"(?:{self.titles}):?|{self.notes}", rows[start].text):
            readings = [Reading()]
        return list(zip(rows[start : start + len(readings)], readings, strict=True))

    def _passages(self, rows: Sequence[Row]) -> Iterator[Passage]:
        """Unbroken runs of parts, cut where a printout opens or a figure comes round again."""
        passage: Passage = []
        titles: Passage = []
        seen: set[Hashable] = set()
        place = 0
        while place <= len(rows):
            part = self._part_at(rows, place) if place < len(rows) else []
            place += len(part) or 1
            keys = {(r.layout, f.name, f.of) for _, r in part for f in r.figures if f.name != OTHER}
            opens = any(re.match(self.opening, row.text) for row, _ in part)
            if passage and (not part or opens or keys & seen or self._is_whole(passage)):
                yield passage
                passage, seen = [], set()
            if not part:
                titles = []
            elif any(reading.figures or reading.terms for _, reading in part) or (
                passage and re.fullmatch(self.notes, part[0][0].text)
            ):
                passage += titles + part
                titles = []
                seen |= keys
            else:
                titles += part

    def _is_whole(self, passage: Passage) -> bool:
        return self.ends_with_terms and any(reading.terms for _, reading in passage)

    def _printout(self, passage: Passage, text: str, model: str) -> Printout:
        own = [reading for _, reading in passage if reading.model in ("", model)]
        figures = [figure for reading in own for figure in reading.figures]
        response = re.search(self.response, text, re.MULTILINE)
        reduced = re.search(self.reduced, text, re.MULTILINE)
        return Printout(
            program=self.program,
            figures=tuple(figure for figure in figures if figure.name != OTHER),
            lines=frozenset(range(passage[0][0].number, passage[-1][0].number + 1)),
            unread=tuple(sorted({figure.line for figure in figures if figure.name == OTHER})),
            terms=tuple(dict.fromkeys(term for reading in own for term in reading.terms)),
            response="".join(response.groups("")) if response else "",
            alternative=_first_found(self.alternatives, text),
            reduced=tuple(re.findall(r"[^\s+]+", reduced[1])) if reduced else None,
            unsupported=_first_found(self.unsupported, text),
            kind=_first_found(self.kinds, text),
        )


def _first_found(meanings: Mapping[str, str], text: str) -> str:
    return next((v for pattern, v in meanings.items() if re.search(pattern, text, re.M)), "")
