"""What fills a template: each cell's own tiles, dice, and marked tiles."""

import concurrent.futures
import itertools
import random

import numpy as np
import pytest
import wordwalk as ww
from wordwalk._jobs import runners

LETTERS = ["a", "b", "c", "d", "e", "ab", "a/c", "d-"]


def flat(board):
    return tuple(np.asarray(board).flat)


def random_problem(seed):
    rng = random.Random(seed)
    words = ["".join(rng.choices("abcde", k=rng.randint(1, 4))) for _ in range(80)]
    values = {"a": 1, "b": 3, "ab": 9}
    return rng, words, ww.Rules(marked_tiles=True, letter_values=values, multipliers={3: 1.5})


def check_against_all(search, fillings, words, rules, values):
    boards = [ww.Board(cells, shape=(2, 2), values=values) for cells in fillings]
    assert search.value == ww.score_boards(boards, words, rules).score.max()
    assert {board for _, board in search.top} <= set(boards)


@pytest.mark.parametrize("seed", range(30))
def test_the_best_board_with_tiles_for_each_cell(seed):
    rng, words, rules = random_problem(seed)
    tiles = {cell: rng.sample(LETTERS, rng.randint(1, 4)) for cell in [(0, 0), (0, 1), (1, 1)]}
    template = ww.Board("??/??", values={(1, 1): 5})
    search = ww.optimize(template, words, rules, tiles=tiles, evaluations=5000, keep=999, seed=seed)
    fillings = itertools.product(tiles[0, 0], tiles[0, 1], "abcde", tiles[1, 1])
    check_against_all(search, fillings, words, rules, template.values)


@pytest.mark.parametrize("seed", range(60))
def test_the_best_board_of_some_dice(seed):
    rng, words, rules = random_problem(seed)
    dice = [rng.sample([*LETTERS, "#", "?"], rng.randint(1, 4)) for _ in range(4)]
    fillings = {f for order in itertools.permutations(dice) for f in itertools.product(*order)}
    first, tiles = "?", None
    if seed % 2 and (faces := [face for face in dice[0] if face != "?"]):
        first = faces[0]
        fillings = {filling for filling in fillings if filling[0] == first}
    if seed % 3 == 0 and (own := [face for face in dice[1] if face not in "#?"]):
        tiles = {(1, 1): own}
        fillings = {filling for filling in fillings if filling[3] in own}
    options = {"dice": dice, "tiles": tiles, "evaluations": 9000, "keep": 9999, "seed": seed}
    if first == "#":
        dice.pop(0)
        fillings = {
            ("#", *f) for order in itertools.permutations(dice) for f in itertools.product(*order)
        }
        fillings = {filling for filling in fillings if not tiles or filling[3] in own}
    search = ww.optimize([[first, "?"], ["?", "?"]], words, rules, **options)
    check_against_all(search, fillings, words, rules, {})


@pytest.mark.parametrize(
    ("template", "options", "error", "cause"),
    [
        ((3, 3), {"dice": "boggle"}, ValueError, "16 dice.*9 cells"),
        ("zz/??", {"dice": ["az", "b", "c", "d"]}, ww.NoBoardFound, "no throw"),
        ((1, 2), {"dice": ["a", "b"], "tiles": "z"}, ww.NoBoardFound, "no die"),
        ("a?/", {"tiles": {(0, 0): "b"}}, ValueError, "not a \\?"),
        ("a?/", {"tiles": {(1, 1): "b"}}, ValueError, "not on a 1x2"),
        ("a?/", {"tiles": {"0,1": "b"}}, TypeError, "pair of ints"),
        ("a?/", {"tiles": "a/e", "rules": "wordament"}, ValueError, "in a list"),
        ("a?/", {"tiles": {(0, 1): ""}}, ValueError, "at least one"),
    ],
)
def test_what_cannot_fill_a_template(template, options, error, cause):
    with pytest.raises(error, match=cause):
        ww.optimize(template, ["ab"], evaluations=10, **options)


def test_a_mapping_keyed_by_tiles_is_a_collection_of_them():
    assert flat(ww.generate((1, 2), ["ab"], tiles={"z": 10})) == ("z", "z")


@pytest.mark.parametrize("supply", [{"dice": "boggle"}, {"tiles": {(0, 0): "xyz", (1, 1): "az"}}])
def test_pauses_threads_and_checkpoints_change_nothing(supply, tmp_path, monkeypatch):
    def top(**options):
        options = {**supply, "evaluations": 40_000, "seed": 1, **options}
        return ww.optimize((4, 4), ww.Lexicon.english("common"), "boggle", **options).top

    expected, path = top(), tmp_path / "search.json"
    top(checkpoint=path, seconds=0.15)
    assert top(checkpoint=path, workers=2) == expected
    monkeypatch.setattr(runners, "SLICE_SECONDS", 0.002)
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        assert top(executor=pool) == expected
    with pytest.raises(ValueError, match=r"dice|tiles"):
        top(checkpoint=path, dice="boggle_classic")


@pytest.mark.parametrize("seed", range(20))
def test_generate_keeps_to_each_cell_and_to_marks(seed):
    template = ww.Board("[re-]???/????/???[-ing]", values={(0, 0): 8})
    tiles = {(0, 1): ["a/e"], (1, 1): "dz", (2, 0): "xq"}
    options = {"include": ["reading", "reed"], "exclude": ["red"], "tiles": tiles, "seed": seed}
    board = ww.generate(template, None, "wordament", **options)
    assert all(board[cell] in own for cell, own in tiles.items())
    assert board.values == template.values
    assert set(ww.solve(board, ["reading", "reed", "red"], "wordament")) == {"reading", "reed"}


def test_a_tile_that_only_starts_a_word_keeps_its_reverse_off_the_board():
    rules = ww.Rules(marked_tiles=True)
    assert flat(ww.generate([["a-", "?"]], ["b"], rules, include=["ab"], exclude=["ba"])) == (
        "a-",
        "b",
    )
