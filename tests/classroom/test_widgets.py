from ortools.sat.python.cp_model import CpModel

from meldpath.classroom import BoardGame, HandBuilder, trace
from meldpath.mahjong import Hand


def act(widget, action, value=""):
    widget._receive(widget, {"action": action, "value": str(value)}, [])
    return widget.message


def test_building_a_hand():
    builder = HandBuilder("22m55z [222p]")
    assert "waits on 2m 5z" in builder.message
    assert "wins, with 1 reading" in act(builder, "draw", "2m")
    assert builder.hand == Hand("222m55z [222p]")
    act(builder, "draw", "2m")
    assert builder.hand is None
    assert "only four" in act(builder, "draw", "2m")
    assert "is not a tile" in act(builder, "type", "<b>")
    assert len(builder.tiles) == 6
    assert "best discard is 9m" in act(builder, "type", "二三九万 白白")
    act(builder, "type", "11122233344455m")
    assert "full" in act(builder, "draw", "7z")


def test_playing_into_a_dead_end_and_back():
    game = BoardGame([[2, 1, 1], [3, 1, 3], [0, 2, 1]])
    assert act(game, "hint") == "Try (0, 1) with (1, 1)."
    act(game, "pick", 0)
    assert "are different tiles" in act(game, "pick", 1)
    assert act(game, "pick", 2) == "6 tiles left, and no move. Press Undo to take a move back."
    assert "Press Undo" in act(game, "hint")
    assert game.moves == (((0, 1), (0, 2)),)
    assert "no move is left" in act(game, "status")
    act(game, "undo")
    assert (game.moves, game.board[0, 1], act(game, "status")[:3]) == ((), 1, "Yes")


def test_a_blocked_path_is_named_and_undo_is_offered_only_after_a_move():
    game = BoardGame([[1, 2], [2, 1]])
    act(game, "pick", 0)
    assert "equal, but every path with at most 2 turns is blocked" in act(game, "pick", 3)
    assert act(game, "hint") == "The board cannot be won: no move is left."


def test_a_still_picture_says_how_to_get_the_widget(monkeypatch):
    outputs = []
    monkeypatch.setattr("IPython.display.publish_display_data", outputs.append)
    BoardGame([[1, 1]])._ipython_display_()
    assert ["Run All Cells" in output["text/html"] for output in outputs] == [True, True]

    outputs.clear()
    monkeypatch.setattr("meldpath.lab.tracing.result.find_spec", lambda name: None)
    trace(CpModel())._ipython_display_()
    assert ["%pip install anywidget" in output["text/html"] for output in outputs] == [True]


def test_a_label_stays_text():
    assert "<img" not in BoardGame([['"><img src=x>'] * 2])._html
