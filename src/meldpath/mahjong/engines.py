"""The module that answers for each backend."""

from collections.abc import Callable
from functools import cache, update_wrapper
from typing import Any, Protocol, TypeVar, cast

from meldpath.core.arguments import Deadline
from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import Rules, hand_rules
from meldpath.core.tiles import Tile
from meldpath.solvers.choice import HAVE_NATIVE, Backend, backend_for

MODEL = "cpsat"
_NEVER = Deadline()

Question = TypeVar("Question", bound=Callable[..., Any])


class Engine(Backend, Protocol):
    """Its arguments have been checked, the hand's size included. Where the rules allow no winning
    hand of that size, `shanten` gives None and `useful_tiles` nothing.
    """

    def is_win(self, hand: Hand, rules: Rules) -> bool: ...
    def decompositions(self, hand: Hand, rules: Rules) -> tuple[Decomposition, ...]: ...
    def waits(self, hand: Hand, rules: Rules) -> tuple[Tile, ...]: ...
    def shanten(self, hand: Hand, rules: Rules) -> int | None: ...
    def useful_tiles(self, hand: Hand, rules: Rules) -> tuple[Tile, ...]: ...


def engine(backend: str, rules: Rules, time_limit: float | None = None) -> Engine:
    """The time limit runs from now. Only the model can be slow, so only it looks at the clock."""
    deadline = _NEVER if time_limit is None else Deadline(time_limit)
    solver = backend_for(backend, hand_rules(rules), MODEL, load_engine)
    return _model_backend(deadline) if backend == MODEL else solver


def native_first(question: Question, name: str = "") -> Question:
    """Lets C++ answer clean counts, compact text or a Hand, since reading them in Python would
    cost far more than the answer. Every other call reaches the function as it is written.
    `name` is that of the public question, if the function has another.
    """
    if not HAVE_NATIVE:
        return question
    from meldpath.solvers import _native

    fronted = getattr(_native, f"front_{name or question.__name__}")(question)
    return cast(Question, update_wrapper(fronted, question))


@cache
def load_engine(backend: str) -> Engine:
    if backend == "native":
        from meldpath.solvers.native import hand as native

        return native
    if backend == "dfs":
        from meldpath.solvers.dfs import hand as dfs

        return dfs
    return _model_backend(_NEVER)


def _model_backend(deadline: Deadline) -> Engine:
    from meldpath.mahjong.cpsat_backend import ModelBackend

    return ModelBackend(deadline)
