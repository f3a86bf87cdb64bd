"""What each sentence of a diagnosis claims, worked out afresh from the text of a program's runs."""

import re
from collections import Counter
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import pairwise

from meldpath import mahjong
from tests.oracles import hands

TOP_RUNS = (6, 7, 8), (15, 16, 17), (24, 25, 26)
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Maze:
    """A case of HDU 1728."""

    def __init__(self, rows, a, b, limit):
        self.rows, self.a, self.b, self.limit = rows, a, b, limit
        self.height, self.width = len(rows), len(rows[0])
        self.free = {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "."}

    @staticmethod
    def read(text):
        words = iter(text.split())
        for _ in range(int(next(words))):
            height, _ = int(next(words)), next(words)
            rows = tuple(next(words) for _ in range(height))
            limit, x1, y1, x2, y2 = (int(next(words)) for _ in range(5))
            yield maze(rows, (y1 - 1, x1 - 1), (y2 - 1, x2 - 1), limit)

    @property
    def swapped(self):
        return maze(self.rows, self.a[::-1], self.b[::-1], self.limit)

    def beside(self, cell):
        return {(cell[0] + down, cell[1] + right) for down, right in STEPS.values()} & self.free

    @cached_property
    def best(self):
        """The fewest turns, whatever the limit, and every shortest path that has so few."""
        costs, found, heap = {}, [], [((0, 0), (self.a,), "")]
        while heap and not (found and heap[0][0] > found[0][0]):
            cost, path, way = heappop(heap)
            if costs.setdefault((path[-1], way), cost) < cost:
                continue
            if path[-1] == self.b:
                found.append((cost, path))
            for cell in self.beside(path[-1]):
                (new,) = ways([path[-1], cell])
                heappush(heap, ((cost[0] + (way not in ("", new)), len(path)), (*path, cell), new))
        return (found[0][0][0] if found else None), [path for _, path in found]

    @property
    def paths(self):
        turns, paths = self.best
        return paths if paths and turns <= self.limit else []

    @property
    def expected(self):
        return "yes" if self.paths else "no"

    @cached_property
    def has_two_routes(self):
        reached = [self.a]
        for cell in reached:
            reached += [] if cell == self.b else self.beside(cell) - {*reached}
        steps = {frozenset((p, q)) for p in reached if p != self.b for q in self.beside(p)}
        return len(steps) >= len(reached)

    def has(self, trait):
        """True or False; or both, where equally good paths differ."""
        turns = self.best[0]
        least = int(next(iter(re.findall(r"\d+", trait)), 0))
        of_the_case = {
            "there is a path": bool(self.paths),
            "the rules allow no path": not self.paths,
            "the two ends are the same cell": self.a == self.b,
            "the two ends are neighbours": self.b in self.beside(self.a),
            "every path has too many turns": turns is not None and turns > self.limit,
            "the board has more rows than columns": self.height > self.width,
            "the board has more columns than rows": self.height < self.width,
            "the board is not square": self.height != self.width,
            "an end would be off the board with its row and column swapped": any(
                col >= self.height or row >= self.width for row, col in (self.a, self.b)
            ),
            "two routes from the start meet": self.has_two_routes,
            f"the board has {least} or more rows": self.height >= least,
            f"the board has {least} or more columns": self.width >= least,
            f"a path would take {least} or more turns": (turns or 0) >= least,
        }
        if trait in of_the_case:
            return {of_the_case[trait]}
        return {self.path_has(path, trait, least) for path in self.paths} or {False}

    def path_has(self, path, trait, least):
        steps, way = ways(path), trait.split()[-1]
        rows, cols = zip(*path)
        edges = {"first row": 0 in rows, "last row": self.height - 1 in rows}
        edges |= {"first column": 0 in cols, "last column": self.width - 1 in cols}
        for end in "first", "last":
            edges[f"{end} row or column"] = edges[f"{end} row"] or edges[f"{end} column"]
        traits = {
            " is straight": self.best[0] == 0,
            " needs every turn that is allowed": self.best[0] == self.limit,
            f" has {least} or more cells": len(path) >= least,
            f" has a step {way}": way in steps,
            " has a step away from the end": {"up", "down"} <= {*steps}
            or {"left", "right"} <= {*steps},
            f"'s first step is {way}": steps[:1] == [way],
            f"'s first step is not {way}": steps[:1] != [way],
            " passes a side turning": any(self.beside(cell) - {*path} for cell in path[:-1]),
            **{f" touches the {name}": touches for name, touches in edges.items()},
        }
        return bool(steps or "straight" in trait) and traits[trait.removeprefix("the best path")]

    def symptom(self, said):
        return "misses the best path" if said == "no" else "claims a better path than there is"


maze = cache(Maze)


def ways(path):
    names = {step: name for name, step in STEPS.items()}
    return [names[q[0] - p[0], q[1] - p[1]] for p, q in pairwise(path)]


class Hand:
    """A case of HDU 4431."""

    NAMES = tuple(f"{rank}{suit}" for suit in "mspc" for rank in range(1, 10))[:34]

    def __init__(self, line):
        self.tiles = [self.NAMES.index(word) for word in line.split()]

    @staticmethod
    def read(text):
        return map(hand, text.splitlines()[1:])

    def completed_by(self, rules):
        """The suits are all alike, so the oracle can take them in the judge's order."""
        near = {kind + gap for kind in self.tiles for gap in (-1, 0, 1)} | {*hands.ORPHANS}
        return {
            tile
            for tile in near & {*range(34)}
            if hands.natural_readings(self.counts_with(tile), rules)
        }

    def counts_with(self, tile):
        counts = [0] * 34
        for kind in [*self.tiles, tile]:
            counts[kind] += 1
        return tuple(counts)

    @cached_property
    def waits(self):
        return {tile for tile in self.completed_by(mahjong.RIICHI) if self.tiles.count(tile) < 4}

    @cached_property
    def expected(self):
        names = [self.NAMES[tile] for tile in sorted(self.waits)]
        return " ".join([str(len(names)), *names]) if names else "Nooten"

    def has(self, trait):
        least = re.fullmatch(r"the hand has (\d+) or more waits", trait)
        if least:
            return {len(self.waits) >= int(least[1])}
        tests = {
            "the hand has a wait": lambda: bool(self.waits),
            "the hand has no wait": lambda: not self.waits,
            "the hand holds an honour": lambda: max(self.tiles) >= 27,
            "the hand holds four of a tile": lambda: 4 in Counter(self.tiles).values(),
            "a wait is an honour": lambda: max(self.waits, default=0) >= 27,
            "a wait is not in the hand": lambda: bool(self.waits - {*self.tiles}),
            "a wait is held three times": lambda: 3 in map(self.tiles.count, self.waits),
            "a fifth copy of a tile would complete the hand": lambda: (
                self.completed_by(mahjong.RIICHI) != self.waits
            ),
            "a wait needs the run 7-8-9": lambda: any(map(self.needs_789, self.waits)),
            "a wait needs seven pairs": lambda: self.needs(seven_pairs="off"),
            "a wait needs thirteen orphans": lambda: self.needs(thirteen_orphans=False),
        }
        return {tests[trait]()}

    def needs_789(self, tile):
        ways = hands.natural_readings(self.counts_with(tile), mahjong.RIICHI)
        return all(any(group in TOP_RUNS for group in way) for way in ways)

    def needs(self, **rules):
        return bool(self.waits - self.completed_by(mahjong.Rules(**rules)))

    def symptom(self, said):
        listed = {self.NAMES.index(word) for word in said.split()[1:]}
        if listed < self.waits:
            return "leaves out a wait, and lists no false one"
        return "lists a false wait, and leaves none out" if listed > self.waits else None


hand = cache(Hand)
