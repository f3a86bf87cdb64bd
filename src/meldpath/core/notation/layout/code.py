"""Reads a board from source code or a console: its rows are the innermost brackets.

What declares or wraps them is passed over. Anything that may be another row, or that computes
with the rows, is refused.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from meldpath.core.board_cells import Grid
from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_NESTING, MAX_SIDE
from meldpath.core.notation.board_kinds import pack
from meldpath.core.notation.cell_values import Marks
from meldpath.core.notation.layout.code_cells import STRING, cells_of, refuse_names, without_remarks
from meldpath.core.notation.layout.headings import size_in
from meldpath.core.notation.layout.lines import TOO_LARGE

_CLOSERS = {"[": "]", "{": "}", "(": ")"}
# A bracket, or what hides brackets that mark no row: a string, or subscripts as in a[2][3].
_BRACKET = re.compile(rf"{STRING}|(?<=\w)(?:\[[^][{{}}\n]*\])+|[][{{}}()]")
_UNCLOSED_STRING = re.compile(r"""(["']).*(?<!\1)""")
# Between two rows: the end of one, and whatever makes the next, such as `new int[]` or `vec!`.
_BETWEEN = re.compile(r"[]})\s]*+[,;]?(?:[\s\[{(]|[A-Za-z_][\w.:!<>]*+(?:\[\])?)*+")
_START_OF_LIST = re.compile(
    rf"""
      [\[{{(] \s*+ (-?[\d.]++ | {STRING}) [\s,]    # [1, or ["a",
    | [\[{{(] \s*+ [\w.]*+ [\[{{(] \s*+ [^][(){{}}]  # [[a or (List.of(a
    | = \s*+ [\[{{(]
    | \A \s*+ [\[{{] \s*+ ([][{{}}] | \Z)  # Nothing but brackets, perhaps.
    """,
    re.VERBOSE,
)
# After the last row, as in ]] * 2, ]].T or ]][::-1].
_ARITHMETIC = re.compile(r"[]})\s,]*?[]})](?: *[-+*@]|[.\[]\w|\[:)")
_BARE_ROW = re.compile(r"\s*[-0-9.#]+([\s,;]+[-0-9.#]+){2,}[\s,;]*")


class Brackets(NamedTuple):
    """A pair that has no other inside it."""

    start: int
    end: int
    line: int
    depth: int
    outer: int
    """Where the pair round this one opens, if there is one."""


def read_code(text: str, marks: Marks) -> Grid | None:
    """None if these brackets mark no rows."""
    text = without_remarks(text).rstrip()
    try:
        found = list(_innermost(text))
        if not found:
            return None
        rows = _rows_among(found, text)
    except InputError:
        # A title or a label may hold brackets too. The reader of plain lines can judge those.
        last_line = text.rpartition("\n")[2]
        if _BRACKET.search(last_line) and _START_OF_LIST.search(text):
            raise
        return None

    lines, cells = _cells(rows, text)
    refuse_names(cells, lines, marks)
    grid = pack(cells, lambda row: f"row {row + 1}, on line {lines[row]}", marks)
    _check_above(text[: rows[0].start].split("\n")[:-1], grid)
    return grid


def _innermost(text: str) -> Iterator[Brackets]:
    opened: list[int] = []
    line, counted_to = 1, 0
    last_was_opener = False
    for token in _BRACKET.finditer(text):
        at = token.start()
        if token[0] in _CLOSERS:
            line += text.count("\n", counted_to, at)
            counted_to = at
            opened.append(at)
            last_was_opener = True
            if len(opened) > MAX_NESTING:
                raise InputError(f"the lists are nested over {MAX_NESTING} deep; a board needs two")
        elif token[0] in _CLOSERS.values():
            if not opened or _CLOSERS[text[opened[-1]]] != token[0]:
                raise _error(text, at, "this bracket has no partner")
            start = opened.pop()
            if last_was_opener:
                yield Brackets(start, at + 1, line, len(opened) + 1, opened[-1] if opened else -1)
            last_was_opener = False
        elif _UNCLOSED_STRING.fullmatch(token[0]) and re.search(r"[\[{(]", token[0]):
            raise _error(text, at, "this quote is never closed, and may hide a row")
    if opened:
        raise _error(text, opened[-1], "this bracket is never closed")


def _rows_among(found: list[Brackets], text: str) -> list[Brackets]:
    """The deepest pairs, once nothing round them is seen to belong to the board."""
    found = [pair for pair in found if pair.depth > 1 or not _follows(r"\w", pair.start, text)]
    if not found:
        raise _error(text, 0, "these brackets are a call, and not a row")
    if len(found) > 2 * MAX_SIDE:
        raise InputError(TOO_LARGE)
    depth = max(pair.depth for pair in found)
    rows = [pair for pair in found if pair.depth == depth]
    for pair in found:
        is_argument = _follows(r"[\w=:]", pair.start, text)  # As in shape=(2, 3).
        if pair.depth < depth and not is_argument and pair.end - pair.start > 2:
            raise _error(text, pair.start, "this list is not as deep as the other rows")
    if not any(text[row.start + 1 : row.end - 1].strip() for row in rows):
        raise _error(text, rows[0].start, "the rows are empty")

    _check_between(rows, text)
    if depth == 1:
        _check_round_bare_rows(rows, text)
    else:
        _check_round_nested_rows(rows, text)
    return rows


def _check_between(rows: list[Brackets], text: str) -> None:
    """Neighbours differ in nothing but their cells. So two boards are not taken for one."""
    closed = set()
    for row, following in pairwise(rows):
        between = text[row.end : following.start]
        closed.add(len(re.findall(r"[]})]", between.replace("[]", ""))))
        if not _BETWEEN.fullmatch(between) or len(closed) > 1:
            raise _error(text, row.end, f"{quoted(between.strip())} stands between two rows")


def _check_round_bare_rows(rows: list[Brackets], text: str) -> None:
    before, after = text[: rows[0].start], text[rows[-1].end :]
    if after.strip(",; \t\n"):
        raise _error(text, rows[-1].end, f"{quoted(after.strip())} follows the last row")
    # On one line below a title, only one row is safe to read. Declared, it may be a whole board.
    is_declared = before.rstrip().endswith(("=", ":"))
    is_plain_row = len(rows) == 1 and text[rows[0].start] != "(" and not is_declared
    beside = before.rpartition("\n")[2].strip()
    if before.strip() and rows[0].line == rows[-1].line and (beside or not is_plain_row):
        raise _flat(text, rows[0])
    if beside[-1:] not in ("", "=", ":") or len({text[row.start] for row in rows}) > 1:
        raise _error(text, rows[0].start, "this row is not written like the others")
    if len(rows) == 1 and re.search("[\n'\"]", text[rows[0].start : rows[0].end]):
        raise _flat(text, rows[0])


def _check_round_nested_rows(rows: list[Brackets], text: str) -> None:
    first, last = rows[0], rows[-1]
    after = text[last.end :]
    if first is last and text[first.outer] == "(" and _follows(r"\w", first.outer, text):
        raise _flat(text, first)
    if not _BETWEEN.fullmatch(text[first.outer : first.start]):
        raise _error(text, first.outer, "this list holds both cells and rows")
    if not re.match(r"[\s,;]*[]})]", after):
        raise _error(text, last.end, f"{quoted(after.strip())} follows the last row")
    if _ARITHMETIC.match(after):
        raise _error(text, last.end, "the code goes on to change the rows; paste its result")
    for line in after.split("\n")[1:]:
        if re.search(r"\w", line) and not re.search(r"[=(]|;\s*$", line):
            raise _error(text, last.end, f"{quoted(line.strip())} follows the last row")


def _check_above(lines: list[str], grid: Grid) -> None:
    for number, line in enumerate(lines, 1):
        size = size_in(line)
        if size and (size.height, size.width) == (grid.height, grid.width):
            continue
        if size or _BARE_ROW.fullmatch(line[:1000]):
            raise InputError(
                f"line {number}: {quoted(line.strip())} is neither a row in brackets "
                f"nor the size, which is {grid.height}x{grid.width}"
            )


def _cells(rows: list[Brackets], text: str) -> tuple[list[int], list[list[Any]]]:
    """The line on which each row of the board begins, and its cells."""
    insides = [text[row.start + 1 : row.end - 1] for row in rows]
    lines = [row.line for row in rows]
    cells = cells_of(insides, lines)
    if rows[0].depth > 1:
        are_calls = all(_follows(r"\w", row.start, text) for row in rows)
        if are_calls and max(map(len, cells)) == 1:  # As in [[Tile(1), Tile(1)]].
            raise _error(text, rows[0].start, "these brackets may hold rows, or single cells")
        return lines, cells

    several_on_a_line = len(set(lines)) < len(lines)
    if max(map(len, cells)) > 1:
        if several_on_a_line and len(set(lines)) > 1:
            raise _error(text, rows[0].start, "each line holds several lists; give one row on each")
        return lines, cells
    raise _error(text, rows[0].start, "this may be one cell, or one for each character")


def _follows(character: str, at: int, text: str) -> bool:
    return bool(re.search(rf"{character} *\Z", text[max(at - 20, 0) : at]))


def _flat(text: str, row: Brackets) -> InputError:
    return _error(text, row.start, "one flat list does not say where its rows end")


def _error(text: str, at: int, cause: str) -> InputError:
    line = text.count("\n", 0, at) + 1
    cure = "give one board, with each row in its own brackets, as in the JSON [[1, 2], [2, 1]]"
    return InputError(f"line {line}: {cause}; {cure}")
