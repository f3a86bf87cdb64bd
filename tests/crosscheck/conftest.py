import subprocess

import pytest

from meldpath.crosscheck import program_checking
from tests.crosscheck.programs.checking import FAULTY


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """By problem: a solver that is right, unless its argument names a fault."""
    folder = tmp_path_factory.mktemp("faulty")
    sources = {"hdu4431": "hands.cpp", "hdu1175": "links.cpp"}
    for problem, source in sources.items():
        build = ["c++", "-O1", "-std=c++17", FAULTY / source, "-o", folder / problem]
        subprocess.run(build, check=True)
    return folder


@pytest.fixture
def no_diagnosis(monkeypatch):
    """It is the dearest stage, so a test that does not read it gives it no time."""
    monkeypatch.setattr(program_checking, "DIAGNOSIS_SECONDS", 0)
    monkeypatch.setattr(program_checking, "RUNS_TO_A_STAGE", 0)
