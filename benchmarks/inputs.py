"""Seeded inputs in the judges' formats."""

from random import Random

import numpy as np

from meldpath import mahjong
from meldpath.crosscheck.inputs.hand_families import random_tiles
from meldpath.judges import hdu4431
from meldpath.judges.hand_problems import HandCase


def hands(count: int) -> bytes:
    """Every other hand is ready."""
    rng = Random(1)
    cases: list[HandCase] = []
    while len(cases) < count:
        case = HandCase(tuple(random_tiles(rng, 13)))
        if bool(mahjong.waits(case.hand)) == len(cases) % 2:
            cases.append(case)
    return hdu4431.PROBLEM.write(cases).encode()


def grid(cells: "np.ndarray[tuple[int, ...], np.dtype[np.bool_]]") -> bytes:
    text = np.full((cells.shape[0], 2 * cells.shape[1]), ord(" "), np.uint8)
    text[:, ::2], text[:, -1] = cells + ord("0"), ord("\n")
    return text.tobytes()


def boards(fills: list[float], rows: int, cols: int, queries: int) -> bytes:
    """Every tile is of one kind, and every query joins two different tiles."""
    rng, parts = np.random.default_rng(1), []
    for fill in fills:
        cells = rng.random((rows, cols)) < fill
        tiles = np.argwhere(cells) + 1
        first = rng.integers(len(tiles), size=queries)
        second = (first + rng.integers(1, len(tiles), size=queries)) % len(tiles)
        lines = (
            " ".join(map(str, ends)) for ends in np.hstack([tiles[first], tiles[second]]).tolist()
        )
        parts += [
            f"{rows} {cols}\n".encode(),
            grid(cells),
            "\n".join([str(queries), *lines, ""]).encode(),
        ]
    return b"".join(parts) + b"0 0\n"


def fills(count: int) -> list[float]:
    """From 0.2% to 80% full."""
    return list(np.geomspace(0.002, 0.8, count))
