"""Installs meldpath from the wheels beside this file. The first cell of each lesson runs it."""

import importlib
import site
import subprocess
import sys
from pathlib import Path

# The page was loaded before the widgets' script was installed, and only a reload fetches it.
# A widget that was made before the reload has no link to Python, so every cell must run again.
NEXT_STEPS = """\
meldpath is installed. Before you go on, do these three things (not needed in Colab):
  1. Save this notebook.
  2. Reload the page in your browser.
  3. In the Run menu, choose Run All Cells."""


def install(folder: Path) -> None:
    problem = f"Put the course's .whl files in {folder} (Colab: the Files pane) and run again."
    for wheel in sorted(folder.glob("meldpath-*.whl")):  # The native one sorts first.
        command = [sys.executable, "-m", "pip", "install", f"{wheel}[lessons]"]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if pip.returncode == 0:
            return
        problem = f"pip, which needs the internet, could not install {wheel.name}:\n{pip.stderr}"
    raise RuntimeError(f"meldpath is missing, and is not on PyPI. {problem}")


def main() -> None:
    print("Installing meldpath. This can take a few minutes.", flush=True)
    install(Path(__file__).resolve().parent)
    if site.ENABLE_USER_SITE:  # pip may just have made that folder.
        site.addsitedir(site.getusersitepackages())
    importlib.invalidate_caches()
    print(NEXT_STEPS)


if __name__ == "__main__":
    main()
