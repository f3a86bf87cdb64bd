"""An exercise: a task, and a check that draws the smallest counterexample."""

import dis
import inspect
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal

from meldpath import crosscheck
from meldpath.classroom.showing import Shown
from meldpath.classroom.solving import solver_for
from meldpath.crosscheck import Report
from meldpath.crosscheck.functions.questions import question_for

Function = Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Exercise:
    """The student's function takes the arguments of `question`, such as `mahjong.is_win`.

    It `returns` the "answer", or a "model" or a "graph" that the exercise solves itself; see
    docs/teaching.md. `rules`, `reference` and `cases` are those of `crosscheck.check`, and
    `inputs` is a list, or a function from a seed to one.

    >>> from meldpath import mahjong
    >>> Exercise("Count the distance", mahjong.shanten).check(lambda hand: ...)
    ○ Count the distance: not attempted
    """

    title: str
    question: Function
    _: KW_ONLY
    returns: Literal["answer", "model", "graph"] = "answer"
    rules: Any = None
    reference: Function | None = None
    inputs: Iterable[Any] | Callable[[int], Iterable[Any]] | None = None
    cases: int | None = None
    seed: int = 0
    advice: str = "There is no hint."
    """What `hint()` shows."""
    worked: Function | None = None
    """A right answer, whose source `solution()` shows."""

    def __post_init__(self) -> None:
        solver_for(self.returns, question_for(self.question).name)
        if self.inputs is not None and not callable(self.inputs):  # Each check needs them afresh.
            object.__setattr__(self, "inputs", tuple(self.inputs))

    def check(self, function: Function | None, *, seed: int | None = None) -> Report:
        """One that is empty, returns `...` or raises NotImplementedError is "not attempted"."""
        seed = self.seed if seed is None else seed
        untouched = Report(self.title, 0, seed, None)
        if function is None or function is ... or _is_empty(function):  # type: ignore[comparison-overlap]
            return untouched
        solve, attempted = solver_for(self.returns, question_for(self.question).name), False

        def answer(*args: Any) -> Any:
            nonlocal attempted
            if (returned := function(*args)) is ...:
                raise NotImplementedError
            attempted = True
            return solve(returned, *args)

        inputs = self.inputs(seed) if callable(self.inputs) else self.inputs
        how = {"rules": self.rules, "reference": self.reference, "cases": self.cases}
        report = crosscheck.check(answer, self.question, inputs=inputs, seed=seed, **how)
        if not attempted and report.failure and report.failure.raised is NotImplementedError:
            return untouched
        return replace(report, question=self.title)

    def require(self, function: Function | None, *, seed: int | None = None) -> None:
        """For grading: raises AssertionError unless the function is attempted and right."""
        self.check(function, seed=seed).require()

    def hint(self) -> Shown:
        return Shown(self.advice, markdown=self.advice)

    def solution(self) -> Shown:
        source = inspect.getsource(self.worked) if self.worked else "# There is no worked solution."
        return Shown(source, markdown=f"```python\n{source}```")

    def __repr__(self) -> str:
        return f"<Exercise: {self.title}>"


def _is_empty(function: Function) -> bool:
    if not inspect.isfunction(function):
        return False
    idle = "RESUME", "NOP", "RETURN_VALUE"
    steps = [step for step in dis.get_instructions(function) if step.opname not in idle]
    return all(step.opname.endswith("_CONST") and step.argval is None for step in steps)
