"""The modules that answer for each backend."""

from importlib import import_module
from typing import Protocol, cast

from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Tile
from meldpath.solvers.choice import choose

_MODULES = {"native": "solvers.hand_native", "dfs": "solvers.hand_dfs", "cpsat": "models.backends"}


class Engine(Protocol):
    """Its arguments have been checked, the hand's size included."""

    def is_win(self, hand: Hand, rules: Rules) -> bool: ...
    def decompositions(self, hand: Hand, rules: Rules) -> tuple[Decomposition, ...]: ...
    def waits(self, hand: Hand, rules: Rules) -> tuple[Tile, ...]: ...
    def shanten(self, hand: Hand, rules: Rules) -> int: ...
    def useful_tiles(self, hand: Hand, rules: Rules) -> tuple[Tile, ...]: ...


def engine(backend: str) -> Engine:
    return cast(Engine, import_module("meldpath." + _MODULES[choose(backend, "cpsat")]))
