"""The questions about a board."""

from functools import partial
from typing import Any

from meldpath import lianliankan, models
from meldpath.core.board import Board, Move
from meldpath.core.board_rules import Rules
from meldpath.crosscheck.questions import board_definitions as definitions
from meldpath.crosscheck.questions import board_inputs as inputs
from meldpath.crosscheck.questions import board_judges as judges
from meldpath.crosscheck.questions.question import (
    Function,
    Question,
    Rival,
    always,
    backends,
    by_the_judge,
    definition,
    equal_rows,
    fewer_rows,
    formulation,
)
from meldpath.lianliankan.engines import load_clearer, load_linker

_NO_WALLS = "No board had walls; crosscheck.links and crosscheck.boards add them, with walls=True."

_about_a_board = partial(
    Question,
    rules=lianliankan.CLASSIC,
    load_backend=load_linker,
    omitted=_NO_WALLS,
)
_about_a_deal = partial(
    Question,
    rules=lianliankan.CLASSIC,
    load_backend=load_clearer,
    cases=50,
    rivals=[by_the_judge(100)],
)


def _about_a_game(function: Function, **rest: Any) -> Question:
    return _about_a_board(
        function,
        load_backend=load_clearer,
        make=inputs.a_game(4),
        read=inputs.read_board,
        shrinking=always(inputs.fewer_pairs, inputs.smaller_board),
        **rest,
    )


def _clearers(dfs: int, cpsat: int) -> list[Rival]:
    return [Rival("dfs", dfs), Rival("cpsat", cpsat, make=inputs.a_game_for_a_model)]


def deal_to_shape(
    shape: Board, kinds: int, seed: int | None = None, *, rules: Rules = lianliankan.CLASSIC
) -> Board:
    """`deal` with its keywords, since a question's input is its positional arguments."""
    return lianliankan.deal(shape=shape, kinds=kinds, seed=seed, rules=rules)


def _moves_of_the_rounds(model: Any) -> list[Move] | None:
    rounds = model.fewest_rounds()
    if rounds is None:
        return None
    fault = definitions.rounds_fault(model.board, rounds, model.rules)
    if fault:
        raise AssertionError(fault)
    return [move for moves in rounds for move in moves]


QUESTIONS = [
    _about_a_board(
        lianliankan.find_path,
        make=inputs.a_link(7),
        cases=1000,
        read=inputs.read_link,
        judge=judges.path,
        as_json=lambda path: None if path is None else path.cells,
        verdicts=judges.LINKS,
        shrinking=always(inputs.smaller_board),
        rivals=[
            *backends(dfs=1600, graph=600),
            formulation(
                "CircuitModel",
                60,
                lambda: models.CircuitModel,
                lambda model: model.find_path(),
                make=inputs.a_link(5),
            ),
            definition(600, definitions.links),
        ],
    ),
    _about_a_board(
        lianliankan.moves,
        make=inputs.a_position,
        read=inputs.read_board,
        judge=judges.moves,
        as_json=list,
        shrinking=always(inputs.smaller_board),
        rivals=[*backends(dfs=600, graph=200), definition(200, definitions.moves)],
    ),
    _about_a_board(
        lianliankan.batch.connects,
        make=inputs.some_queries,
        cases=200,
        read=inputs.read_queries,
        judge=equal_rows,
        shrinking=always(fewer_rows),
        rivals=[definition(200, definitions.connects)],
    ),
    _about_a_board(
        lianliankan.play,
        make=inputs.a_move,
        read=inputs.read_link,
        judge=judges.position,
        shrinking=always(inputs.smaller_board),
        rivals=[*backends(dfs=20, graph=20), definition(400, definitions.play)],
    ),
    _about_a_game(
        lianliankan.clear,
        judge=judges.clearing,
        as_json=lambda clearing: None if clearing is None else clearing.moves,
        verdicts=judges.CLEARS,
        rivals=[
            *_clearers(dfs=1200, cpsat=80),
            formulation(
                "GravityModel",
                24,
                lambda: models.GravityModel,
                lambda model: model.clear(),
                make=inputs.a_game(3),
            ),
            formulation(
                "fewest_rounds",
                24,
                lambda: models.ClearingModel,
                _moves_of_the_rounds,
                make=inputs.a_game(3),
            ),
            definition(300, definitions.clears),
        ],
    ),
    _about_a_game(
        lianliankan.hint,
        judge=judges.hint,
        verdicts=judges.HINTS,
        rivals=[*_clearers(dfs=100, cpsat=12), definition(100, definitions.has_hint)],
    ),
    _about_a_game(
        lianliankan.status,
        rivals=[*_clearers(dfs=100, cpsat=12), definition(100, definitions.status)],
    ),
    _about_a_board(
        lianliankan.difficulty,
        make=inputs.some_games(4, 20_000),
        cases=200,
        read=inputs.read_board,
        judge=judges.difficulty,
        rivals=[
            Rival("dfs", 20, make=inputs.some_games(3, 200)),
            definition(200, definitions.difficulty),
        ],
    ),
    _about_a_deal(lianliankan.deal, make=inputs.a_size, judge=judges.deal),
    _about_a_deal(deal_to_shape, make=inputs.a_shape, judge=judges.deal_to_shape),
    _about_a_deal(
        lianliankan.shuffle,
        make=inputs.a_mixed_up_game,
        omitted=_NO_WALLS,
        read=inputs.read_board,
        judge=judges.shuffle,
    ),
]
