"""Word lists and boards as people really save them."""

import enum
import gzip
import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
import wordwalk as ww

WORDS = ["cat", "dog", "emu"]
FRAME = pd.DataFrame([list("cat"), list("xyz")])
IPUZ = {"kind": ["http://ipuz.org/wordsearch#1"], "puzzle": [["c", {"cell": "a"}, "t"], [*"xyz"]]}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "file"

    return save


@pytest.mark.parametrize(
    ("content", "column"),
    [
        (json.dumps(WORDS), None),
        ("\ufeff" + json.dumps(WORDS, indent=2), None),
        (json.dumps({word: ["n", "an animal"] for word in WORDS}), None),
        (json.dumps({"name": "pets", "words": WORDS}), "words"),
        (json.dumps([{"word": word, "rank": 1} for word in WORDS]), "word"),
        (json.dumps([[word, 1] for word in WORDS]), 0),
        (f"```json\n{json.dumps(WORDS)}\n```\n", None),
        ("sep=;\ncat;1\ndog;2\nemu;3\n", 0),
        ("cat, dog, emu\n", None),
        ('\n"cat";"dog";"emu";\n\n', None),
        ("cat\tdog\temu", None),
        ("Club word list, 2026 edition\r\n\r\ncat\r\ndog\r\nemu\r\n", None),
        ("Our pets\n\ncat, dog, emu\n", None),
        ("Our pets\n\ncat\ta pet\ndog\ta pet\nemu\ta bird\n", 0),
        ("Our pets,\n,\ncat,1\ndog,2\nemu,3\n", 0),
        ('cat\t"puss", a pet [n]\ndog\ta pet [n]\nemu\ta bird [n]\n', 0),
        ('cat\t"puss, a pet\ndog\ta pet\nemu\ta "big" bird\n', 0),
        ('cat\t"a pet\ndog\tsix inch"\nemu\ta bird\n', 0),
        ("cat a pet\n\ndog a hound\nemu a bird\n", 0),
        ("cat, a pet\n\ndog, a hound\nemu, a bird\n", 0),
        ('cat\t"a pet\nwith claws"\ndog\ta pet\nemu\ta bird\n', 0),
    ],
)
def test_word_files(content, column, saved):
    assert list(ww.Lexicon.from_file(saved(content), column=column)) == WORDS


def test_one_line_of_a_whole_dictionary(saved):
    assert len(ww.Lexicon.from_file(saved(", ".join(ww.Lexicon.english())))) == 251_169


def test_one_line_of_a_whole_board(saved):
    assert ww.Board.from_file(saved("ab" * 500_000)).shape == (1000, 1000)


@pytest.mark.parametrize("content", ["ice cream\ncake\npie\n", "ice cream\n\ncake\n\npie\n"])
def test_a_phrase_on_the_first_line_is_no_title(content, saved):
    assert list(ww.Lexicon.from_file(saved(content))) == ["cake", "ice cream", "pie"]


@pytest.mark.parametrize(
    ("content", "column"),
    [("word\nice cream\nhot dog\n", "word"), ("ice cream, a dessert\nhot dog, a snack\n", 0)],
)
def test_a_column_of_phrases(content, column, saved):
    words = ww.Lexicon.from_file(saved(content), column=column, ignore=" ")
    assert list(words) == ["hot dog", "ice cream"]


@pytest.mark.parametrize(
    ("content", "column", "cause"),
    [("ice cream\n\nhot dog\napple pie", None, "title"), ("ice cream\nhot dog", 0, "only spaces")],
)
def test_unclear_phrases(content, column, cause, saved):
    with pytest.raises(ww.LexiconError, match=cause):
        ww.Lexicon.from_file(saved(content), column=column, ignore=" ")


def test_a_board_survives_being_printed_to_a_file(saved):
    rng, tiles = np.random.default_rng(1), [*'012ab#,"{[', "Qu", "one", "three", "Tion", "hello"]
    for _ in range(2000):
        board = ww.Board(rng.choice(rng.choice(tiles, 3), rng.integers(1, 4, 2)))
        assert ww.Board.from_file(saved(str(board))) == board, str(board)


def test_a_list_of_phrases(saved):
    file = saved("Rare animals\n\nred panda\nsnow leopard\n")
    assert list(ww.Lexicon.from_file(file, ignore=" ")) == ["red panda", "snow leopard"]
    with pytest.raises(ww.LexiconError, match="ignore spaces"):
        ww.Lexicon.from_file(file)


@pytest.mark.parametrize(
    ("content", "column", "cause"),
    [
        ("3\ncat/SM\nrun/SG\nthe\n", None, "Hunspell.*unmunch"),
        ("2\ncat/1,2\tpo:noun\nrun/3\n", 0, "Hunspell"),
        (json.dumps({"words": WORDS}), None, "'words' holds"),
        (json.dumps({"title": "Pets", "size": 9, "words": WORDS}), None, "'words' holds"),
        (json.dumps({"words": ["ice cream", "hot dog"]}), None, "'words' holds"),
        (json.dumps([{"word": "cat"}]), None, "which column"),
        (json.dumps(["cat", 7]), None, "7, which is no word"),
        (json.dumps(WORDS), 0, "no column"),
        ('["cat", "dog"', None, "not valid JSON"),
        (repr(WORDS), None, "not valid JSON"),
        ("[" * 100_000, None, "not valid JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_word_list(content, column, cause, saved):
    with pytest.raises(ww.LexiconError, match=cause):
        ww.Lexicon.from_file(saved(content), column=column)


@pytest.mark.parametrize(
    "content",
    [
        "Monday,,\nc,a,t\nx,y,z\n",
        '"Monday, 3 May",,\r\n,,\r\nc,a,t\r\nx,y,z\r\n',
        "Monday\t\t\nc\ta\tt\nx\ty\tz\n",
        "2024-01-05,,\n,सोमवार,\nc,a,t\nx,y,z\n",
        "Monday\nc a t\nx y z\n",
        "Monday\ncat\nxyz\n",
        "Puzzle 12\n\n2 3\ncat\nxyz\n",
        "MONDAY\n\ncat\nxyz\n",
        "```\ncat\nxyz\n```",
        "sep=;\nc;a;t\nx;y;z\n",
        FRAME.to_csv(),
        FRAME.to_csv(sep="\t"),
        FRAME.to_csv(index=False),
        FRAME.to_csv(header=False),
        FRAME.to_string(),
        ",A,B,C\n1,c,a,t\n2,x,y,z\n",
        json.dumps(IPUZ, indent=1),
        f"ipuz({json.dumps(IPUZ)})\n",
        FRAME.to_json(orient="values"),
        '["cat", "xyz"]',
    ],
)
def test_board_files(content, saved):
    assert ww.Board.from_file(saved(content)) == ww.Board("cat/xyz")


@pytest.mark.parametrize(
    "content",
    [
        "qu,,\nc,a,t\n",
        "[Monday],,\nc,a,t\n",
        "0,1,2\n3,4,5\n",
        ",a,t\nx,y,z\n",
        "cats\n\ndogs\nemus\n",
        "Cats\nDogs\n",
        "Abcd\nefgh\nijkl\nmnop\n",
        "0 1 2\na b c\n",
        "ing a t\nx y z\n",
        "cat\nx y z\n",
        '{"\n"}\n',
    ],
)
def test_a_first_row_of_tiles_stays(content, saved):
    assert ww.Board.from_file(saved(content)) == ww.Board(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Quiz,,\nc,a,t\nx,y,z\n", "'Quiz', could be a title"),
        ("Monday\nABCDEF\nGHIJKL\n", "'Monday', could be a title"),
        ("QUIZ\n\nABCD\nEFGH\nIJKL\nMNOP\n", "'QUIZ', could be a title"),
        ("Cats\ndog\nemu\n", "'Cats', could be a title"),
        ("Easy word puzzle\ncat\nxyz\nabc\n", "could be a title"),
        ("Monday,Easy,\nc,a,t\n", "a header"),
        ("V1,V2\nc,a\n", "a header"),
        ("abc de\nfghij\nklmno\n", "uneven"),
        ("tion a b\nc d e f\ng h i j\n", "uneven"),
        ("0,1,2\nc,4,t\n", "header"),
        (json.dumps({**IPUZ, "kind": ["http://ipuz.org/crossword#1"]}), "no ipuz word search"),
        (json.dumps({**IPUZ, "puzzle": 7}), "no grid"),
        (json.dumps({**IPUZ, "puzzle": [[{"cell": []}]]}), "list of rows"),
    ],
)
def test_unclear_board_files_name_the_cause(content, cause, saved):
    with pytest.raises(ww.BoardError, match=cause):
        ww.Board.from_file(saved(content))


def workbook():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    return data.getvalue()


@pytest.mark.parametrize("kind", [ww.Board, ww.Lexicon])
@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (workbook(), "xlsx.*CSV"),
        (b"{\\rtf1\\ansi cat}", "rich text"),
        (b"%PDF-1.7\ncat\n", "PDF"),
        (gzip.compress(b"cat"), "gzip"),
        (b"\x7fELF\x02\0\0", "binary"),
    ],
    ids=["xlsx", "rtf", "pdf", "gzip", "other"],
)
def test_a_binary_file_is_named(content, cause, encoding, kind, saved):
    with pytest.raises(ValueError, match=cause):
        kind.from_file(saved(content), encoding=encoding)


def named(value):
    return enum.Enum("Name", {"MEMBER": value}, type=str).MEMBER


@pytest.mark.parametrize(
    "call",
    [
        lambda s: ww.Board(s("ca/rt"), bonuses={(0, 0): s("TW")}),
        lambda s: ww.Board([[s("c"), s("a")]]),
        lambda s: ww.Board([s("ca"), s("rt")]),
        lambda s: ww.Board(pd.DataFrame([[s("c"), s("a")]], dtype=object)),
        lambda s: ww.solve("ca/rt", [s("cat")], s("word_hunt")).to_dict(),
        lambda s: ww.solve("ca/rt").heatmap(s("starts")).tolist(),
        lambda s: ww.solve("ca/rt").to_svg(s("cat")),
        lambda s: ww.score_boards([s("ca/rt")]).score.tolist(),
        lambda s: ww.Lexicon([s("é-a")], fold=s("accents"), ignore=s("-")),
        lambda s: ww.Lexicon.english(s("common")),
        lambda s: ww.Rules.preset(s("boggle"), moves=s("knight"), letter_values={s("a"): 1}),
        lambda s: ww.walks("cat/", s("cat"), moves=s("king")),
        lambda s: ww.count_walks("cat/", s("cat"), method=s("dfs")),
        lambda s: ww.roll(dice=s("boggle"), seed=1),
        lambda s: ww.roll(dice=[s("ab"), [s("qu")]], shape=(1, 2), seed=1),
        lambda s: ww.generate(s("2x2"), include=[s("at")], tiles=[s("a"), s("t")], seed=1),
        lambda s: ww.optimize((2, 2), objective=s("count"), tiles=s("at"), evaluations=9, seed=1),
    ],
)
def test_a_member_of_a_string_enum_is_its_value(call):
    assert repr(call(named)) == repr(call(np.str_)) == repr(call(str))
