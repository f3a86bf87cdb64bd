"""Each public question, described once: its inputs, its judge and its shrinking.

`check`, the exercises, the checking of programs and `verify` know a question only from here.
"""

from meldpath.core.errors import InputError, quoted
from meldpath.crosscheck.questions import boards, counting, hands, scoring
from meldpath.crosscheck.questions.question import Args, Case, Question

__all__ = ["QUESTIONS", "Args", "Case", "Question", "question_for"]

_EVERY = *hands.QUESTIONS, *scoring.QUESTIONS, *counting.QUESTIONS, *boards.QUESTIONS
QUESTIONS = {question.name: question for question in _EVERY}


def question_for(function: object) -> Question:
    """One of ours. Any other function is a question with no inputs, whose answers must be equal."""
    for question in QUESTIONS.values():
        if question.function is function:
            return question
    if not callable(function):
        raise InputError(
            "the question must be a function, such as mahjong.waits or one of your own, "
            f"not {quoted(function)}"
        )
    return Question(function)
