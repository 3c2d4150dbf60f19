"""The scores of many boards."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._errors import BoardError
from .._input import arrays
from .._input.arguments import Deadline, collection, thread_count
from .._jobs.progress import progress_bar
from .._model.board import Board, BoardLike, as_shape
from .._model.game import make_game
from .._model.lexicon import WordsLike, as_lexicon
from .._model.rules import RulesLike, as_rules
from .._stored import Stored
from .batches import BatchScorer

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
    scorer = BatchScorer(make_game(as_lexicon(words, deadline), as_rules(rules)), threads, deadline)
    scores, counts, done = [np.empty(0, np.int64)], [np.empty(0, np.int64)], 0
    with progress_bar(progress, total, " boards") as update:
        for chunk in scorer.chunks(boards, "boards[{}]".format):
            scores.append(chunk["score"])
            counts.append(chunk["count"])
            done += len(scores[-1])
            _core.check_memory(_BYTES_PER_RESULT * done)
            update(done, "")
    return Scores(np.concatenate(scores), np.concatenate(counts))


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
