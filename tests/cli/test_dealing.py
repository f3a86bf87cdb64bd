import pytest

from tests.helpers import answer, meldpath, refusal


@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize("size", [(8, 18), (4, 2), (12, 1)])
def test_a_deal_pipes_into_clear(size, form):
    dealt = meldpath("deal", *size, "--seed", 1, "--gravity", *form).stdout
    assert len(answer("clear", "--gravity", stdin=dealt)["moves"]) == size[0] * size[1] / 2


@pytest.mark.parametrize(
    ("command", "stdin", "words"),
    [
        ("deal 2000000 2000000", "", "rows"),
    ],
)
def test_bad_input(command, stdin, words):
    assert words in refusal(command, stdin)
