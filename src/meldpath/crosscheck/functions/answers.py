"""Judges an answer to each question. A judge says what is wrong with it, or None.

Answers may take any ordinary form: tiles as Tile, text or index, and collections in any order.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from meldpath import lianliankan, mahjong
from meldpath.core import referee
from meldpath.core.board import as_board
from meldpath.core.hand import as_hand, changed
from meldpath.core.notation.tile_values import as_tiles
from meldpath.core.referee.boards import corners_of, move_fault
from meldpath.core.sliding import without
from meldpath.core.tiles import Tile


class Trial(NamedTuple):
    args: tuple[Any, ...]
    rules: Any
    expected: Any
    actual: Any


Judge = Callable[[Trial], str | None]


def same(form: Callable[[Any], object]) -> Judge:
    """Compares the two answers once each is put into one form."""
    return lambda t: None if form(t.actual) == form(t.expected) else "the answers differ"


def plain(answer: Any) -> Any:
    return answer.tolist() if hasattr(answer, "tolist") else answer


def tiles(answer: Any) -> list[Tile]:
    items = getattr(answer, "tiles", answer)
    return as_tiles(items) if isinstance(items, str) else sorted(map(Tile, items))


def copies(answer: Mapping[Any, int]) -> dict[Tile, int]:
    return {Tile(tile): count for tile, count in answer.items()}


def groups(reading: Any) -> list[list[Tile]]:
    reading = reading.split() if isinstance(reading, str) else getattr(reading, "groups", reading)
    return sorted(map(tiles, reading))


def discards(answer: Iterable[Any]) -> list[tuple[Tile, int, list[tuple[Tile, int]]]]:
    rows = ((d.tile, d.shanten, d.useful_tiles) if hasattr(d, "tile") else d for d in answer)
    return sorted((Tile(tile), n, sorted(copies(useful).items())) for tile, n, useful in rows)


def pairs(answer: Iterable[Any]) -> list[list[tuple[int, ...]]]:
    return sorted(sorted(map(tuple, move)) for move in answer)


def readings(t: Trial) -> str | None:
    def refereed(answer: Any) -> list[str]:
        real = [reading for reading in answer if isinstance(reading, mahjong.Decomposition)]
        faults = (referee.decomposition_fault(t.args[0], r, rules=t.rules) for r in real)
        return [fault for fault in faults if fault]

    if (faults := refereed(t.actual)) and not refereed(t.expected):
        return faults[0]
    return same(lambda answer: sorted(map(groups, answer)))(t)


def found(answer: Any) -> bool:
    return plain(answer) is not None and plain(answer) is not False


def witnessed(t: Trial, noun: str, fault: Callable[[Any], str | None]) -> str | None:
    """For answers of which many may be right. True and False stand for "some" and "none".

    A reference for a variant of the rules may give what our referee refuses, and then overrules it.
    """
    if found(t.actual) != found(t.expected):
        return f"there is {'a' if found(t.expected) else 'no'} {noun}"
    if not found(t.actual) or plain(t.actual) is True:
        return None
    return fault(t.actual) if plain(t.expected) is True or not fault(t.expected) else None


def path(t: Trial) -> str | None:
    def cost(answer: Any) -> tuple[int, int]:
        cells = list(map(tuple, getattr(answer, "cells", answer)))
        return len(corners_of(cells)), len(cells) - 1

    board, a, b = t.args
    if isinstance(t.actual, list | tuple) and not t.actual:
        t = t._replace(actual=None)
    if fault := witnessed(t, "path", lambda p: referee.path_fault(board, a, b, p, rules=t.rules)):
        return fault
    if all(found(p) and plain(p) is not True for p in (t.actual, t.expected)):
        (turns, steps), best = cost(t.actual), cost(t.expected)
        if (turns, steps) != best:
            return f"the path has (turns, steps) = {turns, steps}, and the best has {best}"
    return None


def clearing(t: Trial) -> str | None:
    return witnessed(t, "clearing", lambda c: referee.clearing_fault(t.args[0], c, rules=t.rules))


def hint(t: Trial) -> str | None:
    def fault(move: Any) -> str | None:
        board, (a, b) = t.args[0], map(tuple, move)
        if cause := move_fault(board, a, b, t.rules):
            return cause
        after = without(board, a, b, t.rules)
        return None if lianliankan.clear(after, rules=t.rules) else "the move loses the game"

    return witnessed(t, "move that keeps the board winnable", fault)


def deal(t: Trial) -> str | None:
    board, (rows, cols, count) = as_board(t.actual), t.args[:3]
    sizes = [len(cells) for cells in board.tiles().values()]
    if (board.height, board.width) != (rows, cols) or sizes != [count] * (rows * cols // count):
        return f"the board must be {rows}x{cols} and full, with {count} copies of each kind"
    return None if lianliankan.clear(board, rules=t.rules) else "the board cannot be cleared"


def design(t: Trial) -> str | None:
    def fault(answer: Any) -> str | None:
        hand = as_hand(answer)
        if len(hand.tiles) != 13:
            return "the hand must have 13 tiles"
        if len(t.args) > 1 and not set(hand.tiles) <= set(as_tiles(t.args[1])):
            return "the hand holds a tile that is not allowed"
        exact = set(mahjong.waits(hand, rules=t.rules, backend="dfs")) == set(as_tiles(t.args[0]))
        return None if exact else "the hand has other waits"

    return witnessed(t, "hand with these waits", fault)


def explanation(t: Trial) -> str | None:
    """Any nearest winning hand will do."""
    hand, why = t.args[0], t.actual
    if why.wins != t.expected.wins or bool(why.core) != bool(t.expected.core):
        return "the verdict is wrong"
    if len(why.draw) != mahjong.shanten(hand, rules=t.rules) + 1:
        return "this is not a nearest winning hand"
    concealed = changed(mahjong.Hand.from_counts(hand.counts), tiles(why.drop), tiles(why.draw))
    loose = mahjong.Decomposition(why.reading.form, (g for g in why.reading.groups if not g.called))
    return referee.decomposition_fault(concealed, loose, rules=t.rules)
