"""A user's own inputs, family by family."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from meldpath.core.board import Board
from meldpath.core.errors import InputError, naming
from meldpath.core.hand import Hand
from meldpath.crosscheck.questions.question import Args, Question

Inputs = Iterable[Any] | Mapping[Any, Iterable[Any]]

_ONLY_FAMILY = "inputs"


def by_family(inputs: Inputs) -> dict[str, Iterable[Any]]:
    named = inputs.items() if isinstance(inputs, Mapping) else [(_ONLY_FAMILY, inputs)]
    families: dict[str, Iterable[Any]] = {}
    for name, items in named:
        if isinstance(items, str | Hand | Board):
            items = [items]
        is_table = hasattr(items, "columns")  # A DataFrame would give the names of its columns.
        if is_table or not isinstance(items, Iterable):
            raise InputError(
                "inputs must be a list of inputs, or a dict from each family's name to such a "
                f"list; not {type(items).__name__}"
            )
        families[str(name)] = items
    return families


def kept(inputs: Inputs) -> Inputs:
    """The same inputs, in a form that can be read again."""
    families = {name: tuple(items) for name, items in by_family(inputs).items()}
    return families if isinstance(inputs, Mapping) else families[_ONLY_FAMILY]


def read_inputs(
    question: Question, rules: Any, inputs: Inputs, most: int | None = None
) -> dict[str, Iterator[Args]]:
    """Each family is read only as it is used, since it may be endless."""
    families = by_family(inputs).items()
    return {name: _read(question, rules, name, items, most) for name, items in families}


def _read(
    question: Question, rules: Any, family: str, items: Iterable[Any], most: int | None
) -> Iterator[Args]:
    number = 0
    where = "" if family == _ONLY_FAMILY else f' of "{family}"'
    for number, item in enumerate(islice(items, most), 1):
        with naming(f"input {number}{where}"):
            yield question.read(item, rules)
    if not number:
        raise InputError(f"there are no inputs{where}, so nothing would be checked")


def copied(args: Args) -> Args:
    """For a user's function, which may change its arguments."""
    return tuple(map(_copy, args))


def _copy(value: Any) -> Any:
    if isinstance(value, Hand | Board):
        return value
    try:
        return copy.deepcopy(value)
    except TypeError:  # An open file, say.
        return value
