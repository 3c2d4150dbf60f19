"""Draws a word's walks: cells shaded by visits, under one sample walk."""

from __future__ import annotations

import contextlib
import random
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from .._errors import LimitError
from .._text.numbers import short_count
from .._text.printable import shortened
from .markup import figures, note, panel, write
from .routes import route
from .tiles import View, describe, tiles

if TYPE_CHECKING:
    from .._solve.walks import Walks

# For the shading, and again for the sample. What takes longer is left out.
_MOST_SECONDS = 1.5

_STEPS_DRAWN = 24


def walks_svg(walks: Walks) -> str:
    return write(_picture(walks)[0])


def walks_html(walks: Walks) -> str:
    picture, notes = _picture(walks)
    count = short_count(walks.count)
    if "e+" in count:
        leading, exponent = count.split("e+")
        count = f"{leading} × 10{exponent.translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
    headline = figures(
        (count, "walk" if count == "1" else "walks"), (shortened(walks._word, 24), "word")
    )
    return panel(picture, headline, *([note(" ".join(notes))] if notes else []))


def _picture(walks: Walks) -> tuple[Element, list[str]]:
    board, view = walks._board, View.whole(walks._board)
    heat, sample, notes = None, [], []
    if view.step > 1:
        notes.append(f"{describe(board)}, in squares of {view.step:,} a side.")
    if walks:
        with contextlib.suppress(TimeoutError, LimitError):
            heat = _pooled(walks._core.heatmap(_MOST_SECONDS).reshape(board.shape), view.step)
            notes.append("The more often walks visit a cell, the deeper its orange.")
        with contextlib.suppress(TimeoutError):
            # Seeded, so that running a notebook again changes nothing.
            (walk,) = walks._core.pick([random.Random(0).randrange(walks.count)], _MOST_SECONDS)
            sample = [route(walk[: _STEPS_DRAWN + 1], view, numbered=True)]
            part = (
                "one walk" if len(walk) <= _STEPS_DRAWN + 1 else f"{_STEPS_DRAWN} steps of one walk"
            )
            notes.append(f"The arrows show {part}, from the green ring.")
    label = f"The walks of {shortened(walks._word, 40)}"
    return view.standalone(label, tiles(board, view, heat), *sample), notes


def _pooled(visits: NDArray[np.float64], step: int) -> NDArray[np.float64]:
    """The mean in each square, scaled so that the greatest is 1."""
    for axis, size in enumerate(visits.shape):
        starts = np.arange(0, size, step)
        sizes = np.expand_dims(np.diff(starts, append=size), 1 - axis)
        visits = np.add.reduceat(visits, starts, axis) / sizes
    return np.asarray(visits / visits.max())
