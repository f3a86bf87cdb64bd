"""Judges an answer about a hand.

Tiles may be Tile, text or indices, and a collection may be in any order.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from meldpath import mahjong
from meldpath.core.errors import counted
from meldpath.core.hand import as_hand, changed
from meldpath.core.notation.tile_values import as_tiles
from meldpath.core.referee import decomposition_fault
from meldpath.core.tiles import TILES, Tile, spell
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.cores import core_fault
from meldpath.crosscheck.questions.forms import items_of, mismatch, plain, whole, yes_or_no
from meldpath.crosscheck.questions.question import Faults, Trial, verdict_fault, witness_faults

Reading = tuple[tuple[Tile, ...], ...]
Options = list[tuple[Tile, Any]]  # Each discard, with what is said of it.

WINS = "this hand should win", "this hand should not win"
DESIGNS = "some hand has exactly these waits", "no hand has exactly these waits"
_DISCARD = "tile", "shanten", "useful_tiles"


def tile(value: Any) -> Tile:
    value = plain(value)
    is_index = isinstance(value, str) and value.isdecimal()  # A JSON object's keys are text.
    return Tile(int(value) if is_index else value)


def tiles(answer: Any) -> list[Tile]:
    """From their text, a collection of them, or a mask: a yes or a no for each tile."""
    answer = getattr(answer, "tiles", answer)
    if isinstance(answer, str):
        return as_tiles(answer)
    labelled = plain(answer)
    if isinstance(labelled, list | tuple) and _is_mask(labelled):
        return [TILES[index] for index, chosen in enumerate(labelled) if chosen]
    if isinstance(labelled, Mapping):
        if all(isinstance(plain(value), bool) for value in labelled.values()):
            return sorted(tile(label) for label, chosen in labelled.items() if chosen)
        if not (forms.is_series(answer) and answer.index.dtype.kind in "iu"):
            return sorted(map(tile, labelled))
    return sorted(map(tile, items_of(answer)))


def _is_mask(values: Any) -> bool:
    if len(values) == len(TILES):
        return all(map(forms.is_verdict, values))
    return all(isinstance(plain(value), bool) for value in values)


def copies(answer: Any) -> dict[Tile, int]:
    """From a mapping, or from rows of a tile and its copies."""
    rows = [_fields(row, "tile", "copies") for row in forms.rows_of(answer)]
    left = {tile(label): whole(count) for label, count in rows}
    if len(left) < len(rows):
        raise ValueError("a tile is listed twice")
    return left


def _fields(row: Any, *names: str) -> Any:
    """A row may be a mapping, an object or a tuple."""
    if isinstance(row, Mapping):
        return [row[name] for name in names]
    if hasattr(row, names[0]):
        return [getattr(row, name) for name in names]
    if isinstance(row, str | Tile) or len(row) != len(names):
        raise TypeError(f"expected ({', '.join(names)}), not {forms.described(row)}")
    return row


def win(trial: Trial) -> Faults:
    yield verdict_fault(yes_or_no(trial.expected), yes_or_no(trial.actual), WINS)


def waits(trial: Trial) -> Faults:
    yield mismatch(tiles(trial.expected), tiles(trial.actual), "the wait {}".format)


def shanten(trial: Trial) -> Faults:
    if trial.expected is None:  # A variant's reference, where no hand wins.
        yield forms.difference(None, trial.actual)
    elif (expected := whole(trial.expected)) != (actual := whole(trial.actual)):
        yield f"your answer is {actual}, but this hand's shanten is {expected}"


def useful_tiles(trial: Trial) -> Faults:
    return _same_copies(copies(trial.expected), copies(trial.actual))


def _same_copies(expected: dict[Tile, int], actual: dict[Tile, int]) -> Faults:
    yield mismatch(list(expected), list(actual), "the tile {}".format)
    for useful, left in expected.items():
        if actual[useful] != left:
            yield f"your answer has {counted(actual[useful], 'copy')} of {useful}, not {left}"


def discards(trial: Trial) -> Faults:
    def by_tile(answer: Any) -> Options:
        return [(tile(_fields(row, *_DISCARD)[0]), row) for row in items_of(answer)]

    return each_discard(by_tile(trial.expected), by_tile(trial.actual), _same_prospects)


def each_discard(expected: Options, actual: Options, judge: Callable[..., Faults]) -> Faults:
    """`judge` gets the right row and the given one."""
    yield mismatch((t for t, _ in expected), (t for t, _ in actual), "the discard {}".format)
    for thrown, right in sorted(dict(expected).items()):
        for fault in filter(None, judge(right, dict(actual)[thrown])):
            yield f"after discarding {thrown}, {fault}"


def _same_prospects(right: Any, given: Any) -> Faults:
    _, right_shanten, right_tiles = _fields(right, *_DISCARD)
    _, after, useful = _fields(given, *_DISCARD)
    if whole(after) != right_shanten:
        yield f"the shanten is {right_shanten}, not {after}"
    left = copies(right_tiles)
    if not isinstance(useful, str):
        yield from _same_copies(left, copies(useful))
        return
    # As in `discards(hand).rows`: the tiles as text, and their copies in all.
    yield mismatch(list(left), tiles(useful), "the tile {}".format)
    (total,) = _fields(given, "copies")
    if total != sum(left.values()):
        yield f"the useful tiles have {counted(sum(left.values()), 'copy')} left, not {total}"


def readings(trial: Trial) -> Faults:
    hand = trial.args[0]
    called = [meld.tiles for meld in hand.melds]

    def refereed(answer: list[Any]) -> list[str | None]:
        ours = [reading for reading in answer if isinstance(reading, mahjong.Decomposition)]
        return [decomposition_fault(hand, reading, rules=trial.rules) for reading in ours]

    def groups(reading: Any) -> Reading:
        """The called melds may be left out."""
        reading = getattr(reading, "groups", reading)
        if isinstance(reading, Counter):
            reading = list(reading.elements())
        if isinstance(reading, str):
            reading = reading.partition("(")[0].split()  # Ours end with what jokers stand for.
        found = [tuple(tiles(part)) for part in items_of(reading)]
        only_concealed = sum(map(len, found)) == len(hand.tiles)
        return tuple(sorted(found + called if only_concealed else found))

    def name(reading: Reading) -> str:
        return "the reading " + " ".join(map(spell, reading))

    expected, actual = items_of(trial.expected), items_of(trial.actual)
    if not (trial.variant and any(refereed(expected))):
        yield from refereed(actual)
    yield mismatch(map(groups, expected), map(groups, actual), name)


def design(trial: Trial) -> Faults:
    wanted, *allowed = trial.args
    rules = trial.rules

    def fault(answer: Any) -> str | None:
        hand = as_hand(answer, rules)
        if len(hand.tiles) != rules.size - 1:
            return f"the hand must have {counted(rules.size - 1, 'tile')}"
        if allowed and allowed[0] is not None and not set(hand.tiles) <= set(as_tiles(allowed[0])):
            return "the hand holds a tile that is not allowed"
        actual = mahjong.waits(hand, rules=rules, backend="dfs")
        if set(actual) != set(as_tiles(wanted)):
            return f"the hand waits on {spell(actual) or 'nothing'}"
        return None

    return witness_faults(trial, DESIGNS, fault)


def explanation(trial: Trial) -> Faults:
    """Any nearest winning hand and any minimal core will do, so only the rules are asked."""
    hand, why, rules = trial.args[0], trial.actual, trial.rules
    missing = mahjong.shanten(hand, rules=rules) + 1
    yield verdict_fault(missing == 0, why.wins, WINS)
    if len(why.draw) != missing:
        yield f"a nearest winning hand lacks {counted(missing, 'tile')}, not {len(why.draw)}"
    nearest = changed(hand, tiles(why.drop), tiles(why.draw), rules)
    yield decomposition_fault(nearest, why.reading, rules=rules)
    yield core_fault(hand, tiles(why.core), rules)
