"""The module that answers for each backend. Its arguments have been checked."""

from functools import cache
from typing import Protocol

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move, set_clean_reader
from meldpath.core.board_results import Clearing, Path
from meldpath.core.board_rules import Rules, board_rules
from meldpath.solvers.choice import HAVE_NATIVE, Backend, backend_for

if HAVE_NATIVE:
    from meldpath.solvers._native import clean_grid

    set_clean_reader(clean_grid)


class Linker(Backend, Protocol):
    def find_path(self, board: Board, a: Cell, b: Cell, rules: Rules) -> Path | None: ...
    def moves(self, board: Board, rules: Rules) -> tuple[Move, ...]: ...
    def has_move(self, board: Board, rules: Rules) -> bool: ...


class Clearer(Backend, Protocol):
    def clear(self, board: Board, rules: Rules, deadline: Deadline) -> Clearing | None: ...


def linker(backend: str, rules: Rules) -> Linker:
    return backend_for(backend, board_rules(rules), "graph", load_linker)


def clearer(backend: str, rules: Rules) -> Clearer:
    return backend_for(backend, board_rules(rules), "cpsat", load_clearer)


def is_native(solver: Backend) -> bool:
    return HAVE_NATIVE and solver is load_linker("native")


@cache
def load_linker(backend: str) -> Linker:
    if backend == "native":
        from meldpath.solvers.native import board

        return board
    if backend == "dfs":
        from meldpath.solvers.dfs import link

        return link
    from meldpath.lianliankan import graph_backend

    return graph_backend


@cache
def load_clearer(backend: str) -> Clearer:
    if backend == "native":
        from meldpath.solvers.native import board

        return board
    if backend == "dfs":
        from meldpath.solvers.dfs import clearing

        return clearing
    from meldpath.lianliankan import cpsat_backend

    return cpsat_backend
