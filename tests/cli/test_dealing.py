import pytest

from tests.helpers import answer, meldpath, refusal


@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize("size", [(8, 18), (4, 2), (12, 1)])
def test_a_deal_pipes_into_clear(size, form):
    dealt = meldpath("deal", *size, "--seed", 1, "--gravity", *form).stdout
    assert len(answer("clear", "--gravity", stdin=dealt)["moves"]) == size[0] * size[1] / 2


def test_a_shape_from_a_file(tmp_path):
    (shape := tmp_path / "shape.txt").write_text("o x x #\nx x x x\n")
    flags = "--shape", shape, "--empty", "o", "--kinds", 2, "--gravity", "left"
    rows = answer("deal", *flags)["board"]
    assert (rows[0][0], rows[0][3]) == (0, -1)
    assert sorted(rows[0][1:3] + rows[1]) == [1, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("command", "stdin", "words"),
    [
        ("deal 2000000 2000000", "", "rows"),
        ("deal 4", "", "ROWS and COLS, or --shape"),
        ("deal 2 2 --shape -", "1 1 1 1", "either"),
        ("deal --shape -", "1 1 1 # 1", "walls cut off"),
        ("deal 2 2 --kinds 3", "", "each needs a pair"),
        ("deal 4 4 --difficulty 40 60", "", "shares from 0 to 1"),
        ("difficulty --games 0", "1 1", "games must be"),
    ],
)
def test_bad_input(command, stdin, words):
    assert words in refusal(command, stdin)


def test_a_level_to_order_pipes_into_difficulty():
    dealt = meldpath("deal", 6, 8, "--difficulty", 0.6, 0.8, "--seed", 1, "--gravity").stdout
    found = answer("difficulty", "--gravity", "--games", 4000, "--seed", 1, stdin=dealt)
    assert 0.6 < found["difficulty"] == found["lost"] / 4000 < 0.8
    assert meldpath("difficulty", stdin="a b\nb a").stdout.startswith(
        "1: random play lost 1,000 of"
    )
