"""Reads a board from nested lists, an array, or JSON."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from meldpath.core.board_cells import Grid, pack
from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_CELLS, MAX_KIND, MAX_NESTING, MAX_SIDE, check_shape


def read_lists(rows: Any) -> Grid:
    if hasattr(rows, "__array__"):
        return _read_array(rows)
    table: list[Sequence[Any]] = []
    for row in _items(rows, "a board must be a list of rows"):
        table.append(_items(row, f"{_place(len(table))} must be a list of cells"))
        if table[0]:
            check_shape(len(table), max(len(table[0]), len(table[-1])))
    return pack(table, _place)


def _place(row: int) -> str:
    return f"row {row + 1}"


def _items(values: Any, need: str) -> Sequence[Any]:
    if isinstance(values, list | tuple):
        return values
    if hasattr(values, "tolist") and getattr(values, "ndim", 1) == 1:
        return list(values[: MAX_SIDE + 1].tolist())
    unordered = isinstance(values, str | bytes | Mapping | Set) or hasattr(values, "ndim")
    if unordered or not isinstance(values, Iterable):
        raise InputError(f"{need}, not {quoted(values)}")
    return list(islice(values, MAX_SIDE + 1))


def _read_array(values: Any) -> Grid:
    import numpy as np

    if np.ma.is_masked(values):
        raise InputError("the array has masked cells; fill them, with 0 for empty")
    array = np.asarray(values)
    if array.ndim != 2:
        raise InputError(f"a board must have two dimensions, not the shape {array.shape}")
    height, width = array.shape
    check_shape(height, width)
    if array.dtype.kind not in "biufUO":
        raise InputError(f"a board must hold whole numbers or labels, not {array.dtype}")
    if array.dtype.kind in "biu" and int(array.min()) >= -1 and int(array.max()) <= MAX_KIND:
        return Grid(height, width, array.astype(np.int32).tobytes(), {})
    return pack(array.tolist(), _place)


def looks_like_lists(text: str) -> bool:
    return bool(re.match(r"""\s*([\[(]\s*([][("'0-9-]|null|$)|\{\s*["}])""", text))


def read_json(text: str) -> Grid:
    """A list of rows, or an object that holds one under "board". Python's spelling will do too."""
    import ast
    import json

    depth = 0
    for token in re.finditer(r'"(?:[^"\\\n]|\\.)*+"?|([\[{(])|([]})])', text):
        depth += bool(token[1]) - bool(token[2])
        if depth > MAX_NESTING:
            raise InputError(f"the lists are nested over {MAX_NESTING} deep; a board needs two")
    if text.count(",") > MAX_CELLS + MAX_SIDE or text.count("[") + text.count("{") > 2 * MAX_SIDE:
        raise InputError(f"the board is too large; the limit is {MAX_CELLS:,} cells")
    try:
        # Numbers stay text, so that one with thousands of digits is refused like any long token.
        rows = json.loads(
            text, parse_int=lambda digits: int(digits) if len(digits) < 12 else digits
        )
    except json.JSONDecodeError as error:
        try:
            rows = ast.literal_eval(text.strip() if len(text) < 100_000 else "")
        except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            place = f"line {error.lineno}, character {error.colno}"
            raise InputError(f"{place}: this is not a JSON list of rows ({error.msg})") from None
    if isinstance(rows, dict):
        if "board" not in rows:
            raise InputError('the JSON object has no "board"; give it a list of rows')
        rows = rows["board"]
    return read_lists(rows)
