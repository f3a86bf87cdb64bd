"""The exercises' small puzzles, which `mahjong` and `lianliankan` do not ask, by brute force.

A suit is a list of counts, with the ranks numbered from 0.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, permutations, product

from meldpath import lianliankan
from meldpath.core.board import Board, Cell
from meldpath.core.board_cells import EMPTY

Solution = tuple[int, ...]

RANKS = range(9)
MELDS = [(r, r, r) for r in RANKS] + [(r, r + 1, r + 2) for r in RANKS[:-2]]


def meld_counts(counts: list[int]) -> list[Solution]:
    """Each way to split a suit into melds: how many of each of MELDS."""
    chows = MELDS[len(RANKS) :]
    ways = []
    for taken in product(*(range(min(counts[r] for r in chow) + 1) for chow in chows)):
        left = [counts[r] - sum(n for n, chow in zip(taken, chows) if r in chow) for r in RANKS]
        if all(copies >= 0 and copies % 3 == 0 for copies in left):
            ways.append((*(copies // 3 for copies in left), *taken))
    return ways


def choices_of_melds(counts: list[int], n: int) -> list[Solution]:
    """Each choice of n melds that a suit has the tiles for, as places in MELDS, in order."""
    choices = []
    for chosen in combinations_with_replacement(range(len(MELDS)), n):
        tiles = [rank for meld in chosen for rank in MELDS[meld]]
        if all(tiles.count(r) <= counts[r] for r in RANKS):
            choices.append(chosen)
    return choices


def parts_without_melds(counts: list[int], size: int) -> list[Solution]:
    """Each way to keep `size` tiles of a suit, among which is no meld."""

    def has_a_meld(kept: Solution) -> bool:
        return any(all(kept[r] >= meld.count(r) for r in meld) for meld in MELDS)

    parts = product(*(range(copies + 1) for copies in counts))
    return [kept for kept in parts if sum(kept) == size and not has_a_meld(kept)]


def supported_values(domains: list[set[int]], total: int) -> list[set[int]]:
    """Of each domain, the values with which the others can make up the total. None is negative."""
    kept = []
    for i, domain in enumerate(domains):
        sums = 1  # Bit s says that the others can add up to s.
        for other in domains[:i] + domains[i + 1 :]:
            before, sums = sums, 0
            for value in other:
                sums |= before << value
        kept.append({value for value in domain if value <= total and sums >> (total - value) & 1})
    return kept


def spaced_rows(gaps: list[int]) -> list[Solution]:
    """Each full row in which pair k has gaps[k] tiles between its two: where each pair starts."""
    cells = list(range(2 * len(gaps)))
    rows = []
    for starts in permutations(cells, len(gaps)):
        ends = [start + gap + 1 for start, gap in zip(starts, gaps)]
        if sorted([*starts, *ends]) == cells:
            rows.append(starts)
    return rows


def staircases(down: int, right: int, turns: int) -> list[Solution]:
    """Each order of so many steps down (0) and right (1) that has exactly so many turns."""
    walks = [steps for steps in product((0, 1), repeat=down + right) if sum(steps) == right]
    return [steps for steps in walks if sum(a != b for a, b in pairwise(steps)) == turns]


def has_a_round_trip(board: Board) -> bool:
    """Whether a closed path visits each empty cell once. There are at least four."""
    cells = product(range(board.height), range(board.width))
    start, *others = [cell for cell in cells if board[cell] == EMPTY]

    def are_neighbours(a: Cell, b: Cell) -> bool:
        return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1

    def gets_home(here: Cell, unvisited: set[Cell]) -> bool:
        if not unvisited:
            return are_neighbours(here, start)
        steps = [cell for cell in unvisited if are_neighbours(here, cell)]
        return any(gets_home(cell, unvisited - {cell}) for cell in steps)

    return gets_home(start, set(others))


def rounds_for_two(board: Board) -> int | None:
    """The fewest rounds that clear a board, with at most two moves in each."""

    def after_a_round(position: Board) -> Iterator[Board]:
        moves = lianliankan.moves(position)
        for i, move in enumerate(moves):
            after = lianliankan.play(position, *move)
            yield after
            for other in moves[:i]:
                if set(move).isdisjoint(other):
                    yield lianliankan.play(after, *other)

    positions, rounds = {board}, 0
    while positions:
        if any(not position.tiles() for position in positions):
            return rounds
        positions = {after for position in positions for after in after_a_round(position)}
        rounds += 1
    return None


def piles_clear(piles: list[list[int]]) -> bool:
    """Whether the piles can be emptied by taking the last tiles of two, when those are equal."""

    @cache
    def clears(heights: Sequence[int]) -> bool:
        tops = {p: piles[p][height - 1] for p, height in enumerate(heights) if height}
        for move in combinations(tops, 2):
            after = tuple(height - 1 if p in move else height for p, height in enumerate(heights))
            if tops[move[0]] == tops[move[1]] and clears(after):
                return True
        return not tops

    return clears(tuple(map(len, piles)))
