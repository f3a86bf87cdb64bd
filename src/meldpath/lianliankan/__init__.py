"""Questions about a Lianliankan board. Cells are 0-based (row, col).

`backend` is "auto", "native" (C++), "dfs" (plain Python) or the model: "graph" for links, and
"cpsat" for clearing.
"""

from meldpath.core.board import Board
from meldpath.core.board_results import Clearing, Path
from meldpath.core.board_rules import CLASSIC, SHISEN_SHO, Rules
from meldpath.lianliankan import batch
from meldpath.lianliankan.dealing import deal, shuffle
from meldpath.lianliankan.game import clear, hint, play, status
from meldpath.lianliankan.links import find_path, moves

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
    "find_path",
    "hint",
    "moves",
    "play",
    "shuffle",
    "status",
]
