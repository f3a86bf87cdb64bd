"""Checks an answer against the rules alone, sharing nothing with the models or the solvers.

Each `..._fault` function returns what is wrong with the answer, or None when nothing is.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from meldpath.core import board_rules, hand_rules
from meldpath.core.board import Board, BoardLike, Cell, as_board, cell_on, flat, without
from meldpath.core.errors import InputError, counted
from meldpath.core.hand import HandLike, as_hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.tiles import CHOW_STARTS, ORPHANS

__all__ = ["clearing_fault", "decomposition_fault", "path_fault"]


def decomposition_fault(
    hand: HandLike, reading: Decomposition, *, rules: hand_rules.Rules = hand_rules.RIICHI
) -> str | None:
    hand = as_hand(hand)
    concealed = [group for group in reading.groups if not group.called]
    if any(group.kind == "chow" and group.tile not in CHOW_STARTS for group in concealed):
        return "a chow must be three ranks in a row of one numbered suit"
    if tuple(group for group in reading.groups if group.called) != hand.melds:
        return "the called melds are not those of the hand"
    if sorted(tile for group in concealed for tile in group.tiles) != list(hand.tiles):
        return "the groups do not use each tile of the hand once"

    kinds = Counter(group.kind for group in concealed)
    tiles = tuple(sorted(group.tile for group in concealed))
    if reading.form == "standard":
        melds_and_pair = kinds["pair"] == 1 and kinds.keys() <= {"pung", "chow", "pair"}
        return None if melds_and_pair else "a standard hand is pungs, chows and exactly one pair"
    if reading.form == "seven_pairs" and rules.seven_pairs != "off":
        if rules.seven_pairs == "distinct" and len(set(tiles)) < len(tiles):
            return "the seven pairs must differ"
        return None if kinds == {"pair": 7} else "these are not seven pairs"
    if reading.form == "thirteen_orphans" and rules.thirteen_orphans:
        orphans = tiles == ORPHANS and kinds == {"single": 12, "pair": 1}
        return None if orphans else "these are not the thirteen orphans and a pair"
    return f"the form {reading.form} does not win under these rules"


def path_fault(
    board: BoardLike, a: Cell, b: Cell, path: Any, *, rules: board_rules.Rules = board_rules.CLASSIC
) -> str | None:
    """`path` is a Path, or every cell from `a` to `b`. It need not be the shortest."""
    board = as_board(board)
    a, b = cell_on(board, a), cell_on(board, b)
    try:
        cells = [(int(row), int(col)) for row, col in getattr(path, "cells", path)]
    except (TypeError, ValueError):
        return "a path is a list of (row, col) cells"
    if fault := ends_fault(board, a, b):
        return fault
    if cells[:1] != [a] or cells[-1] != b:
        return f"the path must run from {a} to {b}, with both ends included"
    for here, there in pairwise(cells):
        if abs(here[0] - there[0]) + abs(here[1] - there[1]) != 1:
            return f"the path jumps from {here} to {there}"
    for before, cell, after in zip(cells, cells[1:], cells[2:]):
        if not _is_open(board, cell, rules):
            return f"the path crosses {cell}, which is not an empty cell"
        if before == after:
            return f"the path reverses at {cell}"
    turns = len(corners_of(cells))
    if not rules.allows(turns):
        return f"the path has {counted(turns, 'turn')}, and the limit is {rules.max_turns}"
    return None


def clearing_fault(
    board: BoardLike, clearing: Any, *, rules: board_rules.Rules = board_rules.CLASSIC
) -> str | None:
    """`clearing` is a Clearing, or its list of moves."""
    board = as_board(board)
    moves = getattr(clearing, "moves", clearing)
    try:
        pairs = [(cell_on(board, a), cell_on(board, b)) for a, b in moves]
    except InputError as error:
        return str(error)
    except (TypeError, ValueError):
        return "a clearing is a list of (a, b) moves"
    for number, (a, b) in enumerate(pairs, 1):
        if fault := move_fault(board, a, b, rules):
            return f"move {number}: {fault}"
        board = without(board, a, b, rules.gravity)
    left = sum(map(len, board.tiles().values()))
    return f"the moves leave {counted(left, 'tile')} on the board" if left else None


def ends_fault(board: Board, a: Cell, b: Cell) -> str | None:
    if a == b:
        return "a tile does not link to itself"
    if min(board[a], board[b]) <= 0:
        return "both cells must hold a tile"
    return None if board[a] == board[b] else "the two tiles differ"


def move_fault(board: Board, a: Cell, b: Cell, rules: board_rules.Rules) -> str | None:
    blocked = "no path joins the two tiles within the limit on turns"
    return ends_fault(board, a, b) or (None if line_of_sight(board, a, b, rules) else blocked)


def corners_of(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    triples = zip(cells, cells[1:], cells[2:])
    return tuple(cell for p, cell, q in triples if p[0] != q[0] and p[1] != q[1])


def line_of_sight(board: Board, a: Cell, b: Cell, rules: board_rules.Rules) -> list[Cell] | None:
    """The ends and corners of a link, by its definition: with k turns a tile sees whatever is in
    a straight line from an empty cell that it sees with k - 1. A move comes without its path.
    """
    outlines = {a: [a]}
    corners: Iterable[Cell] = [a]
    turns = 0
    while corners and rules.allows(turns):
        seen = {}
        for corner in corners:
            for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                cell = corner[0] + down, corner[1] + right
                while _is_open(board, cell, rules):
                    if cell not in outlines and cell not in seen:
                        seen[cell] = [*outlines[corner], cell]
                    cell = cell[0] + down, cell[1] + right
                if cell == b:
                    return [*outlines[corner], b]
        outlines |= seen
        corners, turns = seen, turns + 1
    return None


def _is_open(board: Board, cell: Cell, rules: board_rules.Rules) -> bool:
    row, col = cell
    if 0 <= row < board.height and 0 <= col < board.width:
        return flat(board)[row * board.width + col] == 0
    return rules.outside and -1 <= row <= board.height and -1 <= col <= board.width
