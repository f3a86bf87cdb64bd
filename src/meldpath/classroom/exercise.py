"""An exercise: a task, and a check that draws the smallest counterexample."""

from __future__ import annotations

import dis
import inspect
import warnings
from collections.abc import Callable, Collection
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Any

from meldpath.core.errors import InputError
from meldpath.crosscheck.checking import TIME_LIMIT, FunctionCheck, duration, marker_for
from meldpath.crosscheck.inputs.generators import plain_seed
from meldpath.crosscheck.marking.marker import Marker, Returns
from meldpath.crosscheck.questions.given import Inputs, kept
from meldpath.crosscheck.questions.question import Function
from meldpath.crosscheck.report import Failure, Report
from meldpath.crosscheck.subjects.function import FunctionSubject
from meldpath.lab.showing import Shown

_NO_HINT = "There is no hint."


@dataclass(frozen=True, repr=False)
class Exercise:
    """A task for students, which marks their function and shows where it is wrong.

    Parameters
    ----------
    title
        It heads each report.
    question
        The student's function takes its arguments. It is one of ours, such as `mahjong.is_win`;
        or, with `inputs`, any function that is right.
    returns
        What the student returns: the "answer" itself; a "model" that has a solution just when it
        should; a model whose "optimum" is right; a model and its variables, with just the right
        "solutions"; or, for `find_path`, a "graph" in which "source" reaches "target".
    inputs
        A list, a dict from a family's name to its list, or a function from a seed to either.
        Such a function's family "seeded" is tried only once the others pass, so that an answer
        which fails one of those gets the same mark on every seed.
    rules, reference, referee, uses, cases, seed, time_limit
        As for `crosscheck.check`.
    advice, worked
        The text that `hint()` shows, and a right function whose source `solution()` shows.

    Examples
    --------
    >>> from meldpath import mahjong
    >>> Exercise("Count the distance", mahjong.shanten).check(lambda hand: ...)
    ○ Count the distance: not attempted
    """

    title: str
    question: Function
    _: KW_ONLY
    returns: Returns = "answer"
    rules: Any = None
    reference: Function | None = None
    inputs: Inputs | Callable[[int], Inputs] | None = field(default=None, hash=False)
    cases: int | None = None
    seed: int = 0
    advice: str = _NO_HINT
    worked: Function | None = None
    referee: Function | None = None
    uses: Collection[str] = field(default=(), hash=False)
    time_limit: float | None = TIME_LIMIT

    def __post_init__(self) -> None:
        """The teacher's slips are refused here, before any student meets them."""
        marker = self._marker()
        duration(self.time_limit, "time_limit")
        if self.inputs is None:
            marker.question.seeded(marker.rules, self.seed)
        elif not callable(self.inputs):  # Each check needs them afresh.
            object.__setattr__(self, "inputs", kept(self.inputs))

    def _marker(self) -> Marker:
        return marker_for(
            self.question, self.rules, self.reference, self.returns, self.referee, self.uses
        )

    def check(self, function: Function | None, *, seed: int | None = None) -> Report:
        """Mark a function. One that is empty, returns `...` or raises NotImplementedError is
        "not attempted". Another `seed` gives other inputs, where the exercise makes them.
        """
        seed = plain_seed(self.seed if seed is None else seed)
        untouched = Report(self.title, 0, seed, None)
        if function is None or function is ... or _is_empty(function):  # type: ignore[comparison-overlap]
            return untouched
        if not callable(function):
            raise InputError(
                f"pass the function itself to check, not the {type(function).__name__} it returns"
            )
        with warnings.catch_warnings(action="ignore"):  # As in `crosscheck.check`.
            inputs = self.inputs(seed) if callable(self.inputs) else self.inputs
        subject = FunctionSubject(partial(_answer, function), self._marker(), self.time_limit)
        last = "seeded" if callable(self.inputs) else None
        report = FunctionCheck(subject, inputs, seed, self.cases).run(last=last)

        if (
            report.failure
            and report.failure.raised is NotImplementedError
            and not subject.has_answered
        ):
            return untouched
        if report.passed and self.returns == "graph" and "own graph" not in subject.remarks:
            reason = "this is LinkGraph's graph, unchanged; edit it, or build one of your own"
            failure = Failure((), None, None, reason, is_counterexample=False)
            report = Report(self.title, report.cases, seed, failure)
        if report.failure and self.advice != _NO_HINT:
            report = replace(report, notes=(*report.notes, "This exercise has a .hint()."))
        return replace(report, question=self.title)

    def require(self, function: Function | None, *, seed: int | None = None) -> None:
        """For grading: raises AssertionError unless the function is attempted and right."""
        __tracebackhide__ = True  # pytest then points at the caller.
        self.check(function, seed=seed).require()

    def hint(self) -> Shown:
        """The advice, as a notebook shows it."""
        return Shown(self.advice, markdown=self.advice)

    def solution(self) -> Shown:
        """The source of the worked solution."""
        source = inspect.getsource(self.worked) if self.worked else "# There is no worked solution."
        return Shown(source, markdown=f"```python\n{source}```")

    def __repr__(self) -> str:
        return f"<Exercise: {self.title}>"


def _answer(function: Function, *args: Any, **keywords: Any) -> Any:
    returned = function(*args, **keywords)
    if returned is ...:
        raise NotImplementedError
    return returned


def _is_empty(function: Function) -> bool:
    """Whether its body is only a docstring, `pass` or `...`."""
    if not inspect.isfunction(function):
        return False
    idle = "RESUME", "NOP", "RETURN_VALUE"
    steps = [step for step in dis.get_instructions(function) if step.opname not in idle]
    return all(step.opname.endswith("_CONST") and step.argval is None for step in steps)
