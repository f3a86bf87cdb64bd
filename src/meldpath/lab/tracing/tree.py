"""Draws the search tree: whole while it is small, and later only the way to the present node."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from meldpath.core.errors import counted
from meldpath.drawing.svg import ACCENT, CHALK, FELT, INK, IVORY, note, stroke, tag, text
from meldpath.lab.tracing.steps import Step

_MOST_LEAVES, _MOST_LEVELS = 22, 12
_ACROSS, _DOWN, _TOP, _RADIUS, _MARGIN = 28, 44, 34, 10, 30


class Drawing(NamedTuple):
    content: str
    width: float
    height: float


@dataclass(eq=False)
class _Node:
    sign: str = ""
    value: int | None = None
    branches_on: str = ""
    children: list["_Node"] = field(default_factory=list)
    mark: str = ""
    failures: int = 0  # In all the tree below it.

    def leaves(self) -> int:
        return max(1, sum(child.leaves() for child in self.children))


def draw_tree(names: Sequence[str], steps: Sequence[Step]) -> Drawing:
    path = [_Node()]
    for step in steps:
        if step.kind == "decide" and step.variable is not None:
            path[-1].branches_on = names[step.variable]
            path[-1].children.append(_Node(step.sign, step.value))
            path.append(path[-1].children[-1])
        elif step.kind == "undo":
            path.pop()
        elif step.kind == "solution":
            path[-1].mark = "solution"
        elif step.kind == "fail":
            path[-1].mark = "fails"
            for node in path:
                node.failures += 1
    deepest = max((step.depth for step in steps), default=0)
    is_small = deepest <= _MOST_LEVELS and path[0].failures < _MOST_LEAVES
    tree = _whole(path, deepest) if is_small else _outline(path)
    return tree._replace(content=note(0, 6, "Search tree") + tree.content)


def _whole(path: list[_Node], deepest: int) -> Drawing:
    def subtree(node: _Node, left: float, y: float) -> str:
        x = left + node.leaves() * _ACROSS / 2
        content = ""
        for child in node.children:
            width = child.leaves() * _ACROSS
            content += _edge(x, y, left + width / 2, y + _DOWN, child in path)
            content += subtree(child, left, y + _DOWN)
            left += width
        if node.children:  # The felt behind the name keeps it clear of the edges.
            halo = {"stroke": FELT, "stroke_width": 4, "paint_order": "stroke"}
            content += text(x, y + _DOWN / 2 - 1, node.branches_on, 10, **halo)
        return content + _node(node, x, y, path)

    width = path[0].leaves() * _ACROSS + 2 * _MARGIN
    return Drawing(subtree(path[0], _MARGIN, _TOP), width, _TOP + deepest * _DOWN + 3 * _RADIUS)


def _outline(path: list[_Node]) -> Drawing:
    """At each level, one triangle stands for all the values that have been tried and undone."""
    shown = path[-_MOST_LEVELS:]
    x, down, content = 190, 34, ""
    if len(shown) < len(path):
        content += note(x + 16, _TOP, f"after {counted(len(path) - len(shown), 'decision')}")
    for level, node in enumerate(shown):
        y = _TOP + level * down
        undone = [child for child in node.children if child not in path]
        if undone:
            failures = counted(sum(child.failures for child in undone), "failure")
            words = f"{counted(len(undone), 'value')}, {failures}"
            content += _edge(x, y, x - 36, y + down - 9, is_on_path=False)
            content += stroke(f"M{x - 36} {y + down - 9}l9 17h-18z", CHALK, 1)
            content += text(x - 50, y + down, words, 11, text_anchor="end")
        if node is not path[-1]:
            taken = node.children[-1]
            content += _edge(x, y, x, y + down, is_on_path=True)
            content += note(x + 16, y + down, f"{node.branches_on} {taken.sign} {taken.value}")
        content += _node(node, x, y, path)
    longest = max(len(node.branches_on) for node in shown)
    return Drawing(content, x + max(140, 60 + 7 * longest), _TOP + len(shown) * down + _RADIUS)


def _edge(x: float, y: float, to_x: float, to_y: float, is_on_path: bool) -> str:
    line = f"M{x:g} {y:g}L{to_x:g} {to_y:g}"
    return stroke(line, ACCENT, 3) if is_on_path else stroke(line, CHALK, 1)


def _node(node: _Node, x: float, y: float, path: list[_Node]) -> str:
    fill = ACCENT if node is path[-1] else IVORY if node in path else FELT
    content = tag("circle", cx=x, cy=y, r=_RADIUS, fill=fill, stroke=CHALK)
    if node.value is not None:
        label = {"=": "", "<=": "≤", ">=": "≥"}[node.sign] + str(node.value)
        content += text(x, y, label, 10, fill=CHALK if fill == FELT else INK)
    below = y + _RADIUS + 4
    if node.mark == "fails":
        content += stroke(f"M{x - 4:g} {below:g}l8 8m0 -8l-8 8", CHALK, 1.5)
    elif node.mark == "solution":
        content += stroke(f"M{x - 6:g} {below + 4:g}l4 5l8 -9", ACCENT, 2.5)
    return content
