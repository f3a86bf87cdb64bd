import pytest

from tests.helpers import answer, meldpath, refusal

BOARD = "1 2 1\n. . .\n2 3 3\n"


@pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
def test_clear(backend):
    assert answer("clear", "--backend", backend, stdin="1 2 2 1")["moves"] == [
        [[1, 2], [1, 3]],
        [[1, 1], [1, 4]],
    ]


@pytest.mark.parametrize("backend", ["native", "dfs", "graph"])
def test_link_and_moves(backend):
    found = answer("link", "-", 1, 1, 1, 3, "--backend", backend, stdin=BOARD)
    assert (found["turns"], found["steps"], found["corners"]) == (2, 4, [[2, 1], [2, 3]])
    listed = meldpath("moves", "--backend", backend, stdin=BOARD).stdout
    assert listed == "1 1 1 3\n1 2 3 1\n3 2 3 3\n"


def test_no_is_an_answer():
    assert not answer("link", 1, 1, 1, 3, "--max-turns", 1, stdin=BOARD)["linked"]
    assert '"cat" has an odd count, 3' in answer("clear", stdin="cat cat cat")["reason"]
    assert "no move" in answer("clear", stdin="3 2\n2 3")["reason"]
    assert 'cut off 3 tiles of "7", at (1, ' in answer("clear", stdin="7 7 7 # 7 7 7")["reason"]
    assert "moves are left" in answer("clear", stdin="1 2 3\n2 1 3")["reason"]


def test_the_flags_for_reading():
    text = "0 -1 0 # Bär Löwe #".encode("cp1252")
    flags = "--empty -1 --wall none --alike Bär,Löwe --encoding cp1252"
    assert len(answer("clear", *flags.split(), stdin=text)["moves"]) == 3


@pytest.mark.parametrize(
    "command",
    [
        "link - 1 1 1 2",
        "moves",
        "clear",
        "deal --shape - --copies 2",
        "export-board --format latex",
    ],
)
def test_each_command_takes_a_header_and_an_index_and_says_what_it_dropped(command):
    done = meldpath(*command.split(), "--header", "--index", stdin="# mine\nid,x,y\n7,3,3\n")
    assert done.returncode == 0
    assert done.stderr == "meldpath: dropped line 1, the header on line 2, the index column\n"


def test_an_edge_in_doubt_is_kept_when_asked():
    assert "--no-header" in refusal("clear", "1,2,3\n3,2,1")
    done = meldpath("moves", "--no-header", stdin="1,2,3\n3,2,1")
    assert (done.stdout, done.stderr) == ("1 2 2 2\n", "")


def test_gravity_takes_a_direction_but_not_a_file(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("1 2 3 5\n1 2 4 6\n5 3 6 4")
    assert answer("clear", "--gravity", "left", path)["solvable"]
    assert not answer("clear", "--gravity", "right", path)["solvable"]
    assert answer("clear", "--gravity", path) == answer("clear", path, "--gravity", "down")


@pytest.mark.parametrize(
    ("command", "stdin", "words"),
    [
        ("link 0 1 1 3", BOARD, "rows run from 1 to 3"),
        ("link 1 1 1 3", "1 0 1\n1 0\n1 0 1", "line 2 has 2 cells"),
        ("moves absent.txt", "", "absent.txt: there is no such file"),
        ("moves", "2000000000x2000000000\n1 1 1", "too large"),
        ("moves --max-turns " + "9" * 20, BOARD, "max_turns"),
    ],
)
def test_bad_input(command, stdin, words):
    assert words in refusal(command, stdin)


def test_out_of_time_exits_3():
    board = "1 2 #" + " 3" * 70 + "\n2 1 #" + " 3" * 70
    assert meldpath("clear", "--gravity", "--time-limit", 0.1, stdin=board).returncode == 3
