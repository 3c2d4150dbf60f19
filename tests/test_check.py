"""The referee. test_solve_properties holds it to the reference."""

import collections
import concurrent.futures
import itertools

import numpy as np
import pytest
import wordwalk as ww

BOARD, WORDS = ww.Board("cat/[re-][-ing]#"), ww.Lexicon(["Cat", "at", "dog", "recat", "cating"])
RULES = ww.Rules(min_length=3, max_length=5, marked_tiles=True)
CAT = ((0, 0), (0, 1), (0, 2))


def check(guess, **changes):
    return ww.check(BOARD, guess, WORDS, ww.Rules(**RULES._to_data() | changes))


@pytest.mark.parametrize(
    "guess",
    [
        " CAT\n",
        np.str_("cat"),
        CAT,
        [[0.0, 0.0], [0.0, 1.0], [0.0, 2.0]],
        np.array(CAT, np.uint8),
        memoryview(np.array(CAT)),
        list(np.array(CAT)),
        collections.deque(CAT),
    ],
)
def test_the_forms_of_a_guess(guess):
    assert check(guess) == ww.Verdict("Cat", 1, CAT, None, "“Cat” scores 1 point.")


@pytest.mark.parametrize(
    ("guess", "reason", "word"),
    [
        ("", "too_short", ""),
        ("zz", "too_short", "zz"),
        (CAT[1:], "too_short", "at"),
        ("cating", "too_long", "cating"),
        ([*CAT, (1, 1)], "too_long", "cating"),
        ([(1, 0), (0, 1)], "not_a_word", "rea"),
        ("cat\0", "not_a_word", "cat\0"),
        ("cat\ud800", "not_a_word", "cat\ud800"),
        ("DOG", "not_on_board", "dog"),
    ],
    ids=ascii,
)
def test_reasons(guess, reason, word):
    verdict = check(guess)
    assert (bool(verdict), verdict.reason, verdict.word, verdict.points) == (False, reason, word, 0)
    assert verdict.message.isprintable()


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        *((step, "not a cell") for step in (None, 7, "01", b"\0\1", [0], [0, 1, 2], [0, 0.5])),
        *((step, "not a cell") for step in ([False, True], ["0", "1"], {0: 0, 1: 1}, {0, 1})),
        *(([0, n], "not a cell") for n in (float("nan"), float("inf"), [1], None, 1j)),
        *(([0, n], "off the board") for n in (-1, 3, 2**32 + 1, 2**64 + 1, -(10**40), 1e300)),
        ((1, 2), "hole"),
        ((0, 0), "already used"),
        ((0, 2), "cannot be reached"),
        ((1, 0), "only start"),
        ((1, 1), "only end"),
    ],
    ids=str,
)
def test_a_bad_step_is_named(step, cause):
    verdict = check([(0, 0), step, (0, 2)])
    assert (verdict.reason, verdict.word, verdict.path) == ("bad_path", None, None)
    assert verdict.message.startswith("Step 2 ")
    assert cause in verdict.message


@pytest.mark.parametrize("rules", ["boggle", "word_search", "wordament"])
def test_a_word_gets_the_path_that_solve_gives(rules):
    for board in ww.roll(20, "big_boggle", seed=1):
        found = ww.solve(board, rules=rules)
        assert [ww.check(board, w, rules=rules).path for w in found] == [
            m.path for m in found.values()
        ]


def test_a_bend_in_a_straight_word():
    assert "Step 3 leaves" in check([(0, 0), (0, 1), (1, 1)], straight=True).message


def test_huge_guesses():
    shuttle = [(0, 0), (0, 1)] * 500_000
    assert check(shuttle).reason == check([*shuttle, None], reuse=True).reason == "bad_path"
    assert check(shuttle, reuse=True).reason == check("é" * 10**7).reason == "too_long"
    for guess in (range(10**18), np.broadcast_to([0, 0], (10**15, 2)), b"cat", np.zeros((2, 2, 2))):
        assert check(guess, reuse=True).reason == "bad_path"
    assert len(check("x" * 10**6, max_length=None).message) < 100


@pytest.mark.parametrize("guess", [None, 5, {(0, 0)}, {"word": "cat"}, iter(CAT), np.array(1)])
def test_neither_text_nor_a_sequence(guess):
    with pytest.raises(TypeError, match="a guess must be"):
        check(guess)


def test_a_timeout_bounds_an_endless_path():
    class Endless(collections.abc.Sequence):
        __len__ = __getitem__ = None

        def __iter__(self):
            return itertools.cycle(CAT[:2])

    with pytest.raises(TimeoutError):
        ww.check(BOARD, Endless(), WORDS, ww.Rules(reuse=True), timeout=0.05)


def test_many_threads_with_many_rules():
    board, words = ww.Board("pers/latg/sine/ters"), ww.Lexicon.english("common")

    def referee(shortest):
        rules = ww.Rules.preset("ruzzle", extra_points=shortest, min_length=1 + shortest % 5)
        found = ww.solve(board, words, rules)
        verdicts = [ww.check(board, word, words, rules) for word in found]
        return [ww.Match(v.word, v.points, v.path) for v in verdicts] == list(found.values())

    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        assert all(pool.map(referee, range(40)))
