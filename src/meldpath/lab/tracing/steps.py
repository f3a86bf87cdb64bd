"""The steps of a search, and the journal that keeps them."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from meldpath.core.errors import SolveTimeout
from meldpath.lab import parts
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


class Narrator:
    """Puts steps into words, in the model's own names."""

    def __init__(self, model: parts.Model) -> None:
        self.start = [Values(variable.domain) for variable in model.variables]
        self.writer = Writer(model)
        self.names = tuple(self.writer.names)
        self.better = ">" if model.objective and model.objective.maximise else "<"
        self.constraint = cache(self._constraint)

    def _constraint(self, index: int) -> str:
        return textwrap.shorten(
            self.writer.constraint(index), _LONGEST_CONSTRAINT, placeholder=" ..."
        )

    def words(self, step: "Step") -> str:
        bound = f"objective {self.better} {step.best}"
        if step.kind == "solution":
            worth = "" if step.objective is None else f", with objective {step.objective}"
            return f"every variable has one value: a solution{worth}"
        if step.kind == "bound":
            return f"bound: from now on, {bound}"
        if step.variable is not None:
            return f"{step.kind} {self.names[step.variable]} {step.sign} {step.value}"
        if not all(self.start):
            return "a variable has no value to start with"
        reason = bound if step.constraint is None else self.constraint(step.constraint)
        if step.kind == "fail":
            return f"{reason} cannot hold"
        losses = (
            f"{self.writer.values((before - after).spans)} from {self.names[variable]}"
            for variable, before, after in step.changes
        )
        return f"{reason} removes {self.writer.listed(losses)}"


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
    narrator: Narrator
    # A step keeps only what it changed in the domains of an earlier one, or all would not fit.
    earlier: "Step | None"
    changes: tuple[Change, ...] = ()
    constraint: int | None = None
    variable: int | None = None
    sign: str | None = None
    value: int | None = None
    objective: float | None = None

    def __repr__(self) -> str:
        return self.words

    @property
    def words(self) -> str:
        """The step as a sentence."""
        return self.narrator.words(self)

    @property
    def domains(self) -> tuple[Set[int], ...]:
        """After the step, the set of values of each variable, by its index."""
        return tuple(values.plain() for values in domains_after(self))

    @property
    def removed(self) -> Mapping[int, tuple[int, ...] | Values]:
        """From each variable that a "prune" narrowed to the values that it lost, in order."""
        changes = self.changes if self.kind == "prune" else ()
        lost = {variable: before - after for variable, before, after in changes}
        return {v: tuple(gone) if gone.size <= MOST_LISTED else gone for v, gone in lost.items()}


def domains_after(last: Step) -> Domains:
    latest: dict[int, Values] = {}
    step: Step | None = last
    while step is not None:
        for variable, _, after in step.changes:
            latest.setdefault(variable, after)
        step = step.earlier
    return [latest.get(variable, values) for variable, values in enumerate(last.narrator.start)]


class Journal:
    """Has a method for each kind of step. `worth` gives the objective value of a solution."""

    def __init__(self, model: parts.Model, worth: Callable[[Domains], float] | None) -> None:
        self.model, self.worth = model, worth
        self.narrator = Narrator(model)
        self.steps: list[Step] = []
        self.solutions: list[Step] = []
        self.best: float | None = None
        self.failures_of: Counter[int] = Counter()  # By variable, those of its constraints.
        self.in_force: list[Step] = []  # The decisions that have not been undone.
        self.present: Step | None = None  # The last step that changed the present domains.

    def prune(self, constraint: int | None, domains: Domains, narrowed: dict[int, Values]) -> None:
        self.present = step = self._add("prune")
        step.constraint = constraint
        step.changes = tuple([(v, domains[v], after) for v, after in narrowed.items()])

    def fail(self, constraint: int | None, variables: Iterable[int]) -> None:
        self.failures_of.update(variables)
        self._add("fail").constraint = constraint

    def decide(self, decision: Decision, before: Values, after: Values) -> None:
        self.present = step = self._add("decide", deeper=1)
        step.variable, step.sign, step.value = decision
        step.changes = ((decision.variable, before, after),)
        self.in_force.append(step)

    def undo(self) -> None:
        decided = self.in_force.pop()
        self.present = decided.earlier
        step = self._add("undo")
        step.variable, step.sign, step.value = decided.variable, decided.sign, decided.value

    def solution(self, domains: Domains) -> None:
        step = self._add("solution")
        self.solutions.append(step)
        if self.worth:
            step.objective = value = self.worth(domains)
            better = max if self.narrator.better == ">" else min
            step.best = self.best = value if self.best is None else better(value, self.best)

    def bound(self) -> None:
        self._add("bound")

    def _add(self, kind: StepKind, deeper: int = 0) -> Step:
        if len(self.steps) == MAX_STEPS:
            raise SolveTimeout(f"it keeps no more than {MAX_STEPS:,} steps")
        step = Step(kind, len(self.in_force) + deeper, self.best, self.narrator, self.present)
        self.steps.append(step)
        return step
