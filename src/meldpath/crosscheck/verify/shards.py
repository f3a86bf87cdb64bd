"""Checks our own backends against each other, in shards that any Executor can run.

A shard is a few values that fix its inputs and both sides, so the result cannot depend on who runs
it, or when.
"""

import math
from collections.abc import Callable
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError
from meldpath.crosscheck.checking import SHRINKING_SECONDS
from meldpath.crosscheck.marking.marker import Marker
from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.pipeline import Check
from meldpath.crosscheck.questions import QUESTIONS
from meldpath.crosscheck.questions.question import Args, Question
from meldpath.crosscheck.report import Failure
from meldpath.crosscheck.subjects.function import FunctionSubject
from meldpath.crosscheck.verify import figures, inputs
from meldpath.crosscheck.verify.rivals import DEFINITION, RIVALS, Rival
from meldpath.solvers import choice

SEEDED = "seeded"

_PARTS = 4
_FEWER_WITHOUT_NATIVE = 20


class Shard(NamedTuple):
    question: str
    inputs: str
    ours: str
    """The backend that "auto" stands for where the plan was made."""
    rival: str
    part: int
    seed: int = 0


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
        all_agree = not any(row.failures for row in self.rows.values())
        return all_agree and self.figures == figures.KNOWN


def plan(seed: int = 0, exhaustive: bool = False) -> list[Shard]:
    ours = _fastest()
    work = [
        (question, SEEDED, rival.name, min(_PARTS, _cases(rival, ours)))
        for question, rivals in RIVALS.items()
        for rival in rivals
    ]
    for source, (_, parts, asked) in inputs.EXHAUSTIVE.items() if exhaustive else ():
        work += [
            (question, source, rival, parts) for question in asked for rival in asked[question]
        ]
    return [
        Shard(question, source, ours, rival, part, seed)
        for question, source, rival, parts in work
        for part in range(parts)
        if rival != ours  # Without C++, plain DFS is the reference.
    ]


def _cases(rival: Rival, ours: str) -> int:
    """A definition asks our backend dozens of questions for each case, which suits only C++."""
    if rival.name == DEFINITION and ours != "native":
        return max(1, rival.cases // _FEWER_WITHOUT_NATIVE)
    return rival.cases


def _fastest() -> str:
    return "native" if choice.HAVE_NATIVE else "dfs"


def verify(
    executor: Executor, shards: list[Shard], progress: Callable[[], object] = lambda: None
) -> Verification:
    counting = executor.submit(figures.recount)
    futures = [executor.submit(run_shard, shard) for shard in shards]
    for future in as_completed(futures):
        future.result()  # A worker that cannot do its shard ends the run at once.
        progress()
    rows: dict[tuple[str, str, str], Row] = {}
    for shard, future in zip(shards, futures):
        compared = f"{shard.ours} = {shard.rival}"
        row = rows.setdefault((shard.question, shard.inputs, compared), Row())
        row.cases += future.result().cases
        row.failures += future.result().failures
    return Verification(rows, counting.result())


def run_shard(shard: Shard) -> Row:
    """Stops at its first disagreement."""
    if shard.ours != _fastest():
        raise InputError(
            f"a worker's fastest backend is {_fastest()}, but here it is {shard.ours}; install "
            "meldpath with its native solvers on every machine of the cluster"
        )
    question = QUESTIONS[shard.question]
    rival = next(rival for rival in RIVALS[shard.question] if rival.name == shard.rival)
    row = Row()
    for args, rules in inputs_of(shard, question, rival):
        subject, outcome = _compared(question, rival, args, rules)
        row.cases += 1
        if outcome.failed:
            smallest = Check(subject).shrunk(outcome, SHRINKING_SECONDS)
            row.failures.append((rules, subject.explain(smallest)))
            break
    return row


def inputs_of(shard: Shard, question: Question, rival: Rival) -> inputs.Asked:
    if shard.inputs != SEEDED:
        return inputs.EXHAUSTIVE[shard.inputs][0](shard.part, shard.rival)
    seed = f"{shard.seed} {shard.question} {shard.rival} {shard.part}"
    numbers = range(shard.part, _cases(rival, shard.ours), _PARTS)
    return inputs.seeded(question, rival, seed, numbers)


def _compared(
    question: Question, rival: Rival, args: Args, rules: Any
) -> tuple[FunctionSubject, Outcome]:
    """The referee sees the answer under test: ours against a definition, and else the rival's."""
    ours = partial(question.function, rules=rules)
    theirs = partial(rival.ask, rules=rules) if rival.ask else partial(ours, backend=rival.name)
    tested, reference = (ours, theirs) if rival.name == DEFINITION else (theirs, ours)
    try:
        subject = FunctionSubject(tested, Marker(question, rules, reference), None)
        return subject, subject.attempt([args], math.inf, Deadline())
    except Exception:  # It is the reference that is at fault.
        subject = FunctionSubject(reference, Marker(question, rules, lambda *_, **__: None), None)
        return subject, subject.attempt([args], math.inf, Deadline())
