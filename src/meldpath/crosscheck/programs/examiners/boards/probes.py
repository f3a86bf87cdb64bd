"""Boards that are made to tell causes apart, and the putting of them to a program.

A probe is drawn as a picture: `a` and `b` are its ends, `.` is free and `#` is blocked. A lone
end is asked about twice. Most are one corridor, in which a search has no choice to make, and so
cannot go wrong by its order.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from meldpath.core.board import Board, Cell
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_results import Path
from meldpath.crosscheck.programs.comparing import squeezed
from meldpath.crosscheck.programs.examiner import Lab
from meldpath.crosscheck.programs.examiners.boards.cases import MAZE_LIMITS, under
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query

Picture = tuple[str, ...]

_MOST_FAILED_RUNS = 3  # For one list of probes. Each may take as long as the time limit.


@dataclass(frozen=True)
class Probe:
    problem: BoardProblem = field(compare=False)
    board: Board
    query: Query

    @cached_property
    def path(self) -> Path | None:
        """The best, whatever the limit on turns."""
        return self.problem.path(self.board, under(self.query, max_turns=None))

    @cached_property
    def turns(self) -> int | None:
        return self.problem.turns(self.board, under(self.query, max_turns=None))

    @property
    def cells(self) -> Sequence[Cell]:
        return self.path.cells if self.path else ()

    @cached_property
    def steps(self) -> list[Cell]:
        return [(q[0] - p[0], q[1] - p[1]) for p, q in pairwise(self.cells)]


def pictures(text: str) -> list[Picture]:
    """From pictures that stand side by side."""
    return list(zip(*(line.split() for line in text.strip().splitlines())))


def flipped(picture: Picture) -> Picture:
    return picture[::-1]


def transposed(picture: Picture) -> Picture:
    return tuple("".join(column) for column in zip(*picture))


def backwards(picture: Picture) -> Picture:
    return tuple(row.translate(str.maketrans("ab", "ba")) for row in picture)


def every_way(originals: Iterable[Picture]) -> list[Picture]:
    """Turned, mirrored, and walked from either end."""
    found = []
    for picture in originals:
        for _ in range(4):
            picture = transposed(flipped(picture))
            found += [picture, flipped(picture), backwards(picture), backwards(flipped(picture))]
    return list(dict.fromkeys(found))


def posed(
    problem: BoardProblem, drawn: Iterable[Picture], a: int = 1, b: int = 1, blocker: int = 2
) -> Iterator[Probe]:
    """As the problem's own cases. Where tiles have kinds, the last arguments give them."""
    if not problem.kinds:
        a, b, blocker = (EMPTY, EMPTY, WALL) if problem.maze else (1, 1, 1)
    kinds = {"a": a, "b": b, "#": blocker, ".": EMPTY}
    for picture in drawn:
        board = Board([[kinds[mark] for mark in row] for row in picture])
        marks = "".join(picture)
        ends = [divmod(marks.index(mark), board.width) for mark in "ab" if mark in marks]
        probe = Probe(problem, board, Query(ends[0], ends[-1], problem.rules))
        if not problem.maze:
            yield probe
            continue
        limits = [MAZE_LIMITS[-1]]
        if probe.turns is not None:  # With room to spare, just enough, and just too few.
            limits = [probe.turns + 2, max(probe.turns, 1), probe.turns - 1]
        for limit in limits:
            if limit in MAZE_LIMITS:
                yield Probe(problem, board, under(probe.query, max_turns=limit))


@dataclass
class Prober:
    """Asks the program, and allows for the faults that have been found so far."""

    problem: BoardProblem
    lab: Lab
    swapped: bool = False
    extra_turns: int = 0
    """How many more than the truth it counts."""
    known_faults: list[Callable[[Probe], bool]] = field(default_factory=list)
    """Each says whether a probe would meet it."""
    _answers: dict[tuple[Probe, bool], str | None] = field(default_factory=dict)

    def fair(self, probes: Iterable[Probe]) -> list[Probe]:
        """Those that would meet no known fault."""
        return [probe for probe in probes if not any(meets(probe) for meets in self.known_faults)]

    def wrong(self, probes: Sequence[Probe]) -> list[Probe]:
        """Among those that could be asked."""
        self._ask([probe for probe in probes if not self.was_asked(probe)])
        return [probe for probe in probes if self.was_asked(probe) and not self._is_right(probe)]

    def was_asked(self, probe: Probe) -> bool:
        return (probe, self.swapped) in self._answers

    def got_no_answer(self, probe: Probe) -> bool:
        return self._answers[probe, self.swapped] is None

    def how_it_fails(self, wrong: Sequence[Probe]) -> str:
        return "gives no answer" if wrong and all(map(self.got_no_answer, wrong)) else "wrong"

    def is_wrong_alone(self, probe: Probe) -> bool:
        """So that nothing is blamed on a board for the harm that an earlier one did."""
        self._ask([probe])
        return not self._is_right(probe)

    def should_link(self, probe: Probe) -> bool:
        return self._turns_due(probe) is not None

    def _turns_due(self, probe: Probe) -> int | None:
        if probe.turns is None or not probe.query.rules.allows(probe.turns + self.extra_turns):
            return None
        return probe.turns + self.extra_turns

    def _is_right(self, probe: Probe) -> bool:
        due = self.problem.line(1, self._turns_due(probe))
        return self._answers[probe, self.swapped] == _plain(due)

    def _ask(self, probes: Sequence[Probe]) -> None:
        size = 1 if self.lab.keeps_state else self.problem.most_cases or 200
        runs = [probes[at : at + size] for at in reversed(range(0, len(probes), size))]
        failed_runs = 0
        while runs and failed_runs < _MOST_FAILED_RUNS:
            together = runs.pop()
            answers = self._run(together)
            if answers is not None:
                for probe, answer in zip(together, answers):
                    self._answers[probe, self.swapped] = answer
            elif len(together) > 1:
                runs += [[probe] for probe in reversed(together)]
            else:
                self._answers[together[0], self.swapped] = None
                failed_runs += 1

    def _run(self, probes: Sequence[Probe]) -> list[str] | None:
        """One answer for each, with no regard to headings, case or spacing."""
        assert self.lab.run
        cases = []
        for probe in probes:
            query = probe.query
            if self.swapped:
                query = query._replace(a=query.a[::-1], b=query.b[::-1])
            cases.append(BoardCase(probe.board, (query,)))
        lines = list(filter(None, map(_plain, (self.lab.run(cases) or "").splitlines())))
        lines_to_a_case = 2 if self.problem.heading else 1
        if len(lines) != lines_to_a_case * len(probes):
            return None
        return lines[lines_to_a_case - 1 :: lines_to_a_case]


def _plain(line: str) -> str:
    return squeezed(line).lower()
