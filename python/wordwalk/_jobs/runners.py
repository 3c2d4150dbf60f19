"""Gets annealing runs done, on local threads or on any executor."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
import json
import pickle
import threading
import zlib
from concurrent import futures
from typing import NamedTuple, TypeAlias

from .. import _core
from .._model.board import Board
from .._model.game import make_game
from .._model.lexicon import Lexicon
from .._model.rules import Rules

Top: TypeAlias = list[tuple[int, list[int]]]

# How long an executor's runs get to come back once time is up.
_GRACE_SECONDS = 1.0


class Order(NamedTuple):
    seed: int
    number: int
    steps: int
    seconds: float | None


class Run(NamedTuple):
    evaluations: int
    history: list[tuple[int, int]]
    top: Top


@dataclasses.dataclass
class Problem:
    template: Board
    lexicon: Lexicon
    rules: Rules
    tiles: list[str] | None
    objective: str
    target: int | None
    keep: int

    def annealer(self) -> _core.Annealer:
        game, by_count = make_game(self.lexicon, self.rules), self.objective == "count"
        return _core.Annealer(
            game,
            self.template._core,
            tiles=self.tiles,
            count=by_count,
            target=self.target,
            keep=self.keep,
        )

    def fingerprint(self) -> str:
        """Of all that gives a board its value. Checkpoints hold it, so it must never change."""
        template = [
            self.template.shape,
            self.template._core.tiles(),
            self.template._core.cells().tolist(),
        ]
        parts = [template, [*self.template.bonuses.items()], self.tiles, self.objective]
        rules, moves = self.rules._values, self.rules._values.moves
        parts += [[rules[:2], *rules[2:6], moves[:3], moves.reuse, moves.straight]]
        parts += [self.lexicon._fold.plain, "\0".join(self.lexicon)]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _run(annealer: _core.Annealer, order: Order) -> Run:
    return Run(**annealer.run(order))


class Threads:
    """Runs on this machine. Stopped runs hand in what they have."""

    def __init__(self, annealer: _core.Annealer, threads: int) -> None:
        self._annealer, self._pool = annealer, futures.ThreadPoolExecutor(threads)
        self.pending: dict[futures.Future[Run], Order] = {}

    def start(self, order: Order) -> None:
        self.pending[self._pool.submit(_run, self._annealer, order)] = order

    def finished(self, seconds: float) -> list[tuple[Order, Run]]:
        done, _ = futures.wait(self.pending, seconds, futures.FIRST_COMPLETED)
        return [(self.pending.pop(future), future.result()) for future in done]

    def stop(self, wait: bool) -> list[tuple[Order, Run]]:
        """Local runs stop at once, so there is always time to wait for them."""
        self._annealer.stop()
        self._pool.shutdown()
        return self.finished(0)


class Remote:
    """Runs on an executor. The problem travels only to a worker that says it lacks it."""

    def __init__(self, problem: Problem, executor: futures.Executor) -> None:
        self._packed = zlib.compress(pickle.dumps(problem), 1)
        self._key = hashlib.sha256(self._packed).hexdigest()
        self._executor = executor
        self.pending: dict[futures.Future[Run | None], Order] = {}

    def start(self, order: Order, packed: bytes | None = None) -> None:
        self.pending[self._executor.submit(_run_on_worker, self._key, packed, order)] = order

    def finished(self, seconds: float) -> list[tuple[Order, Run]]:
        done, _ = futures.wait(self.pending, seconds, futures.FIRST_COMPLETED)
        results = [(self.pending.pop(future), future.result()) for future in done]
        for order in sorted(order for order, run in results if run is None):
            self.start(order, self._packed)
        return [(order, run) for order, run in results if run is not None]

    def stop(self, wait: bool) -> list[tuple[Order, Run]]:
        done, left = futures.wait(self.pending, _GRACE_SECONDS if wait else 0)
        for future in left:
            future.cancel()
        good = [future for future in done if not future.cancelled() and not future.exception()]
        return [(self.pending[future], run) for future in good if (run := future.result())]


@dataclasses.dataclass
class _CacheEntry:
    """A worker's place for one problem."""

    annealer: _core.Annealer | None = None


@functools.lru_cache(maxsize=4)
def _cache_entry(key: str) -> _CacheEntry:
    return _CacheEntry()


_CACHE_LOCK = threading.Lock()


def _run_on_worker(key: str, packed: bytes | None, order: Order) -> Run | None:
    with _CACHE_LOCK:
        entry = _cache_entry(key)
        if entry.annealer is None and packed is not None:
            entry.annealer = pickle.loads(zlib.decompress(packed)).annealer()
    return None if entry.annealer is None else _run(entry.annealer, order)
