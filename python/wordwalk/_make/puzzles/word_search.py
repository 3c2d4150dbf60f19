"""Word searches."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ... import _core
from ..._errors import NoBoardFound
from ..._input.arguments import Deadline, Seed, brief, collection, integer, pair, seed_bits, text
from ..._model.board import Board, as_shape, wrap
from ..._model.fold import FoldLike
from ..._model.game import plan
from ..._model.lexicon import Lexicon, collect
from ..._model.moves import NAMED, Offset
from .content import Content
from .entries import for_the_core, message_words, optional_text, puzzle_fold, read_entries
from .masks import Mask, array_mask, named_mask
from .puzzle import Puzzle

LEVELS: dict[str, Sequence[Offset]] = {
    "easy": [(0, 1), (1, 0)],
    "medium": [(0, 1), (1, 0), (1, 1), (-1, 1)],
    "hard": NAMED["king"],
}

# With no size given: how many sizes are tried, and how hard before the next.
_SIZES, _ATTEMPTS = 12, 2


class _Order(NamedTuple):
    entries: list[tuple[str, str]]
    directions: list[Offset]
    crosses: bool
    message: str
    avoid: _core.Lexicon
    fold: _core.Fold
    seed: int


def word_search(
    include: Iterable[str],
    size: int | tuple[int, int] | None = None,
    *,
    level: str = "medium",
    directions: Iterable[tuple[int, int]] | None = None,
    mask: str | ArrayLike | None = None,
    message: str | None = None,
    avoid: Iterable[str] | None = None,
    fold: FoldLike = "case",
    title: str | None = None,
    seed: Seed = None,
    timeout: float | None = 10,
) -> Puzzle:
    """Makes a word search in which every word is in one place, or says why it could not.

    Parameters
    ----------
    include
        Words or phrases. Spaces, hyphens and apostrophes take no cell.
    size
        A side, or ``(rows, cols)``. By default, a square that the words fill about half of.
    level
        ``"easy"`` is right and down, ``"medium"`` adds the two rightward diagonals, and ``"hard"``
        is all eight directions. Past ``"easy"``, words cross where they can.
    directions
        ``(drow, dcol)`` pairs, in place of the level's.
    mask
        ``"circle"``, ``"diamond"``, ``"heart"``, ``"star"``, ``"triangle"``, ``"hexagon"``, or a
        2-D array of booleans, which also sets the size.
    message
        Its letters and digits are on the first unused cells, in reading order.
    avoid
        Words that cannot be read, except inside a placed word or the message. By default, those of
        three letters or more in `Lexicon.offensive`.
    fold, seed, timeout
        As for `Lexicon` and `generate`.

    Examples
    --------
    >>> puzzle = ww.word_search(["otter", "ibex", "red panda"], title="Animals", seed=1)
    >>> "".join(puzzle.board[cell] for cell in puzzle.answers["red panda"])
    'REDPANDA'
    >>> puzzle.save("animals.svg")
    """
    deadline, folding = Deadline(timeout), puzzle_fold(fold)
    title, message = optional_text("title", title), optional_text("message", message)
    if (level := text("level", level)) not in LEVELS:
        raise ValueError(f"unknown level {brief(level)}; use {', '.join(LEVELS)}")
    if not (entries := read_entries(include, folding)):
        raise ValueError("include: there are no words to hide")
    hidden = list(itertools.chain.from_iterable(message_words(message or "", folding)))
    if message and not hidden:
        raise ValueError(f"the message {brief(message)} has no letter or digit")
    order = _Order(
        entries=for_the_core(entries),
        directions=_directions(LEVELS[level] if directions is None else directions),
        crosses=level != "easy",
        message="".join(hidden),
        avoid=_avoided(avoid, deadline)._core,
        fold=folding.core,
        seed=seed_bits(seed),
    )

    def make(cells: Mask, attempts: int | None) -> Puzzle:
        shape = Board(np.where(cells, "?", "#"))._core
        board, paths = _core.word_search(order, shape, attempts, plan(), deadline.left())
        answers = tuple(zip(entries, paths, strict=True))
        return Puzzle(Content("word_search", wrap(board), answers, title, message or None))

    name = text("mask", mask) if isinstance(mask, str) else None
    if name is None and mask is not None:
        cells = array_mask(mask)
        if size is not None and _shape(size) != cells.shape:
            raise ValueError(f"the mask has the shape {cells.shape}, but size is {brief(size)}")
        return make(cells, None)
    if size is not None:
        return make(named_mask(name, _shape(size)), None)
    first = _first_side(name, [len(cells) for cells in entries.values()], len(hidden))
    *sides, last = (first + step * (2 if name else 1) * (1 + first // 16) for step in range(_SIZES))
    for side in sides:
        with contextlib.suppress(NoBoardFound):
            return make(named_mask(name, (side, side)), _ATTEMPTS)
    return make(named_mask(name, (last, last)), None)


def _shape(size: object) -> tuple[int, int]:
    return as_shape(size if isinstance(size, tuple | list) else (integer("size", size),) * 2)


def _first_side(mask: str | None, lengths: list[int], message: int) -> int:
    share = float(named_mask(mask, (64, 64)).mean())
    cells = max(2 * sum(lengths), 1.25 * (sum(lengths) + message)) / share
    side = max(round(math.sqrt(cells)), *lengths)
    # A small grid would not look like its shape, nor an even one have a point.
    return side if mask is None else max(side, 15 if mask == "star" else 11) | 1


def _directions(given: Any) -> list[Offset]:
    read = {pair("a direction", way) for way in collection("directions", given, "pairs")}
    if wrong := read - {*NAMED["king"]}:
        raise ValueError(f"the direction {brief(min(wrong))} does not lead to a next cell")
    if not read:
        raise ValueError("directions is empty")
    return sorted(read)


def _avoided(avoid: Iterable[str] | None, deadline: Deadline) -> Lexicon:
    if avoid is None:
        return _avoided_by_default()
    words = collect(collection("avoid", avoid, "words"), deadline.left())
    return Lexicon._of(words, puzzle_fold("none"))


@functools.cache
def _avoided_by_default() -> Lexicon:
    return _avoided([word for word in Lexicon.offensive() if len(word) >= 3], Deadline())
