from __future__ import annotations

from typing import Any

import click

from .._output.numbers import all_digits
from .._solve.walks import count_walks
from . import options


@click.command()
@click.argument("board")
@click.argument("word")
@options.reach
@options.moves
@options.wrap
@options.straight
@click.option("--modulo", type=int, help="Reduce the count by this.")
@click.option("--method", type=click.Choice(["auto", "dfs", "sweep"]))
@options.fold
@options.encoding
@options.shape
@options.timeout
@options.output_format
def count(board: str, word: str, encoding: str, shape: Any, form: str, **rest: Any) -> None:
    """Count the ways to walk a word, where cells may repeat.

    BOARD is text, a file, or - for standard input. Moves are orthogonal by default.

    \b
    Examples:
      wordwalk count KAKT/XEAS/YRWU/ZBQP BREAK
      wordwalk count aaa/aba/aaa aabaa --reach 2 --moves king --modulo 1000
    """
    walks = count_walks(options.board(board, encoding, shape), word, **options.given(**rest))
    print(
        {"table": "{}", "json": '{{"count": {}}}', "csv": "count\n{}"}[form].format(
            all_digits(walks)
        )
    )
