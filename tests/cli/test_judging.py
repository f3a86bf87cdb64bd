import pytest

from tests.helpers import meldpath, refusal


def test_a_named_encoding(tmp_path):
    given, output = tmp_path / "in", tmp_path / "out"
    given.write_bytes("1 2\n5\u30005\n1\n1 1 1 2\n".encode("shift_jis"))
    output.write_text("YES\n")
    assert meldpath("judge", "hdu1175", given, "--encoding", "shift_jis").stdout == "YES\n"
    files = "--input", given, "--output", output
    assert meldpath("check", "hdu1175", *files, "--encoding", "shift_jis").returncode == 0


def test_generate_with_its_expected_output(tmp_path):
    given = meldpath("generate", "poj1101", "--seed", 4, "--expected", tmp_path / "out").stdout
    assert (
        meldpath("judge", "poj1101", "--backend", "graph", stdin=given).stdout
        == (tmp_path / "out").read_text()
    )


@pytest.mark.parametrize(
    ("command", "stdin", "words"),
    [
        ("judge hdu4431 .", "", "folder"),
        ("judge hdu4431", "\0\0\0\1\2", "binary"),
        ("judge hdu4431", "", "empty"),
        ("judge hdu4431 --backend graph", "", "backend must be"),
        ("judge hdu1175", "2000000000 2000000000\n", "too large"),
        ("judge hdu1175", "1 1\n" + "9" * 20, "line 2"),
        ("generate hdu1175 --family nope", "", "near-miss"),
        ("check hdu1175", "", "either a program"),
    ],
)
def test_bad_input(command, stdin, words):
    assert words in refusal(command, stdin)
