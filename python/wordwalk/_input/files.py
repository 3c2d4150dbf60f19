"""Reads users' text files, and says what is wrong when they cannot be decoded."""

from __future__ import annotations

import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from .. import _core
from .._errors import LimitError
from .arguments import FilePath, text

_BLOCK = 1 << 20


@contextmanager
def open_text(
    source: FilePath | IO[bytes], encoding: str, error: type[ValueError]
) -> Iterator[IO[str]]:
    import gzip

    if isinstance(source, io.IOBase):
        name, binary = "the input", source
    else:
        name = os.fsdecode(source)  # type: ignore[arg-type]
        binary = gzip.open(name) if name.lower().endswith(".gz") else open(name, "rb")  # noqa: SIM115
    with binary:
        try:
            file = io.TextIOWrapper(binary, text("encoding", encoding))
        except LookupError:
            raise error(f"unknown encoding {encoding!r}") from None
        try:
            yield file
        except UnicodeError as cause:
            mend = "give its encoding, such as cp1252 or utf-16"
            raise error(f"{name} is not {encoding} text; {mend}") from cause
        except (gzip.BadGzipFile, EOFError, zlib.error) as cause:
            raise error(f"{name} is not a whole gzip file: {cause}") from cause


def read_all(file: IO[str], error: type[ValueError]) -> str:
    """The whole text, unless it passes the memory budget."""
    blocks: list[str] = []
    while block := file.read(_BLOCK):
        blocks.append(block)
        _core.check_memory(8 * _BLOCK * (len(blocks) - 1))
    return text("the file", "".join(blocks), error)


def line_blocks(file: IO[str], error: type[ValueError]) -> Iterator[str]:
    """Whole lines, a bounded amount at a time."""
    while block := file.read(_BLOCK):
        rest = file.readline(_core.MAX_WORD_BYTES)
        if len(rest) == _core.MAX_WORD_BYTES:
            raise LimitError(f"a line is over {len(rest)} characters long; put one entry on each")
        yield text("the file", block + rest, error)
