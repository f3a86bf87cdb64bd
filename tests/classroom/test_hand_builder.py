import re

from meldpath.classroom import HandBuilder
from meldpath.mahjong import TAIWANESE, THREE_PLAYER, Hand, Rules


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


def typed(builder):
    return re.search('<input [^>]*value="([^"]*)"', builder._html)[1]


def test_the_text_box_takes_its_own_text_at_every_size():
    builder = HandBuilder(Hand("123m406p5z [789s] {1111z}"))
    for tile in builder.tiles:
        act(builder, "drop", str(tile))
        before = typed(builder), builder.tiles, builder.message
        assert (typed(builder), builder.tiles, act(builder, "type", before[0])) == before
    assert typed(builder) == "[789s] {1111z}"


def test_part_of_a_hand_is_checked_as_a_whole_one_is():
    builder = HandBuilder("123m")
    for text, cause in [("111112m", "only four"), ("123456789m123456p", "full at 14")]:
        assert cause in act(builder, "type", text)
    assert "holds 2m" in act(HandBuilder(rules=THREE_PLAYER), "type", "123m")
    assert typed(builder) == "123m"


def test_melds_are_drawn_and_a_red_five_is_kept():
    builder = HandBuilder("055m1z [222p] {7777z}")
    for markup in (builder._html, builder._picture):
        assert (markup.count(">called<"), markup.count(">concealed<")) == (1, 1)
    act(builder, "drop", "5m")
    act(builder, "drop", "5m")
    assert str(builder.hand) == "0m1z [222p] {7777z}"
