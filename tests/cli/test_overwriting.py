import pytest

from meldpath import judges
from meldpath.cli import main
from meldpath.cli.problem_flags import BOARD_QUESTIONS, HAND_QUESTIONS

PROBLEM = """from meldpath import crosscheck
problem = crosscheck.Problem(abs, inputs=[1, 2, 3], write=str, answer=str)
MORE_INPUTS = "data/cases.txt"
"""
SOURCE = "#include <cstdio>\nint main() {}\n"


@pytest.mark.parametrize(
    ("problem", "name", "content"),
    [
        ("prob.py", "prob.py", PROBLEM),
        ("prob.py", "sol.cpp", SOURCE),
        ("prob.py", "cases.txt", "4\n5\n"),
        ("prob.py", "a.out", "\x7fELF\0\0"),
        ("hdu1175", "sol.cpp", SOURCE),
        ("hdu1175", "input.txt", "1 2\n1 1\n1\n1 1 1 2\n0 0\n"),
        ("waits", "notes.txt", "Ask about lesson 3.\n"),
    ],
)
def test_expected_replaces_no_other_work(problem, name, content, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "prob.py").write_text(PROBLEM)
    (tmp_path / name).write_text(content)
    assert main(["generate", problem, "--expected", name]) == 2
    assert f"{name}: --expected would write over this" in capfd.readouterr().err
    assert (tmp_path / name).read_text() == content


@pytest.mark.parametrize("problem", [*judges.PROBLEMS, *HAND_QUESTIONS, *BOARD_QUESTIONS])
def test_expected_replaces_its_own_answers(problem, tmp_path):
    for seed in "12":
        assert main(["generate", problem, "--seed", seed, "--expected", str(tmp_path / "a")]) == 0


def test_expected_replaces_the_answers_to_another_judges_problem(tmp_path):
    for problem in judges.PROBLEMS:
        assert main(["generate", problem, "--small-only", "--expected", str(tmp_path / "a")]) == 0
