from meldpath.classroom import HandBuilder
from meldpath.mahjong import TAIWANESE, THREE_PLAYER, Rules


def act(widget, action, value=""):
    widget._receive(widget, {"action": action, "value": value}, [])
    return widget.message


def test_tiles_that_are_no_hand_point_to_tiles():
    builder = HandBuilder("23m55z")
    assert ".tiles" in act(builder, "drop", "2m")
    assert (builder.hand, len(builder.tiles)) == (None, 3)


def test_the_rules_decide_the_set_and_the_size():
    builder = HandBuilder(rules=THREE_PLAYER)
    assert "draw 1m" in builder._html
    assert "draw 2m" not in builder._html
    assert "holds 2m" in act(builder, "type", "2m")
    builder = HandBuilder("123456789m123p45s11z", rules=TAIWANESE)
    assert "wins" in act(builder, "draw", "3s")
    assert "full" in act(builder, "draw", "3s")
    assert "wins" in act(HandBuilder("1111m", rules=Rules(fifth_copy=True)), "draw", "1m")


def test_jokers_are_marked_and_a_refused_question_leaves_the_tiles():
    builder = HandBuilder("23m557z", rules=Rules(jokers="7z"))
    assert builder._html.count(">joker<") == 4, "in the set, the hand and each of two readings"
    builder = HandBuilder("1111z", rules=Rules(tiles="1z"))
    assert "no winning hand" in builder.message
    assert len(builder.tiles) == 4
