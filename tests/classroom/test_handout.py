"""A student's first minutes, in a JupyterLab with nothing else. `make check-install` runs it."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.classroom.jupyterlab import Lab, browser_page, server

HANDOUT = os.environ.get("MELDPATH_HANDOUT")
INSTALLING = 900_000  # Milliseconds.


@pytest.mark.skipif(not HANDOUT, reason="set MELDPATH_HANDOUT to the folder of a hand-out")
def test_what_the_first_cell_says_brings_the_widgets_to_life(tmp_path):
    folder, python = tmp_path / "my course", tmp_path / "venv/bin/python"
    shutil.copytree(HANDOUT, folder)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "jupyterlab"], check=True)

    with server(folder, python) as (address, token), browser_page() as page:
        lab = Lab(folder, address, token, page)
        lab.visit(min(folder.glob("*.ipynb")).stem)
        lab.run_all()  # Too eager: this makes widgets that the page cannot link to Python.
        for words in ("Save this notebook", "Reload the page", "choose Run All Cells"):
            expect(lab.outputs(1)).to_contain_text(words, timeout=INSTALLING)
        lab.execute("builder")  # It waits for the cells.
        expect(page.locator(".meldpath")).to_have_count(0)

        lab.save_and_reload()
        lab.execute("del builder")
        lab.run_all()
        lab.execute("builder")
        builder = page.locator(".meldpath").filter(has=page.get_by_label("Type a hand"))
        builder.get_by_label("Start again").click()
        expect(builder.get_by_role("status")).to_contain_text("0 tiles")
        builder.get_by_label("draw 7z").click()
        expect(builder.get_by_role("status")).to_contain_text("7z is ready")
        lab.execute("assert str(builder.hand) == '7z'")
