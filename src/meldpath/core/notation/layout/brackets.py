"""Reads a board from source code or a console: its rows are the innermost brackets.

Each row is replaced by one character, and what is left must be one list of them, or a row on
each line. What declares or wraps that list is passed over.
"""

import re
from contextlib import suppress
from itertools import chain
from sys import intern
from typing import Any

from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_SIDE, MAX_TOKEN
from meldpath.core.notation.cell_values import BLANK_WORDS, Size, Style
from meldpath.core.notation.layout.blanks import has_blank_cells
from meldpath.core.notation.layout.table import TOO_LARGE, WORD, Line, Table, cut_by, size_in

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"?|(?<!\w)b?'(?:[^'\\\n]|\\.)*+'?)"""
# A # is also a wall. It begins a comment only where no bracket is left to close.
_HASH_COMMENT = r"#(?:[^][(){}\n]|\([^()\n]*+\)|\[[^][\n]*+\]){0,200}+$"
_REMARK = re.compile(
    rf"(?P<keep>{_STRING})"
    rf"|(?P<before>^[ \t]*+|[][(){{}}][,;]?[ \t]*+){_HASH_COMMENT}"
    r"|//.*|/\*[\s\S]*?(?:\*/|\Z)"
    r"|^\.\.\. (?=[ \t]*+[][()])"  # Python's prompt, where a statement goes on.
    r"|(?<=\w): *+\[[][\w; ]{1,40}+(?==)"  # A type, as in b: [[i32; 3]; 2] = ...
    r"|(?:(?<=\w)|(?=\[\w*+\]\[\w*+\][a-z]))(?:\[[^][{}\n]*+\])++"  # As in a[2][3] or [2][3]int.
    r"|,\s*+dtype=(?:[\w.]++|'[^']*+')"
    rf"|np\.(?:u?int|float|str_)[0-9]*\((?P<scalar>{_STRING}|[^()\n]*+)\)",
    re.MULTILINE,
)
_INSIDE = rf"(?:{_STRING}|[^][(){{}}])*+"
_INNERMOST = re.compile(rf"{_STRING}|(?P<row>\[{_INSIDE}\]|\{{{_INSIDE}\}}|\({_INSIDE}\))")

# What stands for a row in brackets or braces, and for one in parentheses.
_ROW, _TUPLE = "\x01", "\x02"
_MAKER = r"(?:[A-Za-z_][\w.:!<>]*+\s*+)*+"  # Such as new int, vec! or List.of.
_LIST_OF_ROWS = re.compile(rf"[\[{{(]\s*+(?:{_MAKER}(?:[\x01\x02]|\(\x01\))[\s,;]*+)++[]}})]")
_CONSTANTS = {"True": 1, "true": 1, "False": 0, "false": 0} | dict.fromkeys(
    ["None", "null", "NULL", "nullptr", "undefined", "np.nan"]
)


class Quoted(str):
    """A cell that stood in quotes, and so is no name of the program's."""


def read_brackets(text: str, style: Style) -> Table | None:
    """None if the brackets mark no rows."""
    code = _REMARK.sub(_what_stays, text) if re.search(r"[#/=]|\.\.|[\w\]][\[a-z]", text) else text
    outline, found = _outline(code)
    lines = [line.strip(" \t,;") for line in outline.split("\n") if line.strip(" \t,;")]
    bare_rows = sum(line in (_ROW, _TUPLE) for line in lines)
    board = _LIST_OF_ROWS.search(outline)
    if board and not re.fullmatch(rf"\(\s*{_MAKER}[\x01\x02]\s*\)", board[0]):
        start, end = board.span()
    elif 2 * bare_rows > len(lines) or (style.size and bare_rows == style.size.height):
        bare = list(re.finditer(r"^[ \t]*+[\x01\x02][ \t,;]*+$", outline, re.MULTILINE))
        if not bare:
            raise _error(outline, 0, "a comma or a semicolon stands before each row")
        start, end, board = bare[0].start(), bare[-1].end(), None
        if re.search(r"[^\x01\x02\s,;]", outline[start:end]):
            raise _error(outline, start, "something stands between these rows")
    elif re.search(r"(?:[=(]|^[ \t]*+[\[{])\s*+[\[{]", code, re.MULTILINE):
        raise _error(outline, 0, "these brackets are not closed, or hold one flat list")
    else:
        return None

    first = len(re.findall(r"[\x01\x02]", outline[:start]))
    found = found[first : first + len(re.findall(r"[\x01\x02]", outline[start:end]))]
    table = Table(_rows(found, style), style)
    is_one_row = len(found) == 1
    is_prose = re.fullmatch(r"[^'\"]*[^\W\d]{2}[^'\"]*", found[0][1][:99])
    if is_one_row and is_prose and len(lines) > 1:
        return None  # A title in brackets.
    if table.size.width == 1 and (not board or _TUPLE in board[0]):
        raise _error(outline, start, "these brackets may hold rows, or single cells")
    if is_one_row and not board and re.search("[\n'\"]", found[0][1]):
        raise _error(outline, start, "one flat list does not say where its rows end")
    _check_outside(outline, start, end, table.size)

    inside = range(outline.count("\n", 0, start), outline.count("\n", 0, end) + 1)
    for at, line in enumerate(text.split("\n")):
        if at not in inside and WORD.search(line):
            table.remarks.append(Line(at + 1, line, []))
    return table


def _what_stays(remark: re.Match[str]) -> str:
    return remark["keep"] or remark["before"] or remark["scalar"] or "\n" * remark[0].count("\n")


def _outline(code: str) -> tuple[str, list[tuple[int, str]]]:
    """The code with one character for each row; and the rows, each with its line's number."""
    parts, rows = [], []
    line, done = 1, 0
    for match in _INNERMOST.finditer(code):
        if row := match["row"]:
            line += code.count("\n", done, match.start())
            rows.append((line, row[1:-1]))
            if len(rows) // 2 > MAX_SIDE + 1:
                raise InputError(TOO_LARGE)
            ends = "\n" * row.count("\n")
            parts += [code[done : match.start()], _TUPLE if row[0] == "(" else _ROW, ends]
            line, done = line + len(ends), match.end()
    return "".join(parts) + code[done:], rows


def _check_outside(outline: str, start: int, end: int, size: Size) -> None:
    """Nothing round the rows may be another row, or compute with them."""
    before, after = outline[:start], outline[end:]
    outside = before + "".join(c if c == "\n" else "x" for c in outline[start:end]) + after
    faults = {
        r"\x01|(?:^|[^\w\s=])[ \t]*+\x02": "this may be another row, or a second board",
        r"^(?!.*[^\W\d])(?=.*\d)": "this may be a row, or a size that does not fit",
    }
    for pattern, cause in faults.items():
        for fault in re.finditer(pattern, outside, re.MULTILINE):
            line = outside[fault.start() : fault.start() + 100].partition("\n")[0]
            if size_in(line, False) != size:
                raise _error(outside, fault.end(), cause)
    if re.match(r"[]}) ]*+(?:[-+*@]|\.\w)", after) or re.search(r"\n.*=", after):
        raise _error(outline, end, "the code goes on to change the rows; paste its result")
    if len(re.findall(r"[\[{(]", outside)) != len(re.findall(r"[]})]", outside)):
        raise _error(outline, end, "a bracket has no partner")


def _rows(found: list[tuple[int, str]], style: Style) -> list[Line]:
    """Commas part the cells, or else spaces do."""
    unquoted = [re.sub(_STRING, '"', text) for _, text in found]
    by_commas = any("," in text for text in unquoted)
    if not by_commas and has_blank_cells([text for text in unquoted if "\n" not in text]):
        raise InputError(f"line {found[0][0]}: blanks may stand for cells; write 0 or . for each")
    rows = cut_by(lambda text: _split(text, by_commas), found)

    values = {text: _value(text) for text in set(chain.from_iterable(row.cells for row in rows))}
    has_strings = any(isinstance(value, Quoted) for value in values.values())
    if has_strings and "nan" in values:  # Where words have quotes, this is the float.
        values["nan"] = None
    # Beside numbers or strings, a bare word is a name whose value we cannot know.
    bare = {value for value in values.values() if type(value) is str} - BLANK_WORDS
    has_values = has_strings or any(re.fullmatch("[1-9][0-9.]*|0x.*", text) for text in bare)
    names = {t for t in bare if style.is_label(t) and (has_values or re.search("[:='\"]|^\\.", t))}
    for row in rows if names else ():
        for name in filter(names.__contains__, row.cells):
            raise InputError(
                f"line {row.number}: {quoted(name)} is code, or stands for cells left out; "
                "write each cell's value, and put a label in quotes"
            )
    return [row._replace(cells=[values[text] for text in row.cells]) for row in rows]


def _split(row: str, by_commas: bool) -> list[str]:
    if "'" in row or '"' in row:
        cell = rf"(?:^|,)((?:{_STRING}|[^,])*+)" if by_commas else rf"(?:{_STRING}|\S)++"
        texts = re.findall(cell, row)
    else:
        texts = row.split("," if by_commas else None, MAX_SIDE + 1)
    texts = list(map(intern, map(str.strip, texts)))
    return texts[:-1] if by_commas and not texts[-1] else texts


def _value(text: str) -> Any:
    if len(text) <= len(r"\ud83c\udf4e") * MAX_TOKEN and re.fullmatch(_STRING, text):
        import ast
        import json

        with suppress(ValueError):  # Only JSON joins the two halves of an escaped emoji.
            return Quoted(json.loads(text))
        with suppress(SyntaxError, ValueError):
            return Quoted(ast.literal_eval(text.removeprefix("b")))
    return _CONSTANTS.get(text, text)


def _error(text: str, at: int, cause: str) -> InputError:
    line = text.count("\n", 0, at) + 1
    cure = "give one board, with each row in its own brackets, as in the JSON [[1, 2], [2, 1]]"
    return InputError(f"line {line}: {cause}; {cure}")
