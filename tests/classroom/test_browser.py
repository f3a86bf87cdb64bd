"""The widgets, clicked in a real JupyterLab on loopback."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
CELLS = [
    "from meldpath import classroom\nbuilder = classroom.HandBuilder('23m55z')\nbuilder",
    "game = classroom.BoardGame([[1, 2, 2, 1]])\ngame",
    "from ortools.sat.python.cp_model import CpModel\n"
    "cp = CpModel()\n"
    "x, y, z = (cp.new_int_var(1, 2, name) for name in 'xyz')\n"
    "cp.add(x != y), cp.add(y != z), cp.add(x != z)\n"
    "classroom.trace(cp)",
    "print('state:', builder.hand, game.moves, game.board.rows)",
]

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("MELDPATH_REQUIRE_BROWSER"),
    reason="there is no chromium on the PATH",
)


@pytest.fixture
def lab(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "widgets.ipynb")
    token = secrets.token_hex()
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"
    env = os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter")) | {"JUPYTER_TOKEN": token}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--port=0", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(command, cwd=tmp_path, env=env) as server:
        try:
            while not (
                found := [p for p in tmp_path.glob("jupyter/jpserver-*.json") if p.stat().st_size]
            ):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            yield f"{json.loads(found[0].read_text())['url']}lab/tree/widgets.ipynb?token={token}"
        finally:
            server.terminate()


def run_cell(page, index):
    page.evaluate(
        """async (index) => {
            const panel = jupyterapp.shell.currentWidget;
            await panel.sessionContext.ready;
            panel.content.activeCellIndex = index;
            await jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )


def step_through(page, trace):
    """Three variables that must differ, with two values between them."""
    expect(trace.get_by_role("status")).to_have_text("Step 0 of 10")
    for label, step, words in [
        ("Next step", 1, "decide x = 1"),
        ("Next step", 2, "x != y removes {1} from y"),
        ("Next failure", 4, "y != z cannot hold"),
        ("Next decision", 6, "decide x = 2"),
        ("Back", 5, "undo x = 1"),
        ("End", 10, "undo x = 2"),
    ]:
        trace.get_by_label(label, exact=True).click()
        expect(trace.get_by_role("status")).to_have_text(f"Step {step} of 10")
        expect(trace.locator(".step")).to_have_text(words)
    expect(trace.locator("svg circle")).to_have_count(3)
    trace.get_by_label("Go to step").fill("1")
    page.keyboard.press("Enter")
    expect(trace.locator("svg circle")).to_have_count(2)


def test_clicks_and_keys_reach_python(lab):
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": 1300, "height": 1600})
        # Whatever is not on loopback is refused, which also shows that the widgets work offline.
        page.route(lambda url: not url.startswith("http://127.0.0.1"), lambda route: route.abort())
        page.goto(lab)
        expect(page.get_by_text("| Idle")).to_be_visible()
        run_cell(page, 0)
        run_cell(page, 1)
        builder, game = page.locator(".meldpath").nth(0), page.locator(".meldpath").nth(1)

        expect(builder.get_by_role("status")).to_contain_text("waits on 1m 4m")
        builder.get_by_label("draw 1m").click()
        expect(builder.get_by_role("status")).to_contain_text("123m55z wins")
        builder.get_by_label("Type a hand").fill("78p11z")
        page.keyboard.press("Enter")
        expect(builder.get_by_role("status")).to_contain_text("waits on 6p 9p")
        builder.get_by_label("draw 8p").focus()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(builder.get_by_role("status")).to_contain_text("789p11z wins")

        for label, words in [
            ("Hint", "Try (0, 1) with (0, 2)"),
            ("2 at row 0, column 1", "is chosen"),
            ("2 at row 0, column 2", "2 tiles left"),
            ("Undo", "taken back"),
            ("Can it still be won?", "Yes"),
            ("2 at row 0, column 2", "is chosen"),
        ]:
            game.get_by_label(label).click()
            expect(game.get_by_role("status")).to_contain_text(words)
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Space")
        expect(game.get_by_role("status")).to_contain_text("2 tiles left")

        run_cell(page, 2)
        step_through(page, page.locator(".meldpath").nth(2))

        run_cell(page, 3)
        state = "state: 789p11z (((0, 2), (0, 1)),) ((1, 0, 0, 1),)"
        expect(page.locator(".jp-OutputArea").last).to_contain_text(state)
        browser.close()
