"""The commands that make boards."""

from __future__ import annotations

import contextlib
import logging
from collections.abc import Iterator
from typing import Any

import click
import numpy as np

from .._make.dice import SETS, DiceRoller
from .._make.generate import generate as generate_board
from .._make.optimize import optimize as optimize_board
from .._make.search import Search
from .._make.templates import SHAPE_TEXT, as_template
from .._model.board import Board, as_grid, board_line
from .._model.lexicon import Lexicon
from .._model.rules import Rules
from . import options, output

_DICE = options.Parsed("DICE", "boggle", lambda text: text.split() if " " in text else text)
_DICE_HELP = f"{', '.join(SETS)}, or your own, such as 'abc def th,qu,in xyz'."


@click.command()
@click.argument("n", type=click.IntRange(0), default=1)
@click.option("--dice", type=_DICE, default="boggle", help=_DICE_HELP)
@options.shape
@options.seed
@options.output_format
def roll(n: int, dice: Any, shape: Any, seed: int | None, form: str) -> None:
    """Roll N boards, and write one a line.

    \b
    Examples:
      wordwalk roll
      wordwalk roll 100 --dice big_boggle --seed 1
    """
    roller = DiceRoller(dice, shape, seed)
    if n == 1 and output.is_for_a_person(form):
        return _write_board(Board(roller.faces[next(roller.roll(1))[0]]), form)
    # How each face is written where a u may follow it.
    written = [board_line(Board([[face, "u"]])).removesuffix("u/") for face in roller.faces]
    pieces, (rows, cols) = np.array([*written, "/"], dtype=object), roller.shape
    records = output.RecordWriter(form, ("board",))
    for rolled in roller.roll(n):
        ended = np.pad(rolled, [(0, 0), (0, 0), (0, 1)], constant_values=len(written))
        lines = pieces[ended.reshape(len(rolled), -1)[:, : max(rows * (cols + 1) - 1, cols + 1)]]
        records.write(list(map("".join, lines.tolist())))
    records.finish()


@click.command()
@click.argument("template")
@options.game
@click.option("--include", metavar="A,B,...", multiple=True, help="Words that must be there.")
@click.option("--exclude", metavar="A,B,...", multiple=True, help="Words that must not.")
@click.option("--include-file", metavar="FILE", help="More of them, one a line.")
@click.option("--exclude-file", metavar="FILE", help="More of them, one a line.")
@click.option("--min-words", type=int)
@click.option("--max-words", type=int)
@click.option("--use-every-cell", is_flag=True, help="Each cell is on some word's path.")
@options.tiles
@options.extras
@options.seed
@options.timeout
@options.output_format
def generate(
    template: str,
    lexicon: Lexicon,
    rules: Rules,
    encoding: str,
    extras: options.Extras,
    form: str,
    **rest: Any,
) -> None:
    """Make a board to order.

    TEMPLATE is a shape such as 4x4, or a board whose ? cells are to be filled.

    \b
    Examples:
      wordwalk generate 4x4 --rules boggle --min-words 80 --max-words 100 --use-every-cell
      wordwalk generate 10x10 --rules word_search --include otter,heron,newt
    """
    ignore = click.get_current_context().params["ignore"]
    for name in ("include", "exclude"):
        file = rest.pop(f"{name}_file")
        listed = (
            Lexicon.from_file(file, fold="none", encoding=encoding, ignore=ignore) if file else ()
        )
        rest[name] = [*listed, *_split_words(name, rest[name], keeps_phrases=" " in ignore)]
    board = extras.on(_template(template, encoding))
    _write_board(generate_board(board, lexicon, rules, **options.given(**rest)), form)


@click.command()
@click.argument("template")
@options.game
@click.option("--objective", type=click.Choice(["score", "count"]))
@click.option("--dice", type=_DICE, help=f"Only boards that these can show: {_DICE_HELP}")
@click.option("--evaluations", type=int, help="Stop after trying this many boards.")
@click.option("--seconds", type=float, help="Stop after this long. Default: 10.")
@click.option("--target", type=int, help="Stop at this value.")
@click.option("--keep", type=int, help="How many of the best boards to list. Default: 10.")
@click.option("--checkpoint", metavar="FILE", help="Save here, and resume from here.")
@click.option("--scheduler", metavar="ADDRESS", help="Spread the runs over this Dask cluster.")
@options.tiles
@options.extras
@options.seed
@options.workers
@options.output_format
def optimize(
    template: str,
    lexicon: Lexicon,
    rules: Rules,
    encoding: str,
    extras: options.Extras,
    scheduler: str | None,
    form: str,
    **rest: Any,
) -> None:
    """Look for the best board. After Ctrl-C or a failure it still prints the best so far.

    TEMPLATE is a shape such as 4x4, or a board whose ? cells are to be filled.

    \b
    Examples:
      wordwalk optimize 3x3 --rules boggle --evaluations 50000 --seed 1 --keep 3
    """
    board = extras.on(_template(template, encoding))
    with _cluster(scheduler) as spread:
        try:
            _write_search(
                optimize_board(board, lexicon, rules, **options.given(**rest) | spread), form
            )
        except BaseException as error:
            if search := getattr(error, "search", None):
                _write_search(search, form)
            raise


@contextlib.contextmanager
def _cluster(address: str | None) -> Iterator[dict[str, Any]]:
    if address is None:
        yield {}
        return
    try:
        from distributed import Client
    except ImportError:
        raise click.UsageError("--scheduler needs Dask, which the extra `dask` installs") from None
    # Dask would log a lost scheduler at length, where one line is promised.
    logging.disable(logging.CRITICAL)
    client = Client(address)
    try:
        yield {"executor": client, "workers": 2 * sum(client.nthreads().values()) or 1}
    finally:
        with contextlib.suppress(Exception):
            client.close(timeout=2)


def _split_words(option: str, arguments: list[str], keeps_phrases: bool) -> Iterator[str]:
    for entry in ",".join(arguments).split(","):
        words = [entry] if keeps_phrases else entry.split()
        if len(words) > 1:
            output.tell(
                f"--{option} {entry.strip()!r} is taken as {len(words)} words; for one phrase "
                "add --ignore ' ', or else put commas between them"
            )
        yield from words


def _template(argument: str, encoding: str) -> Board:
    is_shape = SHAPE_TEXT.fullmatch(argument)
    return as_template(argument) if is_shape else options.board(argument, encoding)


def _write_board(board: Board, form: str) -> None:
    line = board_line(board)
    if output.is_for_a_person(form):
        from . import terminal

        terminal.show(terminal.drawn(as_grid(board)), terminal.line(line))
    elif form == "json":
        print(output.json_text({"board": line, "tiles": np.asarray(board).tolist()}))
    else:
        output.write_rows(form, np.asarray(board).tolist() if form == "csv" else [[line]])


def _write_search(search: Search, form: str) -> None:
    top = [(value, board_line(board)) for value, board in search.top]
    if output.is_for_a_person(form):
        from . import terminal

        summary = terminal.line(f"best {search.value:,} after {search.evaluations:,} boards")
        terminal.show(
            terminal.table(("value", "board"), top),
            "",
            terminal.drawn(as_grid(search.board)),
            summary,
        )
    elif form == "json":
        listed = [{"value": value, "board": line} for value, line in top]
        print(
            output.json_text(
                {
                    **listed[0],
                    "evaluations": search.evaluations,
                    "top": listed,
                    "history": search.history,
                }
            )
        )
    else:
        output.write_rows(form, [*([("value", "board")] if form == "csv" else []), *top])
