"""The loop of a long job: hands out its orders, takes in their results, and saves as it goes."""

from __future__ import annotations

import contextlib
import time
from concurrent.futures import Executor
from typing import Any, NamedTuple, Protocol

from .._input.arguments import thread_count
from .remote import Worker, WorkerFactory
from .runners import Done, Remote, Threads, as_executor

# Between two saves of the checkpoint: this long, and so many times as long as the last one took.
SAVE_SECONDS = 1.0
_WORK_PER_SAVE = 10

# The most tasks in flight on an executor, unless `workers` is more.
_DEFAULT_TASKS = 32


class Job(Protocol):
    @property
    def is_finished(self) -> bool: ...

    def next_order(self) -> Any:
        """None if there is none for now."""

    def take(self, results: list[Done]) -> None: ...

    def show(self) -> None: ...

    def save(self) -> None: ...


class Pool(NamedTuple):
    """An executor, or else local threads."""

    executor: Executor | None
    # Threads, or tasks in flight.
    room: int

    @classmethod
    def of(cls, workers: int, executor: Any) -> Pool:
        executor, threads = as_executor(executor), thread_count(workers)
        return cls(
            executor,
            min(max(workers, _DEFAULT_TASKS), 100_000) if executor is not None else threads,
        )

    def drive(self, job: Job, problem: WorkerFactory, worker: Worker, end: float) -> None:
        """Until `end` on the monotonic clock. Whatever ends it early, what is done is saved."""
        runner = (
            Threads(worker, self.room, end)
            if self.executor is None
            else Remote(problem, self.executor, self.room, end)
        )
        try:
            due = _save(job)
            while not job.is_finished and (seconds := end - time.monotonic()) > 0:
                while runner.has_room and (order := job.next_order()) is not None:
                    runner.start(order)
                job.take(runner.finished(min(seconds, 0.1)))
                job.show()
                if time.monotonic() > due:
                    due = _save(job)
            job.take(runner.stop(wait=True))
        except BaseException:
            job.take(runner.stop(wait=False))
            with contextlib.suppress(OSError):
                job.save()
            raise


def _save(job: Job) -> float:
    """Gives the time of the next."""
    started = time.monotonic()
    job.save()
    now = time.monotonic()
    return now + max(SAVE_SECONDS, _WORK_PER_SAVE * (now - started))
