"""Both puzzles, answered by each backend side by side."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from meldpath import lianliankan, mahjong
from meldpath.core.board import flat
from meldpath.core.board_results import outline
from meldpath.drawing.columns import columns
from meldpath.drawing.terminal import board_text
from meldpath.solvers.choice import backends

BOARD = """
    A . . . B .
    C # . . . .
    . B . C # .
    . . . . . A
"""


def side_by_side(ask: Callable[..., Any], model: str, words: Callable[[Any], str]) -> None:
    rows = []
    for backend in reversed(backends(model)):
        ask(backend=backend)  # The first call loads the backend's library.
        start = time.perf_counter()
        answer = ask(backend=backend)
        rows.append(
            [f"  {backend}", f"{1000 * (time.perf_counter() - start):7.3f} ms", words(answer)]
        )
    print(columns(rows), end="\n\n")


def main() -> None:
    winning, waiting = mahjong.Hand("11122233344455m"), mahjong.Hand("2223456777m456p")
    print(f"In which ways does {winning} win?")
    side_by_side(
        partial(mahjong.decompositions, winning), "cpsat", lambda rs: f"{len(rs)} readings"
    )
    print(*(f"  {reading}" for reading in mahjong.decompositions(winning)), sep="\n", end="\n\n")
    print(f"Which tiles complete {waiting}?")
    side_by_side(partial(mahjong.waits, waiting), "cpsat", lambda waits: " ".join(map(str, waits)))

    board, ends = lianliankan.Board.parse(BOARD), [(0, 0), (3, 5)]
    print("Do the two A tiles link?")
    link = partial(lianliankan.find_path, board, *ends)
    side_by_side(link, "graph", lambda path: f"yes: {path.turns} turns, {path.steps} steps")
    if path := link():
        print(board_text(flat(board), board.width, board.labels, outline(path), ends))


if __name__ == "__main__":
    main()
