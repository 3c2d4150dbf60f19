"""Reads the words of a file: one a line, or one column of a table."""

from __future__ import annotations

import csv
import itertools
import re
from collections.abc import Iterator
from typing import IO

from .. import _core
from .._errors import LexiconError
from .arguments import brief
from .files import line_blocks

_SEPARATOR = re.compile(r"[\t;, ]")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_SAMPLE_LINES = 1000


def read_lines(file: IO[str], words: _core.WordList) -> None:
    """One word a line. Refuses a table, whose rows would pass for words that no board has."""
    lines = crowded = 0
    example = ""
    for block in line_blocks(file, LexiconError):
        if any(mark in block for mark in '\t;, "'):
            entries = [entry for line in block.split("\n") if (entry := line.strip())]
            several = [e for e in entries if _SEPARATOR.search(e) and not _QUOTED.fullmatch(e)]
            lines, crowded = lines + len(entries), crowded + len(several)
            example = example or next(iter(several), "")
            words.extend([entry if entry[0] != '"' else _unquote(entry) for entry in entries])
        else:
            lines += len(block.split())
            words.extend_lines(block)
    if 2 * crowded > lines:
        raise LexiconError(
            f"most lines hold several fields, like {brief(example)}; "
            "say which column has the words, by its index or its name"
        )


def read_column(file: IO[str], column: int | str) -> Iterator[str]:
    lines = (
        line
        for block in line_blocks(file, LexiconError)
        for line in block.removesuffix("\n").split("\n")
    )
    sample = list(itertools.islice(lines, _SAMPLE_LINES))
    rows = _rows(itertools.chain(sample, lines), _delimiter(sample))
    index = column if isinstance(column, int) else _find_header(rows, column)
    for number, fields in rows:
        if not -len(fields) <= index < len(fields):
            raise LexiconError(f"line {number} has no column {column!r}: {brief(fields)}")
        if "\n" in fields[index].strip():
            raise LexiconError(f"the word that ends on line {number} has an unclosed quote")
        yield fields[index]


def _unquote(entry: str) -> str:
    quoted = _QUOTED.fullmatch(entry)
    return quoted[1].replace('""', '"') if quoted else entry


def _delimiter(sample: list[str]) -> str | None:
    """The file's one delimiter, or None for spaces. A comma in a definition is no delimiter."""
    bare = [_QUOTED.sub("x", line).strip(" \ufeff") for line in sample if line.strip()]
    crowded = [line for line in bare if _SEPARATOR.search(line)]
    for delimiter in "\t;,":
        holding = [line for line in crowded if delimiter in line]
        is_prose = all(f"{delimiter} " in line for line in holding)
        even = len({line.count(delimiter) for line in crowded}) == 1 and not is_prose
        one_word_first = sum(" " not in line.split(delimiter)[0].strip() for line in holding)
        if 2 * len(holding) > len(crowded) and (
            even or delimiter == "\t" or 2 * one_word_first > len(holding)
        ):
            return delimiter
    return None if 2 * len(crowded) > len(bare) else ","


def _rows(lines: Iterator[str], delimiter: str | None) -> Iterator[tuple[int, list[str]]]:
    """The fields of each row that is not empty, with its line's number."""
    if delimiter is None:
        yield from ((n, line.split()) for n, line in enumerate(lines, 1) if line.strip())
        return
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield from ((reader.line_num, row) for row in reader if "".join(row).strip())
    except csv.Error as cause:
        raise LexiconError(f"line {reader.line_num} is not valid CSV: {cause}") from None


def _find_header(rows: Iterator[tuple[int, list[str]]], name: str) -> int:
    first: list[str] = []
    for _, fields in rows:
        names = [field.strip().lstrip("\ufeff") for field in fields]
        matches = [i for i, other in enumerate(names) if other.casefold() == name.casefold()]
        if matches:
            return names.index(name) if name in names else matches[0]
        first = first or names
    raise LexiconError(f"no line has the column {name!r}; the first holds {brief(first)}")
