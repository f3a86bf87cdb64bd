"""Checks a Python function against our solvers, or against a reference."""

from __future__ import annotations

import math
import time
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice, repeat
from numbers import Real
from typing import Any

from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError, counted, quoted
from meldpath.crosscheck.inputs.generators import MOST_CASES, plain_seed
from meldpath.crosscheck.inputs.hand_variants import holdable
from meldpath.crosscheck.marking.marker import Marker, Returns
from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.pipeline import Batch, Check
from meldpath.crosscheck.questions import forms, question_for
from meldpath.crosscheck.questions.given import Inputs, read_inputs
from meldpath.crosscheck.questions.question import Args, Function
from meldpath.crosscheck.report import Failure, Report
from meldpath.crosscheck.subjects.function import FunctionSubject, Request
from meldpath.crosscheck.tally import A_FEW

TIME_LIMIT = 10.0
SHRINKING_SECONDS = 10


def check(
    function: Function,
    question: Function,
    *,
    rules: Any = None,
    reference: Function | None = None,
    inputs: Inputs | None = None,
    seed: int = 0,
    cases: int | None = None,
    returns: Returns = "answer",
    referee: Function | None = None,
    uses: Collection[str] = (),
    ignore: Function | None = None,
    time_limit: float | None = TIME_LIMIT,
    seconds: float | None = None,
) -> Report:
    """Look for an input on which a function is wrong, raises or is too slow, and shrink it.

    Parameters
    ----------
    function
        It is called with the positional arguments of `question`.
    question
        One of ours, such as `mahjong.waits`. With `inputs`, any function that is right.
    rules
        The rules of the right answer, and of the seeded inputs.
    reference
        A function that replaces the right answer, for a variant of your own. Where the function to
        check returns a model, the reference or the question may return one too.
    inputs
        A list, or a dict from a family's name to its list. A tuple is one input's arguments.
    seed, cases, seconds
        Which seeded inputs to try, how many, and for how long.
    returns
        "answer"; or a "model", an "optimum", "solutions" or a "graph", which the check solves.
    referee
        Where many answers are right, `referee(*arguments, answer)` says what is wrong, or None.
        For a model, it is given each solution as a flat tuple.
    uses
        Kinds of constraint that a model must have, such as ["no_overlap"].
    ignore
        A test on the arguments, for inputs to skip.
    time_limit
        Seconds for one call, and as many again to solve its model. The function runs in a process
        of its own, so that it can be stopped. With None it has no limit, and runs in this one.

    Returns
    -------
    Report
        True if the function passed. Otherwise `.failure` holds the smallest failing input.

    Examples
    --------
    >>> from meldpath import mahjong
    >>> check(lambda hand: mahjong.waits(hand, backend="dfs"), mahjong.waits, cases=20).passed
    True
    >>> check(lambda a, b: a - b, max, inputs=[(3, 0), (1, 2)]).failure.reason
    'your answer is -1, but it should be 2'
    """
    if not callable(function):
        raise InputError(f"expected a function to check, not {type(function).__name__}")
    if not (ignore is None or callable(ignore)):
        raise InputError(f"ignore must be a function, not {type(ignore).__name__}")
    marker = marker_for(question, rules, reference, returns, referee, uses)
    subject = FunctionSubject(function, marker, duration(time_limit, "time_limit"), ignore)
    return FunctionCheck(subject, inputs, seed, cases).run(duration(seconds, "seconds"))


def marker_for(
    question: Function,
    rules: Any,
    reference: Function | None,
    returns: Returns,
    referee: Function | None,
    uses: Collection[str],
) -> Marker:
    asked = question_for(question)
    kinds = tuple(uses) if isinstance(uses, Iterable) and not isinstance(uses, str) else (uses,)
    is_variant = reference is not None
    return Marker(asked, asked.checked(rules), reference, is_variant, returns, referee, kinds)


def duration(value: Any, name: str) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not (isinstance(value, Real) and float(value) > 0):
        raise InputError(f"{name} must be a number of seconds above 0, not {quoted(value)}")
    return float(value)


class FunctionCheck(Check):
    """Feeds a function its inputs one at a time, and words what was and was not tested."""

    subject: FunctionSubject

    def __init__(
        self, subject: FunctionSubject, inputs: Inputs | None, seed: Any, cases: int | None
    ) -> None:
        super().__init__(subject, plain_seed(seed))
        self.question, self.rules = subject.marker.question, subject.marker.rules
        self.cases = None if cases is None else whole_number(cases, "cases", 1, MOST_CASES)
        self.inputs, self.ignored = inputs, 0

    def run(self, seconds: float | None = None, last: str | None = None) -> Report:
        """The family named `last` is tried only if all the others pass."""
        end = time.monotonic() + (seconds or math.inf)
        # nbgrader gives no marks for a cell that writes to standard error.
        with closing(self.subject), warnings.catch_warnings(action="ignore"):
            if self.inputs is None:
                most = self.cases if seconds else self.cases or self.question.cases
                untried = self._search_seeded(most, end)
            else:
                untried = self._search_given(self.inputs, last, end)
            if not self.tally.cases:
                cause = "ignore= skipped every input" if self.ignored else "there are no inputs"
                raise InputError(f"{cause}, so nothing would be checked")
            notes = list(self._notes(seconds if time.monotonic() > end else None))
            failure = self.tally.failure
            if failure is None:
                return self.report(None, notes)
            mistaken = self._mistaken_task(failure, untried)
            if mistaken:
                return replace(self.report(None, notes), failure=mistaken, families=())
            # Each try at a slow input would cost the whole time limit.
            can_shrink = failure.verdict != "timeout" and not self.has_hung_enough()
            smallest = self.shrunk(failure, SHRINKING_SECONDS) if can_shrink else failure
            return self.report(smallest, notes)

    def _search_seeded(self, most: int | None, end: float) -> Iterator[Batch]:
        """Returns what is left untried. The families come mixed, and a loop would hang in each."""
        mix = self._one_by_one(islice(self.question.seeded(holdable(self.rules), self.seed), most))
        self.search(mix, lambda: time.monotonic() > end or self.tally.timeouts > 0)
        if self.tally.timeouts:
            self.tally.families = dict.fromkeys(self.tally.families, False)
        return mix

    def _search_given(self, inputs: Inputs, last: str | None, end: float) -> Iterator[Batch]:
        """Follows each family to its first failure, and returns what is left untried."""

        def is_over(name: str) -> bool:
            return time.monotonic() > end or self.tally.is_done_with(name) or self.has_hung_enough()

        given = read_inputs(self.question, self.rules, inputs, self.cases)
        streams = {name: self._one_by_one(zip(repeat(name), given[name])) for name in given}
        for name in sorted(streams, key=lambda name: name == last):
            if self.has_hung_enough() or (name == last and self.tally.failure):
                self.tally.families[name] = False
                continue
            self.search(streams[name], partial(is_over, name))
            if time.monotonic() > end:
                break
        return chain(*streams.values())

    def _one_by_one(self, cases: Iterable[tuple[str, Args]]) -> Iterator[Batch]:
        for family, args in cases:
            is_legal = self.subject.is_legal(args)
            self.ignored += not is_legal
            yield family, [args] if is_legal else []

    def _notes(self, ran_out: float | None) -> Iterator[str]:
        tally, remarks, is_seeded = self.tally, self.subject.remarks, self.inputs is None
        if is_seeded and tally.timeouts:
            yield "The check stopped there, so no family of inputs was finished."
        elif not is_seeded and ran_out:
            yield f"The {ran_out:g} s ran out, and any inputs that were left were not tried."
        elif self.has_hung_enough():
            yield "Your function took so long that the check stopped, and any families left failed."
        if self.ignored:
            yield f"ignore= skipped {counted(self.ignored, 'input')}."
        if tally.passed_by_luck:
            yield "Your answer was the same for every input, so it earns no marks."
        if tally.failure:
            return

        if "some checked" in remarks:
            yield "On some inputs, only a sample of your model's solutions could be checked."
        elif "all checked" not in remarks and not (tally.expected.varies and tally.actual.varies):
            first = tally.right[0]
            answer = forms.brief(first.actual if tally.expected.varies else first.expected)
            yield (
                f"Every expected answer was the same, {answer}, "
                "so a function that ignores its input could pass."
            )
        if "witness expected" in remarks and "witness given" not in remarks:
            yield "Every answer was a bare yes or no, so no path or move was checked."
        if is_seeded and self.question.omitted:
            yield self.question.omitted
        if is_seeded and holdable(self.rules) != self.rules:
            yield 'No hand held five of a tile; crosscheck.hands(family="fifth-copy") makes such.'

    def _mistaken_task(self, first: Outcome, untried: Iterator[Batch]) -> Failure | None:
        """A failure for which no input is to blame."""
        (args,), right = first.cases, self.tally.right
        failure = Failure(args, first.expected, first.actual, first.reason, is_counterexample=False)
        if first.verdict == "bad-output" and not right:
            return failure
        if first.verdict != "wrong-answer" or self.subject.marker.returns != "optimum":
            return None
        sample = [args, *(outcome.cases[0] for outcome in right)]
        sample += [args for _, cases in islice(untried, A_FEW) for args in cases]
        requests = (Request(args, self.subject.time_limit, reverse=True) for args in sample)
        if any(self.subject.ask(request).failed for request in requests):
            return None
        reason = (
            "your model optimises the wrong way: with minimize and maximize exchanged, "
            f"it is right on {counted(len(sample), 'input')} tried"
        )
        return replace(failure, reason=reason)
