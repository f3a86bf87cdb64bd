"""The ordinary forms of an answer to any question: Python's, JSON's, numpy's and pandas'."""

import math
import reprlib
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set, ValuesView
from numbers import Real
from typing import Any, TypeVar

H = TypeVar("H", bound=Hashable)

# What reading a value of the wrong shape can raise.
MALFORMED = TypeError, ValueError, AttributeError, LookupError, ArithmeticError, RecursionError

_ROUNDING = 1e-9

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 20
_SHORT.maxstring = _SHORT.maxother = 100


def brief(value: Any) -> str:
    return _SHORT.repr(value)


def is_series(value: Any) -> bool:
    return hasattr(value, "iloc") and value.ndim == 1


def plain(value: Any) -> Any:
    """A numpy or pandas value as lists, dicts and numbers. pandas' labels decide what is where."""
    if is_series(value):
        return _by_label(value.index.tolist(), value.tolist())
    if hasattr(value, "iloc"):
        table = value.sort_index() if _are_places(value.index.tolist()) else value
        rows = table.to_numpy(object).tolist()
        return [_by_label(table.columns.tolist(), row) for row in rows]
    if isinstance(value, Iterator):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _are_places(labels: list[Any]) -> bool:
    return set(labels) == set(range(len(labels)))


def _by_label(labels: list[Any], values: list[Any]) -> Any:
    labelled = dict(zip(labels, values))
    if len(labelled) < len(values):
        return values  # Labels that repeat name nothing.
    return [labelled[at] for at in range(len(values))] if _are_places(labels) else labelled


def is_verdict(answer: Any) -> bool:
    """Whether it is only a yes or a no: True, False, 1, 0 or None."""
    answer = plain(answer)
    return answer is None or (isinstance(answer, Real) and answer in (0, 1))


def yes_or_no(answer: Any) -> bool:
    if not is_verdict(answer):
        raise TypeError(f"expected True or False, not {described(answer)}")
    return bool(plain(answer))


def found(answer: Any) -> bool:
    """For a question whose answer is a witness, a bare yes, or a no."""
    return yes_or_no(answer) if is_verdict(answer) else True


def whole(value: Any) -> int:
    value = plain(value)
    if not isinstance(value, int | float) or value != int(value):
        raise TypeError(f"expected a whole number, not {described(value)}")
    return int(value)


def items_of(answer: Any) -> list[Any]:
    """A collection's items. A no is an empty one."""
    if is_verdict(answer) and not found(answer):
        return []
    items = answer.tolist() if is_series(answer) else plain(answer)
    if not isinstance(items, Iterable):
        raise TypeError(f"expected a list, not {described(answer)}")
    return list(items)


def rows_of(answer: Any) -> list[Any]:
    """A table's rows. Those of a mapping are a key and its value."""
    is_labelled = isinstance(answer, Mapping) or is_series(answer)
    return list(answer.items()) if is_labelled else items_of(answer)


def described(value: Any) -> str:
    return "None" if value is None else f"the {type(value).__name__} {brief(value)}"


def equal(expected: Any, actual: Any) -> bool:
    """A tuple is as good as a list, None as False or nothing, and a set has no order."""
    if is_series(actual) and isinstance(expected, Mapping):
        actual = actual.to_dict()
    expected, actual = plain(expected), plain(actual)
    if expected is None or actual is None:
        is_empty = _are_collections(expected) and not expected
        return is_empty or all(answer is None or answer is False for answer in (expected, actual))
    if isinstance(expected, Real) and isinstance(actual, Real):
        return _same_number(expected, actual)
    if isinstance(expected, Mapping) and isinstance(actual, Mapping):
        same_keys = expected.keys() == actual.keys()
        return same_keys and all(equal(expected[key], actual[key]) for key in expected)
    if _are_collections(expected, actual):
        if isinstance(expected, Set) or isinstance(actual, Set):
            same_items = Counter(map(frozen, expected)) == Counter(map(frozen, actual))
            return same_items and not _order_tells(expected)
        return len(expected) == len(actual) and all(map(equal, expected, actual))
    return bool(expected == actual)


def _same_number(expected: Any, actual: Any) -> bool:
    """A float may be off by rounding, but no two whole numbers are taken for one another."""
    floats = [number for number in (expected, actual) if isinstance(number, float)]
    if not floats or (len(floats) == 1 and expected % 1 == actual % 1 == 0):
        return bool(expected == actual)
    if math.isnan(expected):
        return math.isnan(actual)
    return math.isclose(expected, actual, abs_tol=_ROUNDING if expected == 0 else 0)


def _order_tells(items: Any) -> bool:
    """Whether a set would lose the answer, as it would a permutation."""
    if isinstance(items, Set) or not all(isinstance(item, Real) for item in items):
        return False
    return list(items) != sorted(items)


def _are_collections(*values: Any) -> bool:
    kinds = list, tuple, range, deque, ValuesView, Set
    return all(isinstance(value, kinds) for value in values)


def frozen(value: Any) -> Any:
    """With tuples for lists, so that it can be counted."""
    value = plain(value)
    if isinstance(value, Set):
        return frozenset(value)
    if isinstance(value, Mapping):
        return frozenset((key, frozen(item)) for key, item in value.items())
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def difference(expected: Any, actual: Any) -> str | None:
    if equal(expected, actual):
        return None
    if isinstance(expected, Set) and _are_collections(plain(actual)):
        return mismatch(map(frozen, expected), map(frozen, plain(actual)), brief)
    return f"your answer is {brief(actual)}, but it should be {brief(expected)}"


def mismatch(expected: Iterable[H], actual: Iterable[H], name: Callable[[H], str]) -> str | None:
    """For collections in any order. `name` puts an item into words."""
    wanted, given = Counter(expected), Counter(actual)
    for item in given - wanted:
        if item in wanted:
            return f"your answer has {name(item)} more than once"
        return f"your answer has {name(item)}, which should not be there"
    for item in wanted - given:
        return f"your answer lacks {name(item)}"
    return None
