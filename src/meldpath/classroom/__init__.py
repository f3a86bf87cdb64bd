"""For notebooks: `show`, two widgets, and exercises that check themselves."""

from importlib import import_module
from typing import TYPE_CHECKING

from meldpath.classroom import exercises
from meldpath.classroom.exercise import Exercise
from meldpath.classroom.showing import show

__all__ = ["BoardGame", "Exercise", "HandBuilder", "exercises", "show"]

if TYPE_CHECKING:
    from meldpath.classroom.board_game import BoardGame
    from meldpath.classroom.hand_builder import HandBuilder
else:

    def __getattr__(name: str) -> object:
        """Only the widgets need the notebook extra."""
        home = {"BoardGame": "board_game", "HandBuilder": "hand_builder"}.get(name)
        if home is None:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{home}"), name)
