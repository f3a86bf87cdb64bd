from collections import Counter
from random import Random

import pytest

from meldpath import InputError, SolveTimeout
from meldpath.core.board_rules import GRAVITIES
from meldpath.crosscheck import clearing_fault
from meldpath.lianliankan import SHISEN_SHO, Board, Rules, clear, deal, moves, shuffle
from tests.helpers import HIDE_NATIVE, python
from tests.oracles import boards as board_oracle


def counts(board):
    return sorted(map(len, board.tiles().values()))


def outline(rows):
    return tuple(tuple(min(kind, 1) for kind in row) for row in rows)


def clears(board, rules):
    return clearing_fault(board, clear(board, rules=rules, time_limit=60), rules=rules) is None


@pytest.mark.parametrize("turns", [0, 1, 2, None])
@pytest.mark.parametrize("gravity", [False, True])
@pytest.mark.parametrize("size", [(6, 12, 4), (4, 9, 2), (5, 6, 6), (1, 12, 4)])
def test_deals_clear(size, gravity, turns):
    rules = Rules(max_turns=turns, gravity=gravity)
    board = deal(*size, seed=5, rules=rules)
    assert set(counts(board)) == {size[2]}
    assert clears(board, rules)
    assert board == deal(*size, seed=5, rules=rules) != deal(*size, seed=6, rules=rules)


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_the_classic_size_under_each_gravity(gravity):
    rules = Rules(gravity=gravity, outside=True)
    board = deal(9, 16, seed=1, rules=rules)
    assert counts(board) == [4] * 36
    assert clears(board, rules)


@pytest.mark.parametrize(
    ("size", "rules", "first_row"),
    [
        ((6, 10), Rules(), (8, 1, 1, 2, 9, 3, 15, 1)),
        ((4, 9, 2), Rules(max_turns=0, gravity=True), (13, 8, 6, 6, 12, 2, 2, 1)),
        ((8, 10), Rules(gravity=True), (1, 1, 18, 2, 16, 17, 5, 8)),
        ((11, 16), Rules(outside=True, gravity=True), (38, 5, 36, 20, 44, 16, 27, 2)),
    ],
)
def test_a_seed_deals_the_board_that_it_always_has(size, rules, first_row):
    assert deal(*size, seed=2, rules=rules).rows[0][:8] == first_row


@pytest.mark.parametrize("rules", [Rules(), Rules(outside=True, gravity=True)])
def test_deals_look_shuffled(rules):
    # A shuffle of 8x18 has 262 * 3/143 = 5.5 equal neighbours; pairs laid in reverse have dozens.
    boards = [deal(8, 18, seed=seed, rules=rules) for seed in range(20)]
    assert sum(len(moves(board, rules=Rules(max_turns=0))) for board in boards) / 20 < 11


def test_a_shape_is_dealt_just_when_some_deal_clears():
    rng, dealt = Random(1), Counter()
    for seed in range(400):
        shape = outline([[rng.choice([1, 1, 0, -1]) for _ in range(4)] for _ in range(3)])
        cells = sum(row.count(1) for row in shape)
        if cells % 2 or not cells:
            continue
        gravity = rng.choice([False, rng.choice(GRAVITIES)])
        rules = Rules(max_turns=rng.choice([0, 1, 2]), outside=seed % 3 == 0, gravity=gravity)
        possible = board_oracle.clears(shape, rules)
        dealt[possible] += 1
        if possible:
            board = deal(shape=shape, copies=2, seed=seed, rules=rules)
            assert outline(board.rows) == shape
            assert board_oracle.clears(board.rows, rules)
        else:
            with pytest.raises(InputError, match="no tiles on these cells can clear"):
                deal(shape=shape, copies=2, seed=seed, rules=rules)
    assert min(dealt[True], dealt[False]) > 40


def test_a_shape_with_many_traps():
    # In each S, taking the middle pair strands the other two. A random game seldom avoids all 40.
    shape = [[1, 1, -1, -1] * 40, [-1, 1, 1, -1] * 40]
    rules = Rules(max_turns=0)
    board = deal(shape=shape, seed=1, rules=rules)
    assert outline(board.rows) == outline(shape)
    assert clears(board, rules)


def test_kinds_share_the_pairs():
    assert counts(deal(4, 5, kinds=4, seed=1)) == [4, 4, 6, 6]
    assert deal(4, 6, kinds=4, seed=1) == deal(4, 6, 6, seed=1) == deal(4, 6, 6, 1, kinds=4)
    assert not deal(shape=[["x", "x"], ["y", "z"]], seed=1).labels


CHECKERED = [[0, 1] * 5, [1, 0] * 5] * 5
# With one turn, the tile in the middle row is the only partner of the other three.
FORKED = [[1, -1, 1], [0, 0, 1], [-1, 1, -1]]
# The tile in the corner is three turns from any other, wherever they fall.
POCKET = [[1] * 8 + [-1] * 4] * 4 + [
    [1] * 8 + [-1, 0, 0, 0],
    [1] * 8 + [-1, 0, -1, 0],
    [1] * 7 + [0, 0, 0, -1, 1],
]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"rows": 3, "cols": 3}, "9 cells cannot be filled, as tiles leave in pairs"),
        ({"rows": 2, "cols": 3}, "6 cells cannot be filled with 4 copies"),
        ({"rows": 2, "cols": 3, "copies": 3}, "copies must be even"),
        ({"rows": 2, "cols": 3, "kinds": 4}, "each needs a pair"),
        ({"rows": 2, "cols": 3, "kinds": 0}, "kinds must be"),
        ({"rows": 2, "cols": 4, "kinds": 2, "copies": 2}, "just one of the two"),
        ({"rows": 0, "cols": 4}, "rows must be"),
        ({"rows": 4}, "cols must be"),
        ({"rows": 10**5, "cols": 10**5}, "too large"),
        ({"rows": 200, "cols": 200}, "too many to clear"),
        ({}, "or a shape"),
        ({"rows": 1, "cols": 2, "shape": [[1, 1]]}, "either"),
        ({"shape": "# #\n# #"}, "# is a wall"),
        ({"shape": [[1, 1], [1]]}, "the shape: row 2"),
        ({"shape": [[1, 1, 1, -1, 1]]}, "walls cut off 1 cell at row 1, column 5"),
        ({"shape": POCKET, "rules": Rules(gravity=True), "time_limit": 5}, "turns cuts off 1 cell"),
        ({"shape": CHECKERED, "kinds": 5, "rules": Rules(max_turns=0)}, "turns cuts off 25 cells"),
        ({"shape": FORKED, "rules": Rules(max_turns=1)}, "all alike"),
    ],
)
def test_a_refusal_gives_the_reason(arguments, words):
    with pytest.raises(InputError, match=words):
        deal(**arguments)


@pytest.mark.parametrize("gravity", [False, "left", "to-middle-row"])
def test_a_shuffle_keeps_the_tiles_the_cells_and_the_labels(gravity):
    rules = Rules(gravity=gravity)
    stuck = Board("cat dog # 7\ndog cat . 9\n7 9 9 #\n. . 9 .")
    board = shuffle(stuck, seed=3, rules=rules)
    assert outline(board.rows) == outline(stuck.rows)
    assert sorted(sum(board.rows, ())) == sorted(sum(stuck.rows, ()))
    assert board.labels == stuck.labels
    assert board_oracle.clears(board.rows, rules)
    assert board == shuffle(stuck, seed=3, rules=rules)
    assert len({shuffle(stuck, seed=seed, rules=rules) for seed in range(5)}) > 1


def test_shuffles_that_cannot_be_made():
    with pytest.raises(InputError, match='"dog" has an odd count, 1'):
        shuffle([["cat", "cat", "dog"]])
    with pytest.raises(InputError, match="walls cut off 1 cell"):
        shuffle([[1, -1, 1]])
    with pytest.raises(SolveTimeout):
        shuffle([[1, 2], [2, 1]], time_limit=0)
    assert shuffle([[1, -1, 1]], rules=SHISEN_SHO).rows == ((1, -1, 1),)
    assert shuffle([[0, -1]]).rows == ((0, -1),)


def test_shapes_without_the_native_solvers():
    done = python(
        HIDE_NATIVE + "from meldpath.lianliankan import *\n"
        "rules = Rules(gravity='up')\n"
        "board = deal(shape=[[0, 1, 1, -1], [1, 1, 1, 1]], kinds=3, rules=rules)\n"
        "print(status(board, rules=rules), status(shuffle([[1, 2], [2, 1]])))"
    )
    assert done.stdout == "winnable winnable\n"


def test_a_large_deal_with_gravity_clears():
    rules = Rules(gravity=True)
    board = deal(26, 40, seed=1, rules=rules)
    assert counts(board) == [4] * 260
    assert clears(board, rules)
