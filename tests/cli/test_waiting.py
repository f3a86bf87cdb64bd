import io
import time

import pytest

from meldpath.cli import main
from meldpath.cli.waiting import waiting
from meldpath.lianliankan import deal


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def no_quiet_second(monkeypatch):
    monkeypatch.setattr("meldpath.core.progress._QUIET_SECONDS", 0)


def test_a_wait_is_shown_and_then_wiped(monkeypatch):
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    end = time.monotonic() + 60
    with waiting("building"):
        while not terminal.getvalue() and time.monotonic() < end:
            time.sleep(0.05)
    assert "building: " in terminal.getvalue()
    assert terminal.getvalue().endswith(" \r")


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
def test_a_deal_shows_progress_only_on_a_terminal(stream, monkeypatch):
    monkeypatch.setattr("sys.stderr", shown := stream())
    deal(4, 6, seed=1)
    assert ("dealing" in shown.getvalue()) == shown.isatty()


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("generate hdu1175 --small-only", ["generating"]),
        ("generate waits --expected out", ["generating", "answering"]),
        ("deal-hands 3", [" hands"]),
    ],
)
def test_a_command_shows_progress_only_on_a_terminal(
    command, words, stream, capfd, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stderr", shown := stream())
    monkeypatch.setattr("warnings.formatwarning", None)  # So that the command's own is undone.
    assert main(command.split()) == 0
    assert all((word in shown.getvalue()) == shown.isatty() for word in words)
    assert "\r" not in capfd.readouterr().out
