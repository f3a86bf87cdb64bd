"""Questions about a Lianliankan board. Wherever a Board is taken, so are its rows.

The questions share three parameters:

rules : Rules, default CLASSIC
    The limit on turns, the ring round the outside, and gravity.
backend : str, default "auto"
    "native" (C++), "dfs" (plain Python) or the model: "cpsat" for clearing, else "graph".
    "auto" is the fastest there is.
time_limit : float, optional
    The seconds that a search may take, after which SolveTimeout is raised.
"""

from meldpath.core.board import Board
from meldpath.core.board_results import Clearing, Path
from meldpath.core.board_rules import CLASSIC, SHISEN_SHO, Rules
from meldpath.lianliankan import batch
from meldpath.lianliankan.dealing import deal, shuffle
from meldpath.lianliankan.game import clear, hint, play, status
from meldpath.lianliankan.links import find_path, moves
from meldpath.lianliankan.random_play import difficulty

__all__ = [
    "CLASSIC",
    "SHISEN_SHO",
    "Board",
    "Clearing",
    "Path",
    "Rules",
    "batch",
    "clear",
    "deal",
    "difficulty",
    "find_path",
    "hint",
    "moves",
    "play",
    "shuffle",
    "status",
]
