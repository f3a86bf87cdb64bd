"""An exercise: a task, and a check that draws the smallest counterexample."""

from __future__ import annotations

import dis
import inspect
import warnings
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from meldpath import crosscheck
from meldpath.core.errors import InputError
from meldpath.crosscheck.functions.checking import TIME_LIMIT, duration
from meldpath.crosscheck.functions.families import Inputs, kept
from meldpath.crosscheck.functions.marking import Returns, check_returns
from meldpath.crosscheck.inputs.generators import plain_seed
from meldpath.crosscheck.questions import question_for
from meldpath.crosscheck.questions.question import Function
from meldpath.crosscheck.report import Failure, Report
from meldpath.lab.showing import Shown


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
    rules, reference, referee, cases, seed, time_limit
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
    advice: str = "There is no hint."
    worked: Function | None = None
    referee: Function | None = None
    time_limit: float | None = TIME_LIMIT

    def __post_init__(self) -> None:
        """The teacher's slips are refused here, before any student meets them."""
        asked = question_for(self.question)
        check_returns(self.returns, asked, self.referee)
        duration(self.time_limit, "time_limit")
        rules = asked.checked(self.rules)
        if self.inputs is None:
            asked.seeded(rules, self.seed)
        elif not callable(self.inputs):  # Each check needs them afresh.
            object.__setattr__(self, "inputs", kept(self.inputs))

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
        attempted = own_work = False

        def answer(*args: Any) -> Any:
            nonlocal attempted, own_work
            returned = function(*args)
            if returned is ...:
                raise NotImplementedError
            attempted = True
            own_work = own_work or not self._is_our_graph(returned, args)
            return returned

        with warnings.catch_warnings(action="ignore"):  # As in `crosscheck.check`.
            report = crosscheck.check(
                answer,
                self.question,
                rules=self.rules,
                reference=self.reference,
                inputs=self.inputs(seed) if callable(self.inputs) else self.inputs,
                seed=seed,
                cases=self.cases,
                returns=self.returns,
                referee=self.referee,
                time_limit=self.time_limit,
            )
        if not attempted and report.failure and report.failure.raised is NotImplementedError:
            return untouched
        if report.passed and not own_work:
            reason = "this is LinkGraph's graph, unchanged; edit it, or build one of your own"
            failure = Failure((), None, None, reason, is_counterexample=False)
            return Report(self.title, report.cases, seed, failure)
        return replace(report, question=self.title)

    def _is_our_graph(self, returned: Any, args: tuple[Any, ...]) -> bool:
        if self.returns != "graph":
            return False
        from meldpath.crosscheck.functions.graphs import is_unchanged

        return is_unchanged(returned, args, question_for(self.question).checked(self.rules))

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


def _is_empty(function: Function) -> bool:
    """Whether its body is only a docstring, `pass` or `...`."""
    if not inspect.isfunction(function):
        return False
    idle = "RESUME", "NOP", "RETURN_VALUE"
    steps = [step for step in dis.get_instructions(function) if step.opname not in idle]
    return all(step.opname.endswith("_CONST") and step.argval is None for step in steps)
