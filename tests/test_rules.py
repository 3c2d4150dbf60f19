import pytest
import wordwalk as ww


@pytest.mark.parametrize(
    ("preset", "points"),
    [
        ("boggle", [None, 1, 1, 2, 3, 5, 11, 11, 11]),
        ("big_boggle", [None, None, 1, 2, 3, 5, 11, 11, 11]),
        ("super_big_boggle", [None, None, 1, 2, 3, 5, 11, 18, 20]),
        ("word_hunt", [None, 100, 400, 800, 1400, 1800, 2200, 2600, 3000]),
        ("ruzzle", [5, 9, 11, 17, 26, 34, 43, 49, 64]),
        ("squaredle", [None, None, 1, 1, 1, 1, 1, 1, 1]),
        ("strands", [None, None, 1, 1, 1, 1, 1, 1, 1]),
        ("word_search", [1] * 9),
    ],
)
def test_presets_for_two_to_ten_letters(preset, points):
    words = ["abcdefghij"[:length] for length in range(2, 11)]
    found = ww.solve("abcdefghij/", words, preset)
    assert [found[word].points if word in found else None for word in words] == points


def test_equal_rules_compare_equal():
    spelled_out = ww.Rules(
        points={1: 0, 3: 1, 4: 1, 5: 2, 6: 3, 7: 5, 8: 11, 9: 11},
        moves=[(r, c) for r in (1, 0, -1) for c in (1, 0, -1)],
    )
    assert (spelled_out, hash(spelled_out), spelled_out.moves) == (
        ww.Rules(),
        hash(ww.Rules()),
        "king",
    )
    assert ww.Rules(points={4: 0}, extra_points=1) != ww.Rules(points={}, extra_points=1)
    assert ww.Rules(letter_values={"a": 1}).points == {}


def test_rules_cannot_be_changed():
    points = {3: 1}
    rules = ww.Rules(points=points)
    points[3] = rules.points[3] = 9
    assert rules.points == {3: 1}
    with pytest.raises(AttributeError):
        rules.wrap = True


@pytest.mark.parametrize(
    "fields",
    [
        {"min_length": 0},
        {"min_length": 4, "max_length": 3},
        {"points": {3: -1}},
        {"points": {3: 2**63}},
        {"extra_points": -1},
        {"letter_values": {"qu": 10}},
        {"moves": "queen"},
        {"moves": [(0, 0)]},
        {"moves": [(10**5000, 1)]},
    ],
    ids=lambda fields: "-".join(fields),
)
def test_wrong_values(fields):
    with pytest.raises(ww.RulesError):
        ww.Rules(**fields)


@pytest.mark.parametrize(
    "fields", [{"reach": 1.5}, {"reach": True}, {"wrap": "no"}, {"points": [1]}, {"moves": (0, 1)}]
)
def test_wrong_types(fields):
    with pytest.raises(TypeError):
        ww.Rules(**fields)


def test_letter_values_fold_as_the_lexicon_does():
    assert (
        ww.solve("ét/", ww.Lexicon(["et"], fold="accents"), ww.Rules(letter_values={"E": 4})).score
        == 4
    )
    for values, cause in [({"é": 2, "e": 1}, "different values"), ({"œ": 1}, "not one letter")]:
        with pytest.raises(ww.RulesError, match=cause):
            ww.solve("et/", ww.Lexicon([], fold="accents"), ww.Rules(letter_values=values))


def test_bonuses_are_never_ignored():
    board = ww.Board("at/", bonuses={(0, 0): "DW"})
    with pytest.raises(ww.RulesError, match="bonuses"):
        ww.solve(board, ["at"], "boggle")
    with pytest.raises(ww.RulesError, match=r"boards\[1\].*bonuses"):
        ww.score_boards(["at/", board], ["at"])
