import json
import re
import time

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from meldpath.classroom import exercises
from tests.helpers import HIDE_NATIVE, ROOT
from tools.refresh import executed

LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))


@pytest.mark.parametrize("native", [True, False], ids=["native", "pure"])
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_each_lesson_runs_alone(lesson, native, tmp_path):
    notebook = nbformat.read(lesson, as_version=4)
    if not native:
        notebook.cells.insert(0, nbformat.v4.new_code_cell(HIDE_NATIVE))
    nbformat.write(notebook, tmp_path / lesson.name)
    outputs = json.dumps(
        [c.get("outputs") for c in executed(tmp_path / lesson.name, tmp_path).cells]
    )
    assert ("not attempted" in outputs) == (lesson != LESSONS[0])


def test_the_stored_lessons_are_fit_to_read():
    assert len(LESSONS) >= 8
    used = []
    for lesson in LESSONS:
        text = lesson.read_text("utf-8")
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
        assert re.search("image/png|<img ", text)
        assert not re.search(rf'"stderr"|site-packages|/tmp/|/home/|{re.escape(str(ROOT))}/', text)
        used.append(re.findall(r"exercises\.(\w+)\.check", text))
    assert all(len(names) >= 2 for names in used[1:])
    assert sorted(name for names in used for name in names) == exercises.__all__


def test_interrupting_a_solve_leaves_the_kernel_alive():
    manager, client = start_new_kernel()
    try:
        client.execute_interactive(
            "from ortools.sat.python.cp_model import CpModel; from meldpath import models\n"
            "models.HandModel('11m').is_win()\n"
            "cp = CpModel(); bits = [cp.new_bool_var('') for _ in range(60)]\n"
            "holes = CpModel(); x = [holes.new_int_var(0, 28, '') for _ in range(30)]\n"
            "for i in range(30):\n    for j in range(i): holes.add(x[i] != x[j])",
            timeout=60,
        )
        for code in (
            "models.solutions(cp, over=bits)",
            "models.solve(holes, cp_model_presolve=False, symmetry_level=0, linearization_level=0)",
            "import time; time.sleep(60)",
        ):
            client.execute(code, stop_on_error=False)
            time.sleep(1)
            manager.interrupt_kernel()
            assert client.get_shell_msg(timeout=30)["content"]["ename"] == "KeyboardInterrupt"
        reply = client.execute_interactive("assert models.HandModel('11m').is_win()", timeout=30)
        assert reply["content"]["status"] == "ok"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
