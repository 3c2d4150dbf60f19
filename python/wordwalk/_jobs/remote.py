"""What runs in an executor's processes."""

from __future__ import annotations

import dataclasses
import functools
import os
import pickle
import socket
import threading
import time
import zlib
from typing import Any, NamedTuple, Protocol


class Worker(Protocol):
    """Carries out orders, on any number of threads at once."""

    def run(self, order: Any, seconds: float, pause_after: float) -> Any:
        """Gives up after `seconds`. Past `pause_after` it stops where the work can go on later."""

    def stop(self) -> None: ...


class WorkerFactory(Protocol):
    """A job's problem. It can be pickled, unlike its worker."""

    def worker(self) -> Worker: ...


class Reply(NamedTuple):
    thread: str
    seconds: float
    # None if the process lacks the problem.
    result: Any


@dataclasses.dataclass
class _CacheEntry:
    worker: Worker | None = None


@functools.lru_cache(maxsize=4)
def _cache_entry(key: str) -> _CacheEntry:
    return _CacheEntry()


_CACHE_LOCK = threading.Lock()


def run_remotely(
    key: str, packed: bytes | None, order: Any, seconds: float, pause_after: float, _token: str
) -> Reply:
    with _CACHE_LOCK:
        entry = _cache_entry(key)
        if entry.worker is None and packed is not None:
            entry.worker = pickle.loads(zlib.decompress(packed)).worker()
    started = time.monotonic()
    result = entry.worker.run(order, seconds, pause_after) if entry.worker else None
    thread = f"{socket.gethostname()} {os.getpid()} {threading.get_ident()}"
    return Reply(thread, time.monotonic() - started, result)
