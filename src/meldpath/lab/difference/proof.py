"""Asks one model for a solution that breaks another, and so either finds one or proves none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from networkx.utils import UnionFind

from meldpath.lab import parts
from meldpath.lab.difference.breaking import Breaker
from meldpath.lab.difference.helpers import define
from meldpath.lab.difference.side import Inquiry
from meldpath.lab.enumeration import Values
from meldpath.lab.parts import Constraint, Linear, Literal, Sum, lone
from meldpath.lab.read import read
from meldpath.lab.rewriting.into_cp import CpBuilder
from meldpath.lab.trials import attempt


class _Block(NamedTuple):
    """Constraints that share helpers which could not be worked out. The block is broken if some
    constraint fails for every choice of those; `tried` has the choices that are known to.
    """

    helpers: list[int]
    constraints: list[Constraint]
    is_broken: Literal
    tried: set[Values]


class Proof:
    """Its model has every solution of `allower` that `forbidder` forbids, and some false alarms.

    Each false alarm shows a choice of the helpers that mends it. From then on a solution must
    break that choice too. This is counterexample-guided abstraction refinement.
    """

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, allower, forbidder = inquiry, inquiry.allower, inquiry.forbidder
        self.breaker = Breaker(allower.whole.clone())
        self.breaker.know(read(allower.whole).constraints)

        model = read(forbidder.whole)
        # The allower's values count as further variables of the forbidder, equal to its own.
        self.values = dict(enumerate(allower.sums, len(model.variables)))
        ties = [_linear(own.equals(lone(x))) for x, own in zip(self.values, forbidder.sums)]
        constraints = [*ties, *model.constraints]
        used = [x for x in parts.variables_in(constraints) if x < len(model.variables)]
        domains = {x: model.variables[x].domain for x in used}
        self.values |= {x: Sum((), d[0][0]) for x, d in domains.items() if parts.size(d) == 1}
        define(self.breaker, self.values, constraints)
        constraints += [_linear(Linear(lone(x), domain)) for x, domain in domains.items()]

        self.blocks = self._blocks(constraints)
        self.breaker.require(*(block.is_broken for block in self.blocks))
        # The ends of the domains settle a lone Boolean, and a bound such as a makespan.
        self._demand({x: domain[0][0] for x, domain in domains.items()})
        self._demand({x: domain[-1][1] for x, domain in domains.items()})

    def _blocks(self, constraints: Sequence[Constraint]) -> list[_Block]:
        helpers = [[x for x in parts.variables_in(c) if x not in self.values] for c in constraints]
        joined: Any = UnionFind()
        for variables in helpers:
            joined.union(*variables)
        members = defaultdict(list)
        for constraint, variables in zip(constraints, helpers):
            members[joined[variables[0]] if variables else None].append(constraint)
        blocks = []
        for block in members.values():
            unknown = [x for x in parts.variables_in(block) if x not in self.values]
            blocks.append(_Block(unknown, block, self.breaker.new_literal(), set()))
        return blocks

    def _demand(self, solution: Mapping[int, int] | Sequence[int]) -> None:
        """To count as broken, a block must fail with these values for its helpers."""
        breaker = self.breaker
        values = self.values | {x: Sum((), solution[x]) for b in self.blocks for x in b.helpers}
        for block in self.blocks:
            choice = tuple(solution[x] for x in block.helpers)
            if choice not in block.tried:
                block.tried.add(choice)
                translated = breaker.translated(tuple(block.constraints), values)
                failures = [x for constraint in translated for x in breaker.failures(constraint)]
                breaker.require(~block.is_broken, *failures)

    def search(self, rounds: int, effort: float, **parameters: Any) -> Values | None:
        """Goes on for so many more rounds, which share the effort."""
        inquiry, allower = self.inquiry, self.inquiry.allower
        # The block with no helpers comes first, or the false alarms of others could hide it.
        for block in self.blocks:
            if not block.helpers and len(self.blocks) > 1:
                cp = self.breaker.cp.clone()
                CpBuilder(cp).require(block.is_broken)
                is_found, solver = attempt(cp, allower.deadline, effort)
                if is_found is False:
                    self.breaker.require(~block.is_broken)
                found = [allower.values_in(solver.solution)] if is_found else []
                if (values := inquiry.first_forbidden(found)) is not None:
                    return values
        for _ in range(rounds):
            is_found, solver = attempt(self.breaker.cp, allower.deadline, effort, **parameters)
            if not is_found:
                inquiry.is_proved = is_found is False
                return None
            values = allower.values_in(solver.solution)
            solution = inquiry.forbidder.solution_with(values)
            if solution is None:
                return values
            inquiry.tried.add(values)
            self.breaker.rule_out(allower.sums, values)
            self._demand(solution)
            effort -= solver.deterministic_time
            if effort <= 0:
                break
        return None


def _linear(linear: Linear) -> Constraint:
    return Constraint("linear", "", (), linear)
