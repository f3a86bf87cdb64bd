"""The items of a constraint, which stand between its propagator and the variables.

A propagator knows only the values of its items. An item, such as q[3] + 3, has two methods.
`values` works out those that it can take from the domains of its variables; there may be more
among them, until those are decided. `limits` carries what the propagator keeps back to them.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce

from meldpath.lab import parts
from meldpath.lab.tracing.propagators.sums import sum_by_values
from meldpath.lab.tracing.values import EITHER, FALSE, TRUE, Domains, Values, span

Limits = Iterator[tuple[int, Values]]  # Variables, each with the values that it may keep.


class Term:
    """factor * variable + constant"""

    def __init__(self, variable: int, factor: int, constant: int = 0) -> None:
        self.variable, self.factor, self.constant = variable, factor, span(constant, constant)
        self.is_bare = (factor, constant) == (1, 0)

    def values(self, domains: Domains) -> Values:
        domain = domains[self.variable]
        return (
            domain if self.is_bare else _transformed(domain.spans, self.factor, self.constant.min)
        )

    def limits(self, kept: Values, domains: Domains) -> Limits:
        yield self.variable, kept if self.is_bare else kept.minus(self.constant).over(self.factor)


@lru_cache(maxsize=2**12)  # A search meets the same few domains again and again.
def _transformed(domain: parts.Domain, factor: int, constant: int) -> Values:
    return Values(domain).times(factor).plus(span(constant, constant))


class Total:
    """A constant plus any number of terms."""

    def __init__(self, expression: parts.Sum) -> None:
        self.terms = [Term(*term) for term in expression.terms]
        self.constant = span(expression.constant, expression.constant)

    def values(self, domains: Domains) -> Values:
        return reduce(Values.plus, [term.values(domains) for term in self.terms], self.constant)

    def limits(self, kept: Values, domains: Domains) -> Limits:
        terms = [term.values(domains) for term in self.terms]
        for term, supported in zip(self.terms, sum_by_values(terms, kept.minus(self.constant))):
            yield from term.limits(supported, domains)


class AllTrue:
    """1 if all of some literals are true, as for a condition or the presence of a task; else 0."""

    def __init__(self, literals: Iterable[parts.Literal]) -> None:
        self.needs = [(x.variable, FALSE if x.negated else TRUE) for x in dict.fromkeys(literals)]

    def values(self, domains: Domains) -> Values:
        truth = TRUE
        for variable, needed in self.needs:
            if domains[variable].size > 1:
                truth = EITHER
            elif domains[variable].min != needed.min:
                return FALSE
        return truth

    def limits(self, kept: Values, domains: Domains) -> Limits:
        unsure = [need for need in self.needs if domains[need[0]].size > 1]
        if kept == TRUE:
            yield from unsure
        elif kept == FALSE and len(unsure) == 1:
            ((variable, needed),) = unsure
            yield variable, EITHER - needed


Item = Term | Total | AllTrue


def items_of(part: object) -> list[Item]:
    """One for each expression and literal within a part of a model, in order."""
    match part:
        case parts.Sum() | parts.Literal():
            total = parts.total([part])
            return [
                Term(*total.terms[0], total.constant) if len(total.terms) == 1 else Total(total)
            ]
        case parts.Task((first, second, _), only_if) | parts.Event(first, second, only_if):
            return [*items_of([first, second]), AllTrue(only_if)]
        case parts.NoOverlap(axes):
            return items_of(list(zip(*axes)))
        case parts.Table(columns):
            return items_of(columns)
        case [*members]:
            return [item for member in members for item in items_of(member)]
    return []
