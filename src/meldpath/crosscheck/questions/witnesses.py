"""Judges the answers of which many may be right, such as a path or a clearing."""

from collections.abc import Callable
from typing import Any

from meldpath.crosscheck.questions.forms import found, is_verdict
from meldpath.crosscheck.questions.question import Trial


def verdict_fault(expected: bool, actual: bool, verdicts: tuple[str, str]) -> str | None:
    if expected == actual:
        return None
    yes, no = verdicts
    return f"your answer is yes, but {no}" if actual else f"your answer is no, but {yes}"


def witness_fault(
    trial: Trial, verdicts: tuple[str, str], referee: Callable[[Any], str | None]
) -> str | None:
    """True and False stand for "there is one" and "there is none"."""
    fault = verdict_fault(found(trial.expected), found(trial.actual), verdicts)
    if fault or is_verdict(trial.actual):
        return fault
    # A reference for a variant of the rules may give what the referee refuses, and overrules it.
    if trial.variant and not is_verdict(trial.expected) and referee(trial.expected):
        return None
    return referee(trial.actual)
