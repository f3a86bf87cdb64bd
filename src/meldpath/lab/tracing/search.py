"""Propagate and branch: remove the values that cannot be used, guess, and undo a wrong guess."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.errors import SolveTimeout
from meldpath.lab.tracing.filters import Domains, Filter
from meldpath.lab.tracing.orders import ValueOrder, VariableOrder
from meldpath.lab.tracing.steps import Step, StepKind

MAX_STEPS = 50_000

Solution = dict[int, int]


class Search:
    def __init__(
        self,
        filters: Sequence[Filter],
        choose_variable: VariableOrder,
        order_values: ValueOrder,
        deadline: Deadline,
    ) -> None:
        self.filters, self.deadline = filters, deadline
        self.choose_variable, self.order_values = choose_variable, order_values
        self.watching: dict[int, list[Filter]] = defaultdict(list)
        for constraint in filters:
            for variable in constraint.variables:
                self.watching[variable].append(constraint)
        self.steps: list[Step] = []
        self.depth = 0

    def run(self, domains: Domains) -> Solution | None:
        if not all(domains):
            self.record("fail", domains)
            return None
        return self.explore(domains, woken=self.filters)

    def explore(self, start: Domains, woken: Iterable[Filter]) -> Solution | None:
        """One node of the tree. Domains never change in place, so to undo is only to go back."""
        domains = self.propagate(start, woken)
        if domains is None:
            return None
        undecided = {variable: values for variable, values in enumerate(domains) if len(values) > 1}
        if not undecided:
            self.record("solution", domains)
            return {variable: min(values) for variable, values in enumerate(domains)}

        variable = self.choose_variable(undecided)
        for decision in self.order_values(variable, domains[variable]):
            kept = frozenset(filter(decision.allows, domains[variable]))
            guess = (*domains[:variable], kept, *domains[variable + 1 :])
            self.depth += 1
            self.record("decide", guess, **decision._asdict())
            solution = self.explore(guess, woken=self.watching[variable])
            if solution is not None:
                return solution
            self.depth -= 1
            self.record("undo", domains, **decision._asdict())
        return None

    def propagate(self, domains: Domains, woken: Iterable[Filter]) -> Domains | None:
        """Runs the constraints until none removes a value; None if one of them cannot hold."""
        queue = deque(woken)
        waiting = set(queue)
        while queue:
            self.deadline.left()
            constraint = queue.popleft()
            waiting.remove(constraint)
            narrowed = constraint.narrow(domains)
            if narrowed is None:
                self.record("fail", domains, constraint=constraint.index)
                return None

            removed = {}
            for variable in constraint.variables:
                if narrowed[variable] != domains[variable]:
                    removed[variable] = tuple(sorted(domains[variable] - narrowed[variable]))
            if removed:
                domains = narrowed
                self.record("prune", domains, constraint=constraint.index, removed=removed)

            # A smaller domain may let any constraint on that variable remove more.
            for variable in removed:
                for neighbour in self.watching[variable]:
                    if neighbour not in waiting:
                        waiting.add(neighbour)
                        queue.append(neighbour)
        return domains

    def record(self, kind: StepKind, domains: Domains, **details: Any) -> None:
        if len(self.steps) == MAX_STEPS:
            raise SolveTimeout(
                f"trace stops at {MAX_STEPS:,} steps, and has no answer yet; "
                "try another order, or a smaller model"
            )
        self.steps.append(Step(kind, self.depth, domains, **details))
