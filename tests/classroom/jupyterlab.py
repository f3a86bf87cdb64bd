"""A real JupyterLab on loopback, driven through Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def server(folder, python=sys.executable):
    """Its address and its token."""
    token = secrets.token_hex()
    homes = "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"
    env = os.environ | dict.fromkeys(homes, str(folder / "jupyter")) | {"JUPYTER_TOKEN": token}
    command = [
        *(python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--port=0", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(command, cwd=folder, env=env) as process:
        try:
            written = []
            while not written:
                assert process.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
                written = [p for p in folder.glob("jupyter/jpserver-*.json") if p.stat().st_size]
            yield json.loads(written[0].read_text())["url"], token
        finally:
            process.terminate()


@contextmanager
def browser_page():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": 1300, "height": 2400})
        # Whatever is not on loopback is refused, which also shows that the widgets work offline.
        page.route(lambda url: not url.startswith("http://127.0.0.1"), lambda route: route.abort())
        yield page
        browser.close()


class Lab:
    def __init__(self, folder, address, token, page):
        self.folder, self.address, self.token, self.page = folder, address, token, page

    def open(self, name, cells):
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        self.visit(name)

    def visit(self, name):
        self.url = f"{self.address}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}"
        self.load()

    def load(self):
        self.page.goto(self.url)
        expect(self.page.locator(".jp-Notebook .jp-Cell").first).to_be_visible()
        self.call("await panel.sessionContext.ready")

    def call(self, script):
        """Runs JavaScript, in which `panel` is the open notebook."""
        panel = "const panel = jupyterapp.shell.currentWidget"
        return self.page.evaluate(f"async () => {{ {panel}; {script} }}")

    def run(self, *indices):
        for index in indices:
            self.call(f"panel.content.activeCellIndex = {index}")
            self.call("await jupyterapp.commands.execute('notebook:run-cell')")

    def execute(self, code):
        """In the kernel, and in no cell."""
        request = json.dumps({"code": code})
        kernel = "panel.sessionContext.session.kernel"
        reply = self.call(f"return (await {kernel}.requestExecute({request}).done).content")
        assert reply["status"] == "ok", reply

    def run_all(self):
        """By the menu, as the advice on the screen says."""
        self.page.get_by_role("menuitem", name="Run", exact=True).click()
        self.page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()

    def restart_kernel(self):
        self.call("await panel.sessionContext.restartKernel()")

    def save_and_reload(self):
        self.call("await panel.context.save()")
        self.load()

    def outputs(self, index):
        return self.page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")
