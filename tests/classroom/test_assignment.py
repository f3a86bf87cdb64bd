"""The ready assignment, from the teacher's copy to the marks, under nbgrader itself."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from tests.helpers import ROOT

SOURCE = ROOT / "notebooks/assignment/exams.ipynb"
WHOLE_ROUND = bool(os.environ.get("MELDPATH_NBGRADER"))


def answers(notebook):
    return [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("solution")]


def hand_in(course, student, sources):
    notebook = nbformat.read(course / "release/exams/exams.ipynb", as_version=4)
    for cell, source in zip(answers(notebook), sources):
        cell.source = source
    folder = course / "submitted" / student / "exams"
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "exams.ipynb")


def test_the_teachers_copy_earns_every_point(tmp_path):
    pytest.importorskip("nbgrader")
    from nbgrader.utils import chdir, determine_grade, is_grade
    from nbgrader.validator import Validator

    with chdir(tmp_path):
        done = Validator()._preprocess(nbformat.read(SOURCE, as_version=4))
    assert [determine_grade(cell) for cell in done.cells if is_grade(cell)] == [(10, 10)] * 3


@pytest.mark.skipif(not WHOLE_ROUND, reason="takes half a minute; set MELDPATH_NBGRADER=1")
def test_right_answers_earn_all_a_slip_earns_part_and_a_blank_nothing(tmp_path):
    api = pytest.importorskip("nbgrader.api")

    def nbgrader(*words):
        command = [sys.executable, "-m", "nbgrader", *words]
        path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]  # It runs alembic.
        own_settings = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path), "PATH": path}
        done = subprocess.run(command, cwd=tmp_path, env=own_settings, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    (tmp_path / "source/exams").mkdir(parents=True)
    shutil.copy(SOURCE, tmp_path / "source/exams")
    nbgrader("generate_assignment", "exams")
    released = (tmp_path / "release/exams/exams.ipynb").read_text("utf-8")
    assert "reference" not in released
    assert "new_int_var" not in released

    right = [cell.source for cell in answers(nbformat.read(SOURCE, as_version=4))]
    only_neighbours = right[0].replace("combinations(sits, 2)", "zip(sits, sits[1:])")
    hand_in(tmp_path, "right", right)
    hand_in(tmp_path, "hasty", [only_neighbours, right[1]])
    nbgrader("autograde", "exams")

    parts = "no_clashes_test", "one_hall_test", "fewest_complaints_test"
    with api.Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        marks = {
            student: [book.find_grade(part, "exams", "exams", student).score for part in parts]
            for student in ("right", "hasty")
        }
    # The slip shows only where some student sits three exams.
    assert marks == {"right": [10, 10, 10], "hasty": [5, 7.5, 0]}
