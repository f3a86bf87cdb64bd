"""Solves what a student hands back in a modelling exercise, so that only a model can pass."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from meldpath import models
from meldpath.core.arguments import one_of
from meldpath.core.board import Board, Cell
from meldpath.core.tiles import Tile

_SECONDS = 10


def solver_for(returns: str, question: str) -> Callable[..., Any]:
    """From what the student's function returned, and its arguments, to the answer."""
    if one_of(returns, "returns", ("answer", "model", "graph")) == "answer":
        return lambda answer, *_: answer
    return _SOLVERS[returns][one_of(question, f"the question for a {returns}", _SOLVERS[returns])]


def _cp_model(returned: Any) -> Any:
    from ortools.sat.python.cp_model import CpModel

    if not isinstance(cp := getattr(returned, "cp", returned), CpModel):
        raise TypeError(f"return the CpModel unsolved, not {type(returned).__name__}")
    return cp


def _is_feasible(returned: Any, *_: Any) -> bool:
    return models.solve(_cp_model(returned), time_limit=_SECONDS) is not None


def _optimum_less_one(returned: Any, *_: Any) -> int | None:
    if not (cp := _cp_model(returned)).has_objective():
        raise TypeError("the model must minimise the number of missing tiles")
    best = models.solve(cp, time_limit=_SECONDS)
    return None if best is None else round(best.objective_value) - 1


def _drawn_tiles(returned: Any, *_: Any) -> set[Tile]:
    if hasattr(returned, "draw"):
        returned = returned.cp, returned.draw
    if not isinstance(returned, tuple) or len(returned) != 2:
        raise TypeError("return the CpModel unsolved, and its variable for drawing each tile")
    cp, draw = returned
    draw = draw if isinstance(draw, Mapping) else dict(enumerate(draw))
    found = models.solutions(_cp_model(cp), over=draw, time_limit=_SECONDS)
    return {Tile(tile) for values in found for tile, drawn in values.items() if drawn}


def _reaches_target(returned: Any, board: Board, a: Cell, b: Cell) -> bool:
    """Only whether there is a path is compared; but if there is, it must be a walk on the board."""
    import networkx as nx

    if not isinstance(returned, nx.DiGraph) or returned.name == "LinkGraph":
        raise TypeError('return an nx.DiGraph of your own, with the nodes "source" and "target"')
    if not {"source", "target"} <= set(returned) or not nx.has_path(returned, "source", "target"):
        return False
    cells = [a, *(node[0] for node in nx.shortest_path(returned, "source", "target")[1:-1])]
    cells += [b] * (cells[-1] != b)
    if any(abs(p[0] - q[0]) + abs(p[1] - q[1]) > 1 for p, q in pairwise(cells)):
        raise ValueError("each edge must be one step between (cell, direction, turns) states")
    return True


_SOLVERS: dict[str, dict[str, Callable[..., Any]]] = {
    "model": {
        "is_win": _is_feasible,
        "clear": _is_feasible,
        "shanten": _optimum_less_one,
        "waits": _drawn_tiles,
    },
    "graph": {"find_path": _reaches_target},
}
