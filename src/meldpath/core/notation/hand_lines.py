"""Tells a file of hands, one on each line, from one hand that is written over several lines."""

from collections.abc import Callable, Collection
from contextlib import suppress

from meldpath.core.errors import InputError
from meldpath.core.hand import Hand

_FEWEST_IN_A_COLUMN = 4  # Fewer lone tiles than this are taken to be hands of their own.


def hands_in(
    text: str, read: Callable[[str], Hand], remainders: Collection[int]
) -> dict[int | None, Hand]:
    """The hands by their lines' numbers, or one hand under None.

    `remainders` has 1 if the question takes hands of 3n+1 tiles, and 2 if it takes 3n+2.
    """
    numbered = enumerate(text.rstrip("\x1a \n").split("\n"), 1)
    lines = {number: line for number, line in numbered if line.strip(" \t,;")}
    if len(lines) < 2:
        return {None: read("".join(lines.values()))}

    hands: dict[int | None, Hand] = {}
    for number, line in lines.items():
        try:
            hands[number] = read(line)
        except InputError as error:
            with suppress(InputError):
                return {None: read(text)}
            raise InputError(f"line {number}: {error}") from None

    sizes = [sum(hand.counts) for hand in hands.values()]
    is_column_of_tiles = len(sizes) >= _FEWEST_IN_A_COLUMN and max(sizes) == 1
    none_is_asked_about = not any(size % 3 in remainders for size in sizes)
    if is_column_of_tiles or none_is_asked_about:
        with suppress(InputError):
            return {None: read(text)}
    return hands
