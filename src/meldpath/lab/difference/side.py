"""The two models that `difference` compares, and what is known so far of one against the other."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ortools.sat.python import cp_model

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, SolveTimeout
from meldpath.lab import parts
from meldpath.lab.enumeration import Values
from meldpath.lab.given import AnyModel, given, require_valid
from meldpath.lab.nesting import as_sum, flat
from meldpath.lab.rewriting.into_cp import CpBuilder
from meldpath.lab.solve import solutions
from meldpath.lab.trials import QUICK, Trials, attempt

_SAMPLE_EFFORT, _MOST_LISTED = 1.0, 200
_FROM_HINTS = QUICK | {
    "search_branching": cp_model.HINT_SEARCH,
    "keep_all_feasible_solutions_in_presolve": True,
}


class Side(Trials):
    """`over` are the variables that are compared, also as `sums`. Any others are helpers."""

    def __init__(self, pair: AnyModel, deadline: Deadline) -> None:
        super().__init__(given(pair, apart=True), deadline)
        if self.source.variables is None:
            raise InputError("give each model with its variables, as a pair (model, variables)")
        if isinstance(self.source.variables, set | frozenset):
            raise InputError("give the variables in a list, since a set has no order")
        self.over = flat(self.source, self.source.variables, "a pair's second half")
        self.sums = list(map(as_sum, self.over))
        self.whole = self.part(self.soft)
        require_valid(self.whole)

    def has_helpers(self) -> bool:
        """Those that CPMpy adds do not count, nor does a constant."""
        compared = set(parts.variables_in(self.sums))
        own = self.model.variables[: self.source.variable_count()]
        return any(i not in compared and parts.size(x.domain) > 1 for i, x in enumerate(own))

    def values_in(self, solution: Sequence[int]) -> Values:
        return tuple(expression.value(solution) for expression in self.sums)

    def solution_with(self, values: Values) -> Sequence[int] | None:
        """The value of every variable, in a solution that has these values for `over`."""
        cp = self.whole.clone()
        for expression, value in zip(self.over, values):
            cp.add(expression == value)
        is_found, solver = attempt(cp, self.deadline)
        return solver.solution if is_found else None

    def samples(self, count: int, seed: int) -> Iterator[Values]:
        """Up to `count` different solutions, which each start from random values."""
        chance, variables = random.Random(seed), parts.variables_in(self.sums)
        builder = CpBuilder(cp := self.whole.clone())
        for _ in range(count):
            chance.shuffle(variables)
            cp.clear_hints()  # type: ignore[no-untyped-call]
            for index in variables:
                low, high = chance.choice(builder.domain(index))
                cp.add_hint(cp.get_int_var_from_proto_index(index), chance.randint(low, high))
            manner = _FROM_HINTS | {"random_seed": chance.randrange(2**31)}
            is_found, solver = attempt(cp, self.deadline, _SAMPLE_EFFORT, **manner)
            if not is_found:
                return
            values = self.values_in(solver.solution)
            yield values
            builder.rule_out(self.sums, values)


class Inquiry:
    """Does `forbidder` forbid some solution of `allower`? It allows all that have been `tried`."""

    def __init__(self, allower: Side, forbidder: Side) -> None:
        self.allower, self.forbidder = allower, forbidder
        self.tried: set[Values] = set()
        self.is_proved = False  # That it forbids none.

    def first_forbidden(self, candidates: Iterable[Values]) -> Values | None:
        for values in candidates:
            if values not in self.tried and self.forbidder.solution_with(values) is None:
                return values
            self.tried.add(values)
        return None

    def try_all(self) -> Values | None:
        """If there are few solutions, trying each of them is a proof."""
        side = self.allower
        over = list(map(CpBuilder(side.whole).expression, side.sums))
        limits: Any = {"limit": _MOST_LISTED + 1, "max_deterministic_time": 1}
        try:
            found = solutions(side.whole, over, time_limit=side.deadline.left(), **limits)
        except SolveTimeout:
            side.deadline.left()  # If only the effort has run out, other methods may go on.
            return None
        values = self.first_forbidden(found) if len(found) <= _MOST_LISTED else None
        self.is_proved = len(found) <= _MOST_LISTED and values is None
        return values
