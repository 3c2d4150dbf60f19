"""Boards on which a plain search would never end. The timeouts only keep a failure from hanging."""

import numpy as np
import pytest
import wordwalk as ww

ORTHOGONAL = ww.Rules(moves="orthogonal")


def a_board(side, **letters):
    board = np.full((side, side), "a")
    for letter, cells in letters.items():
        board[tuple(zip(*cells, strict=True))] = letter
    return board


@pytest.mark.parametrize(
    ("board", "word", "rules", "is_there"),
    [
        (a_board(6), "a" * 36, ORTHOGONAL, True),
        (a_board(12), "a" * 144, ORTHOGONAL, True),
        (a_board(12), "a" * 144, None, True),
        (a_board(8), "a" * 64, ww.Rules(moves="knight"), True),
        (a_board(6), "a" * 37, None, False),
        (a_board(6), "a" * 30 + "b", None, False),
        (a_board(6, b=[(4, 5), (5, 4)]), "a" * 13 + "bb", ORTHOGONAL, False),
        (a_board(6, b=[(0, 5)], c=[(5, 0)]), "a" * 12 + "bc" + "a" * 12, None, False),
        # Both sides of the b need its one free neighbour.
        (a_board(7, b=[(0, 0)], x=[(0, 1), (1, 0)]), "a" * 15 + "b" + "a" * 15, None, False),
        # A path alternates colours, and the two missing corners have the same one.
        (a_board(8, x=[(0, 0), (7, 7)]), "a" * 62, ORTHOGONAL, False),
        # Enough letters, but a wall parts them.
        (a_board(9, x=[(4, col) for col in range(9)]), "a" * 37, None, False),
        (a_board(400), "a" * 100_000, None, True),
        (a_board(400), "a" * 40 + "b", None, False),
        (a_board(3), "a" * 100_000, ww.Rules(reuse=True), True),
    ],
    ids=lambda value: str(len(value)) if isinstance(value, str) else "",
)
def test_one_repeated_letter(board, word, rules, is_there):
    found = ww.solve(board, [word], rules, timeout=20)
    assert (word in found) == is_there
    assert not is_there or len(found[word].path) == len(word)


def test_many_words_that_share_a_long_prefix(kernel):
    letters = "bcdefghijklmnopqrstuvwxyz"
    words = ["a" * n for n in range(1, 11)] + ["a" * 8 + x + y for x in letters for y in letters]
    for side in (6, 12):
        assert ww.score_boards([a_board(side)], words, ORTHOGONAL, timeout=20).count[0] == 10


@pytest.mark.parametrize("side", [3, 4, 40])
def test_all_wildcards(side):
    words = ww.Lexicon.english("common")
    found = ww.solve(np.full((side, side), "?"), words, timeout=20)
    assert len(found) == sum(len(word) <= side * side for word in words)


def test_best_paths_among_very_many():
    board = ww.Board(a_board(6), bonuses={(0, 0): "TW", (5, 5): "TL"})
    assert ww.solve(board, ["a" * 12], ww.Rules(letter_values={"a": 1}), timeout=20).score == 42
    rules = ww.Rules(letter_values={"a": 1}, reuse=True)
    assert ww.solve(board, ["a" * 20], rules, timeout=20).score == 20 * 3**10
    assert ww.solve("?" * 16, ["blacksmith"], "ruzzle", timeout=20).score == 30


def test_heat_maps_and_paths_need_not_list_everything():
    found = ww.solve(a_board(6), ["a" * 20])
    assert (found.heatmap(timeout=20) == 1).all()
    assert len(next(found.paths("a" * 20))) == 20
    with pytest.raises(TimeoutError):
        list(found.paths("a" * 20, timeout=0.05))
