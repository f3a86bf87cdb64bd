"""What a model says outright of its sums.

Two models of one problem state many constraints alike. CP-SAT can take very long to see that one
of them cannot be broken, and looking it up takes no time.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

from ortools.sat.python.cp_model import BoundedLinearExpression, Domain

from meldpath.lab import parts
from meldpath.lab.parts import Sum, Term

_MOST_ITEMS = 200  # Of an all-different, which gives a fact for each pair.


class Facts:
    def __init__(self, constraints: Iterable[parts.Constraint] = ()) -> None:
        self.allowed: dict[tuple[Term, ...], Domain] = {}
        for statement in (each.statement for each in constraints if not each.only_if):
            if isinstance(statement, parts.Boolean):
                statement = statement.as_linear()
            if isinstance(statement, parts.Linear):
                self._add(statement.sum, Domain.from_intervals(statement.domain))
            elif isinstance(statement, parts.AllDifferent) and len(statement.items) <= _MOST_ITEMS:
                for pair in combinations(statement.items, 2):
                    self._add(parts.total(pair, [1, -1]), Domain(0, 0).complement())

    def _add(self, total: Sum, domain: Domain) -> None:
        terms, possible = self._narrowed(total, domain)
        self.allowed[terms] = possible

    def _narrowed(self, total: Sum, domain: Domain) -> tuple[tuple[Term, ...], Domain]:
        """The terms in a standard form, and the values left to them if the sum is in the domain."""
        terms = tuple(sorted(parts.total([total]).terms))
        domain = domain.addition_with(Domain(-total.constant, -total.constant))
        if terms and terms[0][1] < 0:
            terms, domain = tuple((x, -factor) for x, factor in terms), domain.negation()
        return terms, domain.intersection_with(self.allowed.get(terms, domain))

    def rule_out(self, condition: Any) -> bool:
        if not isinstance(condition, BoundedLinearExpression):
            return condition is False
        terms = tuple((x.index, factor) for x, factor in zip(condition.vars, condition.coeffs))
        _, possible = self._narrowed(Sum(terms, condition.offset), condition.bounds)
        return bool(possible.is_empty())
