"""Every kernel, and the general search, against the reference."""

import os
import random

import numpy as np
import pytest
import reference
import wordwalk as ww
from cases import random_game

SEEDS = range(int(os.environ.get("WORDWALK_TEST_SEEDS", "300")))


def expected_for(seed):
    board, words, rules, bonuses = random_game(seed)
    expected = reference.solve(board, [word for word in words if len(word) < 100], rules, bonuses)
    if len(words[-1]) >= 100 or len(words[0]) >= 100:
        rules = ww.Rules(**{**rules._to_data(), "max_length": rules.max_length or 99})
    return board, words, rules, bonuses, expected


def test_words_points_and_paths(kernel):
    for seed in SEEDS:
        tiles, words, rules, bonuses, expected = expected_for(seed)
        board = ww.Board(tiles, bonuses=bonuses)
        found = ww.solve(board, words, rules)
        assert found.words == sorted(expected, key=lambda w: (-expected[w][0], -len(w), w)), seed
        for word, (points, paths) in expected.items():
            match = found[word]
            assert match.path in paths, (seed, word)
            assert match.points == points, (seed, word)
            assert reference.points(tiles, word, match.path, rules, bonuses) == points, (seed, word)

        batch = ww.score_boards([board] * 3, words, rules)
        assert batch.score.tolist() == [sum(points for points, _ in expected.values())] * 3, seed
        assert batch.count.tolist() == [len(expected)] * 3, seed


def test_all_paths_and_heat_maps():
    for seed in SEEDS:
        tiles, words, rules, _, expected = expected_for(seed)
        found = ww.solve(tiles, words, rules)
        uses, starts = np.zeros((2, *found.board.shape), int)
        for word, (_, paths) in expected.items():
            assert sorted(found.paths(word)) == paths, (seed, word)
            for cell in {cell for path in paths for cell in path}:
                uses[cell] += 1
            for cell in {path[0] for path in paths}:
                starts[cell] += 1
        assert (found.heatmap() == uses).all(), seed
        assert (found.heatmap("starts") == starts).all(), seed


def test_a_turned_or_mirrored_board_has_the_same_words(kernel):
    for seed in SEEDS:
        tiles, words, rules, _ = random_game(seed)
        if isinstance(rules.moves, str) and max(map(len, words)) < 100:
            array = np.array(tiles)
            images = [array, array.T, array[::-1], array[:, ::-1]]
            results = [ww.solve(image, words, rules) for image in images]
            assert len({(found.score, tuple(found)) for found in results}) == 1, seed


@pytest.mark.parametrize("seed", range(60))
def test_words_that_need_the_careful_stage(seed):
    """Long words on a board of nearly one letter outrun the plain search's fuel."""
    rng = random.Random(seed)
    tiles = [
        rng.choices(["a", "b", "#", "aa", "?"], [30, 4, 3, seed % 2, seed % 3], k=4) for _ in "1234"
    ]
    words = ["".join(rng.choices("ab", [9, 1], k=rng.randint(8, 16))) for _ in range(4)]
    values = {"a": 1, "b": 5} if seed % 2 else None
    bonuses = {(0, 0): "TW", (3, 2): "TL", (1, 1): "DW"} if values else {}
    rules = ww.Rules(moves="orthogonal", letter_values=values)
    expected = reference.solve(tiles, words, rules, bonuses)
    found = ww.solve(ww.Board(tiles, bonuses=bonuses), words, rules)
    assert {word: found[word].points for word in found} == {w: e[0] for w, e in expected.items()}
    used = [{cell for path in paths for cell in path} for _, paths in expected.values()]
    assert found.heatmap().sum() == sum(map(len, used))
    assert all(found[word].path in expected[word][1] for word in found)


@pytest.mark.parametrize("side", [3, 4, 5, 6, 8, 11])
def test_a_batch_agrees_with_the_general_search(kernel, side):
    """Many rows of holes keep a board from the kernels, and change none of its words."""
    tiles = [*"aeiostrnldqé#", "Qu", "th", "Z"]
    boards = np.random.default_rng(side).choice(tiles, (70, side, side))
    padded = np.pad(boards, [(0, 0), (0, 70), (0, 0)], constant_values="#")
    fast, general = (ww.score_boards(b, rules="boggle", workers=2) for b in (boards, padded))
    assert fast.score.tolist() == general.score.tolist()
    assert fast.count.tolist() == general.count.tolist()
    assert fast.score.sum() > 0


def test_text_in_a_batch_is_read_as_board_reads_it():
    rng, words = random.Random(1), ww.Lexicon(["q", "qu", "u", "a", "au", "qua", "aua", "aaaa"])
    pieces, refused = ["Qu", "Q", "U", "A", "/", "u", "a", " "], 0
    for _ in range(5000):
        text = "".join(rng.choices(pieces, [4, 1, 4, 8, 4, 1, 1, 0.2], k=rng.randint(0, 9)))
        try:
            found = ww.solve(text, words)
        except ww.BoardError:
            refused += 1
            with pytest.raises(ww.BoardError):
                ww.score_boards([text], words)
        else:
            batch = ww.score_boards([text], words)
            assert (batch.score[0], batch.count[0]) == (found.score, found.count), text
    assert 1000 < refused < 4000


@pytest.mark.parametrize("rules", ["boggle", "word_search"])
def test_workers_change_nothing_on_a_big_board(rules):
    board = np.random.default_rng(1).choice(list("abcdefghiklmnopqrstu#"), (200, 200))
    words = ww.Lexicon.english("common")
    one, two = (ww.solve(board, words, rules, workers=n).to_dict() for n in (1, 2))
    assert one == two
    assert one["count"] > 1000


def test_the_scout_agrees_with_the_flood_over_several_rounds():
    """One wildcard sends a board to the flood, and walled in it spells no word of three letters."""
    board = np.random.default_rng(2).choice(list("abcdefghiklmnopqrstu"), (150, 150))
    board[:2, :2] = "#"
    words = ww.Lexicon.english("common")
    scouted = ww.solve(board, words, "boggle")
    board[0, 0] = "?"
    assert scouted.words == ww.solve(board, words, "boggle").words
    for word, match in scouted.items():
        assert "".join(board[cell] for cell in match.path).replace("q", "qu") == word
        assert len(set(match.path)) == len(match.path)
