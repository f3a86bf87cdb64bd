"""The formulations: each says what a solution is, and leaves the search to CP-SAT or networkx.

>>> from meldpath.models import HandModel
>>> model = HandModel("11122233344455m")
>>> _ = model.cp.add(sum(model.chow.values()) == 0)
>>> model.decompositions()
(<standard: 111m 222m 333m 444m 55m>,)
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "AimModel",
    "AutomatonModel",
    "CircuitModel",
    "ClearingModel",
    "DrawGraph",
    "GravityModel",
    "HandModel",
    "LinkGraph",
    "ScoreModel",
    "ShantenModel",
    "SlotModel",
    "TableModel",
    "difference",
    "export",
    "repair",
    "solutions",
    "solve",
    "why",
]

if TYPE_CHECKING:
    from meldpath.lab.difference import difference
    from meldpath.lab.export import export
    from meldpath.lab.repair import repair
    from meldpath.lab.solve import solutions, solve
    from meldpath.lab.why import why
    from meldpath.models.board.circuit import CircuitModel
    from meldpath.models.board.clearing import ClearingModel
    from meldpath.models.board.gravity import GravityModel
    from meldpath.models.board.link import LinkGraph
    from meldpath.models.hand.automaton import AutomatonModel
    from meldpath.models.hand.counts import HandModel
    from meldpath.models.hand.draws import DrawGraph
    from meldpath.models.hand.shanten import ShantenModel
    from meldpath.models.hand.slots import SlotModel
    from meldpath.models.hand.table import TableModel
    from meldpath.models.scoring.aim import AimModel
    from meldpath.models.scoring.score import ScoreModel
else:
    _HOMES = {
        "AimModel": "models.scoring.aim",
        "AutomatonModel": "models.hand.automaton",
        "CircuitModel": "models.board.circuit",
        "ClearingModel": "models.board.clearing",
        "DrawGraph": "models.hand.draws",
        "GravityModel": "models.board.gravity",
        "HandModel": "models.hand.counts",
        "LinkGraph": "models.board.link",
        "ScoreModel": "models.scoring.score",
        "ShantenModel": "models.hand.shanten",
        "SlotModel": "models.hand.slots",
        "TableModel": "models.hand.table",
        "difference": "lab.difference",
        "export": "lab.export",
        "repair": "lab.repair",
        "solutions": "lab.solve",
        "solve": "lab.solve",
        "why": "lab.why",
    }

    def __getattr__(name: str) -> object:
        """Loads ortools or networkx only for the model that needs it."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"meldpath.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
