"""The bound of branch and bound: a constraint that only a better solution satisfies.

A factor counts as it was written: 0.1 is a tenth, and not the double nearest to that.
"""

from fractions import Fraction
from math import lcm

from meldpath.lab import parts
from meldpath.lab.tracing.filters import Filter
from meldpath.lab.tracing.items import AllTrue, items_of
from meldpath.lab.tracing.propagators.sums import sum_by_bounds
from meldpath.lab.tracing.values import Domains, Items, span


def objective_value(objective: parts.Objective, solution: Domains) -> float:
    exact = Fraction(str(objective.constant))
    exact += sum(Fraction(str(factor)) * solution[x].min for x, factor in objective.terms)
    return int(exact) if exact.denominator == 1 else float(exact)


class Bound:
    """Works on the *cost*: the objective in whole numbers, and turned so that less is better."""

    def __init__(self, objective: parts.Objective, by_bounds: bool) -> None:
        factors = [(x, Fraction(str(factor))) for x, factor in objective.terms]
        scale = lcm(*(k.denominator for _, k in factors)) * (-1 if objective.maximise else 1)
        self.cost = parts.total([parts.Sum(tuple((x, int(k * scale)) for x, k in factors))])
        self.cost_to_beat: int | None = None

        # A constant objective still needs an item, through which the bound can fail.
        items = items_of([parts.Sum((term,)) for term in self.cost.terms] or parts.ZERO)
        variables = parts.variables_in(self.cost)
        self.filter = Filter(None, variables, AllTrue(()), items, self.prune, by_bounds)

    def tighten(self, solution: Domains) -> None:
        self.cost_to_beat = self.cost.value([values.min for values in solution])

    def prune(self, terms: Items) -> Items:
        if self.cost_to_beat is None:
            return terms
        least = sum([term.min for term in terms])
        return sum_by_bounds(terms, span(least, self.cost_to_beat - 1))
