"""Every topic beyond plain least squares, against the answers that tests/r/make_course.R saved."""

import json

import pytest

from exactreg.api import public
from tests.helpers import R_FOLDER

CASES = json.loads((R_FOLDER / "course.json").read_text(encoding="utf-8"))


def found_at(value, path):
    if path:
        step, *rest = path
        if step == "*":
            return [found_at(own, rest) for own in value]
        return found_at(value[int(step) if isinstance(value, list) else step], rest)
    if isinstance(value, list):
        return [found_at(own, []) for own in value]
    if isinstance(value, dict):
        return float(value["decimal"]) if "decimal" in value else None
    return value


def close_to(expected, tolerance):
    if isinstance(expected, list):
        return [close_to(own, tolerance) for own in expected]
    return (
        None if expected is None else pytest.approx(expected, rel=tolerance, abs=tolerance / 1000)
    )


def name_of(case):
    options = (str(own) for own in case["options"].values() if not isinstance(own, dict))
    return " ".join([case["command"], *options])


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_it_agrees_with_r(case):
    options = dict(case["options"])
    if (path := R_FOLDER / "sets" / f"{options.get('data')}.csv").exists():
        options["data"] = path
    ours = json.loads(public(case["command"])(**options).render("json", digits=11))
    for path, expected in case["expected"].items():
        assert found_at(ours, path.split(".")) == close_to(expected, case["tolerance"]), path
