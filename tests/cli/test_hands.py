import pytest

from tests.helpers import answer, meldpath, refusal


@pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
def test_waits(backend):
    assert meldpath("waits", "2m", "3m", "55z", "--backend", backend).stdout == "1m 4m\n"


def test_no_is_an_answer():
    assert answer("waits", stdin="1111m\r\n".encode("utf-16"))["waits"] == []
    assert answer("design", "159m")["hand"] is None


def test_the_whole_analysis():
    ready = answer("hand", "23m55z", "--seen", "1m")
    assert (ready["useful_tiles"], ready["wait_shapes"]["4m"]) == (
        {"1m": 3, "4m": 4},
        ["two-sided"],
    )
    assert answer("hand", "239m55z")["discards"][0]["tile"] == "9m"
    assert "standard  123m 55z" in meldpath("hand", "123m55z").stdout
    assert answer("explain", "124m55z")["draw"] == ["3m"]


@pytest.mark.parametrize(
    ("command", "stdin", "words"),
    [
        ("waits 123x", "", '"123x" is not a tile'),
        ("waits 11m", "", "discard one"),
        ("waits 1m --svg absent/a.svg", "", "absent/a.svg"),
    ],
)
def test_bad_input(command, stdin, words):
    assert words in refusal(command, stdin)
