"""Questions about a mahjong hand. Wherever a Hand is taken, so are its text and its 34 counts.

The questions share three parameters:

rules : Rules, default RIICHI
    The tiles of the set, and the forms that win.
backend : str, default "auto"
    "native" (C++), "dfs" (plain Python) or "cpsat" (the model). "auto" is the fastest there is.
time_limit : float, optional
    The seconds that the model may take, after which SolveTimeout is raised.
"""

from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition, Discard, Explanation
from meldpath.core.hand_rules import MCR, RIICHI, STANDARD, TAIWANESE, THREE_PLAYER, Rules
from meldpath.core.score_results import Aim, Score
from meldpath.core.tiles import TILES, Group, Tile
from meldpath.mahjong import batch
from meldpath.mahjong.counting import census
from meldpath.mahjong.efficiency import discards, useful_tiles
from meldpath.mahjong.improving import improvements
from meldpath.mahjong.odds import chance, chances
from meldpath.mahjong.questions import decompositions, is_win, shanten, waits
from meldpath.mahjong.reasons import design, explain
from meldpath.mahjong.scoring import aims, score

__all__ = [
    "MCR",
    "RIICHI",
    "STANDARD",
    "TAIWANESE",
    "THREE_PLAYER",
    "TILES",
    "Aim",
    "Decomposition",
    "Discard",
    "Explanation",
    "Group",
    "Hand",
    "Rules",
    "Score",
    "Tile",
    "aims",
    "batch",
    "census",
    "chance",
    "chances",
    "decompositions",
    "design",
    "discards",
    "explain",
    "improvements",
    "is_win",
    "score",
    "shanten",
    "useful_tiles",
    "waits",
]
