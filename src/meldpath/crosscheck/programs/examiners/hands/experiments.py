"""Tells a program's faults apart by taking each tile of each hand as an experiment of its own.

A mistake shows on only a few of those. So it can be seen however many other faults there are.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from meldpath.core.errors import counted
from meldpath.crosscheck.programs.examiner import Lab, spread
from meldpath.crosscheck.programs.examiners.hands.imitation import Solver, right_solver
from meldpath.crosscheck.programs.examiners.hands.mistakes import Change, wrong_waits
from meldpath.judges.hand_problems import HandProblem

_FEWEST = 3  # Wrong tiles, for a pattern.
_MOST_ERRORS = 100
_MOST_HANDS = 250
_AGREEMENT = 0.8  # Not all, since one fault can hide another.


class Marked(NamedTuple):
    held: tuple[int, ...]
    right: list[int]
    given: list[int]


class Draw(NamedTuple):
    hand: Marked
    tile: int

    def is_like(self, solver: Solver) -> bool:
        """Whether the program said of this tile what the solver does."""
        return bool(solver.forms(self.hand.held, self.tile)) == (self.tile in self.hand.given)


def experiments(problem: HandProblem, lab: Lab) -> Iterator[str]:
    marked = {}
    for case, answer, _ in lab.seen:
        held = tuple(sorted(case.tiles))
        marked[held] = Marked(held, problem.listed(answer.expected), problem.listed(answer.actual))
    # In the order of their tiles, which has nothing to do with whether they were answered rightly.
    hands = sorted(marked.values())

    yield from _on_the_lists(hands)
    yield from _on_the_tiles(problem, hands, lab)


def _on_the_lists(hands: list[Marked]) -> Iterator[str]:
    same_tiles = [hand for hand in hands if set(hand.given) == set(hand.right)]
    repeated = [hand for hand in same_tiles if len(hand.given) > len(hand.right)]
    if len(repeated) >= _FEWEST:
        yield f"lists a right wait more than once (on {counted(len(repeated), 'hand')})"
    mixed = [hand for hand in same_tiles if list(dict.fromkeys(hand.given)) != hand.right]
    if len(mixed) >= _FEWEST:
        yield f"lists the right waits in the wrong order (on {counted(len(mixed), 'hand')})"

    most = max((len(hand.given) for hand in hands), default=0)
    cut_short = [hand for hand in hands if len(hand.right) > most == len(hand.given)]
    if len(cut_short) >= _FEWEST:
        more = counted(len(cut_short), "hand")
        yield f"never lists more than {counted(most, 'wait')} ({more} had more, and got that many)"


def _on_the_tiles(problem: HandProblem, hands: list[Marked], lab: Lab) -> Iterator[str]:
    """Adds mistakes to a right solver one at a time, for as long as one brings it nearer."""
    errors = [Draw(hand, tile) for hand in hands for tile in {*hand.right} ^ {*hand.given}]
    errors = spread(errors, _MOST_ERRORS)
    sample = [Draw(hand, tile) for hand in spread(hands, _MOST_HANDS) for tile in problem.names]
    solver = right_solver(problem)
    untried = list(wrong_waits(problem))

    def explained_by(suspect: Change) -> int:
        lab.deadline.left()
        changed = replace(solver, **suspect[1])
        return sum(draw.is_like(changed) for draw in errors)

    while untried and len(errors) >= _FEWEST:
        words, change = suspect = max(untried, key=explained_by)
        if explained_by(suspect) < _FEWEST:
            return
        untried.remove(suspect)
        changed = replace(solver, **change)
        telling = [draw for draw in sample if draw.is_like(changed) != draw.is_like(solver)]
        alike = sum(draw.is_like(changed) for draw in telling)
        if alike >= max(_FEWEST, _AGREEMENT * len(telling)):
            solver = changed
            errors = [draw for draw in errors if not draw.is_like(solver)]
            where = f"{alike} of the {len(telling)} tiles tried on which that matters"
            yield f"answers as if {words} (on {where})"
