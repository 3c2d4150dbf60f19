import csv
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest
import wordwalk as ww
from hypothesis import given, settings
from hypothesis import strategies as st
from wordwalk import _cli
from wordwalk._solve import judges

COMMAND = [sys.executable, "-m", "wordwalk"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def words(tmp_path):
    (tmp_path / "words").write_text("cat\ncart\nat\n=a\n[b]\n\x1b[2J\n", "utf-8")
    return tmp_path / "words"


def in_terminal(*arguments, **environment):
    import pty

    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "", **environment}
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=theirs, env=environment)
    os.close(theirs)
    shown = b""
    try:
        while piece := os.read(ours, 1 << 16):
            shown += piece
    except OSError:
        pass
    os.close(ours)
    assert process.wait() == 0
    return shown.decode()


def test_solve_in_each_format(cli, words):
    plain = "cart\t1\t4\t0,0 0,1 1,0 1,1\ncat\t1\t3\t0,0 0,1 1,1\nat\t0\t2\t0,1 1,1\n"
    assert cli("solve", "ca/rt", "--words", words) == (0, plain, "")
    data = json.loads(
        cli("solve", "-", "--words", words, "--format", "json", text="2 2\nca\nrt")[1]
    )
    assert data == ww.solve("ca/rt", ["cat", "cart", "at"]).to_dict()
    table = list(
        csv.reader(io.StringIO(cli("solve", "=a/", "--words", words, "--format", "csv")[1]))
    )
    assert table == [["word", "points", "length", "path"], ["'=a", "0", "2", "0,0 0,1"]]


@pytest.mark.parametrize(
    ("board", "options", "score"),
    [
        ("ca/rt", "--min-length 4 --points 1=7", 7),
        ("ca/rt", "--max-length 2 --points 1=1 --extra-points 5", 6),
        ("ca/rt", "--letter-values c=10 --bonus 0,0=TL --moves orthogonal", 30),
        ("tca/", "--wrap", 1),
        ("cxaxt", "--shape 1x5 --reach 2 --straight --moves '0,1'", 1),
        ("ca/rt", "--rules word_search --no-straight", 3),
        ("çà/rt", "--fold accents", 2),
        ("ka/rt", "--fold k=c", 2),
    ],
)
def test_options_reach_the_rules(cli, words, board, options, score):
    _, out, error = cli("solve", board, "--words", words, "--format", "json", *shlex.split(options))
    assert (error, json.loads(out)["score"]) == ("", score)


@posix_only
def test_a_terminal_gets_a_drawing_in_which_text_stays_text(words):
    board = r"[[]b[\]]/[\[2J]" + "\x1bx"
    coloured = in_terminal("solve", board, "--words", words)
    plain = in_terminal("solve", board, "--words", words, NO_COLOR="1")
    assert "\x1b[1m" in coloured
    assert "\x1b[2J" not in coloured
    assert "\x1b" not in plain
    assert all(part in plain for part in ["╭", "[b]", r"\u001b[2J", "2 words"])


def test_count(cli):
    assert cli("count", "KAKT/XEAS/YRWU/ZBQP", "BREAK", "--reach", 1) == (0, "3\n", "")
    digits = cli("count", "aa/aa", "a" * 20_000)[1].strip()
    assert (len(digits), int(digits[-9:])) == (6021, pow(2, 20_001, 10**9))


def test_score_in_each_format(cli, words):
    def score(form, text="ca/rt\r\n\r\nx x a t\n"):
        return cli("score", "-", "--words", words, "--format", form, text=text)[1]

    assert score("table") == "ca/rt\t2\t3\nx x a t\t0\t1\n"
    assert score("csv", "=,a,b,c") == 'board,score,count\n"\'=,a,b,c",0,1\n'
    assert json.loads(score("json"))[0] == {"board": "ca/rt", "score": 2, "count": 3}
    assert json.loads(score("json", '"a/\\\x9b'))[0]["board"] == '"a/\\\x9b'
    assert json.loads(score("json", "")) == []


def test_score_names_a_bad_line_and_keeps_what_came_before(cli, words):
    status, out, error = cli(
        "score", "-", "--words", words, text="cart\n\n" * 300_000 + "abc\ncart"
    )
    assert (status, out.count("\n")) == (2, 300_000)
    assert error.startswith("wordwalk: line 600001: 3 cells")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve abc/de", "uneven rows"),
        ("solve missing.txt", "No such file"),
        ("solve ./missing", "No such file"),
        ("solve abcd --words missing", "No such file"),
        ("solve abcd --rules chess", "unknown rules"),
        ("solve abcd --points three", "is not like 3=1"),
        ("solve abcd --colour", "No such option"),
        ("solve - --encoding x", "unknown encoding"),
        ("count abcd ''", "empty"),
        ("judge 1000", "9202"),
        ("judge", "Missing argument"),
    ],
)
def test_bad_input_exits_2_with_one_line(cli, arguments, cause):
    status, out, error = cli(*shlex.split(arguments))
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_version(cli):
    assert cli("--version") == (0, f"wordwalk {ww.__version__}\n", "")


@posix_only
@pytest.mark.parametrize("name", _cli.wordwalk.commands)
def test_the_examples_in_the_help_run(cli, name, tmp_path):
    examples = re.findall(r"(?m)^ +(.*wordwalk .*)$", cli(name, "--help")[1].split("Examples:")[1])
    assert examples
    for example in examples:
        command = example.replace("wordwalk ", shlex.join(COMMAND) + " ")
        done = subprocess.run(command, shell=True, capture_output=True, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, b""), example
        assert done.stdout


@posix_only
@pytest.mark.parametrize(("stop", "status"), [("close", 0), ("interrupt", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(stop, status, words, tmp_path):
    (tmp_path / "boards").write_text("cart\n" * 2_000_000)
    command = [*COMMAND, "score", tmp_path / "boards", "--words", words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"cart\t2\t3\n"
        if stop == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
def test_judge_9202(cli, newline):
    text = "\ufeff4 QAT TEAM MATE at 2 QATX XEMX XXXX XXXX ZZZZ ZZZZ ZZZZ ZZZZ".replace(
        " ", newline
    )
    assert cli("judge", 9202, text=text) == (0, "3 MATE 3\n0  0\n", "")


def test_judge_2186_from_a_file_and_past_32_bits(cli, tmp_path):
    (tmp_path / "in").write_text("2 2 9\nAA\nAA\n" + "A" * 80)
    assert cli("judge", 2186, tmp_path / "in") == (0, f"{2**81}\n", "")


@pytest.mark.parametrize(
    ("problem", "text", "cause"),
    [
        ("9202", "2 CAT 1 AAAA AAAA AAAA AAAA", "number of boards after 2 words"),
        ("9202", "1 CAT 1 AAAA AAA AAAA AAAA", "row 2 of board 1"),
        ("9202", "0 0 AAAA", "after the last board"),
        ("2186", "2 2 1 AB", "ends before"),
        ("2186", "0 0 1 AB", "empty"),
        ("2186", "1 1 ² A A", "the number K"),
    ],
)
def test_bad_judge_input(problem, text, cause):
    with pytest.raises(ValueError, match=cause):
        judges.PROBLEMS[problem](text)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["0", "1", "2", "9" * 25, "-1", "A", "AB", "ABAB", "#?", "\0"])))
@pytest.mark.parametrize("problem", judges.PROBLEMS)
def test_any_judge_input_gives_an_answer_or_a_clear_error(problem, tokens):
    try:
        answer = judges.PROBLEMS[problem]("\n".join(tokens))
    except ValueError:
        return
    assert re.fullmatch(r"(\d+( \S* \d+)?\n)*", answer)
