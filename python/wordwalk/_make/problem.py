"""What a search for the best board is asked."""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np

from .. import _core
from .._model.board import Board
from .._model.game import make_game
from .._model.lexicon import Lexicon
from .._model.rules import Rules, changed_fields
from .templates import Supply


@dataclasses.dataclass
class Problem:
    template: Board
    lexicon: Lexicon
    rules: Rules
    supply: Supply
    objective: str
    target: int | None
    keep: int

    def worker(self) -> _core.Annealer:
        return _core.Annealer(
            make_game(self.lexicon, self.rules),
            self.template._core,
            supply=self.supply,
            count=self.objective == "count",
            target=self.target,
            keep=self.keep,
        )

    def with_tiles(self, tiles: list[str]) -> Problem:
        """Takes a worker's tiles, so that a search keeps them whatever the default has become."""
        if self.supply.dice:
            return self
        listed = {tile for _, own in self.supply.by_cell for tile in own}
        others = tiles[len(self.template._core.tiles()) + len(listed) :]
        return dataclasses.replace(self, supply=self.supply._replace(tiles=others))

    def parts(self) -> dict[str, Any]:
        """All that gives a board its value, as JSON data. Checkpoints hold a digest of each.

        What is not used is left out, rules' fields too, so that a new option changes no digest.
        """
        parts = {
            "template": np.asarray(self.template).tolist(),
            "bonuses": [*self.template.bonuses.items()] or None,
            "values": [*self.template.values.items()] or None,
            "words": "\0".join(self.lexicon),
            "fold": self.lexicon._fold.plain,
            "ignore": self.lexicon._fold.ignore or None,
            "rules": changed_fields(self.rules, Rules()),
            "objective": self.objective,
            "tiles": self.supply.tiles,
            "tiles by cell": self.supply.by_cell or None,
            "dice": self.supply.dice,
        }
        return {name: part for name, part in parts.items() if part is not None}
