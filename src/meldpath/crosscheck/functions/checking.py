"""Checks a Python function against our solvers, or against a reference."""

import copy
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError
from meldpath.core.hand import Hand
from meldpath.crosscheck.functions.answers import Trial
from meldpath.crosscheck.functions.questions import Args, Question, question_for, shorter_hand
from meldpath.crosscheck.inputs.shrinking import shrink
from meldpath.crosscheck.report import Failure, Report

Function = Callable[..., Any]


def check(
    function: Function,
    question: Function,
    *,
    rules: Any = None,
    reference: Function | None = None,
    inputs: Iterable[Any] | None = None,
    seed: int = 0,
    cases: int | None = None,
) -> Report:
    """Calls `function` with the positional arguments of `question`, such as `mahjong.waits`, and
    shrinks the first input on which it is wrong or raises.

    The right answer is the question's under `rules`, or else that of `reference`. Without
    `inputs` there are `cases` seeded ones: whole concealed hands, or small boards with no wall.

    >>> from meldpath import mahjong
    >>> check(lambda hand: mahjong.waits(hand, backend="dfs"), mahjong.waits, cases=20).passed
    True
    """
    asked = question_for(question)
    if not callable(function):
        raise InputError(f"expected a function to check, not {type(function).__name__}")
    rules = asked.rules if rules is None else rules
    if not isinstance(rules, type(asked.rules)):
        raise InputError(f"{asked.name} needs rules like {asked.rules}, not {rules!r}")
    cases = None if cases is None else whole_number(cases, "cases", 1, 10**9)
    if inputs is None:
        rng = Random(seed)
        stream: Iterable[Args] = (
            asked.make(rng, rules, False) for _ in range(cases or asked.cases)
        )
    else:
        stream = islice(_read(asked, [inputs] if isinstance(inputs, str) else inputs), cases)
    comparison = Comparison(asked, function, reference or partial(question, rules=rules), rules)

    count = 0
    for count, args in enumerate(stream, 1):
        if failure := comparison.failure(args):
            return Report(asked.name, count, seed, comparison.shrunk(failure))
    if not count:
        raise InputError("there are no inputs, so nothing would be checked")
    return Report(asked.name, count, seed, None)


def _read(question: Question, inputs: Iterable[Any]) -> Iterator[Args]:
    for number, item in enumerate(inputs, 1):
        try:
            yield question.read(item)
        except InputError as error:
            raise InputError(f"input {number}: {error}") from None


class Comparison:
    def __init__(
        self, question: Question, function: Function, reference: Function, rules: Any
    ) -> None:
        self.question, self.rules = question, rules
        self.function, self.reference = function, reference

    def failure(self, args: Args) -> Failure | None:
        expected = _call(self.reference, args)
        try:
            actual = _call(self.function, args)
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            reason = f"{type(error).__name__}: {error} (in {frame.name}, line {frame.lineno})"
            return Failure(args, expected, error, reason)
        try:
            fault = self.question.judge(Trial(args, self.rules, expected, actual))
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            fault = f"this is not the form of an answer to {self.question.name} ({error})"
        return Failure(args, expected, actual, fault) if fault else None

    def shrunk(self, failure: Failure) -> Failure:
        """The failure stays of its kind: a wrong answer, or an exception of the same type."""
        smallest = failure

        def fails(args: Args) -> bool:
            nonlocal smallest
            try:
                other = self.failure(args)
            except Exception:
                return False  # The reference does not take this input.
            if other and other.raised is failure.raised:
                smallest = other
            return smallest is other

        steps = list(self.question.steps)
        if shorter_hand in steps and self._only_whole_hands(failure.args[0]):
            steps.remove(shorter_hand)
        shrink(failure.args, steps, fails)
        return smallest

    def _only_whole_hands(self, like: Hand) -> bool:
        """Such a function fails on any short hand, which would hide the fault that was found."""
        extra = "6s" * (len(like.tiles) % 3 - 1)
        try:
            short, whole = (
                self.failure((Hand(t + extra),)) for t in ("45s22p", "45s22345p234678m")
            )
        except Exception:
            return True
        return bool(short and not whole)


def _call(function: Function, args: Args) -> Any:
    answer = function(*(copy.copy(arg) if hasattr(arg, "ndim") else arg for arg in args))
    return list(answer) if isinstance(answer, Iterator) else answer
