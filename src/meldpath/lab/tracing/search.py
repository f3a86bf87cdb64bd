"""Propagate and branch: remove the values that cannot be used, guess, and undo a wrong guess."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.lab.tracing.bound import Bound
from meldpath.lab.tracing.filters import Filter
from meldpath.lab.tracing.steps import Journal
from meldpath.lab.tracing.value_orders import ValueOrder
from meldpath.lab.tracing.values import Domains
from meldpath.lab.tracing.variable_orders import VariableOrder


class Search:
    """With a `bound`, each solution must be better than the last: that is branch and bound."""

    def __init__(
        self,
        filters: Sequence[Filter],
        bound: Bound | None,
        choose_variable: VariableOrder,
        order_values: ValueOrder,
        journal: Journal,
        deadline: Deadline,
    ) -> None:
        self.filters, self.bound = filters, bound
        self.choose_variable, self.order_values = choose_variable, order_values
        self.journal, self.deadline = journal, deadline
        self.watching: dict[int, list[Filter]] = defaultdict(list)
        for constraint in [bound.filter, *filters] if bound else filters:
            for variable in constraint.variables:
                self.watching[variable].append(constraint)

    def run(self, domains: Domains, stop_at_first: bool) -> None:
        """Calls `explore` for each node. A deep tree would overflow Python's own stack."""
        if not all(domains):
            self.journal.fail(None, [x for x, values in enumerate(domains) if not values])
            return
        stack = [self.explore(list(domains), woken=self.filters)]
        while stack and not (stop_at_first and self.journal.solutions):
            self.deadline.left()
            child = next(stack[-1], None)
            if child is None:
                stack.pop()
            else:
                stack.append(child)

    def explore(self, domains: Domains, woken: Iterable[Filter]) -> Iterator[Any]:
        """One node of the tree. Read `yield self.explore(...)` as a recursive call."""
        if not self.propagate(domains, woken):
            return
        undecided = {variable: values for variable, values in enumerate(domains) if values.size > 1}
        if not undecided:
            self.journal.solution(domains)
            if self.bound:
                self.bound.tighten(domains)
                self.journal.add("bound")
            return

        variable = self.choose_variable(undecided)
        best = self.journal.best
        for decision in self.order_values(variable, domains[variable]):
            if self.bound and best != self.journal.best:  # The last branch tightened the bound.
                best = self.journal.best
                if not self.propagate(domains, [self.bound.filter]):
                    return
            guess = list(domains)  # Each branch has its own copy, so there is nothing to restore.
            guess[variable] = decision.narrow(domains[variable])
            if guess[variable]:
                self.journal.decide(decision, domains[variable], guess[variable])
                yield self.explore(guess, woken=self.watching[variable])
                self.journal.undo()

    def propagate(self, domains: Domains, woken: Iterable[Filter]) -> bool:
        """Runs the constraints until none removes a value. False if one of them cannot hold."""
        queue = deque(woken)
        waiting = set(queue)
        while queue:
            self.deadline.left()
            constraint = queue.popleft()
            waiting.remove(constraint)
            narrowed = constraint.narrow(domains)
            if narrowed is None:
                self.journal.fail(constraint.index, constraint.variables)
                return False
            if narrowed:
                self.journal.prune(constraint.index, domains, narrowed)

            # A smaller domain may let any constraint on that variable remove more.
            for variable, values in narrowed.items():
                domains[variable] = values
                for neighbour in self.watching[variable]:
                    if neighbour not in waiting:
                        waiting.add(neighbour)
                        queue.append(neighbour)
        return True
