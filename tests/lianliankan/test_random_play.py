import math
from random import Random

import pytest

from meldpath import InputError, SolveTimeout
from meldpath.core.board_rules import GRAVITIES
from meldpath.lianliankan import Board, Rules, deal, difficulty
from tests.helpers import HIDE_NATIVE, python
from tests.oracles.boards import chance_to_lose

HALF = [[1, 2, 1], [2, 1, 1]]


def is_near(share, chance, games):
    """Within five standard errors, and so exact where the chance is 0 or 1."""
    return abs(share - chance) <= 5 * math.sqrt(chance * (1 - chance) / games)


def small_board(rng):
    cells = [1] * 4 + [2] * 4 + rng.choice([[3, 3, 3, 3], [3, 3, 0, -1], [3, 3, 0, 0]])
    rng.shuffle(cells)
    return Board([cells[:4], cells[4:8], cells[8:]])


@pytest.mark.parametrize("gravity", [False, *GRAVITIES])
def test_the_share_is_the_exact_chance_under_every_rule(gravity):
    rng, open_games = Random(str(gravity)), 0
    for seed in range(20):
        board, turns = small_board(rng), [2, 0, 1, 3, None][seed % 5]
        rules = Rules(max_turns=turns, outside=seed % 4 == 0, gravity=gravity)
        chance = chance_to_lose(board.rows, rules)
        assert is_near(difficulty(board, 20_000, seed, rules=rules), chance, 20_000), (board, rules)
        open_games += 0 < chance < 1
    assert open_games >= 2


@pytest.mark.parametrize("backend", ["dfs", "graph"])
@pytest.mark.parametrize("gravity", [False, "down"])
def test_the_games_in_python(backend, gravity):
    rules = Rules(gravity=gravity, max_turns=1)
    rows = ((1, 2, 1), (2, 1, 1))
    share = difficulty(rows, 200, 1, rules=rules, backend=backend)
    assert is_near(share, chance_to_lose(rows, rules), 200)


def test_a_board_too_wide_for_one_word():
    assert is_near(difficulty([row + [-1] * 70 for row in HALF], 10_000, 1), 0.5, 10_000)


def test_boards_that_leave_no_doubt():
    assert [difficulty(rows) for rows in ([[0]], [[1, 1]], [[1, 1, 1]], [[1, -1, 1]])] == [
        0,
        0,
        1,
        1,
    ]


def test_a_seed_fixes_the_games():
    assert difficulty(HALF, seed=1) == difficulty(HALF, seed=1)
    assert len({difficulty(HALF, seed=seed) for seed in range(5)}) > 1


@pytest.mark.parametrize(
    ("how", "words"),
    [({"games": 0}, "games must"), ({"seed": "x"}, "seed must"), ({"rules": 2}, "rules must")],
)
def test_bad_arguments(how, words):
    with pytest.raises(InputError, match=words):
        difficulty(HALF, **how)


def test_the_limits():
    with pytest.raises(InputError, match="too many"):
        difficulty([[1] * 200] * 200)
    with pytest.raises(SolveTimeout):
        difficulty(deal(90, 90, kinds=30, solvable=False), 10**9, time_limit=0.05)


def test_a_long_run_shows_progress_on_a_terminal_and_can_be_interrupted():
    done = python(
        "import signal, sys\n"
        "from meldpath.lianliankan import difficulty\n"
        "class Terminal:\n"
        "    isatty = flush = lambda self: True\n"
        "    def write(self, text):\n"
        "        if '/1000000000' in text: signal.raise_signal(signal.SIGINT)\n"
        "sys.stderr = Terminal()\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try: difficulty([[1, 1]], 10**9, time_limit=60)\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    assert done.stdout == "stopped\n"


def test_without_the_native_solvers():
    done = python(
        HIDE_NATIVE + "from meldpath.lianliankan import *\n"
        "level = deal(2, 3, kinds=2, seed=1, difficulty=(0.3, 0.7))\n"
        f"print(round(difficulty({HALF}, seed=1), 1), level.rows)"
    )
    share, rows = done.stdout.split(" ", 1)
    assert share == "0.5"
    assert 0.3 <= chance_to_lose(eval(rows), Rules()) <= 0.7
