"""A progress bar that costs short work nothing, not even an import."""

from __future__ import annotations

import functools
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .._input.arguments import flag

_PATIENCE_SECONDS = 2.0


@contextmanager
def progress_bar(
    progress: bool | None, total: float | None, unit: str
) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes how much is done, and a note to show beside it."""
    wanted = _someone_is_watching() if progress is None else flag("progress", progress)
    show_at = time.monotonic() + (0 if progress else _PATIENCE_SECONDS)
    bar: Any = None

    def update(done: float, note: str) -> None:
        nonlocal bar
        if bar is None and wanted and time.monotonic() >= show_at:
            # The note of a share has its own estimate, and a rate of per cents says little.
            layout = "{l_bar}{bar}| {elapsed}{postfix}" if unit == "%" else None
            bar = _bar_class()(
                total=total, initial=done, unit=unit, unit_scale=True, bar_format=layout
            )
        if bar is not None:
            bar.set_postfix_str(note, refresh=False)
            bar.update(done - bar.n)

    try:
        update(0, "")
        yield update
    finally:
        if bar is not None:
            bar.close()


@functools.cache
def _bar_class() -> Any:
    # The text bar, because the notebook one needs a widget extension.
    from tqdm import tqdm

    # tqdm's own lock is between processes, and making it would fix their start method.
    bar: Any = type("Bar", (tqdm,), {"monitor_interval": 0})
    bar.set_lock(threading.RLock())
    return bar


def _someone_is_watching() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
