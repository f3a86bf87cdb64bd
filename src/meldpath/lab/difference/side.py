"""One of the two models that `difference` compares."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from ortools.sat.python import cp_model, cp_model_helper
from ortools.sat.python.cp_model import CpModel, LinearExpr

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.enumeration import Values
from meldpath.lab.given import AnyModel, given
from meldpath.lab.nesting import flat
from meldpath.lab.parts import Sum
from meldpath.lab.trials import QUICK, Trials, attempt

_SAMPLE_EFFORT = 1.0


class Side:
    """`over` are the variables that are compared. Any others are helpers."""

    def __init__(self, pair: AnyModel, deadline: Deadline) -> None:
        self.source, self.deadline = given(pair, apart=True), deadline
        if self.source.variables is None:
            raise InputError("give each model with its variables, as a pair (model, variables)")
        if isinstance(self.source.variables, set | frozenset):
            raise InputError("give the variables in a list, since a set has no order")
        expressions = flat(self.source, self.source.variables, "a pair's second half")
        self.sums = list(map(_as_sum, expressions))
        self.trials = Trials(self.source, deadline)
        self.whole = self.trials.part(self.trials.soft)
        if fault := self.whole.validate():
            raise InputError(f"CP-SAT refuses the model: {fault}")
        self.over = self.over_in(self.whole)

    def over_in(self, cp: CpModel, first: int = 0) -> list[Any]:
        """As expressions of a model that has this one's variables from index `first` on."""
        variable = cp.get_int_var_from_proto_index
        return [
            total.constant + sum(factor * variable(first + x) for x, factor in total.terms)
            for total in self.sums
        ]

    def constraints(self) -> list[parts.Constraint]:
        """With the assumptions, and without those that CPMpy adds for an objective."""
        model = self.trials.model
        assumed = parts.assumptions_enforced(model).constraints[len(model.constraints) :]
        return [*(model.constraints[i] for i in self.trials.members(self.trials.soft)), *assumed]

    def has_helpers(self) -> bool:
        """Those that CPMpy adds do not count, nor does a constant."""
        compared = set(parts.variables_in(tuple(self.sums)))
        own = self.trials.model.variables[: self.source.variable_count()]
        return any(i not in compared and parts.size(x.domain) > 1 for i, x in enumerate(own))

    def values_in(self, solution: Sequence[int]) -> Values:
        return tuple(
            total.constant + sum(factor * solution[x] for x, factor in total.terms)
            for total in self.sums
        )

    def solution_with(self, values: Values) -> list[int] | None:
        """The value of every variable, in a solution that has these values for `over`."""
        cp = self.whole.clone()
        for expression, value in zip(self.over, values):
            cp.add(expression == value)
        is_found, solver = attempt(cp, self.deadline)
        return list(solver.response_proto.solution) if is_found else None

    def rule_out(self, cp: CpModel, values: Values) -> None:
        """`cp` starts with this model's variables."""
        differs = [cp.new_bool_var("") for _ in values]
        for literal, expression, value in zip(differs, self.over, values):
            cp.add(expression != value).only_enforce_if(literal)
        cp.add_bool_or(differs)

    def samples(self, count: int, seed: int) -> Iterator[Values]:
        """Up to `count` different solutions, which each start from random values."""
        chance = random.Random(seed)
        variables = parts.variables_in(tuple(self.sums))
        cp = self.whole.clone()
        for _ in range(count):
            chance.shuffle(variables)
            cp.clear_hints()  # type: ignore[no-untyped-call]
            for index in variables:
                low, high = chance.choice(self.trials.model.variables[index].domain)
                cp.add_hint(cp.get_int_var_from_proto_index(index), chance.randint(low, high))
            is_found, solver = attempt(cp, self.deadline, _SAMPLE_EFFORT, **_at_random(chance))
            if not is_found:
                return
            values = self.values_in(solver.response_proto.solution)
            yield values
            self.rule_out(cp, values)


def _at_random(chance: random.Random) -> dict[str, Any]:
    return QUICK | {
        "random_seed": chance.randrange(2**31),
        "search_branching": cp_model.HINT_SEARCH,
        "keep_all_feasible_solutions_in_presolve": True,
    }


def _as_sum(expression: Any) -> Sum:
    if not isinstance(expression, LinearExpr):
        return Sum((), expression)
    terms = cp_model_helper.FlatIntExpr(expression)
    return Sum(tuple((x.index, k) for x, k in zip(terms.vars, terms.coeffs)), terms.offset)
