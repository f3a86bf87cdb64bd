"""Marks what a function returned, in the way that `returns=` names."""

from collections.abc import Callable, Mapping
from functools import partial
from numbers import Real
from typing import Any, Literal, get_args

from meldpath import lianliankan, mahjong
from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.question import (
    Function,
    Mark,
    Marker,
    Question,
    Trial,
    WrongKind,
)

Returns = Literal["answer", "model", "optimum", "solutions", "graph"]


def check_returns(returns: Returns, question: Question, referee: Function | None) -> None:
    one_of(returns, "returns", get_args(Returns))
    if referee is not None and returns not in ("answer", "solutions"):
        raise InputError(f'returns="{returns}" gives no answer for a referee to look at')
    if returns == "graph" and question.function is not lianliankan.find_path:
        raise InputError(f'returns="graph" is for find_path, not for {question.name}')


def marker_for(
    returns: Returns,
    question: Question,
    referee: Function | None = None,
    time_limit: float | None = None,
) -> Marker:
    check_returns(returns, question, referee)
    if returns == "answer":
        return partial(_answer, question, referee)
    if returns == "graph":
        from meldpath.crosscheck.functions import graphs

        return graphs.reaches_target

    from meldpath.crosscheck.functions import models

    marker: Callable[[Trial, float | None], Mark]
    if returns == "optimum":
        marker = models.optimum
    elif returns == "solutions":
        marker = partial(models.solutions, partial(objection, referee))
    elif question.function is mahjong.shanten:
        marker = models.missing_tiles
    elif question.function is mahjong.waits:
        marker = models.drawn_tiles
    else:
        marker = partial(models.feasibility, question)
    return models.within(time_limit, marker)


def right_answer(question: Question, returns: Returns, reference: Function, *args: Any) -> Any:
    """A reference may return a model or a graph, as the student does. That is then solved."""
    expected = reference(*args)
    if not _holds_a_model(expected):
        return expected
    from meldpath.crosscheck.functions import graphs, models

    if returns == "answer":
        raise InputError('the reference returns a model; say what to compare, as returns="model"')
    if returns == "graph":
        return graphs.read_reference(expected)
    return models.read_reference(question, returns, expected)


def _answer(question: Question, referee: Function | None, trial: Trial) -> Mark:
    fault = _refereed(referee, trial) if referee else question.fault(*trial)
    if fault is None:
        return Mark(trial.actual)
    if _holds_a_model(trial.actual):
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


def _holds_a_model(value: Any) -> bool:
    """Told by its class, so that no solver has to be loaded."""
    if isinstance(value, tuple | list) and value:
        value = value[0]
    classes = {kind.__name__ for kind in type(getattr(value, "cp", value)).__mro__}
    is_cpmpy = "Model" in classes and hasattr(value, "constraints")
    return is_cpmpy or bool(classes & {"CpModel", "DiGraph", "LinkGraph"})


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
        raise InputError(
            f"a referee returns what is wrong, as text, or None; not {forms.described(fault)}"
        )
    return fault or None
