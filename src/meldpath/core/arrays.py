"""Turns whatever a batch function is given into an array that native code can read safely."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meldpath.core.errors import InputError


def table(values: ArrayLike, name: str, columns: int, dtype: type[np.integer[Any]]) -> NDArray[Any]:
    """A contiguous (N, columns) array of `dtype`; the same memory where it is one already.

    A value that `dtype` cannot hold becomes the type's largest, which every caller refuses. A
    plain cast would wrap 257 round to 1.
    """
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked entries; fill them or drop their rows")
    try:
        array = _as_array(values)
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(f"{name} must be an (N, {columns}) array: {error}") from None
    if array.shape == (0,):
        return np.empty((0, columns), dtype)
    if array.ndim != 2 or array.shape[1] != columns:
        raise InputError(f"{name} must have the shape (N, {columns}), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise InputError(f"{name} must hold integers, not {array.dtype}")
    result: NDArray[Any] = np.require(array, dtype, ["C", "A"])
    if not np.can_cast(array.dtype, dtype):
        result[result != array] = np.iinfo(dtype).max
    return result


def _as_array(values: Any) -> NDArray[Any]:
    """numpy alone would make objects of pandas' nullable integers."""
    array = np.asarray(values)
    is_frame = hasattr(values, "dtypes") and array.ndim == 2
    if is_frame and array.dtype.kind in "fO" and all(c.kind in "iu" for c in values.dtypes):
        if values.isna().any(axis=None):
            raise ValueError("it has missing entries; fill them or drop their rows")
        return array.astype(np.int64)
    return array
