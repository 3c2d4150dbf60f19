"""The scores of many boards."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._errors import BoardError
from .._input import arrays
from .._input.arguments import Deadline, collection, thread_count
from .._jobs.progress import progress_bar
from .._model.board import Board, BoardLike, as_board, as_shape
from .._model.game import make_game
from .._model.lexicon import WordsLike, as_lexicon
from .._model.rules import RulesLike, as_rules
from .._stored import Stored

_Columns: TypeAlias = tuple[NDArray[np.int64], NDArray[np.int64]]

# Two columns, and their copies while they are joined.
_BYTES_PER_RESULT = 32


def score_boards(
    boards: Iterable[BoardLike] | NDArray[Any],
    words: WordsLike = None,
    rules: RulesLike = None,
    *,
    workers: int = 1,
    timeout: float | None = None,
    progress: bool | None = None,
) -> Scores:
    """Scores many boards, far faster than calling `solve` on each.

    Parameters
    ----------
    boards
        An array ``(n, rows, cols)``, which is fastest, or any iterable of boards.
    words, rules, workers, timeout
        As for `solve`.
    progress
        Whether to show a bar. By default one appears after two seconds in a terminal or notebook.

    Examples
    --------
    >>> ww.score_boards(["ca/rt", "do/gs"], ["cat", "cart", "dog"]).count.tolist()
    [2, 1]
    """
    deadline, threads = Deadline(timeout), thread_count(workers)
    boards = _checked(boards)
    total = len(boards) if isinstance(boards, Sized) else None
    _core.check_memory(_BYTES_PER_RESULT * (total or 0))
    batch = _Batch(make_game(as_lexicon(words, deadline), as_rules(rules)), threads, deadline)
    with progress_bar(progress, total, " boards") as update:
        for done in batch.score(boards):
            _core.check_memory(_BYTES_PER_RESULT * done)
            update(done, "")
    return Scores(*(np.concatenate(column) for column in zip(*batch.parts, strict=True)))


class Scores(Stored):
    """What `score_boards` gives: a score and a number of words for each board.

    Examples
    --------
    >>> scores = ww.score_boards(["ca/rt", "do/gs"], ["cat", "cart", "dog"])
    >>> len(scores), int(scores.score.argmax())
    (2, 0)
    """

    __module__ = "wordwalk"
    __slots__ = ("_count", "_score")

    def __init__(self, score: NDArray[np.int64], count: NDArray[np.int64]) -> None:
        self._score, self._count = score, count

    @property
    def score(self) -> NDArray[np.int64]:
        """The scores. Each access makes a new array, so fetch it once outside a loop.

        >>> ww.score_boards(["ca/rt"], ["cat", "cart"]).score.tolist()
        [2]
        """
        return self._score.copy()

    @property
    def count(self) -> NDArray[np.int64]:
        """The numbers of words, likewise as a new array.

        >>> ww.score_boards(["ca/rt"], ["cat", "at"]).count.tolist()
        [2]
        """
        return self._count.copy()

    def __len__(self) -> int:
        return len(self._score)

    def __repr__(self) -> str:
        mean = f", mean score {self._score.mean():,.1f}" if len(self) else ""
        return f"<Scores of {len(self):,} boards{mean}>"

    def _to_data(self) -> dict[str, Any]:
        columns = {"score": self._score, "count": self._count}
        return {name: column.astype("<i8").tobytes() for name, column in columns.items()}

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Scores:
        return cls(
            *(np.frombuffer(data[key], "<i8").astype(np.int64) for key in ("score", "count"))
        )


def _checked(boards: Any) -> Iterable[Any]:
    if isinstance(boards, Board):
        raise TypeError("boards must be a collection of boards; for one board use solve")
    dimensions = getattr(boards, "ndim", 1)
    if dimensions not in (1, 3):
        raise BoardError(
            f"boards must have the shape (n, rows, cols), not {boards.shape}; "
            "for one board use solve, or reshape the array"
        )
    if dimensions == 3:
        boards = np.asanyarray(boards)
        arrays.require_strings(boards)
        as_shape(boards.shape[1:])
    return collection("boards", boards, "boards")


class _Batch:
    """Feeds the core a chunk at a time, so that memory stays bounded."""

    def __init__(self, game: _core.Game, threads: int, deadline: Deadline) -> None:
        self._game, self._threads, self._deadline = game, threads, deadline
        self.parts: list[_Columns] = [(np.empty(0, np.int64), np.empty(0, np.int64))]
        self._done = 0

    def score(self, boards: Iterable[Any]) -> Iterator[int]:
        """After each chunk, gives how many boards are done."""
        if isinstance(boards, np.ndarray) and boards.ndim == 3:
            # Threads start anew for each chunk, so several get a longer one.
            cells = arrays.cells_per_chunk(boards) * min(self._threads, 4)
            step = cells // math.prod(boards.shape[1:])
            if step:
                for start in range(0, len(boards), step):
                    points, width = arrays.code_points(boards[start : start + step])
                    yield self._add(self._game.score_array, points, boards.shape[1:], width)
                return
        for items in self._lists(boards):
            yield self._add(self._game.score_list, items)

    def _lists(self, boards: Iterable[Any]) -> Iterator[list[str | _core.Board]]:
        items: list[str | _core.Board] = []
        cells, started = 0, time.monotonic()
        for board in boards:
            if isinstance(board, str):
                items.append(board)
                cells += 1 + len(board)
            else:
                try:
                    items.append(core := as_board(board)._core)
                except (TypeError, ValueError) as error:
                    raise _blame(error, self._done + len(items)) from None
                cells += math.prod(core.shape)
            # The clock keeps the bar and the timeout alive when boards arrive slowly.
            if cells > arrays.CHUNK // 4 or time.monotonic() - started > 0.05:
                yield items
                items, cells, started = [], 0, time.monotonic()
        yield items

    def _add(self, score: Callable[..., Any], *boards: Any) -> int:
        try:
            part = score(*boards, self._threads, self._deadline.left())
            self.parts.append((part["score"], part["count"]))
        except ValueError as error:
            if not hasattr(error, "_batch_index"):
                raise
            raise _blame(error, self._done + error._batch_index) from None
        self._done += len(self.parts[-1][0])
        return self._done


def _blame(error: Exception, index: int) -> Exception:
    return type(error)(f"boards[{index}]: {error}")
