import codecs

import pytest

from meldpath import InputError
from meldpath.core.notation.files import read_lines
from meldpath.lianliankan import Board

TEXT = "1,猫,上\r\n上,猫,1\r\n"  # In UTF-16, 上 holds the byte of a line feed.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
FILES = [*map(TEXT.encode, ENCODINGS), codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be")]


@pytest.mark.parametrize("data", FILES)
def test_encodings_are_detected(data):
    assert dict(Board.parse(data).labels) == {2: "猫", 3: "上"}


@pytest.mark.parametrize("data", FILES)
def test_lines_are_the_same_however_the_bytes_arrive(data):
    for size in range(1, 8):
        chunks = [data[at : at + size] for at in range(0, len(data), size)]
        assert list(read_lines(chunks)) == [(1, "1,猫,上"), (2, "上,猫,1")]


def test_a_line_is_read_before_the_next_arrives():
    chunks = iter(["１ 2\n".encode("utf-8-sig"), b"3\n"])
    assert (next(read_lines(chunks)), next(chunks)) == ((1, "１ 2"), b"3\n")


def test_windows_1252_that_is_not_gbk():
    assert Board.parse("café café".encode("cp1252")).labels[1] == "café"


@pytest.mark.parametrize(
    ("label", "encoding"), [("Bär", "cp1252"), ("ねこ", "shift_jis"), ("🍎", "utf-16-le")]
)
def test_a_named_encoding(label, encoding, tmp_path):
    path = tmp_path / "board.txt"
    path.write_bytes(f"{label} {label}".encode(encoding))
    assert dict(Board.read(path, encoding=encoding).labels) == {1: label}


@pytest.mark.parametrize(
    ("data", "encoding", "words"),
    [
        (b"\xe9 \xe9", "utf-8", "not utf-8 text"),
        (b"1 1", "klingon", "not an encoding"),
        (b"\x81 \x81 \xff", None, "binary"),
        ("🍎 🍎".encode("utf-16-le"), None, "name its encoding"),
    ],
)
def test_refusals(data, encoding, words):
    with pytest.raises(InputError, match=words):
        Board.parse(data, encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_with_only_a_byte_order_mark_is_empty(encoding, caplog):
    with pytest.raises(InputError, match="the board is empty"):
        Board.parse("".encode(encoding))
    assert not caplog.records
