from __future__ import annotations

import itertools
from typing import Any

import click

from .._model.lexicon import Lexicon
from .._model.rules import Rules
from .._solve import solution
from . import options, output

_COLUMNS = ("word", "points", "length", "path")

# rich takes seconds over a longer table, and nobody reads one.
_MOST_ROWS_DRAWN = 3000


@click.command()
@click.argument("board")
@options.game
@options.shape
@options.bonus
@options.workers
@options.timeout
@options.output_format
@click.option("--html", metavar="FILE", help="Also write a page with the board and its words.")
def solve(
    board: str,
    lexicon: Lexicon,
    rules: Rules,
    encoding: str,
    shape: Any,
    bonuses: Any,
    form: str,
    html: str | None,
    **limits: Any,
) -> None:
    """List the words on a board, with their points and paths.

    BOARD is text, a file, or - for standard input.

    \b
    Examples:
      wordwalk solve pers/latg/sine/ters --rules boggle
      wordwalk solve ca/at --rules ruzzle --bonus 0,0=TL --format json
      wordwalk solve "[qu]it/ser" --min-length 4 --html found.html
    """
    found = solution.solve(options.board(board, encoding, shape, bonuses), lexicon, rules, **limits)
    try:
        if html is not None:
            from .._draw.markup import page
            from .._output.writing import write_file

            write_file(html, page(found.to_html()).encode())
    finally:
        _write_words(found, form)


def _write_words(found: solution.Solution, form: str) -> None:
    rows = ((*row[:3], output.path_text(row[3])) for row in solution.word_rows(found))
    if form == "json":
        print(output.json_text(found.to_dict()))
    elif output.is_for_a_person(form):
        from . import terminal

        summary = f"{len(found):,} words, {found.score:,} points"
        summary += f", longest {found.longest}" if found else ""
        if len(found) > _MOST_ROWS_DRAWN:
            summary += f" (the best {_MOST_ROWS_DRAWN:,} are shown; a pipe gets all)"
        table = terminal.table(_COLUMNS, itertools.islice(rows, _MOST_ROWS_DRAWN))
        if found:
            terminal.show(table, "")
        # The board comes last, where a long list does not scroll it away.
        terminal.show(terminal.drawn(found.board), terminal.line(summary))
    else:
        output.write_rows(form, itertools.chain([_COLUMNS] if form == "csv" else [], rows))
