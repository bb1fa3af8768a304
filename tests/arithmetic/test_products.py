import random

import pytest
import sympy

from exactreg.arithmetic import products


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("largest", [1, 255, 10**9, 10**60])
def test_plain_packed_and_sparse_columns_give_sympys_products(monkeypatch, largest, weighted):
    monkeypatch.setattr(products, "BLOCK_ROWS", 16)
    monkeypatch.setattr(products, "PACKED_COLUMNS", 8)
    rng = random.Random(largest)
    for size in (1, 3, 14):
        kinds = [[largest], [-largest], [0] * 9 + [largest], *[[-largest, 0, 7, largest]] * 3]
        columns = [rng.choices(kinds[k % 6], k=31) for k in range(size)]
        columns[0] = [1] * 31 if size == 3 else columns[0]
        weights = rng.choices([1, 3, 1023], k=31) if weighted else None
        x = sympy.Matrix(columns)
        expected = x * sympy.diag(*weights or [1] * 31) * x.T
        assert products.cross_products(columns, weights) == expected.tolist()
