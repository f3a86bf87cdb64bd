"""Reads a board from nested lists, an array or a DataFrame."""

import os
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from meldpath.core.board_cells import WALL, Grid
from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_KIND, MAX_SIDE, check_shape
from meldpath.core.notation.board_kinds import pack
from meldpath.core.notation.cell_values import USUAL, Style


def read_lists(rows: Any, style: Style = USUAL) -> Grid:
    top, left = int(bool(style.header)), int(bool(style.index))
    if isinstance(rows, os.PathLike):
        raise InputError(f"{quoted(rows)} is a file's name, not a board; use Board.read")
    if hasattr(rows, "__array__"):
        return _read_array(rows, style, top, left)
    table: list[Sequence[Any]] = []
    for row in _items(rows, "a board must be a list of rows"):
        table.append(_items(row, f"row {len(table) + 1} must be a list of cells"))
        if table[0]:
            check_shape(len(table), max(len(table[0]), len(table[-1])))
    if top or left:
        table = [row[left:] for row in table[top:]]
    return pack(table, lambda row: f"row {top + row + 1}", style)


def _items(values: Any, need: str) -> Sequence[Any]:
    if isinstance(values, list | tuple):
        return values
    if hasattr(values, "tolist") and getattr(values, "ndim", 1) == 1:
        return list(values[: MAX_SIDE + 1].tolist())
    no_list = isinstance(values, str | bytes | Mapping | Set) or hasattr(values, "ndim")
    if no_list or not isinstance(values, Iterable):
        raise InputError(f"{need}, not {quoted(values)}")
    return list(islice(values, MAX_SIDE + 1))


def _read_array(values: Any, style: Style, top: int, left: int) -> Grid:
    import numpy as np

    if np.ma.is_masked(values):
        raise InputError("the array has masked cells; fill them, with 0 for empty")
    cells = np.asarray(values)
    if cells.ndim != 2:
        raise InputError(f"a board must have two dimensions, not the shape {cells.shape}")
    cells = cells[top:, left:]
    height, width = cells.shape
    check_shape(height, width)

    whole_numbers = cells.dtype.kind in "biu"
    is_plain = style.signs is USUAL.signs and cells.dtype.kind in "biuf"
    if is_plain and WALL <= float(cells.min()) <= float(cells.max()) <= MAX_KIND:
        kinds = cells.astype(np.int32)
        if whole_numbers or (kinds == cells).all():
            return Grid(height, width, kinds.tobytes(), {})
    if not whole_numbers and cells.dtype.kind not in "fOSTU":  # Floats, objects and strings.
        raise InputError(f"a board must hold whole numbers or labels, not {cells.dtype}")
    return pack(cells.tolist(), lambda row: f"row {top + row + 1}", style)
