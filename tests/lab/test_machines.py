"""Each emulated arithmetic against the real thing."""

import math
import operator
import struct
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactreg import InputError
from exactreg.lab.machines import FLOATS, ByHand, Calculator, Held, machine_named
from exactreg.lab.methods import METHODS, Bench

OPERATIONS = [operator.add, operator.sub, operator.mul, operator.truediv]
CODES = {"float16": "e", "float32": "f", "float64": "d"}


def through(code, value):
    """A double holds over twice the bits of the shorter floats, so rounding twice is safe."""
    (held,) = struct.unpack(f"<{code}", struct.pack(f"<{code}", value))
    if math.isinf(held):
        raise OverflowError
    return F(held)


def outcome(compute):
    try:
        return compute()
    except (OverflowError, ZeroDivisionError) as error:
        return type(error)


@pytest.mark.parametrize("name", CODES)
@given(data=st.data())
def test_floats_match_the_hardware_bit_for_bit(name, data):
    machine, code = FLOATS[name], CODES[name]
    numbers = st.floats(width=int(name[5:]), allow_nan=False, allow_infinity=False)
    a, b = data.draw(numbers), data.draw(numbers)
    x, y = machine.hold(F(a)), machine.hold(F(b))
    assert (x.value, x.exact) == (a, True)
    for operation in OPERATIONS:
        ours = outcome(lambda operation=operation: operation(x, y).value)
        assert ours == outcome(lambda operation=operation: through(code, operation(a, b)))
    assert machine.hold(F(abs(a))).sqrt().value == through(code, math.sqrt(abs(a)))


@pytest.mark.parametrize("name", CODES)
@given(
    st.floats(-7e4, 7e4) | st.floats(-1e-4, 1e-4) | st.floats(allow_nan=False, allow_infinity=False)
)
def test_storing_is_a_struct_round_trip(name, value):
    ours = outcome(lambda: FLOATS[name].round(F(value)))
    assert ours == outcome(lambda: through(CODES[name], value))


def test_the_edges_of_float16():
    half = FLOATS["float16"]
    assert [half.round(F(n)) for n in (2049, 2051, 65519)] == [2048, 2052, 65504]
    assert [half.round(F(n, 2**25)) for n in (1, 3)] == [0, F(1, 2**23)]
    with pytest.raises(OverflowError):
        half.round(F(65520))


decimals = st.builds(
    Decimal.scaleb, st.integers(-(10**14), 10**14).map(Decimal), st.integers(-20, 5)
)


@given(st.integers(1, 14), decimals, decimals.filter(bool))
def test_the_calculator_is_the_decimal_module(digits, a, b):
    rules, machine = Context(digits, ROUND_HALF_UP), Calculator(digits)
    x, y, a, b = machine.hold(F(a)), machine.hold(F(b)), rules.plus(a), rules.plus(b)
    theirs = (rules.add, rules.subtract, rules.multiply, rules.divide)
    for ours, its in zip(OPERATIONS, theirs, strict=True):
        assert ours(x, y).value == its(a, b)
    assert machine.hold(abs(x.value)).sqrt().value == rules.sqrt(a.copy_abs())


def test_by_hand_keeps_decimals_whatever_the_size():
    hold = ByHand(2).hold
    assert (hold(1000000) / hold(3)).value == F("333333.33")
    assert [(hold(n) / hold(8)).value for n in (1, -1)] == [F("0.13"), F("-0.13")]
    assert hold(2).sqrt().value == F("1.41")


@pytest.mark.parametrize("method", METHODS)
@given(st.lists(st.tuples(st.floats(-99, 99), st.floats(-99, 99)), min_size=3, max_size=5))
def test_a_whole_method_in_emulated_float64_is_the_same_as_in_python(method, points):
    columns = [[1.0] * len(points), *map(list, zip(*points, strict=True))]
    hold, solve = FLOATS["float64"].hold, METHODS[method].solve
    held = [[hold(F(value)) for value in column] for column in columns]
    ours = outcome(lambda: solve(held, Bench("1xy", hold, Held.sqrt)))
    theirs = outcome(lambda: solve(columns, Bench("1xy", float, math.sqrt)))
    if ours is ZeroDivisionError:
        assert theirs is ZeroDivisionError
    elif ours is not OverflowError:
        assert ([b.value for b in ours[0]], ours[1].value) == theirs


@pytest.mark.parametrize("name", ["float128", "calculator", "calculator:0", "hand:51", "hand:-1"])
def test_an_unknown_arithmetic_is_refused(name):
    with pytest.raises(InputError):
        machine_named(name)
