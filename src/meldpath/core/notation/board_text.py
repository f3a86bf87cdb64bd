"""Reads a typed, saved or pasted board. The `layout` package says how."""

import re
from dataclasses import replace
from typing import Any

from meldpath.core.board_cells import Grid
from meldpath.core.errors import InputError, counted
from meldpath.core.limits import MAX_CELLS, MAX_SIDE, check_shape
from meldpath.core.notation.board_kinds import pack
from meldpath.core.notation.board_lists import read_lists
from meldpath.core.notation.cell_values import Size, Style
from meldpath.core.notation.decoding import decode, encoding_of, tidy
from meldpath.core.notation.files import lines_named
from meldpath.core.notation.layout.doubts import refuse_doubts, refuse_doubts_of_size
from meldpath.core.notation.layout.lines import is_rule, read_lines
from meldpath.core.notation.layout.table import CHARACTERS, TOO_LARGE, WORD, Table, size_in
from meldpath.core.notation.layout.trimming import trim
from meldpath.core.notation.layout.written import read_written

_MOST_LINES = 2 * MAX_SIDE + 100  # Double spacing, and a title.
_MOST_TITLE_LINES = 100
_FENCED = re.compile(r"\A(\s*+)```\w*+(\n.*)\n```\Z", re.DOTALL)  # As Markdown quotes code.
_COMMENT = re.compile(r"(?<!\S)// .*")


def read_board(source: str | bytes, style: Style, encoding: str | None = None) -> tuple[Grid, str]:
    """The board, and what was dropped from its text, in words."""
    is_guessed = False
    if isinstance(source, bytes):
        is_guessed = encoding is None and not encoding_of(source).startswith("utf")
        source = decode(source, encoding)
    text = tidy(source).rstrip("\x1a \n")
    if text.endswith("```"):
        text = _FENCED.sub(r"\1\2", text)
    if text.count("\n") > _MOST_LINES:
        raise InputError(TOO_LARGE)
    if (rows := _json_rows(text)) is not None:
        return read_lists(rows, style), ""

    lines = list(enumerate(text.split("\n"), 1))
    size, titles, lines = _take_size(lines)
    if size:
        style = replace(style, size=size, blank_among_words=frozenset())
    table = read_written(lines, style)
    if not table and any(bracket in text for bracket in "[{("):
        from meldpath.core.notation.layout.brackets import read_brackets  # Slow to compile.

        blanked = "\n" * (text.count("\n") + 1 - len(lines))  # The lines keep their numbers.
        table = read_brackets(blanked + "\n".join(line for _, line in lines), style)
    if table:
        table.drop_edges(style.header, style.index)
    else:
        table = _read_lines(lines, style, is_guessed)

    if size:
        _match_size(table, size)
    rows = [row.cells for row in table.rows]
    grid = pack(rows, lambda row: f"line {table.rows[row].number}", table.style, table.texts)
    numbers = sorted(titles + [line.number for line in table.remarks if not is_rule(line.text)])
    return grid, ", ".join(filter(None, [lines_named(numbers), *table.dropped]))


def _json_rows(text: str) -> Any:
    """None unless the text is JSON: a list of rows, or an object that holds one as "board"."""
    if not re.match(r'\s*+(\[\s*+\[\s*+[^\s\[]|\{\s*+(".*?"\s*:|\}))', text[:1000]):
        return None
    if text.count(",") > MAX_CELLS + MAX_SIDE or text.count("[") + text.count("{") > 2 * MAX_SIDE:
        raise InputError(TOO_LARGE)
    import json

    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(value, dict) and value.get("board") is None:
        raise InputError('the JSON object has no "board"; give it a list of rows')
    return value["board"] if isinstance(value, dict) else value


def _take_size(
    lines: list[tuple[int, str]],
) -> tuple[Size | None, list[int], list[tuple[int, str]]]:
    """A size line with an x, the numbers of the titles above it, and the lines below it."""
    for number, text in lines[: min(_MOST_TITLE_LINES, len(lines) - 1)]:
        if size := size_in(text, with_x=True):
            check_shape(*size)
            titles = [above for above, title in lines[: number - 1] if WORD.search(title)]
            return size, titles, lines[number:]
        if re.search(r"\d", text) and not WORD.search(text):
            break
    return None, [], lines


def _read_lines(lines: list[tuple[int, str]], style: Style, is_guessed: bool) -> Table:
    comments = [number for number, text in lines if "// " in text and _COMMENT.search(text)]
    lines = [(n, _COMMENT.sub("", text) if "// " in text else text) for n, text in lines]
    table = read_lines(lines, style)
    if comments:
        table.dropped.append(f"the comment on {lines_named(comments)}")

    # In GBK a character takes two bytes, of which the second may be that of a bar.
    may_hide_a_bar = is_guessed and any(re.search(r"[^\0-\x7f]\|", text) for _, text in lines)
    if may_hide_a_bar or (is_guessed and table.separator == CHARACTERS):
        raise InputError(
            f"line {table.rows[0].number}: the file is neither ASCII nor Unicode, and the board's "
            'width depends on its encoding; say encoding="gbk" or encoding="cp1252" (--encoding)'
        )

    had_blanks = trim(table)
    if not style.size:
        refuse_doubts(table)
    elif table.size == style.size:
        refuse_doubts_of_size(table, had_blanks)
    return table


def _match_size(table: Table, size: Size) -> None:
    others = [line for line in table.remarks if any(line.cells) and not is_rule(line.text)]
    spare = [line for line in others if len(line.cells) == size.width]
    wrong = [line for line in [table.rows[0], *others] if len(line.cells) != size.width]
    if table.size == size:
        if len(spare) < max(size.height, 2) and all(WORD.search(line.text) for line in spare):
            return
        fault = f"line {spare[0].number} may be one more row"
    elif wrong and (table.size.width != size.width or table.size.height < size.height):
        fault = f"line {wrong[0].number} has {counted(len(wrong[0].cells), 'cell')}"
    else:
        rows = counted(len(table.rows), "row")
        fault = f"line {table.rows[-1].number}: the board ends after {rows}"
    raise InputError(
        f"{fault}, but the size line says {size}; remove what is no part of the board, "
        "or drop a header or an index with header=True or index=True (--header, --index)"
    )
