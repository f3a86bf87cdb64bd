"""Programs as contestants write them get a diagnosis that helps."""

import pytest

from tests.crosscheck.programs.checking import FAULTY, check, command, script
from tests.helpers import ROOT


@pytest.mark.parametrize(
    ("problem", "program", "told"),
    [
        ("hdu1728", "maze_heap.cpp", "swaps the row and the column of each cell in a query; and"),
        ("hdu1728", "maze_rays.c -DTHREE_BITS", "when a path would take 8 or more turns"),
        ("poj1101", "game_by_steps.cpp", "marks too much as visited, or stops at the first route"),
        ("poj1101", "game_relaxing.c -DPRINTS_TURNS", "its count is one too low"),
        ("poj1101", "game_relaxing.c -DNO_FAR_RING", "goes outside, past the last row or column"),
        ("hdu1175", "links.cpp outside", "its paths go round the outside"),
        ("hdu1175", "links.cpp marks-dfs", "it marks too much as visited"),
        ("hdu1175", "links.cpp keeps-counting", "a dead end can make it lose a path"),
        ("hdu1175", "links.cpp unequal", "only when the ends are different tiles"),
        ("hdu1175", "links.cpp removes", "earlier input matters"),
    ],
)
def test_the_fault_is_told(problem, program, told, programs):
    source, *words = program.split()
    path = programs / problem if source == "links.cpp" else FAULTY / source  # Built only once.
    report = check(problem, "--cases", 3000, "--", path, *words)
    assert told in report["diagnosis"]


def test_the_two_routes_are_drawn_as_the_manual_shows(tmp_path):
    page = (ROOT / "docs/checking.md").read_text(encoding="utf-8")
    (tmp_path / "in").write_text("1\n4 3\n...\n*..\n.*.\n...\n3 1 1 1 3\n")
    program = FAULTY / "maze_options.cpp", "marks-ways"
    done = command(
        "check", "hdu1728", "--input", tmp_path / "in", "--time-limit", 60, "--", *program
    )
    start, end = done.stdout.index("    - On the board above"), done.stdout.index("Peak memory")
    assert done.stdout[start:end] in page


def test_a_fault_that_comes_and_goes_is_not_put_down_to_earlier_input(tmp_path):
    mark = str(tmp_path / "ran")
    code = f"import os; input(); print('YES' if os.path.exists({mark!r}) else 'NO')"
    code += f"; open({mark!r}, 'w')"
    (tmp_path / "in").write_text("1 2\n1 1\n1\n1 1 1 2\n0 0\n")
    report = check("hdu1175", "--input", tmp_path / "in", *script(code))
    assert report["diagnosis"] == "it gave different answers to the very same input"


def test_of_several_mistakes_that_fit_saved_output_only_what_they_share_is_named(tmp_path):
    """Both walks take two turns, so a limit that is one too high fits as well as no limit."""
    (tmp_path / "in").write_text("2\n2 3\n.*.\n...\n1 1 1 3 1\n3 3\n...\n**.\n...\n1 1 1 1 3\n")
    (tmp_path / "out").write_text("yes\nyes\n")
    report = check("hdu1728", "--input", tmp_path / "in", "--output", tmp_path / "out")
    assert report["diagnosis"] == "it allows too many turns"
