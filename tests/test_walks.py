import collections
import os
import random

import numpy as np
import pytest
import reference
import wordwalk as ww
from cases import random_board, random_moves, wander

SEEDS = range(int(os.environ.get("WORDWALK_TEST_SEEDS", "300")))
METHODS = ["dfs", "sweep", "auto"]


def random_question(seed, longest):
    rng = random.Random(seed)
    letters = list("abc"[: rng.randint(1, 3)])
    board, moves = random_board(rng, letters, 7), random_moves(rng)
    if seed % 4 == 0:
        moves.update(moves="orthogonal", wrap=False)
    return board, wander(rng, board, letters, rng.randint(1, longest), **moves), moves


def test_counts_against_the_reference(kernel):
    for seed in SEEDS:
        board, word, moves = random_question(seed, 90 if seed % 3 == 0 else 12)
        expected = reference.count_walks(board, word, **moves)
        for method in METHODS:
            assert ww.count_walks(board, word, method=method, **moves) == expected, (seed, method)
            for modulo in (1, 7, 10**9 + 7, 2**32 - 1, 2**32, 2**63 - 1):
                count = ww.count_walks(board, word, method=method, modulo=modulo, **moves)
                assert count == expected % modulo, (seed, method, modulo)


def test_listing_ranking_and_maps_against_the_reference():
    for seed in SEEDS:
        board, word, moves = random_question(seed, 3)
        expected = list(reference.walks(board, word, **moves))
        walks = ww.walks(board, word, **moves)
        assert (walks.count, bool(walks)) == (len(expected), bool(expected)), seed
        assert list(walks) == expected, seed
        starts, visits = np.zeros((2, len(board), len(board[0])))
        for walk in expected:
            starts[walk[0]] += 1
            for cell in walk:
                visits[cell] += 1 / len(expected)
        assert (walks.starts() == starts).all(), seed
        assert np.allclose(walks.heatmap(), visits), seed
        for walk in expected[:5]:
            changed = (*walk[:-1], (0, 0))
            assert walk in walks, seed
            assert (changed in walks) == (changed in expected), seed


def test_groups_too_large_for_short_indices():
    board = np.random.default_rng(1).choice(["a", "b"], (400, 400))
    counts = {ww.count_walks(board, "abbab", moves="king", method=method) for method in METHODS}
    assert len(counts) == 1
    assert counts.pop() > 10**6


@pytest.mark.parametrize("method", METHODS)
def test_the_longest_word_there_may_be(method):
    assert ww.count_walks("ab/", "ab" * 50_000, method=method) == 1
    assert ww.count_walks("aa/aa", "a" * 5000, method=method) == 2**5001


def test_auto_recovers_when_the_letters_are_not_mixed():
    board = np.full((300, 300), "z")
    board[:30, :30] = "a"
    assert ww.count_walks(board, "a" * 300) == ww.count_walks(board[:30, :30], "a" * 300)


def test_a_reach_past_every_board():
    assert ww.count_walks("abab/", "ab", reach=10**30) == 4
    assert ww.count_walks("abab/", "ab", reach=10**18, wrap=True) == 4


def test_samples_are_uniform_and_seeded():
    walks = ww.walks("ab/ba", "aba")
    drawn = collections.Counter(walks.sample(8000, seed=1))
    assert set(drawn) == set(walks)
    assert all(850 < times < 1150 for times in drawn.values())
    assert walks.sample(20, seed=1) == walks.sample(20, seed=1) != walks.sample(20, seed=2)
    assert len(walks.sample(3, seed=np.random.default_rng(1))) == 3


def test_counts_past_every_float():
    walks = ww.walks("aa/aa", "a" * 20_000)
    assert np.allclose(walks.heatmap(), 5000)
    assert repr(walks).endswith(": 7.961e+6020>")
    assert walks[-1] == ((1, 1), (1, 0)) * 10_000
    assert walks.sample(1, seed=1)[0] in walks
    with pytest.raises(IndexError):
        walks[walks.count]
    with pytest.raises(TypeError):
        len(walks)


def test_no_walk():
    walks = ww.walks("ab/", "ax")
    assert (list(walks), walks.sample(0), walks.heatmap().sum()) == ([], [], 0)
    with pytest.raises(ValueError, match="no walk"):
        walks.sample(1)


@pytest.mark.parametrize("path", [None, "ab", [], [(0, 0)], [(0, 0), (0, -1)], [(0, 0), "b"]])
def test_what_is_no_walk_is_not_in_walks(path):
    assert path not in ww.walks("ab/", "ab")


@pytest.mark.parametrize(
    ("word", "options", "error", "cause"),
    [
        ("", {}, ValueError, "empty"),
        (b"ab", {}, TypeError, "word must be a str"),
        ("a\ud800", {}, ValueError, "surrogate"),
        ("a" * 100_001, {}, ww.LimitError, "100000 letters"),
        ("ab", {"modulo": 0}, ValueError, "modulo must be at least 1"),
        ("ab", {"modulo": 2**63}, ValueError, "modulo must be at most"),
        ("ab", {"modulo": 1e9}, TypeError, "modulo must be an int"),
        ("ab", {"reach": 0}, ValueError, "reach"),
        ("ab", {"method": "bfs"}, ValueError, "unknown method"),
        ("ab", {"timeout": float("nan")}, ValueError, "timeout"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_questions(word, options, error, cause):
    with pytest.raises(error, match=cause):
        ww.count_walks("ab/", word, **options)


def test_straight_walks_are_those_whose_moves_are_all_the_same():
    some = 0
    for seed in range(300):
        rng = random.Random(seed)
        board, moves = random_board(rng, "ab", 5), random_moves(rng)
        word = "".join(rng.choices("ab", k=rng.randint(1, 4)))
        sizes = [len(board), len(board[0])] if moves["wrap"] else [99, 99]
        expected = [
            walk
            for walk in ww.walks(board, word, **moves)
            if len({tuple(step % sizes) for step in np.diff(walk, axis=0)}) <= 1
        ]
        walks, some = ww.walks(board, word, straight=True, **moves), some + bool(expected)
        assert list(walks) == expected, seed
        assert ww.count_walks(board, word, straight=True, modulo=7, **moves) == len(expected) % 7
        assert all(
            (walk in walks) == (walk in expected)
            for walk in ww.walks(board, word, **moves).sample(20 * bool(expected), 1)
        )
        starts, visits = np.zeros((2, len(board), len(board[0])))
        for walk in expected:
            starts[walk[0]] += 1
            np.add.at(visits, tuple(zip(*walk, strict=True)), 1 / len(expected))
        assert (walks.starts() == starts).all(), seed
        assert walks.heatmap() == pytest.approx(visits), seed
    assert some > 150


def test_a_heat_map_keeps_no_second_table(monkeypatch):
    walks = ww.walks(np.full((100, 100), "a"), "a" * 400)
    monkeypatch.setenv("WORDWALK_MEMORY_GIB", "0.02")
    assert walks.heatmap().sum() == pytest.approx(400)
