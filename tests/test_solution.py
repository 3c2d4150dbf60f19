import json

import numpy as np
import pytest
import wordwalk as ww


def test_a_solution_is_a_mapping_whose_look_ups_fold():
    found = ww.solve("TE/AM", ["Team", "mate", "at", "meet"])
    assert (found.words, found.longest, found.score, found.count) == (
        ["mate", "Team", "at"],
        "mate",
        2,
        3,
    )
    assert found["TEAM"] == ww.Match("Team", 1, ((0, 0), (0, 1), (1, 0), (1, 1)))
    assert (found.get("meet"), 7 in found, list(found.paths("meet"))) == (None, False, [])
    found.words.clear()
    assert len(found.words) == 3


def test_an_empty_list_means_no_words():
    found = ww.solve("te/am", [])
    empty = {"score": 0, "longest": None, "count": 0, "words": []}
    assert found.to_dict().items() >= empty.items()
    assert list(found.to_pandas().columns) == ["word", "points", "length", "path"]


def test_exports():
    found = ww.solve("[qu]i/t#", ["quit"])
    row = {"word": "quit", "points": 1, "length": 4, "path": [[0, 0], [0, 1], [1, 0]]}
    assert json.loads(json.dumps(found.to_dict()))["words"] == [row]
    assert found.to_pandas().iloc[0].tolist() == ["quit", 1, 4, found["quit"].path]


def test_paths_are_the_same_on_every_kernel(kernel):
    found = ww.solve("aaaa/abaa/aaaa/aaaa", ["aab", "a" * 15])
    assert found["aab"].path == ((0, 0), (0, 1), (1, 1))
    assert len(set(found["a" * 15].path)) == 15


def test_q_is_qu_keeps_the_case_where_nothing_folds():
    assert ww.solve("QI/T#", ww.Lexicon(["QUIT"], fold="none"), "boggle").words == ["QUIT"]


def test_a_word_cannot_end_inside_a_tile(kernel):
    assert ww.solve("ir/a[qu]", ["iraq", "air", "uri"]).words == ["air"]


def test_long_words_score_by_their_real_length(kernel):
    row = "".join(chr(ord("a") + index % 26) for index in range(40))
    words, rules = [row[:30], row[:31], row], ww.Rules(points={}, extra_points=1)
    assert ww.score_boards([row + "/"], words, rules).score.tolist() == [101]


def test_batches_of_any_kind():
    boards = ["cat/", np.array([["c", "a"], ["t", "s"]]), ww.Board("dog/"), "c?t/"]
    scores = ww.score_boards(iter(boards), ["cat", "cats", "dog"])
    assert (scores.count.tolist(), scores.score.dtype, len(scores)) == ([1, 2, 1, 1], np.int64, 4)
    scores.count[:] = 0
    assert scores.count.sum() == 5
    assert len(ww.score_boards([], [])) == len(ww.score_boards(np.empty((0, 4, 4), "U1"), [])) == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bad_board_in_a_batch_is_named(workers):
    with pytest.raises(ww.BoardError, match=r"boards\[70000\]: 3 cells"):
        ww.score_boards(["abcd"] * 70_000 + ["abc"] * 500, [], workers=workers)
    array = np.full((300_000, 2, 2), "a")
    array[299_000:] = "\ud800"
    with pytest.raises(ww.BoardError, match=r"boards\[299000\].*surrogate"):
        ww.score_boards(array, [], workers=workers)


@pytest.mark.parametrize(
    "boards", ["ab/cd", ww.Board("ab/cd"), np.full((4, 4), "a"), np.ones((1, 2, 2))]
)
def test_what_is_no_batch(boards):
    with pytest.raises((TypeError, ww.BoardError)):
        ww.score_boards(boards, [])


def test_a_bar_is_shown_only_when_asked_for(capsys):
    ww.score_boards(["abcd"] * 3, [])
    assert capsys.readouterr().err == ""
    ww.score_boards(["abcd"] * 3, [], progress=True)
    assert "100%" in capsys.readouterr().err
