"""The wrong rules that people give a mahjong solver, each as a change to a right one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from meldpath.crosscheck.programs.examiner import Mistake
from meldpath.crosscheck.programs.examiners.hands.imitation import HONOURS, RUNS, right_solver
from meldpath.judges.hand_problems import HandProblem

Change = tuple[str, dict[str, Any]]  # In words, and as fields of a Solver.


def mistakes(problem: HandProblem) -> Iterator[Iterable[Mistake]]:
    """Single mistakes, and then pairs of them."""
    right = right_solver(problem)
    changes = [*wrong_waits(problem), *_wrong_output(problem)]
    yield (Mistake(words, replace(right, **change).fits) for words, change in changes)
    yield (
        Mistake(f"{words}; and {more}", replace(right, **change, **other).fits)
        for (words, change), (more, other) in combinations(changes, 2)
        if change.keys().isdisjoint(other)
    )


def wrong_waits(problem: HandProblem) -> Iterator[Change]:
    """The mistakes that change which tiles win."""
    yield "a fifth copy of a tile is taken as a wait", {"copies": 5}
    yield "a tile held three times is never tried as a wait", {"copies": 3}
    yield from _wrong_runs(problem)
    yield from _wrong_forms(problem)

    yield "only the first possible pair is tried", {"search": "first pair"}
    yield "the pair is never taken from three or four equal tiles", {"search": "exact pair"}
    yield "a pung is never taken from four equal tiles", {"search": "exact pung"}
    yield "every pung is taken greedily before any run", {"search": "pungs first"}
    yield "a run is taken greedily where a pung was needed", {"search": "chow first"}

    yield "only tiles in the hand are tried as waits", {"only_held": True}
    yield "honours are never tried as waits", {"skipped": tuple(HONOURS)}
    yield "nines are never tried as waits", {"skipped": (8, 17, 26)}
    first, *_, last = problem.names
    for tile in (first, last):
        yield f"{problem.names[tile]} is never tried as a wait", {"skipped": (tile,)}


def _wrong_runs(problem: HandProblem) -> Iterator[Change]:
    # A program may keep its counts in the order of the output, or in ours.
    for layout in dict.fromkeys([tuple(problem.names), tuple(sorted(problem.names))]):
        threes = tuple(layout[i : i + 3] for i in range(len(layout) - 2))
        yield "runs cross from one suit into the next", {"extra_runs": threes[: HONOURS.start - 2]}
        if len(layout) > HONOURS.start:
            yield "runs cross from one suit into the next", {"extra_runs": threes[: HONOURS.start]}
            yield "runs cross suits, and honours form runs", {"extra_runs": threes}
            yield "honours form runs", {"extra_runs": threes[HONOURS.start :]}
    wrapped = []
    for one in (0, 9, 18):
        two, eight, nine = one + 1, one + 7, one + 8
        wrapped += [(eight, nine, one), (nine, one, two)]
    yield "runs wrap round from 9 to 1", {"extra_runs": tuple(wrapped)}
    yield "the run 7-8-9 is missing", {"missing_runs": RUNS[6::7]}  # A suit has seven runs.
    yield "the run 1-2-3 is missing", {"missing_runs": RUNS[0::7]}


def _wrong_forms(problem: HandProblem) -> Iterator[Change]:
    if not problem.rules.thirteen_orphans:
        for kind in ("distinct", "any"):
            yield "seven pairs wins, but this problem has no special form", {"seven_pairs": kind}
        yield "thirteen orphans wins, but this problem has no special form", {"orphans": "all"}
        return
    yield "four equal tiles (a quad) count as two of the seven pairs", {"seven_pairs": "any"}
    yield "the special form seven pairs is missing", {"seven_pairs": "off"}
    yield "the special form thirteen orphans is missing", {"orphans": "off"}
    yield "thirteen orphans is found only when the wait makes the pair", {"orphans": "pair"}
    yield "thirteen orphans is missed when the wait makes the pair", {"orphans": "single"}
    yield "thirteen orphans accepts any fourteenth tile", {"orphans": "no pair"}


def _wrong_output(problem: HandProblem) -> Iterator[Change]:
    if problem.line(1, []) == problem.line(2, []):
        yield "a wait is listed once for each form that it completes", {"lists": "forms"}
        none = problem.line(1, [])
        yield f'a hand with no wait prints "0" instead of "{none}"', {"lists": "zero"}
    else:
        yield "cases are numbered from 0", {"numbering": lambda number: number - 1}
        yield "the case number never goes up", {"numbering": lambda number: 1}
    yield "only the first wait is listed", {"lists": "first"}

    names = problem.names
    orders: dict[str, Callable[[int], Any]] = {
        "ours": lambda tile: tile,
        "by name": lambda tile: names[tile],
        "by the suit's letter": lambda tile: names[tile][::-1],
        "by rank": lambda tile: tile % 9,
        "backwards": lambda tile: -list(names).index(tile),
        "circles, bamboo, characters": lambda tile: (tile // 9 != 1, tile // 9 != 2, tile),
    }
    wanted = " ".join(name for tile, name in names.items() if tile % 9 == 0 or tile in HONOURS)
    for order in orders.values():
        yield f"the waits are in the wrong output order; it should go {wanted}", {"order": order}
