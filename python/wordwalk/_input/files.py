"""Reads users' text files, and says what is wrong with those that are no such thing."""

from __future__ import annotations

import codecs
import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from .. import _core
from .._errors import LimitError
from .arguments import FilePath, text

# The text of a file, a piece at a time and as soon as it is there.
Pieces: TypeAlias = Iterator[str]

_BLOCK = 1 << 20

# How much text tells what a file, or the part below its first line, is like.
SAMPLE = 1 << 16

_SAVE_AS_TEXT = "save it as CSV or plain text"
_SIGNATURES = {
    b"PK\x03\x04": f"an .xlsx, .docx, .ods or other zip file; unpack it, or {_SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0\xa1\xb1": f"an .xls or .doc file; {_SAVE_AS_TEXT}",
    b"{\\rtf": f"rich text; {_SAVE_AS_TEXT}",
    b"%PDF-": f"a PDF; copy its text, and {_SAVE_AS_TEXT}",
    b"\x89PNG": f"a PNG picture; type its text, and {_SAVE_AS_TEXT}",
    b"\xff\xd8\xff": f"a JPEG picture; type its text, and {_SAVE_AS_TEXT}",
    b"\x93NUMPY": "a numpy array; read it with np.load",
    b"\x1f\x8b": "compressed with gzip; unpack it, or end its name with .gz",
}


@contextmanager
def open_text(
    source: FilePath | IO[bytes], encoding: str, error: type[ValueError]
) -> Iterator[Pieces]:
    import gzip

    encoding = text("encoding", encoding)
    try:
        # Unlike `codecs`, this refuses what is no encoding of text, such as "hex".
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        raise error(f"unknown encoding {encoding!r}") from None
    if isinstance(source, io.IOBase):
        name, binary = "the input", source
    else:
        name = os.fsdecode(source)  # type: ignore[arg-type]
        binary = gzip.open(name) if name.lower().endswith(".gz") else open(name, "rb")  # noqa: SIM115
    with binary:
        try:
            yield _pieces(binary, name, encoding, error)
        except (gzip.BadGzipFile, EOFError, zlib.error) as cause:
            raise error(f"{name} is not a whole gzip file: {cause}") from cause


def _pieces(binary: Any, name: str, encoding: str, error: type[ValueError]) -> Pieces:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
    data = binary.read1(_BLOCK)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise error(f"{name} is {kind}")
    mend = f"give its encoding, such as cp1252 or utf-16, or if it is binary, {_SAVE_AS_TEXT}"
    while True:
        try:
            piece = decoder.decode(data, final=not data)
        except UnicodeError as cause:
            raise error(f"{name} is not {encoding} text; {mend}") from cause
        if "\0" in piece:
            raise error(f"{name} holds a NUL character; {mend}")
        yield text("the file", piece, error)
        if not data:
            return
        data = binary.read1(_BLOCK)


def read_all(file: Pieces) -> str:
    """The whole text, unless it passes the memory budget."""
    pieces, size = [], 0
    for piece in file:
        _core.check_memory(8 * size)
        pieces.append(piece)
        size += len(piece)
    return "".join(pieces)


def unwrapped(content: str) -> str:
    """Without a Markdown fence around it, or the line in which a CSV file names its separator."""
    content = content.lstrip("\ufeff")
    if (fence := re.match(r"\s*```[a-z]*\n", content)) and content.rstrip().endswith("\n```"):
        content = content[fence.end() :].rstrip().removesuffix("```")
    return content[5:] if re.match(r"sep=[\t;,]\n", content) else content


def in_pieces(whole: str) -> Pieces:
    return (whole[start : start + _BLOCK] for start in range(0, len(whole), _BLOCK))


def line_blocks(file: Pieces) -> Iterator[str]:
    """Whole lines, a bounded amount at a time. A block has no line break at its end."""
    unfinished = ""
    for piece in file:
        lines, line_break, unfinished = (unfinished + piece).rpartition("\n")
        if line_break:
            yield lines
        if len(unfinished) > (most := _core.MAX_WORD_BYTES):
            raise LimitError(f"a line is over {most} characters long; put one entry on each")
    if unfinished:
        yield unfinished


def parse_json(content: str, error: type[ValueError]) -> Any:
    import json

    try:
        return json.loads(content)
    except (ValueError, RecursionError) as cause:
        raise error(f"the file starts as JSON does, but is not valid JSON: {cause}") from None
