"""How the time and the memory of reading a file grow with its size."""

import random
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.timing import medians, show
from meldpath.core.notation.hand_lists import hands_in
from meldpath.lianliankan import Board
from meldpath.mahjong import Hand

_SMALL, _LARGE = 1_000, 10_000  # Lines.
_WIDTH = 20
_ROUNDS = 5
_NUMBERS, _WORDS = list(map(str, range(37))), ["cat", "dog", "owl", "."]


def _board(cells: list[str], separator: str, lines: int) -> str:
    rng = random.Random(0)
    rows = [2 * rng.choices(cells, k=_WIDTH // 2) for _ in range(lines)]
    return "\n".join(separator.join(row) for row in rows)


def _code(lines: int) -> str:
    return "int board[][] = {{" + _board(_NUMBERS, ",", lines).replace("\n", "},\n{") + "}};"


def _hands(lines: int) -> str:
    return "id,seat,hand\n" + "".join(f"{n},E,123m456p789s1122z\n" for n in range(lines))


_FILES: dict[str, tuple[Callable[[int], str], Callable[[str], object]]] = {
    "numbers and commas": (partial(_board, _NUMBERS, ","), Board.parse),
    "words and spaces": (partial(_board, _WORDS, " "), Board.parse),
    "source code": (_code, Board.parse),
    "a table of hands": (_hands, partial(hands_in, read=Hand)),
}


def growth(baselines: Path | None, folder: Path) -> None:
    table = [["file", f"{_LARGE:,} lines", "time", "memory"]]
    for name, (write, read) in _FILES.items():
        readings = [partial(read, write(lines)) for lines in (_SMALL, _LARGE)]
        short, long = medians(readings, _ROUNDS)
        less, more = map(_peak_memory, readings)
        table.append([name, f"{long:.2f} s", f"{long / short:.1f}x", f"{more / less:.1f}x"])
    show("Reading a file, and its growth at ten times the size", table)


def _peak_memory(action: Callable[[], object]) -> int:
    tracemalloc.start()
    action()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
