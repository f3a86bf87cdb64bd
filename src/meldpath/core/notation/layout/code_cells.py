"""The small pieces of source code: strings, comments, and the cells inside one row's brackets."""

import re
from contextlib import suppress
from itertools import chain
from sys import intern
from typing import Any

from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_CELLS, MAX_SIDE, MAX_TOKEN
from meldpath.core.notation.cell_values import BLANK_WORDS, Marks
from meldpath.core.notation.layout.blanks import has_blank_cells
from meldpath.core.notation.layout.lines import TOO_LARGE

# An apostrophe within a word opens no string.
STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"?|(?<!\w)b?'(?:[^'\\\n]|\\.)*+'?)"""

# A # is also a wall. It begins a comment only outside a row, where no bracket is left to close.
_HASH_COMMENT = r"#(?:[^][(){}\n]|\([^()\n]*+\)|\[[^][\n]*+\]){0,200}+$"
_REMARK = re.compile(
    rf"(?P<keep>{STRING})"
    rf"|(?P<before>^[ \t]*+|[][(){{}}][,;]?[ \t]*+){_HASH_COMMENT}"
    r"|//.*|/\*[\s\S]*?(?:\*/|\Z)"
    r"|^\.\.\. (?=[ \t]*+[][()])"  # Python's prompt, where a statement goes on.
    r"|(?<=\w): *+\[[][\w; ]{1,40}+(?==)"  # A type, as in b: [[i32; 3]; 2] = ...
    r"|\[\w*+\]\[\w*+\](?=[a-z]\w*+\{)"  # A type, as in [2][3]int{...}.
    r"|,\s*+dtype=(?:[\w.]++|'[^']*+')"
    rf"|np\.(?:u?int|float|str_)[0-9]*\((?P<scalar>{STRING}|[^()\n]*+)\)",
    re.MULTILINE,
)
_CONSTANTS = (
    dict.fromkeys(["True", "true"], 1)
    | dict.fromkeys(["False", "false"], 0)
    | dict.fromkeys(["None", "null", "NULL", "nullptr", "undefined", "np.nan"])
)
_NUMBER = re.compile(r"0x[0-9a-f]+|-?[0-9]+(\.[0-9]*)?[flnu]*", re.IGNORECASE)
_LONGEST_ESCAPE = len(r"\ud83c\udf4e")


class Quoted(str):
    """A cell that stood in quotes, and so is no name of the program's."""


def without_remarks(text: str) -> str:
    """The same lines, with no comments, prompts or types."""

    def what_stays(remark: re.Match[str]) -> str:
        kept = remark["keep"] or remark["before"] or remark["scalar"]
        return kept or "\n" * remark[0].count("\n")

    if not re.search(r"[#/=]|np|\.\.|\][a-z]", text):
        return text
    return _REMARK.sub(what_stays, text)


def cells_of(rows: list[str], lines: list[int]) -> list[list[Any]]:
    """From the text inside each row's brackets. Commas part the cells, or else spaces do."""
    unquoted = [re.sub(STRING, "q", row) for row in rows]
    by_commas = any("," in row for row in unquoted)
    if not by_commas and has_blank_cells([row for row in unquoted if "\n" not in row]):
        raise InputError(f"line {lines[0]}: blanks may stand for cells; write 0 or . for each")

    table, total = [], 0
    for row, line in zip(rows, lines):
        texts = _split(row, by_commas)
        total += len(texts)
        if len(texts) > MAX_SIDE or total > MAX_CELLS:
            raise InputError(TOO_LARGE)
        if "..." in texts:
            raise InputError(f'line {line}: "..." stands for cells left out; print them all')
        table.append(texts)

    values = {text: _value(text) for text in set(chain.from_iterable(table))}
    if "nan" in values and unquoted != rows:  # Where words have quotes, this is the float.
        values["nan"] = None
    return [[values[text] for text in texts] for texts in table]


def _split(row: str, by_commas: bool) -> list[str]:
    if "'" in row or '"' in row:
        cell = rf"(?:^|,)((?:{STRING}|[^,])*+)" if by_commas else rf"(?:{STRING}|\S)++"
        texts = re.findall(cell, row)
    else:
        texts = row.split("," if by_commas else None, MAX_SIDE + 1)
    texts = [intern(text.strip()) for text in texts]
    if by_commas and not texts[-1]:
        texts.pop()
    return texts


def _value(text: str) -> Any:
    if len(text) <= _LONGEST_ESCAPE * MAX_TOKEN and re.fullmatch(STRING, text):
        import ast
        import json

        with suppress(ValueError):  # Only JSON joins the two halves of an escaped emoji.
            return Quoted(json.loads(text))
        with suppress(SyntaxError, ValueError):
            return Quoted(ast.literal_eval(text.removeprefix("b")))
    return _CONSTANTS.get(text, text)


def refuse_names(table: list[list[Any]], lines: list[int], marks: Marks) -> None:
    """Beside numbers or strings, a bare word is a name whose value we cannot know."""
    cells = {(type(cell), cell) for cell in chain.from_iterable(table)}
    bare = {cell for kind, cell in cells if kind is str}
    names = {cell for cell in bare - BLANK_WORDS if marks.is_label(cell)}
    has_strings = any(kind is Quoted for kind, _ in cells)
    has_numbers = any(map(_NUMBER.fullmatch, bare - {"0", "-1"}))
    has_fields = any(re.search(r"""["']|\w\s*[:=]""", name) for name in names)  # As in {id: 1}.
    if not names or not (has_strings or has_numbers or has_fields):
        return
    for row, line in zip(table, lines):
        for cell in row:
            if type(cell) is str and cell in names:
                raise InputError(
                    f"line {line}: {quoted(cell)} is code, and not a plain number; "
                    "write its value, or put a label in quotes"
                )
