import signal
import subprocess
import sys
import time
from random import Random

import pytest
from hypothesis import given

from meldpath import InputError, SolveTimeout
from meldpath.core.board_rules import GRAVITIES
from meldpath.crosscheck import clearing_fault
from meldpath.lianliankan import SHISEN_SHO, Rules, clear, deal, hint, play, status
from tests import strategies
from tests.oracles import boards as board_oracle

# A deadlock in one corner. A search over positions must first try every order of the other moves.
HOPELESS = [[1, 2, -1] + [3] * 24, [2, 1, -1] + [3] * 24]
# The same beside a shuffle, whose positions are too varied for a decision diagram as well.
CORNER = [[1, 2, -1], [2, 1, -1]] + [[-1, -1, -1]] * 6
SHUFFLE = deal(8, 24, copies=16, seed=1, solvable=False).rows
SLOW = {
    "native": ([[*left, *right] for left, right in zip(CORNER, SHUFFLE)], Rules(gravity=True)),
    "dfs": (HOPELESS, Rules()),
    "cpsat": ([list(row) for row in deal(12, 20, seed=1, solvable=False).rows], SHISEN_SHO),
}


@pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
@given(strategies.games, strategies.board_rules)
def test_clearing_matches_brute_force(backend, board, rules):
    clearing = clear(board, rules=rules, backend=backend)
    assert (clearing is not None) == board_oracle.clears(board.rows, rules)
    assert clearing is None or clearing_fault(board, clearing, rules=rules) is None


@pytest.mark.parametrize("copies", [2, 4, 6])
def test_backends_agree_on_a_thousand_deals(copies):
    rng, verdicts = Random(copies), set()
    for seed in range(1000):
        turns = rng.choice([0, 1, 2, 2, 3, None])
        gravity = rng.choice(GRAVITIES) if rng.random() < 0.4 else False
        rules = Rules(max_turns=turns, outside=rng.random() < 0.5, gravity=gravity)
        board = deal(*rng.choice([(3, 4), (2, 6), (6, 2)]), copies, seed, solvable=False)
        backends = ["native", "dfs"]
        if not rules.gravity and seed % 2 == 0:  # The model takes most of the time.
            backends.append("cpsat")
        found = [clear(board, rules=rules, backend=backend) for backend in backends]
        assert len({clearing is None for clearing in found}) == 1, (board, rules)
        assert not any(clearing_fault(board, c, rules=rules) for c in found if c)
        verdicts.add(found[0] is None)
    assert verdicts == {True, False}


def test_pairing_agrees_with_the_model_where_it_has_to_learn():
    verdicts = []
    for seed in range(25):
        rules = Rules(outside=seed % 2 == 0, max_turns=2 - seed % 3 // 2)
        board = deal(6, 8, 4 if seed % 5 else 6, seed, solvable=False)
        verdicts.append(clear(board, rules=rules) is None)
        assert verdicts[-1] == (clear(board, rules=rules, backend="cpsat") is None)
    assert set(verdicts) == {True, False}


@given(strategies.games, strategies.board_rules)
def test_play_hint_and_status(board, rules):
    options, winnable = (
        board_oracle.moves(board.rows, rules),
        board_oracle.clears(board.rows, rules),
    )
    for a, b in options:
        assert play(board, a, b, rules=rules).rows == board_oracle.after(
            board.rows, a, b, rules.gravity
        )
    expected = (
        ("winnable" if options else "cleared") if winnable else ("lost" if options else "stuck")
    )
    assert status(board, rules=rules) == expected
    move = hint(board, rules=rules)
    assert (move is not None) == (expected == "winnable")
    assert move is None or board_oracle.clears(
        board_oracle.after(board.rows, *move, rules.gravity), rules
    )


def test_an_illegal_move_says_why():
    with pytest.raises(InputError, match="differ"):
        play([[1, 2, 1]], (0, 0), (0, 1))
    with pytest.raises(InputError, match="no path"):
        play([[1, 2, 1]], (0, 0), (0, 2))


@pytest.mark.parametrize("backend", SLOW)
def test_out_of_time_is_not_impossible(backend):
    board, rules = SLOW[backend]
    with pytest.raises(SolveTimeout):
        clear(board, rules=rules, backend=backend, time_limit=0.2)
    assert (
        clear([[*board[0][:-1], 999], *board[1:]], rules=rules, backend=backend, time_limit=0)
        is None
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
@pytest.mark.parametrize("backend", SLOW)
@pytest.mark.usefixtures("children_hear_ctrl_c")
def test_ctrl_c_stops_a_search(backend):
    code = (
        "import meldpath.models.board.clearing; from meldpath import lianliankan;"
        "from meldpath.lianliankan import *; print(flush=True);"
        f"clear({SLOW[backend][0]}, rules={SLOW[backend][1]}, backend={backend!r}, time_limit=100)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as search:
        search.stdout.readline()
        time.sleep(0.5)
        search.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in search.communicate(timeout=30)[1]
