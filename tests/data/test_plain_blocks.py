from fractions import Fraction
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from exactreg.data.plain_blocks import LONG_BLOCK, read_plain_block

digits = st.integers(0, 18).flatmap(lambda n: st.text("0129", min_size=n, max_size=n))
cells = st.builds("{}{}.{}".format, st.sampled_from(["", "-"]), digits, digits)
LONG = ["1" * 30] * (LONG_BLOCK // 30)


@settings(max_examples=400)
@given(st.lists(cells.filter(lambda cell: cell.strip("-.")), min_size=1, max_size=2))
@example(["9007199254740993"])  # the first whole number that a float cannot hold
@example(["99999999.999999", "-0.000001", "0.1", "007", "0", "-0.0", "100.001"])
def test_short_and_long_blocks_are_read_exactly(texts):
    for block in (texts, texts + LONG):
        values, missing = read_plain_block("\n".join(block))
        assert (list(values), missing) == (list(map(Fraction, block)), [])


@pytest.mark.parametrize("length", range(6))
def test_every_short_cell_reads_as_fraction_reads_it(length):
    for cell in map("".join, product("07.-", repeat=length)):
        read = read_plain_block("\n".join([cell, *LONG, cell]))
        if cell in ("", "."):
            assert read[1] == [0, len(LONG) + 1]
        elif read is None:
            with pytest.raises(ValueError, match="Invalid literal"):
                Fraction(cell)
        else:
            assert list(read[0]) == list(map(Fraction, [cell, *LONG, cell]))


@pytest.mark.parametrize("cell", ["1,2", "[1]", "1_000", "1e300", "٣", "inf", "1" * 41])
def test_other_cells_take_the_slow_route(cell):
    assert read_plain_block(f"1\n{cell}") is None
    assert read_plain_block("\n".join([*LONG, cell])) is None
