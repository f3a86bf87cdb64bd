import json

import pytest

from tests.helpers import answer, meldpath, refusal


@pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
def test_waits(backend):
    assert meldpath("waits", "2m", "3m", "55z", "--backend", backend).stdout == "1m 4m\n"


def test_no_is_an_answer():
    assert answer("waits", stdin="1111m\r\n".encode("utf-16"))["waits"] == []
    assert answer("design", "159m")["hand"] is None


def test_a_table_of_hands_says_what_it_dropped():
    done = meldpath("waits", stdin="seat,hand\nE,23m55z\nS,1p\n")
    assert (done.stdout, done.stderr) == (
        "1m 4m\n1p\n",
        'meldpath: dropped line 1, the column "seat"\n',
    )


def test_the_whole_analysis():
    ready = answer("hand", "23m55z", "--seen", "1m")
    assert (ready["useful_tiles"], ready["wait_shapes"]["4m"]) == (
        {"1m": 3, "4m": 4},
        ["two-sided"],
    )
    assert answer("hand", "239m55z")["discards"][0]["tile"] == "9m"
    assert "standard  123m 55z" in meldpath("hand", "123m55z").stdout
    assert answer("explain", "124m55z")["draw"] == ["3m"]


def test_a_file_of_hands_has_an_answer_for_each_line(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text("23m55z\n\np12z11,s777+\n1111m\n", encoding="utf-16")
    assert meldpath("waits", path).stdout == "1m 4m\n3p\nnone\n"
    lines = meldpath("hand", "--json", stdin="23m55z\n123m55z").stdout.splitlines()
    assert [json.loads(line)["shanten"] for line in lines] == [0, -1]


@pytest.mark.parametrize(
    ("flags", "seen"),
    [("23m55z --seen 1m --seen 14m", [2, 3]), ("--seen 1m 23m55z", [3, 4])],
)
def test_seen(flags, seen):
    assert list(answer("hand", *flags.split())["useful_tiles"].values()) == seen


def test_words_after_seen_join_the_hand_only_with_a_warning():
    done = meldpath("hand", "--seen", "1m", "23m", "55z")
    assert (done.stdout.split(":")[0], "taken to be in the hand" in done.stderr) == ("23m55z", True)


def test_the_flags_for_reading():
    assert answer("waits", "m1,s7777", "--notation", "majiang")["hand"] == "1m {7777s}"
    assert answer("waits", "--encoding", "big5", stdin="東".encode("big5"))["waits"] == ["1z"]


def test_a_hand_is_read_and_answered_under_the_rules():
    assert answer("waits", "123456789m123p45s11z", "--taiwanese")["waits"] == ["3s", "6s"]
    assert answer("hand", "11111m", "--fifth-copy")["shanten"] == -1
    (reading,) = answer("hand", "13m117z", "--jokers", "7z")["decompositions"]
    assert (reading["groups"], reading["jokers"]) == (["123m", "11z"], ["2m"])


def test_a_hand_with_too_many_readings_is_still_said_to_win():
    won = answer("hand", "55556666777744z", "--jokers", "4567z")
    assert (won["shanten"], won["decompositions"]) == (-1, None)


@pytest.mark.parametrize(
    ("command", "stdin", "words"),
    [
        ("waits 123x", "", '"123x" is not a tile'),
        ("waits", "23m55z\n123m55z", "line 2: 123m55z has 5"),
        ("waits", "456m11z\n123p99s", "line 1: 456m11z has 5"),
        ("waits absent.txt", "", "no such file"),
        ("waits --svg a.svg", "1m\n2m", "--svg draws one hand"),
        ("export", "11m\n22m", "2 hands"),
        ("hand 23m55z --seen 1m 4m", "", '"4m" may be seen or in the hand'),
        ("hand 23m55z --seen=1m 444m", "", '"444m" may be seen or in the hand'),
        ("hand --seen 1m 4m 23m55z", "", '"4m" may be seen or in the hand'),
        ("waits 11m", "", "discard one"),
        ("waits 1m --svg absent/a.svg", "", "absent/a.svg"),
    ],
)
def test_bad_input(command, stdin, words):
    assert words in refusal(command, stdin)
