"""The steps of a search, and the journal that keeps them."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from meldpath.core.errors import SolveTimeout
from meldpath.lab import parts
from meldpath.lab.tracing.bound import objective_value
from meldpath.lab.tracing.values import MOST_LISTED, Domains, Values
from meldpath.lab.writer import Writer

MAX_STEPS = 500_000
_LONGEST_CONSTRAINT = 110  # In characters, in the words of a step.

StepKind = Literal["prune", "fail", "decide", "undo", "solution", "bound"]
Change = tuple[int, Values, Values]  # A variable, with its domain before and after.


class Decision(NamedTuple):
    variable: int
    sign: str  # "=", "<=" or ">=".
    value: int

    def narrow(self, domain: Values) -> Values:
        least = domain.min if self.sign == "<=" else self.value
        most = domain.max if self.sign == ">=" else self.value
        return domain.between(least, most)


@dataclass(eq=False, repr=False, slots=True)
class Step:
    """One thing that the solver did. It prints as a sentence.

    Attributes
    ----------
    kind : "prune", "fail", "decide", "undo", "solution" or "bound".
    depth : the number of decisions in force after it.
    best : the best objective value so far, or None.
    constraint : of "prune" and "fail", the constraint's index; None for the objective's bound.
    variable, sign, value : of "decide" and "undo", the decision.
    objective : of "solution", its objective value, if the model has an objective.
    """

    kind: StepKind
    depth: int
    best: float | None
    journal: "Journal"
    # A step keeps only what it changed in the domains of an earlier one, or all would not fit.
    earlier: "Step | None"
    changes: tuple[Change, ...] = ()
    constraint: int | None = None
    blamed: Sequence[int] = ()  # The variables of a constraint that fails.
    variable: int | None = None
    sign: str | None = None
    value: int | None = None
    objective: float | None = None

    def __repr__(self) -> str:
        writer, objective = self.journal.writer, self.journal.model.objective
        bound = f"objective {'>' if objective and objective.maximise else '<'} {self.best}"
        if self.kind == "solution":
            worth = "" if self.objective is None else f", with objective {self.objective}"
            return f"every variable has one value: a solution{worth}"
        if self.kind == "bound":
            return f"bound: from now on, {bound}"
        if self.variable is not None:
            return f"{self.kind} {writer.names[self.variable]} {self.sign} {self.value}"
        if not all(self.journal.start):
            return "a variable has no value to start with"
        reason = bound if self.constraint is None else self.journal.written(self.constraint)
        if self.kind == "fail":
            return f"{reason} cannot hold"
        losses = (
            f"{writer.values((before - after).spans)} from {writer.names[variable]}"
            for variable, before, after in self.changes
        )
        return f"{reason} removes {writer.listed(losses)}"

    @property
    def domains(self) -> tuple[Set[int], ...]:
        """After the step, the set of values of each variable, by its index."""
        return tuple(values.plain() for values in self.journal.domains_after(self))

    @property
    def removed(self) -> Mapping[int, tuple[int, ...] | Values]:
        """From each variable that a "prune" narrowed to the values that it lost, in order."""
        changes = self.changes if self.kind == "prune" else ()
        lost = {variable: before - after for variable, before, after in changes}
        return {v: tuple(gone) if gone.size <= MOST_LISTED else gone for v, gone in lost.items()}


class Journal:
    """Has a method for each kind of step."""

    def __init__(self, model: parts.Model) -> None:
        self.model, self.writer = model, Writer(model)
        self.start = [Values(variable.domain) for variable in model.variables]
        self.written = cache(self._written)
        self.steps: list[Step] = []
        self.solutions: list[Step] = []
        self.best: float | None = None
        self.failures_of: Counter[int] = Counter()  # By variable, those of its constraints.
        self.in_force: list[Step] = []  # The decisions that have not been undone.
        self.present: Step | None = None  # The last step that changed the present domains.

    def prune(self, constraint: int | None, domains: Domains, narrowed: dict[int, Values]) -> None:
        changes = tuple([(v, domains[v], after) for v, after in narrowed.items()])
        self.present = self.add("prune", constraint=constraint, changes=changes)

    def fail(self, constraint: int | None, variables: Sequence[int]) -> None:
        self.failures_of.update(variables)
        self.add("fail", constraint=constraint, blamed=variables)

    def decide(self, decision: Decision, before: Values, after: Values) -> None:
        changes = ((decision.variable, before, after),)
        self.present = self.add("decide", changes=changes, **decision._asdict())
        self.present.depth += 1
        self.in_force.append(self.present)

    def undo(self) -> None:
        decided = self.in_force.pop()
        self.present = decided.earlier
        self.add("undo", variable=decided.variable, sign=decided.sign, value=decided.value)

    def solution(self, domains: Domains) -> None:
        self.solutions.append(step := self.add("solution"))
        if objective := self.model.objective:
            step.objective = value = objective_value(objective, domains)
            better = max if objective.maximise else min
            step.best = self.best = value if self.best is None else better(value, self.best)

    def add(self, kind: StepKind, **details: Any) -> Step:
        if len(self.steps) == MAX_STEPS:
            raise SolveTimeout(f"it keeps no more than {MAX_STEPS:,} steps")
        self.steps.append(Step(kind, len(self.in_force), self.best, self, self.present, **details))
        return self.steps[-1]

    def domains_after(self, step: Step | None) -> Domains:
        latest: dict[int, Values] = {}
        while step is not None:
            for variable, _, after in step.changes:
                latest.setdefault(variable, after)
            step = step.earlier
        return [latest.get(variable, values) for variable, values in enumerate(self.start)]

    def _written(self, constraint: int) -> str:
        whole = self.writer.constraint(constraint)
        return textwrap.shorten(whole, _LONGEST_CONSTRAINT, placeholder=" ...")
