import shlex

import pytest

from tests.crosscheck.programs.checking import check, command, script

HEAD = "from meldpath import crosscheck, lianliankan, mahjong\n"
# Thirteen digits of one suit. The answer is the ranks that win, and may be an empty line.
ONE_SUIT = """problem = crosscheck.Problem(
    mahjong.waits,
    rules=mahjong.STANDARD,
    write=lambda hand: "".join(str(tile.rank) for tile in hand.tiles),
    answer=lambda waits: " ".join(str(tile.rank) for tile in waits),
    legal=lambda hand: sum(hand.counts[:9]) == 13,
    join=lambda cases: "\\n".join([str(len(cases)), *cases]),
)"""
SOLVER = """
def wins(tiles, pair):
    if not tiles:
        return True
    a = tiles[0]
    for group in [[a, a, a], [a, a + 1, a + 2]] + [[a, a]] * pair:
        rest = list(tiles)
        if all(tile in rest and not rest.remove(tile) for tile in group):
            if wins(rest, pair and len(group) == 3):
                return True
for _ in range(int(input())):
    hand = list(map(int, input()))
    assert len(hand) == 13
    print(*[t for t in range(1, 10) if hand.count(t) < MOST and wins(sorted(hand + [t]), True)])
"""
SQUARES = """problem = crosscheck.Problem(
    lambda n: [k * k for k in range(1, n + 1)],
    inputs={"few": [1, 2], "many": range(3, 6)},
    write=str,
    answer=lambda squares, number: "\\n".join([f"Case {number}:", *map(str, squares)]),
)"""


@pytest.fixture
def problem(tmp_path):
    def saved(text):
        (tmp_path / "Mine.py").write_text(HEAD + text)
        return tmp_path / "Mine.py"

    return saved


def test_one_of_our_questions_in_the_users_format(problem, tmp_path):
    path = problem(ONE_SUIT)
    report = check(path, "--cases", 40, *script("MOST = 4" + SOLVER))
    assert (report["verdict"], "--melds" in report["not_tested"][-1]) == ("agree", True)
    report = check(path, "--cases", 300, "--save", tmp_path, *script("MOST = 5" + SOLVER))
    count, hand = report["input"].split()
    (extra,) = set(report["actual"].split()) - set(report["expected"].split())
    assert (report["verdict"], count, len(hand), hand.count(extra)) == ("wrong-answer", "1", 13, 4)
    assert "fifth_copy=True" in report["diagnosis"]
    assert shlex.split(report["replay"])[3:6] == ["--seed", "0", "--cases"]


def test_any_function_with_its_inputs(problem):
    path = problem(SQUARES)
    solver = "print('Case 1:', *[k * k for k in range(1, min(int(input()), {}) + 1)], sep='\\n')"
    report = check(path, *script(solver.format(9)))
    assert (report["verdict"], report["cases"]) == ("agree", 5)
    report = check(path, *script(solver.format(3)))
    assert (report["verdict"], report["input"]) == ("wrong-answer", "4\n")


def test_a_question_may_change_its_arguments(problem):
    text = "problem = crosscheck.Problem(list.pop, inputs=[[1, 2]], write=str, answer=str)"
    report = check(problem(text), *script("print(input()[1])"))
    assert (report["input"], report["expected"], report["diagnosis"]) == ("[1, 2]\n", "2\n", None)


def test_inputs_may_be_arrays(problem):
    inputs = "[numpy.array([1, 1]), numpy.array([1, 2])]"
    text = f"problem = crosscheck.Problem(max, inputs={inputs}, write=str, answer=str)"
    report = check(problem(f"import numpy; {text}"), *script("print(1)"))
    assert (report["verdict"], report["input"]) == ("wrong-answer", "[1 2]\n")


def test_generate(problem, tmp_path):
    done = command("generate", problem(SQUARES), "--family", "many", "--expected", tmp_path / "out")
    assert (done.stdout, (tmp_path / "out").read_text()) == ("3\n", "Case 1:\n1\n4\n9\n")
    assert "no join=" in command("generate", problem(SQUARES), "--cases", 2).stderr
    count, *hands = command("generate", problem(ONE_SUIT), "--cases", 3).stdout.split()
    assert (count, list(map(len, hands))) == ("3", [13, 13, 13])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 1", "must set problem ="),
        ("problem = crosscheck.Problem(len, write=str, answer=str)", "give some with inputs="),
        ("problem = crosscheck.Problem(mahjong.waits, write=1, answer=str)", "write= must be a"),
        (
            ONE_SUIT.replace("str(tile.rank) for tile in hand", "1 / 0 for _ in hand"),
            "line 5: write=",
        ),
        (ONE_SUIT.replace("mahjong.STANDARD", "lianliankan.CLASSIC"), "needs rules like"),
        (SQUARES.replace("write=str", "write=lambda n: [n]"), "must return text, not list"),
        (SQUARES.replace("write=str", "write=str, legal=lambda n: False"), "no legal case"),
    ],
)
def test_a_fault_in_the_file_is_named(problem, text, words):
    done = command("generate", problem(text))
    assert (done.status, words in done.stderr) == (2, True), done.stderr
