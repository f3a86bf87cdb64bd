"""HDU 1728, Escape the Maze: is there a walk between two free cells with at most k turns?"""

import re
from collections.abc import Iterator, Sequence

from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.errors import quoted
from meldpath.core.limits import MAX_TURNS
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query, ends_on, ends_text
from meldpath.judges.source import Source
from meldpath.lianliankan import CLASSIC, Board, Rules


def read(source: Source) -> Iterator[BoardCase]:
    for _ in source.counted_cases("maze"):
        height, width = source.shape()
        if not height:
            raise source.error("a maze needs at least one row and one column")
        line = source.line
        board = Board([_row(source, f"row {i + 1} of {height}", width) for i in range(height)])
        turns, *numbers = source.numbers(5, "the query k x1 y1 x2 y2")
        a, b = ends_on(source, board, numbers, x_first=True)
        rules = Rules(max_turns=turns if turns <= MAX_TURNS else None)
        yield BoardCase(board, (Query(a, b, rules, source.line),), line)


def _row(source: Source, what: str, width: int) -> list[int]:
    spaced = len(source.peek() or "") == 1
    if spaced:
        row = "".join(source.record(width, what, "cell"))
    else:
        (row,) = source.record(1, what, "word")
    stray = re.search("[^.*]", row)
    if stray:
        raise source.error(f'{quoted(stray[0])} cannot be part of {what}; a row holds "." and "*"')
    if len(row) != width:
        raise source.error(f"{what} has {len(row)} cells, but the width, given second, is {width}")
    return [WALL if cell == "*" else EMPTY for cell in row]


def write(cases: Sequence[BoardCase]) -> str:
    lines = [str(len(cases))]
    for board, (query,), _ in cases:
        lines.append(f"{board.height} {board.width}")
        lines += ["".join("*" if kind else "." for kind in row) for row in board.rows]
        turns = MAX_TURNS if query.rules.max_turns is None else query.rules.max_turns
        lines.append(f"{turns} {ends_text(query, x_first=True)}")
    return "\n".join([*lines, ""])


PROBLEM = BoardProblem(
    name="hdu1728",
    rules=CLASSIC,
    read=read,
    write=write,
    line=lambda _, turns: "no" if turns is None else "yes",
    shape="yes|no",
    largest=(100, 100),
    most_queries=1,
    most_cases=100,
    maze=True,
)
