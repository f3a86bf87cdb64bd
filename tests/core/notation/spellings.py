"""Writes a board's rows as people and programs do. Each writer takes rows of text."""


def joined(separator):
    return lambda rows: "\n".join(separator.join(row) for row in rows)


def padded(rows):
    width = max(len(cell) for row in rows for cell in row)
    return [[cell.rjust(width) for cell in row] for row in rows]


def code(row, whole, between=", ", separator=", "):
    """`row` and `whole` are templates, in which % stands for the cells and for the rows."""

    def write(rows):
        written = [row.replace("%", separator.join(cells)) for cells in rows]
        size = whole.replace("HEIGHT", str(len(rows))).replace("WIDTH", str(len(rows[0])))
        return size.replace("%", between.join(written))

    return write


def drawn(bar, corner, stroke, ruled):
    def write(rows):
        rows = padded(rows)
        rule = corner + corner.join(stroke * (len(cell) + 2) for cell in rows[0]) + corner
        lines = [f"{bar} " + f" {bar} ".join(row) + f" {bar}" for row in rows]
        return "\n".join([rule, (f"\n{rule}\n" if ruled else "\n").join(lines), rule])

    return write


def with_index(rows):
    header = ["", *map(str, range(len(rows[0])))]
    return [header, *([str(i), *row] for i, row in enumerate(rows))]


def markdown(rows):
    header, *rows = with_index(rows)
    rule = ["---:"] * len(header)
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, rule, *rows])


LINES = {
    "spaces": joined(" "),
    "aligned": lambda rows: joined(" ")(padded(rows)),
    "indented": lambda rows: "\n".join("    " + "  ".join(row) for row in rows),
    "tabs": joined("\t"),
    "commas": joined(","),
    "semicolons": joined("; "),
    "wide commas": joined("，"),
    "quoted": lambda rows: joined(",")([[f'"{cell}"' for cell in row] for row in rows]),
    "bars": joined("|"),
    "spaced bars": joined(" | "),
    "box": drawn("|", "+", "-", ruled=False),
    "ruled box": drawn("│", "┼", "─", ruled=True),
}
INDEXED = {
    "pandas saved": lambda rows: joined(",")(with_index(rows)),
    "pandas printed": lambda rows: joined("  ")(padded(with_index(rows))),
    "markdown": markdown,
}
CODE = {
    "json": code("[%]", "[%]"),
    "python": code("[%]", "board = [  # level 1\n    %,\n]", ",  # a (nice) row\n    "),
    "tuples": code("(%,)", "(%,)"),
    "c": code("{%}", "int board[HEIGHT][WIDTH] = {\n%\n};", ", /* {0} */\n"),
    "c++": code("{%}", "std::vector<std::vector<int>> board{%};  // done"),
    "java": code("new int[]{%}", "int[][] board = new int[][] {%};"),
    "java lists": code("List.of(%)", "var board = List.of(%);"),
    "javascript": code("[ % ]", "export const board = [\n  %\n];", ",\n  "),
    "numpy repr": code("[%]", "array([%], shape=(HEIGHT, WIDTH), dtype=int8)", ",\n       "),
    "numpy str": lambda rows: code("[%]", "[%]", "\n ", " ")(padded(rows)),
    "c rows": code("{%},", "%", "\n"),
    "printed rows": code("[%]", "%", "\n"),
}
