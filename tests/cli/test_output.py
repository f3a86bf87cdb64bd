import subprocess
from xml.etree import ElementTree

import pytest

from tests.helpers import MELDPATH, meldpath

BOARD = "1 2 1\n. . .\n2 3 3\n"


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


@pytest.mark.parametrize("name", ["board.txt", "board.svg"])
def test_a_picture_never_replaces_the_input(name, tmp_path):
    board = tmp_path / name
    board.write_text(BOARD)
    done = meldpath("moves", board, "--svg", f"./{name}", cwd=tmp_path)
    assert (done.returncode, name in done.stderr, board.read_text()) == (2, True, BOARD)
    with board.open() as stdin:
        done = subprocess.run(
            [*MELDPATH, "moves", "--svg", board], stdin=stdin, capture_output=True
        )
    assert (done.returncode, board.read_text()) == (2, BOARD)


def test_svg_taken_for_a_switch_spares_the_file_after_it(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("1 1")
    done = meldpath("moves", "--svg", board, stdin=BOARD)
    assert (done.returncode, board.read_text()) == (2, "1 1")


def test_a_picture_replaces_an_older_one(tmp_path):
    for hand in ("1m", "2m"):
        assert meldpath("waits", hand, "--svg", tmp_path / "picture").returncode == 0
    assert "2m" in (tmp_path / "picture").read_text()
