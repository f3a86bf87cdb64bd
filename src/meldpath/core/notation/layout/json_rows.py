"""Reads a board that is JSON, or that an object holds under "board"."""

import json
import re
from typing import Any

from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_CELLS, MAX_SIDE
from meldpath.core.notation.layout.lines import TOO_LARGE


def json_rows(text: str) -> Any:
    """None if the text is not such JSON."""
    if not re.match(r"""\s*(\[\s*\[\s*[^\s\[]|\{\s*(["'].*?["']\s*:|\}))""", text[:1000]):
        return None
    if text.count(",") > MAX_CELLS + MAX_SIDE or text.count("[") + text.count("{") > 2 * MAX_SIDE:
        raise InputError(TOO_LARGE)
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(value, dict):
        return value
    if value.get("board") is None:
        raise InputError('the JSON object has no "board"; give it a list of rows')
    return value["board"]
