"""The options that commands share, and the boards, lexicons and rules that they make."""

from __future__ import annotations

import functools
import os
import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeAlias

import click

from .._errors import BoardError
from .._input.files import Pieces, open_text
from .._model.board import Board, read_board
from .._model.fold import FoldLike
from .._model.lexicon import Lexicon
from .._model.presets import PRESETS
from .._model.rules import FIELDS, Rules

Command: TypeAlias = Callable[..., None]


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """A value that a function reads, and an example to show when it cannot."""

    def __init__(self, name: str, example: str, parse: Callable[[str], Any]) -> None:
        self.name, self._example, self._parse = name, example, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value)
        except ValueError:
            self.fail(f"{value!r} is not like {self._example}", param, ctx)


def _pair(text: str, separator: str = ",") -> tuple[int, int]:
    first, second = text.lower().split(separator)
    return int(first), int(second)


def _table(text: str, key: Callable[[str], Any], value: Callable[[str], Any]) -> dict[Any, Any]:
    entries = (entry.rsplit("=", 1) for entry in text.split(",") if entry.strip())
    return {key(name.strip()): value(number.strip()) for name, number in entries}


def _bonus(text: str) -> tuple[tuple[int, int], str]:
    cell, name = text.split("=")
    return _pair(cell), name


def _moves(text: str) -> str | list[tuple[int, int]]:
    return text if text.isalpha() else [_pair(move) for move in text.replace(";", " ").split()]


SHAPE = Parsed("RxC", "4x4", lambda text: _pair(text, "x"))
_POINTS = Parsed("N=P,...", "3=1,5=2", lambda text: _table(text, int, int))
_VALUES = Parsed("L=V,...", "a=1,b=4", lambda text: _table(text, str, int))
_FOLD = Parsed("name", "accents or ё=е", lambda t: _table(t, str, str) if "=" in t else t)

output_format = click.option(
    "--format", "form", type=click.Choice(["table", "json", "csv"]), default="table"
)
encoding = click.option("--encoding", default="utf-8-sig", help="Of the files that are read.")
fold = click.option(
    "--fold",
    type=_FOLD,
    default="case",
    help="Which spellings match: none, case, accents, es, de, tr, or replacements such as œ=oe.",
)
workers = click.option("--workers", type=int, default=1, help="Threads; -1 for all cores.")
timeout = click.option("--timeout", type=float, help="Give up after this many seconds.")
seed = click.option("--seed", type=int, help="The same seed gives the same result.")
shape = click.option("--shape", type=SHAPE, help="For cells in one run that make no square.")
bonus = click.option(
    "--bonus",
    "bonuses",
    type=Parsed("R,C=NAME", "0,2=TW", _bonus),
    multiple=True,
    help="DL, TL, DW or TW on a cell. May be repeated.",
)
moves = click.option(
    "--moves",
    type=Parsed("moves", "knight or '0,1 1,0'", _moves),
    help="king, orthogonal, diagonal, knight, or offsets such as '0,1 1,0'.",
)
reach = click.option("--reach", type=int, metavar="K", help="A move is an offset times 1 to K.")
wrap = click.option("--wrap/--no-wrap", default=None, help="The edges join.")
straight = click.option(
    "--straight/--no-straight", default=None, help="Words lie in straight lines."
)

_GAME = [
    click.option("--words", metavar="FILE", help="A word list. Default: built-in English."),
    click.option("--column", help="The field of --words that has the words: an index or a name."),
    click.option("--common", is_flag=True, help="Only the everyday words of built-in English."),
    click.option("--wide", is_flag=True, help="Built-in English with its variant spellings too."),
    fold,
    click.option("--ignore", default="", metavar="CHARS", help="These take no cell, such as ' -'."),
    encoding,
    click.option("--rules", metavar="NAME", help=f"A preset: {', '.join(PRESETS)}."),
    click.option("--min-length", type=int, help="The shortest word that counts."),
    click.option("--max-length", type=int, help="The longest word that counts."),
    click.option("--points", type=_POINTS, help="From length N on, P points."),
    click.option("--extra-points", type=int, help="For each letter past the last of --points."),
    click.option("--letter-values", type=_VALUES, help="Letter L is worth V."),
    click.option("--q-is-qu/--no-q-is-qu", default=None, help="A lone Q tile spells qu."),
    moves,
    reach,
    wrap,
    click.option("--reuse/--no-reuse", default=None, help="A word may come back to a cell."),
    straight,
]


def game(command: Command) -> Command:
    """Adds the options for words and rules, and passes on `lexicon`, `rules` and `encoding`."""

    @functools.wraps(command)
    def run(
        words: str | None,
        column: str | None,
        common: bool,
        wide: bool,
        fold: FoldLike,
        ignore: str,
        rules: str | None,
        **rest: Any,
    ) -> None:
        changes = given(**{field: rest.pop(field) for field in FIELDS})
        made = Rules(**changes) if rules is None else Rules.preset(rules, **changes)
        if common + wide + (words is not None) > 1:
            raise click.UsageError(
                "--common and --wide pick built-in English; use one of them or --words"
            )
        if words is None:
            lexicon = _english(
                "common" if common else "wide" if wide else "full", column, fold, ignore
            )
        else:
            field = int(column) if column and re.fullmatch(r"-?[0-9]+", column) else column
            lexicon = Lexicon.from_file(
                words, fold=fold, encoding=rest["encoding"], column=field, ignore=ignore
            )
        command(lexicon=lexicon, rules=made, **rest)

    return functools.reduce(lambda inner, option: option(inner), reversed(_GAME), run)


def given(**options: Any) -> dict[str, Any]:
    """The options that were set, so that the others keep the function's defaults."""
    return {name: value for name, value in options.items() if value is not None}


def _english(size: str, column: str | None, fold: FoldLike, ignore: str) -> Lexicon:
    if column is not None:
        raise click.UsageError("--column needs --words")
    english = Lexicon.english(size)
    return english if (fold, ignore) == ("case", "") else Lexicon(english, fold=fold, ignore=ignore)


def open_input(name: str, encoding: str) -> AbstractContextManager[Pieces]:
    if name == "-" and sys.stdin is None:
        raise click.UsageError("standard input is closed")
    return open_text(sys.stdin.buffer if name == "-" else name, encoding, BoardError)


def board(argument: str, encoding: str, shape: Any = None, bonuses: Any = ()) -> Board:
    """From a file if there is one of that name, or if the argument is plainly meant to be one."""
    is_file = os.path.exists(argument) and not os.path.isdir(argument)
    if (
        argument == "-"
        or is_file
        or re.search(r"^(\.\.?)?/|\w\.(txt|csv|tsv|gz|ipuz|json|xlsx)$", argument)
    ):
        with open_input(argument, encoding) as file:
            return Board(read_board(file, shape), bonuses=dict(bonuses))
    return Board(argument, shape=shape, bonuses=dict(bonuses))
