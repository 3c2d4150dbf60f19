"""Which spellings match, as both solvers take it."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from .. import _core
from .._errors import LexiconError
from .._input.arguments import text, wrong_type

FoldLike: TypeAlias = str | Mapping[str, str]

# Spaces, hyphens and apostrophes.
PHRASE_MARKS = " \u00a0\u202f\u3000-\u2010\u2011\u2013'\u2018\u2019"


class Fold(NamedTuple):
    """Checked: as plain data to store, and as the core applies it."""

    plain: str | dict[str, str]
    ignore: str
    core: _core.Fold

    @classmethod
    def of(cls, fold: FoldLike, ignore: str = "") -> Fold:
        ignore = "".join(
            sorted(set(unicodedata.normalize("NFC", text("ignore", ignore, LexiconError))))
        )
        if isinstance(fold, Mapping):
            pairs = {_part(key): _part(value) for key, value in fold.items()}
            return cls(pairs, ignore, _core.Fold.replacing([*pairs.items()]).ignoring(ignore))
        if not isinstance(fold, str):
            raise wrong_type("fold", "a name or a mapping", fold)
        return cls(name := _part(fold), ignore, _core.Fold.named(name).ignoring(ignore))


def _part(value: object) -> str:
    return text("fold", value, LexiconError)
