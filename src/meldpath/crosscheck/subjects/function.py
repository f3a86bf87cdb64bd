"""A Python function as the subject of a check. It is called and marked in a worker process, since
a model cannot leave the process that made it.
"""

import math
import signal
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import meldpath
from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, SolveTimeout
from meldpath.crosscheck.marking.mark import Remark, WrongKind
from meldpath.crosscheck.marking.marker import Marker
from meldpath.crosscheck.outcome import Outcome, Verdict
from meldpath.crosscheck.questions.forms import brief
from meldpath.crosscheck.questions.question import Args, Function
from meldpath.crosscheck.report import Failure
from meldpath.crosscheck.subjects.worker import Clock, Stopped, Worker, sendable
from meldpath.crosscheck.tasks.given import copied

_OVERRUN = 2  # Seconds that a solver may take past its limit.
_LIBRARIES = str(Path(meldpath.__file__).parent), str(Path(threading.__file__).parent), "<frozen"


class Request(NamedTuple):
    args: Args
    limit: float
    explain: bool = False
    reverse: bool = False
    """Whether to exchange `minimize` and `maximize` in the model."""


class Reply(NamedTuple):
    verdict: Verdict
    expected: Any
    actual: Any
    reason: str = ""
    identity: str | None = None
    remarks: frozenset[Remark] = frozenset()


class FunctionSubject:
    """With no time limit, the function runs in the caller's own thread."""

    def __init__(self, function: Function, marker: Marker, time_limit: float | None) -> None:
        self.marker, self.time_limit = marker, time_limit or math.inf
        self.remarks: set[Remark] = set()  # Each was true of some answer.
        self.has_answered = False
        marker.load()
        self._job = _Job(function, marker)
        self._worker = None if time_limit is None else Worker(self._job.for_the_caller)

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def attempt(
        self, cases: Sequence[Args], limit: float, deadline: Deadline, counts: bool = True
    ) -> Outcome:
        (args,) = cases
        reply = self.ask(Request(args, min(limit, deadline.left()) if self._worker else limit))
        if reply.verdict == "timeout":
            deadline.left()
        self.remarks |= reply.remarks
        self.has_answered |= reply.verdict not in ("crash", "timeout")
        return Outcome(
            reply.verdict, cases, reply.expected, reply.actual, reply.reason, reply.identity
        )

    def ask(self, request: Request) -> Reply:
        if self._worker is None:
            return self._job.reply(request, lambda seconds, last_word: None)
        try:
            reply: Reply = self._worker.ask(request)
        except Stopped as stopped:
            return self._cut_off(request, stopped)
        return reply

    def _cut_off(self, request: Request, stopped: Stopped) -> Reply:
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
            return Reply("crash", expected, ChildProcessError(reason), reason)
        if is_marking:
            return _unsolved(expected, request.limit)
        reason = f"your function gave no answer within {request.limit:g} s{place(stopped.stack)}"
        return Reply("timeout", expected, TimeoutError(reason), reason)

    def explain(self, outcome: Outcome) -> Failure:
        """The evidence against a model may cost many solves, so it is asked for only here."""
        (args,) = outcome.cases
        if outcome.verdict == "wrong-answer" and self.marker.returns != "answer":
            again = self.ask(Request(args, self.time_limit, explain=True))
            if again.verdict == outcome.verdict:
                return Failure(args, again.expected, again.actual, again.reason)
        return Failure(args, outcome.expected, outcome.actual, outcome.reason)


@dataclass(frozen=True)
class _Job:
    function: Function
    marker: Marker

    def for_the_caller(self, request: Request, clock: Clock) -> Reply:
        def with_what_can_go(seconds: float, last_word: tuple[Any, bool]) -> None:
            clock(seconds, (sendable(last_word[0]), last_word[1]))

        reply = self.reply(request, with_what_can_go)
        return reply._replace(expected=sendable(reply.expected), actual=sendable(reply.actual))

    def reply(self, request: Request, clock: Clock) -> Reply:
        args, limit = request.args, request.limit
        marker = replace(self.marker, reverse=True) if request.reverse else self.marker
        try:
            right = marker.right(call(marker.ask_reference, args))
        except Exception as error:
            error.add_note(f"This came from the reference, on the arguments {brief(args)}.")
            raise
        expected = right.answer

        clock(limit, (expected, False))
        try:
            returned = call(self.function, args)
        except (Exception, SystemExit) as error:
            where = place(traceback.extract_tb(error.__traceback__))
            return Reply("crash", expected, error, f"{type(error).__name__}: {error}{where}")

        # The solver keeps its own time, so that the worker need not be ended. A judge is our own.
        clock(math.inf if marker.returns == "answer" else limit + _OVERRUN, (expected, True))
        try:
            mark = marker.mark(args, right, returned, Deadline(limit))
        except WrongKind as error:
            reply = Reply("bad-output", expected, TypeError(str(error)), str(error))
            return reply._replace(identity=marker.identity(returned, right))
        except SolveTimeout:
            return _unsolved(expected, limit)

        reason = mark.fault or ""
        if mark.evidence and request.explain:
            clock(limit + _OVERRUN, (expected, True))
            with suppress(SolveTimeout):  # The verdict stands without it.
                reason = f"{reason}\n{mark.evidence(limit)}".strip()
        expected, actual = mark.shown or (expected, mark.actual)
        verdict: Verdict = "wrong-answer" if mark.fault else "agree"
        return Reply(
            verdict, expected, actual, reason, marker.identity(returned, right), mark.remarks
        )


def _unsolved(expected: Any, limit: float) -> Reply:
    reason = f"your model was not solved within {limit:g} s"
    return Reply("timeout", expected, TimeoutError(reason), reason)


def call(function: Function, args: Args) -> Any:
    answer = function(*copied(args))
    return list(answer) if isinstance(answer, Iterator) else answer


def place(stack: Sequence[traceback.FrameSummary]) -> str:
    """The innermost line that is the user's own, in brackets, to follow a message."""
    own = [
        frame
        for frame in stack
        if not frame.filename.startswith(_LIBRARIES) and "site-packages" not in frame.filename
    ]
    return f" (in {own[-1].name}, line {own[-1].lineno})" if own else ""
