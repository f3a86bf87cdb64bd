"""Finds a program's faults one at a time, by what it answers to boards made for the purpose.

First come plain corridors, which show how it reads a query and counts a turn. With that allowed
for, boards that differ from those in one respect. Last, its own wrong answers, narrowed.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from meldpath.core.board import flat, with_cells
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.errors import counted
from meldpath.crosscheck.programs.examiner import Lab, spread
from meldpath.crosscheck.programs.examiners.boards import situations
from meldpath.crosscheck.programs.examiners.boards.ladders import climb, ladders
from meldpath.crosscheck.programs.examiners.boards.probes import Probe, Prober, every_way, posed
from meldpath.crosscheck.programs.examiners.boards.situations import Situation, Test
from meldpath.judges.board_problems import BoardProblem

_EXTRA_TURNS = 0, 1, -1, 2, -2
_ASKED_AGAIN = 200  # Of the wrong answers, and as many right ones.
_MOST_CELLS_TO_NARROW = 10_000
_NEARLY_ALL = 0.9
_CLOSE_FIT = 1 / 3


class Account(NamedTuple):
    """Of what a program gets wrong among the plain corridors."""

    swapped: bool
    extra_turns: int
    right: int
    """The corridors that lack the trait, all of which it gets right."""
    trait: str = ""
    has_trait: Test | None = None
    wrong: int = 0
    among: int = 0


def experiments(problem: BoardProblem, lab: Lab, same_cell: bool) -> Iterator[str]:
    prober = Prober(problem, lab)
    account = _best_account(prober, list(posed(problem, every_way(situations.PLAIN))))
    if account is None:
        return
    prober.swapped, prober.extra_turns = account.swapped, account.extra_turns
    if account.has_trait:
        prober.known_faults.append(account.has_trait)
    for result in _in_words(problem, account):
        lab.fails_the_basics = True
        yield result

    for situation in situations.situations(problem, same_cell):
        yield from _try_situation(prober, situation)
    for ladder in ladders(problem):
        yield from climb(prober, ladder)
    yield from _narrow(prober)


def _best_account(prober: Prober, corridors: list[Probe]) -> Account | None:
    """The simplest that leaves nothing over, or else the one whose trait fits most closely."""
    prober.wrong(corridors)
    asked = list(filter(prober.was_asked, corridors))  # Asking stops if it keeps failing.
    if len(asked) < len(corridors) / 2:
        return None
    accounts: list[Account] = []
    for swapped, extra_turns in product((False, True), _EXTRA_TURNS):
        prober.swapped, prober.extra_turns = swapped, extra_turns
        wrong = prober.wrong(asked)
        if not all(map(prober.was_asked, asked)):
            break
        if not wrong:
            return Account(swapped, extra_turns, len(asked))
        accounts += _accounts_by_trait(prober, asked, wrong)
    best = max(accounts, key=lambda account: account.wrong / account.among, default=None)
    return best if best and best.wrong / best.among > _CLOSE_FIT else None


def _accounts_by_trait(prober: Prober, asked: list[Probe], wrong: list[Probe]) -> Iterator[Account]:
    # A program that only loses paths cannot go wrong where the answer is no, and the reverse.
    at_risk = set(map(prober.should_link, wrong))
    for trait, has_trait in situations.traits():
        if not all(map(has_trait, wrong)):
            continue
        right = [probe for probe in asked if not has_trait(probe)]
        among = [p for p in asked if has_trait(p) and prober.should_link(p) in at_risk]
        # An allowance under which the right answers are all "no" would fit nearly any program.
        allows = prober.swapped or prober.extra_turns
        if not allows or any(map(prober.should_link, right)):
            counts = len(wrong), len(among)
            yield Account(prober.swapped, prober.extra_turns, len(right), trait, has_trait, *counts)


def _in_words(problem: BoardProblem, account: Account) -> Iterator[str]:
    allowances = []
    if account.swapped:
        allowances.append("rows and columns are swapped in the query")
    size, extra = abs(account.extra_turns), account.extra_turns > 0
    if size and problem.rules.max_turns is None:
        allowances.append(f"{size} is {'taken from' if extra else 'added to'} its count")
    elif size:
        allowances.append(f"the turn limit is taken to be {size} {'lower' if extra else 'higher'}")
    right = counted(account.right, "corridor")
    if allowances:
        yield f"right whenever {' and '.join(allowances)} (on {right}); the rest allows for that"
    if account.trait:
        share = f"{account.wrong} of {account.among} such corridors"
        yield f"wrong only when {account.trait} (on {share}, and right on {account.right} others)"


def _try_situation(prober: Prober, situation: Situation) -> Iterator[str]:
    probes = prober.fair(situation.probes)
    parts = situation.parts or {"": lambda probe: probe in situation.probes}
    probes = [probe for probe in probes if any(test(probe) for test in parts.values())]
    prober.wrong(probes)  # All in one run.

    blamed: list[str] = []
    tried: list[Probe] = []
    wrong: list[Probe] = []
    for name, test in parts.items():
        of_part = list(filter(test, probes))
        failed = prober.wrong(of_part)
        if failed and prober.is_wrong_alone(failed[0]):
            prober.known_faults.append(test)
            blamed.append(name)
            tried += filter(prober.was_asked, of_part)
            wrong += failed
    if blamed:
        counts = f"on {len(wrong)} of {counted(len(tried), 'such board')}"
        when = situation.words.format(" or ".join(blamed))
        yield f"{prober.how_it_fails(wrong)} when {when} ({counts})"


def _narrow(prober: Prober) -> Iterator[str]:
    """Takes the wrong answers that no fault so far accounts for, and blocks all but the path."""
    if not any(seen.wrong for seen in prober.lab.seen):
        return
    wrong = prober.wrong(prober.fair(_asked_before(prober)))
    lost = [probe for probe in wrong if probe.path and not prober.got_no_answer(probe)]
    narrowed = list(map(_narrowed, lost))
    still_wrong = prober.wrong(narrowed)
    cured = sum(map(prober.was_asked, narrowed)) - len(still_wrong)
    if cured and cured >= _NEARLY_ALL * len(wrong) and prober.is_wrong_alone(lost[0]):
        yield (
            "right when the open area is narrowed to one corridor "
            f"({cured} of {counted(len(wrong), 'wrong answer')} came right), "
            "so the search loses paths when it has a choice"
        )


def _asked_before(prober: Prober) -> list[Probe]:
    wrong: list[Probe] = []
    right: list[Probe] = []
    for case, answer, is_wrong in prober.lab.seen:
        if answer.query and case.board.height * case.board.width <= _MOST_CELLS_TO_NARROW:
            probe = Probe(prober.problem, case.board, case.queries[answer.query - 1])
            (wrong if is_wrong else right).append(probe)
    if not prober.swapped and not prober.extra_turns:
        right = []  # With no allowance, they would be right again.
    return list(dict.fromkeys(spread(wrong, _ASKED_AGAIN) + spread(right, _ASKED_AGAIN)))


def _narrowed(probe: Probe) -> Probe:
    board = probe.board
    other_kind = 2 if board[probe.query.a] == 1 else 1
    blocker = WALL if probe.problem.maze else other_kind
    path = set(probe.cells)
    cells = [
        blocker if kind == EMPTY and divmod(at, board.width) not in path else kind
        for at, kind in enumerate(flat(board))
    ]
    return Probe(probe.problem, with_cells(board, cells), probe.query)
