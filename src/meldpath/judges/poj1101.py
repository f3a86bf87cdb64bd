"""POJ 1101, The Game: the fewest straight segments between two pieces, round the outside too."""

import re
from collections.abc import Iterator, Sequence

from meldpath.core.errors import InputError, counted, quoted
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query, ends_on, ends_text
from meldpath.judges.source import Source
from meldpath.lianliankan import Board, Rules

RULES = Rules(max_turns=None, outside=True)


def read(source: Source) -> Iterator[BoardCase]:
    while source.has_more():
        height, width = source.shape("the width and height", swap=True)
        if not height:
            source.close("0 0")
            return
        line = source.line
        if source.on_line():
            raise source.error("the width and height must stand alone on their line")
        rows = _rows(source, height, width)
        board = Board([[0 if cell == " " else 1 for cell in row.ljust(width)] for row in rows])
        yield BoardCase(board, _pairs(source, board), line)


def _rows(source: Source, height: int, width: int) -> list[str]:
    """An editor may strip the spaces that end a row, so an empty line can be a row or a gap."""
    size_line = source.line
    lines = list(_lines_before_the_pairs(source, width))
    without_empty = [text for text in lines if text]
    without_blank = [text for text in lines if text.strip()]
    for rows in (lines, without_empty, without_blank):
        if len(rows) == height:
            return [text.rstrip() for text in rows]
    fault = f"the height is {height}, but the board has {counted(len(lines), 'row')}"
    if "" in lines and len(lines) > height:
        fault += "; remove the blank lines that are not rows"
    raise InputError(f"line {size_line}: {fault}")


def _lines_before_the_pairs(source: Source, width: int) -> Iterator[str]:
    while True:
        text = source.peek_line()
        if text is None or re.match(r"\s*[0-9]", text):
            return
        row = source.take_line().rstrip()
        stray = re.search("[^Xx ]", row)
        if stray:
            raise source.error(f'{quoted(stray[0])} is not a cell; a row holds "X" and spaces')
        if len(row) > width:
            raise source.error(
                f"the row has {len(row)} cells, but the width, given first, is {width}"
            )
        yield text


def _pairs(source: Source, board: Board) -> Iterator[Query]:
    while True:
        numbers = source.numbers(4, 'a pair or the closing "0 0 0 0"')
        if not any(numbers):
            return
        a, b = ends_on(source, board, numbers, x_first=True)
        yield Query(a, b, RULES, source.line)


def write(cases: Sequence[BoardCase]) -> str:
    lines = []
    for board, queries, _ in cases:
        lines.append(f"{board.width} {board.height}")
        lines += ["".join("X" if kind else " " for kind in row) for row in board.rows]
        lines += [*(ends_text(query, x_first=True) for query in queries), "0 0 0 0"]
    return "\n".join([*lines, "0 0", ""])


def _answer(number: int, turns: int | None) -> str:
    if turns is None:
        return f"Pair {number}: impossible."
    return f"Pair {number}: {turns + 1} segments."


PROBLEM = BoardProblem(
    name="poj1101",
    rules=RULES,
    read=read,
    write=write,
    line=_answer,
    shape=r"Board #\d+:|Pair \d+: (impossible|-?\d+ segments)\.|",
    largest=(75, 75),
    most_queries=30,  # The judge states no limit.
    most_cases=None,
    heading="Board #{}:",
)
