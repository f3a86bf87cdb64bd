"""One thing that the solver did."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from meldpath.lab import parts
from meldpath.lab.writer import Writer

StepKind = Literal["prune", "fail", "decide", "undo", "solution"]


class Decision(NamedTuple):
    variable: int
    sign: str  # "=", "<=" or ">=".
    value: int

    def allows(self, value: int) -> bool:
        return value == self.value or self.sign == ("<=" if value < self.value else ">=")


@dataclass(frozen=True, repr=False)
class Step:
    """`domains` are the variables' values after the step, and `depth` the decisions then in force.

    "prune" has the index of its `constraint`, and `removed`, from variables to the values that they
    lost. "fail" has its `constraint`. "decide" and "undo" have `variable`, `sign`, `value`.
    """

    kind: StepKind
    depth: int
    domains: tuple[frozenset[int], ...]
    constraint: int | None = None
    removed: dict[int, tuple[int, ...]] = field(default_factory=dict, hash=False)
    variable: int | None = None
    sign: str = "="
    value: int | None = None
    words: str = ""

    def __repr__(self) -> str:
        return self.words


def in_words(step: Step, writer: Writer, written: Callable[[int], str]) -> str:
    """In the model's own names. `written` gives the text of a constraint."""
    if step.kind == "solution":
        return "every variable has one value: a solution"
    if step.variable is not None:
        return f"{step.kind} {writer.names[step.variable]} {step.sign} {step.value}"
    if step.constraint is None:
        return "a variable has no value to start with"
    if step.kind == "fail":
        return f"{written(step.constraint)} cannot hold"
    losses = (
        f"{writer.values(parts.domain_of(values))} from {writer.names[variable]}"
        for variable, values in step.removed.items()
    )
    return f"{written(step.constraint)} removes {writer.listed(losses)}"
