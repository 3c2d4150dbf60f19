"""What the workloads share: the clock, the baseline and the command."""

from __future__ import annotations

import string
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

BASELINE = Path(__file__).parent.parent / "target" / "release" / "examples" / "baseline"
LETTERS = list(string.ascii_lowercase)

Timed = Callable[[], tuple[object, float]]


def timed(job: Callable[[], object]) -> Timed:
    def run() -> tuple[object, float]:
        start = time.perf_counter()
        return job(), time.perf_counter() - start

    return run


def output_of(command: list[str], text: str) -> str:
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


def baseline(*tokens: object) -> Timed:
    def run() -> tuple[object, float]:
        answer, seconds = output_of([str(BASELINE)], " ".join(map(str, tokens))).split()
        return int(answer), float(seconds)

    return run


def command(*arguments: str) -> list[str]:
    return [sys.executable, "-m", "wordwalk", *arguments]
