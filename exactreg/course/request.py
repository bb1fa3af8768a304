"""One question as its author wrote it. A built-in kind is a file in the same form."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from exactreg import limits
from exactreg.analyses.kinds import kind_asked
from exactreg.arithmetic.numerals import plain_text
from exactreg.command import only
from exactreg.course.spec_tables import Keys, Place, Text, parse_toml
from exactreg.course.stories import Story, built_in_stories, read_story
from exactreg.data.options import ReadOptions
from exactreg.errors import require_choice
from exactreg.files import exists
from exactreg.models.options import confidence_level
from exactreg.models.other_fit import KindOptions
from exactreg.record import replace

DIFFICULTIES = ("easy", "medium", "hard")
KIND_FILES = {path.stem: path for path in sorted(Path(__file__).with_name("kinds").glob("*.toml"))}
ABOUT_THE_DATA = ("n", "slope", "r2", "significant", "data", "model", "against")
_IN_A_KINDS_WORDS = (*ABOUT_THE_DATA, "null", "alternative", *KindOptions.__annotations__)
_KEYS = (
    *("kind", "title", "text", "part", "parts", "points", "story", "difficulty", *ABOUT_THE_DATA),
    *("at", "require", "define", "pick", "level", "alternative", "null", "test", "levels", "draw"),
    "settings",
    *("takes", "practice", "weights", "coding", "reference", *ReadOptions.__annotations__),
    *KindOptions.__annotations__,
)
_PART_KEYS = (
    *("ask", "points", "answers", "choices", "model_answer", "several", "as", "shuffle"),
    *("read_off", "room", "name", "practice"),
)


class ChoiceRequest(NamedTuple):
    text: Text
    right: Text | bool
    feedback: Text


@dataclass(frozen=True)
class PartRequest:
    place: Place
    ask: Text
    answers: tuple[Text, ...]
    choices: tuple[ChoiceRequest, ...]
    model_answer: Text
    points: Fraction | None  # by default, one for each answer
    takes_several: bool
    is_as_choice: bool
    is_shuffled: bool
    is_read_off: bool  # whether its answers are meant to stand on the sheet
    room: int | None
    practice: bool | None  # whether a practice page may have it; by default, as its question says


class Defined(NamedTuple):
    formulas: tuple[Text, ...]
    slips: tuple[tuple[str, Text, str], ...]  # the id, the formula and the feedback of each
    symbol: str
    meaning: str
    unit: Text


@dataclass(frozen=True)
class Request:
    place: Place
    kind: str
    title: str
    text: Text
    parts: tuple[PartRequest, ...]
    points: Fraction | None
    practice: bool | None  # whether a practice page may have it; by default, if that is safe
    # Where its data come from, and what is fitted to them
    draw: str
    stories: tuple[Story, ...]  # to choose from; none stands for all the built-in ones
    data: object
    reading: ReadOptions
    model: str
    against: str
    fitting: Mapping[str, Any]
    # What a draw must be like
    difficulty: str
    n: int | None
    takes_all_rows: bool
    levels: int | None
    slope: Fraction | None
    r2: tuple[Fraction, Fraction] | None
    significant: bool | None
    is_sometimes_weak: bool
    needs_a_line: bool
    needs_plain_terms: bool  # as words such as "holding the others fixed" do
    test: Text
    require: tuple[Text, ...]
    # Its own settings and quantities
    level: Fraction
    alternative: str
    null: Mapping[str, Fraction]
    settings: Mapping[str, list[Fraction]]  # to choose from
    at: Mapping[str, list[Any]] | str
    pick: Mapping[str, list[Fraction | str] | str]
    define: Mapping[str, Defined]


@cache
def kind_table(kind: str) -> dict[str, Any]:
    table, _ = parse_toml(KIND_FILES[kind].read_text(encoding="utf-8"), kind)
    return dict(table["question"][0])


def read_request(table: object, place: Place, usual: Mapping[str, Any], folder: str) -> Request:
    """`usual` has the sheet's own settings, and `folder` is where its data's path starts from."""
    own = Keys(table, place, _KEYS)
    kind = own.choice("kind", KIND_FILES)
    keys = Keys({**usual, **(_with_kind(own, kind) if kind else own.table)}, place)
    tables = keys.items("part", limits.PARTS)
    if not tables or ("parts" in own and not kind):
        raise place.error('Give it a kind, such as kind = "line", or [[question.part]] tables.')
    inherited = len(tables) - len(own.items("part", limits.PARTS))
    parts = []
    for i, (letter, part) in enumerate(zip(ascii_lowercase, tables, strict=False)):
        what, index = f"{place.what}({letter})", i - inherited
        where = place.key("parts")._replace(what=what)
        parts.append(
            _part(part, place.table("question.part", index, what) if index >= 0 else where)
        )
    data = keys.table.get("data")
    if isinstance(data, str) and exists(os.path.join(folder, data)):
        data = os.path.join(folder, data)
    takes_all_rows, is_weak = (
        keys.table.get("n") == "all",
        keys.table.get("significant") == "either",
    )
    with place.key("level").blamed():
        level = confidence_level(str(keys.table["level"]))
    null, takes = keys.inner("null"), {own.source for own in keys.texts("takes", 9) if kind}
    request = Request(
        place,
        kind,
        keys.words("title"),
        keys.text("text"),
        tuple(parts),
        keys.points(),
        keys.typed("practice", bool, "true or false"),
        keys.words("draw"),
        _stories(keys),
        data,
        only(ReadOptions, keys.table),
        keys.words("model"),
        keys.words("against"),
        _fitting(keys),
        keys.choice("difficulty", DIFFICULTIES),
        None if takes_all_rows else keys.whole("n", 4, limits.EXERCISE_ROWS),
        takes_all_rows,
        keys.whole("levels", 2, 8),
        keys.number("slope"),
        keys.pair("r2"),
        None if is_weak else keys.typed("significant", bool, 'true, false or "either"'),
        is_weak,
        bool({"slope", "line"} & takes),
        "plain terms" in takes,
        keys.text("test"),
        keys.texts("require", limits.DEFINITIONS),
        level,
        keys.choice("alternative", ("two-sided", "greater", "less"), "two-sided"),
        {name: null.number(name) or Fraction(0) for name in null.table},
        _settings(keys.inner("settings")),
        _point(keys),
        _picks(keys.inner("pick")),
        {name: _defined(keys.inner("define"), name) for name in keys.inner("define").table},
    )
    if request.r2 and not (request.r2[0] < 1 and request.r2[1] > 0):
        raise keys.error("r2", "r2 must reach between 0 and 1.")
    if request.slope == 0:
        raise keys.error("slope", "The slope cannot be 0: a wrong sign would be marked right.")
    if request.slope and data is not None:
        raise keys.error("slope", "With your own data, it cannot take slope.")
    with place.key("model").blamed():
        other = kind_asked(request.model, request.fitting)
    if other and (kind or data is None or request.r2 or request.draw not in ("", "realistic")):
        raise keys.error(
            other if other in keys else "model",
            f"With {other}, a question needs your own data and parts, and takes no r2 or draw.",
        )
    if takes_all_rows and data is None:
        raise keys.error("n", 'n = "all" needs your own data.')
    return request


def _with_kind(own: Keys, kind: str) -> dict[str, Any]:
    """The kind's table, with the author's keys over it."""
    built_in = kind_table(kind)
    for key in (key for key in _IN_A_KINDS_WORDS if key in own and key not in built_in["takes"]):
        raise own.error(
            key,
            f"The kind {kind} cannot take {key}. To change more, copy it with: "
            f"exactreg exercise --starter FILE.toml --from {kind}",
        )
    table = built_in | dict(own.table)
    if "data" in own:  # the kind's model and stories are for invented data
        table = {k: v for k, v in table.items() if k in own or k not in ("model", "story")}
    for key in ("define", "pick"):
        table[key] = built_in.get(key, {}) | dict(own.inner(key).table)
    table["require"] = [*built_in.get("require", []), *own.items("require", limits.DEFINITIONS)]
    parts = built_in["part"]
    if "parts" in own:
        parts = [_picked(item, parts, own.place.key("parts")) for item in own.items("parts", 26)]
    return table | {"part": [*parts, *own.items("part", limits.PARTS)]}


def _picked(item: object, parts: list[dict[str, Any]], place: Place) -> dict[str, Any]:
    """A kind's part goes by its name, its letter or its number."""
    changes = item if isinstance(item, Mapping) else {"name": item}
    named = {own["name"]: own for own in parts}
    placed = {key: own for i, own in enumerate(parts) for key in (str(i + 1), ascii_lowercase[i])}
    if (name := str(changes.get("name", ""))) not in placed:
        with place.blamed():
            require_choice("The name of a part", name, named)
    return {**(named | placed)[name], **changes, "name": name}


def _part(table: object, place: Place) -> PartRequest:
    keys = Keys(table, place, _PART_KEYS)
    part = PartRequest(
        place,
        keys.text("ask"),
        keys.texts("answers", limits.PARTS),
        tuple(_choice(own, place.key("choices")) for own in keys.items("choices", limits.PARTS)),
        keys.text("model_answer"),
        keys.points(),
        keys.flag("several"),
        keys.choice("as", ("number", "choice")) == "choice",
        keys.typed("shuffle", bool, "true or false", True),
        keys.flag("read_off"),
        keys.whole("room", 0, 25),
        keys.typed("practice", bool, "true or false"),
    )
    can_be_right = sum(own.right is not False for own in part.choices)
    surely_right = sum(own.right is True for own in part.choices)
    faults = {
        "It needs an ask, with the words of the question.": not part.ask.source.strip(),
        "It has both answers and choices. Make two parts.": part.answers and part.choices,
        "It needs answers, choices or a model_answer.": not (
            part.answers or part.choices or "model_answer" in keys
        ),
        "It needs at least two choices.": len(part.choices) == 1,
        "No choice is right. Give one right = true, or a condition.": part.choices
        and not can_be_right,
        "More than one choice is right, so add several = true.": surely_right > 1
        and not part.takes_several,
        'as = "choice" needs exactly one answer.': part.is_as_choice and len(part.answers) != 1,
    }
    for message in (message for message, applies in faults.items() if applies):
        raise place.error(message)
    return part if part.choices else replace(part, takes_several=False)


def _choice(table: object, place: Place) -> ChoiceRequest:
    keys = Keys({"text": table} if isinstance(table, str) else table, place, ChoiceRequest._fields)
    right = keys.table.get("right", False)
    if not keys.text("text").source.strip():
        raise place.error("Each choice needs a text.")
    return ChoiceRequest(
        keys.text("text"),
        right if isinstance(right, bool) else keys.text("right"),
        keys.text("feedback"),
    )


def _stories(keys: Keys) -> tuple[Story, ...]:
    place, stories = keys.place.key("story"), []
    for own in keys.items("story", limits.QUESTIONS):
        if isinstance(own, str):
            with place.blamed():
                require_choice("story", own, built_in_stories())
        stories.append(built_in_stories()[own] if isinstance(own, str) else read_story(own, place))
    return tuple(stories)


def _fitting(keys: Keys) -> dict[str, Any]:
    reference = {name: str(level) for name, level in keys.inner("reference").table.items()}
    coding = keys.choice("coding", ("treatment", "effect"))
    options: dict[str, Any] = {
        "weights": keys.words("weights"),
        "coding": coding,
        "reference": reference,
    }
    options["family"] = keys.choice("family", ("binomial", "poisson"))
    options["loss"] = keys.choice("loss", ("huber",))
    options["estimate_weights"] = keys.flag("estimate_weights")
    for name in (own for own in ("quantile", "ridge", "ar1") if own in keys):
        is_switch = name == "ar1" and isinstance(keys.table[name], bool)
        options[name] = (
            keys.flag(name) if is_switch else plain_text(keys.number(name) or Fraction(0))
        )
    return {name: own for name, own in options.items() if own}


def _point(keys: Keys) -> Mapping[str, list[Any]] | str:
    if isinstance(keys.table.get("at"), str):
        return keys.choice("at", ("near an end", "largest"))
    at = keys.inner("at")
    values = {name: at.items(name, limits.VARIANTS) for name in at.table}
    for name in (name for name in values if not values[name]):
        raise at.wrong(name, "a value, or a list to choose from")
    return values


def _settings(keys: Keys) -> dict[str, list[Fraction]]:
    found = {}
    for name in Keys(
        keys.table, keys.place, ("statements", "y_observed", "effect_size", "rise")
    ).table:
        found[name] = [
            keys.number(name, own) or Fraction(0) for own in keys.items(name, limits.VARIANTS)
        ]
        if not found[name] or (name in ("statements", "effect_size") and min(found[name]) <= 0):
            raise keys.wrong(name, "a number above 0, or a list to choose from")
    return found


def _picks(keys: Keys) -> dict[str, list[Fraction | str] | str]:
    picks: dict[str, list[Fraction | str] | str] = {}
    for name, value in keys.table.items():
        if isinstance(value, str):
            picks[name] = keys.choice(name, ("any row", "large residual", "high leverage"))
        elif items := keys.items(name, limits.VARIANTS):
            picks[name] = [
                own if isinstance(own, str) else keys.number(name, own) or Fraction(0)
                for own in items
            ]
        else:
            raise keys.wrong(name, "a list to choose from")
    return picks


def _defined(table: Keys, name: str) -> Defined:
    value, place = table.table[name], table.place.key(name)
    if not isinstance(value, Mapping):
        value = {"formula": value if isinstance(value, str | list) else str(value)}
    keys = Keys(value, place, ("formula", "slips", "symbol", "meaning", "unit"))
    slips = []
    for i, own in enumerate(keys.items("slips", limits.PARTS), 1):
        slip = Keys(own, place.key("slips"), ("formula", "feedback", "id"))
        if not (slip.words("formula") and slip.words("feedback")):
            raise slip.place.error("Each slip needs a formula and its feedback.")
        slips.append(
            (slip.words("id", f"{name}-{i}"), slip.text("formula"), slip.words("feedback"))
        )
    formulas = tuple(Text(own.source, place) for own in keys.texts("formula", 5))
    unit = keys.text("unit")
    return Defined(formulas, tuple(slips), keys.words("symbol"), keys.words("meaning"), unit)
