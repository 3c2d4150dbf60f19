"""Carries out a search: hands out annealing runs, and merges them in the order of their numbers."""

from __future__ import annotations

import contextlib
import dataclasses
import math
import time
from collections.abc import Callable
from concurrent.futures import Executor
from typing import NamedTuple

from .._input.arguments import seed_bits
from .._jobs.checkpoint import Checkpoint
from .._jobs.runners import Done, Remote, Threads
from .._model.board import wrap
from . import saved
from .problem import Problem
from .saved import Progress
from .search import Search

# Between two saves of the checkpoint.
SAVE_SECONDS = 1.0

# The first board gets this long even if time is up, so that there is a result to give.
_LEAST_SECONDS = 0.5


class Order(NamedTuple):
    seed: int
    number: int
    steps: int
    # Where the run goes on from, if it has begun.
    paused: object = None


class Run(NamedTuple):
    """As far as it has come."""

    steps: int
    evaluations: int
    history: list[tuple[int, int]]


class Annealing:
    def __init__(self, problem: Problem, seed: int | None, checkpoint: Checkpoint | None) -> None:
        progress = saved.load(checkpoint, seed) if checkpoint else None
        if progress:
            problem = problem.with_tiles(progress.tiles)
        self._problem, self._annealer, self._checkpoint = problem, problem.worker(), checkpoint
        seed = seed_bits(None) if seed is None else seed
        self._progress = progress or Progress(seed, self._annealer.tiles())
        self._keep = max(problem.keep, len(self._progress.top))
        self._unsettled: dict[int, Run] = {}

    def run(
        self,
        budget: float,
        end: float,
        executor: Executor | None,
        room: int,
        show: Callable[[int, int], None],
    ) -> Search:
        """Whatever ends it early carries the result so far as `.search`."""
        runner = (
            Threads(self._annealer, room, end)
            if executor is None
            else Remote(self._problem, executor, room, end)
        )
        try:
            if not self._progress.top:
                seconds = max(end - time.monotonic(), _LEAST_SECONDS)
                self._progress.top = self._annealer.first_board(self._progress.seed, seconds)
            self._save()
            self._hand_out(runner, budget, end, show)
            self._take(runner.stop(wait=True))
            if budget == math.inf:
                # With no count of evaluations to reproduce, a rerun should go on to new runs.
                for number in sorted(self._unsettled):
                    self._progress = _settled(self._progress, number, self._unsettled.pop(number))
            self._save()
        except BaseException as error:
            self._take(runner.stop(wait=False))
            error.search = self._result() if self._progress.top else None  # type: ignore[attr-defined]
            with contextlib.suppress(OSError):
                self._save()
            raise
        search = self._result()
        show(search.evaluations, search.value)
        return search

    def _hand_out(
        self, runner: Threads | Remote, budget: float, end: float, show: Callable[[int, int], None]
    ) -> None:
        number, ordered = self._progress.runs, self._progress.evaluations
        saved_at, paused = time.monotonic(), list[Order]()
        if self._annealer.run_length == 1:
            # A template with nothing to fill has one board.
            budget = 1
        while self._progress.evaluations < budget and not self._is_at_target():
            if (seconds := end - time.monotonic()) <= 0:
                return
            paused.sort(key=lambda order: -order.number)
            while runner.has_room and paused:
                runner.start(paused.pop())
            while runner.has_room and ordered < budget:
                steps = int(min(self._annealer.run_length, budget - ordered))
                runner.start(Order(self._progress.seed, number, steps))
                number, ordered = number + 1, ordered + steps
            paused += self._take(runner.finished(min(seconds, 0.1)))
            show(self._progress.evaluations, self._progress.top[0][0])
            if time.monotonic() - saved_at > SAVE_SECONDS:
                self._save()
                saved_at = time.monotonic()

    def _take(self, results: list[Done]) -> list[Order]:
        """Gives the orders for the rest of the runs that have paused."""
        for order, report in results:
            self._progress.top = self._annealer.merge(
                self._progress.top + report["top"], self._keep
            )
            history = self._unsettled[order.number].history if order.paused else []
            run = Run(order.steps, report["evaluations"], history + report["history"])
            self._unsettled[order.number] = run
        while (next_run := self._unsettled.get(number := self._progress.runs)) and (
            next_run.evaluations == next_run.steps
        ):
            # One assignment, so that Ctrl-C cannot leave it half done.
            self._progress = _settled(self._progress, number, next_run)
            del self._unsettled[number]
        return [
            order._replace(paused=report["paused"]) for order, report in results if report["paused"]
        ]

    def _is_at_target(self) -> bool:
        return self._problem.target is not None and self._progress.top[0][0] >= self._problem.target

    def _save(self) -> None:
        if self._checkpoint and self._progress.top:
            saved.save(self._checkpoint, self._progress)

    def _result(self) -> Search:
        progress = self._progress
        for number in sorted(self._unsettled):
            if number >= progress.runs:
                progress = _settled(progress, number, self._unsettled[number])
        evaluations, history, best = (
            max(1, progress.evaluations),
            progress.history,
            progress.top[0][0],
        )
        if not history or history[-1][1] < best:
            history = [*history, (evaluations, best)]
        top = [
            (value, wrap(self._annealer.board(cells)))
            for value, cells in progress.top[: self._problem.keep]
        ]
        return Search(self._problem.objective, top, evaluations, history)


def _settled(progress: Progress, number: int, run: Run) -> Progress:
    best = progress.history[-1][1] if progress.history else -1
    before = progress.evaluations
    gains = [(before + tried, value) for tried, value in run.history if value > best]
    total = before + run.evaluations
    return dataclasses.replace(
        progress, runs=number + 1, evaluations=total, history=progress.history + gains
    )
