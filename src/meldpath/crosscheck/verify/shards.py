"""Checks our own backends against each other, in shards that any Executor can run.

A shard is a few numbers that fix its inputs, so the result cannot depend on who runs it, or when.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, product
from random import Random
from typing import Any, NamedTuple

from meldpath import lianliankan, mahjong
from meldpath.core import referee
from meldpath.core.board import Board
from meldpath.crosscheck.functions.checking import Comparison, Function
from meldpath.crosscheck.functions.questions import QUESTIONS, Args
from meldpath.crosscheck.report import Failure
from meldpath.crosscheck.verify import figures
from meldpath.solvers.choice import backends

# The seeded cases for each question, against plain DFS and against the model.
_SEEDED = {
    "is_win": (3000, 200),
    "decompositions": (3000, 200),
    "waits": (2000, 200),
    "shanten": (400, 60),
    "useful_tiles": (40, 12),
    "discards": (8, 4),
    "find_path": (2000, 1000),
    "moves": (1000, 400),
    "clear": (2000, 200),
    "hint": (200, 40),
    "status": (200, 40),
    "play": (200, 100),
}
# Questions with one backend. Plain DFS, or the rules themselves, judge them.
_SINGLE = {
    "batch.is_win": 20,
    "batch.waits": 20,
    "batch.shanten": 8,
    "batch.connects": 200,
    "explain": 20,
    "design": 8,
    "deal": 40,
}
_PARTS = 4
_HANDS_IN_A_PART = 300
_SMALL_SHAPES = [shape for shape in product(range(1, 4), range(1, 5)) if shape != (1, 1)]


class Shard(NamedTuple):
    inputs: str  # A key of _INPUTS.
    question: str
    backend: str
    seed: int
    part: int
    size: int


@dataclass
class Row:
    cases: int = 0
    failures: list[tuple[Any, Failure]] = field(default_factory=list)  # Each with its rules.


class Verification(NamedTuple):
    rows: dict[tuple[str, str, str], Row]
    """By question, inputs, and what was compared."""
    figures: dict[str, object]

    @property
    def passed(self) -> bool:
        return self.figures == figures.KNOWN and not any(r.failures for r in self.rows.values())


def verify(
    executor: Executor,
    shards: list[Shard],
    progress: Callable[[], object] = lambda: None,
) -> Verification:
    counting = executor.submit(figures.recount)
    futures = [executor.submit(run_shard, shard) for shard in shards]
    for _ in as_completed(futures):
        progress()
    rows: dict[tuple[str, str, str], Row] = {}
    for shard, future in zip(shards, futures):
        row, done = (
            rows.setdefault((shard.question, shard.inputs, _title(shard)), Row()),
            future.result(),
        )
        row.cases += done.cases
        row.failures += done.failures
    return Verification(rows, counting.result())


def plan(seed: int = 0, exhaustive: bool = False) -> list[Shard]:
    shards: list[Shard] = []

    def add(inputs: str, question: str, backend: str, parts: int, size: int) -> None:
        if backend != backends(backend)[0]:  # Without C++, plain DFS is the reference.
            shards.extend(Shard(inputs, question, backend, seed, i, size) for i in range(parts))

    for question, counts in _SEEDED.items():
        model = "graph" if question in ("find_path", "moves", "play") else "cpsat"
        for backend, count in zip(("dfs", model), counts):
            add("seeded", question, backend, _PARTS, count // _PARTS)
    for question, count in _SINGLE.items():
        add("seeded", question, "", _PARTS, count // _PARTS)
    if exhaustive:
        parts = len(figures.one_suit(13)) // _HANDS_IN_A_PART
        for question, backend in (("waits", "dfs"), ("waits", "cpsat"), ("shanten", "dfs")):
            add("all one-suit hands", question, backend, parts, _HANDS_IN_A_PART)
        for backend in ("dfs", "graph"):
            add("all boards to 3x4", "find_path", backend, len(_placements()), 0)
        for backend in ("dfs", "cpsat"):
            add("all 2x4 games", "clear", backend, 81, 0)
    return shards


def _title(shard: Shard) -> str:
    if shard.backend:
        return f"{backends(shard.backend)[0]} = {shard.backend}"
    return "batch = dfs" if shard.question.startswith("batch.") else "by the rules"


def run_shard(shard: Shard) -> Row:
    """Stops at its first disagreement."""
    question, row = QUESTIONS[shard.question], Row()
    for args, rules in _INPUTS[shard.inputs](shard):
        ours = partial(question.function, rules=rules)
        other: Function = partial(ours, backend=shard.backend) if shard.backend else ours
        if shard.question.startswith("batch."):
            other = _row_by_row(shard.question, rules)
        comparison = Comparison(question, _refereed(other, rules), _refereed(ours, rules), rules)
        row.cases += 1
        try:
            failure = comparison.failure(args)
        except Exception:  # It is the reference that is at fault.
            comparison.function, comparison.reference = comparison.reference, comparison.function
            failure = comparison.failure(args)
        if failure:
            row.failures.append((rules, comparison.shrunk(failure)))
            break
    return row


def _refereed(function: Function, rules: Any) -> Function:
    """Agreement is not enough: each side's witness must stand by itself."""

    def answer(*args: Any) -> Any:
        result, faults = function(*args), []
        if isinstance(result, lianliankan.Path):
            faults = [referee.path_fault(args[0], args[1], args[2], result, rules=rules)]
        elif isinstance(result, lianliankan.Clearing):
            faults = [referee.clearing_fault(args[0], result, rules=rules)]
        elif isinstance(result, tuple) and result and isinstance(result[0], mahjong.Decomposition):
            faults = [referee.decomposition_fault(args[0], r, rules=rules) for r in result]
        if fault := next(filter(None, faults), None):
            raise AssertionError(f"the referee refuses {result!r}: {fault}")
        return result

    return answer


def _row_by_row(question: str, rules: Any) -> Function:
    def hand_answer(counts: Any) -> int:
        ask = QUESTIONS[question.removeprefix("batch.")].function
        answer = ask(mahjong.Hand.from_counts(counts), rules=rules, backend="dfs")
        return sum(1 << tile.index for tile in answer) if isinstance(answer, tuple) else int(answer)

    def links(board: Board, query: Any) -> bool:
        return bool(lianliankan.find_path(board, query[:2], query[2:], rules=rules, backend="dfs"))

    if question == "batch.connects":
        return lambda board, queries: [links(board, query) for query in queries]
    return lambda rows: list(map(hand_answer, rows))


def _seeded(shard: Shard) -> Iterator[tuple[Args, Any]]:
    question, rng = QUESTIONS[shard.question], Random(f"{shard.seed} {shard.question} {shard.part}")
    for _ in range(shard.size):
        coins = [rng.random() < 0.5 for _ in range(2)]
        rules: Any
        if isinstance(question.rules, mahjong.Rules):
            pairs: Any = rng.choice(["distinct", "any", "off"])
            rules = mahjong.Rules(
                seven_pairs=pairs, thirteen_orphans=coins[0], count_melded=coins[1]
            )
        else:
            turns, gravity = (
                rng.choice([0, 1, 2, 2, 2, 3, 5, None]),
                coins[1] and shard.backend != "cpsat",
            )
            rules = lianliankan.Rules(max_turns=turns, outside=coins[0], gravity=gravity)
        yield question.make(rng, rules, True), rules


def _one_suit_hands(shard: Shard) -> Iterator[tuple[Args, Any]]:
    for counts in figures.one_suit(13)[shard.part * shard.size :][: shard.size].tolist():
        yield (mahjong.Hand.from_counts(counts),), mahjong.RIICHI


def _placements() -> list[tuple[int, int, int, int]]:
    return [(h, w, *ends) for h, w in _SMALL_SHAPES for ends in combinations(range(h * w), 2)]


def _small_boards(shard: Shard) -> Iterator[tuple[Args, Any]]:
    """Two equal tiles anywhere, and each other cell empty or blocked."""
    height, width, a, b = _placements()[shard.part]
    for others in product((0, 2), repeat=height * width - 2):
        cells = list(others)
        cells.insert(a, 1)
        cells.insert(b, 1)
        board = Board([cells[at : at + width] for at in range(0, len(cells), width)])
        for turns, outside in product((1, 2, None), (False, True)):
            rules = lianliankan.Rules(max_turns=turns, outside=outside)
            yield (board, divmod(a, width), divmod(b, width)), rules


def _small_games(shard: Shard) -> Iterator[tuple[Args, Any]]:
    """Each cell empty or one of two kinds."""
    rows = list(product(range(3), repeat=4))
    for row, outside, gravity in product(rows, (False, True), {False, shard.backend == "dfs"}):
        yield (Board([rows[shard.part], row]),), lianliankan.Rules(outside=outside, gravity=gravity)


_INPUTS = {
    "seeded": _seeded,
    "all one-suit hands": _one_suit_hands,
    "all boards to 3x4": _small_boards,
    "all 2x4 games": _small_games,
}
