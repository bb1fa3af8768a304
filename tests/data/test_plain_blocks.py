from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from exactreg.data.numbers import read_plain_block

digits = st.integers(0, 18).flatmap(lambda n: st.text("0129", min_size=n, max_size=n))
cells = st.builds("{}{}.{}".format, st.sampled_from(["", "-"]), digits, digits)


@settings(max_examples=400)
@given(st.lists(cells.filter(lambda cell: cell.strip("-.")), min_size=1, max_size=2))
@example(["9007199254740993"])  # the first whole number that a float cannot hold
@example(["9007199254740.993"])
@example(["9007199254741", "0.001"])
@example(["99999999.9999999", "-0.0000001", "0.1", "007"])
def test_the_fast_routes_are_exact(texts):
    values, missing = read_plain_block("\n".join(texts))
    assert (list(values), missing) == (list(map(Fraction, texts)), [])


@pytest.mark.parametrize("cell", ["1-2", "1.2.3", "--1", "1_000", "1e3", "٣", "inf"])
def test_other_cells_take_the_slow_route(cell):
    assert read_plain_block(f"1\n{cell}") is None
