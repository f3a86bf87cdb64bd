"""How large an input may be. docs/limits.md states the same figures."""

from meldpath.core.errors import InputError

MAX_CELLS = 25_000_000  # The first two are also in solvers/cpp/link/lines.hpp.
MAX_SIDE = 1_000_000
MAX_KIND = 2**31 - 1
MAX_TOKEN = 100  # Characters in a cell, a label or a number.
MAX_HAND_TEXT = 1_000
MAX_LINE = 2**24  # Bytes in a line of judge input.
MAX_FILE = 2**28  # Bytes in a board file.
MAX_NESTING = 8
MAX_TURNS = 1_000_000
MAX_STATES = 200_000  # In one LinkGraph.
MAX_ROUTES = 1_000_000  # Partial routes that one ClearingModel may look at.
MAX_MOVES = 5_000_000
MAX_CLEARING_TILES = 10_000
MAX_THREADS = 1_024


def check_shape(height: int, width: int) -> None:
    if height < 1 or width < 1:
        raise InputError(f"a board needs at least one row and one column, not {height}x{width}")
    if height * width > MAX_CELLS or max(height, width) > MAX_SIDE:
        raise InputError(
            f"a board of {height:,} x {width:,} is too large; "
            f"the limits are {MAX_CELLS:,} cells and {MAX_SIDE:,} on a side"
        )
