"""The modules that answer for each backend. Their arguments have been checked."""

from importlib import import_module
from typing import Protocol, cast

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_results import Clearing, Path
from meldpath.core.board_rules import Rules
from meldpath.solvers.choice import choose

_NATIVE, _MODELS = "meldpath.solvers.board_native", "meldpath.models.backends"
_LINKERS = {"native": _NATIVE, "dfs": "meldpath.solvers.board_dfs", "graph": _MODELS}
_CLEARERS = {"native": _NATIVE, "dfs": "meldpath.solvers.clearing_dfs", "cpsat": _MODELS}


class Linker(Protocol):
    def find_path(self, board: Board, a: Cell, b: Cell, rules: Rules) -> Path | None: ...
    def moves(self, board: Board, rules: Rules) -> tuple[Move, ...]: ...


class Clearer(Protocol):
    def clear(self, board: Board, rules: Rules, deadline: Deadline) -> Clearing | None: ...


def linker(backend: str) -> Linker:
    return cast(Linker, import_module(_LINKERS[choose(backend, "graph")]))


def clearer(backend: str) -> Clearer:
    return cast(Clearer, import_module(_CLEARERS[choose(backend, "cpsat")]))
