"""Gets the orders of a long job done, on local threads or on any executor."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
import pickle
import threading
import zlib
from concurrent import futures
from typing import Any, Protocol

# How long an executor's orders get to come back once time is up.
_GRACE_SECONDS = 1.0


class Worker(Protocol):
    """Carries out orders, on any number of threads at once. No result is `None`."""

    def run(self, order: Any) -> Any: ...

    def stop(self) -> None: ...


class Problem(Protocol):
    """Can be pickled, unlike its worker."""

    def worker(self) -> Worker: ...


class Threads:
    """Works on this machine. Stopped orders hand in what they have."""

    def __init__(self, worker: Worker, threads: int) -> None:
        self._worker, self._pool = worker, futures.ThreadPoolExecutor(threads)
        self.pending: dict[futures.Future[Any], Any] = {}

    def start(self, order: Any) -> None:
        self.pending[self._pool.submit(self._worker.run, order)] = order

    def finished(self, seconds: float) -> list[tuple[Any, Any]]:
        """Orders, each with its result."""
        done, _ = futures.wait(self.pending, seconds, futures.FIRST_COMPLETED)
        return [(self.pending.pop(future), future.result()) for future in done]

    def stop(self, wait: bool) -> list[tuple[Any, Any]]:
        """Local work stops at once, so there is always time to wait for it."""
        self._worker.stop()
        self._pool.shutdown()
        return self.finished(0)


class Remote:
    """Works on an executor. The problem travels only to a process that says it lacks it."""

    def __init__(self, problem: Problem, executor: futures.Executor) -> None:
        self._packed = zlib.compress(pickle.dumps(problem), 1)
        self._key = hashlib.sha256(self._packed).hexdigest()
        self._executor = executor
        self.pending: dict[futures.Future[Any], Any] = {}

    def start(self, order: Any, packed: bytes | None = None) -> None:
        self.pending[self._executor.submit(_run_remotely, self._key, packed, order)] = order

    def finished(self, seconds: float) -> list[tuple[Any, Any]]:
        done, _ = futures.wait(self.pending, seconds, futures.FIRST_COMPLETED)
        results = [(self.pending.pop(future), future.result()) for future in done]
        for order in sorted(order for order, result in results if result is None):
            self.start(order, self._packed)
        return [(order, result) for order, result in results if result is not None]

    def stop(self, wait: bool) -> list[tuple[Any, Any]]:
        done, left = futures.wait(self.pending, _GRACE_SECONDS if wait else 0)
        for future in left:
            future.cancel()
        good = [future for future in done if not future.cancelled() and not future.exception()]
        return [(self.pending[future], result) for future in good if (result := future.result())]


@dataclasses.dataclass
class _CacheEntry:
    worker: Worker | None = None


@functools.lru_cache(maxsize=4)
def _cache_entry(key: str) -> _CacheEntry:
    return _CacheEntry()


_CACHE_LOCK = threading.Lock()


def _run_remotely(key: str, packed: bytes | None, order: Any) -> Any:
    with _CACHE_LOCK:
        entry = _cache_entry(key)
        if entry.worker is None and packed is not None:
            entry.worker = pickle.loads(zlib.decompress(packed)).worker()
    return None if entry.worker is None else entry.worker.run(order)
