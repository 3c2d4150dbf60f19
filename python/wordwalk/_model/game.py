"""Joins a lexicon and rules to the kernel that this process uses."""

from __future__ import annotations

import os

from .. import _core
from .lexicon import Lexicon
from .rules import Rules

PLAN = _core.Plan(kernel=os.environ.get("WORDWALK_KERNEL") or None)


def kernel() -> str:
    """Names the kernel in use: the fastest that the CPU has, unless ``WORDWALK_KERNEL`` forces one.

    Examples
    --------
    >>> ww.kernel() in ("avx512", "avx2", "portable")
    True
    """
    return PLAN.kernel


def make_game(lexicon: Lexicon, rules: Rules) -> _core.Game:
    return _core.Game(lexicon._core, rules._core, PLAN)
