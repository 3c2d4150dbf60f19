"""Which spellings match, as both solvers take it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from .. import _core
from .._errors import LexiconError
from .._input.arguments import text, wrong_type

FoldLike: TypeAlias = str | Mapping[str, str]


class Fold(NamedTuple):
    """Checked: as plain data to store, and as the core applies it."""

    plain: str | dict[str, str]
    core: _core.Fold

    @classmethod
    def of(cls, fold: FoldLike) -> Fold:
        if isinstance(fold, Mapping):
            pairs = {_part(key): _part(value) for key, value in fold.items()}
            return cls(pairs, _core.Fold.replacing([*pairs.items()]))
        if not isinstance(fold, str):
            raise wrong_type("fold", "a name or a mapping", fold)
        return cls(name := _part(fold), _core.Fold.named(name))


def _part(value: object) -> str:
    return text("fold", value, LexiconError)
