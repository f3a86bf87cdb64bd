"""Turns a `backend=` argument into the backend that will answer."""

import functools
import warnings
from collections.abc import Callable
from typing import Protocol, TypeVar

from meldpath.core.arguments import one_of
from meldpath.core.rule_fields import RuleSet, honours, refusal, unhonoured

try:
    import meldpath.solvers._native  # noqa: F401
except ImportError:
    HAVE_NATIVE = False
else:
    HAVE_NATIVE = True

_MISSING = (
    "meldpath was installed without its native solvers; to get them, install a C++17 compiler "
    "and reinstall from its source with pip's --force-reinstall --no-cache-dir"
)


class NativeMissing(ImportError):
    """The native backend was asked for by name, and is not built."""


class Backend(Protocol):
    """A module that answers questions."""

    HONOURED: frozenset[str]
    """The fields of `Rules` that it follows."""


B = TypeVar("B", bound=Backend)


def backend_for(backend: str, rules: RuleSet, model: str, load: Callable[[str], B]) -> B:
    """The backend of that name or, for "auto", the fastest that has the rules. One that lacks a
    rule refuses it by name. `load` imports a backend.
    """
    chosen = choose(backend, model)
    solver = load(chosen)
    if honours(solver.HONOURED, rules):
        return solver
    if backend == "auto":
        for slower in backends(model):
            if honours(load(slower).HONOURED, rules):
                return load(slower)
    raise refusal(f"the {chosen} backend", rules, unhonoured(rules, solver.HONOURED))


def choose(backend: str, model: str | None = None) -> str:
    """`model` is the name of the question's model backend."""
    if backend != "auto":
        one_of(backend, "backend", ("auto", "native", "dfs", model))
        if backend == "native" and not HAVE_NATIVE:
            raise NativeMissing(_MISSING)
        return backend
    if HAVE_NATIVE:
        return "native"
    _warn_once()
    return "dfs"


def backends(model: str) -> tuple[str, ...]:
    """The backends of this installation, fastest first."""
    return ("native", "dfs", model) if HAVE_NATIVE else ("dfs", model)


@functools.cache
def _warn_once() -> None:
    warnings.warn(f"using the slower dfs backend: {_MISSING}", RuntimeWarning, stacklevel=6)
