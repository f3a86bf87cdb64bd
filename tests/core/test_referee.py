import pytest

from meldpath.crosscheck import clearing_fault, decomposition_fault, path_fault
from meldpath.lianliankan import SHISEN_SHO, Rules
from meldpath.mahjong import STANDARD, Decomposition, Group, Tile

BOARD = [[1, 2, 1], [0, 0, 0]]
BELOW = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
ABOVE = [(0, 0), (-1, 0), (-1, 1), (-1, 2), (0, 2)]


def reading(form, text):
    return Decomposition(
        form, (Group(kind, Tile(t)) for kind, t in map(str.split, text.split(",")))
    )


def test_readings():
    assert decomposition_fault("123m55z", reading("standard", "chow 1m, pair 5z")) is None
    assert "each tile" in decomposition_fault("123m55z", reading("standard", "pung 1m, pair 5z"))
    assert "one numbered suit" in decomposition_fault(
        "89m1p55z", reading("standard", "chow 8m, pair 5z")
    )
    assert "called" in decomposition_fault("55z [123m]", reading("standard", "pair 5z"))
    pairs = ",".join(f"pair {t}z" for t in "1234567")
    assert decomposition_fault("11223344556677z", reading("seven_pairs", pairs)) is None
    assert "one pair" in decomposition_fault("11223344556677z", reading("standard", pairs))
    assert "rules" in decomposition_fault(
        "11223344556677z", reading("seven_pairs", pairs), rules=STANDARD
    )
    assert "differ" in decomposition_fault(
        "11223344556666z", reading("seven_pairs", pairs.replace("7", "6"))
    )


def test_legal_paths():
    assert path_fault(BOARD, (0, 0), (0, 2), BELOW) is None
    assert path_fault(BOARD, (0, 0), (0, 2), ABOVE, rules=SHISEN_SHO) is None


@pytest.mark.parametrize(
    ("cells", "rules", "words"),
    [
        (ABOVE, Rules(), "crosses"),
        (BELOW, Rules(max_turns=1), "2 turns"),
        ([(0, 0), (0, 1), (0, 2)], Rules(), "crosses"),
        ([(0, 0), (1, 1), (0, 2)], Rules(), "jumps"),
        (BELOW[:3] + BELOW[1:], Rules(max_turns=None), "reverses"),
        (BELOW[:-1], Rules(), "both ends"),
        (7, Rules(), "list of"),
    ],
)
def test_illegal_paths(cells, rules, words):
    assert words in path_fault(BOARD, (0, 0), (0, 2), cells, rules=rules)


def test_clearings():
    inner, outer = ((0, 1), (0, 2)), ((0, 0), (0, 3))
    assert clearing_fault([[1, 2, 2, 1]], [inner, outer]) is None
    assert "move 1" in clearing_fault([[1, 2, 2, 1]], [outer, inner])
    assert "leave 2 tiles" in clearing_fault([[1, 2, 2, 1]], [inner])
    bottom, top = ((1, 0), (1, 1)), ((0, 0), (0, 1))
    assert clearing_fault([[1, 1], [2, 2]], [bottom, bottom], rules=Rules(gravity=True)) is None
    assert "move 2" in clearing_fault([[1, 1], [2, 2]], [bottom, top], rules=Rules(gravity=True))
