from __future__ import annotations

import sys

import click

from .._errors import BoardError
from .._input.arguments import Deadline, thread_count
from .._input.files import line_blocks
from .._jobs.progress import progress_bar
from .._model.game import make_game
from .._model.lexicon import Lexicon
from .._model.rules import Rules
from . import options, output


@click.command()
@click.argument("file")
@options.game
@options.workers
@options.timeout
@options.output_format
def score(
    file: str,
    lexicon: Lexicon,
    rules: Rules,
    encoding: str,
    workers: int,
    timeout: float | None,
    form: str,
) -> None:
    """Score a file of boards, one a line, in bounded memory.

    Writes each board, its score and its number of words. FILE may be - for standard input.

    \b
    Examples:
      wordwalk roll 1000 --seed 1 | wordwalk score - --rules boggle --format csv
    """
    game, threads, deadline = make_game(lexicon, rules), thread_count(workers), Deadline(timeout)

    def write(boards: list[str]) -> None:
        part = game.score_list(boards, threads, deadline.left())
        records.write(boards, part["score"].tolist(), part["count"].tolist())

    # A bar would garble rows that go to the same screen.
    bar = progress_bar(False if sys.stdout.isatty() else None, None, " lines")
    with options.open_input(file, encoding) as source, bar as update:
        records, done = output.RecordWriter(form, ("board", "score", "count")), 0
        for block in line_blocks(source, BoardError):
            lines = list(map(str.strip, block.removesuffix("\n").split("\n")))
            boards = list(filter(None, lines))
            try:
                write(boards)
            except ValueError as error:
                if (index := getattr(error, "_batch_index", None)) is None:
                    raise
                write(boards[:index])
                raise BoardError(f"line {done + 1 + lines.index(boards[index])}: {error}") from None
            done += len(lines)
            update(done, "")
    records.finish()
