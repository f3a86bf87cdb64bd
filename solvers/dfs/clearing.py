"""The reference search for clearing a board: try every move, and remember the lost positions."""

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Move, tile_count
from meldpath.core.board_results import Clearing
from meldpath.core.board_rules import Rules
from meldpath.core.sliding import without
from meldpath.solvers.dfs.link import each_move

HONOURED = frozenset({"max_turns", "outside", "gravity"})


def clear(board: Board, rules: Rules, deadline: Deadline) -> Clearing | None:
    moves_to_win = tile_count(board) / 2  # With an odd count, it is never reached.
    lost: set[bytes] = set()
    played: list[Move] = []
    stack = [(board, each_move(board, rules, deadline))]
    while len(played) < moves_to_win:
        deadline.left()
        position, untried = stack[-1]
        move = next(untried, None)
        if move:
            after = without(position, *move, rules)
            if after._cells not in lost:
                played.append(move)
                stack.append((after, each_move(after, rules, deadline)))
        elif played:
            lost.add(position._cells)
            played.pop()
            stack.pop()
        else:
            return None
    return Clearing(tuple(played), board, rules)
