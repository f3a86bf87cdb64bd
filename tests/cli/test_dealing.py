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
    ],
)
def test_bad_input(command, stdin, words):
    assert words in refusal(command, stdin)
