import math
import os
from contextlib import suppress
from itertools import combinations, compress, product
from random import Random

import numpy as np
import pandas as pd
import pytest

from meldpath import InputError
from meldpath.core.arguments import Deadline
from meldpath.core.board_rules import GRAVITIES
from meldpath.core.notation.board_lists import read_lists
from meldpath.crosscheck import clearing_fault
from meldpath.lianliankan import Board, Rules, batch, clear, deal, moves
from meldpath.mahjong import Tile
from meldpath.solvers import _native
from meldpath.solvers.native.board import links, mended
from tests.oracles import boards as board_oracle

SWEEP = int(os.environ.get("MELDPATH_BOARD_SWEEP", "1"))  # Times as many boards.


def search(native_search, board, rules, work=math.inf):
    return native_search(board._cells, board.height, board.width, rules, math.inf, work)


def saturates(board, rules):
    """None if the board is so open that it has too many positions for a quick test."""
    with suppress(TimeoutError):
        return search(_native.clears_by_saturation, board, rules, work=3e4 * min(SWEEP, 5))
    return None


def scattered(rng, height, width, pairs, kinds):
    """With walls, and tiles in mid-air."""
    cells = [1 + pair % kinds for pair in range(pairs)] * 2
    cells += rng.choices([0, -1], [3, 1], k=height * width - len(cells))
    rng.shuffle(cells)
    return Board([cells[at : at + width] for at in range(0, len(cells), width)])


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_the_searches_for_hard_boards_match_brute_force(gravity):
    rng, verdicts = Random(gravity), set()
    for _ in range(40 * SWEEP):
        board = scattered(rng, *rng.choice([(3, 4), (4, 3)]), rng.randint(4, 6), rng.randint(3, 6))
        rules = Rules(gravity=gravity, outside=rng.random() < 0.3)
        order = search(_native.clear_hard, board, rules)
        assert (order is not None) == board_oracle.clears(board.rows, rules), (board, rules)
        assert order is None or clearing_fault(board, order, rules=rules) is None
        assert saturates(board, rules) == (order is not None), (board, rules)
        verdicts.add(order is None)
    assert verdicts == {True, False}


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_the_three_searches_agree_where_wins_are_scarce(gravity):
    # The first search tests every pair afresh, so a link that another misses would show.
    rng, verdicts = Random(gravity), []
    for _ in range(200 * SWEEP):
        height, width = rng.randint(4, 7), rng.randint(4, 7)
        pairs = height * width // 2 - rng.randint(0, 5)
        board = scattered(rng, height, width, pairs, rng.randint(pairs * 2 // 3, pairs))
        rules = Rules(gravity=gravity, outside=rng.random() < 0.5)
        order = search(_native.clear_hard, board, rules)
        assert (order is None) == (search(_native.clear, board, rules) is None), (board, rules)
        verdicts.append(saturates(board, rules))
        assert verdicts[-1] in (order is not None, None), (board, rules)
    assert min(verdicts.count(True), verdicts.count(False)) > len(verdicts) / 20


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_the_three_searches_agree_on_full_boards_with_the_ring(gravity):
    # Here the beam takes its links from the heights of the piles alone.
    rules, verdicts = Rules(gravity=gravity, outside=True), set()
    for seed in range(100 * SWEEP):
        board = deal(*Random(seed).choice([(4, 5), (5, 4), (4, 6), (6, 4)]), 2, seed, False)
        clears = search(_native.clear, board, rules) is not None
        order = search(_native.clear_hard, board, rules)
        assert (order is not None) == clears, (board, rules)
        assert saturates(board, rules) in (clears, None), (board, rules)
        assert order is None or clearing_fault(board, order, rules=rules) is None
        verdicts.add(clears)
    assert verdicts == {True, False}


def test_a_lost_board_with_a_hundred_million_positions_is_proved_lost():
    board = deal(8, 18, seed=102, solvable=False)
    assert clear(board, rules=Rules(outside=True, gravity="left"), time_limit=60) is None


def test_two_threads_give_the_same_moves_each_time():
    board, rules = deal(8, 18, seed=108, solvable=False), Rules(outside=True, gravity="left")
    first, second = (search(_native.clear_hard, board, rules) for _ in range(2))
    assert first == second
    assert clearing_fault(board, first, rules=rules) is None


def test_a_limit_stops_both_threads():
    # Both searches take seconds here, and the call returns only once both have stopped.
    board, rules = deal(8, 18, seed=103, solvable=False), Rules(outside=True, gravity="left")
    with pytest.raises(TimeoutError):
        search(_native.clear_hard, board, rules, work=1e6)


@pytest.mark.parametrize(
    ("gravity", "rows"),
    [
        ("up", [[4, 1, 5], [2, 1, 4], [3, 3, -1], [1, 2, 2], [2, 5, 1]]),
        ("left", [[1, 2, 9, 3], [4, 5, 2, 1], [7, 7, 5, 10], [4, 3, 6, 6], [8, 9, 8, 10]]),
        ("down", [[9, 1, 5, 6, 1], [8, 5, 3, 2, 2], [4, 9, 1, 1, 3], [7, 7, 4, 8, 6]]),
    ],
)
def test_a_move_that_loses_now_can_win_later(gravity, rows):
    rules = Rules(gravity=gravity)
    assert clearing_fault(rows, search(_native.clear_hard, Board(rows), rules), rules=rules) is None


@pytest.mark.parametrize("seed", [8, 83])
def test_the_beam_wins_where_the_first_search_gives_up(seed):
    board, rules = deal(10, 16, seed=seed, solvable=False), Rules(outside=True, gravity=True)
    with pytest.raises(TimeoutError):
        search(_native.clear, board, rules, work=2e7)
    assert clearing_fault(board, clear(board, rules=rules, time_limit=60), rules=rules) is None


class Rows(list):
    def __iter__(self):
        return reversed(self)


ODD_CELLS = [
    True,
    None,
    "a",
    "1",
    2.0,
    2.5,
    -2,
    2**31,
    2**70,
    -(2**70),
    np.int64(3),
    Tile("2m"),
    [],
]
DTYPES = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "q", ">i4", "?", "f8", "O", "m8[s]"]


def spellings(rng):
    height, width = rng.randint(1, 4), rng.randint(1, 5)
    kinds = [-1, 0, 1, 2, 127, 255, 2**31 - 1]
    rows = [rng.choices(kinds[: rng.randint(2, 7)], k=width) for _ in range(height)]
    yield from (rows, tuple(map(tuple, rows)), Rows(rows), [Rows(row) for row in rows])
    yield from ([*rows, rows[0][1:]], [*rows, 7], [[] for _ in rows], rows[0], [], None)
    yield [*rows, [*rows[0][1:], rng.choice(ODD_CELLS)]]

    array = np.array(rows).astype(rng.choice(DTYPES))
    yield from (array, array.T, array[::-1, ::2], array[:0], array[0], array[None])
    yield from (np.broadcast_to(array[0], (3, width)), np.ma.masked_equal(rows, 0))
    yield from (pd.DataFrame(rows), np.array(rows) - 1, np.array(rows) * 2)
    yield np.frombuffer(b"x" + np.array(rows).tobytes(), np.int64, offset=1).reshape(height, width)


def test_the_fast_way_in_agrees_with_the_python_reader():
    rng, taken, refused = Random(1), 0, 0
    for _ in range(200):
        for rows in spellings(rng):
            fast = _native.clean_grid(rows)
            try:
                expected = read_lists(rows)
            except InputError:
                refused += 1
                assert fast is None, rows
            else:
                taken += fast is not None
                assert fast in (None, expected), rows
    assert min(taken, refused) > 800


def test_clean_rows_never_reach_the_python_reader(monkeypatch):
    monkeypatch.setattr("meldpath.core.board.read_lists", None)
    assert Board([[1, -1]]) == Board(np.array([[1, -1]]))


def test_the_fast_way_in_keeps_the_limits_and_copies_the_rows():
    with pytest.raises(InputError, match="too large"):
        Board([[0] * 6000] * 6000)
    array = np.ones((2, 2), np.int32)
    board = Board(array)
    array[0, 0] = 2
    assert board.rows == ((1, 1), (1, 1))


@pytest.mark.parametrize("turns", [2, 3])
@pytest.mark.parametrize("size", [(5, 200), (200, 5), (66, 70), (12, 14)])
def test_the_moves_of_many_equal_tiles_are_those_of_single_pairs(size, turns):
    # Where most mates do not link, moves come from a shared flood, which no single pair uses.
    rng = np.random.default_rng(size)
    for outside, tiles in product((False, True), (80, 160, size[0] * size[1] // 4) * SWEEP):
        cells = np.zeros(size[0] * size[1], int)
        cells[:tiles] = rng.choice([1, 2, -1], tiles, p=[0.9, 0.05, 0.05])
        board = Board(rng.permutation(cells).reshape(size))
        rules = Rules(max_turns=turns, outside=outside)
        pairs = [pair for equal in board.tiles().values() for pair in combinations(equal, 2)]
        linked = batch.connects(board, [(*a, *b) for a, b in pairs], rules=rules)
        assert moves(board, rules=rules) == tuple(sorted(compress(pairs, linked)))


@pytest.mark.parametrize("turns", [3, 4, 7, 12, 30, None])
def test_the_moves_across_winding_regions_are_those_of_the_plain_search(turns):
    # Kinds that are 256 apart share a place in the table of a flood's sources.
    rng = np.random.default_rng(turns or 0)
    for shape, filled in [((12, 14), 0.5), ((3, 70), 0.4), ((9, 9), 0.2)] * SWEEP:
        kinds = rng.choice([-1, 1, 2, 257, 258, 513], shape)
        board = Board(kinds * (rng.random(shape) < filled))
        rules = Rules(max_turns=turns, outside=bool(rng.integers(2)))
        assert moves(board, rules=rules) == moves(board, rules=rules, backend="dfs")


@pytest.mark.parametrize("turns", [3, None])
def test_a_move_that_is_met_from_several_sides_counts_once_against_the_limit(turns):
    cells = np.zeros((15, 15), int)
    cells[1::2, 1::2] = 1
    cells[7, :] = -1
    board, rules = Board(cells), Rules(max_turns=turns)
    count = len(moves(board, rules=rules, backend="dfs"))
    assert len(links(board, rules).moves(rules, count)) == count
    for most in (0, count // 3, count - 1):
        assert links(board, rules).moves(rules, most) is None


@pytest.mark.parametrize("turns", [2, None])
def test_every_two_tiles_of_a_diagonal_link(turns):
    diagonal = [(at, at) for at in range(200)]
    assert moves(np.eye(200), rules=Rules(max_turns=turns)) == tuple(combinations(diagonal, 2))


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_a_mended_board_keeps_its_tiles_and_clears_greedily(gravity):
    rng, mended_boards = Random(gravity), 0
    for _ in range(12 * SWEEP):
        board = scattered(rng, 6, 8, rng.randint(21, 24), rng.choice([5, 12, 21]))
        turns = rng.choice([0, 1, 2, 2, None])
        rules = Rules(gravity=gravity, outside=rng.random() < 0.5, max_turns=turns)
        after = mended(board, rules, Deadline())
        if after is None:  # Walls may cut tiles off.
            continue
        mended_boards += 1
        assert sorted(sum(after.rows, ())) == sorted(sum(board.rows, ()))
        assert (np.sign(after.rows) == np.sign(board.rows)).all()
        order = search(_native.clear_greedily, after, rules)
        assert clearing_fault(after, order, rules=rules) is None
    assert mended_boards >= 8
