"""The search for the best board: its arguments. `annealing` carries it out."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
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
    wrong_type,
)
from .._jobs.progress import progress_bar
from .._model.lexicon import WordsLike, as_lexicon
from .._model.rules import RulesLike, as_rules
from .problem import Problem
from .search import Search
from .templates import Template, as_palette, as_template

if TYPE_CHECKING:
    from concurrent.futures import Executor

_DEFAULT_SECONDS = 10.0

# Kept in flight on an executor, whose size is not known.
_DEFAULT_RUNS = 32


def optimize(
    template: Template,
    words: WordsLike = None,
    rules: RulesLike = None,
    *,
    objective: str = "score",
    tiles: Iterable[str] | None = None,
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

    On Ctrl-C, the `KeyboardInterrupt` carries the result so far as ``.search``.

    Parameters
    ----------
    template, words, rules, tiles
        As for `generate`.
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
        Threads, or -1 for all cores. With an executor, the runs to keep in flight, if over 32.
    executor
        Any `concurrent.futures.Executor` to do the runs, such as Dask's ``client.get_executor()``.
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
    from .annealing import Annealing

    if text("objective", objective) not in ("score", "count"):
        raise ValueError(f"unknown objective {brief(objective)}; use score or count")
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    budget = (
        math.inf if evaluations is None else min(integer("evaluations", evaluations, 1), INT64_MAX)
    )
    allowed = math.inf if evaluations else _DEFAULT_SECONDS
    allowed = allowed if seconds is None else duration("seconds", seconds)
    goal = None if target is None else min(max(0, integer("target", target)), INT64_MAX)
    kept, threads = min(integer("keep", keep, 1), INT64_MAX), thread_count(workers)
    room = threads if executor is None else min(max(workers, _DEFAULT_RUNS), 100_000)

    board, lexicon = as_template(template), as_lexicon(words, Deadline())
    problem = Problem(
        board, lexicon, as_rules(rules), as_palette(tiles), str(objective), goal, kept
    )
    annealing = Annealing(problem, None if seed is None else seed_bits(seed), checkpoint)
    total, unit = (budget, " boards") if evaluations else (allowed, "s")
    with progress_bar(progress, total if total < math.inf else None, unit) as update:
        started = time.monotonic()

        def show(done: int, best: int) -> None:
            update(
                done if evaluations else min(allowed, time.monotonic() - started), f"best {best:,}"
            )

        return annealing.run(budget, started + allowed, executor, room, show)
