"""All that makes a puzzle, and its form as JSON. docs/puzzles.md describes that."""

from __future__ import annotations

import itertools
import warnings
from typing import Any, NamedTuple

import numpy as np

from ..._errors import BoardError
from ..._input.arguments import Path, brief, cell_index, text
from ..._input.boardfiles import PUZZLE_FORMAT
from ..._model.board import Board
from .entries import NAMED_FOLDS, optional_text, puzzle_fold

_VERSION = 1


class Content(NamedTuple):
    # "word_search" or "strands", whose last answer is its spangram.
    kind: str
    board: Board
    answers: tuple[tuple[str, Path], ...]
    title: str | None
    message: str | None = None


def to_json(content: Content) -> dict[str, Any]:
    return {
        **{"format": PUZZLE_FORMAT, "version": _VERSION, "kind": content.kind},
        **{"title": content.title, "message": content.message},
        "board": np.asarray(content.board).tolist(),
        "answers": [
            {"word": word, "path": [[*cell] for cell in path]} for word, path in content.answers
        ],
    }


def from_json(data: dict[str, Any]) -> Content:
    if data["version"] != _VERSION:
        raise BoardError(f"its version is {brief(data['version'])}; upgrade wordwalk to read it")
    if data["kind"] not in ("word_search", "strands"):
        raise BoardError(f"its kind is {brief(data['kind'])}, not word_search or strands")
    board = Board(data["board"])
    answers = [(text("a word", entry["word"]), entry["path"]) for entry in data["answers"]]
    if len(dict(answers)) < max(1, len(answers)):
        raise BoardError("it has no answers, or one of them twice")
    return Content(
        data["kind"],
        board,
        tuple((word, checked_path(word, path, board)) for word, path in answers),
        optional_text("the title", data["title"]),
        optional_text("the message", data["message"]),
    )


def warn_of_wrong_answers(content: Content) -> None:
    """It is no error, since the puzzle may have been made with a fold of the maker's own."""
    folds = [puzzle_fold(name).core for name in NAMED_FOLDS]
    for word, path in content.answers:
        spelled = "".join(content.board[cell] for cell in path)
        if all(fold.capitals(word) != fold.capitals(spelled) for fold in folds):
            warnings.warn(f"the answer to {brief(word)} spells {brief(spelled)}", stacklevel=3)


def checked_path(word: str, steps: Any, board: Board) -> Path:
    name = f"a step of {brief(word)}"
    path = tuple(divmod(cell_index(name, step, board.shape), board.shape[1]) for step in steps)
    gaps = {max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in itertools.pairwise(path)}
    if not path or gaps - {1} or any(board[cell] == "#" for cell in path):
        raise BoardError(f"the path of {brief(word)} does not go from tile to tile")
    return path
