"""The templates and tiles that `generate` and `optimize` take."""

from __future__ import annotations

import itertools
import numbers
import re
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from .. import _core
from .._errors import LimitError
from .._input.arguments import wrong_type
from .._model.board import Board, BoardLike, as_board, as_shape, split_row, wrap

Template: TypeAlias = "tuple[int, int] | BoardLike"

SHAPE_TEXT = re.compile(r"([0-9]+)[xX]([0-9]+)")

_MOST_TILES = 1 << 20


def as_template(template: Template) -> Board:
    if isinstance(template, str) and (shape := SHAPE_TEXT.fullmatch(template)):
        template = int(shape[1]), int(shape[2])
    if isinstance(template, tuple | list) and template and isinstance(template[0], numbers.Number):
        return Board(np.broadcast_to(np.array("?"), as_shape(template)))
    return as_board(template)


def as_palette(tiles: Iterable[str] | None) -> list[str] | None:
    if tiles is None:
        return None
    if not isinstance(tiles, Iterable):
        raise wrong_type("tiles", "a collection of tiles", tiles)
    given = (
        split_row(tiles) if isinstance(tiles, str) else [*itertools.islice(tiles, _MOST_TILES + 1)]
    )
    if len(given) > _MOST_TILES:
        raise LimitError(f"there cannot be over {_MOST_TILES} tiles")
    palette = Board([given])._core.tiles() if given else []
    if not palette or any(tile.strip() in ("#", "?") for tile in palette):
        raise ValueError("tiles must have at least one tile, and no hole or wildcard")
    # Sorted, so that a set gives the same boards in every process.
    return sorted(palette)


def filled(template: Board, core: _core.Board) -> Board:
    return Board(wrap(core), bonuses=template.bonuses)
