import pytest

from meldpath import InputError, SolveTimeout
from meldpath.crosscheck import clearing_fault
from meldpath.lianliankan import CLASSIC, SHISEN_SHO, Rules, clear, deal, difficulty
from tests.oracles.boards import chance_to_lose


@pytest.mark.parametrize("rules", [CLASSIC, Rules(gravity=True), Rules(max_turns=1)])
@pytest.mark.parametrize("wanted", [(0, 0.1), (0.3, 0.6), (0.6, 1)])
def test_the_exact_chance_is_in_the_range_and_the_shape_stays(wanted, rules):
    shape = [[1, 1, 1, 1, -1], [1, 1, 1, 1, -1], [1, 1, 1, 1, 0]]
    board = deal(shape=shape, seed=1, difficulty=wanted, rules=rules)
    chance = chance_to_lose(board.rows, rules)
    assert wanted[0] <= chance <= wanted[1]
    assert chance < 1
    assert [[min(kind, 1) for kind in row] for row in board.rows] == shape
    assert sorted(map(len, board.tiles().values())) == [4, 4, 4]


@pytest.mark.parametrize("rules", [SHISEN_SHO, Rules(outside=True, gravity=True)])
@pytest.mark.parametrize("wanted", [(0.1, 0.3), (0.9, 1)])
def test_levels_of_full_size(wanted, rules):
    board = deal(8, 18, seed=1, difficulty=wanted, rules=rules)
    assert wanted[0] <= difficulty(board, seed=7, rules=rules) <= wanted[1]
    assert clearing_fault(board, clear(board, rules=rules), rules=rules) is None


def test_a_seed_fixes_the_level():
    first, again, other = (deal(4, 6, seed=seed, difficulty=(0.4, 0.6)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"difficulty": 0.5}, r"a range \(low, high\)"),
        ({"difficulty": "ab"}, "a range"),
        ({"difficulty": (0.6, 0.4)}, "a range"),
        ({"difficulty": (0, float("nan"))}, "a range"),
        ({"difficulty": (40, 60)}, "from 0 to 1"),
        ({"difficulty": (0.5, 0.5)}, "too narrow"),
        ({"difficulty": (0, 1), "solvable": False}, "plain shuffle"),
        ({"difficulty": (0.1, 1), "copies": 2}, "no move can spoil"),
        ({"difficulty": (0.5, 1), "kinds": 1}, "1,500 tries, which ended at 0.00"),
    ],
)
def test_a_range_that_cannot_be_reached_is_refused(how, words):
    with pytest.raises(InputError, match=words):
        deal(2, 4, seed=1, **how)


def test_the_time_limit_covers_the_tuning():
    with pytest.raises(SolveTimeout):
        deal(10, 20, kinds=1, difficulty=(0.5, 1), time_limit=0.1)
