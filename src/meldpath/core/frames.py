"""Puts a DataFrame's columns in order by their labels, since their position may mean nothing."""

from collections.abc import Callable, Sequence
from typing import Any

from meldpath.core.errors import InputError, quoted


def in_order(frame: Any, wanted: Sequence[Any], name_of: Callable[[Any], Any]) -> Any:
    """The columns are either numbered, or each named for one of `wanted`. `name_of` reads a label,
    and raises InputError if it cannot.
    """
    labels = list(frame.columns)
    if len(labels) != len(wanted):
        return frame  # It is refused for its shape.
    if all(str(label).isdecimal() for label in labels):
        numbers = [int(label) for label in labels]
        places = [number - min(numbers) for number in numbers]
    else:
        places = [_place(label, wanted, name_of) for label in labels]

    label_at = dict(zip(places, labels))
    for place, name in enumerate(wanted):
        if place not in label_at:
            raise InputError(f"no column is labelled for {name}; {_cure(wanted)}")
    return frame[[label_at[place] for place in range(len(wanted))]]


def _place(label: Any, wanted: Sequence[Any], name_of: Callable[[Any], Any]) -> int:
    try:
        return wanted.index(name_of(label))
    except ValueError:
        raise InputError(f"the column {quoted(label)} is not known; {_cure(wanted)}") from None


def _cure(wanted: Sequence[Any]) -> str:
    return (
        f"label the columns {wanted[0]}, {wanted[1]}, ..., {wanted[-1]}, "
        "or pass .to_numpy() if they stand in that order"
    )
