"""Carries out a search: hands out annealing runs, and merges them in the order of their numbers."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, NamedTuple

from .._input.arguments import FilePath, seed_bits
from .._jobs.runners import Remote, Threads
from .problem import Problem
from .saved import Progress, ProgressFile, Top
from .search import Search
from .templates import filled

# Between two saves of the checkpoint.
SAVE_SECONDS = 1.0

# The first board gets this long even if time is up, so that there is a result to give.
_LEAST_SECONDS = 0.5


class Order(NamedTuple):
    seed: int
    number: int
    steps: int
    seconds: float | None


class Run(NamedTuple):
    evaluations: int
    history: list[tuple[int, int]]
    top: Top


class Annealing:
    def __init__(self, problem: Problem, seed: int | None, path: FilePath | None) -> None:
        self._problem, self._annealer = problem, problem.worker()
        tiles = self._annealer.tiles()
        self._file = None if path is None else ProgressFile(path, problem, tiles)
        saved = self._file.load(seed) if self._file else None
        self._progress = saved or Progress(seed_bits(None) if seed is None else seed)
        self._keep = max(problem.keep, len(self._progress.top))
        self._unsettled: dict[int, tuple[Order, Run]] = {}

    def run(
        self,
        budget: float,
        end: float,
        executor: Executor | None,
        room: int,
        show: Callable[[int, int], None],
    ) -> Search:
        runner = (
            Threads(self._annealer, room) if executor is None else Remote(self._problem, executor)
        )
        try:
            if not self._progress.top:
                seconds = max(end - time.monotonic(), _LEAST_SECONDS)
                self._progress.top = self._annealer.first_board(self._progress.seed, seconds)
            self._save()
            self._hand_out(runner, room, budget, end, show)
            self._take(runner.stop(wait=not self._is_at_target()))
        except BaseException as error:
            self._take(runner.stop(wait=False))
            self._save()
            if isinstance(error, KeyboardInterrupt):
                error.search = self._result() if self._progress.top else None  # type: ignore[attr-defined]
            raise
        if budget == math.inf:
            # With no count of evaluations to reproduce, a rerun should go on to new runs.
            for number in sorted(self._unsettled):
                self._progress = _settled(self._progress, *self._unsettled.pop(number))
        self._save()
        search = self._result()
        show(search.evaluations, search.value)
        return search

    def _hand_out(
        self,
        runner: Threads | Remote,
        room: int,
        budget: float,
        end: float,
        show: Callable[[int, int], None],
    ) -> None:
        number, ordered, saved = self._progress.runs, self._progress.evaluations, time.monotonic()
        if self._annealer.run_length == 1:
            # A template with nothing to fill has one board.
            budget = 1
        while self._progress.evaluations < budget and not self._is_at_target():
            if (seconds := end - time.monotonic()) <= 0:
                return
            while len(runner.pending) < room and ordered < budget:
                steps = int(min(self._annealer.run_length, budget - ordered))
                runner.start(Order(self._progress.seed, number, steps, seconds))
                number, ordered = number + 1, ordered + steps
            self._take(runner.finished(min(seconds, 0.1)))
            show(self._progress.evaluations, self._progress.top[0][0])
            if time.monotonic() - saved > SAVE_SECONDS:
                self._save()
                saved = time.monotonic()

    def _take(self, results: list[tuple[Order, dict[str, Any]]]) -> None:
        for order, fields in results:
            run = Run(**fields)
            self._progress.top = self._annealer.merge(self._progress.top + run.top, self._keep)
            self._unsettled[order.number] = order, run
        while self._progress.runs in self._unsettled:
            order, run = self._unsettled[self._progress.runs]
            if run.evaluations != order.steps:
                return
            # One assignment, so that Ctrl-C cannot leave it half done.
            self._progress = _settled(self._progress, order, run)
            del self._unsettled[order.number]

    def _is_at_target(self) -> bool:
        return self._problem.target is not None and self._progress.top[0][0] >= self._problem.target

    def _save(self) -> None:
        if self._file and self._progress.top:
            self._file.save(self._progress)

    def _result(self) -> Search:
        progress = self._progress
        for number in sorted(self._unsettled):
            if number >= progress.runs:
                progress = _settled(progress, *self._unsettled[number])
        evaluations, history, best = (
            max(1, progress.evaluations),
            progress.history,
            progress.top[0][0],
        )
        if not history or history[-1][1] < best:
            history = [*history, (evaluations, best)]
        template = self._problem.template
        top = [
            (value, filled(template, self._annealer.board(cells)))
            for value, cells in progress.top[: self._problem.keep]
        ]
        return Search(self._problem.objective, top, evaluations, history)


def _settled(progress: Progress, order: Order, run: Run) -> Progress:
    best = progress.history[-1][1] if progress.history else -1
    before = progress.evaluations
    gains = [(before + tried, value) for tried, value in run.history if value > best]
    total = before + run.evaluations
    return Progress(progress.seed, order.number + 1, total, progress.history + gains, progress.top)
