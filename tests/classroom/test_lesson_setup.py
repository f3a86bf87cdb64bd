"""The installer that the lessons' first cell runs, in a Python with only pip, on tiny wheels."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import pip
import pytest

from tests.helpers import ROOT

FITS = f"cp{sys.version_info.major}{sys.version_info.minor}-none-any"
FOREIGN, PURE = "cp27-cp27m-win32", "py3-none-any"
CELLS = """
import runpy; runpy.run_path("install_meldpath.py", run_name="__main__")
import meldpath, widgets; print("imported", meldpath.TAG)
"""


def write_wheel(folder, name, tag, requires=""):
    info = f"{name}-1.0.dist-info"
    with ZipFile(folder / f"{name}-1.0-{tag}.whl", "w") as wheel:
        wheel.writestr(f"{name}/__init__.py", f"TAG = {tag!r}")
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{requires}"
        wheel.writestr(f"{info}/METADATA", metadata)
        wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture
def start(tmp_path):
    """Runs the installer beside wheels with these tags, and then imports."""
    folder, shelf = tmp_path / "my course", tmp_path / "shelf"
    (folder / "meldpath").mkdir(parents=True)  # Such as a clone, which must not pass for it.
    shutil.copy(ROOT / "tools/install_meldpath.py", folder)
    shelf.mkdir()
    (shelf / "pip").symlink_to(Path(pip.__file__).parent)
    write_wheel(shelf, "widgets", PURE)
    venv.create(tmp_path / "bare", symlinks=True)
    offline = {"PYTHONPATH": str(shelf), "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(shelf)}

    def run(*tags):
        for tag in tags:
            extra = "Provides-Extra: lessons\nRequires-Dist: widgets; extra == 'lessons'\n"
            write_wheel(folder, "meldpath", tag, extra)
        command = [tmp_path / "bare/bin/python", "-c", CELLS]
        return subprocess.run(
            command, cwd=folder, env=os.environ | offline, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(("native", "installed"), [(FITS, FITS), (FOREIGN, PURE)])
def test_it_installs_the_first_wheel_that_fits_and_says_what_to_do_next(start, native, installed):
    first = start(PURE, native)
    assert first.stderr == ""
    assert first.stdout.endswith(f"imported {installed}\n")
    assert FOREIGN not in first.stdout
    assert "Reload the page" in first.stdout


def test_with_no_wheel_it_says_where_to_put_one(start):
    last_line = start().stderr.splitlines()[-1]
    assert "not on PyPI. Put the course's .whl files in" in last_line
    assert "my course" in last_line


def test_when_no_wheel_installs_it_gives_the_cause(start):
    assert "is not a supported wheel on this platform" in start(FOREIGN).stderr
