"""Draws the intervals as a Gantt chart, with a block of rows for each machine or resource."""

from collections.abc import Callable
from typing import NamedTuple

from meldpath.core.errors import counted
from meldpath.drawing.svg import ACCENT, CHALK, IVORY, LINES, note, stroke, tag, text
from meldpath.lab import parts
from meldpath.lab.tracing.items import items_of
from meldpath.lab.tracing.pictures.scene import LETTER, Drawing, Scene, cut
from meldpath.lab.tracing.propagators.scheduling import Task, timetable
from meldpath.lab.tracing.values import Domains

_AXIS, _ROW, _LOAD = 440, 13, 34  # The width of the time axis, and two heights.
_MOST_ROWS, _LONGEST_NAME = 120, 16

Scale = Callable[[int], float]  # From a time to its place across.


class Row(NamedTuple):
    name: str
    task: parts.Task
    demand: parts.Sum = parts.ONE

    def state(self, domains: Domains) -> Task:
        *items, end = items_of([self.task, self.demand, self.task.interval.end])
        state, last = Task(*(item.values(domains) for item in items)), end.values(domains).max
        state.latest_end = max(state.earliest_end, min(state.latest_end, last))
        return state


class Block(NamedTuple):
    title: str
    rows: list[Row]
    capacity: parts.Sum | None = None


def blocks_of(scene: Scene) -> list[Block]:
    names = {
        parts.Task(statement, only_if): name or scene.writer.sum(statement.start)
        for _, name, only_if, statement in scene.model.constraints
        if isinstance(statement, parts.Interval)
    }
    blocks = []
    for index, constraint in enumerate(scene.model.constraints):
        match constraint.statement:
            case parts.NoOverlap((tasks,)):
                blocks.append(Block(scene.title(index, 50), [Row(names[x], x) for x in tasks]))
            case parts.Cumulative(loads, capacity):
                users = [Row(names[x], x, demand) for x, demand in loads if demand != parts.ZERO]
                blocks.append(Block(scene.title(index, 50), users, capacity))
    placed = {row.task for block in blocks for row in block.rows}
    others = [Row(name, task) for task, name in names.items() if task not in placed]
    return [block for block in [*blocks, Block("intervals", others)] if block.rows]


def draw_gantt(blocks: list[Block], scene: Scene) -> Drawing:
    states = [[row.state(scene.now) for row in block.rows] for block in blocks]
    tasks = [task for block in states for task in block if task.present.max]
    first = min((task.earliest_start for task in tasks), default=0)
    last = max([first + 1, *(task.latest_end for task in tasks)])
    longest = max(len(row.name) for block in blocks for row in block.rows)
    indent = 8 + LETTER * max(len("Time") + 1, min(longest, _LONGEST_NAME))

    def x(time: int) -> float:
        return indent + (time - first) * _AXIS / (last - first)

    content, y, room = "", 22.0, _MOST_ROWS
    for block, block_states in zip(blocks, states):
        if room <= 0:
            break
        content += text(
            indent + 3, y + 6, block.title, 10, text_anchor="start", font_style="italic"
        )
        y += _ROW + 1
        for row, task in zip(block.rows[:room], block_states):
            variables = parts.variables_in(row.task)
            content += scene.label(indent - 6, y + 6, cut(row.name, _LONGEST_NAME), variables)
            content += _bar(task, x, y, IVORY if scene.touched.isdisjoint(variables) else ACCENT)
            y += _ROW
        if block.capacity is not None:
            capacity = items_of(block.capacity)[0].values(scene.now).max
            content += _load(block_states, capacity, x, indent, y + 4)
            y += _LOAD + 8
        room -= len(block.rows)
    if (hidden := sum(len(block.rows) for block in blocks) - _MOST_ROWS) > 0:
        content += note(indent, y + 8, f"and {counted(hidden, 'more row')}")
        y += _ROW
    return Drawing(_axis(first, last, x, y) + content, indent + _AXIS + 14, y + 2)


def _axis(first: int, last: int, x: Scale, bottom: float) -> str:
    strides = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    most_ticks = _AXIS // (LETTER * (3 + len(str(last))))
    stride = next(stride for stride in strides if (last - first) / stride <= most_ticks)
    content = note(0, 6, "Time")
    for time in range(-(-first // stride) * stride, last + 1, stride):
        content += text(x(time), 8, time, 10) + stroke(f"M{x(time):g} 16V{bottom:g}", LINES, 1)
    return content


def _bar(task: Task, x: Scale, y: float, colour: str) -> str:
    """A line for where it may lie, an outline at its earliest, and its compulsory part filled."""
    if not task.present.max:
        return ""

    def box(begin: int, end: int, **style: object) -> str:
        width = max(1.0, x(end) - x(begin))
        return tag("rect", x=x(begin), y=y + 2, width=width, height=_ROW - 4, **style)

    window = f"M{x(task.earliest_start):g} {y + _ROW / 2:g}H{x(task.latest_end):g}m0 -3v6"
    dashes = {} if task.is_present else {"stroke_dasharray": "2 3"}
    content = stroke(window, colour, 1, **dashes)
    content += box(task.earliest_start, task.earliest_end, fill=LINES, stroke=colour, **dashes)
    if task.is_present and task.latest_start < task.earliest_end:
        content += box(task.latest_start, task.earliest_end, fill=colour)
    return content


def _load(tasks: list[Task], capacity: int, x: Scale, left: float, top: float) -> str:
    """The timetable, under a dashed line at the capacity."""
    stretches = timetable(tasks)
    unit = _LOAD / max([1, capacity, *(stretch.load for stretch in stretches)])
    floor = top + _LOAD
    content = text(left - 6, floor - _LOAD / 2, f"load ≤ {capacity}", 10, text_anchor="end")
    for begin, end, load in stretches:
        place = {"x": x(begin), "y": floor - load * unit, "width": x(end) - x(begin)}
        content += tag("rect", height=load * unit, fill=CHALK, opacity=0.6, **place)
    limit = f"M{left:g} {floor - capacity * unit:g}h{_AXIS}"
    return content + stroke(limit, CHALK, 1, stroke_dasharray="5 4")
