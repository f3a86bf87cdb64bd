"""A command replaces a file only if it could have written that file itself."""

import os
import re

from meldpath import judges
from meldpath.core.errors import InputError

_JSON_LINE = r"true|false|null|-?\d+|\[.*\]|\{.*\}"
_PLAIN_SUFFIXES = "", ".ans", ".expected", ".out", ".txt"
_BYTES_LOOKED_AT = 2**20


def refuse_unless_picture(path: str) -> None:
    """Someone who takes --svg for a switch puts their board's file after it."""
    start = _start_of(path)
    if start and not start.startswith("<svg") and not path.lower().endswith(".svg"):
        raise InputError(f"{path}: --svg would write over this, and it is not a picture")


def refuse_unless_answers(path: str, problem: str) -> None:
    """Someone who takes --expected for the reference solution puts their source after it."""
    start = _start_of(path)
    if problem.lower().endswith(".py"):  # Its answers may be any text, so the name must tell.
        has_plain_name = os.path.splitext(path)[1].lower() in _PLAIN_SUFFIXES
        is_program = start.startswith("#!") or "\0" in start
        named_in_problem = (
            rf"[\"'/]{re.escape(os.path.basename(path))}[\"']"  # Then it is an input.
        )
        is_input = re.search(named_in_problem, _start_of(problem))
        holds_answers = has_plain_name and not is_program and not is_input
    else:
        shapes = [judges.problem_named(name).shape for name in judges.PROBLEMS]
        answer = "|".join(shapes) if problem.lower() in judges.PROBLEMS else _JSON_LINE
        holds_answers = all(re.fullmatch(answer, line) for line in start.splitlines() if line)
    if start and not holds_answers:
        raise InputError(
            f"{path}: --expected would write over this, and it is not a file of answers; "
            "name a new file, such as expected.out"
        )


def _start_of(path: str) -> str:
    """The first whole lines of a file. Nothing, for a new file or a device."""
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(_BYTES_LOOKED_AT) + file.readline()
