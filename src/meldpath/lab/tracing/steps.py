"""One thing that the solver did."""

from dataclasses import dataclass, field
from typing import Literal

from meldpath.lab import parts
from meldpath.lab.writer import Writer

StepKind = Literal["prune", "fail", "decide", "undo", "solution"]


@dataclass(frozen=True, repr=False)
class Step:
    """`domains` are the variables' values after the step, and `depth` the decisions then in force.

    "prune" has the index of its `constraint`, and `removed`, from variables to the values that they
    lost. "fail" has its `constraint`. "decide" and "undo" have a `variable` and a `value`.
    """

    kind: StepKind
    depth: int
    domains: tuple[frozenset[int], ...]
    constraint: int | None = None
    removed: dict[int, tuple[int, ...]] = field(default_factory=dict, hash=False)
    variable: int | None = None
    value: int | None = None
    words: str = ""

    def __repr__(self) -> str:
        return self.words


class Narrator:
    """Puts steps into words, in the model's own names."""

    def __init__(self, model: parts.Model) -> None:
        self.writer = Writer(model)
        self.constraints: dict[int, str] = {}

    def words(self, step: Step) -> str:
        if step.kind == "solution":
            return "every variable has one value: a solution"
        if step.variable is not None:
            return f"{step.kind} {self.writer.names[step.variable]} = {step.value}"
        if step.constraint is None:
            return "a variable has no value to start with"
        if step.constraint not in self.constraints:
            self.constraints[step.constraint] = self.writer.constraint(step.constraint)
        constraint = self.constraints[step.constraint]
        if step.kind == "fail":
            return f"{constraint} cannot hold"
        losses = (
            f"{self.writer.values(parts.domain_of(values))} from {self.writer.names[variable]}"
            for variable, values in step.removed.items()
        )
        return f"{constraint} removes {self.writer.listed(losses)}"
