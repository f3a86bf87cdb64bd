"""The questions about a board."""

from functools import partial

from meldpath import lianliankan
from meldpath.core.board import Board
from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.crosscheck.questions import board_inputs as inputs
from meldpath.crosscheck.questions import board_judges as judges
from meldpath.crosscheck.questions.question import Question, always, equal_rows, fewer_rows

_NO_WALLS = "No board had walls; crosscheck.links and crosscheck.boards add them, with walls=True."

_about_a_deal = partial(Question, rules=CLASSIC, cases=50)
_about_a_board = partial(Question, rules=CLASSIC, omitted=_NO_WALLS, read=inputs.read_board)
_about_a_position = partial(_about_a_board, steps=always(inputs.smaller_board))
_about_a_link = partial(_about_a_position, read=inputs.read_link, verdicts=judges.LINKS)
_about_links = partial(_about_a_board, read=inputs.read_queries, steps=always(fewer_rows))
_about_a_game = partial(
    _about_a_board, make=inputs.a_game(4), steps=always(inputs.fewer_pairs, inputs.smaller_board)
)


def deal_to_shape(
    shape: Board, kinds: int, seed: int | None = None, *, rules: Rules = CLASSIC
) -> Board:
    """`deal` with its keywords, since a question's input is its positional arguments."""
    return lianliankan.deal(shape=shape, kinds=kinds, seed=seed, rules=rules)


QUESTIONS = [
    _about_a_link(lianliankan.find_path, inputs.a_link(7), judges.path, cases=1000),
    _about_a_position(lianliankan.moves, inputs.a_position, judges.moves),
    _about_links(lianliankan.batch.connects, inputs.some_queries, equal_rows, cases=200),
    _about_a_link(lianliankan.play, inputs.a_move, judges.position),
    _about_a_game(lianliankan.clear, judge=judges.clearing, verdicts=judges.CLEARS),
    _about_a_game(lianliankan.hint, judge=judges.hint, verdicts=judges.HINTS),
    _about_a_game(lianliankan.status),
    _about_a_board(lianliankan.difficulty, inputs.games(4, 20_000), judges.difficulty, cases=200),
    _about_a_deal(lianliankan.deal, inputs.a_size, judges.deal),
    _about_a_deal(deal_to_shape, inputs.a_shape, judges.deal_to_shape),
    _about_a_board(lianliankan.shuffle, inputs.a_mixed_up_game, judges.shuffle, cases=50),
]
