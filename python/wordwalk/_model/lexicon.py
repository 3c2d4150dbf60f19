"""The word list."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, Union

import numpy as np

from .. import _core
from .._core import Game, WordList
from .._errors import LexiconError
from .._input import arrays
from .._input.arguments import Deadline, FilePath, brief, integer, is_encodable, text, wrong_type
from .._input.files import open_text, read_all
from .._stored import Stored
from .fold import Fold, FoldLike

WordsLike: TypeAlias = Union["Lexicon", Iterable[str], None]

_DATA = os.path.join(os.path.dirname(os.path.dirname(__file__)), "_data")


class Lexicon(Stored):
    """A word list, ready for searching. Build it once and reuse it; threads can share it.

    Entries are stripped, and those that fold alike are one word, in the first spelling given.
    It supports ``len``, ``in``, iteration in alphabetical order, ``a | b`` and ``a - b``.

    Parameters
    ----------
    words
        Any iterable of ``str``, or a 1-D string array.
    fold
        Which spellings match, on the board and in the list alike: ``"none"``, ``"case"``,
        ``"accents"``, ``"es"``, ``"de"``, ``"tr"``, or replacements to make after ``"case"``.
    ignore
        Characters that take no cell, such as ``" -'"`` for phrases. Words keep their spelling.

    Examples
    --------
    >>> words = ww.Lexicon(["Café", "cafe", "thé"], fold="accents")
    >>> list(words), "THE" in words
    (['Café', 'thé'], True)
    >>> list((words | ["eau"]) - ["cafe"])
    ['eau', 'thé']
    """

    __module__ = "wordwalk"
    __slots__ = ("_built_in", "_core", "_fold", "_games")
    _core: _core.Lexicon
    _fold: Fold
    _built_in: str | None
    _games: dict[tuple[Any, ...], Game]
    _migrations = (lambda data: {**data, "ignore": ""},)

    def __init__(self, words: Iterable[str], *, fold: FoldLike = "case", ignore: str = "") -> None:
        checked = Fold.of(fold, ignore)
        self._freeze(collect(words, None), checked)

    def _freeze(self, words: WordList, fold: Fold) -> Lexicon:
        self._core, self._fold, self._built_in = words.finish(fold.core), fold, None
        self._games = {}
        return self

    @classmethod
    def _of(cls, words: WordList, fold: Fold) -> Lexicon:
        return cls.__new__(cls)._freeze(words, fold)

    @classmethod
    def from_file(
        cls,
        path: FilePath,
        *,
        fold: FoldLike = "case",
        encoding: str = "utf-8-sig",
        column: int | str | None = None,
        ignore: str = "",
    ) -> Lexicon:
        """Reads one word a line, one line of words, or JSON, from a plain or a ``.gz`` file.

        Parameters
        ----------
        column
            The field with the words, in a table or a list with definitions. An index means that
            there is no header; a name, that the header is the first line that has it.

        Examples
        --------
        >>> _ = Path("words.csv").write_text("rank,word\\n1,the\\n2,of\\n")
        >>> list(ww.Lexicon.from_file("words.csv", column="word"))
        ['of', 'the']
        """
        from .._input.wordfiles import read_words

        checked, words = Fold.of(fold, ignore), WordList(None)
        if column is not None:
            column = (
                text("column", column) if isinstance(column, str) else integer("column", column)
            )
        with open_text(path, encoding, LexiconError) as file:
            read_words(read_all(file), column, " " in checked.ignore, words)
        lexicon = cls._of(words, checked)
        if not lexicon:
            warnings.warn(f"{os.fsdecode(path)} holds no words", stacklevel=2)
        return lexicon

    @classmethod
    def english(cls, size: str = "full") -> Lexicon:
        """The built-in list, from SCOWL: ``"full"``, ``"common"`` or ``"wide"``.

        ``"common"`` has everyday words only. ``"wide"`` adds to ``"full"`` the variant spellings,
        accented words and clipped words that players try.

        Examples
        --------
        >>> "zyzzyva" in ww.Lexicon.english(), "zyzzyva" in ww.Lexicon.english("common")
        (True, False)
        """
        if (size := text("size", size)) not in ("full", "common", "wide"):
            raise LexiconError(f"unknown size {brief(size)}; use full, common or wide")
        return _english(size)

    @classmethod
    def offensive(cls) -> Lexicon:
        """Some hundreds of English slurs, obscenities and sexual words, to take away or exclude.

        The list is model-labelled, is not complete, and may grow.

        Examples
        --------
        >>> polite = ww.Lexicon.english() - ww.Lexicon.offensive()
        >>> "crap" in polite, "carp" in polite
        (False, True)
        """
        return _from_package("offensive.txt")

    def starting_with(self, prefix: str) -> Iterator[str]:
        """The words that start with a prefix, lazily and in order. The prefix folds.

        Examples
        --------
        >>> list(ww.Lexicon(["cart", "Care", "cat"]).starting_with("CAR"))
        ['Care', 'cart']
        """
        if not isinstance(prefix, str):
            raise wrong_type("prefix", "a str", prefix)
        return (
            self._between(*self._core.starting_with(prefix)) if is_encodable(prefix) else iter(())
        )

    def _between(self, start: int, stop: int) -> Iterator[str]:
        size = 1
        while start < stop:
            yield from self._core.spellings(start, min(start + size, stop))
            start, size = start + size, min(4 * size, 4096)

    def __len__(self) -> int:
        return len(self._core)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and is_encodable(word) and word in self._core

    def __iter__(self) -> Iterator[str]:
        return self._between(0, len(self))

    def __or__(self, other: Iterable[str]) -> Lexicon:
        return self._of(collect(other, None, first=self), self._fold)

    def __sub__(self, other: Iterable[str]) -> Lexicon:
        kept = WordList(None)
        kept.extend_from(self._core, self._of(collect(other, None), self._fold)._core)
        return self._of(kept, self._fold)

    def __repr__(self) -> str:
        ignore = f", ignore={brief(self._fold.ignore)}" if self._fold.ignore else ""
        return f"<Lexicon of {len(self):,} words, fold={brief(self._fold.plain)}{ignore}>"

    def _to_data(self) -> dict[str, Any]:
        if self._built_in:
            return {"english": self._built_in}
        # No word holds a NUL, and one string pickles far faster than a list.
        return {"words": "\0".join(self), "fold": self._fold.plain, "ignore": self._fold.ignore}

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Lexicon:
        if "english" in data:
            return cls.english(data["english"])
        return cls(data["words"].split("\0"), fold=data["fold"], ignore=data["ignore"])


@functools.cache
def _from_package(name: str) -> Lexicon:
    words = WordList(None)
    with open_text(os.path.join(_DATA, name), "ascii", LexiconError) as file:
        words.extend_lines("".join(file))
    return Lexicon._of(words, Fold.of("case"))


def _english(size: str) -> Lexicon:
    lexicon = _from_package(f"english-{size}.txt.gz")
    lexicon._built_in = size
    return lexicon


def as_lexicon(words: WordsLike, deadline: Deadline) -> Lexicon:
    if isinstance(words, Lexicon):
        return words
    if words is None:
        return _english("full")
    return Lexicon._of(collect(words, deadline.left()), Fold.of("case"))


def collect(words: object, timeout: float | None, first: Lexicon | None = None) -> WordList:
    if isinstance(words, str | bytes | os.PathLike):
        raise TypeError(
            f"words must be a collection of words, not {brief(words)}; "
            "put one word in a list, or read a file with Lexicon.from_file"
        )
    if getattr(words, "ndim", 1) != 1 or hasattr(words, "columns"):
        raise TypeError("words must have one dimension; pick a column, or use Lexicon.from_file")
    if not isinstance(words, Iterable):
        raise wrong_type("words", "a collection of words", words)

    collected = WordList(timeout)
    if first is not None:
        collected.extend_from(first._core, None)
    if isinstance(words, Lexicon):
        collected.extend_from(words._core, None)
    elif isinstance(words, np.ndarray):
        for chunk in arrays.chunks(words):
            collected.extend(_array_words(chunk))
    else:
        collected.extend(words)
    return collected


def _array_words(array: Any) -> list[Any]:
    if isinstance(array, np.ma.MaskedArray):
        array = array.compressed()
    try:
        return list((array.astype(str) if array.dtype.kind == "S" else array).tolist())
    except UnicodeDecodeError:
        raise LexiconError(
            "words as bytes must be ASCII; decode them with np.char.decode"
        ) from None
