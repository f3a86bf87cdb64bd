"""What the writers share: names that a format can hold, and comments."""

import re
from collections.abc import Iterator, Sequence

from meldpath.core.errors import quoted, spelled_out
from meldpath.lab.parts import Constraint, Model

_LONGEST_NAME = 100


def identifiers(names: Sequence[str], stem: str, reserved: str) -> list[str]:
    """Distinct ASCII names, as near to the user's as may be. `reserved` is a pattern to avoid."""
    taken: dict[str, None] = {}
    for index, name in enumerate(names):
        word = "_".join(re.findall("[A-Za-z0-9]+", name))[:_LONGEST_NAME] or f"{stem}{index}"
        if word[0].isdigit() or re.fullmatch(reserved, word):
            word = f"{stem}_{word}"
        while word in taken:
            word = f"{word}_{index}"
        taken[word] = None
    return list(taken)


def renamings(model: Model, words: Sequence[str]) -> Iterator[str]:
    """A comment for each variable whose name in the file does not tell which it is."""
    for index, (variable, word) in enumerate(zip(model.variables, words)):
        if variable.name and re.sub(r"[\[\],;_ ]+", "_", variable.name).rstrip("_") != word:
            yield f"{word} is variable {index}, {remark(variable.name)}"


def remark(text: str) -> str:
    """A user's text, safe within a comment of one line."""
    return spelled_out(text[:_LONGEST_NAME]).encode("ascii", "backslashreplace").decode()


def notes(model: Model, has_strategies: bool = False) -> Iterator[str]:
    """The comments at the head of a file. Advice to the search changes no solution."""
    if model.name:
        yield remark(model.name)
    if model.hints:
        yield "The model's solution hint is left out."
    if model.strategies and not has_strategies:
        yield "The model's search strategy is left out."


def place_of(index: int, constraint: Constraint) -> str:
    return f"constraint {index}" + (f", {quoted(constraint.name)}" if constraint.name else "")
