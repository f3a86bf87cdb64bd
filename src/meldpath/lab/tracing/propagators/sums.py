"""Linear constraints: the items are terms, and their total must be one of the `allowed` values."""

from collections.abc import Callable

from meldpath.lab.tracing.values import FALSE, NOTHING, Items, Values, span


def sum_by_bounds(terms: Items, allowed: Values) -> Items:
    """Supposes that the other terms can add up to anything between their least and their most."""
    least = sum([term.min for term in terms])
    most = sum([term.max for term in terms])
    totals = allowed.between(least, most)
    if not totals:
        return [NOTHING] * len(terms)
    if len(totals.spans) > 1:
        others = [span(least - term.min, most - term.max) for term in terms]
        return [term & totals.minus(rest) for term, rest in zip(terms, others)]

    # A term can rise above its least value only as far as the total can, and fall likewise.
    rise, fall = totals.max - least, most - totals.min
    return [term.between(term.max - fall, term.min + rise) for term in terms]


def sum_by_values(terms: Items, allowed: Values) -> Items:
    """Finds the totals that the terms can really make, and then the values that lead to them."""
    has_holes = any(len(term.spans) > 1 for term in terms)
    terms = sum_by_bounds(terms, allowed)
    if not has_holes or not all(terms):
        return terms  # Terms without holes can make every total between their bounds.

    reached = [FALSE]  # reached[i] holds the sums of the first i terms.
    for term in terms:
        reached.append(reached[-1].plus(term))

    kept = []
    wanted = reached.pop() & allowed
    for term in reversed(terms):
        before = reached.pop()
        kept.append(term & wanted.minus(before))
        wanted = before & wanted.minus(term)
    return kept[::-1]


def interval(items: Items, summing: Callable[[Items, Values], Items]) -> Items:
    """start + size - end = 0, and the size is not negative."""
    start, size, end = items
    if size.max < 0:
        return [NOTHING] * 3
    start, size, minus_end = summing([start, size.at_least(0), end.times(-1)], FALSE)
    return [start, size, minus_end.times(-1)]
