"""For notebooks: tools that show any model at work, two widgets, and self-checking exercises."""

from importlib import import_module
from typing import TYPE_CHECKING

from meldpath.classroom import exercises
from meldpath.classroom.exercise import Exercise
from meldpath.lab.showing import show

__all__ = ["BoardGame", "Exercise", "HandBuilder", "compare", "exercises", "show", "trace"]

if TYPE_CHECKING:
    from meldpath.classroom.board_game import BoardGame
    from meldpath.classroom.hand_builder import HandBuilder
    from meldpath.lab.comparing import compare
    from meldpath.lab.tracing import trace
else:
    _HOMES = {
        "BoardGame": "classroom.board_game",
        "HandBuilder": "classroom.hand_builder",
        "compare": "lab.comparing",
        "trace": "lab.tracing",
    }

    def __getattr__(name: str) -> object:
        """Loads the notebook extra only for a widget, and ortools only for a tool."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"meldpath.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
