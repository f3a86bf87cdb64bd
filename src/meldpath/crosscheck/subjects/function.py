"""A Python function as the subject of a check. It is called and marked in a worker process, since
a model cannot leave the process that made it.
"""

import math
import signal
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import meldpath
from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, SolveTimeout
from meldpath.crosscheck.inputs.shrinking import Steps, in_each
from meldpath.crosscheck.marking.marker import Attempt, Mark, Marker, WrongKind
from meldpath.crosscheck.outcome import Outcome, Remark, Verdict
from meldpath.crosscheck.questions.forms import brief
from meldpath.crosscheck.questions.given import copied
from meldpath.crosscheck.questions.question import Args, Fails, Function, Trial, applied
from meldpath.crosscheck.report import Failure
from meldpath.crosscheck.subjects.worker import Clock, Stopped, Worker, sendable

_OVERRUN = 2  # Seconds that a solver may take past its limit.
_LIBRARIES = str(Path(meldpath.__file__).parent), str(Path(threading.__file__).parent), "<frozen"


class Request(NamedTuple):
    args: Args
    limit: float
    explain: bool = False
    reverse: bool = False
    """Whether to exchange `minimize` and `maximize` in the model."""


class FunctionSubject:
    """With no time limit, the function runs in the caller's own thread."""

    def __init__(
        self,
        function: Function,
        marker: Marker,
        time_limit: float | None,
        ignore: Function | None = None,
    ) -> None:
        self.name, self.marker, self.ignore = marker.question.name, marker, ignore
        self.time_limit = time_limit or math.inf
        self.remarks: set[Remark] = set()  # Each was true of some answer.
        self.has_answered = False
        marker.module()  # It is loaded here, so that each fork has it already.
        send = sendable if time_limit else lambda value: value
        self._job = partial(_outcome, function, marker, send)
        self._worker = Worker(self._job) if time_limit else None

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def is_legal(self, case: Args) -> bool:
        return not (self.ignore and self.ignore(*case))

    def steps(self, fails: Fails) -> Steps:
        return in_each(*self.marker.question.steps(self.marker.rules, fails))

    def attempt(
        self, cases: Sequence[Args], limit: float, deadline: Deadline, counts: bool = True
    ) -> Outcome:
        (args,) = cases
        outcome = self.ask(Request(args, min(limit, deadline.left())))
        if outcome.verdict == "timeout":
            deadline.left()
        self.remarks |= outcome.remarks
        self.has_answered |= outcome.verdict not in ("crash", "timeout")
        return outcome

    def ask(self, request: Request) -> Outcome:
        if self._worker is None:
            outcome = self._job(request, lambda seconds, last_word: None)
        else:
            try:
                outcome = self._worker.ask(request)
            except Stopped as stopped:
                outcome = _cut_off(request, stopped)
        return replace(outcome, cases=[request.args])

    def explain(self, outcome: Outcome) -> Failure:
        """The evidence against a model may cost many solves, so it is asked for only here."""
        (args,) = outcome.cases
        if outcome.verdict == "wrong-answer" and self.marker.returns != "answer":
            again = self.ask(Request(args, self.time_limit, explain=True))
            outcome = again if again.verdict == outcome.verdict else outcome
        return Failure(args, outcome.expected, outcome.actual, outcome.reason)


def _outcome(
    function: Function, marker: Marker, send: Function, request: Request, clock: Clock
) -> Outcome:
    """The worker's job. `send` makes a value fit to go back to the caller, who has the case."""
    args, limit = request.args, request.limit
    try:
        right = marker.right(call(marker.ask_reference, args))
    except Exception as error:
        error.add_note(f"This came from the reference, on the arguments {brief(args)}.")
        raise
    expected = send(right.answer)

    clock(limit, (expected, False))
    try:
        returned = call(function, args)
    except (Exception, SystemExit) as error:
        reason = (
            f"{type(error).__name__}: {error}{place(traceback.extract_tb(error.__traceback__))}"
        )
        return Outcome("crash", (), expected, send(error), reason)

    # The solver keeps its own time, so that the worker need not be ended. A judge is our own.
    clock(math.inf if marker.returns == "answer" else limit + _OVERRUN, (expected, True))
    identity = marker.identity(returned, right)
    trial = Trial(args, marker.rules, right.answer, returned, marker.variant)
    attempt = Attempt(marker, trial, right, Deadline(limit), request.reverse)
    try:
        mark: Mark = marker.module().mark(attempt)
    except WrongKind as error:
        return Outcome("bad-output", (), expected, TypeError(str(error)), str(error), identity)
    except SolveTimeout:
        return _too_slow(expected, f"your model was not solved within {limit:g} s")

    reason = mark.fault or ""
    if mark.evidence and request.explain:
        clock(limit + _OVERRUN, (expected, True))
        with suppress(SolveTimeout):  # The verdict stands without it.
            reason = f"{reason}\n{mark.evidence(limit)}".strip()
    expected, actual = mark.shown or (expected, send(mark.actual))
    verdict: Verdict = "wrong-answer" if mark.fault else "agree"
    return Outcome(verdict, (), expected, actual, reason, identity, frozenset(mark.remarks))


def _cut_off(request: Request, stopped: Stopped) -> Outcome:
    status = stopped.status
    cause = status if status is None or status >= 0 else signal.strsignal(-status)
    if stopped.last_word is None:
        raise InputError(
            f"the check's worker process ended ({cause}) before the reference had answered "
            f"for the arguments {brief(request.args)}"
        )
    expected, is_marking = stopped.last_word
    if status is not None:
        culprit = "solving your model" if is_marking else "your function"
        reason = f"{culprit} ended the process that it ran in ({cause})"
        return Outcome("crash", (), expected, ChildProcessError(reason), reason)
    within = f"within {request.limit:g} s"
    if is_marking:
        return _too_slow(expected, f"your model was not solved {within}")
    return _too_slow(expected, f"your function gave no answer {within}{place(stopped.stack)}")


def _too_slow(expected: Any, reason: str) -> Outcome:
    return Outcome("timeout", (), expected, TimeoutError(reason), reason)


def call(function: Function, args: Args) -> Any:
    return _drained(applied(function, copied(args)))


def _drained(answer: Any) -> Any:
    """With a list for each iterator, since one may be endless, and a judge may read it twice."""
    if type(answer) is dict:
        return {key: _drained(value) for key, value in answer.items()}
    if type(answer) is tuple:
        return tuple(map(_drained, answer))
    if type(answer) is list or isinstance(answer, Iterator):
        return list(map(_drained, answer))
    return answer


def place(stack: Sequence[traceback.FrameSummary]) -> str:
    """The innermost line that is the user's own, in brackets, to follow a message."""
    own = [
        frame
        for frame in stack
        if not frame.filename.startswith(_LIBRARIES) and "site-packages" not in frame.filename
    ]
    return f" (in {own[-1].name}, line {own[-1].lineno})" if own else ""
