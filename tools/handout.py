"""Builds dist/handout: one folder from which a class can start, on any platform."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent.resolve()

HOW_TO_START = """\
meldpath: a course in constraint programming
============================================

You need Python 3.11 or later, and the internet for the first run.

On your own computer, in this folder:

    python -m pip install jupyterlab anywidget
    python -m jupyterlab

Open {first} and run its first cell. That installs meldpath from a wheel here, and
says what to do next.

In Colab, open a lesson with File > Upload notebook. Then put install_meldpath.py and both .whl
files in the Files pane, and run the first cell.

{native} has the fast C++ solvers, for one platform and Python.
{pure} works everywhere. The first cell picks the one that fits.
"""


def build_wheel(folder: Path, *settings: str) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch]
        subprocess.run([*pip, *settings, str(ROOT)], check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        return Path(shutil.copy(wheel, folder))


def build(folder: Path) -> None:
    """`folder` must not exist yet."""
    folder.mkdir(parents=True)
    native = build_wheel(folder)
    if native.name.endswith("-any.whl"):
        raise SystemExit("the native solvers did not build; install a C++17 compiler")
    pure = build_wheel(folder, "--config-settings", "wheel.cmake=false")
    lessons = sorted(ROOT.glob("notebooks/*.ipynb"))
    for lesson in lessons:
        shutil.copy(lesson, folder)
    shutil.copy(ROOT / "tools/install_meldpath.py", folder)
    words = HOW_TO_START.format(first=lessons[0].name, native=native.name, pure=pure.name)
    (folder / "README.txt").write_text(words, "utf-8")


def main() -> None:
    handout = ROOT / "dist/handout"
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch, "handout"))
        shutil.rmtree(handout, ignore_errors=True)
        shutil.copytree(Path(scratch, "handout"), handout)
    print(f"Give your class the folder {handout.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
