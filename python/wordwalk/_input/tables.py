"""Reads one column of a table, whatever separates its fields."""

from __future__ import annotations

import csv
import itertools
import re
from collections.abc import Iterator

from .._errors import LexiconError
from .arguments import brief
from .files import in_pieces, line_blocks

DELIMITER = re.compile(r"[\t;,]")
SEPARATOR = re.compile(r"[\t;, ]")
QUOTED = re.compile(r'"((?:[^"]|"")*)"')

_SAMPLE_LINES = 1000


def read_column(content: str, column: int | str, phrases: bool) -> list[str]:
    """With `phrases`, the words may hold spaces."""
    sample = list(itertools.islice(_lines(content), _SAMPLE_LINES))
    delimiter = _delimiter(sample, phrases)
    if (
        delimiter is None
        and isinstance(column, str)
        and sample[0].strip().casefold() == column.casefold()
    ):
        # A header of one name.
        delimiter = "\t"
    if delimiter is None:
        if phrases:
            raise LexiconError(
                "only spaces part the fields, so phrases cannot be told from them; leave out the "
                "column for whole lines, or put tabs between the fields"
            )
        return _column(_plain_rows(content, None), column)
    try:
        return _column(_csv_rows(content, delimiter), column)
    except csv.Error as cause:
        if delimiter != "\t":
            raise LexiconError(str(cause)) from None
    # Lists with definitions have tabs, and quote marks that are only text.
    return _column(_plain_rows(content, delimiter), column)


def _csv_rows(content: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = (line + "\n" for line in _lines(content))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            whole = "".join(row)
            if delimiter == "\t" and "\t" in whole and "\n" in whole:
                raise csv.Error("a quote runs over other rows")
            if whole.strip():
                yield reader.line_num, row
    except csv.Error as cause:
        raise csv.Error(f"line {reader.line_num} is not valid CSV: {cause}") from None


def unquote(entry: str) -> str:
    quoted = QUOTED.fullmatch(entry)
    return quoted[1].replace('""', '"') if quoted else entry


def _lines(content: str) -> Iterator[str]:
    return (line for block in line_blocks(in_pieces(content)) for line in block.split("\n"))


def _plain_rows(content: str, delimiter: str | None) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(_lines(content), 1):
        if line.strip():
            yield number, [unquote(field) for field in line.split(delimiter)]


def _column(rows: Iterator[tuple[int, list[str]]], column: int | str) -> list[str]:
    """Takes the fields of each row that is not empty, with its line's number."""
    index, words = column if isinstance(column, int) else _find_header(rows, column), []
    for number, fields in rows:
        if not -len(fields) <= index < len(fields):
            raise LexiconError(f"line {number} has no column {column!r}: {brief(fields)}")
        if "\n" in fields[index].strip():
            raise LexiconError(f"the word that ends on line {number} has an unclosed quote")
        words.append(fields[index])
    return words


def _delimiter(sample: list[str], phrases: bool) -> str | None:
    """The file's one delimiter, or None for spaces. A comma in a definition is no delimiter."""
    bare = [QUOTED.sub("x", line).strip(" \ufeff") for line in sample if line.strip()]
    crowded = [line for line in bare if SEPARATOR.search(line)]
    for delimiter in "\t;,":
        holding = [line for line in crowded if delimiter in line]
        is_prose = all(f"{delimiter} " in line for line in holding)
        even = len({line.count(delimiter) for line in crowded}) == 1 and not is_prose
        one_word_first = sum(" " not in line.split(delimiter)[0].strip() for line in holding)
        if 2 * len(holding) > len(crowded) and (
            even or phrases or delimiter == "\t" or 2 * one_word_first > len(holding)
        ):
            return delimiter
    return None if 2 * len(crowded) > len(bare) else ","


def _find_header(rows: Iterator[tuple[int, list[str]]], name: str) -> int:
    first: list[str] = []
    for _, fields in rows:
        names = [field.strip().lstrip("\ufeff") for field in fields]
        matches = [i for i, other in enumerate(names) if other.casefold() == name.casefold()]
        if matches:
            return names.index(name) if name in names else matches[0]
        first = first or names
    raise LexiconError(f"no line has the column {name!r}; the first holds {brief(first)}")
