"""Opens users' text files, and says what is wrong when they cannot be decoded."""

from __future__ import annotations

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ._arguments import FilePath, text


@contextmanager
def open_text(path: FilePath, encoding: str, error: type[ValueError]) -> Iterator[IO[str]]:
    import gzip

    name = os.fsdecode(path)
    opener = gzip.open if name.lower().endswith(".gz") else open
    try:
        file = opener(name, "rt", encoding=text("encoding", encoding))
    except LookupError:
        raise error(f"unknown encoding {encoding!r}") from None
    try:
        with file:
            yield file
    except UnicodeError as cause:
        raise error(undecodable(name, encoding)) from cause
    except (gzip.BadGzipFile, EOFError, zlib.error) as cause:
        raise error(f"{name} is not a whole gzip file: {cause}") from cause


def undecodable(name: str, encoding: str) -> str:
    return f"{name} is not {encoding} text; give its encoding, such as cp1252 or utf-16"
