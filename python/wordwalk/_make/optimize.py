"""The search for the best board: its arguments. `annealing` carries it out."""

from __future__ import annotations

import contextlib
import math
import time
from typing import TYPE_CHECKING

from .._input.arguments import (
    INT64_MAX,
    Deadline,
    FilePath,
    Seed,
    brief,
    duration,
    integer,
    seed_bits,
    text,
    thread_count,
)
from .._jobs.progress import progress_bar
from .._model.lexicon import WordsLike, as_lexicon
from .._model.rules import RulesLike, as_rules
from .dice import Dice
from .problem import Problem
from .search import Search
from .templates import Template, Tiles, as_supply, as_template

if TYPE_CHECKING:
    from concurrent.futures import Executor

_DEFAULT_SECONDS = 10.0

# The most in flight on an executor.
_DEFAULT_RUNS = 32


def optimize(
    template: Template,
    words: WordsLike = None,
    rules: RulesLike = None,
    *,
    objective: str = "score",
    tiles: Tiles = None,
    dice: Dice | None = None,
    evaluations: int | None = None,
    seconds: float | None = None,
    target: int | None = None,
    keep: int = 10,
    seed: Seed = None,
    workers: int = 1,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Search:
    """Looks for the board with the highest score, or the most words.

    On Ctrl-C, a failed write or a broken executor, the exception carries the result so far as
    ``.search``.

    Parameters
    ----------
    template, words, rules, tiles
        As for `generate`.
    dice
        As for `roll`. Only boards that they can show are tried. There is one for each ``?``, or
        one for each tile, and then they must show the template's letters too.
    objective
        ``"score"`` or ``"count"``.
    evaluations, seconds, target
        It stops at the first of these: boards tried, time taken, or a value reached. With neither
        of the first two, ``seconds`` is 10.
    keep
        How many of the best boards to keep.
    seed
        With ``evaluations`` alone, it gives the same result for any ``workers`` or ``executor``.
    workers
        Threads, or -1 for all cores. With an executor, the most runs in flight, if over 32.
    executor
        Any `concurrent.futures.Executor` to do the runs, or a Dask client.
    checkpoint
        A file that the search saves to as it goes, and resumes from.
    progress
        As for `score_boards`.

    Examples
    --------
    >>> search = ww.optimize((3, 3), rules="boggle", evaluations=20_000, seed=1)
    >>> search.value == ww.solve(search.board, rules="boggle").score > 500
    True
    """
    from .._jobs.runners import as_executor
    from .annealing import Annealing
    from .saved import checkpoint_for

    started, executor = time.monotonic(), as_executor(executor)
    if (objective := text("objective", objective)) not in ("score", "count"):
        raise ValueError(f"unknown objective {brief(objective)}; use score or count")
    budget = (
        math.inf if evaluations is None else min(integer("evaluations", evaluations, 1), INT64_MAX)
    )
    allowed = math.inf if evaluations else _DEFAULT_SECONDS
    allowed = allowed if seconds is None else duration("seconds", seconds)
    goal = None if target is None else min(max(0, integer("target", target)), INT64_MAX)
    kept, threads = min(integer("keep", keep, 1), INT64_MAX), thread_count(workers)
    room = threads if executor is None else min(max(workers, _DEFAULT_RUNS), 100_000)

    board, lexicon = as_template(template), as_lexicon(words, Deadline())
    rules = as_rules(rules)
    supply = as_supply(board, rules, tiles, dice)
    problem = Problem(board, lexicon, rules, supply, objective, goal, kept)
    bits = None if seed is None else seed_bits(seed)
    file = None if checkpoint is None else checkpoint_for(checkpoint, problem)
    total, unit = (budget, " boards") if evaluations else (allowed, "s")
    with (
        file.locked() if file else contextlib.nullcontext(),
        progress_bar(progress, total if total < math.inf else None, unit) as update,
    ):

        def show(done: int, best: int) -> None:
            update(
                done if evaluations else min(allowed, time.monotonic() - started), f"best {best:,}"
            )

        return Annealing(problem, bits, file).run(budget, started + allowed, executor, room, show)
