import re
import time

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from meldpath.classroom import exercises
from tests.helpers import HIDE_NATIVE, ROOT

LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
# A student's laptop: no C++ compiler, no MiniZinc and no SAT solver.
BARE = HIDE_NATIVE + "sys.modules['pysat'] = None; import os; os.environ['PATH'] = ''"


def cells(lesson, kind):
    return [cell for cell in nbformat.read(lesson, as_version=4).cells if cell.cell_type == kind]


def run(client, code):
    """The words of the cell's outputs."""
    words = []

    def hear(message):
        content = message["content"]
        if content.get("name") == "stderr":
            assert "using the slower dfs backend" in content["text"]
            return
        words.append(content.get("text") or content.get("data", {}).get("text/plain", ""))

    reply = client.execute_interactive(code, output_hook=hear, stop_on_error=False, timeout=300)
    assert reply["content"]["status"] == "ok", "\n".join(reply["content"]["traceback"])
    return "".join(words)


def stored_words(cell):
    return "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)


@pytest.mark.parametrize("bare", [False, True], ids=["native", "pure"])
def test_each_lesson_runs_alone(bare, tmp_path):
    """In an empty folder and with no names. Starting a kernel costs more than most lessons do, so
    they share one.
    """
    manager, client = start_new_kernel(cwd=tmp_path)
    try:
        if bare:
            run(client, BARE)
        said = {}
        for lesson in LESSONS:
            run(client, "%reset -f")
            setup, *rest = [run(client, cell.source) for cell in cells(lesson, "code")]
            assert setup == ""
            said[lesson.stem] = "".join(rest)
            verdicts = re.findall("not attempted|✗ Mend", said[lesson.stem])
            assert len(verdicts) == len(exercises_of(lesson)), lesson.name
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)

    assert not list(tmp_path.iterdir())
    for name, facts in QUOTED.items():
        for fact in facts:
            assert re.search(fact, said[name]), f"{name} no longer says what its text does"
    if bare:
        assert "install MiniZinc" in said["13-cross-checking"]
        assert "pip install python-sat" in said["13-cross-checking"]


# What a lesson's text says of its outputs, where that rests on a solver's choices.
QUOTED = {
    "03-debugging-a-model": [
        r"cannot hold:\n  balance\[9s\]",
        r"solution has pair\S+ = 1, pair",
        r"These 3 constraints cannot hold together:\n  balance\[1m\]",
        "✓ is_win",
        "The models are equal",
        "without 2 constraints, and no fewer",
    ],
    "04-all-solutions": ["44 solutions for 4 readings"],
    "05-why-integers": ["'pair 5m': 0.5,\n 'pair 6m': 0.5", "INFEASIBLE in .*, 0 branches"],
    "06-propagation-and-search": [
        "120 failures",
        "0 decisions and 1 failure",
        "cross_out: <Trace: a solution after [1-9]",
        "built in:  <Trace: a solution after 0 ",
    ],
    "07-rival-formulations": ["transitions\nTrue", "agree on every input"],
    "08-optimise-and-explain": ["{'7s': 0, '8s': 1}", "{'2s': 1, '3s': 0}", "159m: None"],
    "10-reification-and-circuits": ["the same as the graph's: True", r"\[6, 7, 8\]\nlength 176"],
    "11-clearing-a-board": ["INFEASIBLE in .*, 0 branches"],
    "12-planning-and-scheduling": [
        "best 4, bound [123]",
        "best 4, bound 4",
        r"\[\(\(0, 2\), \(0, 3\)\),\n \(\(2, 1\), \(2, 2\)\)",
    ],
    "13-cross-checking": ["0 of them are ready", "has the wait 1p", "has the wait 2z"],
}


def exercises_of(lesson):
    return re.findall(r"exercises\.(\w+)\.check", lesson.read_text("utf-8"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_stored_lesson_is_fit_to_read(lesson):
    text, code = lesson.read_text("utf-8"), cells(lesson, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert re.search("image/png|<img ", text)
    assert not re.search(rf'"stderr"|site-packages|/tmp/|/home/|{re.escape(str(ROOT))}/', text)
    assert "To run this" not in "".join(map(stored_words, code)), "refresh it with every solver"
    for output in [output for cell in code for output in cell.outputs]:
        data = output.get("data", {})  # Jupyter strips inline SVG from an untrusted notebook.
        assert "<svg" not in data.get("text/html", "")
        assert "image/svg+xml" not in data or "text/html" in data


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_can_be_handed_out_alone(lesson):
    assert cells(lesson, "code")[0].source == cells(LESSONS[0], "code")[0].source
    words = "\n".join(cell.source for cell in cells(lesson, "markdown"))
    assert words.startswith(f"# {LESSONS.index(lesson) + 1}. ")
    for label, target in re.findall(r"\[([^]]+)\]\(([^)]+)\)", words):
        assert lesson.with_name(target) in LESSONS
        assert re.findall(r"\d+", label) in ([], [str(int(target[:2]))])


def test_each_exercise_is_set_once_and_most_ask_for_a_model():
    assert len(LESSONS) >= 13
    by_lesson = [exercises_of(lesson) for lesson in LESSONS]
    assert all(len(names) >= 2 for names in by_lesson[1:])
    assert sorted(name for names in by_lesson for name in names) == sorted(exercises.__all__)
    modelling = [name for name in exercises.__all__ if getattr(exercises, name).returns != "answer"]
    assert 3 * len(modelling) >= 2 * len(exercises.__all__)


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
