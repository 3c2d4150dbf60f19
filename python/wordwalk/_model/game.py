"""Joins a lexicon and rules to the kernel that this process uses."""

from __future__ import annotations

import functools
import os

from .. import _core
from .lexicon import Lexicon
from .rules import Rules

_FORCED_KERNEL = os.environ.get("WORDWALK_KERNEL") or None


@functools.cache
def plan() -> _core.Plan:
    """A bad name fails here and not at import, so that the command can explain it."""
    return _core.Plan(kernel=_FORCED_KERNEL)


def kernel() -> str:
    """Names the kernel in use: the fastest that the CPU has, unless ``WORDWALK_KERNEL`` forces one.

    Examples
    --------
    >>> ww.kernel() in ("avx512", "avx2", "portable")
    True
    """
    return plan().kernel


def make_game(lexicon: Lexicon, rules: Rules) -> _core.Game:
    return _core.Game(lexicon._core, rules._core, plan())
