"""Marks a plain answer, by the question's judge or by a user's referee."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from meldpath.crosscheck.marking.marker import (
    Attempt,
    Mark,
    RefereesFault,
    Returns,
    Right,
    WrongKind,
    holds_a_model,
)
from meldpath.crosscheck.outcome import Remark
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.question import Function, Question, Trial


def right(question: Question, returns: Returns, expected: Any) -> Right:
    return Right(expected)


def mark(attempt: Attempt) -> Mark:
    trial, referee = attempt.trial, attempt.marker.referee
    fault = _refereed(referee, trial) if referee else attempt.marker.question.fault(trial)
    if fault is None:
        remarks: set[Remark] = set()
        if hasattr(trial.expected, "board"):  # A path or a clearing.
            remarks.add("witness expected")
        if not forms.is_verdict(trial.actual):
            remarks.add("witness given")
        return Mark(trial.actual, remarks=remarks)
    if holds_a_model(trial.actual):
        raise WrongKind(
            "you returned a model, but this check asks for the answer: solve the model and return "
            'what it says, or check it with returns="model"'
        )
    if _is_a_bundle(trial.actual, trial.expected):
        raise WrongKind(
            f"you returned the tuple {forms.brief(trial.actual)}, but this check asks for the "
            f"answer alone, such as {forms.brief(trial.expected)}"
        )
    return Mark(trial.actual, fault)


def _is_a_bundle(actual: Any, expected: Any) -> bool:
    """An answer with something else beside it, such as (True, melds)."""

    def has_a_flag(value: Any) -> bool:
        return isinstance(value, tuple | list) and any(isinstance(item, bool) for item in value)

    if not isinstance(actual, tuple) or not 1 <= len(actual) <= 3:
        return False
    if isinstance(expected, Real | Mapping) and isinstance(actual[0], Real):
        return True
    return has_a_flag(actual) and not has_a_flag(expected)


def _refereed(referee: Function, trial: Trial) -> str | None:
    """The referee cannot prove that there is no answer, so the reference says when there is."""
    exists = not _says_none(trial.expected)
    if forms.plain(trial.expected) in ([], ()):  # It may be a right answer, or may stand for none.
        exists = objection(referee, trial.args, trial.expected) is None
    if _says_none(trial.actual) or (not exists and forms.plain(trial.actual) in ([], (), 0)):
        return "your answer is that there is none, but this input has one" if exists else None
    fault = objection(referee, trial.args, trial.actual)
    if fault is None and not exists:
        return "you gave an answer, but this input should have none"
    return fault


def _says_none(answer: Any) -> bool:
    return answer is None or forms.plain(answer) is False


def objection(referee: Function | None, args: tuple[Any, ...], answer: Any) -> str | None:
    if referee is None:
        return None
    try:
        fault = referee(*args, answer)
    except forms.MALFORMED as error:
        return f"the referee cannot read {forms.described(answer)} ({error})"
    if not isinstance(fault, str | None):
        raise RefereesFault(
            f"a referee returns what is wrong, as text, or None; not {forms.described(fault)}"
        )
    return fault or None
