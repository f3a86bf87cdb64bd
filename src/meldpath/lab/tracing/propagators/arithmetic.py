"""Constraints of the form target = f(arguments). The items are the target, then the arguments."""

from collections.abc import Callable
from itertools import product
from math import prod

from meldpath.lab.tracing.values import NOTHING, TRUE, Items, Values, span, union, values_of

MOST_TRIED = 1_000  # Combinations of arguments. With more, only the bounds are looked at.


def maximum(items: Items) -> Items:
    """Some argument must equal the target, and none may be above it.

    This serves for a minimum too, since y = min(a, b) says that -y = max(-a, -b).
    """
    target, *arguments = items
    for argument in arguments:
        target = target.at_least(argument.min)

    # The values with which each argument could be the greatest.
    winning = [argument & target for argument in arguments]
    candidates = [i for i in range(len(arguments)) if winning[i]]
    candidates.sort(key=lambda i: winning[i].max, reverse=True)

    # An argument either wins, or lies no higher than its strongest rival can win.
    kept = []
    for i, argument in enumerate(arguments):
        rival = next((j for j in candidates if j != i), None)
        losing = NOTHING if rival is None else argument.at_most(winning[rival].max)
        kept.append(argument if losing is argument else winning[i] | losing)
    return [union(winning), *kept]


def multiplication(items: Items) -> Items:
    """The target lies within the bounds of the product, and a factor within those of a quotient."""
    target, *factors = items
    if _are_few(factors):
        return _by_trying(items, lambda *values: prod(values))
    kept = [target & _product(factors)]
    for i, factor in enumerate(factors):
        others = _product(factors[:i] + factors[i + 1 :])
        if 0 not in target:
            factor, others = factor.outside(0, 0), others.outside(0, 0)
        kept.append(factor if 0 in others else factor & _quotient(target, others))
    return kept


def division(items: Items) -> Items:
    """The quotient is rounded towards zero, so less than one divisor is left over."""
    target, dividend, divisor = items
    divisor = divisor.outside(0, 0)
    if _are_few([dividend, divisor]):
        return _by_trying([target, dividend, divisor], _divided)
    left_over = max(-divisor.min, divisor.max) - 1
    dividends = _product([target, divisor]).plus(span(-left_over, left_over))
    return [target & _quotient(dividend, divisor), dividend & dividends, divisor]


def modulo(items: Items) -> Items:
    """The remainder has the dividend's sign, and is nearer to zero than the divisor is."""
    target, dividend, divisor = items
    divisor = divisor.at_least(1)
    if _are_few([dividend, divisor]):
        return _by_trying([target, dividend, divisor], lambda a, b: a - b * _divided(a, b))
    target = target.between(min(dividend.min, 0), max(dividend.max, 0))
    return [target.between(1 - divisor.max, divisor.max - 1), dividend, divisor]


def _are_few(arguments: Items) -> bool:
    return prod(argument.size for argument in arguments) <= MOST_TRIED


def _by_trying(items: Items, function: Callable[..., int]) -> Items:
    """Lists every support."""
    target, *arguments = items
    if not all(arguments):
        return [NOTHING] * len(items)
    wanted = target.plain()
    rows = [(function(*values), *values) for values in product(*arguments)]
    supports = [row for row in rows if row[0] in wanted]
    return [values_of({row[i] for row in supports}) for i in range(len(items))]


def _divided(a: int, b: int) -> int:
    """Towards zero. Python's // rounds down."""
    return abs(a) // abs(b) * (1 if a * b > 0 else -1)


def _product(factors: Items) -> Values:
    """A product is least and greatest where its factors are at their ends."""
    bounds = TRUE
    for factor in factors:
        corners = [a * b for a in (bounds.min, bounds.max) for b in (factor.min, factor.max)]
        bounds = span(min(corners), max(corners))
    return bounds


def _quotient(dividend: Values, divisor: Values) -> Values:
    """So is a quotient, if the divisor's negative and positive values are taken apart."""
    sides = [side for side in (divisor.at_most(-1), divisor.at_least(1)) if side]
    ends = [end for side in sides for end in (side.min, side.max)]
    corners = [_divided(a, b) for a in (dividend.min, dividend.max) for b in ends]
    return span(min(corners), max(corners)) if corners else NOTHING
