import io
import time

import pytest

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
