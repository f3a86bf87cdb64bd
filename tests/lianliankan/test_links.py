import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meldpath import InputError
from meldpath.crosscheck import path_fault
from meldpath.lianliankan import Board, Rules, batch, find_path, moves
from tests import strategies
from tests.oracles import boards as board_oracle

every_backend = pytest.mark.parametrize("backend", ["native", "dfs", "graph"])
small = strategies.links(st.integers(1, 4), st.integers(1, 5))
wide = strategies.links(st.integers(2, 6), st.integers(60, 135))
tall = strategies.links(st.integers(60, 135), st.integers(2, 6))


def cost(path):
    return path and (path.turns, path.steps)


@every_backend
@settings(max_examples=300)
@given(small, strategies.board_rules)
def test_the_path_is_the_best_of_brute_force(backend, link, rules):
    board, a, b = link
    path = find_path(board, a, b, rules=rules, backend=backend)
    assert cost(path) == board_oracle.best_link(board.rows, a, b, rules)
    assert path is None or path_fault(board, a, b, path, rules=rules) is None


@every_backend
@given(small, strategies.board_rules)
def test_moves_are_those_of_brute_force(backend, link, rules):
    assert list(moves(link[0], rules=rules, backend=backend)) == board_oracle.moves(
        link[0].rows, rules
    )


@given(wide | tall, strategies.board_rules)
def test_backends_agree_past_64_cells(link, rules):
    board, a, b = link
    native, dfs, graph = (
        find_path(*link, rules=rules, backend=x) for x in ("native", "dfs", "graph")
    )
    assert cost(native) == cost(dfs) == cost(graph)
    assert native is None or path_fault(board, a, b, native, rules=rules) is None
    assert batch.connects(board, [[*a, *b]], rules=rules).tolist() == [dfs is not None]


@pytest.mark.parametrize("outside", [False, True])
@pytest.mark.parametrize(
    ("shape", "kinds"),
    [((28, 28), 40), ((29, 28), 2), ((28, 29), 40), ((61, 30), 300), ((8, 70), 6), ((62, 62), 900)],
)
def test_moves_where_a_board_outgrows_half_a_word_or_a_word(shape, kinds, outside):
    rng = np.random.default_rng(kinds)
    numbers = [*rng.integers(1, 2**31, kinds - 2), 1, 1 + 2**30]  # The last two differ in one bit.
    rows = rng.choice(numbers, shape) * (rng.random(shape) < 0.2)
    rules = Rules(max_turns=1 + outside, outside=outside)
    found = moves(rows, rules=rules)
    assert found
    assert found == moves(rows, rules=rules, backend="dfs")


@every_backend
def test_a_long_winding_path_needs_no_recursion(backend):
    rows = [[0] * 40 if r % 2 == 0 else [-1] * 40 for r in range(81)]
    for r in range(1, 81, 2):
        rows[r][-1 if r % 4 == 1 else 0] = 0
    rows[0][0] = rows[80][39] = 1
    path = find_path(rows, (0, 0), (80, 39), rules=Rules(max_turns=None), backend=backend)
    assert cost(path) == (80, 41 * 39 + 80)


@pytest.mark.parametrize("cell", [(0, 3), (-1, 0), (0.5, 0), "a1", (0, 2**70)])
def test_bad_cells(cell):
    with pytest.raises(InputError):
        find_path([[1, 0, 1]], (0, 0), cell)


def test_batches_across_threads():
    rng = np.random.default_rng(0)
    board, queries = Board(rng.random((8, 8)) < 0.5), rng.integers(8, size=(300, 4))
    expected = [bool(find_path(board, q[:2], q[2:], backend="dfs")) for q in queries]
    many = np.tile(queries, (50, 1))
    assert any(expected)
    assert batch.connects(board, many.astype(np.uint8), threads=3).tolist() == expected * 50
    many[[5000, 9000], 1] = 2**32
    with pytest.raises(InputError, match=r"row 5000: .*off the board"):
        batch.connects(board, many, threads=3)
