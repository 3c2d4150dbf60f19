"""The board, from whatever form it comes in."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .. import _core
from .._errors import BoardError, LimitError
from .._input import arrays
from .._input.arguments import Cell, FilePath, brief, pair, text, wrong_type
from .._input.files import Pieces, open_text, read_all
from .._stored import Stored

BoardLike: TypeAlias = Union["Board", str, Sequence[Any], ArrayLike]


class Bonus(NamedTuple):
    """The factors for the tile's value and for the word's."""

    letter: int = 1
    word: int = 1


_BONUSES = {"DL": Bonus(letter=2), "TL": Bonus(letter=3), "DW": Bonus(word=2), "TW": Bonus(word=3)}


class Board(Stored):
    """A grid of tiles. A tile is one or more letters; ``#`` is a hole and ``?`` a wildcard.

    Parameters
    ----------
    cells
        A 2-D array of strings, a DataFrame or a list of lists, with one tile an element; a list
        of strings, with one row each; or text. In text, rows end at line breaks or ``/``, and
        brackets quote a tile, as in ``"[th]e/ar"``.
    shape
        ``(rows, cols)``, for cells that are given in one run and do not make a square.
    bonuses
        Maps cells to ``"DL"``, ``"TL"``, ``"DW"`` or ``"TW"``: double or triple letter or word.

    Examples
    --------
    >>> board = ww.Board("[qu]it/ser")
    >>> board.shape, board[0, 0]
    ((2, 3), 'qu')
    >>> print(board)
    qu i t
    s e r
    """

    __module__ = "wordwalk"
    __slots__ = ("_bonuses", "_core")
    # Without this, Python would iterate by calling board[0].
    __iter__ = None

    def __init__(
        self,
        cells: BoardLike,
        *,
        shape: tuple[int, int] | None = None,
        bonuses: Mapping[Cell, str] | None = None,
    ) -> None:
        wanted = None if shape is None else as_shape(shape)
        self._core: _core.Board = _read(cells, wanted)
        self._bonuses: dict[Cell, str] = cells._bonuses if isinstance(cells, Board) else {}
        if wanted not in (None, self.shape):
            raise BoardError(f"the cells have the shape {self.shape}, not {wanted}")
        if bonuses is not None:
            self._bonuses = _read_bonuses(bonuses, self.shape)
            cols = self.shape[1]
            factors = [(r * cols + c, _BONUSES[name]) for (r, c), name in self._bonuses.items()]
            self._core = self._core.with_bonuses(factors)

    @classmethod
    def from_file(cls, path: FilePath, *, encoding: str = "utf-8-sig") -> Board:
        """Reads a board's text from a file, or the grid of an ipuz word search.

        The first line may be ``ROWS COLS``. A title, and pandas' header and index, are skipped.

        Examples
        --------
        >>> _ = Path("board.txt").write_text("2 3\\nc,a,t\\nd,,g\\n")
        >>> ww.Board.from_file("board.txt")
        Board('cat/d#g')
        """
        with open_text(path, encoding, BoardError) as file:
            return read_board(file, None)

    @property
    def shape(self) -> tuple[int, int]:
        """``(rows, cols)``.

        >>> ww.Board("cats/dogs").shape
        (2, 4)
        """
        return self._core.shape

    @property
    def bonuses(self) -> dict[Cell, str]:
        """The bonuses by cell.

        >>> ww.Board("ca/at", bonuses={(0, 1): "DW"}).bonuses
        {(0, 1): 'DW'}
        """
        return dict(self._bonuses)

    def __getitem__(self, cell: Cell) -> str:
        (row, col), (rows, cols) = pair("a cell", cell), self.shape
        if not (-rows <= row < rows and -cols <= col < cols):
            raise IndexError(f"the cell {brief(cell)} is not on a {rows}x{cols} board")
        return self._core.tile(row % rows * cols + col % cols)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a board cannot become an array without a copy")
        tiles = np.array(self._core.tiles())
        _core.check_memory(tiles.itemsize * math.prod(self.shape))
        return np.asarray(tiles[self._core.cells()].reshape(self.shape), dtype=dtype)

    def __eq__(self, other: object) -> bool:
        return self._core == other._core if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core)

    def __str__(self) -> str:
        return self._core.to_text()

    def __repr__(self) -> str:
        rows, cols = self.shape
        bonuses = f", bonuses={self._bonuses}" if self._bonuses else ""
        if rows * cols <= 100 and len(full := f"Board({board_line(self)!r}{bonuses})") <= 150:
            return full
        return f"<Board {rows}x{cols}>"

    def _repr_html_(self) -> str:
        from .._draw.tiles import board_html

        return board_html(self)

    def _to_data(self) -> dict[str, Any]:
        tiles = self._core.tiles()
        dtype = "<u1" if len(tiles) <= 256 else "<u4"
        cells = self._core.cells().astype(dtype).tobytes()
        return {
            "shape": self.shape,
            "tiles": tiles,
            "dtype": dtype,
            "cells": cells,
            "bonuses": self._bonuses,
        }

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Board:
        cells = np.frombuffer(data["cells"], data["dtype"]).reshape(data["shape"])
        return cls(np.array(data["tiles"])[cells], bonuses=data["bonuses"])


def as_board(board: BoardLike) -> Board:
    return board if isinstance(board, Board) else Board(board)


def board_line(board: Board) -> str:
    """The board as one line of text, which `Board` reads back."""
    return board._core.to_line()


def read_board(file: Pieces, shape: tuple[int, int] | None) -> Board:
    from .._input.boardfiles import board_in

    cells = board_in(read_all(file))
    if shape or not isinstance(cells, str):
        return Board(cells, shape=shape)
    return wrap(_core.Board.from_file_text(cells))


def wrap(core: _core.Board) -> Board:
    board = Board.__new__(Board)
    board._core, board._bonuses = core, {}
    return board


def split_row(row: str) -> list[str]:
    """The tiles of a string, read as one row of a board."""
    return list(np.asarray(Board([row]))[0].tolist()) if row.strip() else []


def as_shape(shape: object) -> tuple[int, int]:
    rows, cols = pair("shape", shape)
    if rows < 1 or cols < 1:
        raise BoardError(f"a board of shape {brief(shape)} is empty; give it at least one cell")
    if rows * cols > _core.MAX_CELLS:
        raise LimitError(f"a board cannot have over {_core.MAX_CELLS} cells")
    return rows, cols


def _read(cells: object, shape: tuple[int, int] | None) -> _core.Board:
    if isinstance(cells, str):
        if cells.endswith((".txt", ".csv", ".tsv", ".ipuz", ".xlsx")) and len(cells.split()) == 1:
            raise BoardError(f"{brief(cells)} looks like a file's name; use Board.from_file")
        return _core.Board.from_text(text("the board", cells, BoardError), shape)
    if isinstance(cells, np.ndarray):
        return _read_array(cells, shape)
    if isinstance(cells, Board):
        return cells._core
    if _is_sequence(cells) and isinstance(cells, Sequence):
        return _read_list(cells, shape)
    if hasattr(cells, "__array__"):
        return _read_array(np.asarray(cells), shape)
    if isinstance(cells, os.PathLike):
        raise TypeError("a path is not a board; use Board.from_file")
    raise wrong_type("a board", "text, an array or a list of rows", cells)


def _is_sequence(value: object) -> bool:
    return isinstance(value, Sequence | np.ndarray) and not isinstance(value, str | bytes)


def _read_array(array: NDArray[Any], shape: tuple[int, int] | None) -> _core.Board:
    as_shape((1, array.size))
    arrays.require_strings(array)
    if array.ndim == 1:
        _core.check_memory(array.size * (80 + array.itemsize))
        return _read_list(array.tolist(), shape)
    if array.ndim != 2:
        mend = "; for many boards use score_boards" if array.ndim == 3 else ""
        raise BoardError(f"a board has 2 dimensions, not {array.ndim}{mend}")
    builder = _core.BoardBuilder((array.shape[0], array.shape[1]))
    for chunk in arrays.chunks(array):
        builder.extend(*arrays.code_points(chunk))
    return builder.finish()


def _read_list(rows: Sequence[Any], shape: tuple[int, int] | None) -> _core.Board:
    as_shape((len(rows), 1))
    if not _is_sequence(rows[0]):
        strings = [text("a row", arrays.as_tile(row), BoardError) for row in rows]
        return _core.Board.from_strings(strings, shape)

    cols = len(rows[0])
    builder, pending = _core.BoardBuilder((len(rows), cols)), list[Any]()
    for number, row in enumerate(rows, 1):
        if not _is_sequence(row):
            raise wrong_type(f"row {number}", "a list of tiles, as the first is", row)
        if len(row) != cols:
            raise BoardError(
                f"uneven rows: row 1 has {cols} cells but row {number} has {len(row)}; "
                "fill gaps with # or None"
            )
        pending.extend(row)
        if len(pending) >= 1 << 14 or number == len(rows):
            for start in range(0, len(pending), 1 << 15):
                tiles = arrays.tile_array(pending[start : start + (1 << 15)])
                builder.extend(*arrays.code_points(tiles))
            pending.clear()
    return builder.finish()


def _read_bonuses(bonuses: object, shape: tuple[int, int]) -> dict[Cell, str]:
    if not isinstance(bonuses, Mapping):
        raise wrong_type("bonuses", "a mapping from cells to names", bonuses)
    read = {}
    for cell, name in bonuses.items():
        row, col = pair("a bonus's cell", cell)
        if not (0 <= row < shape[0] and 0 <= col < shape[1]):
            raise BoardError(f"the bonus at {brief(cell)} is not on a {shape[0]}x{shape[1]} board")
        if (bonus := text("a bonus", name, BoardError).upper()) not in _BONUSES:
            raise BoardError(f"unknown bonus {brief(name)}; use {', '.join(_BONUSES)}")
        read[row, col] = bonus
    return dict(sorted(read.items()))
