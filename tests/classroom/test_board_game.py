from meldpath.classroom import BoardGame
from meldpath.drawing.svg import ACCENT
from meldpath.lianliankan import Rules


def pictures(game):
    return [part.split("</svg>")[0] for part in game._html.split("<svg")[1:]]


def take(game, *cells):
    for number in cells:
        game._receive(game, {"action": "pick", "value": str(number)}, [])


def test_with_gravity_the_link_is_drawn_on_the_board_as_it_was():
    game = BoardGame([["up", "on"], ["out", "out"], ["on", "up"]], rules=Rules(gravity=True))
    take(game, 2, 3)
    now, before = pictures(game)
    assert (now.count(">out<"), ACCENT in now) == (0, False)
    assert (before.count(">out<"), ACCENT in before) == (2, True)
    assert "Tiles slide down." in game._html


def test_without_gravity_the_link_stays_on_the_board():
    game = BoardGame([[1, 0, 1]])
    take(game, 0, 2)
    (now,) = pictures(game)
    assert ACCENT in now
