"""The `wordwalk` command: its commands, and how each way of failing ends."""

from __future__ import annotations

import io
import os
import sys
from typing import Any, NoReturn

import click

from .. import __version__
from .._text.printable import printable
from . import count, judge, make, score, solve


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Caught here, before click turns them into its own exits.
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:
            # Python flushes once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(
    "wordwalk",
    cls=_Commands,
    commands=[
        solve.solve,
        count.count,
        score.score,
        make.roll,
        make.generate,
        make.optimize,
        judge.judge,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def wordwalk() -> None:
    """Words on letter grids.

    \b
    Examples:
      wordwalk solve pers/latg/sine/ters --rules boggle
      wordwalk count KAKT/XEAS/YRWU/ZBQP BREAK
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        sys.exit(wordwalk.main(prog_name="wordwalk", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        _fail(" ".join(error.format_message().split()), 2)
    except TimeoutError as error:
        _fail(str(error), 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    except ValueError as error:
        _fail(str(error), 2)


def _fail(message: str, status: int) -> NoReturn:
    print(f"wordwalk: {printable(message)}", file=sys.stderr)
    sys.exit(status)
