import pytest

from meldpath.cli.arguments import COMMANDS
from meldpath.cli.parser import run
from tests.helpers import meldpath, python

BOARD = "1 2 1\n. . .\n2 3 3\n"


def test_help_and_version(capsys):
    assert meldpath("--version").stdout.startswith("meldpath 0.")
    listed = meldpath("--help").stdout
    with pytest.raises(SystemExit):
        run(["--help"])  # This loads every command.
    assert len(COMMANDS) > 20
    for command in COMMANDS:
        assert f"\n    {command}" in listed
        with pytest.raises(SystemExit):
            run([command, "--help"])
        assert f"example: meldpath {command} " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("mixed", "plain"),
    [
        ("waits 23m --standard 55z", "waits 23m 55z --standard"),
        ("link - --outside 1 1 --max-turns 2 1 3", "link - 1 1 1 3 --outside"),
        ("deal 2 --seed 1 4", "deal 2 4 --seed 1"),
        ("moves --json -- -", "moves - --json"),
    ],
)
def test_flags_may_stand_anywhere(mixed, plain):
    first, second = (meldpath(*line.split(), stdin=BOARD) for line in (mixed, plain))
    assert (first.returncode, first.stdout) == (0, second.stdout)


@pytest.mark.parametrize("command", ["judge hdu1175", "judge poj1101", "hand 239m55z"])
def test_no_heavy_library_is_loaded(command):
    code = f"import sys, meldpath.cli; meldpath.cli.main({command.split()}); print(*sys.modules)"
    loaded = set(python(code, input="0 0").stdout.split())
    assert "meldpath.cli" in loaded
    assert not loaded & {"numpy", "networkx", "ortools", "chardet"}
    assert "meldpath.core.notation.hand_lists" not in loaded
