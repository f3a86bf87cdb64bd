import pytest

from tests.crosscheck.programs.checking import FAULTY, check, script


@pytest.mark.parametrize(
    ("problem", "fault", "diagnosis", "note"),
    [
        ("hdu4431", "fifth-copy", "a fifth copy of a tile is taken as a wait", ""),
        ("hdu4431", "no-special-forms", "is missing; and", ""),
        ("hdu4431", "mps-order", "order", ""),
        ("hdu4431", "five-waits-at-most", "never lists more than 5 waits", ""),
        ("hdu4431", "stale-honours", "earlier input matters", "needs an earlier case"),
        ("hdu1175", "marks-bfs", "it marks cells", ""),
        ("hdu1175", "outside", "paths walk outside", ""),
        ("hdu1175", "three-turns", "one too high", ""),
        ("hdu1175", "short", "16 bits", ""),
        ("hdu1175", "removes", "removed", "needs an earlier query"),
        ("hdu1175", "stale-flag", "earlier input matters", "needs an earlier"),
        ("hdu1175", "never-starts-left", "wrong only when the path's first step is left", ""),
    ],
)
def test_a_single_fault_is_found_shrunk_and_named(programs, problem, fault, diagnosis, note):
    report = check(problem, "--cases", 3000, "--", programs / problem, fault)
    assert report["verdict"] == "wrong-answer"
    assert diagnosis in report["diagnosis"]
    assert note in " ".join(report["notes"])
    assert len(report["input"].split()) <= (1 + 2 * 13 if problem == "hdu4431" else 50)


SWAPPED = "right whenever rows and columns are swapped"
MEETING = "wrong when two routes reach a cell"
NARROWED = "right when the open area is narrowed to one corridor"


@pytest.mark.parametrize(
    ("problem", "program", "seen"),
    [
        ("hdu1728", "maze_heap.cpp", [SWAPPED, MEETING, NARROWED]),
        ("hdu1728", "maze_recursive.c", ["ends are the same cell", MEETING, NARROWED]),
        ("hdu1728", "maze_rays.c -DQUEUE_KEPT", ["earlier input matters"]),
        ("hdu1728", "maze_rays.c -DTHREE_BITS", ["wrong only past 7 turns"]),
        (
            "hdu1728",
            "maze_rays.c -DBOUNDS_SWAPPED -DFIRST_STEP_TURNS",
            ["limit is taken to be 1 lower", "more rows than columns or more columns than rows"],
        ),
        ("poj1101", "game_by_steps.cpp", [MEETING, "route of fewest steps is not", NARROWED]),
        (
            "poj1101",
            "game_relaxing.c -DNO_FAR_RING -DPRINTS_TURNS",
            ["1 is added to its count", "outside the board, on the bottom or right ("],
        ),
        ("poj1101", "game_relaxing.c -DSKIPS_SPACES", ["a row begins with a space"]),
        ("poj1101", "game_relaxing.c -DEIGHT_SEGMENTS", ["wrong only past 7 turns"]),
        ("hdu1175", "line_scan.c -DROWS=127", ["wrong only past 127 rows"]),
    ],
)
def test_experiments_see_each_fault_of_a_contestant_and_no_other(problem, program, seen):
    source, *flags = program.split()
    report = check(problem, "--cases", 3000, "--", FAULTY / source, *flags)
    assert report["verdict"] == "wrong-answer"
    assert len(report["experiments"]) == len(seen), report["experiments"]
    for words, experiment in zip(seen, report["experiments"]):
        assert words in experiment


@pytest.mark.usefixtures("no_diagnosis")
def test_a_search_of_every_path_times_out_on_open_boards():
    report = check("poj1101", "--time-limit", 1, "--", FAULTY / "game_backtracking.c")
    assert report["verdict"] == "timeout"
    assert not any("array" in note or "state" in note for note in report["notes"])


@pytest.mark.parametrize(
    ("problem", "source", "cases"),
    [
        ("hdu1728", "maze_rays.c", 1000),
        ("poj1101", "game_relaxing.c", 1000),
        ("hdu1175", "line_scan.c", 910),
    ],
)
def test_a_right_program_raises_no_alarm_on_any_sort_of_board(problem, source, cases):
    report = check(problem, "--cases", cases, "--", FAULTY / source)
    assert (report["verdict"], report["notes"]) == ("agree", [])
    assert not any("board" in gap for gap in report["not_tested"])


def test_a_fault_that_comes_and_goes_is_not_put_down_to_earlier_input(programs, tmp_path):
    mark, solver = str(tmp_path / "ran"), str(programs / "hdu1175")
    code = (
        f"import os; fault = [] if os.path.exists({mark!r}) else ['three-turns'];"
        f"open({mark!r}, 'w'); os.execv({solver!r}, [{solver!r}, *fault])"
    )
    (tmp_path / "in").write_text("3 3\n1 0 2\n2 0 0\n2 2 1\n1\n1 1 3 3\n0 0\n")
    report = check("hdu1175", "--input", tmp_path / "in", *script(code))
    assert report["diagnosis"].startswith("right on the very same input when it is run again")
