"""How a user describes a judge problem of their own."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from meldpath.core.errors import InputError
from meldpath.crosscheck.questions import question_for
from meldpath.crosscheck.questions.given import Inputs
from meldpath.crosscheck.questions.question import Function


@dataclass(frozen=True)
class Problem:
    """A judge's problem of your own. A file that sets `problem = Problem(...)` can be named in
    `meldpath check` and `meldpath generate`.

    Parameters
    ----------
    question
        One of ours, or any function together with `inputs`.
    write
        From the question's arguments to the text of a case's input.
    answer
        From the question's answer to the right output. It may also take `number`, the case's.
    rules
        The rules of the right answer.
    legal
        From the question's arguments to whether the statement allows them.
    inputs
        In place of generated ones: a list, or a dict from a family's name to its list.
    join
        From the inputs of several cases to that of one run. Without it, a run has one case.

    Examples
    --------
    >>> from meldpath import mahjong
    >>> problem = Problem(mahjong.is_win, write=str, answer=lambda wins: "YES" if wins else "NO")
    """

    question: Function
    _: KW_ONLY
    write: Function
    answer: Function
    rules: Any = None
    legal: Function | None = None
    inputs: Inputs | None = None
    join: Function | None = None

    def __post_init__(self) -> None:
        question = question_for(self.question)
        question.checked(self.rules)
        if question.make is None and self.inputs is None:
            raise InputError(f"{question.name} has no inputs of its own; give some with inputs=")
        for name, optional in ("write", False), ("answer", False), ("legal", True), ("join", True):
            value = getattr(self, name)
            if not callable(value) and not (optional and value is None):
                raise InputError(f"{name}= must be a function, not {type(value).__name__}")
