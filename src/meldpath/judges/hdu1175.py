"""HDU 1175, Lianliankan: do two tiles link with at most two turns, inside the board?"""

from array import array
from collections.abc import Iterator, Sequence

from meldpath.core.board import Board, from_grid
from meldpath.core.board_cells import Grid
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query, ends_on, ends_text
from meldpath.judges.source import Source
from meldpath.lianliankan import CLASSIC


def read(source: Source) -> Iterator[BoardCase]:
    while source.has_more():
        height, width = source.shape()
        if not height:
            source.close("0 0")
            return
        line, cells = source.line, array("i")
        for row in range(height):
            cells.extend(source.numbers(width, f"row {row + 1} of {height}"))
        board = from_grid(Grid(height, width, cells.tobytes(), {}))
        yield BoardCase(board, _queries(source, board), line)


def _queries(source: Source, board: Board) -> Iterator[Query]:
    (count,) = source.numbers(1, "the number of queries", shared=False)
    for i in range(count):
        a, b = ends_on(source, board, source.numbers(4, f"query {i + 1} of {count}"), x_first=False)
        yield Query(a, b, CLASSIC, source.line)


def write(cases: Sequence[BoardCase]) -> str:
    lines = []
    for board, queries, _ in cases:
        ends = [ends_text(query, x_first=False) for query in queries]
        lines += [f"{board.height} {board.width}", *(" ".join(map(str, r)) for r in board.rows)]
        lines += [str(len(ends)), *ends]
    return "\n".join([*lines, "0 0", ""])


PROBLEM = BoardProblem(
    name="hdu1175",
    rules=CLASSIC,
    read=read,
    write=write,
    line=lambda _, turns: "NO" if turns is None else "YES",
    shape="YES|NO",
    largest=(1000, 999),
    most_queries=49,
    most_cases=None,
    kinds=True,
)
