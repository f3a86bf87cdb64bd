"""Marks a graph of (cell, direction, turns) states by searching it."""

from itertools import pairwise
from typing import Any

import networkx as nx

from meldpath.core.referee import path_fault
from meldpath.crosscheck.marking.marker import Attempt, Mark, Returns, Right, WrongKind
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.board_judges import cell, link_verdicts, path_cells, says_yes
from meldpath.crosscheck.questions.question import Question, Trial
from meldpath.models.board.link import LinkGraph


def _graph(returned: Any) -> "nx.DiGraph[Any]":
    graph = returned if isinstance(returned, nx.Graph) else getattr(returned, "graph", None)
    if not isinstance(graph, nx.DiGraph):
        raise WrongKind(
            'return an nx.DiGraph with the nodes "source" and "target", '
            f"not {forms.described(returned)}"
        )
    return graph


def right(question: Question, returns: Returns, expected: Any) -> Right:
    graph = expected if isinstance(expected, nx.Graph) else getattr(expected, "graph", None)
    if graph is None:
        return Right(expected)
    return Right("source" in graph and "target" in graph and nx.has_path(graph, "source", "target"))


def mark(attempt: Attempt) -> Mark:
    trial, graph = attempt.trial, _graph(attempt.trial.actual)
    ours = LinkGraph(*trial.args, rules=trial.rules).graph if graph.name == "LinkGraph" else None
    is_unchanged = ours is not None and set(graph.edges) == set(ours.edges)
    return _reaches_target(graph, trial)._replace(remarks=() if is_unchanged else ["own graph"])


def _reaches_target(graph: "nx.DiGraph[Any]", trial: Trial) -> Mark:
    """Only whether there is a path is compared; but if there is, it must be a link."""
    board, a, b = trial.args
    yes, no = link_verdicts(trial)
    should_link = says_yes(trial.expected)
    absent = [end for end in ("source", "target") if end not in graph]
    if absent or not nx.has_path(graph, "source", "target"):
        lacking = f'node "{absent[0]}"' if absent else "path"
        return Mark(False, f"your graph has no {lacking}, but {yes}" if should_link else None)

    states = nx.shortest_path(graph, "source", "target")[1:-1]
    try:
        visited = [a, *(cell(state[0]) for state in states), b]
    except forms.MALFORMED:
        raise WrongKind(
            f"each node must be a state (cell, direction, turns), unlike {forms.brief(states)}"
        ) from None
    cells = path_cells(board, a, b, visited)  # An edge may turn on the spot, or go several steps.
    fault = None if trial.variant else path_fault(board, a, b, cells, rules=trial.rules)
    if any(abs(p[0] - q[0]) + abs(p[1] - q[1]) > 1 for p, q in pairwise(cells)):
        fault = "each edge must go straight from one (cell, direction, turns) state to the next"

    def evidence(seconds: float) -> str:
        route = "Your graph's path: " + " -> ".join(map(str, cells))
        return route + (f"\nThe referee: {fault}" if fault and not should_link else "")

    if not should_link:
        return Mark(True, f"your graph has a path, but {no}", evidence)
    return Mark(True, fault and f"your graph has a path that is no link: {fault}", evidence)
