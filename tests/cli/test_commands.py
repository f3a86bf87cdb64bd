import json
import resource
import subprocess
from xml.etree import ElementTree

import pytest

from tests.helpers import MELDPATH, meldpath, python

BOARD = "1 2 1\n. . .\n2 3 3\n"
COMMANDS = "waits hand explain design export link moves clear deal judge generate check verify"


def answer(*arguments, **how):
    done = meldpath(*arguments, "--json", **how)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
def test_waits_and_clear(backend):
    assert meldpath("waits", "2m", "3m", "55z", "--backend", backend).stdout == "1m 4m\n"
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
    assert answer("waits", stdin="1111m\r\n".encode("utf-16"))["waits"] == []
    assert not answer("link", 1, 1, 1, 3, "--max-turns", 1, stdin=BOARD)["linked"]
    assert answer("design", "159m")["hand"] is None
    assert '"cat" has an odd count, 3' in answer("clear", stdin="cat cat cat")["reason"]
    assert "no move" in answer("clear", stdin="3 2\n2 3")["reason"]
    assert "moves are left" in answer("clear", stdin="1 2 3\n2 1 3")["reason"]


def test_the_whole_analysis():
    ready = answer("hand", "23m55z", "--seen", "1m")
    assert (ready["useful_tiles"], ready["wait_shapes"]["4m"]) == (
        {"1m": 3, "4m": 4},
        ["two-sided"],
    )
    assert answer("hand", "239m55z")["discards"][0]["tile"] == "9m"
    assert "standard  123m 55z" in meldpath("hand", "123m55z").stdout
    assert answer("explain", "124m55z")["draw"] == ["3m"]


@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize("size", [(8, 18), (4, 2), (12, 1)])
def test_a_deal_pipes_into_clear(size, form):
    dealt = meldpath("deal", *size, "--seed", 1, "--gravity", *form).stdout
    assert len(answer("clear", "--gravity", stdin=dealt)["moves"]) == size[0] * size[1] / 2


def test_generate_with_its_expected_output(tmp_path):
    given = meldpath("generate", "poj1101", "--seed", 4, "--expected", tmp_path / "out").stdout
    assert (
        meldpath("judge", "poj1101", "--backend", "graph", stdin=given).stdout
        == (tmp_path / "out").read_text()
    )


@pytest.mark.parametrize(
    "command",
    [
        "waits 23m55z",
        "hand 239m55z",
        "explain 124m55z",
        "design 14m",
        "link 1 1 1 3",
        "link 1 1 1 2",
        "moves",
        "clear",
        "deal 2 4",
    ],
)
def test_pictures(command, tmp_path):
    assert meldpath(*command.split(), "--svg", tmp_path / "a.svg", stdin=BOARD).returncode == 0
    assert ElementTree.parse(tmp_path / "a.svg").getroot().get("aria-label")


@pytest.mark.parametrize(
    ("command", "stdin", "words"),
    [
        ("waits 123x", "", '"123x" is not a tile'),
        ("waits 11m", "", "discard one"),
        ("link 0 1 1 3", BOARD, "rows run from 1 to 3"),
        ("link 1 1 1 3", "1 0 1\n1 0\n1 0 1", "line 2 has 2 cells"),
        ("moves absent.txt", "", "absent.txt: there is no such file"),
        ("judge hdu4431 .", "", "folder"),
        ("judge hdu4431", "\0\0\0\1\2", "binary"),
        ("judge hdu4431", "", "empty"),
        ("judge hdu4431 --backend graph", "", "backend must be"),
        ("judge hdu1175", "2000000000 2000000000\n", "too large"),
        ("judge hdu1175", "1 1\n" + "9" * 20, "line 2"),
        ("moves", "2000000000 2000000000\n1 1 1", "too large"),
        ("moves --max-turns " + "9" * 20, BOARD, "max_turns"),
        ("deal 2000000 2000000", "", "rows"),
        ("clear --gravity --backend cpsat", BOARD, "no gravity"),
        ("generate hdu1175 --family nope", "", "near-miss"),
        ("waits 1m --svg absent/a.svg", "", "absent/a.svg"),
        ("check hdu1175", "", "either a program"),
    ],
)
def test_bad_input_exits_2_within_2_gb(command, stdin, words):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    done = meldpath(*command.split(), stdin=stdin, preexec_fn=cap)
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr


def test_out_of_time_exits_3():
    board = "1 2 #" + " 3" * 24 + "\n2 1 #" + " 3" * 24
    assert meldpath("clear", "--gravity", "--time-limit", 0.1, stdin=board).returncode == 3


def test_help_and_version():
    assert meldpath("--version").stdout.startswith("meldpath 0.")
    for command in COMMANDS.split():
        assert f"example: meldpath {command}" in meldpath(command, "--help").stdout


def test_a_console_without_unicode():
    done = meldpath("link", 1, 1, 1, 3, stdin="猫 . 猫", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, "\\u732b" in done.stdout) == (0, True)


def test_a_closed_pipe_ends_quietly():
    command = [*MELDPATH, "generate", "hdu4431", "--cases", "5000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("command", ["judge hdu1175", "judge poj1101", "hand 239m55z"])
def test_no_heavy_library_is_loaded(command):
    code = f"import sys, meldpath.cli; meldpath.cli.main({command.split()}); print(*sys.modules)"
    loaded = set(python(code, input="0 0").stdout.split())
    assert "meldpath.cli" in loaded
    assert not loaded & {"numpy", "networkx", "ortools"}
