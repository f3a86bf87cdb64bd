"""The wrong rules that people give a link solver, each as a solver that follows it.

A board may have a million cells, so no solver here visits them all for each query.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from meldpath.core.board import Board, flat, with_cells
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.crosscheck.programs.examiner import Answer, Mistake
from meldpath.crosscheck.programs.examiners.boards.cases import under
from meldpath.crosscheck.programs.examiners.boards.marking import Marking, markings
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query, with_kinds

Solver = Callable[[Board, Query], int | None]  # The turns of its path, or None.
Named = tuple[str, Solver]

_MOST_CELLS_TO_SEARCH = 400  # In Python, with each of the many searches that mark too little.
_MOST_QUERIES_TO_REPLAY = 100


def wrong_rules(problem: BoardProblem) -> list[Mistake]:
    rules = [*_wrong_turns(problem), *_wrong_areas(problem), *_wrong_ends(problem)]
    if problem.kinds:
        rules += _wrong_kinds(problem)
    removing = "linked tiles are removed, but the queries are independent"
    return [
        *(Mistake(words, partial(_fits, problem, solver)) for words, solver in rules),
        Mistake(removing, partial(_fits_removing, problem)),
    ]


def wrong_searches(problem: BoardProblem) -> Iterator[Iterable[Mistake]]:
    """In two tiers, each of which is one mistake in a thousand forms."""
    for by_direction, words in (
        (False, "it marks cells as visited, instead of states (cell, direction, turns)"),
        (True, "it marks (cell, direction) as visited, instead of states that include the turns"),
    ):
        searches = markings(by_direction)
        yield (Mistake(words, partial(_fits_marking, problem, search)) for search in searches)


def _fits(problem: BoardProblem, solver: Solver, case: BoardCase, answer: Answer) -> bool:
    if answer.query is None:
        return answer.actual == answer.expected
    query = tuple(case.queries)[answer.query - 1]
    return answer.actual == problem.line(answer.query, solver(case.board, query))


def _fits_removing(problem: BoardProblem, case: BoardCase, answer: Answer) -> bool:
    place = answer.query or 1
    if place > _MOST_QUERIES_TO_REPLAY:
        return False
    board = case.board
    for query in tuple(case.queries)[: place - 1]:
        if problem.turns(board, query) is not None:
            board = with_kinds(board, {query.a: EMPTY, query.b: EMPTY})
    return _fits(problem, problem.turns, case._replace(board=board), answer)


def _fits_marking(problem: BoardProblem, search: Marking, case: BoardCase, answer: Answer) -> bool:
    if case.board.height * case.board.width > _MOST_CELLS_TO_SEARCH:
        return False
    if answer.query and answer.expected == problem.line(answer.query, None):
        return answer.actual == answer.expected  # Such a search loses paths, and invents none.
    return _fits(problem, search.turns, case, answer)


def _wrong_turns(problem: BoardProblem) -> Iterator[Named]:
    right = problem.turns

    def one_fewer(board: Board, query: Query) -> int | None:
        turns = right(board, query)
        return None if turns is None else turns - 1

    def limit_off_by(error: int, board: Board, query: Query) -> int | None:
        if query.rules.max_turns is not None:
            query = under(query, max_turns=max(0, query.rules.max_turns + error))
        return right(board, query)

    yield "straight paths are missed", lambda board, query: right(board, query) or None
    if problem.rules.max_turns is None:
        yield "it prints the turns; the segments are one more", one_fewer
        yield "the turn limit is 2, but this problem has none", _under(problem, max_turns=2)
        return
    yield "the turn limit is never applied", _under(problem, max_turns=None)
    for error, words in {
        -2: "two too low",
        -1: "one too low, as when the first step counts as a turn",
        1: "one too high",
        2: "two too high",
    }.items():
        yield f"the turn limit is {words}", partial(limit_off_by, error)


def _wrong_areas(problem: BoardProblem) -> Iterator[Named]:
    def kept_off(
        rows: Iterable[int], cols: Iterable[int], board: Board, query: Query
    ) -> int | None:
        """Walls off those rows and columns. -1 is the last."""
        cells = [(row % board.height, col) for row in rows for col in range(board.width)]
        cells += [(row, col % board.width) for col in cols for row in range(board.height)]
        walls = {cell: WALL for cell in cells if cell not in (query.a, query.b)}
        return problem.turns(with_kinds(board, walls), query)

    def boxed(board: Board, query: Query) -> int | None:
        (top, bottom), (left, right) = map(sorted, zip(query.a, query.b))
        rows = [row for row in (top - 1, bottom + 1) if 0 <= row < board.height]
        cols = [col for col in (left - 1, right + 1) if 0 <= col < board.width]
        return kept_off(rows, cols, board, query)

    if problem.rules.outside:
        yield "paths never go round the outside of the board", _under(problem, outside=False)
    else:
        yield "paths walk outside the board", _under(problem, outside=True)
    yield "paths stay within the rectangle between the two ends", boxed
    yield "paths never enter the last row", partial(kept_off, [-1], [])
    yield "paths never enter the last column", partial(kept_off, [], [-1])
    yield "paths never enter the last row or column", partial(kept_off, [-1], [-1])
    yield "paths never enter the first row or column", partial(kept_off, [0], [0])


def _wrong_ends(problem: BoardProblem) -> Iterator[Named]:
    def swapped(board: Board, query: Query) -> int | None:
        a, b = query.a[::-1], query.b[::-1]
        on_board = all(row < board.height and col < board.width for row, col in (a, b))
        return problem.turns(board, query._replace(a=a, b=b)) if on_board else None

    def never_at(distance: int, board: Board, query: Query) -> int | None:
        apart = abs(query.a[0] - query.b[0]) + abs(query.a[1] - query.b[1])
        return None if apart == distance else problem.turns(board, query)

    yield "the row and the column of each cell in a query are swapped", swapped
    yield "neighbouring cells never link", partial(never_at, 1)
    if problem.maze:
        yield 'a walk from a cell to itself gets "no"', partial(never_at, 0)


def _wrong_kinds(problem: BoardProblem) -> Iterator[Named]:
    right = problem.turns

    def to_itself(board: Board, query: Query) -> int | None:
        return 0 if query.a == query.b and board[query.a] else right(board, query)

    def any_to_itself(board: Board, query: Query) -> int | None:
        return 0 if query.a == query.b else right(board, query)

    def matching(match: Callable[[int, int], bool], board: Board, query: Query) -> int | None:
        if not match(board[query.a], board[query.b]):
            return None
        return right(with_kinds(board, {query.a: 1, query.b: 1}), query)

    def through_its_kind(board: Board, query: Query) -> int | None:
        kind = board[query.a]
        if kind == EMPTY or kind != board[query.b]:
            return None
        return right(with_kinds(_without(board, kind), {query.a: 1, query.b: 1}), query)

    def cut_to(bits: int, board: Board, query: Query) -> int | None:
        return right(_cut(board, bits), query)

    yield "a tile links to itself (the same cell twice)", to_itself
    yield "the same cell twice always links", any_to_itself
    yield "the two tiles are not checked to be equal", partial(matching, lambda a, b: a * b > 0)
    yield "two empty cells link", partial(matching, lambda a, b: a == b)
    yield "the two ends are not checked at all", partial(matching, lambda a, b: True)
    yield "paths pass through tiles of their own kind", through_its_kind
    for bits in (8, 16):
        yield f"tile numbers are cut to {bits} bits", partial(cut_to, bits)


def _under(problem: BoardProblem, **rules: int | None) -> Solver:
    return lambda board, query: problem.turns(board, under(query, **rules))


@lru_cache(maxsize=8)
def _without(board: Board, kind: int) -> Board:
    return with_cells(board, [EMPTY if cell == kind else cell for cell in flat(board)])


@lru_cache(maxsize=2)
def _cut(board: Board, bits: int) -> Board:
    modulus = 2**bits
    return with_cells(board, [cell % modulus for cell in flat(board)])
