"""Reads a board that is JSON, or that an object holds under "board"."""

import re
from typing import Any

from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_CELLS, MAX_SIDE
from meldpath.core.notation.layout.lines import TOO_LARGE

_LONGEST_PYTHON = 100_000  # Python's parser takes far more memory than JSON's.


def json_rows(text: str) -> Any:
    """None if the text is not such JSON. An object may be in Python's spelling too."""
    if not re.match(r"""\s*(\[\s*\[\s*[^\s\[]|\{\s*(["'].*?["']\s*:|\}))""", text[:1000]):
        return None
    if text.count(",") > MAX_CELLS + MAX_SIDE or text.count("[") + text.count("{") > 2 * MAX_SIDE:
        raise InputError(TOO_LARGE)
    value = _parsed(text)
    if not isinstance(value, dict):
        return value
    if value.get("board") is None:
        raise InputError('the JSON object has no "board"; give it a list of rows')
    return value["board"]


def _parsed(text: str) -> Any:
    import ast
    import json

    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        if not text.lstrip().startswith("{") or len(text) > _LONGEST_PYTHON:
            return None
    try:
        return ast.literal_eval(text.strip())
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None
