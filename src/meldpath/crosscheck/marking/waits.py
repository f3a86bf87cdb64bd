"""Marks a model for `waits`, which has a variable for drawing each tile."""

from functools import partial
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError
from meldpath.core.tiles import TILES, Tile
from meldpath.crosscheck.marking import evidence
from meldpath.crosscheck.marking.marker import Mark, WrongKind
from meldpath.crosscheck.marking.returned import model_and
from meldpath.crosscheck.questions import hand_judges
from meldpath.crosscheck.questions.question import Trial
from meldpath.lab.given import Given, is_model
from meldpath.lab.nesting import Nesting
from meldpath.lab.solve import solutions


def draws_of(returned: Any) -> tuple[Given, dict[Tile, Any]]:
    if is_model(returned) and hasattr(returned, "draw"):
        returned = returned, returned.draw
    model = model_and(returned, "its variable for drawing each tile")
    draw = model.variables
    by_label = (
        draw.items()
        if hasattr(draw, "items")
        else enumerate(Nesting(model, draw, "the list of variables").members)
    )
    try:
        return model, {hand_judges.tile(label): variable for label, variable in by_label}
    except InputError as error:
        raise WrongKind(
            f"give each draw variable under a key that must be a tile: {error}"
        ) from None


def drawn(model: Given, draw: dict[Tile, Any], deadline: Deadline) -> tuple[tuple[Tile, ...], int]:
    """The tiles that the model can draw, and the most that it was seen to draw at once."""
    # There are only so many ways to draw one tile or none. Any more must draw several.
    found = solutions(model, draw, limit=len(TILES) + 2, time_limit=deadline.left())
    tiles = tuple(tile for tile in TILES if any(values.get(tile) for values in found))
    return tiles, max((sum(values.values()) for values in found), default=0)


def mark(trial: Trial, deadline: Deadline) -> Mark:
    model, draw = draws_of(trial.actual)
    actual, most_at_once = drawn(model, draw, deadline)
    if most_at_once > 1:
        return Mark(actual, "your model is too loose: it can draw more than one tile at once")
    expected = hand_judges.tiles(trial.expected)
    for tile in TILES:
        if tile in actual and tile not in expected:
            return Mark(actual, f"your model is too loose: it draws {tile}, which it should not")
        if tile in expected and tile not in actual:
            fault = f"your model is too tight: it cannot draw {tile}, which it should"
            if tile not in draw:
                return Mark(actual, fault)
            variables = [model.expression(draw[tile])]
            return Mark(actual, fault, partial(evidence.forbidden, model.cp, variables, [1]))
    return Mark(actual)
