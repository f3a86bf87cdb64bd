"""Checks a Python function against our solvers, or against a reference."""

from __future__ import annotations

import math
import time
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from numbers import Real
from typing import Any

from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError, counted, quoted
from meldpath.crosscheck.functions.comparing import Comparison, Outcome
from meldpath.crosscheck.functions.families import Inputs, by_family, read_family
from meldpath.crosscheck.functions.marking import Returns, marker_for, right_answer
from meldpath.crosscheck.functions.tally import A_FEW, Tally
from meldpath.crosscheck.inputs.generators import MOST_CASES, plain_seed
from meldpath.crosscheck.questions import question_for
from meldpath.crosscheck.questions.question import Args, Case, Function
from meldpath.crosscheck.report import Failure, Report

TIME_LIMIT = 10.0
_MOST_LEFT = 1000  # Of a failed family's inputs, that are tried to see whether an answer varies.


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
        A function that replaces the right answer, for a variant of your own.
    inputs
        A list, or a dict from a family's name to its list. A tuple is one input's arguments.
    seed, cases, seconds
        Which seeded inputs to try, how many, and for how long.
    returns
        "answer"; or a "model", an "optimum", "solutions" or a "graph", which the check solves.
    referee
        Where many answers are right, `referee(*arguments, answer)` says what is wrong, or None.
    ignore
        A test on the arguments, for inputs to skip.
    time_limit
        Seconds for one call, and as many again to solve its model. None is no limit.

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
    asked = question_for(question)
    rules, seed = asked.checked(rules), plain_seed(seed)
    if not callable(function):
        raise InputError(f"expected a function to check, not {type(function).__name__}")
    for name, value in (("reference", reference), ("referee", referee), ("ignore", ignore)):
        if not (value is None or callable(value)):
            raise InputError(f"{name} must be a function, not {type(value).__name__}")
    cases = None if cases is None else whole_number(cases, "cases", 1, MOST_CASES)
    time_limit, seconds = duration(time_limit, "time_limit"), duration(seconds, "seconds")

    streams: dict[str | None, Iterator[Case]] = {}  # The seeded one mixes its families.
    if inputs is None:
        streams[None] = islice(
            asked.seeded(rules, seed), cases if seconds else cases or asked.cases
        )
    else:
        for family, items in by_family(inputs).items():
            streams[family] = read_family(asked, rules, family, items, cases)

    def own_answer(*args: Any) -> Any:
        return asked.answer(args, rules)

    # nbgrader gives no marks for a cell that writes to standard error.
    with warnings.catch_warnings(action="ignore"):
        comparison = Comparison(
            asked,
            rules,
            function,
            partial(right_answer, asked, returns, reference or own_answer),
            marker_for(returns, asked, referee, time_limit),
            variant=reference is not None,
            time_limit=time_limit,
            ignore=ignore,
        )
        tally = Tally()
        notes = [*_run(comparison, streams, tally, seconds), *tally.notes()]
        if not tally.cases:
            cause = "ignore= skipped every input" if tally.ignored else "there are no inputs"
            raise InputError(f"{cause}, so nothing would be checked")
        left = [islice(stream, _MOST_LEFT) for name, stream in streams.items() if name]
        if _is_constant(comparison, tally, chain(*left)):
            tally.families = dict.fromkeys(tally.families, False)
            notes.append("Your answer was the same for every input, so it earns no marks.")
        failure = None
        if tally.first_failure:
            untried = chain(*streams.values())
            failure = _failure(comparison, tally, untried if returns == "optimum" else None)

    if failure is None and tally.only_verdicts and returns == "answer":
        notes.append("Every answer was a bare yes or no, so no path or move was checked.")
    if failure is None and inputs is None and asked.omitted:
        notes.append(asked.omitted)
    mistook_the_task = failure is not None and not failure.is_counterexample
    families = () if mistook_the_task else tuple(tally.families.items())
    return Report(asked.name, tally.cases, seed, failure, tuple(notes), families)


def duration(value: Any, name: str) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not (isinstance(value, Real) and float(value) > 0):
        raise InputError(f"{name} must be a number of seconds above 0, not {quoted(value)}")
    return float(value)


def _run(
    comparison: Comparison,
    streams: dict[str | None, Iterator[Case]],
    tally: Tally,
    seconds: float | None,
) -> list[str]:
    """Follows each family to its first failure. Returns a note if it had to stop early."""
    end = time.monotonic() + (seconds or math.inf)
    for name, stream in streams.items():
        for family, args in stream:
            if time.monotonic() > end and (tally.cases or tally.ignored):
                cut_short = [f"The {seconds:g} s ran out before all the inputs were tried."]
                return [] if name is None else cut_short
            if comparison.ignores(args):
                tally.ignored += 1
                continue
            if tally.has_failed(family):
                tally.skipped.append(Case(family, args))
                continue
            outcome = comparison.outcome(args)
            tally.add(family, outcome)
            if outcome.failed and name is not None:
                break
            if outcome.verdict == "slow":  # A loop would cost the time limit in each family.
                tally.families = dict.fromkeys(tally.families, False)
                return ["The check stopped there, so no family of inputs was finished."]
    return []


def _is_constant(comparison: Comparison, tally: Tally, untried: Iterable[Case]) -> bool:
    """Whether one answer for every input has passed some families by luck."""
    if not (tally.first_failure and tally.right):
        return False
    for _, args in chain(tally.skipped, untried):
        if tally.actual_varies or tally.was_slow:
            break
        if not comparison.ignores(args):
            tally.compare(comparison.outcome(args))
    return tally.expected_varies and not tally.actual_varies


def _failure(comparison: Comparison, tally: Tally, untried: Iterable[Case] | None) -> Failure:
    """`untried` are more inputs, on which to see whether an objective is only the wrong way up."""
    first = tally.first_failure
    assert first is not None
    if first.verdict == "wrong kind":
        return replace(first.failure(), is_counterexample=bool(tally.right))
    if first.verdict == "wrong" and untried is not None:
        others = [outcome.args for outcome in tally.right]
        others += [case.args for case in islice(untried, A_FEW)]
        slip = _reversed_objective(comparison, first, others)
        if slip:
            return slip
    return comparison.shrunk(first).failure()


def _reversed_objective(
    comparison: Comparison, first: Outcome, others: list[Args]
) -> Failure | None:
    from meldpath.crosscheck.functions.models import reversed_optimum, within

    other_way = replace(comparison, mark=within(comparison.time_limit, reversed_optimum))
    sample = [first.args, *(args for args in others if not comparison.ignores(args))]
    if any(other_way.outcome(args).failed for args in sample):
        return None
    reason = (
        "your model optimises the wrong way: with minimize and maximize exchanged, "
        f"it is right on {counted(len(sample), 'input')} tried"
    )
    return Failure(first.args, first.expected, first.actual, reason, is_counterexample=False)
