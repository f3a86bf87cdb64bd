"""The wrong rules that people give a link solver, each as a solver that follows it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from meldpath.core.board import Board, Cell, flat, with_cells
from meldpath.core.sliding import without
from meldpath.crosscheck.programs.hand_mistakes import Imitation
from meldpath.crosscheck.programs.marking import Marking, markings
from meldpath.judges.problems import BoardCase, BoardProblem, Query

Turns = Callable[[Board, Query], int | None]  # A solver: the turns of its path, or None.


def mistakes(problem: BoardProblem) -> Iterator[list[tuple[str, Imitation]]]:
    """Wrong rules, and then wrong searches."""

    def imitate(solver: Turns) -> Imitation:
        return lambda n, case: list(problem.lines(n, (solver(case.board, q) for q in case.queries)))

    def removing(number: int, case: BoardCase) -> list[str]:
        board, answers = case.board, []
        for query in case.queries:
            answers.append(problem.turns(board, query))
            board = board if answers[-1] is None else without(board, query.a, query.b, query.rules)
        return list(problem.lines(number, answers))

    def marked(search: Marking, board: Board, query: Query) -> int | None:
        # Such a search loses paths, and never invents one.
        return None if problem.turns(board, query) is None else search.turns(board, query)

    rules = [(words, imitate(solver)) for words, solver in _wrong_rules(problem)]
    yield [*rules, ("linked tiles are removed, but the queries are independent", removing)]
    words = {
        False: "it marks cells as visited, instead of states (cell, direction, turns)",
        True: "it marks (cell, direction) as visited, instead of states that include the turns",
    }
    for by_direction in words:
        searches = (search for search in markings() if search.by_direction == by_direction)
        yield [(words[by_direction], imitate(partial(marked, search))) for search in searches]


def _wrong_rules(problem: BoardProblem) -> Iterator[tuple[str, Turns]]:
    right: Turns = problem.turns

    def under(change: Callable[[Any], dict[str, Any]]) -> Turns:
        return lambda board, q: right(board, q._replace(rules=replace(q.rules, **change(q.rules))))

    def reading(change: Callable[[Board, Query, Cell, int], int]) -> Turns:
        """`change` gives what the solver takes a cell to hold."""

        def solver(board: Board, q: Query) -> int | None:
            cells = enumerate(flat(board))
            return right(
                with_cells(
                    board, (change(board, q, divmod(at, board.width), k) for at, k in cells)
                ),
                q,
            )

        return solver

    def fenced(allowed: Callable[[Board, Query, Cell], bool]) -> Turns:
        return reading(lambda b, q, cell, k: k if k or cell in q[:2] or allowed(b, q, cell) else -1)

    def swapped(board: Board, q: Query) -> int | None:
        a, b = q.a[::-1], q.b[::-1]
        on_board = all(row < board.height and col < board.width for row, col in (a, b))
        return right(board, q._replace(a=a, b=b)) if on_board else None

    def boxed(board: Board, q: Query, cell: Cell) -> bool:
        return all(min(p, r) <= at <= max(p, r) for p, r, at in zip(q.a, q.b, cell))

    if problem.rules.outside:
        yield "paths never go round the outside of the board", under(lambda _: {"outside": False})
        yield "it prints the turns; the segments are one more", lambda b, q: _less(right(b, q))
        yield "the turn limit is 2, but this problem has none", under(lambda _: {"max_turns": 2})
    else:
        yield "paths walk outside the board", under(lambda _: {"outside": True})
        yield "the turn limit is never applied", under(lambda _: {"max_turns": None})
        for off, words in {
            -2: "two too low",
            -1: "one too low, as when the first step counts as a turn",
            1: "one too high",
            2: "two too high",
        }.items():
            limit = partial(lambda off, rules: {"max_turns": max(0, rules.max_turns + off)}, off)
            yield f"the turn limit is {words}", under(limit)
    yield "the row and the column of each cell in a query are swapped", swapped
    yield "paths stay within the rectangle between the two ends", fenced(boxed)
    yield "paths never enter the last row", fenced(lambda b, _, cell: cell[0] < b.height - 1)
    yield "paths never enter the last column", fenced(lambda b, _, cell: cell[1] < b.width - 1)
    yield (
        "paths never enter the last row or column",
        fenced(lambda b, _, c: c[0] < b.height - 1 and c[1] < b.width - 1),
    )
    yield "paths never enter the first row or column", fenced(lambda _, __, cell: min(cell) > 0)
    yield "neighbouring cells never link", lambda b, q: None if _apart(q) == 1 else right(b, q)
    yield "straight paths are missed", lambda b, q: right(b, q) or None
    if problem.maze:
        yield (
            'a walk from a cell to itself gets "no"',
            lambda b, q: right(b, q) if _apart(q) else None,
        )
    if not problem.kinds:
        return

    yield (
        "a tile links to itself (the same cell twice)",
        lambda b, q: right(b, q) if _apart(q) else 0 if b[q.a] else None,
    )
    yield "the same cell twice always links", lambda b, q: right(b, q) if _apart(q) else 0
    yield "the two tiles are not checked to be equal", reading(lambda b, q, c, k: min(k, 1))
    yield (
        "two empty cells link",
        reading(lambda b, q, c, k: 1 if c in q[:2] and not b[q.a] + b[q.b] else k),
    )
    yield "the two ends are not checked at all", reading(lambda b, q, c, k: 1 if c in q[:2] else k)
    yield (
        "paths pass through tiles of their own kind",
        reading(lambda b, q, c, k: 0 if k == b[q.a] and c not in q[:2] else k),
    )
    for bits in (8, 16):
        cut = partial(lambda bits, b, q, c, kind: kind % 2**bits, bits)
        yield f"tile numbers are cut to {bits} bits", reading(cut)


def _apart(query: Query) -> int:
    return abs(query.a[0] - query.b[0]) + abs(query.a[1] - query.b[1])


def _less(turns: int | None) -> int | None:
    return None if turns is None else turns - 1
