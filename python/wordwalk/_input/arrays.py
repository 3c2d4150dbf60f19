"""Turns arrays and lists of tiles into code points, the one form that the core reads."""

from __future__ import annotations

import numbers
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import BoardError, LimitError
from .arguments import brief, plain_str

# Code points copied at a time: few enough that the GIL is never held for long.
CHUNK = 1 << 20

# No tile within the limit is longer, even decomposed and padded. The core has the exact check.
_LONGEST_TILE = 256


def require_strings(array: NDArray[Any]) -> None:
    if array.dtype.kind not in "USOT":
        raise BoardError(
            f"a board needs an array of strings, not of {array.dtype}; "
            "for digits as tiles use .astype(str)"
        )


def cells_per_chunk(array: NDArray[Any]) -> int:
    width = {"U": array.itemsize // 4, "S": array.itemsize}.get(array.dtype.kind, 32)
    return max(1, CHUNK // max(1, width))


def chunks(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """The cells in reading order, a bounded piece at a time."""
    size = cells_per_chunk(array)
    if array.size <= size:
        yield array
        return
    step = size * len(array) // array.size
    for start in range(0, len(array), max(1, step)):
        yield from [array[start : start + step]] if step else chunks(array[start])


def code_points(array: NDArray[Any]) -> tuple[NDArray[np.uint32], int]:
    """The cells' code points in one flat array, and how many each cell has. Holes are zeros."""
    if type(array) is not np.ndarray:
        array = _unmasked(array)
    if array.dtype.kind in "OT":
        array = tile_array(array.ravel().tolist())
    if array.dtype.kind == "S":
        points = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        if points.max(initial=0) > 127:
            raise BoardError("bytes on a board must be ASCII; decode them with np.char.decode")
        return points.astype(np.uint32), array.itemsize
    width = max(1, array.itemsize // 4)
    flat = np.ascontiguousarray(array, dtype=f"=U{width}").reshape(-1)
    return (flat if flat.flags.aligned else flat.copy()).view(np.uint32), width


def tile_array(cells: list[Any]) -> NDArray[np.str_]:
    tiles = [cell if type(cell) is str else as_tile(cell) for cell in cells]
    longest = max(tiles, key=len, default="")
    if len(longest) > _LONGEST_TILE:
        raise LimitError(f"the tile {brief(longest)} has over 16 letters")
    if "\0" in "".join(tiles):
        raise BoardError("a tile holds a NUL character")
    return np.array(tiles, dtype=f"U{max(1, len(longest))}")


def as_tile(cell: object) -> str:
    if isinstance(cell, str):
        return plain_str(cell)
    if isinstance(cell, bytes):
        if not cell.isascii():
            raise BoardError(f"bytes on a board must be ASCII, unlike {brief(cell)}; decode them")
        return cell.decode()
    if is_missing(cell):
        return ""
    if isinstance(cell, numbers.Number):
        raise BoardError(f"the cell {brief(cell)} is a number; for digits as tiles use strings")
    raise TypeError(f"a cell must be a str, or None for a hole, not {type(cell).__name__}")


def is_missing(cell: object) -> bool:
    if isinstance(cell, numbers.Number):
        return cell != cell
    return cell is None or type(cell).__name__ in ("NAType", "MaskedConstant")


def _unmasked(array: NDArray[Any]) -> NDArray[Any]:
    plain = np.array(array)
    if isinstance(array, np.ma.MaskedArray):
        plain[np.ma.getmaskarray(array)] = ""
    return plain
