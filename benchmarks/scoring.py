"""Scoring from Python, beside riichienv's evaluator.

Each side starts from its own value for a hand, and from a situation that is ready made.
"""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

import riichienv  # type: ignore[import-untyped]

from benchmarks.timing import medians, require_equal, show
from meldpath.mahjong import TILES, Hand, score

# The tests' seeded wins. Like all of the tests, the module has no types.
oracle: Any = import_module("tests.oracles.wins")

COUNT = 10_000
EAST = 27


def their_meld(pieces: list[int], is_open: bool) -> Any:
    kinds = riichienv.MeldType
    if len(pieces) == 4:
        kind = kinds.Daiminkan if is_open else kinds.Ankan
    else:
        kind = kinds.Pon if pieces[0] // 4 == pieces[1] // 4 else kinds.Chi
    return riichienv.Meld(kind, pieces, is_open)


def their_question(win: Any) -> tuple[Any, ...]:
    given, extra = win.situation, win.situation["extra"]
    conditions = riichienv.Conditions(
        tsumo=given["self_drawn"],
        riichi=given["riichi"] or "double_riichi" in extra,
        player_wind=oracle.index(given["seat"]) - EAST,
        round_wind=oracle.index(given["round"]) - EAST,
        **dict.fromkeys(extra, True),
    )
    # It is fastest with the winning tile in the hand, but beside two kans it would add that again.
    two_kans = sum(len(pieces) == 4 for pieces, _ in win.melds) == 2
    pieces = [piece for piece in win.concealed if piece != win.piece or not two_kans]
    evaluator = riichienv.HandEvaluator(pieces, [their_meld(*meld) for meld in win.melds])
    indicators = [4 * oracle.index(tile) + 3 for tile in given["indicators"]]
    return evaluator, win.piece, indicators, conditions


def our_question(win: Any) -> tuple[Any, ...]:
    given = win.situation
    tile, seat, round_wind, *indicators = (
        TILES[oracle.index(name)]
        for name in (win.tile, given["seat"], given["round"], *given["indicators"])
    )
    flags = given["self_drawn"], given["riichi"]
    return Hand(win.hand), tile, *flags, seat, round_wind, indicators, given["extra"]


def ask_ours(questions: Sequence[tuple[Any, ...]]) -> None:
    for hand, tile, self_drawn, riichi, seat, round_wind, indicators, extra in questions:
        score(
            hand,
            tile,
            self_drawn=self_drawn,
            riichi=riichi,
            seat=seat,
            round=round_wind,
            indicators=indicators,
            extra=extra,
        )


def ask_theirs(questions: Sequence[tuple[Any, ...]]) -> None:
    for evaluator, piece, indicators, conditions in questions:
        evaluator.calc(piece, indicators, conditions)


def speed(baselines: Path | None, folder: Path) -> None:
    # The two count yakuman differently, so those are left out.
    usual = (win for win, verdict in oracle.wins() if verdict and verdict.han < 13)
    wins = list(islice(usual, COUNT))
    ours, theirs = list(map(our_question, wins)), list(map(their_question, wins))
    for win, (evaluator, *arguments) in zip(wins, theirs):
        found, other = score(win.hand, win.tile, **win.situation), evaluator.calc(*arguments)
        require_equal(found and (found.han, found.fu), (other.han, other.fu), str(win))
    texts = [(str(hand), *situation) for hand, *situation in ours]
    sides = [partial(ask_ours, ours), partial(ask_theirs, theirs), partial(ask_ours, texts)]
    mine, peer, from_text = (1e6 * time / COUNT for time in medians(sides, 7))
    table = [["call", "ours, a hand", "riichienv", "speed"]]
    table.append(["score(hand)", f"{mine:.2f} µs", f"{peer:.2f} µs", f"{peer / mine:.3g}x"])
    table.append(["score(text)", f"{from_text:.0f} µs", "", ""])
    show(f"{COUNT:,} wins below a yakuman, each with its whole situation", table)
