"""Marks a notebook with nbgrader itself."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

SETUP = """
from meldpath.classroom import Exercise
size = Exercise("Size", abs, inputs={"up": [1, 2], "down": [-1]})
"""
POINTS = {
    "size.check(abs)": 10,
    "size.check(lambda n: n)": 0,
    "size.check(lambda n: ...)": 0,
    "size.check(lambda n: 1 / 0)": 0,
    "size.require(abs)": 10,
    "size.require(lambda n: n)": 0,
    "10 * size.check(lambda n: n).score": 5,
    "10 * size.check(lambda n: print(n) or abs(n)).score": 10,
}


def test_a_test_cell_earns_what_its_report_says(tmp_path):
    pytest.importorskip("nbgrader")
    from nbgrader.utils import chdir, determine_grade
    from nbgrader.validator import Validator

    cells = [new_code_cell(SETUP)]
    for number, line in enumerate(POINTS):
        about = {"grade": True, "solution": False, "locked": False, "schema_version": 3}
        about |= {"grade_id": f"test{number}", "points": 10}
        cells.append(new_code_cell(line, metadata={"nbgrader": about}))
    with chdir(tmp_path):
        done = Validator()._preprocess(new_notebook(cells=cells))
    assert {cell.source: determine_grade(cell)[0] for cell in done.cells[1:]} == POINTS
