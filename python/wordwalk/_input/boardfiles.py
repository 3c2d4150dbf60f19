"""Finds the board in a file: below a title, inside a table's labels, or in JSON."""

from __future__ import annotations

import re
from typing import Any

from .._errors import BoardError
from .arguments import brief
from .files import SAMPLE, parse_json, unwrapped
from .tables import DELIMITER

# Brackets also quote a tile, and a brace or a quote mark can be one.
_JSON_START = re.compile(r'\s*(ipuz\(\s*\{|\{\s*"[^"\n]+"\s*:|\[\s*(\[\s*)?"[^"\n]*"\s*,)')
_FIRST_LINE = re.compile(r"(?:[^\S\n]*\n)*(?P<line>[^\S\n]*\S[^\n]*)\n(?P<gap>(?:[ \t;,]*\n)*)")

_MOST_TITLES = 3

PUZZLE_FORMAT = "wordwalk puzzle"


def board_in(content: str) -> str | list[Any]:
    """The board's own text, or its rows."""
    content = unwrapped(content)
    if _JSON_START.match(content):
        data = parse_json(without_callback(content), BoardError)
        if isinstance(data, dict) and data.get("format") == PUZZLE_FORMAT:
            data = data.get("board") if isinstance(data.get("board"), list) else [None]
        return ipuz_rows(data) if isinstance(data, dict) else _json_rows(data)
    for _ in range(_MOST_TITLES):
        content = _without_title(content)
    return _without_labels(content)


def without_callback(content: str) -> str:
    """An ipuz file may be wrapped as a call."""
    return re.sub(r"(?s)\A\s*ipuz\((.*)\)\s*\Z", r"\1", content)


def _json_rows(rows: list[Any]) -> list[Any]:
    def is_row(row: Any) -> bool:
        return isinstance(row, list) and all(isinstance(cell, str | None) for cell in row)

    if not all(map(is_row, rows)) and not all(isinstance(row, str) for row in rows):
        raise BoardError("a board in JSON is a list of rows, each text or a list of tiles")
    return rows


def ipuz_rows(puzzle: dict[str, Any]) -> list[Any]:
    if "ipuz.org/wordsearch" not in str(puzzle.get("kind")):
        raise BoardError("this JSON object is no ipuz word search, so it holds no board")
    holes = (None, puzzle.get("block", "#"), puzzle.get("empty", 0))

    def tile(cell: Any) -> Any:
        value = cell.get("cell", cell.get("value")) if isinstance(cell, dict) else cell
        return None if value in holes else value

    rows = puzzle.get("puzzle")
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise BoardError('the ipuz file has no grid under "puzzle"')
    return _json_rows([list(map(tile, row)) for row in rows])


def _fields(line: str) -> list[str]:
    parts = DELIMITER.split(line) if DELIMITER.search(line) else line.split()
    return [part.strip().strip('"') for part in parts]


def _without_title(content: str) -> str:
    if not (first := _FIRST_LINE.match(content, 0, SAMPLE)) or "[" in first["line"]:
        return content
    below = content[first.end() : first.end() + SAMPLE].split("\n")
    if not (rows := [_fields(line) for line in below if line.strip()]):
        return content
    if len(rows) > 1 and len(rows[0]) == 2 and all(map(str.isdecimal, rows[0])):
        # It may be the line that gives the shape.
        del rows[0]
    title, has_gap = first["line"].strip().strip(" \t;,").strip('"'), bool(first["gap"])
    if DELIMITER.search(first["line"].strip(" ")) and any(len(row) > 1 for row in rows):
        is_title = _is_padded_title(first["line"], title, rows)
    else:
        is_title = _is_bare_title(title, has_gap, rows)
    if is_title is None:
        raise BoardError(
            f"the first row, {brief(title)}, could be a title, a header or tiles; remove it, or "
            "put the row's first tile in brackets"
        )
    return content[first.end() :] if is_title else content


def _is_padded_title(line: str, title: str, rows: list[list[str]]) -> bool | None:
    """In a table, a title is longer than any tile. None if in doubt."""
    longest_tile = max(2, *(len(tile) for row in rows for tile in row))
    fields = [field for field in _fields(line) if field]
    if len(fields) == 1 or " " in title.replace(", ", ","):
        return len(title) > longest_tile and (len(title) > 4 or None)
    are_names = all(len(field) > max(3, longest_tile) for field in fields)
    are_numbered = _counts(
        [re.sub(r"^[^\W\d]+ ?|.*", "", field, count=1) for field in fields], (0, 1)
    )
    return None if fields and (are_names or are_numbered) else False


def _is_bare_title(title: str, has_gap: bool, rows: list[list[str]]) -> bool | None:
    """A title stands out by its capital or an empty line; anything else is a row with a slip."""
    cols = len(rows[0]) if len(rows[0]) > 1 else len(rows[0][0])
    width = len(title.split() if " " in title else title)
    longest_word = max(map(len, re.findall(r"[^\W\d_]+", title)), default=0)
    is_capitalized = _is_capitalized(title) and not any(_is_capitalized(row[0]) for row in rows)
    if longest_word < 4 or not (is_capitalized or (has_gap and len(rows) > 1)):
        return False
    if width == cols:
        # Most boards are square.
        if is_capitalized:
            return None if has_gap or cols != len(rows) + 1 else False
        return None if cols == len(rows) else False
    # One letter more or less is as likely a slip.
    return has_gap or " " in title or abs(width - cols) > 1 or None


def _is_capitalized(text: str) -> bool:
    return text[:1].isupper() and text[1:3].isalpha() and text[1:3].islower() and len(text) > 2


def _without_labels(content: str) -> str:
    """Drops the numbers that pandas and spreadsheets put above the columns and before the rows."""
    first = _FIRST_LINE.match(content, 0, SAMPLE)
    if not first or _fields(first["line"])[0] not in ("", "0") or "[" in first["line"]:
        return content
    lines = [line for line in content.split("\n") if line.strip()]
    top, *rest = rows = list(map(_fields, lines))
    if len(top) < 2 or not rest:
        return content
    has_corner = top[0] == "" or len(rest[0]) == len(top) + 1
    if has_corner and _counts([row[0] for row in rest], (0, 1)) and all(top[1:]):
        header = index = _counts(top[1:] if top[0] == "" else top, (0, 1)) or len(rest) > 1
    elif not DELIMITER.search(lines[0]):
        return content
    else:
        header = _counts(top, (0,))
        index = not header and _counts([row[0] for row in rows], (0,))
    tiles = [tile for row in rows[header:] for tile in row[index:] if tile]
    if not (header or index) or (not has_corner and all(map(str.isdecimal, tiles))):
        return content
    if any(map(str.isdecimal, tiles)):
        raise BoardError(
            f"the first row, {brief(lines[0])}, could be tiles or a table's header or index; save "
            "the table without those, or put the row's first tile in brackets"
        )
    label = re.compile(r'\A *"?\d+"?( *[\t;,]| +)' if index else "")
    return "\n".join(label.sub("", line, 1) for line in lines[header:]) + "\n"


def _counts(labels: list[str], firsts: tuple[int, ...]) -> bool:
    return any(labels == [str(first + n) for n in range(len(labels))] for first in firsts)
