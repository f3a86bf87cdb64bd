"""Shows a student's own model or graph the way that ours show themselves."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from meldpath.core.board import BoardLike, as_board
from meldpath.core.errors import InputError
from meldpath.drawing.html import image


@dataclass(frozen=True, repr=False)
class Shown:
    """What a notebook displays, with words for anywhere else."""

    words: str
    latex: str | None = None
    svg: str | None = None
    markdown: str | None = None
    html: str | None = None

    def __repr__(self) -> str:
        return self.words

    def _repr_latex_(self) -> str | None:
        return self.latex

    def _repr_svg_(self) -> str | None:
        return self.svg

    def _repr_markdown_(self) -> str | None:
        return self.markdown

    def _repr_html_(self) -> str | None:
        return self.html


def show(
    thing: Any,
    board: BoardLike | None = None,
    *,
    source: Hashable = "source",
    target: Hashable = "target",
    full: bool = False,
) -> Shown:
    """Shows a model as mathematics, or a graph of (cell, direction, turns) nodes as a picture.

    Parameters
    ----------
    thing : CpModel, anything with a `.cp`, CPMpy Model, a pair (model, variables), or a graph
        In a networkx graph, a direction is a step such as (0, 1), or a word such as "right".
    board : Board, text or rows, optional
        The board that a graph is drawn on.
    source, target : node
        The lightest path between these two nodes of a graph is marked.
    full : bool
        List every constraint of a model. Otherwise long runs of like ones are folded.

    Returns
    -------
    Shown
        Make it the last line of a notebook's cell, or pass it to `display`.

    Examples
    --------
    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> _ = cp.add(cp.new_int_var(0, 9, "x") >= 4)
    >>> show(cp)
    <1 variable, 1 constraint; not solved yet>
    """
    graph = thing if hasattr(thing, "adj") else getattr(thing, "graph", None)
    if graph is not None:
        from meldpath.core.graph_picture import draw_link_graph

        board = getattr(thing, "board", None) if board is None else board
        svg = draw_link_graph(graph, None if board is None else as_board(board), source, target)
        return Shown(f"<a graph of {len(graph):,} nodes>", svg=svg, html=image(svg))
    from meldpath.lab.display import mathematics, summary
    from meldpath.lab.given import given, is_model

    if not is_model(thing):
        raise InputError(f"show takes a CpModel or a networkx graph, not {type(thing).__name__}")
    cp = given(thing).cp
    return Shown(f"<{summary(cp)}>", latex=mathematics(cp, fold=not full))
