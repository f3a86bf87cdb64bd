"""Writes a random board in a random mix of the layouts that people and programs use."""

import string
from dataclasses import dataclass, field, replace

TILES = {
    "digits": list("123456789"),
    "numbers": [str(number) for number in range(1, 37)],
    "words": ["cat", "dog", "owl", "fox", "ant", "bee", "nan", "eel"],
    "names": ["Rose", "Lily", "Iris", "Plum"],
    "letters": list("ABCDEFG"),
    "chinese": list("猫狗鱼鸟马"),
    "emoji": ["🍎", "🍐", "🍇", "👩‍🚀"],
    "mahjong": ["1m", "2m", "3m", "1p", "5s", "7z"],
}
ONE_CHARACTER = "digits", "letters", "chinese", "emoji"
SAVED = [",", ", ", ";", "\t", "|", "，"]  # These can hold a blank cell.
TYPED = [" ", "aligned", "drawn", "markdown", ""]
REMARKS = [
    *["Level 3", "Level one", "My first board", "Made on Monday, by Ann", "Board", "第3关"],
    *["# saved from the game", "# end", "// level 2", "level two", "a board of mine", "Score: 120"],
]
NUMBERINGS = {
    "from 0": str,
    "from 1": lambda at: str(at + 1),
    "letters": lambda at: string.ascii_uppercase[at],
    "stems": lambda at: f"c{at + 1}",
    "words": ["north", "east", "south", "west", "up", "down", "left", "right"].__getitem__,
}


@dataclass
class Layout:
    rows: list[list[str]]
    """With 0 for an empty cell and -1 for a wall."""
    separator: str
    empty: str
    title: str = ""
    footer: str = ""
    gap: bool = False
    """Whether a blank line sets the title and the footer apart."""
    size: str = ""
    header: str = ""
    index: str = ""
    corner: str = ""
    blank_edges: frozenset[str] = field(default_factory=frozenset)
    line_end: str = "\n"
    first_line: str = ""

    def but(self, **changes):
        return replace(self, **changes)

    def table(self):
        marks = {"0": self.empty, "-1": "-1" if self.empty == "0" and self.separator else "#"}
        table = [[marks.get(cell, cell) for cell in row] for row in self.rows]
        if self.index:
            table = [[NUMBERINGS[self.index](at), *row] for at, row in enumerate(table)]
        if self.header:
            names = map(NUMBERINGS[self.header], range(len(self.rows[0])))
            table.insert(0, [*[self.corner] * bool(self.index), *names])
        left, right = (side in self.blank_edges for side in ("left", "right"))
        table = [[""] * left + row + [""] * right for row in table]
        blanks = [[""] * len(table[0])]
        return (
            blanks * ("top" in self.blank_edges) + table + blanks * ("bottom" in self.blank_edges)
        )

    def grid_lines(self):
        table = self.table()
        if self.separator not in ("aligned", "drawn", "markdown"):
            return [self.separator.join(row) for row in table]
        width = max(len(cell) for row in table for cell in row)
        table = [[cell.rjust(width) for cell in row] for row in table]
        if self.separator == "aligned":
            return ["  ".join(row) for row in table]
        lines = ["| " + " | ".join(row) + " |" for row in table]
        rule = "+" + "+".join("-" * (width + 2) for _ in table[0]) + "+"
        if self.separator == "drawn":
            return [rule, *lines, rule]
        return [lines[0], rule.replace("+", "|"), *lines[1:]]

    def lines(self):
        """Each with the name of the part that it belongs to."""
        padding = self.separator * (len(self.table()[0]) - 1) if self.blank_edges else ""
        gap = [("gap", "")] * self.gap
        lines = [("first_line", self.first_line)] * bool(self.first_line)
        if self.title:
            lines += [
                ("title", self.title.replace(",", "") + padding if padding else self.title),
                *gap,
            ]
        if self.size:
            lines.append(("size", f"{len(self.rows)}{self.size}{len(self.rows[0])}"))
        lines += [("grid", line) for line in self.grid_lines()]
        if self.footer:
            lines += [*gap, ("footer", self.footer.replace(",", "") + padding)]
        return lines

    def __str__(self):
        return "".join(line + self.line_end for _, line in self.lines())


def random_game(rng, tiles):
    """Tiles in pairs, on a full board or a half-played one."""
    height, width = rng.randint(2, 7), rng.randint(2, 8)
    pairs = height * width // 2
    cells = 2 * rng.choices(tiles, k=rng.choice([pairs, rng.randint(max(1, pairs // 3), pairs)]))
    cells += rng.choices(["0", "-1"], rng.choice([(1, 0), (4, 1)]), k=height * width - len(cells))
    rng.shuffle(cells)
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def random_layout(rng):
    def sometimes(choices, chance=0.25):
        return rng.choice(list(choices)) if rng.random() < chance else ""

    separator = rng.choice(SAVED + TYPED)
    kind = rng.choice(list(TILES) if separator else ONE_CHARACTER)
    rows = random_game(rng, TILES[kind])
    while kind == "words" and not {cell for row in rows for cell in row} - {"nan", "0", "-1"}:
        rows = random_game(rng, TILES[kind])  # No other word would show that nan is one.
    empties = ["0", ".", "0", ".", "-", "_"] + ["None", "NA"] * bool(separator)
    has_blanks = separator in SAVED
    layout = Layout(rows, separator, rng.choice(empties + ["", "", ""] * has_blanks))
    if separator:
        layout.header, layout.index = sometimes(NUMBERINGS), sometimes(NUMBERINGS)
        layout.corner = rng.choice(["", "", "id"])
    if has_blanks and rng.random() < 0.3:
        sides = ["top", "bottom", "left", "right"]
        layout.blank_edges = frozenset(rng.sample(sides, rng.randint(1, 3)))
    title, footer = rng.sample(REMARKS, 2)
    return layout.but(
        title=sometimes([title], 0.4),
        footer=sometimes([footer]),
        gap=rng.random() < 0.4,
        size=sometimes(["x", " "], 0.15) if layout.empty in ("0", ".", "") else "",
        line_end=rng.choice(["\n", "\r\n"]),
    )
