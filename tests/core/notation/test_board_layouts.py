"""No layout is misread, those with one meaning all read, and every cure that a refusal names works.

MELDPATH_LAYOUTS sets how many are tried.
"""

import os
import random
import re
from collections import Counter

from meldpath import InputError
from meldpath.lianliankan import Board
from tests.core.notation.layouts import NUMBERINGS, random_layout

TRIES = int(os.environ.get("MELDPATH_LAYOUTS", "2000"))


def names_on(board):
    return [[board.labels.get(kind, str(kind)) for kind in row] for row in board.rows]


def cures_in(message, layout, options):
    """What a user who knows the board does about each cure that the message names."""
    is_above_a_size = layout.title and layout.size and part_named(message, layout) == "title"
    if "header=" in message and "header" not in options and not is_above_a_size:
        yield layout, options | {"header": bool(layout.header) or title_is_named(message, layout)}
    if "leave out header=" in message and not layout.header:
        yield layout, {name: value for name, value in options.items() if name != "header"}
    if "index=" in message and "index" not in options:
        yield layout, options | {"index": bool(layout.index)}
    with_empty = options | {"empty": layout.empty} if "empty=" in message else options
    if "empty=" in message.partition("size on a first line")[0] and "empty" not in options:
        yield layout, with_empty
    if re.search("size on a first line|above it", message):
        size = f"{len(layout.rows)}x{len(layout.rows[0])}"
        yield layout.but(first_line=size, size=""), with_empty
    if "write . for each" in message and layout.empty != ".":
        yield layout.but(empty="."), options
    if "write it as" in message and layout.size == " ":
        yield layout.but(size="x"), options
    if options.get("header") and not layout.header:  # It was said for the title.
        options = options | {"header": "title" not in removed_by(message, layout)}
    if removed := removed_by(message, layout):
        yield layout.but(**removed), options


def removed_by(message, layout):
    if "remove the blank edges" in message and layout.blank_edges:
        return {"blank_edges": frozenset()}
    if re.search("remove (what is no part|the titles)", message):
        return {"title": "", "footer": "", "blank_edges": frozenset()}
    if "remove" in message and (part := part_named(message, layout)) in ("title", "footer", "size"):
        return {part: ""}
    return {}


def part_named(message, layout):
    part, _ = layout.lines()[int(re.match(r"line (\d+)", message)[1]) - 1]
    return part


def title_is_named(message, layout):
    return "may be a title" in message and part_named(message, layout) == "title"


def outcome(layout, options=None, depth=0):
    options, text = options or {}, str(layout)
    try:
        board = Board.parse(text, **options)
    except InputError as error:
        message = str(error)
    else:
        if names_on(board) != layout.rows:
            is_stored = str(board).split() == text.split()
            assert is_stored, f"misread {depth > 0}\n{text!r} {options} as {names_on(board)}"
            return "another board, as we write it"
        return "read"

    assert depth or not has_one_meaning(layout), f"refused: {message[8:]}\n{text!r}"
    cures = [cure for cure in cures_in(message, layout, options) if cure != (layout, options)]
    assert cures, f"no cure: {message[:110]}\n{text!r} {options}"
    for cure in cures:
        outcome(*cure, depth + 1)
    return "refused, and cured"


def has_one_meaning(layout):
    """Judged from how the text was made, and from what the manual says is in doubt."""
    table, rows = layout.table(), layout.rows
    edges = rows[0], [row[0] for row in rows], rows[0][1:], rows[-1], [row[-1] for row in rows]
    counts = [[name(at) for at in range(8)] for name in NUMBERINGS.values()]
    is_frame = layout.header == layout.index == "from 0" and not layout.corner
    has_marks = layout.empty in ("0", ".") and any("0" in row for row in rows)
    remarks = [remark for remark in (layout.title, layout.footer) if remark]
    return (
        (is_frame or not (layout.header or layout.index))
        and not any(edge == names[: len(edge)] for edge in edges[:3] for names in counts)
        and (has_marks or not layout.blank_edges)
        and (layout.empty in ("0", ".") or not any(set(line) == {"0"} for line in [*edges, *rows]))
        and (layout.separator or layout.empty != "-")
        and all(is_plainly_a_remark(remark, layout, len(table[0])) for remark in remarks)
        and (len(rows[0]) > 2 or (layout.size != " " and rows[0] != [str(len(rows) - 1), "2"]))
    )


def is_plainly_a_remark(remark, layout, width):
    """It is not as long as a row, and does not begin as a tile might."""
    if layout.blank_edges:
        return " " in remark and not remark.startswith("//")
    lengths = len(remark), len(remark.split()), remark.count(",") + 1
    tiles = "".join(cell for row in layout.rows for cell in row)
    is_unlike = remark[0] in "#/" or (remark[0].isupper() and not re.search("[A-Z]", tiles))
    return (
        width not in lengths and width - 1 not in lengths and (is_unlike and layout.empty != "None")
    )


def test_every_layout_is_read_rightly_or_refused_with_cures_that_work():
    rng = random.Random(21)
    outcomes = Counter(outcome(random_layout(rng)) for _ in range(TRIES))
    assert outcomes["read"] > 0.4 * TRIES
    assert outcomes["refused, and cured"] > 0.2 * TRIES
