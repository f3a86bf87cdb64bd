import contextlib
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meldpath import InputError
from meldpath.lianliankan import Board
from tests.core.notation.spellings import CODE, INDEXED, LINES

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
        ",,,\nLevel one,,,\n,,,\n,1,0,2\n,0,0,0\n,2,-1,1\n,,,\nby Ann,,,",
        "1 0 2 // top\n0 0 0\n2 # 1\n# end of level",
        "  left  mid  right\n0 1 0 2\n1 0 0 0\n2 2 # 1",
        "# a b c\n1 0 2\n0 0 0\n2 # 1",
        ",x,y,z\n0,1,0,2\n1,0,0,0\n2,2,#,1",
        "Level one,,\n1,0,2\n0,0,0\n2,-1,1",
        "a . b\n. . .\nｂ # ａ",
        "cat . dog\n. . .\ndog # cat",
        "1 - 2\nnan None null\n2 # 1",
        "1,NA,2\n_,·,<NA>\n2,#,1",
        "1 0 2\n    0 0 0\n    2 # 1\n    ",
        "1  0 2\n0 0  0\n 2 # 1",
        "1|0|2|\n0|0|0|\n2|#|1|",
        "```text\n1 0 2\n0 0 0\n2 # 1\n```",
        "1||2\n||\n2|#|1",
        "| 1 |   | 2 |\n|---|---|---|\n|   |   |   |\n| 2 | # | 1 |",
        "+---+\n|1.2|\n|...|\n|2#1|\n+---+",
        "| 1 0 2 |\n| 0 0 0 |\n| 2 # 1 |",
        "Level [[hard]] (2, 3)\n1 0 2\n0 0 0\n2 # 1",
        "Out[3]:\narray([[1., 0., 2.],\n [nan, 0.,\n 0.],\n [2., -1., 1.]])",
        "[['a' nan 'b']\n ['' '.' None]\n ['b' '#' 'a']]",
        "[[np.int64(1), 0, 2], [False, 0, 0], [2, np.float32(-1.0), True]]",
        "[array([1, 0, 2]), array([0, 0, 0], dtype=int8), array([2, -1, 1])]",
        "[[[1, 0, 2], [0, 0, 0], [2, -1, 1]]]",
        "{'board': [[1, 0, 2], [0, 0, 0], [2, -1, 1]]}",
        'Fruit\n[["\\ud83c\\udf4e", 0, "]"], [0, 0, 0], ["]", -1, "🍎"]]',
        "#define N 3\nint main() {\n int a[N][N] = {{1,0,2},{0,0,0},{2,-1,1}};\n return 0;\n}",
        "🍎.👩‍🚀\n...\n👩‍🚀#🍎",
    ],
)
def test_every_spelling_is_the_same_board(text):
    assert Board.parse(text).rows == ROWS


@pytest.mark.parametrize(
    ("first", "second"),
    [("dong", "nan"), ("<b>", "<i>"), ("+", "?"), ("(", ")"), ("f(x)", "C++")],
)
def test_among_words_anything_is_a_label(first, second):
    board = Board.parse(f"{first} {second}\n{second} {first}")
    assert (board.rows, dict(board.labels)) == (((1, 2), (2, 1)), {1: first, 2: second})


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("<b> 0 <b>", ((1, 0, 1),)),
        ("cat NaN cat", ((1, 0, 1),)),
        ("cat None cat\n- dog dog", ((1, 0, 1), (0, 2, 2))),
        ("2x2\ncat -\n- cat", ((1, 2), (2, 1))),
        ("1 5 5\n2 6 6\n3 7 7", ((1, 5, 5), (2, 6, 6), (3, 7, 7))),
        ("# 1 1\n2 2 .", ((-1, 1, 1), (2, 2, 0))),
        ("1x3\n<b>   3 <b>", ((1, 3, 1),)),
        ("3x1\n```\n  .\n```", ((1,), (0,), (1,))),
        ("1 0 1\n2 0 0", ((1, 0, 1), (2, 0, 0))),
        ("A . B\n. . .\nC . A", ((1, 0, 2), (0, 0, 0), (3, 0, 1))),
        ("ab.ba", ((1, 2, 0, 2, 1),)),
        ("cat.png cat.png", ((1, 1),)),
        ("1x3\na | a", ((1, 2, 1),)),
        ("2x2\n* 3\n* 3", ((1, 3), (1, 3))),
        ("* 1 2\n2 1 *", ((3, 1, 2), (2, 1, 3))),
        ("? 1 ?\n$ 1 $", ((2, 1, 2), (3, 1, 3))),
        ("Level one of the game\ncat dog cat dog", ((1, 2, 1, 2),)),
        ("Level one\n\n1 1\n2 2", ((1, 1), (2, 2))),
        ("bomb 1\n1 3\nbomb 3", ((2, 1), (1, 3), (2, 3))),
        ("tile1 tile2\ntile2 tile1", ((1, 2), (2, 1))),
    ],
)
def test_what_only_resembles_a_fault_is_read(text, rows):
    assert Board.parse(text).rows == rows


def test_a_size_line_settles_a_blank_edge():
    text = "3,4,3\n4,5,5\n,,"
    assert Board.parse("2x3\n" + text).rows == ((3, 4, 3), (4, 5, 5))
    assert Board.parse("3x3\n" + text).rows == ((3, 4, 3), (4, 5, 5), (0, 0, 0))


@pytest.mark.parametrize(
    "rows",
    [
        "7 8 9\n1 3 3\n2 4 4",
        "[[7, 8, 9], [1, 3, 3], [2, 4, 4]]",
        "{7, 8, 9},\n{1, 3, 3},\n{2, 4, 4}",
        [["id", "x", "y"], [0.5, 3, 3], [1.5, 4, 4]],
        np.array([[7, 8, 9], [1, 3, 3], [2, 4, 4]]),
        Board([[7, 8, 9], [1, 3, 3], [2, 4, 4]]),
    ],
)
def test_a_header_and_an_index_are_dropped_when_asked(rows):
    assert Board(rows, header=True, index=True).rows == ((3, 3), (4, 4))


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("# left mid right\n3 3 4\n4 5 5", {"header": True}, "dropped in any case"),
        ("a,b,c\nx,y,z\n3,3,4\n4,5,5", {"header": True}, "line 2.*remove it"),
        ("3 3", {"header": True}, "nothing is left"),
        ("3 3\n4 4", {"header": 0}, "True, False or None"),
    ],
)
def test_a_header_that_cannot_be_meant(text, options, words):
    with pytest.raises(InputError, match=words):
        Board.parse(text, **options)


def test_a_first_line_is_settled_by_the_shape():
    assert Board.parse("2 3\n1 0 1\n2 0 2").rows == ((1, 0, 1), (2, 0, 2))
    assert Board.parse("1 3\n3 1").rows == ((1, 3), (3, 1))
    assert Board.parse("12\n12").rows == ((1, 2), (1, 2))
    assert Board.parse("2x1\n12\n12").rows == ((12,), (12,))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2 2\n1 1\n3 3", "line 1.*may be the size or the first row"),
        ("3,4,3,4\n5,6,5,6\n,,,", "line 3: this row is blank"),
        ("3,0,4\n,,\n4,3,0", "line 2: this row is blank"),
        ("2x2\nox ox\nant ant\n\n2x2\nox ant\nant ox", "line 2 may be one more row"),
        ("n/a,0,4\n4,7,7", '"n/a" has no partner'),
        ("2x2\nr1,3,\nr2,3,", "index=True"),
        ("2x2\nLevel 3\n left right\nr1 4 5\nr2 4 5\nGood luck", "remove the titles"),
        ("1,2,3\n3,2,1", "header=True"),
        ("cat - cat\ndog . dog", 'empty="-"'),
        ("+ - *\n* + -", 'empty="-"'),
        ("3 3 4\n4 5 5\n\n6 6 7\n7 8 8", "line 1.*stands apart"),
        ("3 3 4\n# second level here\n4 5 5", "line 1.*stands apart"),
        ("3x3\n1 0 1\n2 0 2", "line 3: the board ends after 2 rows"),
        ("2x3\n1 0 1\n2 0", "line . has 2 cells"),
        ("1 0 1\n2 2\n1 0 1", "line 2 has 2 cells"),
        ("3 3\n1 0 1\n2 0 2", "does not fit as the size"),
        ("1 0\n1.5 1", "line 2, cell 1"),
        ("1 0 -7", "out of range"),
        ("1 0 12345678901234567890", "out of range"),
        ("2000000000x2000000000\n1 1 1", "too large"),
        ("1 " + "x" * 101, "too long"),
        ("[" * 100_000, "not closed"),
        ("[[1, 2], [3", "JSON"),
        (" \n", "empty"),
        ("|│", "empty"),
        ("// one\n // two\n  // three", "empty"),
        (",{3, 0, 3}\n,{4, 0, 4}", "line 1: a comma or a semicolon stands before"),
        ("[[], []]", "one row and one column"),
        ('[{"a": 3, "b": 4}, {"a": 4, "b": 3}]', "is code"),
        ("[{id: 3}, {id: 3}]", "is code"),
        ("[[Tile(3), Tile(3)]]", "rows, or single cells"),
        ('"{3, 3}\n{4, 4}\n{5, 5}', "may be a row"),
        ("3,0,*3\n4,0,*3", "notes|punctuation"),
        ("{{}}", "one row and one column"),
        ("[]", "one row and one column"),
        ("int a[2][2] = {3, 3, 4, 4};", "one flat list"),
        ("np.array([3, 3, 4, 4]).reshape(2, 2)", "one flat list"),
        ("np.array([[3, 3], [4, 4]]).T", "goes on to change the rows"),
        ("a = [[3, 3], [4, 4]]\nb = [[5, 5], [6, 6]]", "a second board"),
        ("[[[3, 3], [4, 4]], [[5, 5], [6, 6]]]", "a second board"),
        ("[[3, 3], [4, 4]], [5, 5]", "another row"),
        ("5 5 5\n[[3, 3, 0], [4, 4, 0]]", "line 1: this may be a row"),
        ("[[3 3 ... 4 4]\n [3 3 ... 4 4]]", "left out"),
        ("{{3, WALL, 3},\n {4, 0, 4}}", 'line 1: "WALL" is code'),
        ("{{0x03, 0x00}, {0x00, 0x03}}", "is code"),
        ("[3 3; 4 4]", "several cells"),
        ("[303]\n[404]", "rows, or single cells"),
        ("3 <b> 3\n4 <b> 4", "line 1, cell 2.*markup"),
        ("<r>3, 0, 3</r>", "markup"),
        ("<r>a, b, b, a</r>", "markup"),
        ("<tr><td>a</td><td>a</td></tr>", "markup"),
        ("1: 3 0 3\n2: 4 0 4", "index"),
        ("- 3 0 3\n- 4 0 4", "bullet"),
        ("0 | a . b\n1 | b . a", "index"),
        ("|3|3|\n|-|-|\n|4|4|", "line 2.*may be a rule"),
        ("|   |   |\n|---|---|\n| 3 | 3 |", "row is blank"),
        (" A\nA ", "blanks may stand for cells"),
        ("A   A\n  B B", "blanks may stand for cells"),
        ("[3   3]\n[4 4  ]", "blanks may stand for cells"),
        ("3 3 0\n     \n4 4 0", "line 2 has 0 cells"),
        ("ant bee cow\nfox fox", "line 1 has 3 cells"),
        ("ant . ant\nbee . bee\nfox fox", "line 3 has 2 cells"),
        ("fox fox\nant . ant\nbee . bee", "line 1 has 2 cells"),
        ("0,1\n3,3\n4,4", "header"),
        (" 0  1  2\n 3  0  3", "header"),
        ("0,3,3\n1,4,4\n2,5,5", "index"),
        ("x,y\nant,ant", "header"),
        ("col0,col1\nant,bee\ncow,ant", "header"),
        ("My first board\nant bee ant\nbee ant cow", "line 1.*title"),
        ("Maze\nABBA\nCDDC", "line 1.*title"),
        ("第3关\n243\n342", "line 1.*title"),
        ("3 4 3 4\nGood luck to you", "line 2.*remark"),
        ("ant,bee,Notes\nbee,ant,checked\ncow,cow,checked", "may hold notes"),
        ("Row 0: 1 2 1\nRow 1: 2 3 3", "name its row"),
        ("Row 0: 2 2 4 4", "punctuation"),
        ("row1 ant ant\nrow2 bee bee", "index"),
        ("3 3 # row 0\n4 4 # row 1", "notes"),
        ("1,.,2,top row\n2,.,1\n3,3,.", "line [12].* cells"),
        ("||3|3|\n||4|4|", "column is blank"),
        ("|3|3\n|4|4", "column is blank"),
        (" | 3 | 3 | \n | 4 | 4 | ", "column is blank"),
        ("?|3|3\n|4|4\n|5|5", "index"),
        ("a & b & a\nb & c & c", "punctuation"),
        ("121/233/404", "punctuation"),
        ("1 2/2 1", "punctuation"),
        ('"1332",\n"2123",', "last column is blank"),
        ("levels/one.txt", "Board.read"),
        ("my board.csv", "Board.read"),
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


LABELS = ["a", "big cat", "x,y", '"', "猫", "nan", "-", "|", "a|b", "[a", "b]", "<b>", "│", "--"]


@settings(max_examples=500)
@given(grids(st.sampled_from([0, -1, 1, 2, 3, 12, 2**31 - 1, *LABELS])))
def test_printed_boards_read_back(rows):
    rows[0][0] = "word"  # Among numbers alone, markup is refused.
    board = Board(rows, empty=0)
    again = Board.parse(str(board))
    assert (again, again.labels) == (board, board.labels)


def test_a_label_that_would_read_as_empty_is_printed_as_its_kind():
    board = Board([[0, 1, -1], ["#", 0, 1]], empty=-1, wall=None)
    assert str(board) == "2x3\n2 1 .\n3 2 1"


def test_a_label_with_a_line_end_is_printed_as_its_kind():
    assert str(Board([["two\nlines", "cat", "cat"]])) == "1x3\n  1 cat cat"


def test_invisible_characters_do_not_make_another_kind():
    assert Board([["cat", "cat\u200b", "\ufeff3", 3]]).rows == ((1, 1, 3, 3),)


def test_labels_that_are_alike_are_partners_and_so_no_title():
    board = Board.parse("rose lily\n3 3", alike=[["rose", "lily"]])
    assert board.rows == ((1, 1), (3, 3))


def random_rows(rng, tiles):
    """Tiles in pairs, among empty cells and walls. Three columns, so that no row is a size."""
    height, width = rng.randint(2, 6), rng.randint(3, 7)
    cells = 2 * rng.choices(tiles, k=rng.randint(1, height * width // 2))
    cells += rng.choices(["0", "0", "0", "-1"], k=height * width - len(cells))
    rng.shuffle(cells)
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def names_on(board):
    return [[board.labels.get(kind, str(kind)) for kind in row] for row in board.rows]


NUMBERS, WORDS = ["4", "5", "6", "17", "230"], ["cat", "ox", "nan", "B", "猫", "🍎", "1m"]


@pytest.mark.parametrize("spelling", [*LINES, *INDEXED, *CODE])
def test_random_boards_read_back_in_every_spelling(spelling):
    rng = random.Random(spelling)
    for _ in range(40):
        rows = random_rows(rng, rng.choice([NUMBERS, WORDS]))
        if not {cell for row in rows for cell in row} - {"nan", "0", "-1"}:
            continue  # No other word shows that nan is one.
        title = rng.choice(["", "", "Level one\n\n", f"{len(rows)}x{len(rows[0])}\n"])
        text = title + (LINES | INDEXED | CODE)[spelling](rows)
        assert names_on(Board.parse(text)) == rows, text


def test_a_board_in_random_punctuation_is_the_same_or_refused():
    rng = random.Random(11)
    # The others are cells themselves (. # - _), or stand beside a blank cell (, ;).
    punctuation = "[](){}<>|\"'`+*=:!?/\\~^&%$@«»“”•│"

    def junk():
        return "".join(rng.choices([*punctuation, " ", " "], k=rng.choice([0, 0, 0, 1, 1, 2, 3])))

    read = 0
    for _ in range(3000):
        rows = random_rows(rng, NUMBERS)
        separator, left, right = rng.choice([" ", ",", ", ", "|", "\t"]), junk(), junk()
        text = junk() + "\n".join(left + separator.join(row) + right for row in rows) + junk()
        try:
            assert names_on(Board.parse(text)) == rows, text
            read += 1
        except InputError:
            assert text != "\n".join(map(separator.join, rows)), text
    assert read > 100


@settings(max_examples=500)
@given(grids(st.integers(-1, 12)), st.sampled_from([" ", "\t", ",", "; ", "，"]), st.booleans())
def test_a_grid_of_numbers_is_read_right_or_refused(rows, separator, sized):
    size = [f"{len(rows)}x{len(rows[0])}"] * (sized or len(rows[0]) == 1)
    text = "\n".join(size + [separator.join(map(str, row)) for row in rows])
    with contextlib.suppress(*[] if size else [InputError]):
        assert Board.parse(text).rows == tuple(map(tuple, rows))


@settings(max_examples=1000)
@given(st.binary() | st.text("012 ,;\t\n\r.#-x\"'[]{}()|=/猫").map(str.encode))
def test_any_bytes_are_a_board_or_an_input_error(data):
    with contextlib.suppress(InputError):
        assert Board.parse(data).width >= 1
