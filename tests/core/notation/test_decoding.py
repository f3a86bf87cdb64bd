import codecs
import sys

import pytest

from meldpath import InputError
from meldpath.core.notation.files import read_lines
from meldpath.lianliankan import Board

LINES = ["1,1,1,1,猫,上", "上,猫,1,1,1,1"]
TEXT = "\r\n".join([*LINES, ""])  # In UTF-16, 上 holds the byte of a line feed.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
FILES = [*map(TEXT.encode, ENCODINGS), codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be")]


@pytest.mark.parametrize("data", FILES)
def test_encodings_are_detected(data):
    assert dict(Board.parse(data).labels) == {2: "猫", 3: "上"}


@pytest.mark.parametrize("data", FILES)
def test_lines_are_the_same_however_the_bytes_arrive(data):
    for size in range(1, 8):
        chunks = [data[at : at + size] for at in range(0, len(data), size)]
        assert list(read_lines(chunks)) == list(enumerate(LINES, 1))


def test_a_line_is_read_before_the_next_arrives():
    chunks = iter(["１ 2\n".encode("utf-8-sig"), b"3\n"])
    assert (next(read_lines(chunks)), next(chunks)) == ((1, "１ 2"), b"3\n")


@pytest.mark.parametrize("labels", [["café", "thé"], ["Bär", "Löwe"]])
def test_windows_1252(labels):
    text = " ".join(labels * 2)
    assert list(Board.parse(text.encode("cp1252")).labels.values()) == labels


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("ÉÈÈÉ\nÇÀÀÇ", "cp1252"), ("猫狗狗猫\n鱼鸟鸟鱼", "gbk"), ("é|à|à|é", "cp1252")],
)
def test_a_width_that_depends_on_a_guess_is_refused(text, encoding):
    with pytest.raises(InputError, match="encoding="):
        Board.parse(text.encode(encoding))
    assert Board.parse(text.encode(encoding), encoding=encoding).rows[0] == (1, 2, 2, 1)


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
        (b"\x01\x81\x00\x02\xff", None, "binary.*name its encoding"),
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


def test_ascii_behind_a_byte_order_mark_needs_no_detection(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)  # So that importing it fails.
    assert Board.parse("7,0,7".encode("utf-8-sig")).rows == ((7, 0, 7),)
