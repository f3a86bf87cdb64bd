import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meldpath import InputError
from meldpath.lianliankan import Board

ROWS = ((1, 0, 2), (0, 0, 0), (2, -1, 1))


@pytest.mark.parametrize(
    "text",
    [
        "1 0 2\n0 0 0\n2 -1 1",
        "  1  .  2\n  .  .  .\n  2  #  1\n",
        "1\t\t2\n\t\t\n2\t#\t1\n",
        "1,,2\n,,\n2,#,1\n",
        "1，0，2\n0，0，0\n2，−1，1",
        "1;0;2\r\n0;0;0\r\n2;-1;1\r\n\x1a",
        "1\u00a00\u00a02\n0 0 0\n２ ＃ １",
        "1.2\n...\n2#1",
        "1.0,0.0,2.0\n0.0,0.0,0.0\n2.0,-1.0,1.0",
        '"1","","2"\n"","",""\n"2","#","1"',
        "[[1, 0, 2], [0, 0, 0], [2, -1, 1]]",
        '{"board": [[1, null, 2], [0, 0, 0], [2, "#", 1]]}',
        "\n\nLevel one\n\n1 0 2\n0 0 0\n2 -1 1\n\n",
        "3 3\n1 0 2\n0 0 0\n2 -1 1",
        "My board\n3x3\n1.2\n...\n2#1",
        ",0,1,2\n0,1,0,2\n1,0,0,0\n2,2,-1,1\n",
        "   0  1  2\n0  1  0  2\n1  0  0  0\n2  2 -1  1",
        "# saved by hand\n[[1, 0, 2], [0, 0, 0], [2, -1, 1]]",
        "Level one,,\n1,0,2\n0,0,0\n2,-1,1",
        "a . b\n. . .\nｂ # ａ",
        "cat . dog\n. . .\ndog # cat",
        "🍎.👩‍🚀\n...\n👩‍🚀#🍎",
    ],
)
def test_every_spelling_is_the_same_board(text):
    assert Board.parse(text).rows == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_every_encoding(encoding, tmp_path):
    (path := tmp_path / "board.csv").write_bytes("猫,,狗\r\n,,\r\n狗,#,猫".encode(encoding))
    board = Board.read(path)
    assert (board.rows, dict(board.labels)) == (ROWS, {1: "猫", 2: "狗"})


def test_a_row_of_commas_under_a_title_is_a_row():
    assert Board.parse("Level one\n,,\n1,,1").rows == ((0, 0, 0), (1, 0, 1))


def test_a_first_line_is_settled_by_the_shape():
    assert Board.parse("2 3\n1 0 1\n2 0 2").rows == ((1, 0, 1), (2, 0, 2))
    assert Board.parse("1 3\n3 1").rows == ((1, 3), (3, 1))
    assert Board.parse("12\n12").rows == ((1, 2), (1, 2))
    assert Board.parse("2 1\n12\n12").rows == ((12,), (12,))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2 2\n1 1\n3 3", "line 1.*may be the size or the first row"),
        ("Level one,,\n,,\n1,0,1\n2,0,2", "line 2: this may be a gap under the title"),
        ("Level one,,\ncat,,cat\ndog,,dog", "line 1.*may be a title"),
        ("1 0 1\n2 2\n1 0 1", "line 2 has 2 cells"),
        ("3 3\n1 0 1\n2 0 2", "line 3: the board ends after 2 rows"),
        ("1 0\n1.5 1", "line 2, cell 1"),
        ("1 0 -7", "out of range"),
        ("1 0 12345678901234567890", "out of range"),
        ("2000000000 2000000000\n1 1 1", "too large"),
        ("1 " + "x" * 101, "too long"),
        ("[" * 100_000, "nested"),
        ("[[1, 2], [3", "JSON"),
        (" \n", "empty"),
    ],
)
def test_refusals_name_the_place_and_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        Board.parse(text)


def test_files_that_are_not_boards(tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1")
    for name, words in [("absent.txt", "no such file"), ("", "folder"), ("picture.png", "binary")]:
        with pytest.raises(InputError, match=words):
            Board.read(tmp_path / name)


def grids(cells):
    def of_width(width):
        return st.lists(st.lists(cells, min_size=width, max_size=width), min_size=1, max_size=5)

    return st.integers(1, 5).flatmap(of_width)


@settings(max_examples=500)
@given(grids(st.sampled_from([0, -1, 1, 2, 3, 12, 2**31 - 1, "a", "big cat", "x,y", '"', "猫"])))
def test_printed_boards_read_back(rows):
    board = Board(rows)
    again = Board.parse(str(board))
    assert (again, again.labels) == (board, board.labels)


@settings(max_examples=500)
@given(grids(st.integers(-1, 12)), st.sampled_from([" ", "\t", ",", "; ", "，"]), st.booleans())
def test_a_grid_of_numbers_is_read_right_or_refused(rows, separator, sized):
    size = [f"{len(rows)}x{len(rows[0])}"] * (sized or len(rows[0]) == 1)
    text = "\n".join(size + [separator.join(map(str, row)) for row in rows])
    with contextlib.suppress(*[] if size else [InputError]):
        assert Board.parse(text).rows == tuple(map(tuple, rows))


@settings(max_examples=1000)
@given(st.binary() | st.text('012 ,;\t\n\r.#-x"[]{}猫').map(str.encode))
def test_any_bytes_are_a_board_or_an_input_error(data):
    with contextlib.suppress(InputError):
        assert Board.parse(data).width >= 1
