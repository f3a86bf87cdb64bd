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
    cure = (
        f"label the columns {wanted[0]}, {wanted[1]}, ..., {wanted[-1]}, "
        "or pass .to_numpy() if they stand in that order"
    )
    label_at = {}
    if all(str(label).isdecimal() for label in labels):
        first = min(map(int, labels))
        label_at = {int(label) - first: label for label in labels}
    else:
        for label in labels:
            try:
                label_at[wanted.index(name_of(label))] = label
            except ValueError:
                raise InputError(f"the column {quoted(label)} is not known; {cure}") from None

    for place, name in enumerate(wanted):
        if place not in label_at:
            raise InputError(f"no column is labelled for {name}; {cure}")
    return frame[[label_at[place] for place in range(len(wanted))]]
