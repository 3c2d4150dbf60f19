from __future__ import annotations

import sys

import click

from .._input.files import read_all
from .._solve.judges import PROBLEMS
from . import options


@click.command()
@click.argument("problem", type=click.Choice(list(PROBLEMS)))
@click.argument("file", default="-")
@options.encoding
def judge(problem: str, file: str, encoding: str) -> None:
    """Answer a Baekjoon problem in the judge's own format.

    9202 is Boggle, and 2186 counts walks. FILE is standard input by default.

    \b
    Examples:
      printf '2 2 1\\nAB\\nBA\\nABA\\n' | wordwalk judge 2186
    """
    with options.open_input(file, encoding) as source:
        sys.stdout.write(PROBLEMS[problem](read_all(source)))
