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
        "best 5, bound [1-4]",
        "best 5, bound 5",
        r"\[\(\(0, 2\), \(0, 3\)\),\n \(\(2, 1\), \(2, 2\)\)",
    ],
    "13-cross-checking": ["0 of them are ready", "has the wait 1p", "has the wait 2z"],
    "14-branch-and-bound": [
        r" 7\. +objective > 11 cannot hold",
        r"10\. +objective > 11 removes \{0\} from take\[1\], \{0\} from take\[2\]",
        r"take first: finds 84 at step [23]\d\d, proves it at step 10\d\d",
        r"densest first: finds 84 at step 3\d, proves it at step 9\d\d",
        r"everything_fits: best 84 in \d{4} nodes\nall_as_dense: best 84 in \d\d nodes",
        r"greedy: best 84 in 2\d nodes\n  with a capacity",
        r"with_dominance: finds 84 at step 3\d, proves it at step 1[6-9]\d",
        "knapsack: best 7\nwith_dominance: best 0",
        r"at step 6\d\d\n  redundant: finds 15 at step 38\d, proves it at step 39\d",
        r"at step 11\d\d\n  redundant: finds 20 at step \d+, proves it at step 11\d\d",
        r"symmetry broken: finds 20 at step \d+, proves it at step 2\d\d",
    ],
    "15-inside-cp-sat": [
        r"direct finds \[\]",
        r"learned: \['~a', '~d'\]",
        "n = 6: backtracking 128, learning 2",
        r"#kLinear1: 6\n(.*\n){3}#Variables: 37.*\n#kInterval: 36\n#kLinear2",
        r"reduced variable domains(.*\n)+#2 best(.*\n)+#Done",
        r"status: OPTIMAL\n(.*\n){2}booleans: \d{2,3}\n",
        r"0.008: best 21\d, bound (\d+)\n(.*\n){2}after 0.064: best 20\d, bound \1",
        r"0.064: best (\d+)(?s:.*)no hint: best 23\d.*\na good hint: best \1, bound 1",
        "nonsense: best 2[4-9]",
        r"width 20: from 23\d to 22\d.*\nwidth 70: from 23\d to 20\d, in 0.0[12]",
    ],
    "16-global-propagators": [
        r"\{4\}, \{5, 6\}\]",
        r"hall_sets: \{'just right': 300\}",
        r"solutions 6, failures \d\d\nhall_sets: solutions 6, failures \d\n",
        "your propagator removed",
        r"C can start at \[0, 4, 8\]",
        r"removing nothing: 1[5-9]\d\d failures; the timetable: 0",
    ],
    "17-scoring": [
        "both halves True: best -2\nboth halves False: best 0",
        r"'han': 5, 'fu': 30, 'points': 8000\}\n   with sanankou: None",
        "worth 2: 8000 points, 4 han 50 fu.*\nworth 3: 8000 .*\nworth 4: 12000",
        r"across two suits \{'sanrenkou': False, 'hasty': True\}",
        "sanrenkou: <shanten 1.*\ntanyao: <shanten 3",
    ],
    "18-counting-and-chance": [
        "counted 326,520,504,500(?s:.*)The 326,520,504,500 hands",
        "counted: 73\nlisted:  61\n4 ranks: counted 61, listed 61",
        "12 draws: ours 16.53%, DrawGraph's 16.53%",
        "within that: True",
        "2m: 17 useful tiles, wins 27.9%.*\nthrow 4p: 24 useful tiles, wins 22.6%",
    ],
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
