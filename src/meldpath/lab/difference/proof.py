"""Asks one model for a solution that breaks another, and so either finds one or proves none."""

from collections import ChainMap, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from networkx.utils import UnionFind
from ortools.sat.python.cp_model import IntVar

from meldpath.lab import parts
from meldpath.lab.difference.breaking import Breaker
from meldpath.lab.difference.facts import Facts
from meldpath.lab.difference.helpers import define
from meldpath.lab.difference.side import Side
from meldpath.lab.enumeration import Values
from meldpath.lab.parts import Constraint, Sum
from meldpath.lab.trials import attempt


@dataclass
class _Block:
    """Constraints that share helpers which could not be worked out. The block is broken if some
    constraint fails for every choice of those; `tried` has the choices that are known to.
    """

    helpers: list[int]
    constraints: list[Constraint]
    is_broken: IntVar
    tried: set[Values] = field(default_factory=set)


class Proof:
    """`cp` has every solution of `allower` that `forbidder` forbids, and perhaps some false alarms.

    Each false alarm shows a choice of the helpers that mends it. From then on a solution must
    break that choice too. This is counterexample-guided abstraction refinement.
    """

    def __init__(self, allower: Side, forbidder: Side) -> None:
        self.allower, self.forbidder = allower, forbidder
        self.cp = allower.whole.clone()
        self.is_complete = False  # Whether it is proved that there are no such solutions.
        self.false_alarms: set[Values] = set()
        self.facts = Facts(allower.constraints())

        model, constraints = forbidder.trials.model, forbidder.constraints()
        # The allower's values count as further variables of the forbidder, equal to its own.
        self.values: dict[int, Any] = dict(enumerate(allower.over, len(model.variables)))
        for theirs, own in zip(list(self.values), forbidder.sums):
            gap = parts.total([own, Sum(((theirs, 1),))], [1, -1])
            constraints.insert(0, _linear(gap, ((0, 0),)))
        used = [x for x in parts.variables_in(tuple(constraints)) if x < len(model.variables)]
        domains = {x: model.variables[x].domain for x in used}
        self.values |= {x: domain[0][0] for x, domain in domains.items() if parts.size(domain) == 1}
        define(Breaker(self.cp, self.values), self.values, constraints)
        constraints += [_linear(Sum(((x, 1),)), domain) for x, domain in domains.items()]

        self.blocks = self._blocks(constraints)
        self.cp.add_bool_or([block.is_broken for block in self.blocks])
        for block in self.blocks:
            # The ends of the domains settle a lone Boolean, and a bound such as a makespan.
            self._demand(block, {x: domains[x][0][0] for x in block.helpers})
            self._demand(block, {x: domains[x][-1][1] for x in block.helpers})

    def _blocks(self, constraints: Sequence[Constraint]) -> list[_Block]:
        helpers = [[x for x in parts.variables_in(c) if x not in self.values] for c in constraints]
        joined: Any = UnionFind()
        for variables in helpers:
            joined.union(*variables)
        members = defaultdict(list)
        for index, variables in enumerate(helpers):
            members[joined[variables[0]] if variables else None].append(index)
        return [
            _Block(
                sorted({x for index in indices for x in helpers[index]}),
                [constraints[index] for index in indices],
                self.cp.new_bool_var(""),
            )
            for indices in members.values()
        ]

    def _demand(self, block: _Block, solution: Mapping[int, int] | Sequence[int]) -> None:
        """To count as broken, the block must fail with these values for its helpers."""
        choice = tuple(solution[x] for x in block.helpers)
        if choice not in block.tried:
            block.tried.add(choice)
            values = ChainMap(dict(zip(block.helpers, choice)), self.values)
            breaker = Breaker(self.cp, values, self.facts)
            failures = [breaker.broken(constraint) for constraint in block.constraints]
            self.cp.add_bool_or(failures).only_enforce_if(block.is_broken)

    def search(self, rounds: int, effort: float, **parameters: Any) -> Values | None:
        """Goes on for so many more rounds, which share the effort."""
        if len(self.blocks) > 1 and (values := self._search_surely(effort)) is not None:
            return values
        for _ in range(rounds):
            is_found, solver = attempt(self.cp, self.allower.deadline, effort, **parameters)
            if not is_found:
                self.is_complete = is_found is False
                return None
            values = self.allower.values_in(solver.response_proto.solution)
            solution = self.forbidder.solution_with(values)
            if solution is None:
                return values
            self.false_alarms.add(values)
            self.allower.rule_out(self.cp, values)
            for block in self.blocks:
                self._demand(block, solution)
            effort -= solver.deterministic_time
            if effort <= 0:
                break
        return None

    def _search_surely(self, effort: float) -> Values | None:
        """The block with no helpers comes first, or the false alarms of others could hide it."""
        for block in self.blocks:
            if not block.helpers:
                cp = self.cp.clone()
                cp.add_bool_and(block.is_broken)
                is_found, solver = attempt(cp, self.allower.deadline, effort)
                if is_found is False:
                    self.cp.add_bool_and(~block.is_broken)
                elif is_found:
                    values = self.allower.values_in(solver.response_proto.solution)
                    return values if self.forbidder.solution_with(values) is None else None
        return None


def _linear(total: Sum, domain: parts.Domain) -> Constraint:
    return Constraint("linear", "", (), parts.Linear(total, domain))
