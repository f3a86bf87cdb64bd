import io
import warnings
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meldpath import InputError
from meldpath.crosscheck.formats.judged import judges_format
from meldpath.judges import NATIVE_PROBLEMS, PROBLEMS, judge, problem_named

SAMPLES = {
    "hdu4431": (
        "3\n1m 2m 3m 4m 5m 6m 7m 8m 9m 2p 2p 7s 7s\n1c 1c 2c 2c 3c 3c 4c 4c 5c 5c 6c 6c 7c\n"
        "1m 1m 1m 1m 2p 3p 4p 5s 6s 7s 1c 1c 1c\n",
        "2 7s 2p\n1 7c\nNooten\n",
    ),
    "hdu3391": (
        "2\n1s 2s 3s 4b 5b 6b 7b 7b 7b 9s 9s 8c 9c\n1s 1s 3s 3s 5s 5s 7b 7b 9b 9b 1c 1c 3c\n",
        "Case 1: 7c\nCase 2: None\n",
    ),
    "uva11210": (
        "1T 2T 3T 4S 5S 6S 7W 8W 9W BAI BAI ZHONG ZHONG\n"
        "1T 2T 3T 4S 5S 6S 7W 8W 9W DONG NAN XI BEI\n0\n",
        "Case 1: ZHONG BAI\nCase 2: Not ready\n",
    ),
    "hdu1175": (
        "2 3\n7 5 7\n0 0 0\n3\n1 1 1 3\n1 1 1 2\n1 1 1 1\n1 3\n4 9 4\n1\n1 1 1 3\n0 0\n",
        "YES\nNO\nNO\nNO\n",
    ),
    "poj1101": (
        "3 3\nXXX\nXXX\nXXX\n1 1 3 1\n2 2 1 1\n0 0 0 0\n2 3\nX \n  \n X\n1 1 2 3\n0 0 0 0\n0 0\n",
        "Board #1:\nPair 1: 3 segments.\nPair 2: impossible.\n\nBoard #2:\nPair 1: 2 segments.\n\n",
    ),
    "hdu1728": (
        "3\n2 3\n.*.\n...\n1 1 1 3 1\n2 3\n.*.\n...\n2 1 1 3 1\n1 1\n.\n1 1 1 1 1\n",
        "no\nyes\nyes\n",
    ),
}


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(min(size, 7))


def answered(problem, data, backend="auto", stream=io.BytesIO):
    """The output, and the error's or the warning's words."""
    out = io.BytesIO()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            judge(
                problem,
                stream(data.encode() if isinstance(data, str) else data),
                out.write,
                backend,
            )
        except InputError as error:
            return out.getvalue().decode(), str(error)
    return out.getvalue().decode(), "".join(str(warning.message) for warning in caught)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_samples_on_every_backend(problem):
    for backend in ("native", "dfs", problem_named(problem).model):
        assert answered(problem, SAMPLES[problem][0], backend) == (SAMPLES[problem][1], "")


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace(" ", "\u3000"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: "\n" + text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.rstrip(),
        lambda text: text + "\x1a",
        lambda text: text.swapcase(),
    ],
)
def test_ordinary_files_give_the_same_answers(problem, save):
    given, expected = SAMPLES[problem]
    for stream in (io.BytesIO, Trickle):
        assert answered(problem, save(given), stream=stream) == (expected, "")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_gbk_with_too_little_to_detect_is_refused_with_a_cure_that_works(problem):
    given, expected = SAMPLES[problem]
    saved = given.replace(" ", "\u3000").encode("gbk")
    printed, complaint = answered(problem, saved)
    assert (printed, "--encoding" in complaint) == ("", True)
    out = io.BytesIO()
    judge(problem, io.BytesIO(saved), out.write, encoding="gbk")
    assert out.getvalue().decode() == expected


@pytest.mark.parametrize("problem", [p for p in PROBLEMS if p != "poj1101"])
def test_all_on_one_line(problem):
    assert answered(problem, SAMPLES[problem][0].replace("\n", " ")) == (SAMPLES[problem][1], "")


@pytest.mark.parametrize(
    ("problem", "old", "new", "kept", "words"),
    [
        ("hdu4431", "7c", "c7", 1, 'line 3: "c7" is not a tile; did you mean "7c"?'),
        ("hdu4431", "7c", "7z", 1, 'did you mean "7c"?'),
        ("hdu4431", "7c", "8c", 1, 'line 3: "8c" is not a tile'),
        (
            "hdu4431",
            " 7c",
            "",
            1,
            "line 3: expected a hand, which is 13 tiles, but the line has 12",
        ),
        (
            "hdu4431",
            "7c",
            "7c 7c",
            1,
            "line 3: expected a hand, which is 13 tiles, but the line has 14",
        ),
        ("hdu4431", "2p 3p", "1m 3p", 2, 'line 4: a fifth copy of "1m"'),
        ("hdu4431", "3\n1m", "4\n1m", 3, "ends after 3 hands, but the first line announces 4"),
        ("hdu4431", "3\n1m", "2\n1m", 2, "line 4: the input goes on"),
        ("hdu4431", "3\n1m", "9" * 20 + "\n1m", 0, "line 1:"),
        ("uva11210", " BEI", "", 1, "line 2: a hand is 13 tiles, but this one has 12"),
        ("hdu1175", "1 1 1 2", "1 1 3 2", 1, 'line 6: the cell "3 2" is off the board'),
        ("hdu1175", "7 5 7", "7 5 7 1", 0, "line 2: expected row 1 of 2"),
        ("hdu1175", "4 9 4", "4 x 4", 3, 'line 9: "x"'),
        ("hdu1175", "1\n1 1 1 3\n0 0\n", "", 3, "cut off"),
        ("hdu1175", "2 3\n", "2000000000 2000000000\n", 0, "too large"),
        ("hdu1175", "3\n0 0\n", "3\n0 0\n1 1\n", 4, "line 13: ignored from here on"),
        ("poj1101", " X\n", " XX\n", 4, "line 11: the row has 3 cells"),
        ("poj1101", "X \n  \n", "X \n", 4, "line 8: the height is 3"),
        ("hdu1728", "2 1 1 3 1", "2 1 1 1 3", 1, "the column comes first"),
        ("hdu1728", "\n.\n", "\no\n", 2, 'line 11: "o"'),
    ],
)
def test_bad_input_is_named_after_the_answers_before_it(problem, old, new, kept, words):
    given, expected = SAMPLES[problem]
    output, message = answered(problem, given.replace(old, new, 1))
    assert words in message
    assert output.splitlines() == expected.splitlines()[:kept]


@settings(max_examples=300)
@given(
    st.sampled_from(NATIVE_PROBLEMS), st.integers(0, 2**32), st.sampled_from([io.BytesIO, Trickle])
)
def test_the_native_reader_and_the_python_one_agree(name, seed, stream):
    problem, rng = problem_named(name), Random(seed)
    data = bytearray(problem.write(judges_format(name).generate(seed, 3)).encode())
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(data))
        junk = rng.choice(
            [b"", b" ", b"\n", b"\r", b"\t", b"0", b"9", b"-", b"M", b"\x1a", b"\xc2\xa0"]
        )
        data[at : at + rng.choice([0, 1, 3])] = junk
    assert answered(name, bytes(data), "native", stream) == answered(name, bytes(data), "dfs")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_empty_input_is_named(problem):
    assert "the input is empty" in answered(problem, "\n")[1]


@pytest.mark.parametrize("name", NATIVE_PROBLEMS)
def test_clean_input_never_reaches_python(name):
    from meldpath.solvers import _native

    problem = problem_named(name)
    text = problem.write(judges_format(name).generate(1, 40)).replace("\n", "\r\n")
    assert _native.judge(name, io.BytesIO(text.encode()).read1, io.BytesIO().write) is None


@settings(max_examples=600)
@given(st.sampled_from(PROBLEMS), st.binary() | st.text("0123 \n.*Xm").map(str.encode))
def test_any_bytes_are_answered_or_refused(problem, data):
    assert answered(problem, data)[0].isascii()


def test_a_walk_with_an_end_on_a_wall_is_no():
    assert answered("hdu1728", "2\n1 2\n*.\n1 1 1 1 1\n1 2\n*.\n1 1 1 2 1\n") == ("no\nno\n", "")


def test_each_problem_is_listed_under_its_own_name():
    assert [problem_named(name).name for name in PROBLEMS] == list(PROBLEMS)
