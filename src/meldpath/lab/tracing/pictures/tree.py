"""Draws the search tree: whole while it is small, and later only the way to the present node."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from meldpath.core.errors import counted
from meldpath.drawing.svg import ACCENT, CHALK, FELT, INK, IVORY, note, stroke, tag, text
from meldpath.lab.tracing.pictures.scene import LETTER, Drawing, cut
from meldpath.lab.tracing.steps import Step

_MOST_LEAVES, _MOST_LEVELS = 22, 12
_ACROSS, _DOWN, _TOP, _RADIUS, _MARGIN = 28, 42, 34, 10, 30
_SIGNS = {"=": "", "<=": "≤", ">=": "≥"}


@dataclass(eq=False)
class _Node:
    decision: Step | None = None
    branches_on: str = ""
    children: list["_Node"] = field(default_factory=list)
    outcome: Step | None = None  # Its failure or its solution.
    failures: int = 0  # These two count the node and all that has been undone below it.
    solutions: int = 0

    def name(self) -> str:
        return cut(self.branches_on, 16)

    def width(self, of_a_leaf: float) -> float:
        """The room that it needs for its children, and for the name of their variable."""
        children = sum(child.width(of_a_leaf) for child in self.children)
        return max(of_a_leaf, children, 0.85 * LETTER * len(self.name()))

    def label(self) -> str:
        step = self.decision
        return f"{_SIGNS[step.sign or '=']}{step.value}" if step else ""


def draw_tree(names: Sequence[str], steps: Sequence[Step]) -> Drawing:
    path = [_Node()]
    for step in steps:
        node = path[-1]
        if step.kind == "decide" and step.variable is not None:
            node.branches_on = names[step.variable]
            node.children.append(_Node(step))
            path.append(node.children[-1])
        elif step.kind == "undo":
            path.pop()
            path[-1].failures += node.failures
            path[-1].solutions += node.solutions
        elif step.kind in ("solution", "fail"):
            node.outcome = step
            node.failures += step.kind == "fail"
            node.solutions += step.kind == "solution"

    deepest = max((step.depth for step in steps), default=0)
    ends = sum(node.failures + node.solutions for node in path)
    is_small = deepest <= _MOST_LEVELS and ends < _MOST_LEAVES
    tree = _whole(path, steps) if is_small else _outline(path)
    best = steps[-1].best if steps else None
    title = "Search tree" if best is None else f"Search tree; best so far: {best}"
    width = max(tree.width, LETTER * len(title))
    return Drawing(note(0, 6, title) + tree.content, width, tree.height)


def _whole(path: list[_Node], steps: Sequence[Step]) -> Drawing:
    numbers = [step.value if step.objective is None else step.objective for step in steps]
    longest = max((len(str(number)) for number in numbers if number is not None), default=0)
    across = max(_ACROSS, LETTER * (longest + 2))
    levels = max((step.depth for step in steps), default=0)

    def subtree(node: _Node, left: float, y: float) -> str:
        x = left + node.width(across) / 2
        left = x - sum(child.width(across) for child in node.children) / 2
        content = ""
        for child in node.children:
            width = child.width(across)
            content += _edge(x, y, left + width / 2, y + _DOWN, child in path)
            content += subtree(child, left, y + _DOWN)
            left += width
        if node.children:  # The felt behind the name keeps it clear of the edges.
            halo = {"stroke": FELT, "stroke_width": 4, "paint_order": "stroke"}
            content += text(x, y + _DOWN / 2 - 1, node.name(), 10, **halo)
        return content + _node(node, x, y, path)

    width = path[0].width(across) + 2 * _MARGIN
    return Drawing(subtree(path[0], _MARGIN, _TOP), width, _TOP + levels * _DOWN + 4 * _RADIUS)


def _outline(path: list[_Node]) -> Drawing:
    """At each level, one triangle stands for all the branches that have been tried and undone."""
    shown = path[-_MOST_LEVELS:]
    x, down, width, content = 140, 32, 280.0, ""
    if len(shown) < len(path):
        content += note(x + 22, _TOP, f"after {counted(len(path) - len(shown), 'decision')}")
    for level, node in enumerate(shown):
        y = _TOP + level * down
        undone = [child for child in node.children if child not in path]
        if undone:
            content += _edge(x, y, x - 30, y + down - 9, is_on_path=False)
            content += stroke(f"M{x - 30} {y + down - 9}l9 17h-18z", CHALK, 1)
            if failures := sum(child.failures for child in undone):
                failed = counted(failures, "failure")
                content += text(x - 44, y + down - 5, failed, 11, text_anchor="end")
            if solutions := sum(child.solutions for child in undone):
                found = counted(solutions, "solution")
                content += text(x - 44, y + down + 7, found, 11, text_anchor="end", fill=ACCENT)
        if node is not path[-1] and (taken := node.children[-1].decision):
            words = f"{cut(node.branches_on, 22)} {taken.sign} {taken.value}"
            content += _edge(x, y, x, y + down, is_on_path=True) + note(x + 22, y + down, words)
            width = max(width, x + 22 + LETTER * len(words))
        content += _node(node, x, y, path, is_labelled=False)
    return Drawing(content, width, _TOP + len(shown) * down + _RADIUS)


def _edge(x: float, y: float, to_x: float, to_y: float, is_on_path: bool) -> str:
    line = f"M{x:g} {y:g}L{to_x:g} {to_y:g}"
    return stroke(line, ACCENT, 3) if is_on_path else stroke(line, CHALK, 1)


def _node(node: _Node, x: float, y: float, path: list[_Node], is_labelled: bool = True) -> str:
    fill = ACCENT if node is path[-1] else IVORY if node in path else FELT
    label = node.label() if is_labelled else ""
    wide = max(_RADIUS, LETTER * (len(label) + 1) / 2)
    marks = {"data_node": "", "data_watch": "present"} if node is path[-1] else {"data_node": ""}
    content = tag("ellipse", cx=x, cy=y, rx=wide, ry=_RADIUS, fill=fill, stroke=CHALK, **marks)
    content += text(x, y, label, 10, fill=CHALK if fill == FELT else INK)
    if node.outcome is None:
        return content

    # The bound can fail a node that has children already. Its mark then goes beside it.
    x, y = (x + wide + 8, y - 4) if node.children else (x, y + _RADIUS + 4)
    if node.outcome.kind == "fail":
        return content + stroke(f"M{x - 4:g} {y:g}l8 8m0 -8l-8 8", CHALK, 1.5)
    content += stroke(f"M{x - 6:g} {y + 4:g}l4 5l8 -9", ACCENT, 2.5)
    if node.outcome.objective is not None:
        content += text(x, y + 18, node.outcome.objective, 11, fill=ACCENT, font_weight="bold")
    return content
