"""Warns where `solve` is asked something that its caller can hardly have meant."""

from __future__ import annotations

import warnings

from .. import _core
from .._input.arguments import brief
from .._model.board import Board
from .._model.fold import PHRASE_MARKS
from .._model.lexicon import Lexicon
from .._model.rules import Rules


def warn_of_slips(board: Board, lexicon: Lexicon, rules: Rules, game: _core.Game) -> None:
    fields = rules._values
    if fields.moves.straight and (marks := lexicon._core.letters_among(PHRASE_MARKS)):
        shown = "".join(map(str.strip, board._core.tiles()))
        if missing := "".join(mark for mark in marks if mark not in shown):
            _warn(
                f"no tile has {' or '.join(map(repr, missing))}, so the words with that cannot be "
                f"found; give Lexicon ignore={missing!r}, or the command --ignore"
            )
    if tile := game.tile_with_unread_mark(board._core):
        _warn(
            f"no word can use the tile {brief(tile)}; if its / or - is a mark, give Rules "
            "marked_tiles=True, or the command --marked-tiles"
        )
    if fields.multipliers and fields.letter_values is None:
        _warn("multipliers apply to the tiles' values, so without letter_values they do nothing")


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)
