"""Checks a program or its saved output, and gathers what there is to say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from io import BufferedReader
from typing import Any

from meldpath.core.errors import InputError, counted
from meldpath.core.notation.decoding import chunks_of, read_lines
from meldpath.crosscheck.programs.comparing import Answer, Outcome, compare
from meldpath.crosscheck.programs.diagnosis import diagnose
from meldpath.crosscheck.programs.hunting import Hunt, large_board
from meldpath.crosscheck.programs.runner import Run, runner
from meldpath.judges.problems import BoardCase, BoardProblem, Problem
from meldpath.judges.source import Source


@dataclass(frozen=True)
class Options:
    seed: int = 0
    seconds: float = 10
    time_limit: float = 5
    small_only: bool = False
    same_cell: bool = False


@dataclass
class Findings:
    problem: Problem
    options: Options
    outcome: Outcome
    """The smallest failure, or the last run that agreed."""
    cases: int
    differences: list[Answer] = field(default_factory=list)
    """On the user's own input."""
    answers: int = 0
    diagnosis: str | None = None
    notes: list[str] = field(default_factory=list)
    not_tested: list[str] = field(default_factory=list)
    heaviest: Run | None = None


def read_cases(problem: Problem, stream: BufferedReader) -> list[Any]:
    cases = [
        case._replace(queries=tuple(case.queries)) if isinstance(case, BoardCase) else case
        for case in problem.read(Source(read_lines(chunks_of(stream))))
    ]
    if not cases:
        raise InputError("the input holds no case, so nothing would be checked")
    return cases


def check_output(problem: Problem, cases: Sequence[Any], output: str, options: Options) -> Findings:
    outcome = compare(problem, cases, Run(output), options.same_cell)
    found = _on_own_input(Findings(problem, options, outcome, len(cases), notes=[*outcome.notes]))
    if outcome.verdict == "wrong-answer":
        found.diagnosis = diagnose(problem, [outcome], options.same_cell)
    return found


def check_program(
    problem: Problem,
    command: Sequence[str],
    cases: Sequence[Any] | None,
    options: Options,
    progress: Callable[[int], object] = lambda cases: None,
) -> Findings:
    """On the given cases, or on generated ones."""
    with runner(command) as run:
        hunt = Hunt(problem, run, options.time_limit, options.same_cell, progress)
        first = (
            hunt.attempt(cases)
            if cases
            else hunt.search(options.seed, options.seconds, options.small_only)
        )
        found = Findings(problem, options, first, sum(len(o.cases) for o in hunt.outcomes))
        found.heaviest = max((o.run for o in hunt.outcomes), key=lambda run: run.peak)
        if cases:
            _on_own_input(found)
        if first.verdict == "agree":
            found.not_tested = found.not_tested or _not_tested(hunt, options)
            return found
        found.outcome = hunt.shrunk(first)
        found.notes = found.outcome.notes + _observations(hunt, found.outcome)
        if first.verdict == "wrong-answer":
            hunt.gather_evidence(options.seed)
            found.diagnosis = diagnose(problem, hunt.outcomes, options.same_cell)
    return found


def _on_own_input(found: Findings) -> Findings:
    found.differences = found.outcome.differences
    found.answers = sum(map(_queries, found.outcome.cases))
    if found.outcome.verdict == "agree":
        found.not_tested = ["any input but this file"]
    return found


def _queries(case: Any) -> int:
    return len(list(case.queries)) if isinstance(case, BoardCase) else 1


def _observations(hunt: Hunt, smallest: Outcome) -> list[str]:
    runs = [outcome.run for outcome in hunt.outcomes]
    if not any(run.read_input for run in runs) and len({run.output[:100] for run in runs}) == 1:
        return [
            "The program ignores its standard input. "
            "Is there a forgotten freopen, or an open() of a file?"
        ]
    cases = list(smallest.cases)
    if smallest.verdict == "timeout" and (size := large_board(cases)):
        return [
            f"The board is {size}. "
            "--small-only checks the answers alone; --time-limit allows longer."
        ]
    # If the last query passes by itself, it is what came before it that does the harm.
    last = cases[-1]
    if isinstance(last, BoardCase):
        last = last._replace(queries=tuple(last.queries)[-1:])
    spacing = "".join(smallest.expected.split()) == "".join(smallest.run.output.split())
    if spacing or sum(map(_queries, cases)) < 2 or hunt.attempt([last]).verdict != "agree":
        return []
    if len(cases) > 8 or _queries(cases[-1]) > 8:
        size = (
            counted(len(cases), "case") if len(cases) > 8 else counted(_queries(cases[-1]), "query")
        )
        return [
            f"It takes {size} to fail. "
            "Look for an array that is too short, or state that builds up."
        ]
    earlier = "case" if len(cases) > 1 else "query"
    return [
        f"The fault needs an earlier {earlier}: alone, the last one passes. "
        "Look for state that is not reset."
    ]


def _not_tested(hunt: Hunt, options: Options) -> list[str]:
    problem = hunt.problem
    gaps = [f"more than {max(len(o.cases) for o in hunt.outcomes):,} cases in one input"]
    if isinstance(problem, BoardProblem):
        boards = [case.board for outcome in hunt.outcomes for case in outcome.cases]
        height, width = max(b.height for b in boards), max(b.width for b in boards)
        if (height, width) != problem.largest:
            gaps.append(f"boards larger than {height}x{width}")
        if not options.same_cell and not problem.maze:
            gaps.append("the same cell twice in a query (--same-cell)")
    return [*gaps, "the judge's own limits on time and memory, and its compiler"]
