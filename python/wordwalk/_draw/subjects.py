"""What the pictures need to know. The classes that they draw import them, and not the reverse."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .._input.arguments import Cell, Path


class Board(Protocol):
    @property
    def shape(self) -> tuple[int, int]: ...

    @property
    def bonuses(self) -> dict[Cell, str]: ...

    def __getitem__(self, cell: Cell, /) -> str: ...


class Match(Protocol):
    @property
    def word(self) -> str: ...

    @property
    def points(self) -> int: ...

    @property
    def path(self) -> Path: ...


class Solution(NamedTuple):
    board: Board
    score: int
    longest: str | None
    # Of each word, best first.
    lengths: list[int]
    # Takes a rank and a timeout.
    match_at: Callable[[int, float | None], Match]


class Walks(NamedTuple):
    board: Board
    word: str
    total: int
    # Each takes a timeout last.
    heatmap: Callable[[float], NDArray[np.float64]]
    walk_at: Callable[[int, float], Path]


class Search(NamedTuple):
    objective: str
    top: list[tuple[int, Board]]
    evaluations: int
    history: list[tuple[int, int]]
