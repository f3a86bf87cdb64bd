"""The bound of branch and bound: a constraint that only a better solution satisfies."""

from fractions import Fraction
from math import lcm

from meldpath.lab import parts
from meldpath.lab.tracing.filters import Filter
from meldpath.lab.tracing.items import AllTrue, item_for
from meldpath.lab.tracing.propagators.sums import sum_by_bounds
from meldpath.lab.tracing.values import Domains, Items, span


class Bound:
    """Works on the *cost*: the objective in whole numbers, and turned so that less is better."""

    def __init__(self, objective: parts.Objective, by_bounds: bool) -> None:
        # A factor counts as it was written: 0.1 is a tenth, and not the double nearest to that.
        factors = [Fraction(str(factor)) for _, factor in objective.terms]
        self.scale = lcm(*(f.denominator for f in factors)) * (-1 if objective.maximise else 1)
        self.constant = Fraction(str(objective.constant))
        weighted = [(v, int(f * self.scale)) for (v, _), f in zip(objective.terms, factors)]
        self.weights = dict(parts.total([parts.Sum(tuple(weighted))]).terms)
        self.cost_to_beat: int | None = None

        # A constant objective still needs an item, through which the bound can fail.
        items = [item_for(parts.Sum((term,))) for term in self.weights.items()]
        items = items or [item_for(parts.Sum(()))]
        self.filter = Filter(None, list(self.weights), AllTrue(()), items, self.prune, by_bounds)

    def cost(self, solution: Domains) -> int:
        return sum(weight * solution[variable].min for variable, weight in self.weights.items())

    def objective_value(self, solution: Domains) -> float:
        exact = Fraction(self.cost(solution), self.scale) + self.constant
        return int(exact) if exact.denominator == 1 else float(exact)

    def tighten(self, solution: Domains) -> None:
        self.cost_to_beat = self.cost(solution)

    def prune(self, terms: Items) -> Items:
        if self.cost_to_beat is None:
            return terms
        least = sum([term.min for term in terms])
        return sum_by_bounds(terms, span(least, self.cost_to_beat - 1))
