"""Strands puzzles."""

from __future__ import annotations

from collections.abc import Iterable

from ... import _core
from ..._input.arguments import Deadline, Seed, seed_bits, text
from ..._model.board import as_shape, wrap
from ..._model.fold import FoldLike
from ..._model.game import plan
from .content import Content
from .entries import cells_of, for_the_core, optional_text, puzzle_fold, read_entries
from .puzzle import Puzzle


def strands(
    include: Iterable[str],
    spangram: str,
    *,
    shape: tuple[int, int] = (8, 6),
    fold: FoldLike = "case",
    title: str | None = None,
    seed: Seed = None,
    timeout: float | None = 10,
) -> Puzzle:
    """Makes a puzzle whose words use every cell once, on winding paths that never cross.

    There is only one way to cover its board with these words.

    Parameters
    ----------
    include, fold, title, seed, timeout
        As for `word_search`. With the spangram, the words must have as many letters as there are
        cells; `NoBoardFound` says how many are missing or over.
    spangram
        The word that touches two opposite sides. It is the last of the answers.

    Examples
    --------
    >>> herbs = ["thyme", "basil", "oregano", "parsley", "rosemary", "sage", "dill"]
    >>> puzzle = ww.strands(herbs, "seasoned", title="In the garden", seed=1)
    >>> len(list(ww.covers(puzzle.board, puzzle.answers)))
    1
    """
    deadline, folding, title = Deadline(timeout), puzzle_fold(fold), optional_text("title", title)
    spangram = text("spangram", spangram).strip()
    across = cells_of(spangram, folding)
    others = {word: own for word, own in read_entries(include, folding).items() if own != across}
    entries = {**others, spangram: across}
    board, paths = _core.strands(
        for_the_core(entries), as_shape(shape), seed_bits(seed), plan(), deadline.left()
    )
    return Puzzle(Content("strands", wrap(board), tuple(zip(entries, paths, strict=True)), title))
