"""Tells what kind of list a file holds, and reads its words."""

from __future__ import annotations

import csv
import re
from typing import Any

from .. import _core
from .._errors import LexiconError
from .arguments import brief
from .files import SAMPLE, in_pieces, line_blocks, parse_json, unwrapped
from .tables import DELIMITER, QUOTED, SEPARATOR, read_column, unquote

# A heading such as [animals] is no JSON.
_JSON_START = re.compile(r"""\s*[\[{]\s*["'\[\]{}]""")
_TITLE = re.compile(r"\s*(?P<title>\S[^\n]*)\n(?:[ \t;,]*\n)+")
_STEM = re.compile(r"[^\s/]+/\S+(\s.*)?")
_BULLET = re.compile(r"^(?:[0-9]+[.)]|[-*•◦▪–])\s*")
_DEFINITION = re.compile(r"(?: [-–—]|:) .*")

# An object with no more keys may be a record that holds the list.
_FEW_KEYS = 20


def read_words(content: str, column: int | str | None, phrases: bool, into: _core.WordList) -> None:
    """With `phrases`, a space does not part a line into fields."""
    content = unwrapped(content)
    if _JSON_START.match(content):
        return into.extend(_json_words(parse_json(content, LexiconError), column))
    _refuse_stems(content[:SAMPLE].split("\n"))
    if not isinstance(column, str):
        content = _without_title(content, phrases)
    if column is not None:
        return into.extend(read_column(content, column, phrases))
    if (fields := _fields_of_one_line(content)) is not None:
        return into.extend(fields)
    return _read_lines(content, DELIMITER if phrases else SEPARATOR, into)


def without_bullets(entries: list[str]) -> tuple[list[str], str | None]:
    """Takes off a list's numbers or bullets. Gives its heading too: the one entry that has none."""
    marked = [_BULLET.sub("", entry) for entry in entries if _BULLET.match(entry)]
    others = [entry for entry in entries if not _BULLET.match(entry)]
    is_list = not others or len(others) == 1 < len(marked)
    return (marked, next(iter(others), None)) if is_list else (entries, None)


def without_definitions(entries: list[str]) -> list[str]:
    """Takes off what follows a dash or a colon, if most entries have that."""
    is_glossary = 2 * sum(bool(_DEFINITION.search(entry)) for entry in entries) > len(entries)
    return [_DEFINITION.sub("", entry) for entry in entries] if is_glossary else entries


def _json_words(data: list[Any] | dict[str, Any], column: int | str | None) -> list[str]:
    if isinstance(data, dict) and column is None:
        for key, value in data.items():
            if _could_be_the_words(value, len(data)):
                raise LexiconError(
                    f"the words could be the JSON's keys, or what {brief(key)} holds; "
                    "for the second, give that key as the column"
                )
        return list(data)
    try:
        if isinstance(data, dict):
            inner = data[str(column)]
            words = list(inner) if isinstance(inner, list | dict) else [inner]
        else:
            words = data if column is None else [_field(entry, column) for entry in data]
    except (LookupError, TypeError):
        raise LexiconError(f"the JSON has no column {column!r}") from None
    for entry in words:
        if not isinstance(entry, str):
            raise LexiconError(
                f"the JSON holds {brief(entry)}, which is no word; "
                "if the entries have fields, say which column has the words"
            )
    return words


def _could_be_the_words(value: object, keys: int) -> bool:
    """Unlike what a dictionary says of one word: little, beside its many keys, or sentences."""
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        are_single = 2 * sum(" " not in entry for entry in value) > len(value)
        return len(value) > keys or (len(value) > 1 and keys <= _FEW_KEYS and are_single)
    return isinstance(value, list | dict) and len(value) > max(keys, _FEW_KEYS)


def _field(entry: Any, column: int | str) -> Any:
    if isinstance(entry, str):
        raise LookupError(column)
    return entry[column]


def _refuse_stems(lines: list[str]) -> None:
    lines = [entry for line in lines if (entry := line.strip())]
    stems = sum(bool(_STEM.fullmatch(line)) for line in lines)
    if stems and lines[0].split()[0].isdecimal() and len(lines[0].split("#")[0].split()) == 1:
        raise LexiconError(
            "this is a Hunspell dictionary, whose entries are stems with flags; expand them to "
            "words first, as in: unmunch NAME.dic NAME.aff > words.txt"
        )


def _without_title(content: str, phrases: bool) -> str:
    """A title has spaces and an empty line after it, and is unlike the entries below.

    Its lines stay, empty, so that messages count lines as an editor does.
    """
    if not (found := _TITLE.match(content, 0, SAMPLE)) or " " not in found["title"].strip():
        return content
    title = found["title"].strip().rstrip("\t;,")
    body = content[found.end() : found.end() + SAMPLE].rstrip().split("\n")
    lines = [entry for line in body if (entry := line.strip())]
    if not lines or (len(lines) > 1 and len(body) >= 2 * len(lines) - 1):
        return content
    if delimiter := DELIMITER.search(lines[0]):
        is_title = delimiter[0] not in QUOTED.sub("", title) or (
            len(lines) == 1 and title[0].isupper()
        )
    elif 2 * sum(" " in line for line in lines) <= len(lines):
        is_title = True
    else:
        is_title = title[0].isupper() and not any(line[0].isupper() for line in lines)
        if phrases and not is_title:
            raise LexiconError(
                f"the first line, {brief(title)}, could be a title or a phrase; remove it, or the "
                "empty line after it"
            )
    return "\n" * found[0].count("\n") + content[found.end() :] if is_title else content


def _fields_of_one_line(content: str) -> list[str] | None:
    if "\n" in content[:SAMPLE].strip() or "\n" in (line := content.strip()):
        return None
    bare = QUOTED.sub("", line)
    if not (delimiter := next((mark for mark in "\t;," if mark in bare), None)):
        return None
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as cause:
        raise LexiconError(f"the line is not valid CSV: {cause}") from None


def _read_lines(content: str, separator: re.Pattern[str], into: _core.WordList) -> None:
    """One word a line. Refuses a table, whose rows would pass for words that no board has."""
    lines = crowded = 0
    example = ""
    for block in line_blocks(in_pieces(content)):
        if any(mark in block for mark in '\t;, "'):
            entries = [entry for line in block.split("\n") if (entry := line.strip())]
            several = [e for e in entries if separator.search(e) and not QUOTED.fullmatch(e)]
            lines, crowded = lines + len(entries), crowded + len(several)
            example = example or next(iter(several), "")
            into.extend([entry if entry[0] != '"' else unquote(entry) for entry in entries])
        else:
            lines += len(block.split())
            into.extend_lines(block)
    if 2 * crowded > lines:
        other = (
            "if all are words, put each on a line"
            if DELIMITER.search(example)
            else "if these are phrases, ignore spaces"
        )
        raise LexiconError(
            f"most lines hold several fields, like {brief(example)}; say which column has the "
            f"words, by its index or its name, or {other}"
        )
