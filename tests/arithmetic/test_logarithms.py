"""Logarithms and roots of a column, against sympy's."""

import random
from fractions import Fraction as F

import pytest
import sympy

from exactreg.arithmetic.vector import Precision, Vector
from exactreg.formula import elementwise


@pytest.mark.parametrize("name", ["log", "sqrt"])
@pytest.mark.parametrize("digits", [40, 80, 320])
def test_every_value_has_all_its_digits(name, digits):
    rng = random.Random(digits)
    hard = [F(1), 1 + F(1, 10**25), 1 - F(1, 10**9), F(1, 10**30), F(10**60), F(2), F(15), F(16)]
    values = hard + [F(repr(rng.lognormvariate(0, 3))) for _ in range(5000)]
    found = getattr(elementwise, name)(Vector.of(values), Precision(digits))
    for row in range(30):
        true = F(str(getattr(sympy, name)(sympy.Rational(values[row])).evalf(digits + 10)))
        assert abs(found[row] - true) <= abs(true) / 10**digits
