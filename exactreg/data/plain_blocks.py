"""Reading a block of plain decimals at once. Nearly all data take this route.

A cell's digits, with the point removed, are its numerator. Its *shape*, `-00.00` for `-12.75`,
says whether it is a plain decimal, and what power of ten brings it to the shared denominator.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from operator import mul

from exactreg.arithmetic.fast import has_numpy_for
from exactreg.arithmetic.vector import Vector, compact
from exactreg.data.table import NumberBlock
from exactreg.data.text import is_missing

LONG_BLOCK = 1000  # characters, from which `_read_bare` repays loading the JSON reader
FEW_PLACES = 6  # each one costs `_read_bare` a pass over the block
STEPS_A_CELL = 5
_SHORT = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,9})?")
_WITH_EXPONENT = r"(?m)^-?[0-9][.]?[0-9]{0,30}+[eE][-+]?[0-9][0-9]?$"
_TO_SHAPE = str.maketrans("123456789", "000000000")
_PLAIN_SHAPE = re.compile(r" *[-+]?(?:0{1,40}\.?|0{0,40}\.(0{1,40}))")


def number_grid(text: str, separator: str, width: int, cells: int) -> list[NumberBlock] | None:
    """The columns of these lines, if they are among enough short decimals for numpy to help."""
    first = text[: text.find("\n")].split(separator)
    if not (has_numpy_for(STEPS_A_CELL * cells) and all(map(_SHORT.fullmatch, first))):
        return None
    from exactreg.data.numpy_blocks import read_grid

    return read_grid(text, separator, width)


def read_plain_block(block: str) -> tuple[Vector, list[int]] | None:
    """The numbers on the block's lines, and which of them are missing. None for other cells."""
    if "e" in block or "E" in block:
        block = re.sub(_WITH_EXPONENT, lambda own: format(Decimal(own[0]), "f"), block)
    outline = block.translate(_TO_SHAPE)
    if len(block) > LONG_BLOCK and (bare := _read_bare(block, outline.encode(errors="replace"))):
        return bare, []
    shapes = outline.split("\n")
    places: dict[str, int] = {}
    gaps = set()
    for shape in set(shapes):  # a block has few of them
        if match := _PLAIN_SHAPE.fullmatch(shape):
            places[shape] = len(match[1] or "")
        elif is_missing(shape.strip()):
            gaps.add(shape)
        else:
            return None
    most = max(places.values(), default=0)
    scale = {shape: 10 ** (most - own) for shape, own in places.items()} | dict.fromkeys(gaps, 0)
    digits = block.replace(".", "").split("\n")
    missing = [row for row, shape in enumerate(shapes) if shape in gaps] if gaps else []
    for row in missing:
        digits[row] = "0"
    return _scaled(map(int, digits), map(scale.__getitem__, shapes), most), missing


def _read_bare(block: str, outline: bytes) -> Vector | None:
    """A quicker way, for cells with only digits, a point and a minus sign, and few places.

    The block is never cut into cells. In its outline, each ending such as `.00` becomes a byte
    that counts the places. The JSON reader then makes all the numerators in one call.
    """
    import json

    if outline.translate(None, b"0.-\n") or b".-" in outline or b"0" * 41 in outline:
        return None
    outline, most = outline + b"\n", 0
    while b"." in outline:
        if (most := most + 1) > FEW_PLACES:
            return None
        outline = outline.replace(b"." + b"0" * most + b"\n", bytes([most]) + b"0" * (most + 1))
    places = outline.replace(b"\n", b"\0").translate(None, b"0-")
    listed = "[" + block.replace(".", "").replace("\n", ",") + "]"
    try:
        numerators = json.loads(re.sub(r"0(?<![0-9]0)0*(?=[0-9])", "", listed))  # 075 is not JSON
    except ValueError:
        return None
    scale = [10 ** (most - own) for own in range(most + 1)]
    return _scaled(numerators, map(scale.__getitem__, places), most)


def _scaled(numerators: Iterable[int], scales: Iterable[int], places: int) -> Vector:
    return Vector(compact(list(map(mul, numerators, scales))), 10**places)
