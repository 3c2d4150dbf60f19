"""Finds the board in a file: below a title, inside a table's labels, or in JSON."""

from __future__ import annotations

import re
from typing import Any

from .._errors import BoardError
from .arguments import brief
from .files import parse_json, unwrapped

# Brackets also quote a tile, and a brace or a quote mark can be one.
_JSON_START = re.compile(r'\s*(ipuz\(\s*\{|\{\s*"[^"\n]+"\s*:|\[\s*(\[\s*)?"[^"\n]*"\s*,)')
_FIRST_LINE = re.compile(r"\s*?(?P<line>[^\n]*\S[^\n]*)\n(?P<gap>(?:[ \t;,]*\n)*)")
_DELIMITER = re.compile(r"[\t;,]")

# How much of the rows below a first line tells what they are like.
_SAMPLE = 1 << 16


def board_in(content: str) -> str | list[Any]:
    """The board's own text, or its rows."""
    content = unwrapped(content)
    if _JSON_START.match(content):
        bare = re.sub(r"(?s)\A\s*ipuz\((.*)\)\s*\Z", r"\1", content)
        data = parse_json(bare, BoardError)
        return _ipuz_rows(data) if isinstance(data, dict) else _json_rows(data)
    return _without_labels(_without_title(content))


def _json_rows(rows: list[Any]) -> list[Any]:
    def is_row(row: Any) -> bool:
        return isinstance(row, list) and all(isinstance(cell, str | None) for cell in row)

    if not all(map(is_row, rows)) and not all(isinstance(row, str) for row in rows):
        raise BoardError("a board in JSON is a list of rows, each text or a list of tiles")
    return rows


def _ipuz_rows(puzzle: dict[str, Any]) -> list[Any]:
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
    parts = _DELIMITER.split(line) if _DELIMITER.search(line) else line.split()
    return [part.strip().strip('"') for part in parts]


def _without_title(content: str) -> str:
    if not (first := _FIRST_LINE.match(content, 0, _SAMPLE)) or first["line"].strip()[0] == "[":
        return content
    below = content[first.end() : first.end() + _SAMPLE].split("\n")
    if not (rows := [_fields(line) for line in below if line.strip()]):
        return content
    if len(rows) > 1 and len(rows[0]) == 2 and all(map(str.isdecimal, rows[0])):
        # It may be the line that gives the shape.
        del rows[0]
    title = first["line"].strip().rstrip(" \t;,").strip('"')
    if any(len(row) > 1 for row in rows):
        is_title = _is_title_of_table(title, bool(_DELIMITER.search(first["line"])), rows)
    else:
        is_title = _is_title_of_letters(title, bool(first["gap"]), [row[0] for row in rows])
    if is_title is None:
        raise BoardError(
            f"the first row, {brief(title)}, could be a title or tiles; remove a title, or put the "
            "row's first tile in brackets"
        )
    return content[first.end() :] if is_title else content


def _longest_word(title: str) -> int:
    return max(map(len, re.findall(r"[^\W\d_]+", title)), default=0)


def _is_title_of_table(title: str, is_padded: bool, rows: list[list[str]]) -> bool | None:
    """Above rows of separated cells, a title has a word longer than any tile. None if in doubt."""
    word, width, is_prose = _longest_word(title), len(rows[0]), " " in title
    if word <= max(2, *(len(tile) for row in rows for tile in row)):
        return False
    if _DELIMITER.search(title) and (not is_prose or len(_fields(title)) == width):
        return False
    if is_padded:
        return True if is_prose or word > 4 else None
    if len(title.split() if is_prose else title) == width:
        # It is also a whole row.
        return None if title.istitle() or (is_prose and word > 4) else False
    return True


def _is_title_of_letters(title: str, has_gap: bool, rows: list[str]) -> bool | None:
    """Above rows of bare letters, a title stands out by spaces, a capital or an empty line."""
    word, width = _longest_word(title), len(rows[0])
    if " " in title:
        return word > 2 and (len(title.split()) != width or None)
    is_capitalized = title.istitle() and not any(map(str.istitle, rows))
    if word <= 3 or not (is_capitalized or (has_gap and len(title) != width and len(rows) > 1)):
        return False
    # One letter more or less is as likely a slip.
    return abs(len(title) - width) > (0 if has_gap else 1) or None


def _without_labels(content: str) -> str:
    """Drops the numbers that pandas and spreadsheets put above the columns and before the rows."""
    first = _FIRST_LINE.match(content, 0, _SAMPLE)
    if not first or _fields(first["line"])[0] not in ("", "0") or "[" in first["line"]:
        return content
    lines = [line for line in content.split("\n") if line.strip()]
    top, *rest = rows = list(map(_fields, lines))
    if len(top) < 2 or not rest:
        return content
    has_corner = top[0] == "" or len(rest[0]) == len(top) + 1
    if has_corner and _counts([row[0] for row in rest], (0, 1)) and all(top[1:]):
        is_header = _counts(top[1:] if top[0] == "" else top, (0, 1)) or len(rest) > 1
        header, index = is_header, is_header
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
