"""How a user describes a judge problem of their own."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from meldpath.core.errors import InputError
from meldpath.crosscheck.functions.families import Inputs
from meldpath.crosscheck.questions import question_for


@dataclass(frozen=True)
class Problem:
    """A file that sets `problem = Problem(...)` stands for a judge's problem in `meldpath check`
    and `meldpath generate`.

    >>> from meldpath import mahjong
    >>> problem = Problem(mahjong.is_win, write=str, answer=lambda wins: "YES" if wins else "NO")
    """

    question: Callable[..., Any]
    """One of ours, or any function together with `inputs`."""
    _: KW_ONLY
    write: Callable[..., str]
    """From the question's arguments to a case's input."""
    answer: Callable[..., str]
    """From the question's answer to the right output. It may take `number`, the case's, too."""
    rules: Any = None
    legal: Callable[..., bool] | None = None
    """From the question's arguments to whether the statement allows them."""
    inputs: Inputs | None = None
    """In place of generated ones: the inputs, or a dict from a family's name to its inputs."""
    join: Callable[[list[str]], str] | None = None
    """From the inputs of several cases to that of one run. Without it, a run has one case."""

    def __post_init__(self) -> None:
        question = question_for(self.question)
        question.checked(self.rules)
        if question.make is None and self.inputs is None:
            raise InputError(f"{question.name} has no inputs of its own; give some with inputs=")
        for name, optional in ("write", False), ("answer", False), ("legal", True), ("join", True):
            value = getattr(self, name)
            if not callable(value) and not (optional and value is None):
                raise InputError(f"{name}= must be a function, not {type(value).__name__}")
